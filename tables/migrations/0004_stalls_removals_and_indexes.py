import django.db.models.deletion
import tables.guards.tokens
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0003_people_and_events'),
    ]

    operations = [
        migrations.CreateModel(
            name='Stall',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('since', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='WorkerPulse',
            fields=[
                ('id', models.CharField(max_length=20, primary_key=True, serialize=False)),
                ('at', models.DateTimeField()),
                ('accounted_to', models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name='connection',
            name='worker',
            field=models.CharField(blank=True, default='', max_length=20),
        ),
        migrations.AddField(
            model_name='handrecord',
            name='started_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='pulse',
            name='site',
            field=models.CharField(default=tables.guards.tokens.new_token, max_length=20),
        ),
        migrations.AddField(
            model_name='pulse',
            name='stalled_at',
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name='standingrecord',
            name='removed',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='table',
            name='barred_from_list',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='gamerecord',
            name='ended_at',
            field=models.DateTimeField(db_index=True, null=True),
        ),
        migrations.AddIndex(
            model_name='table',
            index=models.Index(condition=models.Q(('game', None)), fields=['game', 'changed_at'], name='lobbies'),
        ),
        migrations.AddField(
            model_name='stall',
            name='table',
            field=models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, related_name='stalls', to='tables.table'),
        ),
    ]

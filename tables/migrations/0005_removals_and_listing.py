from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tables', '0004_stalls'),
    ]

    operations = [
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
    ]

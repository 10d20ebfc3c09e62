from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0005_removals_and_listing")]

    operations = [migrations.AddField("handrecord", "started_at", models.DateTimeField(null=True))]

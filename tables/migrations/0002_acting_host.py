from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0001_initial")]

    operations = [
        migrations.RenameField("table", "deputy", "acting_host"),
        migrations.RenameField("table", "host_left_at", "hostless_since"),
    ]

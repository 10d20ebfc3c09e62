"""A database as text: every row, in the columns that it had at the migrations named with it."""

import json

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

APPS = ("tables", "review")


def _models(executor, migrations):
    apps = executor.loader.project_state(migrations).apps
    every = apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in every if model._meta.app_label in APPS}


def dump(notes):
    """JSON lines: the migrations and the notes, and then one line for each row."""
    executor = MigrationExecutor(connection)
    migrations = [node for node in executor.loader.graph.leaf_nodes() if node[0] in APPS]
    lines = [{"migrations": migrations, "notes": notes}]
    for table, model in _models(executor, migrations).items():
        lines += [[table, row] for row in model.objects.order_by("pk").values()]
    return "".join(json.dumps(line, cls=DjangoJSONEncoder) + "\n" for line in lines)


def load(text):
    """Fill an empty database as it was then, migrate it to today, and return the notes."""
    head, *rows = map(json.loads, text.splitlines())
    migrations = [tuple(node) for node in head["migrations"]]
    executor = MigrationExecutor(connection)
    executor.migrate(migrations)
    models = _models(executor, migrations)
    with transaction.atomic():
        for table, row in rows:
            models[table](**row).save_base(raw=True, force_insert=True)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    return head["notes"]

"""The models as a set of migrations leaves them.

These, and not today's classes, match the rows. They also hold every stored value as plain text.
"""

from collections.abc import Collection

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from tables.operations.backup.archive import BackupError, quoted


def models_after(migrations: Collection[tuple[str, str]]) -> dict[str, type[Model]]:
    """By label, with the models behind many-to-many fields."""
    graph = MigrationLoader(None).graph
    if unknown := sorted(set(migrations) - set(graph.nodes)):
        name = quoted(".".join(unknown[0]))
        raise BackupError(f"the data is from a later release (it has {name}). Upgrade first.")
    needed = {parent.key for name in migrations for parent in graph.node_map[name].parents}
    if missing := sorted(needed - set(migrations)):
        raise BackupError(f"the data's list of migrations lacks {'.'.join(missing[0])}.")
    state = graph.make_state(list(migrations))
    return {
        model._meta.label_lower: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }

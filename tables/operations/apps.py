from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate

from tables.operations.upgrading import require_no_worker


class OperationsConfig(AppConfig):
    name = "tables.operations"

    def ready(self) -> None:
        # The signal is sent once for each app that has models, and this one has none.
        pre_migrate.connect(require_no_worker, sender=apps.get_app_config("tables"))

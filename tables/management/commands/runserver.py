from daphne.management.commands.runserver import Command as DaphneCommand
from django.core.management import call_command


class Command(DaphneCommand):  # type: ignore[misc]
    def check_migrations(self) -> None:
        """Apply them, so that a fresh clone runs with this one command."""
        call_command("migrate", verbosity=0)

"""A tournament's moves and hands over a match's, in CPU time from the lock to each page's frame."""

import tempfile

from django.core.management import call_command

from lowball_site import startup

with tempfile.TemporaryDirectory() as folder:
    startup.set_up_django(folder)
    call_command("migrate", verbosity=0)
    from benchmarks.tournament.games import measure

    measure()

"""`python -m tests.cluster.hurried serve` is `lowball serve` with less patience.

SIGUSR1 sets its wall clock back by an hour.
"""

import signal
import sys
import time
from datetime import timedelta

from lowball_site import startup, supervisor
from lowball_site.cli import main


def step_the_clock_back(*_):
    from django.utils import timezone

    now, seconds = timezone.now, time.time
    timezone.now = lambda: now() - timedelta(hours=1)
    time.time = lambda: seconds() - 3600


if __name__ == "__main__":
    startup.set_up_django(None)
    from tables.live import consumers

    consumers.HEARTBEAT_SECONDS, consumers.ECHO_SECONDS = 1, 5
    supervisor.FROZEN_SECONDS = 5
    signal.signal(signal.SIGUSR1, step_the_clock_back)
    sys.exit(main())

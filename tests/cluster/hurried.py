"""`python -m tests.cluster.hurried serve` is `lowball serve` with a quick heartbeat."""

import sys

from lowball_site import startup
from lowball_site.cli import main

if __name__ == "__main__":
    startup.set_up_django(None)
    from tables.live import consumers

    consumers.HEARTBEAT_SECONDS, consumers.ECHO_SECONDS = 1, 5
    sys.exit(main())

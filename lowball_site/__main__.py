import sys

from lowball_site.cli import main

sys.exit(main())

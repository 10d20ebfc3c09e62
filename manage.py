#!/usr/bin/env python
"""Django's commands. `runserver` is for development; `lowball serve` is for everything else."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "lowball_site.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("LOWBALL_DEBUG", "true")
    execute_from_command_line(sys.argv)

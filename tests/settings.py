"""The site's settings, cut off from this machine's own data and configuration."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("LOWBALL_") or name in ("DATABASE_URL", "REDIS_URL"):
        del os.environ[name]
os.environ["LOWBALL_DATA_DIR"] = tempfile.mkdtemp(prefix="lowball-tests-")
atexit.register(shutil.rmtree, os.environ["LOWBALL_DATA_DIR"], ignore_errors=True)

from lowball_site.settings import *  # noqa: E402, F403
from lowball_site.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, because the worker's threads each have a connection of their own.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
DATABASES["default"]["OPTIONS"]["init_command"] += ";PRAGMA synchronous=OFF"

"""Settings for the property tests, which are seeded and short.

With FUZZ=100 in the environment, each tries a hundred times as many examples, at random.
"""

import os

from hypothesis import HealthCheck, settings

FACTOR = int(os.environ.get("FUZZ", "0"))


def examples(count):
    return settings(
        max_examples=count * (FACTOR or 1),
        derandomize=not FACTOR,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )

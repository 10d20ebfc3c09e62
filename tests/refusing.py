"""A refusal, checked by the sentence that a player would read."""

import re
from contextlib import contextmanager

import pytest

from engine.refusals import RefusedError
from tables.wording.refusals import explain


@contextmanager
def refused(pattern, kind=RefusedError):
    with pytest.raises(kind) as refusal:
        yield
    assert re.search(pattern, explain(refusal.value)), explain(refusal.value)

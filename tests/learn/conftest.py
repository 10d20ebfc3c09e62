import pytest

from tables.review import coaching


@pytest.fixture(autouse=True)
def _database_and_a_coach_with_time_enough(db, settings, monkeypatch):
    settings.COMPUTER_PAUSE = 0
    monkeypatch.setattr(coaching, "SLICE_SECONDS", 60)

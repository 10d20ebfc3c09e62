import pytest


@pytest.fixture(autouse=True)
def _database_and_quick_computers(db, settings):
    settings.COMPUTER_PAUSE = 0

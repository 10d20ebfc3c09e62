import pytest

from tests.cluster.services import shared_postgres
from tests.site import put_empty_database


@pytest.fixture(scope="module")
def postgres():
    return shared_postgres().start()


@pytest.fixture
def place(postgres, tmp_path_factory):
    """`place("sqlite")` gives the variables of a new, empty installation."""

    def make(vendor, *, migrated=False):
        folder, url = tmp_path_factory.mktemp("data"), ""
        if vendor == "postgres":
            url = postgres.migrated_database() if migrated else postgres.fresh_database()
        elif migrated:
            put_empty_database(folder)
        return {"LOWBALL_DATA_DIR": str(folder), "DATABASE_URL": url}

    return make

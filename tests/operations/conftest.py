import pytest

from tests.cluster.services import shared_postgres


@pytest.fixture(scope="module")
def postgres():
    return shared_postgres().start()


@pytest.fixture
def place(postgres, tmp_path_factory):
    """`place("sqlite")` gives the variables of a new, empty installation."""

    def make(vendor):
        url = postgres.fresh_database() if vendor == "postgres" else ""
        return {"LOWBALL_DATA_DIR": str(tmp_path_factory.mktemp("data")), "DATABASE_URL": url}

    return make

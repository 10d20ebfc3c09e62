import pytest

from tests.cluster.services import shared_postgres


@pytest.fixture(scope="module")
def postgres():
    return shared_postgres().start()

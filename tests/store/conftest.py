import pytest

from app.store.database import open_database


@pytest.fixture(params=["sqlite", "postgres"])
def environ(request, tmp_path):
    if request.param == "sqlite":
        return {"PARLOUR_DATA": str(tmp_path)}
    return {"DATABASE_URL": request.getfixturevalue("postgres").new_database()}


@pytest.fixture
def connect(environ, keep):
    return lambda: keep(open_database(environ)).run


@pytest.fixture
def run(connect):
    return connect()

import pytest

from tests.table.scripted import Evening, Script


@pytest.fixture
def script(monkeypatch):
    return Script(monkeypatch)


@pytest.fixture
def evening(tmp_path, script):
    """Opens a table on the test's data folder. Opening another without a set-up is a restart after a kill."""
    opened = []

    def open_table(setup=None, **table):
        opened.append(Evening(tmp_path, script, setup, **table))
        return opened[-1]

    yield open_table
    for one in opened:
        one.log.database.close()

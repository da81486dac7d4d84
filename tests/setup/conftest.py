import pytest

from companion.table.running import RunningTable
from tests.setup.family import Family


@pytest.fixture
def family(tmp_path):
    with RunningTable(tmp_path) as table:
        yield Family(table)

import pytest

from companion.table.running import RunningTable
from web.app import create_app


class Caller:
    """Calls the interface as a program on the machine itself would, with the revision that it saw last."""

    def __init__(self, table):
        self.table = table
        self.client = create_app(table).test_client()

    @property
    def state(self):
        return self.client.get("/api/state").json

    def post(self, route, **fields):
        return self.client.post(f"/api/{route}", json={"revision": self.table.view.revision, **fields})

    def start(self, game="savannah-cafe", **setup):
        return self.client.post("/api/games", json={"game": game, "players": ["red", "blue"], "options": {}, **setup})


@pytest.fixture
def api(tmp_path):
    with RunningTable(tmp_path) as table:
        yield Caller(table)

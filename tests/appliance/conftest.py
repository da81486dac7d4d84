import pytest

from companion.storage.pairing import Pairing
from companion.table.running import RunningTable
from web.app import create_app


@pytest.fixture
def table(tmp_path):
    with RunningTable(tmp_path / "data") as table:
        yield table


@pytest.fixture
def pairing(table):
    return Pairing(table.folder)


@pytest.fixture
def app(table, pairing, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "Companion")
    monkeypatch.setattr("hardware.network.addresses", lambda: ["192.0.2.1"])
    monkeypatch.setattr("hardware.network.local_name", lambda: "companion.local")
    return create_app(table, pairing, ["table.example.net"])


@pytest.fixture
def visitor(app):
    """Makes a test client, which opens no socket, that claims to be at this address."""

    def visitor(address):
        client = app.test_client()
        client.environ_base["REMOTE_ADDR"] = address
        return client

    return visitor


@pytest.fixture
def stranger(visitor):
    return visitor("192.0.2.9")


@pytest.fixture
def tablet(visitor, pairing):
    tablet = visitor("192.0.2.2")
    assert tablet.post("/pair", data={"code": pairing.code, "name": "Kitchen"}).status_code == 303
    return tablet

"""Against the real server, on loopback."""

import json
import socket
import ssl
import tracemalloc
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse, HTTPSConnection

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.cli.serving import serving, start_game
from companion.cli.settings import Settings
from companion.errors import BadInputError
from companion.table.commands import Enter
from tests.table.scripted import BY_TOUCH
from web.api import stream

HOST = "127.0.0.1"
GRAZE = Enter(fields={"player": "red", "card": "gazelle-0"})
RACE = BY_TOUCH.checked(None)


def serve(folder, port=0, setup=RACE, **options):
    return serving(folder, port, None, lambda table: start_game(table, setup, None), host=HOST, **options)


def get(port, path):
    connection = HTTPConnection(HOST, port, timeout=20)
    connection.request("GET", path, headers={"Connection": "close"})
    return closing(connection.getresponse())


def next_event(answer):
    fields = dict(line.decode().rstrip("\n").split(": ", 1) for line in iter(answer.readline, b"\n"))
    return fields["event"], json.loads(fields["data"])


def test_a_page_gets_the_whole_state_then_each_change_and_heartbeats_between(tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.1)
    with serve(tmp_path) as served, get(served.port, "/api/events") as page:
        assert next_event(page)[1]["turn"] == "red"
        assert next_event(page) == ("heartbeat", 1)
        served.table.ask(GRAZE)
        while (event := next_event(page))[0] == "heartbeat":
            pass
        assert event[1]["turn"] == "blue"


def test_hundreds_of_dropped_and_dozens_of_open_pages_leave_the_table_answering(tmp_path):
    with ExitStack() as pages, serve(tmp_path) as served:
        for _ in range(200):
            with get(served.port, "/api/events") as dropped:
                next_event(dropped)
        for _ in range(stream.MOST_STREAMS + 30):
            page = pages.enter_context(get(served.port, "/api/events"))
            assert (page.status, next_event(page)[0]) == (200, "state")
        with get(served.port, "/api/state") as answer:
            assert json.load(answer)["turn"] == "red"


def test_a_page_past_the_limit_gets_the_state_in_a_finished_stream_and_so_comes_back(tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "MOST_STREAMS", 1)
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.1)
    with serve(tmp_path) as served, get(served.port, "/api/events") as first:
        assert [next_event(first)[0] for _ in range(2)] == ["state", "heartbeat"]
        with get(served.port, "/api/events") as second:
            assert (second.status, next_event(second)[0], second.readline()) == (200, "state", b"")


def test_a_closed_page_frees_its_stream_for_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(stream, "MOST_STREAMS", 1)
    monkeypatch.setattr(stream, "HEARTBEAT_SECONDS", 0.1)
    held = 0
    with serve(tmp_path) as served:
        for _ in range(5000):
            with get(served.port, "/api/events") as page:
                next_event(page)
                held += bool(page.readline())
            if held == 2:
                break
    assert held == 2


def test_the_same_command_line_resumes_its_game_and_another_starts_a_new_one(tmp_path):
    with serve(tmp_path) as served:
        served.table.ask(GRAZE)
    with serve(tmp_path) as served:
        assert (served.table.view.match.id, served.table.view.match.moves) == (1, 1)
    with serve(tmp_path, setup=RACE.changed(players=("blue", "red"))) as served:
        assert served.table.view.match.id == 2


def test_the_lights_follow_the_turn_and_the_undo_button_takes_a_move_back(tmp_path):
    pins, wiring = MockFactory(pin_class=MockPWMPin), Settings().wiring

    def lit():
        return [player for player, pin in wiring.players.items() if pins.pin(pin).state]

    with serve(tmp_path, pin_factory=pins) as served:
        served.table.ask(GRAZE)
        assert lit() == ["blue"]
        pins.pin(wiring.buttons["undo"]).drive_low()
        assert (lit(), served.table.view.match.moves) == (["red"], 0)


def test_a_double_press_of_the_undo_button_takes_back_one_move(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.cli.serving.DOUBLE_PRESS_SECONDS", 60)
    pins = MockFactory(pin_class=MockPWMPin)
    with serve(tmp_path, pin_factory=pins) as served:
        served.table.ask(GRAZE)
        served.table.ask(Enter(fields={"player": "blue", "card": "gazelle-0"}))
        for _ in range(2):
            pins.pin(Settings().buttons.undo).drive_low()
            pins.pin(Settings().buttons.undo).drive_high()
        assert served.table.view.match.moves == 1


def trusting(folder):
    """A browser that has accepted the table's certificate, and no other."""
    context = ssl.create_default_context(cafile=folder / "certificate.pem")
    context.check_hostname = False
    return context


def secure_status(served, context, **headers):
    with closing(HTTPSConnection(HOST, served.port, timeout=10, context=context)) as connection:
        connection.request("DELETE", "/api/notices", headers=headers)
        return connection.getresponse().status


def test_https_shares_the_port_and_keeps_its_certificate_over_a_restart(tmp_path):
    with serve(tmp_path) as served:
        phone = trusting(tmp_path)
        assert secure_status(served, phone, Origin=f"https://{HOST}:{served.port}") == 200
        assert secure_status(served, phone, Origin=f"http://{HOST}:{served.port}") == 403
    assert (tmp_path / "certificate.pem").stat().st_mode & 0o077 == 0
    with serve(tmp_path) as served:
        assert secure_status(served, phone) == 200


def test_a_damaged_certificate_is_made_again(tmp_path):
    (tmp_path / "certificate.pem").write_text("-----BEGIN PRIVATE")
    with serve(tmp_path) as served:
        assert secure_status(served, trusting(tmp_path)) == 200


def test_phones_that_balk_at_the_certificate_or_fall_silent_hold_up_nobody(tmp_path, caplog):
    with serve(tmp_path) as served, ExitStack() as phones:
        with pytest.raises(ssl.SSLCertVerificationError):
            secure_status(served, ssl.create_default_context())
        for _ in range(100):
            phones.enter_context(socket.create_connection((HOST, served.port)))
        phones.enter_context(socket.create_connection((HOST, served.port))).sendall(b"\x16")
        assert secure_status(served, trusting(tmp_path)) == 200
    assert not caplog.records


@pytest.mark.parametrize(
    ("path", "framing", "status"),
    [
        ("/pair", "Content-Length: 200000000\r\n\r\n", 413),
        ("/api/editions", "Content-Length: 200000000\r\n\r\n", 403),
        ("/pair", f"Transfer-Encoding: chunked\r\n\r\n{200_000_000:x}\r\n", 413),
    ],
    ids=["too large", "not paired", "chunked"],
)
def test_a_refused_body_is_answered_before_it_has_arrived_and_is_not_kept(tmp_path, monkeypatch, path, framing, status):
    monkeypatch.setattr("web.access.guard._is_from_this_machine", lambda: False)
    head = f"POST {path} HTTP/1.1\r\nHost: {HOST}\r\nContent-Type: multipart/form-data; boundary=x\r\n{framing}"
    megabyte = bytes(1_000_000)
    with serve(tmp_path) as served, socket.create_connection((HOST, served.port), timeout=10) as sender:
        tracemalloc.start()
        sender.sendall(head.encode())
        for _ in range(30):
            sender.sendall(megabyte)
        with HTTPResponse(sender) as answer:
            answer.begin()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert answer.status == status
    assert peak < 10_000_000


def test_a_command_may_be_sent_in_chunks(tmp_path):
    with serve(tmp_path) as served, closing(HTTPConnection(HOST, served.port, timeout=10)) as connection:
        parts = iter([b'{"revision": 1, "player": "red",', b' "card": "gazelle-0"}'])
        connection.request("POST", "/api/moves", parts, {"Content-Type": "application/json"})
        assert json.load(connection.getresponse())["turn"] == "blue"


def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server((HOST, 0)) as taken, pytest.raises(BadInputError, match="is in use"):
        serve(tmp_path, taken.getsockname()[1]).__enter__()

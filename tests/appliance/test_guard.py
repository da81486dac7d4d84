import io
import re

import pytest
from werkzeug.routing import IntegerConverter

from companion.storage.setup import Setup
from companion.table.commands import NewGame
from hardware.camera import Frame
from tests.hardware.films import board
from web.access.guard import COOKIE, public

NEW_GAME = {"game": "savannah-cafe", "players": ["red", "blue"], "options": {}}
OPEN_TO_THE_NETWORK = re.compile(r"(GET|HEAD) /(pair$|preferences$|scoreboard|static/)|POST /pair$")
BROWSER = {"Accept": "text/html,image/webp,*/*;q=0.8,application/signed-exchange;v=b3;q=0.7"}


def every_call(app):
    for rule in app.url_map.iter_rules():
        values = {name: 1 if isinstance(kind, IntegerConverter) else "1" for name, kind in rule._converters.items()}
        for method in sorted(rule.methods):
            yield method, rule.build(values, append_unknown=False)[1]


def stored(table):
    files = (path for path in table.folder.rglob("*") if path.is_file() and "backup" not in str(path))
    return {path: path.read_bytes() for path in files if not path.name.endswith("-shm")}


def test_an_unpaired_device_gets_no_picture_and_changes_nothing_on_any_route(
    app, table, pairing, tablet, stranger, tmp_path, monkeypatch
):
    monkeypatch.setenv("COMPANION_SWITCH_OFF_FILE", str(tmp_path / "off"))
    tablet.post("/api/games", json=NEW_GAME)
    table.capture.frames.latest = Frame(board(), 0)
    assert tablet.get("/api/picture.jpg").mimetype == "image/jpeg"
    before = tablet.get("/api/state").json, stored(table)
    bodies = [
        {"json": NEW_GAME | {"revision": table.view.revision}},
        {"data": {"device": pairing.devices[0].fingerprint}},
    ]

    calls = list(every_call(app))
    assert len(calls) > 50
    for method, path in calls:
        for body in bodies:
            with stranger.open(path, method=method, **body) as answer:
                if not OPEN_TO_THE_NETWORK.match(f"{method} {path}"):
                    assert answer.status_code == 403, (method, path)
                    assert method == "HEAD" or "not paired" in answer.json["error"]
                assert answer.status_code < 500, path
                first_part = next(answer.iter_encoded(), b"")  # A stream has no end.
                assert answer.mimetype not in ("image/jpeg", "image/png"), path
                assert not re.search(rb"data:image/(jpeg|png)|" + pairing.code.encode(), first_part), path

    assert (tablet.get("/api/state").json, stored(table)) == before
    assert not (tmp_path / "off").exists()


def test_a_route_added_later_is_closed_and_a_public_one_can_only_be_read(app, stranger):
    app.get("/later", endpoint="later")(lambda: "secret")
    app.route("/open", endpoint="open", methods=["GET", "POST"])(public(lambda: "welcome"))
    assert stranger.get("/later").status_code == 403
    assert stranger.get("/open").text == "welcome"
    assert stranger.post("/open").status_code == 403


def test_a_new_tablet_is_led_to_the_pairing_page(stranger):
    assert stranger.get("/", headers=BROWSER).location == "/pair"


@pytest.mark.parametrize("address", ["127.0.0.1", "::1", "::ffff:127.0.0.1"])
def test_the_machine_itself_needs_no_pairing_and_no_origin(visitor, address):
    assert visitor(address).post("/api/games", json=NEW_GAME, headers={"Host": "127.0.0.1:8000"}).status_code == 201


def test_neither_a_made_up_cookie_nor_a_claim_to_be_local_admits(stranger, tablet, pairing):
    stranger.set_cookie(COOKIE, pairing.devices[0].fingerprint)
    assert stranger.get("/api/state", headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 403


@pytest.mark.parametrize(
    "host",
    [
        "localhost",
        "192.0.2.1:8000",
        "[::1]:80",
        "companion",
        "Companion.local.",
        "companion.fritz.box",
        "table.example.net:8000",
    ],
)
def test_the_table_answers_to_its_own_names(app, host):
    assert app.test_client().get("/api/state", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.example", "companion.local.example", "other.fritz.box", "192.0.2.1.example", "[", "a@localhost"]
)
def test_a_foreign_name_is_refused_even_from_the_machine_itself(app, host):
    answer = app.test_client().get("/api/state", environ_overrides={"HTTP_HOST": host})
    assert answer.status_code == 403
    assert "does not answer to this name" in answer.json["error"]


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost:81", "https://localhost", "null", ""])
def test_another_website_cannot_act_through_a_paired_tablet(tablet, origin):
    assert tablet.post("/api/games", json=NEW_GAME, headers={"Origin": origin}).status_code == 403
    assert tablet.get("/api/state").json["game"] is None
    assert tablet.post("/api/games", json=NEW_GAME, headers={"Origin": "http://localhost"}).status_code == 201


@pytest.mark.parametrize("path", ["/api/state", "/nowhere"])
def test_every_answer_forbids_inline_code_and_framing(tablet, stranger, path):
    for client in (tablet, stranger):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("[" * 17 + "[]" + "]" * 17, 400, "nested more than 16"),
        ("[" * 100_000, 400, "nested more than 16"),
        (b"\xff\xfe{", 400, "not JSON"),
        (f'"{"x" * 1_000_000}"', 413, "larger than 1 MB"),
    ],
    ids=["deep", "bottomless", "not text", "long"],
)
def test_json_past_the_limits_is_refused_in_words(tablet, body, status, words):
    answer = tablet.post("/api/games", data=body, content_type="application/json")
    assert answer.status_code == status
    assert words in answer.json["error"]


def test_an_upload_past_the_limit_is_refused_unread(tablet, stranger):
    def send(client, path, length):
        return client.post(path, input_stream=io.BytesIO(), environ_overrides={"CONTENT_LENGTH": str(length)})

    assert "larger than 270 MB" in send(tablet, "/api/editions", 300_000_000).json["error"]
    assert "larger than 1 MB" in send(stranger, "/pair", 2_000_000).json["error"]
    assert tablet.post("/api/editions", data=bytes(2_000_000)).status_code == 422


def test_unpairing_ends_what_a_tablet_is_watching(app, table, tablet, pairing):
    with tablet.get("/api/events") as answer:
        events = answer.iter_encoded()
        assert b"event: state" in next(events)
        pairing.unpair_all()
        table.ask(NewGame(setup=Setup(**NEW_GAME)))
        assert next(events, None) is None
    assert tablet.get("/api/state").status_code == 403

import csv
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.games.catalogue import GAMES
from examples.draughts.game import Draughts
from tests.games.playing import random_game
from tests.table.scripted import taught_edition
from web.api.routes import COMMANDS, route_of

NAME = '<b>Zoë</b> & "李"'


def test_with_no_game_the_state_says_so_and_a_move_is_refused(api):
    assert (api.state["game"], api.state["moves"], api.state["over"]) == (None, 0, False)
    assert api.post("moves", player="red").json["error"] == "No game is on the table. Start one first."


def test_a_move_gets_200_an_illegal_one_422_and_a_stale_one_409(api):
    started = api.start(names={"red": NAME})
    assert (started.status_code, started.json["turn"]) == (201, "red")
    illegal = api.post("moves", player="red", card="lion-1-4", steps=5)
    assert (illegal.status_code, api.state) == (422, started.json)
    assert illegal.json["error"].endswith(f"Put {NAME}'s lion on 3, 4, 5 or 6.")
    moved = api.post("moves", player="red", card="lion-1-4", steps=4)
    assert (moved.status_code, moved.json["turn"], moved.json["moves"], moved.json["pile"]) == (
        200,
        "blue",
        1,
        ["lion-1-4"],
    )
    stale = api.post("moves", player="blue", card="gazelle-0", revision=started.json["revision"])
    assert (stale.status_code, api.state) == (409, moved.json)


def test_a_command_without_its_revision_or_its_json_is_refused(api):
    api.start()
    assert '"revision" is missing' in api.client.post("/api/undo", json={}).json["error"]
    assert api.client.post("/api/undo", data="{", content_type="application/json").status_code == 400
    assert api.client.post("/api/undo", data='{"revision": 1}', content_type="text/plain").status_code == 415


def test_the_leftover_tiles_settle_the_deductions(api):
    api.start("cafe-international", options={"rules": "published"})
    for player in ("red", "blue"):
        over = api.post("moves", player=player, **{"pass": True}).json
    assert (over["over"], over["settled"]) == (True, False)
    settled = api.post("hands", hands={"red": ["TR-m", "joker-w"], "blue": []}).json
    assert (settled["scores"], settled["winners"], settled["settled"]) == ({"red": -15, "blue": 0}, ["blue"], True)


def test_an_amendment_is_previewed_before_it_is_made(api):
    api.start("cafe-international")
    api.post("moves", player="red", bar="IT-m")
    [step] = api.client.get("/api/steps").json["steps"]
    amendment = {"step": step["step"], "move": {"player": "red", "seat": [["r0c3", "IT-m"]]}}
    assert api.post("amend/preview", **amendment).json["scores"] == {"red": {"before": 1, "after": 0}}
    assert (api.state["scores"]["red"], api.post("amend", **amendment).json["scores"]["red"]) == (1, 0)


def post_lines(api, lines):
    for line in lines:
        if line["event"] in ("move", "recycle", "hands"):
            assert api.post(route_of(line["event"]), **line).status_code == 200
    return api.state


@pytest.mark.parametrize("key", [*GAMES, "draughts"])
def test_any_game_in_the_catalogue_is_played_exported_and_played_again_to_the_same_result(monkeypatch, api, key):
    monkeypatch.setitem(GAMES, "draughts", Draughts())
    record = random_game(GAMES[key].begin(["red", "blue"], {}, {}), seed=1)
    api.start(key)
    played = post_lines(api, map(GAMES[key].notation, record.positions, record.steps))
    start, *lines = map(json.loads, api.client.get("/api/games/1.jsonl").text.splitlines())
    api.start(start["game"], players=start["players"], options=start["options"])
    assert post_lines(api, lines) == played | {"id": 2, "revision": 2 * played["revision"]}
    assert lines[-1]["winners"] == played["winners"] == list(record.position.winners if played["settled"] else ())


def test_an_export_plays_again_with_its_allowed_fouls_and_corrections(api):
    api.start()
    api.post("moves", player="red", card="lion-1", steps=5, target="blue", animal="hippo", allow=True)
    api.post("turn", player="red")
    played = api.post("resync", board={**api.state["board"], "8": [], "9": ["blue-hippo"]}).json
    _, *lines = map(json.loads, api.client.get("/api/games/1.jsonl").text.splitlines())
    api.start()
    for line in lines:
        assert api.post(route_of(line["event"]), **line).status_code == 200
    assert (api.state["board"], api.state["turn"]) == (played["board"], "red")


def test_results_are_a_spreadsheet_in_which_a_name_stays_text(api):
    api.start("cafe-international", names={"red": "=1+1", "blue": NAME})
    post_lines(api, [{"event": "move", "player": player, "pass": True} for player in ("red", "blue")])
    api.post("hands", hands={"red": ["IT-m"] * 4 + ["IT-w"], "blue": ["ES-m"] * 4 + ["ES-w"]})
    api.start()
    rows = csv.DictReader(api.client.get("/api/results.csv").data.decode("utf-8-sig").splitlines())
    assert [(row["name"], row["score"], row["winner"]) for row in rows] == [("'=1+1", "-25", "1"), (NAME, "-25", "1")]


def test_a_secret_order_is_in_no_answer_even_after_another_game_has_started(api):
    api.start(options={"memory": True}, secret=True)
    api.post("moves", player="red", card="hippo-roar")
    assert "roar" not in api.post("moves", player="blue", card="gazelle-0").text
    assert api.client.get("/api/steps").status_code == api.post("amend/preview", step=0).status_code == 403
    api.start()
    assert api.client.get("/api/games/1.jsonl").status_code == 403


def test_games_are_reopened_and_deleted_by_their_id(api):
    api.start()
    api.start()
    assert api.post("games/1/reopen").json["id"] == api.client.delete("/api/games/2").json["id"] == 1
    assert {api.client.get(f"/api/games/{number}.jsonl").status_code for number in (2, 10**30)} == {404}


def test_an_edition_is_imported_renamed_exported_and_deleted(api):
    assert api.client.post("/api/editions", data=b"rubbish", content_type="application/octet-stream").status_code == 422
    key = api.client.post(
        "/api/editions", data=taught_edition().to_bytes(), content_type="application/octet-stream"
    ).json["id"]
    renamed = api.client.patch(f"/api/editions/{key}", json={"name": NAME}).json
    assert renamed == {"editions": [{"id": key, "name": NAME, "game": "savannah-cafe"}]}
    assert api.client.get(f"/api/editions/{key}").data == api.table.shelf.exported(key)
    assert api.client.delete(f"/api/editions/{key}").json == {"editions": []}


WORDS = st.sampled_from(
    [
        *(
            "red",
            "blue",
            "pink",
            "lion-1",
            "hippo-roar",
            "red-lion",
            "IT-m",
            "joker-w",
            "r0c3",
            "r4c4",
            "5",
            "discards",
        ),
        *("", "{x}", "\ud800", "\0", "savannah-cafe", "cafe-international"),
    ]
)
ODD = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 4) | st.sampled_from([10**30, 1e308, 0.5]) | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=6,
)
SOUND = {
    "moves": {"player": "blue", "card": "lion-1", "steps": 1, "target": None, "animal": None, "allow": True},
    "hands": {"hands": {"red": ["IT-m"]}},
    "games": {
        "game": "savannah-cafe",
        "players": ["red", "blue"],
        "options": {},
        "names": {},
        "box": {},
        "zones": {},
        "edition": None,
    },
    "amend": {"step": 0, "move": None, "insert": False},
    "resync": {"board": {}, "turn": "red"},
    "aim": {"zones": {}, "edition": None},
    **{route: dict.fromkeys(COMMANDS[route].model_fields, 1) for route in ("answer", "turn", "pause", "hints", "undo")},
}
TILES = {"player": "blue", "seat": None, "bar": None, "swap": None, "stool": None, "allow": True}


@settings(max_examples=400, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(game=st.sampled_from(list(GAMES)), route=st.sampled_from([*SOUND, "moves"]), odd=ODD, data=st.data())
def test_a_damaged_command_is_refused_in_words_and_changes_nothing(api, game, route, odd, data):
    if api.table.view.match is None or (api.state["game"], api.state["moves"]) != (game, 1):
        api.start(game)
        api.post("moves", player="red", **({"bar": "IT-m"} if "international" in game else {"card": "gazelle-0"}))
    fields = TILES if route == "moves" and "international" in game else SOUND[route]
    view = api.table.view
    answer = api.post(route, **{**fields, data.draw(st.sampled_from(list(fields))): odd})
    assert answer.status_code < 500
    if answer.status_code >= 400:
        assert answer.json["error"]
        assert api.table.view is view

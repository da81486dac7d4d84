import json
import re
from urllib.parse import unquote

import pytest

from companion.table.commands import ChangePlayers, Enter, NewGame, Undo
from companion.table.running import RunningTable
from tests.hardware.waiting import eventually
from tests.table.scripted import BY_TOUCH, CAFE
from web.app import create_app

GRAZE, LION, HIPPO = {"card": "gazelle-0"}, {"card": "lion-1", "steps": 1}, {"card": "hippo-1-2", "steps": 2}
STRANGER = {"REMOTE_ADDR": "192.0.2.7"}


def client_of(table, setup, *moves):
    table.ask(NewGame(setup=setup))
    for move in moves:
        table.ask(Enter(fields={"player": table.view.match.turn, **move}))
    return create_app(table).test_client()


@pytest.fixture
def table(tmp_path):
    with RunningTable(tmp_path) as running:
        yield running


def everything_shown(folder, moves, *, secret):
    picks = [{}, {"step": 0}, {"step": 1, "remove": True}, {"mending": True}, {"taps": ["lion-1-4"]}]
    paths = ["/scoreboard", "/rules", "/new", "/history", "/games/1", "/api/state", "/api/steps", "/api/games/1.jsonl"]
    with RunningTable(folder) as table:
        setup = BY_TOUCH.changed(options={"memory": True}, secret=secret, hints=("red", "blue"))
        client, seen = client_of(table, setup, *moves), {"game": 1, "revision": table.view.revision}
        answers = [client.get(path) for path in paths]
        answers += [client.get("/", query_string={"picks": json.dumps(seen | one)}) for one in picks]
        assert all(answer.status_code < 500 for answer in answers)
        return [re.sub(r"\d\d:\d\d(:\d\d)?", "", answer.text) for answer in answers]


@pytest.mark.parametrize("turns_more", [0, 20], ids=["first pile", "after it is turned over"])
@pytest.mark.parametrize("secret", [True, False])
def test_two_secret_pasts_with_the_same_table_give_the_same_pages_and_answers(tmp_path, secret, turns_more):
    pasts = [LION, GRAZE, HIPPO, LION, GRAZE], [HIPPO, LION, LION, GRAZE, GRAZE]
    one, other = (
        everything_shown(tmp_path / str(number), past + [GRAZE] * turns_more, secret=secret)
        for number, past in enumerate(pasts)
    )
    assert (one == other) is secret


def test_the_front_page_leads_to_the_set_up_then_to_the_game_then_to_a_new_one(table):
    client = create_app(table).test_client()
    assert client.get("/").location == "/setup"
    assert "No game is on the table yet." in client.get("/scoreboard").text
    client_of(table, BY_TOUCH)
    client_of(table, BY_TOUCH)
    assert client.get("/").status_code == 200
    client.delete("/api/games/2")
    assert client.get("/").location == "/new"


def test_the_scoreboard_is_open_to_all_and_has_nothing_to_change_the_game_with(table):
    client = client_of(table, BY_TOUCH, LION)
    page = client.get("/scoreboard", environ_base=STRANGER).text
    assert "lion goes from 2 to 3" in page
    assert not re.search("data-send|data-pick|/api/", page)
    for address in re.findall(r'(?:src|href)="(/static/[^"]+)"', page):
        with client.get(address, environ_base=STRANGER) as answer:
            assert answer.status_code == 200, address


@pytest.mark.parametrize(
    "picks",
    [
        {"taps": ["nonsense", "r0c3"]},
        {"taps": 3},
        {"step": 99},
        {"step": -1},
        {"step": 0, "move": {"player": "purple"}},
        {"step": 0, "insert": True, "remove": True},
        {"mending": True, "place": "nowhere", "turn": "purple", "edits": [["x", "y"], ["3", "lion-1"], ["r0c3", "?"]]},
    ],
)
@pytest.mark.parametrize(("setup", "move"), [(BY_TOUCH, LION), (CAFE.changed(edition=None), {"bar": "IT-m"})])
def test_picks_that_make_no_sense_still_give_the_screen(table, setup, move, picks):
    client = client_of(table, setup, move)
    revision = table.view.revision
    answer = client.get("/", query_string={"picks": json.dumps({"game": 1, "revision": revision, **picks})})
    assert (answer.status_code, table.view.revision) == (200, revision)


def test_the_rules_give_the_box_on_the_table_and_mark_what_is_uncertain(table):
    client = client_of(table, BY_TOUCH.changed(box={"cafe": 30}))
    assert "the café, space 30," in client.get("/rules").text
    cafe = client.get("/rules?game=cafe-international").text
    assert re.search(r"Which nation has which table\. <span[^>]*>One source", cafe)
    assert re.search(r"pass in a row\. <span[^>]*>Our choice", cafe)


def test_a_late_comers_arrival_is_not_offered_to_be_replaced_by_a_move_or_removed(table):
    client = client_of(table, BY_TOUCH, LION)
    table.ask(ChangePlayers(players=("red", "blue", "green")))
    picks = json.dumps({"game": 1, "revision": table.view.revision, "step": 1})
    [card] = re.findall(
        r'<section class="prompt.*?</section>', client.get("/", query_string={"picks": picks}).text, re.S
    )
    assert re.findall(r"([\w ]*)</button>", card) == ["Insert before", "Change players", "Cancel"]


def test_the_discards_of_a_finished_race_are_not_offered_to_be_corrected(table):
    client = client_of(table, BY_TOUCH.changed(box={"cafe": 5}))
    assert "Correct the discards" in client.get("/").text
    table.ask(Enter(fields={"player": "red", **HIPPO}))
    assert "Correct the discards" not in client.get("/").text


def test_after_an_undo_the_pieces_go_back_before_the_computer_asks_for_its_move_again(table):
    client = client_of(table, BY_TOUCH.changed(computer={"red": "gentle"}))
    table.ask(Enter(event="hands", fields={"hands": {"red": ["lion-1"] * 4}}))
    table.ask(Enter(fields={"player": "red", **LION}))
    table.ask(Undo())
    assert eventually(lambda: not table.view.is_thinking)
    assert re.findall(r"lion one space (\w+)", client.get("/").text) == ["back", "forward"]


def test_bg_stats_gets_the_computer_under_the_name_that_it_has_in_the_record(table):
    client = client_of(table, BY_TOUCH.changed(box={"cafe": 5}, computer={"blue": "gentle"}), HIPPO)
    assert re.findall(r'"name":"(\w+)","sourcePlayerId"', unquote(client.get("/games/1").text)) == ["Red", "Computer"]

import threading
from random import Random

import pytest

from companion.games.catalogue import GAMES
from companion.games.savannah.computer.player import SavannahComputer

HAND = ["gazelle-0", "hippo-1-2", "lion-1-4"]
STRANGER = {"REMOTE_ADDR": "192.0.2.7"}
FIRST_PILE = ["gazelle-0", "hippo-roar", "lion-1"] + ["gazelle-0"] * 18


def graze(api):
    return api.post("moves", player=api.state["turn"], card="gazelle-0").json


def turn_the_pile_over(api, **setup):
    api.start(options={"memory": True}, coach=True, **setup)
    for card in FIRST_PILE:
        assert api.post("moves", player=api.state["turn"], card=card, steps=int(card == "lion-1")).status_code == 200
    return api.post("recycle").json


def test_the_computer_draws_then_suggests_a_move_that_can_be_posted(api):
    api.start(computer={"blue": "gentle"})
    waiting = graze(api)
    assert (waiting["suggestion"], waiting["computer_turn"]["hand"]) == (None, None)
    drawing = api.post("hands", hands={"blue": HAND}).json
    assert (drawing["suggestion"], drawing["computer_turn"]["draw"]) == (None, {"rival": None, "card": None})
    playing = api.post("hands", hands={"blue": [*HAND, "gazelle-1-9"]}).json
    assert playing["lights"] == {"turn": "blue", "status": "needs-a-hand"}
    played = api.post("moves", **playing["suggestion"]).json
    assert (played["turn"], played["computer_turn"], played["overruled"]) == ("red", None, None)
    assert len(graze(api)["computer_turn"]["hand"]) == 3
    api.post("undo")
    assert api.post("undo").json["suggestion"] == playing["suggestion"]


def test_another_move_for_the_computer_stands_and_is_pointed_out_until_the_next(api):
    api.start(computer={"blue": "strong"})
    graze(api)
    asked = api.post("hands", hands={"blue": ["lion-1"] * 3 + ["lion-1-4"]}).json["computer_turn"]
    assert graze(api)["overruled"] == asked
    assert graze(api)["overruled"] is None


def test_the_computer_plays_a_whole_cafe_and_is_recorded_under_its_own_name(api):
    api.start("cafe-international", computer={"blue": "gentle"}, names={"red": "Ida"})
    bag = sorted(GAMES["cafe-international"].box().tiles.elements())
    Random(1).shuffle(bag)
    while not (state := api.state)["settled"] or not state["over"]:
        unseen = {player: hand for player, hand in state["hands"].items() if hand["unknown"]}
        if unseen:
            drawn = {who: hand["known"] + [bag.pop() for _ in range(hand["unknown"])] for who, hand in unseen.items()}
            assert api.post("hands", hands=drawn).status_code == 200
        else:
            guest = next(tile for tile in state["hands"][state["turn"]]["known"] if "joker" not in tile)
            move = state["suggestion"] if state["turn"] == "blue" else {"player": "red", "bar": guest}
            assert api.post("moves", **move).status_code == 200
    assert state["winners"] == ["blue"]
    assert {tally.name for tally in api.table.log.tallies()} == {"Ida", "Computer"}


def test_while_the_computer_thinks_the_table_takes_commands_and_the_page_answers(api, monkeypatch):
    release, suggest = threading.Event(), SavannahComputer.suggestion
    monkeypatch.setattr(SavannahComputer, "suggestion", lambda *asked: release.wait(60) and suggest(*asked))
    api.client.environ_base["HTTP_PREFER"] = "respond-async"
    api.start(computer={"red": "gentle"})
    try:
        assert api.post("hands", hands={"red": [*HAND, "lion-1"]}).json["computer_turn"]["thinking"]
        assert api.post("players", names={"blue": "Ida"}).status_code == 200
        assert "Thinking…" in api.client.get("/").text
    finally:
        release.set()
    assert api.table.view_with_suggestion().match.computer.move


def test_the_computer_takes_over_from_a_child_who_goes_to_bed(api):
    api.start()
    graze(api)
    assert api.post("players", computer={"blue": "steady"}).json["computer_turn"]["player"] == "blue"
    assert api.post("rematch").json["computer"] == {"blue": "steady"}
    assert api.post("players", computer={"blue": ""}).json["computer"] == {}


@pytest.mark.parametrize(
    ("seats", "words"), [({"blue": "mean"}, "gentle, steady or"), ({"green": "gentle"}, "playing")]
)
def test_a_wrong_level_or_seat_is_refused(api, seats, words):
    assert words in api.start(computer=seats).json["error"]
    api.start()
    assert words in api.post("players", computer=seats).json["error"]


def test_a_hand_of_the_wrong_size_is_refused(api):
    api.start(computer={"blue": "gentle"})
    assert "A hand has 3 cards" in api.post("hands", hands={"blue": HAND[:2]}).json["error"]


def test_a_peek_shows_three_draws_for_one_turn_and_never_on_the_scoreboard(api):
    state = turn_the_pile_over(api, youngest="blue")
    assert (state["secret"], state["coach"]["peeks_left"], state["coach"]["peek"]) == (True, 4, [])
    scoreboard = api.client.get("/scoreboard").text
    peeked = api.post("peek").json
    assert (peeked["coach"]["peek"], peeked["coach"]["peeks_left"], "coming" in peeked) == (FIRST_PILE[:3], 3, False)
    assert api.client.get("/scoreboard").text == scoreboard
    assert api.client.get("/api/state", environ_base=STRANGER).status_code == 403
    assert api.post("peek").status_code == 422
    assert graze(api)["coach"]["peek"] == []
    assert api.table.log.match(1).coach.peeks_left("blue") == 3


def test_a_question_is_marked_once_and_opening_the_tracker_ends_the_coaching(api):
    question = turn_the_pile_over(api)["coach"]["question"]
    answered = api.post("recall", kind=question["kind"], answer="lion-1").json
    assert answered["coach"]["reply"] == {"right": False, "words": 'Not quite. It is "Grazing".'}
    assert api.post("recall", kind=question["kind"], answer="gazelle-0").status_code == 422
    assert answered["recall"]["blue"] == {"right": 0, "answered": 1, "peeks": 0}
    assert api.post("secret", secret=False).json["coach"] is None
    assert api.post("peek").status_code == 422


def test_after_the_discards_were_set_the_coach_shows_nothing_that_it_cannot_be_sure_of(api):
    turn_the_pile_over(api)
    for route, fields in (("secret", {"secret": False}), ("discards", {"pile": HAND}), ("secret", {"secret": True})):
        coach = api.post(route, **fields).json["coach"]
    assert (coach["may_peek"], coach["question"]) == (False, None)

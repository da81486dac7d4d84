"""No correction, spelling or option leads to a wrong result."""

import re
from dataclasses import replace
from html import unescape

import pytest

from tests.table.scripted import taught_edition

CAFE = "cafe-international"


def to_the_bar(api, *tiles):
    for tile in tiles:
        assert api.post("moves", player=api.state["turn"], bar=tile).status_code == 200


def play(api, card="gazelle-0", steps=0):
    answer = api.post("moves", player=api.state["turn"], card=card, steps=steps)
    assert answer.status_code == 200
    return answer.json


def test_when_a_guest_leaves_the_bar_the_others_close_up(api):
    api.start(CAFE)
    to_the_bar(api, "IT-m", "ES-m", "FR-m")
    stools = list(api.state["board"])
    state = api.post("amend", step=0, move={"player": "red", "seat": [["r0c3", "IT-m"]]}).json
    assert state["scores"] == {"red": 2, "blue": 1}
    assert state["board"] == {"r0c3": ["IT-m"], stools[0]: ["ES-m"], stools[1]: ["FR-m"]}


def test_a_guest_inserted_into_a_full_bar_pushes_the_last_one_out(api):
    api.start(CAFE)
    to_the_bar(api, *(f"{nation}-{sex}" for nation in ("IT", "ES", "FR", "US", "CN") for sex in "mwmw"))
    state = api.post("amend", step=0, insert=True, move={"player": "red", "bar": "TR-m"}).json
    assert (state["moves"], len(state["board"]), state["ending"]) == (20, 20, "stools")


def test_a_move_corrected_into_the_cafe_ends_the_game_there_and_the_preview_says_so(api):
    api.start()
    for steps in (9, 9, 9, 9, 2, 3):
        play(api, "gazelle-1-9", steps)
    amendment = {"step": 4, "move": {"player": "red", "card": "gazelle-1-9", "steps": 3}}
    preview, state = api.post("amend/preview", **amendment).json, api.post("amend", **amendment).json
    assert (state["winners"], state["moves"]) == (["red"], 5)
    assert (preview["ends"], preview["dropped"]) == (True, [{"step": 5, "words": "Blue's gazelle reaches the café!"}])


def test_a_move_inserted_before_the_pile_was_turned_over_leaves_every_card_in_its_place(api):
    api.start(options={"memory": True})
    for _ in range(23):
        play(api)
    state = api.post("amend", step=4, insert=True, move={"player": "red", "card": "lion-1", "steps": 1}).json
    assert (state["deck"], len(state["pile"]), state["coming"][:2]) == (18, 3, ["gazelle-0", "lion-1"])


def test_no_corrected_board_has_two_winners(api):
    board = api.start().json["board"]
    assert api.post("resync", board=board | {"1": [], "22": board["1"]}).status_code == 422


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"names": {"red": "Sam", "blue": "sam"}}, 'Two players are called "sam"'),
        ({"names": {"red": "Zo\u00eb", "blue": "Zoe\u0308"}}, "Two players are called"),
        ({"names": {"red": "Blue"}}, 'Two players are called "Blue"'),
        ({"players": ["red", "blue", "green"], "options": {"short_deck": True}}, "short deck is for two"),
    ],
)
def test_a_repeated_name_or_a_short_deck_for_three_starts_no_game(api, setup, cause):
    refused = api.start(**setup)
    assert (refused.status_code, api.state["game"]) == (422, None)
    assert cause in refused.json["error"]


def win(api, **setup):
    """The first player's gazelle runs to the café."""
    api.start(**setup)
    for card, steps in (("gazelle-1-9", 9), ("gazelle-0", 0)) * 2 + (("gazelle-1-9", 3),):
        play(api, card, steps)


def record(api):
    return {tally.name: (tally.won, tally.played) for tally in api.table.log.tallies() if not tally.rival}


def test_a_name_is_one_person_however_it_is_spelt(api):
    win(api, names={"red": "Anna", "blue": "Zo\u00eb"})
    win(api, names={"red": "ZOE\u0308", "blue": "anna"})
    assert record(api) == {"Anna": (1, 2), "Zo\u00eb": (1, 2)}
    api.client.delete("/api/games/1")
    assert record(api) == {"Anna": (0, 1), "Zo\u00eb": (1, 1)}


def test_nobody_has_won_until_the_leftover_tiles_are_in(api):
    def told():
        rows = [line.split(",")[6:8] for line in api.client.get("/api/results.csv").text.splitlines()[1:]]
        story, history = api.client.get("/games/1").text, api.client.get("/history").text
        return rows, record(api), "bgstatsapp" in story, 'class="won"' in story, "player won" in history

    api.start(CAFE, options={"rules": "published"})
    for player in ("red", "blue"):
        api.post("moves", player=player, **{"pass": True})
    assert told() == ([["", "0"], ["", "0"]], {}, False, False, False)
    api.post("hands", hands={"red": ["joker-m", *["IT-m"] * 4], "blue": ["ES-w", *["ES-m"] * 4]})
    assert told() == ([["-30", "0"], ["-25", "1"]], {"Blue": (1, 1), "Red": (0, 1)}, True, True, True)


def test_a_game_by_touch_is_played_with_the_familys_corrected_box(api):
    def cafe():
        return api.table.view.match.position.box.cafe

    api.table.shelf.add(replace(taught_edition(), box={"cafe": 20}))
    box = unescape(re.search(r'name="box" value="([^"]*)"', api.client.get("/new").text)[1])
    api.client.post("/new", data={"game": "savannah-cafe", "players": ["red", "blue"], "edition": "", "box": box})
    assert cafe() == 20
    assert (api.start().status_code, cafe()) == (201, 20)
    assert (api.start(box={}).status_code, cafe()) == (201, 22)

import json

from web.api.routes import route_of

PAIR = [["r0c3", "IT-m"], ["r1c4", "IT-w"]]


def posted_again(api):
    start, *lines = map(json.loads, api.client.get("/api/games/1.jsonl").text.splitlines())
    api.start(start["game"], players=start["players"], options=start["options"])
    for line in lines:
        assert api.post(route_of(line["event"]), **line).status_code == 200, line
    return {**api.state, "id": 1, "revision": 0}


def test_a_missed_move_passes_the_later_ones_along_the_turn_order(api):
    api.start("cafe-international")
    for guest in (*PAIR, ["r12c3", "DE-w"], ["r1c2", "IT-m"]):
        api.post("moves", player=api.state["turn"], seat=[guest])
    missed = {"player": "red", "seat": [["r11c4", "DE-m"]]}
    state = api.post("amend", step=2, insert=True, move=missed, pass_along=True).json
    assert (state["scores"], state["turn"]) == ({"red": 3, "blue": 4}, "blue")
    assert api.post("undo").json["scores"] == {"red": 0, "blue": 5}
    assert api.post("redo").json["scores"] == state["scores"]
    assert api.post("redo").status_code == 422


def test_a_cafe_that_was_joined_and_corrected_in_every_way_is_exported_and_played_again(api):
    api.start("cafe-international")
    joined = api.post("resync", board={"r0c7": ["CN-m"]}, turn="blue", joined=True).json
    assert (joined["scores"], joined["scores_known"]) == ({"red": None, "blue": None}, False)
    api.post("scores", scores={"red": 51, "blue": 57})
    api.post("moves", player="blue", seat=PAIR, allow=True)
    api.post("resync", board={**api.state["board"], "r4c4": ["US-m"]}, turn="blue", adopted=True)
    api.post("players", players=["green", "blue"], names={"green": "Ida"})
    played = api.post("rule", option="two_guests").json
    assert (played["scores"], played["options"]["two_guests"]) == ({"green": 0, "blue": 59}, True)
    assert posted_again(api) == played | {"revision": 0}


def test_nobody_wins_on_scores_that_the_referee_knows_to_be_short_until_they_are_counted(api):
    api.start("cafe-international")
    api.post("moves", player="red", bar="US-m")
    api.post("resync", board={**api.state["board"], "r4c5": ["US-w"]}, turn="red", adopted=True)
    for player in ("red", "blue"):
        api.post("moves", player=player, **{"pass": True}, allow=True)
    ended = api.post("hands", hands={"red": ["IT-m"] * 4 + ["DE-m"], "blue": ["IT-w"] * 4 + ["DE-w"]}).json
    assert (ended["over"], ended["settled"], ended["winners"]) == (True, False, [])
    assert ended["scores_to_check"] == ["red", "blue"]
    counted = api.post("scores", scores={"red": -24, "blue": -23}).json
    assert (counted["settled"], counted["winners"]) == (True, ["blue"])


def test_a_hand_that_is_full_keeps_its_size_in_the_log_and_through_an_export(api):
    api.start("cafe-international")
    api.post("hands", hands={"red": ["IT-m", "IT-w", "DE-m"]}, full=True)
    api.post("hands", hands={"blue": ["US-m", "US-w", "CN-m"]})
    played = api.post("moves", player="red", bar="DE-m").json
    assert [(hand["size"], hand["unknown"]) for hand in played["hands"].values()] == [(3, 1), (5, 0)]
    assert api.table.log.match(1).position == api.table.view.match.position
    assert posted_again(api) == played | {"revision": 0}


def test_a_race_that_was_joined_counts_its_cards_once_the_discards_are_set(api):
    api.start()
    board = api.state["board"] | {"2": ["blue-lion"], "9": ["red-lion"]}
    joined = api.post("resync", board=board, turn="blue", joined=True, card="lion-1").json
    assert (joined["top_card"], joined["counted"], joined["deck"], "unseen" in joined) == ("lion-1", False, None, False)
    played = api.post("discards", pile=["lion-1-4", "lion-1"]).json
    assert (played["counted"], played["deck"], played["unseen"]["lion-1"]) == (True, 19, 2)
    assert posted_again(api) == played | {"revision": 0}


def test_nobody_has_won_until_the_leftover_tiles_are_in(api):
    api.start("cafe-international", options={"rules": "published"})
    for player in ("red", "blue"):
        over = api.post("moves", player=player, **{"pass": True}).json
    assert (over["over"], over["winners"], over["scores"]) == (True, [], {"red": 0, "blue": 0})
    end = json.loads(api.client.get("/api/games/1.jsonl").text.splitlines()[-1])
    assert (end["winners"], end["settled"], "scores" in end) == ([], False, False)

"""The truth must follow the rules, and the table must show it: else the benchmark blames the reader for our faults."""

from collections import Counter
from functools import cache

import pytest

from companion.errors import BadInputError
from companion.games.catalogue import GAMES
from companion.games.game import Resynced
from companion.games.international.rules.moves import Guest, Seat
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Pawn
from companion.practice.catalogue import PLAYERS
from companion.practice.international.players import CafePlayers
from companion.practice.mishaps import CALM, EVENING, FAMILY, LASTING, Mishap, mishaps_named, some_of
from companion.practice.savannah.players import SavannahPlayers
from companion.practice.scene import FRAME_SECONDS, Flaw
from tests.practice.helpers import CAFE, SAVANNAH

FLAT_EVENING = EVENING - {Mishap.UPRIGHT_PAWNS, Mishap.FALLEN_PAWN}
EVENINGS = [(game, seed, luck) for game in PLAYERS for seed, luck in enumerate((CALM, FAMILY, EVENING, FLAT_EVENING))]
evenings = pytest.mark.parametrize(("game", "seed", "mishaps"), EVENINGS, ids=[f"{e[0]}-{e[1]}" for e in EVENINGS])
NEVER_IN = {
    CAFE: {Mishap.COUNTING, Mishap.PAWN_BEFORE_CARD, Mishap.LATE_GAZELLE, Mishap.SPARED_GAZELLE, Mishap.STACKED_DISCS},
    SAVANNAH: {Mishap.TOYING},
}


@cache
def filmed(game, seed, mishaps):
    return PLAYERS[game](seed, mishaps).play_on()


def events(film, kind):
    return [event for event in film.truth if event["event"] == kind]


def fields(event):
    return {key: value for key, value in event.items() if key not in ("event", "t", "cards")}


def on_the_table(stage):
    return Counter((place, stage.names[token]) for place in stage.box.places for token in stage.on(place))


def by_the_rules(position):
    return Counter((place, name) for place, names in position.layout.items() for name in names)


@evenings
def test_the_truth_breaks_only_the_rules_that_it_says_and_has_that_result(game, seed, mishaps):
    film, rules = filmed(game, seed, mishaps), GAMES[game]
    position = rules.begin(film.table["players"], film.table["options"], {})
    *steps, end = film.truth
    excused, spared = set(), ()
    for event in steps:
        if event["event"] == "foul":
            if event["kind"] == "not-sent-home":
                position = position.after(Resynced(spared, position.turn))
            elif event.get("stands"):
                excused.add(event["kind"])
            continue
        step = rules.read(position, event["event"], fields(event))
        if event["event"] == "move":
            breach = position.breach(step)
            assert breach.kind in excused if excused else breach is None
            excused = set()
        if isinstance(step, Play):
            spared = tuple((str(step.to), gazelle.name) for gazelle in position.eaten_by(step))
        position = position.after(step)
    if "hands" in end:
        position = position.after(rules.read(position, "hands", {"hands": end["hands"]}))
    assert position.over
    assert (list(position.winners), position.scores) == (end["winners"], end.get("scores"))
    times = [event["t"] for event in film.truth]
    assert times == sorted(times)
    assert end["t"] + 5 < len(film.scenes) * FRAME_SECONDS


@pytest.mark.parametrize("game", PLAYERS)
@pytest.mark.parametrize("mishaps", [FLAT_EVENING, EVENING], ids=["discs", "upright"])
def test_after_every_turn_the_table_shows_the_position_whatever_went_wrong(game, mishaps):
    players = PLAYERS[game](5, mishaps - {Mishap.LATE_GAZELLE})
    while not players.position.over:
        players.play_on(turns=1)
        assert on_the_table(players.stage) == by_the_rules(players.position)


@pytest.mark.parametrize("game", PLAYERS)
def test_a_whole_evening_has_every_mishap(game):
    happened = {what for seed in (2, 3) for _, what in filmed(*EVENINGS[seed + 4 * (game == CAFE)]).happenings}
    assert EVENING - LASTING - NEVER_IN[game] <= happened


@pytest.mark.parametrize("mishap", [Mishap.MUG, Mishap.FOUL, Mishap.TAKE_BACK, Mishap.SCATTERED])
def test_a_mishap_can_be_had_alone(mishap):
    film = SavannahPlayers(1, frozenset({mishap})).play_on()
    assert {what for _, what in film.happenings} - {"pointing", "tidying-up"} == {mishap}


@pytest.mark.parametrize("game", PLAYERS)
def test_a_foul_lies_about_eight_seconds_and_its_player_then_moves(game):
    film = filmed(game, 1, FAMILY)
    assert events(film, "foul")
    for foul in events(film, "foul"):
        assert foul["start"] < foul["t"]
        assert foul["until"] - foul["t"] == pytest.approx(8, abs=0.5)
        assert next(move for move in events(film, "move") if move["t"] > foul["t"])["player"] == foul["player"]


def test_a_pile_turned_over_is_drawn_in_the_order_it_was_played():
    players = SavannahPlayers(1, colours=["red", "blue", "green", "yellow"], options={"memory": True})
    while not players.position.coming_draws:
        players.turn()
    assert tuple(players.stage.names[token] for token in reversed(players.cards.deck)) == players.position.coming_draws


def test_hidden_turns_are_played_while_the_camera_is_covered():
    film = filmed(SAVANNAH, 2, EVENING)
    hidden = [move for move in events(film, "move") if film.scenes[round(move["t"] * 5) - 5].flaw is Flaw.COVERED]
    assert 1 <= len(hidden) <= 2 * sum(what == Mishap.HIDDEN_TURNS for _, what in film.happenings)


def test_a_late_gazelle_stays_with_the_lion_until_the_next_turn_is_over():
    players = SavannahPlayers(1, colours=["red", "blue", "green"])
    players.turn(Play("red", "gazelle-1-9", Pawn.named("red-gazelle"), 4))
    players.turn(Play("blue", "lion-1-4", Pawn.named("blue-lion"), 4), mishap=Mishap.LATE_GAZELLE)
    assert ("4", "red-gazelle") in on_the_table(players.stage)
    players.turn(Play("green", "gazelle-0"))
    assert ("1", "red-gazelle") in on_the_table(players.stage)


def test_a_script_deals_the_tiles_and_names_the_foul():
    players = CafePlayers(colours=["red", "blue"], options={})
    players.deal({"red": ["IT-m", "IT-w", "CN-m", "US-w", "joker-m"]})
    players.turn(Seat("red", (Guest("r1c4", "IT-m"),)), foul=Seat("red", (Guest("r1c4", "US-w"),)))
    foul, move = players.film().truth
    assert (foul["kind"], move["seat"]) == ("nation", [["r1c4", "IT-m"]])
    assert on_the_table(players.stage) == {("r1c4", "IT-m"): 1}


def test_a_seed_gives_the_same_game_again_and_a_rematch_another():
    again, rematch = SavannahPlayers(0).play_on(), SavannahPlayers(0, rematch=1).play_on()
    assert again.truth == filmed(SAVANNAH, 0, CALM).truth != rematch.truth
    assert again.table == rematch.table


def test_mishaps_are_named_by_preset_and_one_by_one():
    assert mishaps_named("Family, glare,-mug") == FAMILY - {Mishap.MUG} | {Mishap.GLARE}
    with pytest.raises(BadInputError, match=r"no mishap called 'cat'.*glare"):
        mishaps_named("cat")


def test_homes_drawn_by_lot_differ_only_in_box_and_room():
    homes = [some_of(EVENING, seed) for seed in range(20)]
    assert frozenset.union(*homes) == EVENING
    assert frozenset.intersection(*homes) == EVENING - LASTING

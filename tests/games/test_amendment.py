"""Whatever is corrected, the record stays a game that could have been played."""

import json
import random
from itertools import islice

import pytest

from companion.games.amendment import amended
from companion.games.game import Move
from companion.games.international.rules.moves import Bar, HandsSeen, Seat, Swap
from companion.games.record import Record
from companion.games.savannah.rules.moves import Recycled
from tests.games.playing import CAFE, SAVANNAH, cafe, play, race, random_game, seat

PLAYERS = ("red", "blue", "green", "yellow")


def corrected_at_random(record, luck):
    index = luck.randrange(len(record.steps))
    moves = list(islice(record.positions[index].legal_moves(), 150))
    # One move in a hundred would go to the bar, where the order matters most.
    moves = [move for move in moves if isinstance(move, Bar | Swap) and luck.random() < 0.5] or moves
    replaces, move = luck.choice([(1, None), (0, luck.choice(moves)), (1, luck.choice(moves))])
    return amended(record, index, replaces, move).record


def assert_it_replays(game, record):
    for before, step in zip(record.positions, record.steps, strict=False):
        assert not before.over
        assert not (isinstance(step, Move) and before.chores_due)
        written = json.loads(json.dumps(game.notation(before, step)))
        assert game.read(before, written.pop("event"), written) == step


@pytest.mark.parametrize("seed", range(30))
def test_a_corrected_race_keeps_all_its_cards_and_has_one_winner_at_most(seed):
    luck, players = random.Random(seed), PLAYERS[: 2 + seed % 3]
    record = random_game(race(players, {"memory": seed % 2 == 0}), seed)
    for _ in range(12):
        record = corrected_at_random(record, luck)
        assert_it_replays(SAVANNAH, record)
        for position in record.positions:
            cards = position.cards
            assert len(cards.deck) + len(cards.pile) + cards.drawn + 3 * len(players) == 27
        assert len(record.position.winners) == record.position.over


@pytest.mark.parametrize("seed", range(12))
def test_a_corrected_cafe_keeps_all_its_tiles_and_fills_its_stools_in_order(seed):
    luck = random.Random(seed)
    record = random_game(cafe(players=PLAYERS[: 2 + seed % 3], rules=("simple", "published")[seed % 2]), seed)
    for _ in range(8):
        record = corrected_at_random(record, luck)
        assert_it_replays(CAFE, record)
        end, stools = record.position, record.position.box.stools
        at_the_bar = [move for move in record.moves if isinstance(move, Bar)]
        assert [move.stool for move in at_the_bar] == [*end.bar] == [stool.place for stool in stools[: len(end.bar)]]
        assert sum(account.bar for account in end.accounts.values()) == sum(s.points for s in stools[: len(end.bar)])
        assert len(end.room.seated) == sum(len(move.guests) for move in record.moves if isinstance(move, Seat))
        assert len(end.layout) + end.bag + sum(hand.count for hand in end.hands.values()) == 100


def test_a_guest_who_was_let_sit_on_the_wrong_stool_stays_there():
    record = Record((cafe(),)).then(Bar("red", "IT-m", "r4c4"), Bar("blue", "IT-w", "r4c8"))
    assert amended(record, 0, 1, seat("r0c3 IT-m")).record.position.bar == {"r4c8": "IT-w"}


def test_the_swap_of_a_joker_that_was_never_seated_is_dropped():
    record = Record((cafe(),)).then(seat("r0c3 joker-m"), Swap("blue", "r0c3", "IT-m"), Bar("red", "ES-m", "r4c4"))
    change = amended(record, 0, 1, seat("r0c5 joker-m"))
    assert (change.moved, set(change.record.position.layout)) == ({2: 1}, {"r0c5", "r4c4"})


def test_hands_that_were_seen_after_a_draw_are_not_taken_for_the_leftover_tiles():
    one_stool = cafe(box={"stools": [{"place": "r4c4", "points": 1}]})
    record = Record((one_stool,)).then(seat("r0c3 IT-m"), HandsSeen.of({"red": ["ES-m"] * 4 + ["ES-w"]}))
    end = amended(record, 0, 1, Bar("red", "IT-m", "r4c4")).record.position
    assert (end.over, end.hands["red"].count) == (True, 4)


def test_a_pile_that_was_turned_over_in_mid_turn_stays_where_it_was_seen():
    grazing = [play("gazelle-0", player=PLAYERS[turn % 2]) for turn in range(21)]
    record = Record((race(),)).then(*grazing[:20], Recycled(), grazing[20])
    assert amended(record, 0, 1, play("lion-1", "red-lion", 3)).record.steps[20:] == record.steps[20:]

"""Whatever a toddler does to the table, the referee keeps going, and its record stays a game that could be played."""

from contextlib import nullcontext
from random import Random

import pytest

from tests.tracking.fake_cafe import PUBLISHED, FakeCafe
from tests.tracking.fake_race import FakeRace
from vision.sight import Trouble

GESTURES = 25
CHAIRS = ("r0c3", "r1c2", "r1c4", "r2c3", "r0c5", "r1c6", "r4c4", "r4c5", "r1c3")
TILES = ("IT-m", "IT-w", "CN-m", "joker-m", "joker-w")


def reading(rng, faces):
    return {"sureness": 0.4, "rivals": (rng.choice(faces),)} if rng.random() < 0.2 else {}


def meddle_with_race(race, rng):
    cards, pawns = [*race.start.box.cards, "back-lion"], [pawn.name for pawn in race.start.spaces]
    match rng.randrange(8):
        case 0 | 1 | 2:
            race.lay(rng.choice(cards), **reading(rng, cards))
        case 3 | 4 | 5:
            race.move(rng.choice(pawns), rng.choice((None, *range(1, 8))), **reading(rng, pawns))
        case 6:
            race.take_card_back() if race.lying("discards") else race.nudge_pile()
        case 7:
            rng.choice((race.nudge_pile, race.gather_pile))()


def meddle_with_cafe(cafe, rng):
    source, target = rng.sample((*CHAIRS, None, *["hands.red", "hands.blue"] * 3), 2)
    if target in CHAIRS and cafe.lying(target):
        source, target = target, None
    there = cafe.lying(source) if source else ()
    cafe.carry(rng.choice(there or TILES), source if there else None, target, **reading(rng, TILES))


def meddle(table, gesture, rng):
    for _ in range(GESTURES):
        chance = rng.random()
        with table.troubled(Trouble.NO_BOARD) if chance < 0.15 else nullcontext():
            gesture(table, rng)
        if chance > 0.95:
            with table.switched_off():
                gesture(table, rng)
        table.wait(rng.choice((0, 0, 4)))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", ["race", "cafe"])
def test_meddling_leaves_a_record_that_replays_and_no_question_without_a_choice(game, seed):
    table = FakeRace() if game == "race" else FakeCafe(PUBLISHED if seed % 2 else {})
    meddle(table, meddle_with_race if game == "race" else meddle_with_cafe, Random(seed))
    for record in {id(verdict.record): verdict.record for verdict in table.verdicts}.values():
        assert record.first(0).then(*record.steps).position == record.position
        assert record.position.possible
    for verdict in table.verdicts:
        for doubt in verdict.doubts:
            assert 2 <= len(set(doubt.choices)) <= 3
            assert verdict.record.steps[doubt.step] == doubt.choices[0]

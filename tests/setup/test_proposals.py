"""What the teaching proposes, on practice boxes whose pieces lie anywhere."""

import math
from random import Random

import numpy as np
import pytest

from companion.practice.geometry import Pose
from companion.practice.savannah import board
from hardware.camera import Frame
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.dining_room import DiningRoom
from tests.setup.family import edition_of, lesson_of
from vision.image.pictures import jpeg
from vision.teaching.track import track_spaces

FINGER = 14
"""Pixels."""


def mark_corners(family, game, photo=None):
    family.do("/setup", game=game)
    family.do("/setup/aim/photo", photo=photo or lesson_of(game).photos["empty.jpg"])
    family.confirm("corners", lesson_of(game).taps["corners"])


def names_proposed(family, game, step):
    """For each piece of the lesson, the name of the mark that lies on it."""
    family.do(f"/setup/{step}/photo", photo=lesson_of(game).photos[f"{step}.jpg"])
    marks, lying = family.draft.shots[step].taps, lesson_of(game).taps["pieces"][f"{step}.jpg"]
    return {piece: name for piece, at in lying.items() for name in marks if math.dist(marks[name], at) < FINGER}


def test_the_track_is_proposed_and_each_pawn_gets_its_colour_and_each_card_its_name(family):
    mark_corners(family, SAVANNAH)
    spaces, printed = np.array(family.client.get("/setup/track").json["spaces"]), lesson_of().taps["spaces"]
    assert min(abs(way - printed).max() for way in (spaces, spaces[::-1])) < FINGER
    family.confirm("places", dict(enumerate(printed, 1)))

    pawns = names_proposed(family, SAVANNAH, "pieces")
    assert [name.partition("-")[0] for name in pawns.values()] == [pawn.partition("-")[0] for pawn in pawns]
    assert len(pawns) == 12
    cards = names_proposed(family, SAVANNAH, "cards")
    assert [*cards.values()] == [*lesson_of().taps["pieces"]["cards.jpg"]]


@pytest.mark.parametrize("size", [(48, 48), (58, 42)], ids=["square", "oblong"])
def test_spaces_need_not_be_round(size):
    rng, palette = Random(0), board.PALETTES[0]
    line = board.trail(rng)
    spaces = board.spaces_along(line, 22)
    art = board.painted(line, spaces[-1:], palette, rng, dots=1)
    for number, middle in enumerate(spaces[:-1], 1):
        art.shape(Pose(*middle, rng.uniform(-10, 10)).corners(*size), palette.spaces[0], palette.ink)
        art.text(str(number), middle, 20, palette.ink)
    found = track_spaces(art.pixels, 22) - np.divide(board.SIZE, 2)
    assert min(abs(way - spaces).max() for way in (found, found[::-1])) < 8


def test_no_track_is_proposed_on_a_board_without_one(family):
    blotches = np.random.default_rng(0).integers(60, 200, (77, 103, 3), np.uint8).repeat(16, axis=0).repeat(16, axis=1)
    mark_corners(family, SAVANNAH, jpeg(blotches))
    assert family.client.get("/setup/track").json["spaces"] == []


def test_guests_on_any_chairs_are_named_by_their_flags(family):
    mark_corners(family, CAFE)
    family.confirm("places", family.draft.centres)
    guests = names_proposed(family, CAFE, "pieces")
    assert [name[:-2] for name in guests.values()] == [
        guest[:-2] for guest in lesson_of(CAFE).taps["pieces"]["pieces.jpg"]
    ]


def test_the_hands_are_proposed_where_the_tiles_were_dealt(family):
    room, rng = DiningRoom(CAFE, seed=1), Random(0)
    beside = room.box.size[0] / 2 + 35
    rows = [(-beside, 60), (beside, -50)]
    for x, y in rows:
        for along in range(-2, 3):
            room.table.put(rng.choice([*room.box.pieces]), Pose(x, y + along * 36).roughly(rng, 1.5, 7))
    family.table.capture.frames.latest = Frame(room.picture(), 0)
    form = {"game": CAFE, "players": ["red", "blue"], "edition": family.table.shelf.add(edition_of(CAFE))}
    zones = family.post("/zones/board", **form).json["zones"].values()
    grid = room.box.size[0] - 2 * room.box.border
    middles = sorted(((np.mean(zone, axis=0) - 0.5) * grid).tolist() for zone in zones)
    assert np.array(middles) == pytest.approx(np.array(rows), abs=12)

"""What a family would give to teach a practice box: photos, taken in another room than the game's, and taps."""

import json
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

import cv2

from companion.practice.box import Box, Piece
from companion.practice.geometry import Point, Pose, lifted
from companion.practice.optics.cloth import CLOTHS
from companion.practice.optics.photographer import Photographer
from companion.practice.room import FilmedRoom, room_for
from companion.practice.scene import Scene, Thing

PHOTO_SIZE = (1640, 1232)
FINGER = 2.5
"""Pixels by which a tap is typically off, each way."""


@dataclass(frozen=True)
class Lesson:
    photos: Mapping[str, bytes]
    taps: dict[str, Any]
    """As in `taps.json`."""

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, photo in self.photos.items():
            (folder / name).write_bytes(photo)
        (folder / "taps.json").write_text(json.dumps(self.taps) + "\n", encoding="utf-8")


def lesson(box: Box, seed: int = 0, room: FilmedRoom | None = None, *, standing: bool = False) -> Lesson:
    """Wooden animals lie on their sides, where their shapes show, unless they are `standing`."""
    rng, room = Random(f"lesson {seed}"), room or teaching_room(box, seed)

    def tap(point: Point, height: float = 0.0) -> list[int]:
        return [round(pixel + rng.gauss(0, FINGER)) for pixel in room.lens.project(lifted([point], height))[0]]

    def tap_on(thing: Thing) -> list[int]:
        height = thing.piece.thickness if thing.fallen else thing.piece.height
        return tap(thing.pose.point, height * (0.7 if thing.piece.profile else 1))

    shown, photographer = examples(box, rng, standing=standing), Photographer(box, seed)
    scenes = {"empty.jpg": Scene(room)} | {
        name: Scene(room, things=(*things.values(),)) for name, things in shown.items()
    }
    corners = Pose().corners(box.size[0] - 2 * box.border, box.size[1] - 2 * box.border)
    taps = {
        **({"game": box.game} if box.game else {}),
        "corners": [tap(corner) for corner in corners],
        **({"grid": list(box.grid)} if box.grid else {"spaces": [tap(middle) for middle in box.places.values()]}),
        "pieces": {photo: {name: tap_on(thing) for name, thing in things.items()} for photo, things in shown.items()},
    }
    return Lesson(
        {name: cv2.imencode(".jpg", photographer.shoot(scene))[1].tobytes() for name, scene in scenes.items()}, taps
    )


def teaching_room(box: Box, seed: int = 0) -> FilmedRoom:
    """The board is the right way up in it."""
    room = room_for(box, f"teaching {seed}", size=PHOTO_SIZE)
    other_cloth = CLOTHS[CLOTHS.index(room_for(box, seed).cloth) - 2]
    upright = replace(room.lens, roll=(room.lens.roll + 45) % 90 - 45)
    return replace(room, cloth=other_cloth, lens=upright.framing(lifted(Pose().corners(*box.size)), 0.76))


def examples(box: Box, rng: Random, *, standing: bool = False) -> dict[str, dict[str, Thing]]:
    """One of each piece, by photo: small ones on places of their own, cards in rows across the board."""

    def shown(piece: Piece, at: Point) -> Thing:
        return Thing(piece, Pose(*at).roughly(rng, 1.5, 5), fallen=bool(piece.outline) and not standing)

    small = [name for name, piece in box.pieces.items() if not piece.card]
    cards = [name for name, piece in box.pieces.items() if piece.card]
    places = rng.sample(list(box.places.values()), len(small))
    photos = {
        "pieces.jpg": zip(small, places, strict=True),
        "cards.jpg": zip(cards, _rows(box, len(cards)), strict=True),
    }
    laid = {photo: {name: shown(box.pieces[name], at) for name, at in spots} for photo, spots in photos.items()}
    return {photo: things for photo, things in laid.items() if things}


def _rows(box: Box, count: int) -> Iterator[Point]:
    columns = math.ceil(count / 2)
    for index in range(count):
        yield (
            (index % columns - (columns - 1) / 2) * 0.88 * box.size[0] / columns,
            (index // columns - 0.5) * 0.42 * box.size[1],
        )

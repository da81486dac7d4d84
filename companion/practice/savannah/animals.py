"""Savannah Café pawns that are animals sawn out of wood and painted all over, with no print."""

from collections.abc import Mapping
from random import Random

import numpy as np

from companion.games.savannah.rules.pieces import Animal
from companion.practice.box import Piece
from companion.practice.canvas import Canvas, blend

OUTLINES = {
    Animal.GAZELLE: "0,0 5,0 6,7 14,7 15,0 20,0 20,13 22,18 27,17 27,21 23,24 21,30 18,29 18,22 15,16 2,16 0,13",
    Animal.LION: "0,0 6,0 7,5 16,5 17,0 23,0 24,7 28,9 31,13 30,19 26,23 20,23 16,20 15,16 4,15 1,18 0,12",
    Animal.HIPPO: "2,0 9,0 10,3 17,3 18,0 25,0 26,5 33,4 35,7 34,12 29,14 27,17 23,16 16,18 7,18 2,15 0,9",
}
"""Seen from the side, in millimetres from the hind foot: along, and up."""


def wooden_animals(paints: Mapping[str, str], rng: Random, dots: float) -> dict[str, Piece]:
    scale, thickness = rng.uniform(0.8, 1.0), rng.uniform(8, 11)
    tint, pawns = rng.choice(("white", "#30231a", "#e8c89a")), {}
    for animal, typed in OUTLINES.items():
        points = np.array([[float(number) for number in point.split(",")] for point in typed.split()])
        points *= scale * np.array([rng.uniform(0.93, 1.07), rng.uniform(0.93, 1.07)])
        length, height = points.max(axis=0).tolist()
        outline = tuple((x - length / 2, z) for x, z in points.tolist())
        for colour, pure in paints.items():
            paint, room = blend(pure, tint, 0.1), ((0, 0.45 * length), (height, 0.45 * length))
            face = Canvas(length, height, paint, dots).cut([(x, height / 2 - z) for x, z in outline])
            pawns[f"{colour}-{animal}"] = Piece(
                face, (length, height), height, paint, room, outline=outline, thickness=thickness
            )
    return pawns

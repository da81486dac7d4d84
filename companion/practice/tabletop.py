"""What lies where on the table. Things come and go at once here; `Stage` adds the hands that move them."""

import math
from collections.abc import Iterable
from dataclasses import replace
from random import Random
from typing import NewType

from companion.games.game import Layout
from companion.practice.box import Box, Piece
from companion.practice.geometry import Point, Pose
from companion.practice.room import FilmedRoom
from companion.practice.scene import Scene, Thing

Token = NewType("Token", int)
"""One thing, wherever it goes. Two tiles with the same face are two tokens."""


class Tabletop:
    def __init__(self, box: Box, room: FilmedRoom, seed: int = 0) -> None:
        self.box, self.rng = box, Random(f"table {seed}")
        self.scene = Scene(room)
        self.things: dict[Token, Thing] = {}
        self.names: list[str] = []
        """By token."""

    def new(self, name: str) -> Token:
        """Something that is not on the table yet."""
        self.names.append(name)
        return Token(len(self.names) - 1)

    def put(self, name: str, pose: Pose, face_down: bool = False) -> Token:
        token = self.new(name)
        self.drop(token, Thing(self.showing(token, face_down), pose))
        return token

    def showing(self, token: Token, face_down: bool) -> Piece:
        piece = self.box.pieces[self.names[token]]
        return self.box.pieces[piece.back] if face_down and piece.back else piece

    def drop(self, token: Token, thing: Thing) -> None:
        """It comes to rest on whatever lies there."""
        self.things.pop(token, None)
        self.things[token] = replace(thing, z=_support(thing, self.things.values()))
        self._show()

    def hold(self, token: Token, thing: Thing) -> None:
        self.remove(token)
        self.things[token] = thing
        self._show()

    def remove(self, token: Token) -> None:
        """What lay on it sinks."""
        gone, settled = self.things.pop(token, None), list[Thing]()
        for other, thing in self.things.items():
            if gone and thing.z > gone.z and _overlap(thing, gone):
                self.things[other] = replace(thing, z=_support(thing, settled))
            settled.append(self.things[other])
        self._show()

    def lay_out(self, layout: Layout) -> None:
        """Pieces that share a place are set in a ring."""
        for place, names in layout.items():
            if len(names) == 1:
                self.put(names[0], self.spot(place, names[0]))
                continue
            ring = self.middle(place).roughly(self.rng, 1, 180)
            for index, name in enumerate(names):
                radius = min(
                    0.54 * self.box.pieces[name].width / math.sin(math.pi / len(names)), self.box.place_width / 2.5
                )
                self.put(name, ring.at(0, 0, 360 * index / len(names)).at(radius, 0, self.rng.uniform(0, 360)))

    def pile(self, cards: Iterable[str], at: Pose) -> list[Token]:
        """An untidy pile, the first card lowest."""
        return [self.put(card, at.roughly(self.rng, 6, 14)) for card in cards]

    def middle(self, place: str) -> Pose:
        return self.scene.board.at(*self.box.places[place])

    def place_of(self, token: Token) -> str | None:
        point = self.things[token].pose.relative_to(self.scene.board).point
        place = min(self.box.places, key=lambda place: math.dist(self.box.places[place], point))
        return place if math.dist(self.box.places[place], point) < 0.6 * self.box.place_width else None

    def on(self, place: str) -> list[Token]:
        middle = self.middle(place).point
        near = (
            token for token, thing in self.things.items() if math.dist(thing.pose.point, middle) < self.box.place_width
        )
        return [token for token in near if self.names[token] in self.box.pieces and self.place_of(token) == place]

    def on_board(self) -> list[Token]:
        poses = {token: thing.pose.relative_to(self.scene.board) for token, thing in self.things.items()}
        return [
            token
            for token, at in poses.items()
            if abs(at.x) < self.box.size[0] / 2 and abs(at.y) < self.box.size[1] / 2
        ]

    def find(self, name: str) -> Token:
        return next(token for token in self.things if self.names[token] == name)

    def spot(self, place: str, name: str, but: Token | None = None) -> Pose:
        """Where a hand would put a piece on a place: near its middle, and clear of the others if there is room."""
        middle, width = self.middle(place), self.box.pieces[name].width
        others = [self.things[token] for token in self.on(place) if token != but]
        if self.box.grid:
            return middle.at(0, 0, 90 * self.rng.randrange(4)).roughly(self.rng, 0.07 * width, 9)
        if not others:
            return middle.roughly(self.rng, (self.box.place_width - width) / 4, 180)

        def crowding(pose: Pose) -> float:
            gaps = (math.dist(pose.point, other.pose.point) - (width + other.piece.width) / 2 for other in others)
            return 10 * sum(max(0.5 - gap, 0) for gap in gaps) + math.dist(pose.point, middle.point)

        # Discs can lie on each other, where upright pawns have to spill over the rim.
        reach = self.box.place_width * (0.52 if self.box.pieces[name].profile else 0.43)
        tries = (middle.at(0, 0, self.rng.uniform(0, 360)).at(reach * self.rng.random() ** 0.3, 0) for _ in range(80))
        return min(tries, key=crowding).at(0, 0, self.rng.uniform(0, 360))

    def shift_board(self, to: Pose) -> None:
        """With all that lies on it."""
        for token in self.on_board():
            thing, at = self.things[token], self.things[token].pose.relative_to(self.scene.board)
            self.things[token] = replace(thing, pose=to.at(at.x, at.y, at.angle))
        self.scene = replace(self.scene, board=to)
        self._show()

    def distance_to_nearest(self, point: Point) -> float:
        return min((math.dist(point, thing.pose.point) for thing in self.things.values()), default=math.inf)

    def _show(self) -> None:
        self.scene = replace(self.scene, things=tuple(self.things.values()))


def _overlap(thing: Thing, other: Thing) -> bool:
    return math.dist(thing.pose.point, other.pose.point) < 0.48 * (thing.piece.width + other.piece.width)


def _support(thing: Thing, beneath: Iterable[Thing]) -> float:
    flat = (other for other in beneath if not other.piece.profile)
    return max((other.z + other.piece.height for other in flat if _overlap(thing, other)), default=0.0)

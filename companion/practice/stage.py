"""People at a table, and time. Each action takes as long as it would, and adds its frames to `scenes`."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from companion.practice.box import Box
from companion.practice.geometry import Point, Pose
from companion.practice.room import FilmedRoom
from companion.practice.scene import FRAME_SECONDS, Arm, Gesture, Person, Scene, Thing
from companion.practice.tabletop import Tabletop, Token

SKINS = ("#f2c9ac", "#e3ac88", "#c68a62", "#96603e", "#623d28")
SLEEVES = ("#2f3e5c", "#8c2f39", "#d9d2c3", "#3f6b4f", "#26262a", "#d19a2e", "#6f5691")
SEATS = {2: (0, 180), 3: (0, 90, 180), 4: (0, 90, 180, 270)}
"""Degrees clockwise round the table from its near side."""
SHOULDER = 900.0
"""Millimetres from mid-board to where an arm is surely out of every picture."""
ARM_SPEED = 1100.0
"""Millimetres a second."""
LIFT = 45.0


class Stage(Tabletop):
    def __init__(self, box: Box, room: FilmedRoom, players: Sequence[str] = ("red", "blue"), seed: int = 0) -> None:
        super().__init__(box, room, seed)
        self.scenes: list[Scene] = []
        self.seats = {player: Pose(angle=angle) for player, angle in zip(players, SEATS[len(players)], strict=True)}
        self._people = {player: self._person(seat) for player, seat in self.seats.items()}
        self._arms: dict[str, Arm] = {}
        self._leaving: dict[str, deque[Arm]] = {}
        self.blinking: tuple[tuple[str, ...], ...] = ((),)
        """The LEDs that shine in each frame of their cycle."""

    @property
    def t(self) -> float:
        """The time of the next frame."""
        return round(len(self.scenes) * FRAME_SECONDS, 1)

    def wait(self, seconds: float = FRAME_SECONDS) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            self._frame()

    def reach(self, player: str, to: Point, gesture: Gesture = Gesture.PINCH, z: float = 20.0) -> None:
        """The hand stays there until it is withdrawn."""
        self._leaving.pop(player, None)
        self._make_way(player, to)
        for arm in self._path(player, to, gesture, z):
            self._arms[player] = arm
            self._frame()
        self._arms[player] = replace(self._arms[player], speed=(0, 0))

    def withdraw(self, player: str) -> None:
        """The hand leaves while the play goes on."""
        if arm := self._arms.get(player):
            self._leaving.setdefault(player, deque(self._path(player, self._lap(player), arm.gesture, LIFT)))

    def leave(self, player: str) -> None:
        """Withdraws, and waits until the hand is gone."""
        self.withdraw(player)
        self.wait(len(self._leaving.get(player, ())) * FRAME_SECONDS)

    def carry(self, player: str, token: Token, to: Pose, face_down: bool | None = None) -> None:
        """Picks a thing up and puts it down elsewhere. A card is turned over on the way."""
        thing = self.things[token]
        piece = thing.piece if face_down is None else self.showing(token, face_down)
        self.carry_as(player, token, Thing(piece, to))

    def carry_as(self, player: str, token: Token, goal: Thing) -> None:
        for other, mug in list(self.things.items()):
            if mug.piece.handle and other != token and math.dist(mug.pose.point, goal.pose.point) < mug.piece.width:
                self.take_away(player, other)
        thing = self.things[token]
        self.reach(player, self._grip(player, thing), z=thing.piece.height + 12)
        self._make_way(player, goal.pose.point)
        path = self._path(player, self._grip(player, goal), Gesture.PINCH, goal.piece.height + 12)
        for step, arm in enumerate(path[:-1], 1):
            share = _eased(step / len(path))
            self._arms[player] = replace(arm, z=arm.z + LIFT)
            self.hold(token, Thing((thing if share < 0.5 else goal).piece, thing.pose.towards(goal.pose, share), LIFT))
            self._frame()
        self._arms[player] = replace(path[-1], speed=(0, 0))
        self.remove(token)
        self.drop(token, goal)
        self._frame()

    def move(self, player: str, token: Token, place: str) -> None:
        self.carry(player, token, self.spot(place, self.names[token], but=token))

    def bring(self, player: str, token: Token, goal: Thing) -> None:
        """From out of the picture."""
        self.reach(player, self._lap(player))
        self.hold(token, Thing(goal.piece, Pose(*self._lap(player), goal.pose.angle), LIFT))
        self.carry_as(player, token, goal)

    def take_away(self, player: str, token: Token) -> None:
        self.carry(player, token, Pose(*self._lap(player)))
        self.remove(token)
        self.withdraw(player)

    def restore(self, player: str, things: Mapping[Token, Thing]) -> None:
        """Puts back, more or less exactly, whatever has moved since `things` was copied: the latest first."""
        for token in reversed(list(self.things)):
            if token in self.things and (was := things.get(token)) and was.pose != self.things[token].pose:
                self.carry_as(player, token, replace(was, pose=was.pose.roughly(self.rng, 1.5, 8)))

    def _make_way(self, player: str, to: Point) -> None:
        """Nobody reaches through another's resting arm."""
        for other, arm in self._arms.items():
            tip, shoulder = Pose(*arm.tip), Pose(*arm.person.shoulder)
            covered = any(math.dist(tip.towards(shoulder, tenth / 10).point, to) < 60 for tenth in range(6))
            if other != player and arm.gesture is Gesture.FLAT and covered:
                self.withdraw(other)

    def _frame(self) -> None:
        for player, path in list(self._leaving.items()):
            if path:
                self._arms[player] = path.popleft()
            else:
                del self._arms[player], self._leaving[player]
        # No hand is ever quite still.
        arms = (replace(arm, tip=Pose(*arm.tip).roughly(self.rng, 0.4, 0).point) for arm in self._arms.values())
        leds = self.blinking[len(self.scenes) % len(self.blinking)]
        self.scenes.append(replace(self.scene, arms=tuple(arms), leds=leds))

    def _path(self, player: str, to: Point, gesture: Gesture, z: float) -> list[Arm]:
        start = Pose(*(self._arms[player].tip if player in self._arms else self._lap(player)))
        far = math.dist(start.point, to)
        frames = math.ceil(far / ARM_SPEED / FRAME_SECONDS) + (far > 30) or 1
        tips = [start.towards(Pose(*to), _eased(step / frames)) for step in range(frames + 1)]
        return [
            Arm(self._people[player], tip.point, z, gesture, (tip.x - last.x, tip.y - last.y))
            for last, tip in pairwise(tips)
        ]

    def _grip(self, player: str, thing: Thing) -> Point:
        """A card or a mug is held by its near edge."""
        shoulder = self._people[player].shoulder
        share = max(thing.piece.width / 2 - 12, 0) / math.dist(shoulder, thing.pose.point)
        return thing.pose.towards(Pose(*shoulder), share).point

    def _lap(self, player: str) -> Point:
        return self.seats[player].at(110, 0.72 * SHOULDER).point

    def _person(self, seat: Pose) -> Person:
        rng = self.rng
        shoulder = seat.at(rng.uniform(90, 220), SHOULDER).point
        return Person(shoulder, rng.choice(SKINS), rng.choice(SLEEVES), rng.uniform(0.8, 1.05), rng.random() < 0.25)


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)

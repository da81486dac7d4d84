"""The rules of English draughts. The first player's men start in columns 0 to 2, and move towards column 7."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from companion.games.game import Breach, Layout, Move, Position, Resynced, Step, TurnClaimed
from companion.words import Phrase

SIZE = 8
HOME_COLUMNS = 3


class Square(NamedTuple):
    row: int
    column: int

    @classmethod
    def named(cls, place: str) -> Self:
        return cls(*map(int, place[1:].split("c")))

    @property
    def name(self) -> str:
        return f"r{self.row}c{self.column}"


DARK_SQUARES = tuple(Square(row, column) for row in range(SIZE) for column in range(SIZE) if (row + column) % 2)


class Disc(NamedTuple):
    owner: str
    king: bool = False


@dataclass(frozen=True)
class Advance(Move):
    """A step, or a whole run of jumps."""

    start: Square
    end: Square
    taken: tuple[Square, ...] = ()


@dataclass(frozen=True)
class Board(Position):
    players: tuple[str, ...]
    turn: str
    discs: Mapping[Square, Disc]

    @classmethod
    def start(cls, players: tuple[str, ...]) -> Self:
        first = {square: Disc(players[0]) for square in DARK_SQUARES if square.column < HOME_COLUMNS}
        second = {square: Disc(players[1]) for square in DARK_SQUARES if square.column >= SIZE - HOME_COLUMNS}
        return cls(players, players[0], first | second)

    @property
    def over(self) -> bool:
        """Whoever cannot move has lost."""
        return not self._legal

    @property
    def winners(self) -> tuple[str, ...]:
        return (self.left_of(self.turn),) if self.over else ()

    @property
    def layout(self) -> Layout:
        """From above, a king looks like a man."""
        return {square.name: (disc.owner,) for square, disc in self.discs.items()}

    @property
    def options_fault(self) -> Phrase | None:
        return Phrase("Draughts is for two players.") if len(self.players) > 2 else None

    def legal_moves(self) -> Iterator[Advance]:
        return iter(self._legal)

    @cached_property
    def _legal(self) -> list[Advance]:
        """Captures are compulsory."""
        own = [square for square, disc in self.discs.items() if disc.owner == self.turn]
        jumps = [jump for square in own for jump in self._jumps(Advance(self.turn, square, square))]
        steps = (Advance(self.turn, square, near) for square in own for near, _ in self._diagonals(square, square))
        return jumps or [step for step in steps if self._is_free(step.end)]

    def breach(self, move: Advance) -> Breach | None:
        if (untimely := self.untimely(move)) or move in self._legal:
            return untimely
        remedy, places = Phrase("Put the disc back."), (move.start.name, move.end.name)
        if self._legal[0].taken:
            return Breach(
                "must-capture", Phrase("A player who can capture must, to the end of the run."), remedy, places
            )
        return Breach(
            "step", Phrase("A disc moves one square along a diagonal, and a man only forward."), remedy, places
        )

    def after(self, step: Step) -> Self:
        match step:
            case Advance(player, start, end, taken):
                disc = self.discs.get(start, Disc(player))
                left = {square: each for square, each in self.discs.items() if square not in (start, *taken)}
                moved = Disc(disc.owner, disc.king or self._crowns(disc.owner, end))
                return replace(self, turn=self.left_of(player), discs={**left, end: moved})
            case TurnClaimed(player):
                return replace(self, turn=player)
            case Resynced(pieces, turn):
                lying = {Square.named(place): owner for place, owner in pieces}
                kings = {(square, disc.owner) for square, disc in self.discs.items() if disc.king}
                return replace(self, turn=turn, discs={at: Disc(who, (at, who) in kings) for at, who in lying.items()})
        raise TypeError(f"Draughts has no {step}")

    def _jumps(self, run: Advance) -> Iterator[Advance]:
        """Every way to carry a run on to its end. A man that reaches the far side stops there."""
        longer = [
            replace(run, end=beyond, taken=(*run.taken, near))
            for near, beyond in self._diagonals(run.start, run.end)
            if near in self.discs and self.discs[near].owner != run.player and near not in run.taken
            if self._is_free(beyond) or beyond == run.start
        ]
        for each in longer:
            yield from self._jumps(each)
        if run.taken and not longer:
            yield run

    def _diagonals(self, start: Square, at: Square) -> Iterator[tuple[Square, Square]]:
        """The next square and the one beyond, in each direction that the disc from `start` may go."""
        disc = self.discs[start]
        forward = 1 if disc.owner == self.players[0] else -1
        for across in (forward, -forward) if disc.king else (forward,):
            for down in (-1, 1):
                yield Square(at.row + down, at.column + across), Square(at.row + 2 * down, at.column + 2 * across)

    def _is_free(self, square: Square) -> bool:
        return square in DARK_SQUARES and square not in self.discs

    def _crowns(self, owner: str, square: Square) -> bool:
        return square.column == (SIZE - 1 if owner == self.players[0] else 0)

"""The computer's seats: what it holds, what it has to think about, and what it has said."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any

from companion.games.computer import Computer, InView, Suggestion
from companion.games.following import Begun
from companion.games.game import Layout, Move, Position
from companion.games.levels import LEVELS, Level
from companion.storage.match import Match
from companion.table.seating import Holdings


@dataclass(frozen=True, eq=False)
class Task:
    """One decision. It refers to nothing that changes, so any thread may solve it."""

    computer: Computer[Any]
    position: Position
    in_view: InView
    level: Level
    seed: int

    def solve(self) -> "Solved":
        return Solved(self, self.computer.suggestion(self.position, self.in_view, self.level, self.seed))


@dataclass(frozen=True)
class Solved:
    task: Task
    suggestion: Suggestion | None


@dataclass(frozen=True)
class ComputerTurn:
    player: str
    in_view: InView
    """Without the player's own hand, for as long as that is unknown."""
    thinking: bool = False
    suggestion: Suggestion | None = None
    goal: Layout = field(default_factory=dict)
    """The board after the move that it asks for."""

    @property
    def hand(self) -> tuple[str, ...] | None:
        return self.in_view.hands.get(self.player)

    @property
    def move(self) -> Move | None:
        choice = self.suggestion and self.suggestion.choice
        return choice if isinstance(choice, Move) else None


class Opponent:
    """It keeps to what it has said: only another hand or another board makes it think again."""

    def __init__(self) -> None:
        self.task: Task | None = None
        """Waits to be solved."""
        self.turn: ComputerTurn | None = None
        self._situation: Hashable = None
        self._noted: tuple[str, ...] | None = None
        self._tapped = False
        self._said: dict[int, tuple[Position, ComputerTurn]] = {}
        """By the number of moves that had been made, each move that it asked for."""
        self._robbed: set[str] = set()

    def follow(self, match: Match, holdings: Holdings) -> None:
        position, computer, moves = match.position, match.game.computer, len(match.record.moves)
        player, level = position.turn, match.setup.computer.get(position.turn)
        if computer is None or level is None or position.over:
            self.task = self.turn = self._situation = None
            return
        situation = moves, player, level, repr(sorted(position.layout.items())), repr(match.setup.options)
        is_new, self._situation = situation != self._situation, situation
        before = None if is_new or self.turn is None else self.turn.hand
        hand = self._hand(match, computer.hand(position, player), holdings.hands.get(player, ()), before, is_new)
        if is_new or hand != before:
            noted = {one: computer.hand(position, one) for one in match.setup.computer}
            whole = {one: held for one, held in holdings.hands.items() if len(held) == match.game.cards_held(position)}
            hands = {one: held for one, held in {**noted, **whole, player: hand}.items() if held is not None}
            in_view = InView(hands, holdings.deck_top, self._was_robbed(match, hand))
            self.task = None if hand is None else Task(computer, position, in_view, LEVELS[level], seed=moves)
            self.turn = ComputerTurn(player, in_view, thinking=self.task is not None)
            self._said = {number: said for number, said in self._said.items() if number < moves}

    def shown(self, match: Match, begun: Begun | None) -> tuple[ComputerTurn | None, ComputerTurn | None]:
        """Its turn, and the turn in which it was overruled. While a move may be added to, that turn goes on."""
        overruled = self._overruled(match)
        return (overruled, None) if begun and begun.player else (self.turn, overruled)

    def hear(self, solved: Solved) -> None:
        if solved.task is self.task and self.turn:
            self.task, self.turn = None, replace(self.turn, thinking=False, suggestion=solved.suggestion)
            if self.turn.move:
                self.turn = replace(self.turn, goal=solved.task.position.after(self.turn.move).layout)
                self._said[solved.task.seed] = solved.task.position, self.turn

    def _overruled(self, match: Match) -> ComputerTurn | None:
        """What it had asked for, if the latest move was made for it and is another."""
        moves = match.record.moves
        before, said = self._said.get(len(moves) - 1, (None, None))
        if before is None or said is None or said.player != moves[-1].player:
            return None
        if before.layout != _before_latest_move(match).layout:
            return None  # The past has been corrected since.
        meant, made, top = before.after(said.move), before.after(moves[-1]), match.game.appearance.top
        return None if (meant.layout, top(meant)) == (made.layout, top(made)) else said

    def _hand(
        self,
        match: Match,
        noted: tuple[str, ...] | None,
        seen: tuple[str, ...],
        before: tuple[str, ...] | None,
        is_new: bool,
    ) -> tuple[str, ...] | None:
        """Taps overrule the camera. A card that is picked up to be played does not make it a smaller hand."""
        changed, self._noted = noted != self._noted, noted
        self._tapped = not is_new and (changed or self._tapped)
        hand = noted if is_new or changed else before
        is_whole = bool(seen) and len(seen) - match.game.cards_held(match.position) in (0, 1)
        return tuple(sorted(seen)) if is_whole and len(seen) >= len(hand or ()) + self._tapped else hand

    def _was_robbed(self, match: Match, hand: tuple[str, ...] | None) -> bool:
        """Whether a card that it had kept has ever gone from its hand."""
        player, moves = match.position.turn, match.record.moves
        own = [number for number, move in enumerate(moves) if move.player == player]
        if hand and own and own[-1] in self._said:
            played = match.game.touch.taps_of(moves[own[-1]])
            if Counter(self._said[own[-1]][1].hand) - Counter(played) - Counter(hand):
                self._robbed.add(player)
        return player in self._robbed


def _before_latest_move(match: Match) -> Position:
    record = match.record
    return record.positions[max(index for index, step in enumerate(record.steps) if isinstance(step, Move))]

"""What every game offers to the referee, the table and the page."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from companion.words import Phrase, Player

Notation = Mapping[str, Any]
Layout = Mapping[str, tuple[str, ...]]
"""The pieces on each place that holds any."""


@dataclass(frozen=True)
class Breach:
    """The rule that a move breaks, and how to mend it."""

    kind: str
    rule: Phrase
    remedy: Phrase
    places: tuple[str, ...] = ()
    """Where the page should point."""

    @property
    def words(self) -> Phrase:
        return Phrase("{rule} {remedy}", {"rule": self.rule, "remedy": self.remedy})


@dataclass(frozen=True)
class Move:
    """One player's whole turn. It says where pieces went, so amending an earlier move leaves it true."""

    player: str


@dataclass(frozen=True)
class Chore:
    """Something that changes the position without being a turn, such as the pile becoming the deck."""

    aside: ClassVar[bool] = False
    """It only notes what was seen: it is left out of the story, and undone with the step before it."""
    tells_the_past: ClassVar[bool] = False
    """Entering it could show what a secret past holds."""


@dataclass(frozen=True)
class TurnClaimed(Chore):
    """The players say whose turn it is. Every game takes this chore."""

    player: str


@dataclass(frozen=True)
class Resynced(Chore):
    """The players say what lies on the board. Every game takes this chore."""

    pieces: tuple[tuple[str, str], ...]
    """Each piece on the board, as its place and its name."""
    turn: str
    earned: tuple[tuple[str, int], ...] = field(default=(), kw_only=True)
    """In a game with points, what the new pieces were worth to each player for whom that is sure."""


@dataclass(frozen=True)
class Adopted(Resynced):
    """The referee carries on from a board that no play explains, since the players did."""


@dataclass(frozen=True)
class Joined(Resynced):
    """The referee comes to a game that is under way. What went before is unknown."""

    card: str | None = None
    """On top of the pile, in a game that has one."""


@dataclass(frozen=True)
class ScoresSet(Chore):
    """The players say what some of them have. Every game with points takes this chore."""

    scores: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class PlayersChanged(Chore):
    """From here on these play, in this order. A game says whether it takes this chore."""

    players: tuple[str, ...]


@dataclass(frozen=True)
class RuleChanged(Chore):
    """From here on an option has this value. Every game with house rules takes this chore."""

    option: str
    value: bool


Step = Move | Chore


def is_aside(step: Step) -> bool:
    return isinstance(step, Chore) and step.aside


class Position(ABC):
    """A game at one moment. Positions are frozen values."""

    players: tuple[str, ...]
    turn: str

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[str, ...]: ...

    @property
    def scores(self) -> Mapping[str, int] | None:
        """What the players have now, in a game that has points."""
        return None

    @property
    def unknown_scores(self) -> frozenset[str]:
        """The players whose scores lack what they earned before the referee joined the game."""
        return frozenset()

    @property
    def scores_known(self) -> bool:
        return not self.unknown_scores

    @property
    def unchecked_scores(self) -> frozenset[str]:
        """The players who may have earned points with pieces that came onto the board unseen."""
        return frozenset()

    @property
    def progress(self) -> Mapping[str, int]:
        """How far each player has come, for the story's chart. Whoever has the most leads."""
        return (self.scores if self.scores_known else None) or {}

    @property
    def settled(self) -> bool:
        """False while the result of a finished game waits for something that only the players can tell."""
        return True

    @property
    def final_scores(self) -> Mapping[str, int] | None:
        """The result as far as it can be known, even before it is settled."""
        return self.scores

    @property
    def chores_due(self) -> tuple[Chore, ...]:
        """What the players must have done before the next move, whether or not anyone saw it."""
        return ()

    @property
    @abstractmethod
    def layout(self) -> Layout:
        """What should lie on the board."""

    @abstractmethod
    def legal_moves(self) -> Iterator[Move]: ...

    @abstractmethod
    def breach(self, move: Any) -> Breach | None:
        """The first rule that the move breaks, if any."""

    def foul(self, move: Move) -> Breach | None:
        """The breach that the referee may hold against a player: none that could be its own misreading."""
        return self.breach(move)

    @abstractmethod
    def after(self, step: Any) -> Self:
        """The position after a step, legal or not: a foul that the players allow counts like any other move."""

    def replayed(self, step: Step, was: Self) -> Step | None:
        """What a step amounts to here, now that a correction before it has made this position out of `was`.

        None if it can no longer have happened. A step that merely breaks a rule now could have, so it stays.
        """
        return step

    def handed_on(self, move: Any, was: Self) -> Move:
        """A move that was booked in `was` to the wrong player, as made by the one whose turn it is here."""
        handed: Move = replace(move, player=self.turn)
        return handed

    @property
    def possible(self) -> bool:
        """False for a board that no game can reach, even with fouls."""
        return True

    @property
    def options_fault(self) -> Phrase | None:
        """Why no new game may start with these options and players. One that is stored is played on all the same."""
        return None

    def left_of(self, player: str) -> str:
        """Play goes clockwise."""
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    def turn_among(self, players: tuple[str, ...]) -> str:
        """Whose turn it is once these are the players: that of one who leaves goes on round the table."""
        seat = self.players.index(self.turn)
        return next((one for one in self.players[seat:] + self.players[:seat] if one in players), players[0])

    def untimely(self, move: Move) -> Breach | None:
        """The two rules that every game has."""
        if self.over:
            return Breach("game-over", Phrase("The game is over."), Phrase("Undo the last move, or start a new game."))
        if move.player != self.turn:
            turn = {"player": Player(self.turn)}
            return Breach(
                "out-of-turn", Phrase("It is {player}'s turn.", turn), Phrase("Let {player} play first.", turn)
            )
        return None

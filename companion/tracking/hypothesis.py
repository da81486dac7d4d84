"""One account of the evening: the turns so far, what they leave unexplained, and what it costs to believe."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from enum import Enum
from math import inf
from typing import NamedTuple, Optional

from companion.games.appearance import Arrival
from companion.tracking.costs import OWED, Cost
from companion.tracking.line import Line
from vision.sight import Point

TIMES_OVERTAKEN = 2
"""After that, playing on costs no more, so that a piece can still be put back much later."""


class Kind(Enum):
    EXTRA = "extra"
    """Seen, and not in the record."""
    MISSING = "missing"
    """In the record, and not seen."""
    UNCLEAR = "unclear"
    """In the record, and under another piece or read as a runner-up."""


class Mismatch(NamedTuple):
    """One way in which a place, as last read, differs from the record. It is paid for only when it ends."""

    place: str
    piece: str
    kind: Kind
    names: Mapping[str, Cost]
    """All that an extra piece may be."""
    weight: float
    """How sure the reading is: see `board.weight`."""
    cost: Cost
    """Once it has lasted."""
    opened: float
    """For how many seconds the place had been in view when it began."""
    after: float
    t: float
    """It happened between `after` and `t`."""
    predicted: bool = False
    """It began with a move of this hypothesis, which the camera has yet to bear out."""
    excused: bool = False
    """It is no part of any turn: see `costs.EXCUSED`."""
    overtaken: float = 0
    """By how many turns, each counted by `urgency`."""

    @property
    def owed(self) -> bool:
        return self.cost is OWED

    @property
    def urgency(self) -> float:
        """Players sooner play past a chore than past a piece that is out of place."""
        return 0.5 if self.owed else 1


class Laid(NamedTuple):
    """Something that happened to the pile, and that no step accounts for yet."""

    face: str | None
    """None for a card that was laid out of sight."""
    after: float = -inf
    t: float = inf
    gathered: bool = False
    """Not a card: the pile was taken away."""
    in_front: Point | None = None
    """Where it was turned over, if not on the pile."""


class Given(NamedTuple):
    """The tiles that a recent move took from a hand. The hand may show it only later, so its cost stays open."""

    player: str
    tiles: tuple[Arrival, ...]
    t: float
    since: float
    """When the move before it showed."""
    own: float
    """And this player's own."""
    before: tuple[Arrival, ...]
    """The tiles of this player's own."""
    size: int
    """A hand with fewer tiles than this had a draw still to come."""
    missed: bool = False
    """It gave a tile that never showed on the board. That costs no less if the hand turns out to have kept it."""

    @property
    def played(self) -> Counter[str]:
        return Counter(tile.piece for tile in self.tiles)


class Entry(NamedTuple):
    """The latest cost that was paid, and those before it."""

    cost: Cost
    t: float
    before: Optional["Entry"]

    def back(self) -> Iterator["Entry"]:
        entry: Entry | None = self
        while entry:
            yield entry
            entry = entry.before


class GuessedMove(NamedTuple):
    """A move that rests on something that did not show."""

    move: int
    """Its number, as in `Line.moves`."""
    place: str


class MissedTurn(NamedTuple):
    """A turn whose tile left a hand, and has not shown on the board."""

    before: Line
    tiles: frozenset[str]


class Hypothesis(NamedTuple):
    line: Line
    mismatches: tuple[Mismatch, ...] = ()
    cards: tuple[Laid, ...] = ()
    odd_top: bool = False
    """The pile is known to show something else than it should."""
    given: tuple[Given, ...] = ()
    played_at: float = -inf
    """When the latest move showed."""
    seats: Mapping[str, Point] = {}
    """Where each player last turned a card over, in a family that does so in front of them."""
    played_by_draw: int = -1
    """How many cards had been played when the deck last showed a draw."""
    guesses: tuple[GuessedMove, ...] = ()
    missed: tuple[MissedTurn, ...] = ()
    arranging: bool = False
    """What differs from the record at the first look is no play: the table is laid out, and nobody has moved."""
    paid: float = 0.0
    ledger: Entry | None = None

    def paying(self, t: float, *costs: Cost) -> "Hypothesis":
        paid, ledger = self.paid, self.ledger
        for cost in costs:
            if cost.nats:
                paid, ledger = paid + cost.nats, Entry(cost, t, ledger)
        return self if ledger is self.ledger else self._replace(paid=paid, ledger=ledger)

    @property
    def card(self) -> str | None:
        """The card that waits for its move, if it has shown."""
        return self.cards[0].face if self.cards else None

    @property
    def pending(self) -> Hashable:
        """What is left to explain. Two hypotheses with the same story and the same of this have the same future."""
        cards = tuple((laid.face, laid.gathered) for laid in self.cards)
        return cards, self.odd_top, frozenset((each.place, each.piece) for each in self.mismatches if each.excused)

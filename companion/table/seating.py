"""Whose cards lie where around the board. The reader lists the cards; the turns tell whose each row is."""

import math
from collections import Counter, deque
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from statistics import fmean, median

from companion.games.game import Position
from companion.games.record import Record
from vision.sight import Point, Seen, Sight

NEIGHBOURS = 1.5
"""Of the usual distance from a card to its nearest: cards that are closer belong to one row."""
ACROSS_A_GAP = 2.4
"""The same, for cards in line along the board's edge, between which one has been played."""
IN_LINE = 0.5
"""The same: by how much two cards in line may differ in their distance from the board."""
SPACINGS_KEPT = 100
"""Those of a few turns, since at one moment every row may have gaps."""
FORGOTTEN_SECONDS = 30.0
"""A seat where no card has lain for this long has moved."""
SETTLED_SECONDS = 12.0
"""Longer than a swap, or a look at one's own card."""
FACING_VOTES = 5.0
"""Only the computer's cards lie face up, which says as much about a row as this many turns."""
CLOCKWISE_VOTES = 0.5
"""Less than one turn, since not every family sits as it plays."""


@dataclass(frozen=True)
class Holdings:
    """What anyone at the table can see of the cards that are not discarded."""

    hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The backs in front of each person, and the faces in front of the computer, as they lie."""
    deck_top: str | None = None
    miscounted: tuple[str, ...] = ()
    """The players who have had a card too few or too many for a while."""
    deck_at_rest: bool = False
    """Its top card has lain for so long that no draw or booking can be under way."""


@dataclass(eq=False)
class CardRow:
    """The cards that lie at one seat."""

    at: Point
    face_up: bool
    seen_at: float
    row: Sequence[Seen] = ()
    count_since: float = 0.0
    """The second from which it has had as many cards as now."""
    votes: Counter[str] = field(default_factory=Counter)
    """For each player, the turns in which this row held the extra card last."""

    @property
    def held(self) -> tuple[str, ...]:
        """A card that a person has turned over is played, and no longer held."""
        return tuple(card.piece for card in self.row if card.face_down != self.face_up)


class Seating:
    def __init__(self, players: Sequence[str], computers: Collection[str], hand: int) -> None:
        """`hand` is how many cards each player holds between turns."""
        self._players, self._computers, self._hand = players, computers, hand
        self._seats: list[CardRow] = []
        self._owners: dict[str, CardRow] = {}
        self._cards: tuple[Seen, ...] = ()
        self._in_play: tuple[Seen, ...] = ()
        self._deck_top: str | None = None
        self._deck_since = 0.0
        self._drew: CardRow | None = None
        self._record: Record[Position] | None = None
        self._middle: Point = (0.0, 0.0)
        self._spacings: deque[float] = deque(maxlen=SPACINGS_KEPT)

    def observe(self, sight: Sight) -> Sight:
        """Gives the sight for the referee, who would take the computer's open cards for played ones."""
        if sight.cards is not self._cards and not sight.trouble:
            self._cards = sight.cards
            self._find_seats(sight)
            self._find_owners()
            peoples = [
                card for player, seat in self._owners.items() if player not in self._computers for card in seat.row
            ]
            self._in_play = tuple(card for card in sight.cards if card.face_down or card in peoples)
        return replace(sight, cards=self._in_play) if self._computers else sight

    def holdings(self, record: Record[Position], t: float) -> Holdings:
        if record is not self._record:
            self._follow(record)
            self._deck_since = t
        turn = record.position.turn
        seats = {player: self._owners[player] for player in self._players if player in self._owners}
        miscounted = tuple(
            player
            for player, seat in seats.items()
            if player != turn and abs(len(seat.held) - self._hand) == 1 and t - seat.count_since >= SETTLED_SECONDS
        )
        hands = {player: seat.held for player, seat in seats.items() if seat.held}
        return Holdings(
            hands, self._deck_top, miscounted, bool(self._deck_top) and t - self._deck_since >= SETTLED_SECONDS
        )

    def _follow(self, record: Record[Position]) -> None:
        before, self._record = self._record, record
        if before and self._drew and len(record.moves) > len(before.moves):
            self._drew.votes[record.moves[-1].player] += 1
            self._drew = None
            self._find_owners()

    def _find_seats(self, sight: Sight) -> None:
        cards, t = [card for card in sight.cards if card.is_a_piece], sight.t
        self._middle = _middle(sight.board)
        self._spacings += _spacings(cards)
        pitch = median(self._spacings or [0.0])
        rows = sorted(_rows(cards, sight.board, pitch), key=len, reverse=True)
        for seat in self._seats:
            counted, seat.seen_at = len(seat.held), t if seat.row else seat.seen_at
            own = [row for row in rows if _beside(_centre(row), seat.at, sight.board, pitch)]
            seat.row = _from_the_left([card for row in own for card in row], self._middle)
            rows = [row for row in rows if row not in own]
            seat.at = _centre(seat.row) if len(seat.row) >= self._hand else seat.at
            seat.count_since = seat.count_since if len(seat.held) == counted else t
            self._drew = seat if len(seat.row) > self._hand else self._drew
        for row in rows:
            if len(row) - self._hand in (0, 1) and len({card.face_down for card in row}) == 1 and len(row) > 1:
                self._seats.append(CardRow(_centre(row), not row[0].face_down, t, _from_the_left(row, self._middle), t))
        kept = [seat for seat in self._seats if seat.row or t - seat.seen_at < FORGOTTEN_SECONDS]
        self._seats = sorted(kept, key=lambda seat: not seat.row)[: len(self._players)]
        lone = [row[0].piece for row in rows if len(row) == 1 and row[0].face_down]
        top = lone[0] if len(lone) == 1 else None
        self._deck_top, self._deck_since = top, self._deck_since if top == self._deck_top else t

    def _find_owners(self) -> None:
        """A seat has an owner once all the best ways to seat the players agree on it."""
        x, y = self._middle
        seats = sorted(self._seats, key=lambda seat: math.atan2(seat.at[1] - y, seat.at[0] - x))
        votes = {order: self._votes(seats, order) for order in permutations(self._players, len(seats))}
        most = max(votes.values())
        best = [order for order, count in votes.items() if count == most]
        self._owners = {
            owners[0]: seat
            for seat, *owners in zip(seats, *best, strict=True)
            if len(set(owners)) == 1 and seat.face_up == (owners[0] in self._computers)
        }

    def _votes(self, seats: Sequence[CardRow], order: Sequence[str]) -> float:
        turns = [self._players.index(player) for player in order]
        clockwise = sum(one > other for one, other in zip(turns, turns[1:] + turns[:1], strict=True)) <= 1
        return CLOCKWISE_VOTES * clockwise + sum(
            seat.votes[player] + FACING_VOTES * (seat.face_up == (player in self._computers))
            for seat, player in zip(seats, order, strict=True)
        )


def _spacings(cards: Sequence[Seen]) -> list[float]:
    """From each card to its nearest. Most cards lie in rows, so the usual one is that within a row."""
    return [min(math.dist(card.at, other.at) for other in cards if other is not card) for card in cards if cards[1:]]


def _beside(one: Point, other: Point, board: tuple[Point, Point], pitch: float) -> bool:
    (left, top), (right, bottom) = board
    near, far = sorted(max(left - x, x - right, top - y, y - bottom) for x, y in (one, other))
    return math.dist(one, other) < (ACROSS_A_GAP if far - near < IN_LINE * pitch else NEIGHBOURS) * pitch


def _rows(cards: Sequence[Seen], board: tuple[Point, Point], pitch: float) -> Iterator[list[Seen]]:
    rest = list(cards)
    while rest:
        row = [rest.pop()]
        for card in row:
            row += [other for other in rest if _beside(card.at, other.at, board, pitch)]
            rest = [other for other in rest if other not in row]
        yield row


def _from_the_left(row: Sequence[Seen], middle: Point) -> list[Seen]:
    """As their player sees them, who faces the board's middle."""
    outwards = complex(*_centre(row)) - complex(*middle) if row else 0j
    return sorted(row, key=lambda card: (complex(*card.at).conjugate() * outwards).imag)


def _centre(row: Sequence[Seen]) -> Point:
    return fmean(card.at[0] for card in row), fmean(card.at[1] for card in row)


def _middle(board: tuple[Point, Point]) -> Point:
    (left, top), (right, bottom) = board
    return (left + right) / 2, (top + bottom) / 2

"""The observation model for open hands, which tell whose tile it was."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from companion.games.appearance import Arrival, HandShown
from companion.tracking import costs
from companion.tracking.board import BoardEvidence
from companion.tracking.costs import Cost
from companion.tracking.hypothesis import Given, Hypothesis
from vision.sight import Spot

LAG = 0.5
"""Seconds by which a hand and the board may disagree, since an arm uncovers one before the other."""
PLAY_AND_DRAW = 1.6
"""Seconds, at the very least."""
AT_REST = 15.0
"""Seconds. Longer than anyone toys with a tile or puts off a draw."""
MOST_IN_A_TURN = 2
"""If more tiles go at once, they are under an arm that passes for the table, or have been picked up."""
REMEMBERED = 40
"""Changes of one hand."""


class Change(NamedTuple):
    """A hand between two clear looks."""

    after: float
    t: float
    lost: Counter[str]
    gained: Counter[str]
    held: int
    """How many tiles there were at the first look."""
    placed: Counter[str]
    """The tiles that showed on the board well before the second look. They may be of several turns."""


class HandEvidence:
    def __init__(self, board: BoardEvidence, tiles: tuple[str, ...]) -> None:
        """`tiles` are known from before the first look."""
        self.tiles, self._board = tiles, board
        self.shows = False
        self.seen_at = self.changed_at = -inf
        self.first_seen_at = -inf if tiles else inf
        """With a tile in it."""
        self.changes: list[Change] = []
        self._spot: Spot | None = None

    @property
    def full(self) -> bool:
        before_losses = [change.held for change in self.changes if change.lost]
        return len(self.tiles) >= max(before_losses[-3:], default=0)

    @property
    def just_drawn(self) -> bool:
        return next((bool(each.gained) for each in reversed(self.changes) if each.gained or each.lost), False)

    def observe(self, spot: Spot | None, t: float) -> bool:
        """Whether there is news."""
        showed, same, self._spot = self.shows, spot is self._spot, spot
        self.shows = bool(spot and not spot.hidden and (spot.pieces or len(self.tiles) <= MOST_IN_A_TURN))
        if not (spot and self.shows):
            return False
        tiles = self.tiles if same and showed else self._read(spot)
        news = tiles != self.tiles or not showed
        if self.tiles and (tiles != self.tiles or t - self.seen_at > PLAY_AND_DRAW):
            before, now = Counter(self.tiles), Counter(tiles)
            placed = self._board.arrived(self.seen_at, t - 2 * LAG) if self.seen_at > -inf else before
            change = Change(self.seen_at, t, before - now, now - before, len(self.tiles), placed)
            self.changes = [*self.changes[-REMEMBERED:], change]
        self.changed_at = t if tiles != self.tiles else self.changed_at
        self.first_seen_at = min(self.first_seen_at, t) if tiles else self.first_seen_at
        self.tiles, self.seen_at = tiles, t
        return news

    def _read(self, spot: Spot) -> tuple[str, ...]:
        """A doubtful tile is what it was a moment ago, if it can be."""
        spare = Counter(self.tiles) - Counter(seen.piece for seen in spot.pieces if not seen.rivals)
        tiles = []
        for seen in spot.pieces:
            tiles.append(next((name for name in (seen.piece, *seen.rivals) if spare[name] > 0), seen.piece))
            spare[tiles[-1]] -= bool(seen.rivals)
        return tuple(sorted(tiles))

    def gave(self, tile: Arrival, since: float) -> Counter[str]:
        """The tiles that left in time to be this one, and after the move that showed at `since`."""
        gave = Counter[str]()
        first = min(since + 2 * LAG, tile.after)
        for change in self._since(first):
            if change.lost and change.after < tile.t + LAG:
                gave.update(change.lost)
            if gave and change.gained and change.t < tile.after - LAG:
                # It was only toyed with, and has been put back.
                gave -= change.gained
        return gave

    def spent(self, since: float, t: float, played: Counter[str], *, drawn_for: bool = True) -> Counter[str]:
        """The tiles that left between two of its player's turns, beyond those that were played."""
        lost, drawn = Counter[str](), Counter[str]()
        for change in self._since(since):
            if since + LAG <= change.after < t + LAG:
                lost.update(change.lost - change.placed)
            if lost:
                drawn.update(change.gained)
        return lost - drawn - played if (drawn - lost).total() > played.total() or not drawn_for else Counter()

    def gained(self, since: float) -> Counter[str]:
        return sum((change.gained for change in self._since(since)), Counter())

    def _since(self, t: float) -> list[Change]:
        return self.changes[bisect(self.changes, t, key=lambda change: change.t) :]

    def replaced_at(self, tile: str, since: float) -> float:
        """When a draw first showed for a tile that left after the move at `since`."""
        left = False
        for change in self._since(since + 2 * LAG):
            left = (left or tile in change.lost) and tile not in change.gained
            if left and change.gained:
                return change.t
        return inf

    def drew(self, since: float, until: float = inf) -> bool:
        """A tile that left since then and has come back was not drawn."""
        changes = [change for change in self.changes[-6:] if since <= change.t < until]
        return bool(
            sum((each.gained for each in changes), Counter()) - sum((each.lost for each in changes[:-1]), Counter())
        )

    def held_at(self, t: float) -> int:
        return next((change.held for change in self._since(t)), len(self.tiles))

    def spells(self, tile: Arrival) -> list[Change]:
        """The times that it was hidden, as a tile came, for long enough to play that and draw another."""
        return [each for each in self._since(tile.after) if each.t - each.after > PLAY_AND_DRAW and each.after < tile.t]


class HandsEvidence:
    def __init__(self, board: BoardEvidence, zones: Mapping[str, str], held: Mapping[str, tuple[str, ...]]) -> None:
        """`zones` by player, for those whose hands the camera watches. `held` is what they held before a break."""
        self.of = {player: HandEvidence(board, held.get(player, ())) for player in zones}
        self.news = False
        self.changed = False
        """Whether the latest frame shows other tiles in a hand."""
        self._board, self._zones = board, zones
        self._resting: set[str] = set()
        self._prices: dict[Given, tuple[Cost, ...]] = {}

    def observe(self, spots: Mapping[str, Spot], t: float) -> None:
        stirred = {player for player, hand in self.of.items() if hand.observe(spots.get(self._zones[player]), t)}
        resting = {player for player, hand in self.of.items() if t - hand.changed_at > AT_REST}
        self.news, self._resting = bool(stirred or resting - self._resting), resting
        self.changed = any(self.of[player].changed_at == t for player in stirred)
        if stirred:
            # A move that a hand has borne out stays so until that hand changes.
            kept = (given for given, prices in self._prices.items() if not prices and given.player not in stirred)
            self._prices = dict.fromkeys(kept, ())

    def shown(self) -> dict[str, HandShown]:
        return {
            player: HandShown(hand.tiles, player in self._resting, hand.full, hand.just_drawn)
            for player, hand in self.of.items()
            if hand.shows
        }

    def spent(self, hypothesis: Hypothesis, *, drawn_for: bool) -> Counter[str]:
        """The tiles that have left the hand of the player in turn since their last turn."""
        return self._spent(self.given(hypothesis, hypothesis.line.position.turn, ()), drawn_for=drawn_for)

    def _spent(self, given: Given, *, drawn_for: bool) -> Counter[str]:
        """Not the tiles of the player's turn before, if they have been lifted and laid again."""
        hand = self.of.get(given.player)
        spent = hand.spent(given.own, given.t, given.played, drawn_for=drawn_for) if hand else Counter[str]()
        return spent and spent - (Counter(tile.piece for tile in given.before) & self._board.arrived(given.own))

    def given(self, hypothesis: Hypothesis, player: str, tiles: Sequence[Arrival], t: float = inf) -> Given:
        earlier = hypothesis.given
        own = [each for each in earlier if each.player == player]
        own_t = max((each.t for each in (*earlier[:-3][:1], *own)), default=-inf)
        before = own[-1].tiles if own else ()
        size = hypothesis.line.appearance.hand_size(hypothesis.line.position, player)
        return Given(
            player, tuple(tiles), max((tile.t for tile in tiles), default=t), hypothesis.played_at, own_t, before, size
        )

    def replaced_at(self, hypothesis: Hypothesis, player: str, tile: str) -> float:
        """When the player drew for this tile."""
        return self.of[player].replaced_at(tile, hypothesis.played_at) if player in self.of else inf

    def is_puzzling(self, hypothesis: Hypothesis) -> bool:
        """Whether a recent turn took a tile from a hand that the board has never shown."""
        return any(self._spare(given) - self._board.arrived(given.own) for given in hypothesis.given)

    def _spare(self, given: Given) -> Counter[str]:
        """A player who was passed over need not have drawn yet."""
        return self._spent(given, drawn_for=bool(given.tiles) or given.t == inf)

    def may_have_given(self, tile: Arrival, hypothesis: Hypothesis) -> bool:
        """Whether the hand of the player in turn leaves it possible that the tile is theirs."""
        given = self.given(hypothesis, hypothesis.line.position.turn, [tile])
        against = {costs.NOT_GIVEN, costs.FROM_THE_BAG, costs.GIVEN_BY_ANOTHER}
        return not self.of or against.isdisjoint(self.prices(given))

    def any_gave(self, tile: Arrival, hypothesis: Hypothesis) -> bool:
        return any(hand.gave(tile, hypothesis.played_at)[tile.piece] for hand in self.of.values())

    def open_costs(self, hypothesis: Hypothesis) -> Iterator[Cost]:
        """Of the latest moves, and of a turn that is due if it seems to have been played."""
        for given in hypothesis.given:
            yield from self.prices(given)
        if self.of and not hypothesis.line.position.over:
            yield from self.prices(self.given(hypothesis, hypothesis.line.position.turn, ()))

    def prices(self, given: Given) -> tuple[Cost, ...]:
        if given not in self._prices:
            self._prices[given] = tuple(cost for cost in self._priced(given) if cost.nats)
        return self._prices[given]

    def _priced(self, given: Given) -> Iterator[Cost]:
        hand = self.of.get(given.player)
        if hand is None or any(tile.after < hand.first_seen_at for tile in given.tiles):
            yield costs.UNSEEN_HAND.times(len(given.tiles))
            return
        played = given.played
        spare = self._spare(given).total()
        for number, tile in enumerate(given.tiles):
            gave = hand.gave(tile, given.own)
            used = (*given.tiles[:number], *(each for each in given.before if each.after > tile.after))
            if gave[tile.piece] > sum(each.piece == tile.piece for each in used):
                yield costs.TWIN_DRAWN.times(tile.piece in hand.gained(tile.t) and hand.changed_at < tile.t + AT_REST)
                yield costs.HELD.times(not hand.gave(tile, given.since)[tile.piece])
                continue
            if hand.seen_at < tile.t:
                yield costs.UNSEEN_HAND if tile.piece in hand.tiles else costs.MISREAD_TILE
            elif any(spell.held < given.size for spell in hand.spells(tile)):
                yield costs.DRAWN_AND_PLAYED
            elif gave - played - self._board.arrived(tile.t) or (tile.piece in hand.tiles and hand.spells(tile)):
                yield costs.MISREAD_TILE
                spare -= 1
            else:
                yield costs.FROM_THE_BAG if hand.held_at(tile.after) < given.size else costs.NOT_GIVEN
            if any(other.gave(tile, given.since)[tile.piece] for other in self.of.values() if other is not hand):
                yield costs.GIVEN_BY_ANOTHER
        if len(given.tiles) > 1 and hand.drew(given.tiles[0].t + LAG, given.tiles[-1].after):
            yield costs.DREW_BETWEEN
        yield costs.SPARE_TILE.times(max(spare, given.missed))

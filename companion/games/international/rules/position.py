"""The rules of Café International: turns, hands, the bag and the end. The tables have theirs in `room`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import permutations
from typing import Any, Self

from companion.games.game import (
    Adopted,
    Breach,
    Joined,
    Layout,
    PlayersChanged,
    Position,
    Resynced,
    RuleChanged,
    ScoresSet,
    Step,
    TurnClaimed,
)
from companion.games.international.rules.box import LAST_IN_BAG, CafeBox
from companion.games.international.rules.fouls import NEEDLESS_PASS, breach_of
from companion.games.international.rules.guests import Guests
from companion.games.international.rules.hand import Hand
from companion.games.international.rules.moves import Bar, Guest, HandsSeen, Pass, Seat, Swap, Turn, tiles_of
from companion.games.international.rules.options import CafeOptions
from companion.games.international.rules.receipt import Account, Payment, Receipt
from companion.games.international.rules.room import Room
from companion.games.international.rules.tiles import is_joker


class Ending(StrEnum):
    CHAIRS = "chairs"
    STOOLS = "stools"
    HAND = "hand"
    BAG = "bag"
    PASSES = "passes"


@dataclass(frozen=True)
class Cafe(Guests, Position):
    players: tuple[str, ...]
    turn: str
    bag: int
    accounts: Mapping[str, Account]
    passes: int = 0
    """In a row."""
    ending: Ending | None = None
    unknown_scores: frozenset[str] = frozenset()
    unchecked_scores: frozenset[str] = frozenset()
    adopted: bool = False
    """The referee took a board as it lay, with no word from the players. The result then waits for their count."""
    sizes_known: bool = True
    """False if hands may have shrunk before the game was joined, or one has been filled beyond its size."""

    @classmethod
    def start(cls, players: tuple[str, ...], options: CafeOptions, box: CafeBox) -> Self:
        hands = dict.fromkeys(players, Hand(box.hand, unknown=box.hand))
        bag = box.tiles.total() - box.hand * len(players)
        return cls(players, players[0], bag, dict.fromkeys(players, Account()), room=Room(box, options), hands=hands)

    @property
    def layout(self) -> Layout:
        return {place: (tile,) for place, tile in {**self.room.seated, **self.bar}.items()}

    @property
    def unseen(self) -> Counter[str]:
        """The tiles in the bag, or in a hand where nobody has seen them."""
        held = (tile for hand in self.hands.values() for tile in hand.known)
        return self.box.tiles - Counter([*self.room.seated.values(), *self.bar.values(), *held])

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def end_is_near(self) -> bool:
        """Whether one more round could end the game."""
        per_turn = 2 if self.options.two_guests else 1
        tiles = per_turn * len(self.players)
        return (
            min(self.bag - LAST_IN_BAG, len(self.box.chairs) - len(self.room.seated)) <= tiles
            or len(self.box.stools) - len(self.bar) <= len(self.players)
            or any(hand.count <= per_turn for hand in self.hands.values())
        )

    @property
    def settled(self) -> bool:
        counted = self.scores_known and not (self.adopted and self.unchecked_scores)
        return not self.over or (self._deducted and counted)

    @property
    def _deducted(self) -> bool:
        """Nothing is deducted until the game is over and the leftover tiles are known."""
        return self.over and not any(hand.unknown for hand in self.hands.values())

    @property
    def sheet(self) -> dict[str, Account]:
        """The accounts, less what each hand would cost if the game ended now."""
        costly = self.options.costly_joker
        return {
            player: replace(account, deductions=-self.hands[player].cost(costly_joker=costly))
            for player, account in self.accounts.items()
        }

    @property
    def scores(self) -> dict[str, int]:
        accounts = self.sheet if self._deducted else self.accounts
        return {player: account.total for player, account in accounts.items()}

    @property
    def final_scores(self) -> dict[str, int]:
        return {player: account.total for player, account in self.sheet.items()}

    @property
    def winners(self) -> tuple[str, ...]:
        """Most points win, and a tie is shared."""
        scores = self.final_scores if self.over and self.scores_known else {}
        return tuple(player for player, score in scores.items() if score == max(scores.values()))

    def breach(self, move: Turn) -> Breach | None:
        if breach := self.untimely(move) or breach_of(self, move):
            return breach
        return NEEDLESS_PASS if isinstance(move, Pass) and any(self.turns_with(self.hands[move.player].known)) else None

    def foul(self, move: Any) -> Breach | None:
        """A tile that was not seen in the hand is far more likely a misread hand than a cheat."""
        breach = self.breach(move)
        return None if breach and breach.kind == "not-in-hand" else breach

    def legal_moves(self) -> Iterator[Turn]:
        """A tile that nobody has seen may be any that is unaccounted for."""
        hand = self.hands[self.turn]
        maybe = [tile for tile, copies in self.unseen.items() for _ in range(min(copies, hand.unknown, 2))]
        yield from self.turns_with([*hand.known, *maybe])
        if not self.breach(Pass(self.turn)):
            yield Pass(self.turn)

    def turns_with(self, tiles: Iterable[str]) -> Iterator[Turn]:
        """The legal turns with these tiles, passing aside. The many turns with two guests come last."""
        return (move for move in self._tries(list(tiles)) if not self.breach(move))

    def _tries(self, tiles: list[str]) -> Iterator[Turn]:
        jokers = [chair for chair, tile in self.room.seated.items() if is_joker(tile)]
        for tile in dict.fromkeys(tiles):
            yield from (Swap(self.turn, chair, tile) for chair in jokers if self.room.welcomes(chair, tile))
            if stool := self.next_stool:
                yield Bar(self.turn, tile, stool)
        yield from (Seat(self.turn, guests) for guests in self.room.seatings(tiles, first_turn=self.first_turn))

    def best_order(self, player: str, guests: Iterable[Guest]) -> Seat:
        """Tiles seen at once are taken in the legal order that scores more; if none is legal, in the best."""
        orders = [Seat(player, order) for order in permutations(guests)]
        return max(orders, key=lambda move: (not breach_of(self, move), self.receipt(move).points))

    def receipt(self, move: Turn) -> Receipt:
        if isinstance(move, Bar):
            return Receipt(bar=self.box.stool_points.get(self._stool_for(move), 0))
        room = self.room
        payments: list[Payment] = []
        for chair, tile in move.guests if isinstance(move, Seat) else ():
            payments += room.payments(chair, tile)
            room = room.with_guest(chair, tile)
        completed = sum(payment.completes for payment in payments)
        return Receipt(tuple(payments), shrinks=completed if self.options.shrink_per_table else min(completed, 1))

    def _stool_for(self, move: Bar) -> str:
        """A guest who is sent to a stool that is taken gets the next free one."""
        return (self.next_stool or move.stool) if move.stool in self.bar else move.stool

    def after(self, step: Step) -> Self:
        match step:
            case Seat() | Bar():
                return self._placed(step)._paid(step.player, self.receipt(step))._drawn(step.player)._passed_on(step)
            case Swap():
                return self._swapped(step)._passed_on(step)
            case Pass():
                return self._passed_on(step)
            case HandsSeen():
                return self._seen(step)
            case TurnClaimed(player):
                return replace(self, turn=player)
            case Joined():
                unknown = frozenset(self.players if step.pieces else ())
                return replace(self._resynced(step), unknown_scores=unknown, sizes_known=not step.pieces)
            case Adopted():
                return replace(self._caught_up(step), adopted=True)
            case Resynced():
                return self._caught_up(step)
            case ScoresSet(scores):
                return self._scores_set(dict(scores))
            case PlayersChanged(players):
                return self._reseated(players)
            case RuleChanged(option, value):
                return replace(self, room=replace(self.room, options=self.options.model_copy(update={option: value})))
        raise TypeError(f"Café International has no {step}")

    def replayed(self, step: Step, was: Self) -> Step | None:
        match step:
            case Bar() if self.next_stool and (was._stool_for(step) == was.next_stool or step.stool in self.bar):
                return replace(step, stool=self.next_stool)
            case Seat() if any(chair in self.room.seated and chair not in was.room.seated for chair, _ in step.guests):
                return None
            case Swap() if was._joker_on(step.chair) and not self._joker_on(step.chair):
                return None
        return step

    def _joker_on(self, chair: str) -> bool:
        return is_joker(self.room.seated.get(chair, ""))

    def _placed(self, move: Seat | Bar) -> Self:
        cafe = self._with_hand(move.player, self.hands[move.player].without(tiles_of(move)))
        if isinstance(move, Bar):
            return replace(cafe, bar={**self.bar, self._stool_for(move): move.tile})._ended_if_full()
        room = replace(self.room, seated={**self.room.seated, **dict(move.guests)})
        seated_by = {**self.seated_by, **{chair: move.player for chair, _ in move.guests}}
        return replace(cafe, room=room, seated_by=seated_by)._ended_if_full()

    def _paid(self, player: str, receipt: Receipt) -> Self:
        account = self.accounts[player]
        account = Account(account.tables + receipt.points - receipt.bar, account.bar + receipt.bar)
        cafe = self._with_hand(player, self.hands[player].shrunk(receipt.shrinks))
        return replace(cafe, accounts={**self.accounts, player: account})

    def _drawn(self, player: str) -> Self:
        """Nobody draws once the café or the bar is full, and nobody takes the bag's last four tiles."""
        if self.over:
            return self
        hand = self.hands[player]
        drawn = max(min(hand.size - hand.count, self.bag - LAST_IN_BAG), 0)
        cafe = replace(self._with_hand(player, replace(hand, unknown=hand.unknown + drawn)), bag=self.bag - drawn)
        return cafe._ended(Ending.BAG, cafe.bag <= LAST_IN_BAG)._ended(Ending.HAND, hand.count + drawn == 0)

    def _swapped(self, move: Swap) -> Self:
        hand = self.hands[move.player].without([move.tile])
        taken = self.room.seated.get(move.chair)
        cafe = self._with_hand(move.player, hand.holding(taken) if taken else hand)
        return replace(cafe, room=self.room.with_guest(move.chair, move.tile))

    def _passed_on(self, move: Turn) -> Self:
        passes = self.passes + 1 if isinstance(move, Pass) else 0
        cafe = replace(self, turn=self.left_of(move.player), first_turn=False, passes=passes)
        return cafe._ended(Ending.PASSES, passes >= len(self.players))

    def _seen(self, seen: HandsSeen) -> Self:
        hands = {
            player: Hand(len(tiles) if seen.full else self.hands[player].size, tiles) for player, tiles in seen.hands
        }
        bag = self.bag + sum(self.hands[player].count - hand.count for player, hand in hands.items())
        known = self.sizes_known and not seen.full
        cafe = replace(self, hands={**self.hands, **hands}, bag=max(bag, 0), sizes_known=known)
        return cafe._ended(Ending.BAG, bag <= LAST_IN_BAG)

    def _resynced(self, board: Resynced) -> Self:
        """The points stand. Tiles that are new on the board came from the hands, which were refilled from the bag."""
        bar = {place: tile for place, tile in board.pieces if place in self.box.stool_points}
        seated = {place: tile for place, tile in board.pieces if place not in bar}
        bag = max(self.bag + len(self.layout) - len(bar) - len(seated), LAST_IN_BAG)
        hands = {player: Hand(hand.size, unknown=hand.count) for player, hand in self.hands.items()}
        cafe = replace(self, room=replace(self.room, seated=seated), bar=bar, bag=bag, hands=hands, turn=board.turn)
        cafe = replace(cafe, first_turn=self.first_turn and not board.pieces)
        return cafe._ended_if_full()._ended(Ending.BAG, bag == LAST_IN_BAG)

    def _caught_up(self, board: Resynced) -> Self:
        cafe, earned = self._resynced(board), dict(board.earned)
        unsure = set(self.players) - earned.keys() - self.unknown_scores if cafe.layout != self.layout else set()
        return replace(cafe._credited(earned), unchecked_scores=self.unchecked_scores | unsure)

    def _scores_set(self, scores: Mapping[str, int]) -> Self:
        cafe = self._credited({player: score - self.scores[player] for player, score in scores.items()})
        unknown, unchecked = self.unknown_scores.difference(scores), self.unchecked_scores.difference(scores)
        return replace(cafe, unknown_scores=unknown, unchecked_scores=unchecked)

    def _credited(self, points: Mapping[str, int]) -> Self:
        """Points that no turn accounts for are counted with those of the tables."""
        accounts = {who: replace(one, tables=one.tables + points.get(who, 0)) for who, one in self.accounts.items()}
        return replace(self, accounts=accounts)

    def _reseated(self, players: tuple[str, ...]) -> Self:
        """Whoever leaves puts their tiles into the bag. A late-comer draws a hand, and starts with no points."""
        hands = {player: self.hands.get(player, Hand(self.box.hand, unknown=self.box.hand)) for player in players}
        bag = self.bag + sum(hand.count for hand in self.hands.values()) - sum(hand.count for hand in hands.values())
        return replace(
            self,
            players=players,
            turn=self.turn_among(players),
            hands=hands,
            bag=bag,
            accounts={player: self.accounts.get(player, Account()) for player in players},
            passes=0,
            unknown_scores=self.unknown_scores.intersection(players),
            unchecked_scores=self.unchecked_scores.intersection(players),
        )._ended(Ending.BAG, bag <= LAST_IN_BAG)

    def _with_hand(self, player: str, hand: Hand) -> Self:
        return replace(self, hands={**self.hands, player: hand})

    def _ended_if_full(self) -> Self:
        return self._ended(Ending.CHAIRS, self.room.full)._ended(Ending.STOOLS, self.next_stool is None)

    def _ended(self, ending: Ending, reached: bool) -> Self:
        return replace(self, ending=ending) if reached and not self.over else self

"""The tables of the café: who may sit where, and what the tables pay."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.games.international.rules.box import CafeBox, CafeTable
from companion.games.international.rules.moves import Guest
from companion.games.international.rules.options import CafeOptions
from companion.games.international.rules.receipt import Payment
from companion.games.international.rules.tiles import MAN, gender_of, is_joker, nation_of


@dataclass(frozen=True)
class Room:
    box: CafeBox
    options: CafeOptions
    seated: Mapping[str, str] = field(default_factory=dict)
    """The tile on each chair that is taken."""

    @property
    def full(self) -> bool:
        return self.box.chairs.keys() <= self.seated.keys()

    def tables_at(self, chair: str) -> tuple[CafeTable, ...]:
        return self.box.chairs.get(chair, ())

    def guests_at(self, table: CafeTable) -> list[str]:
        return [self.seated[chair] for chair in table.chairs if chair in self.seated]

    def with_guest(self, chair: str, tile: str) -> Self:
        return replace(self, seated={**self.seated, chair: tile})

    def welcomes(self, chair: str, tile: str) -> bool:
        """A guest needs a table of their own nation; on a shared chair either will do. A joker is of any nation."""
        return any(is_joker(tile) or table.nation == nation_of(tile) for table in self.tables_at(chair))

    def unbalanced_by(self, chair: str, tile: str) -> CafeTable | None:
        """At each table that the chair touches, men and women may differ by one at most."""
        for table in self.tables_at(chair):
            guests = [tile, *(self.seated[other] for other in table.chairs if other != chair and other in self.seated)]
            gendered = [guest for guest in guests if self.options.joker_gender or not is_joker(guest)]
            surplus = abs(sum(1 if gender_of(guest) == MAN else -1 for guest in gendered))
            if surplus - (len(guests) - len(gendered)) > 1:
                return table
        return None

    def may_sit(self, chair: str, tile: str) -> bool:
        return chair not in self.seated and self.welcomes(chair, tile) and not self.unbalanced_by(chair, tile)

    def chairs_for(self, tile: str) -> list[str]:
        """The free chairs that suit a tile by nation and gender, whether or not it would score there."""
        return [chair for chair in self.box.chairs if self.may_sit(chair, tile)]

    def has_company(self, chair: str) -> bool:
        """Whether a guest on this free chair would score."""
        return any(other in self.seated for table in self.tables_at(chair) for other in table.chairs)

    def neighbours(self, chair: str) -> list[str]:
        """The other chairs of the tables that a chair touches."""
        return [other for table in self.tables_at(chair) for other in table.chairs if other != chair]

    def lonely(self, guests: Sequence[Guest], *, first_turn: bool) -> Guest | None:
        """The guest who breaks the rule that every placement must score."""
        if not self.options.must_score or (first_turn and len(guests) == 1):
            return None
        if len(guests) == 2 and guests[1][0] in self.neighbours(guests[0][0]):
            return None
        return next((Guest(chair, tile) for chair, tile in guests if not self.has_company(chair)), None)

    def seatings(self, tiles: Iterable[str], *, first_turn: bool) -> Iterator[tuple[Guest, ...]]:
        """Every way to seat one of these tiles, then every way to seat two, in each order."""
        hand = list(tiles)
        firsts = [Guest(chair, tile) for tile in dict.fromkeys(hand) for chair in self.chairs_for(tile)]
        yield from ((first,) for first in firsts if not self.lonely((first,), first_turn=first_turn))
        if self.options.two_guests:
            yield from ((first, second) for first in firsts for second in self.seconds(first, _less(hand, first.tile)))

    def openers(self, hand: Sequence[str], *, first_turn: bool) -> Iterator[Guest]:
        """The guests of a hand with whom some turn at the tables can begin."""
        for first in (Guest(chair, tile) for tile in dict.fromkeys(hand) for chair in self.chairs_for(tile)):
            if not self.lonely((first,), first_turn=first_turn) or (
                self.options.two_guests and any(self.seconds(first, _less(hand, first.tile)))
            ):
                yield first

    def seconds(self, first: Guest, tiles: Iterable[str]) -> Iterator[Guest]:
        """The guests who may follow `first` in the same turn."""
        room = self.with_guest(*first)
        must_join = self.options.must_score and not self.has_company(first[0])
        chairs = self.neighbours(first[0]) if must_join else list(self.box.chairs)
        chairs = [chair for chair in chairs if not self.options.must_score or room.has_company(chair)]
        return (Guest(chair, tile) for tile in dict.fromkeys(tiles) for chair in chairs if room.may_sit(chair, tile))

    def payments(self, chair: str, tile: str) -> tuple[Payment, ...]:
        """A guest scores at each table that the chair touches."""
        if not (is_joker(tile) and self.options.joker_one_nation):
            return self._payments(chair, tile)
        choices = [self._payments(chair, f"{table.nation}-{gender_of(tile)}") for table in self.tables_at(chair)]
        return max(choices, key=lambda payments: sum(payment.points for payment in payments), default=())

    def _payments(self, chair: str, tile: str) -> tuple[Payment, ...]:
        room = self.with_guest(chair, tile)
        return tuple(room._payment(table) for table in self.tables_at(chair) if len(room.guests_at(table)) > 1)

    def _payment(self, table: CafeTable) -> Payment:
        guests = self.guests_at(table)
        one_nation = all(is_joker(guest) or nation_of(guest) == table.nation for guest in guests)
        doubles = one_nation and (self.options.always_double or len(guests) == len(table.chairs))
        return Payment(table, len(guests), one_nation, len(guests) * (2 if doubles else 1))


def _less(hand: Sequence[str], tile: str) -> list[str]:
    rest = list(hand)
    rest.remove(tile)
    return rest

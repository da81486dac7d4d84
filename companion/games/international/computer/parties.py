"""The guests at one table, reduced to what decides who may join them and for how much.

Playouts look this up where the rules would count the guests again. A test holds the two to the same answers.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

from companion.games.international.rules.options import CafeOptions


class GuestKind(NamedTuple):
    """A guest as one table sees them."""

    man: bool
    joker: bool
    native: bool


KINDS = [GuestKind(*traits) for traits in product((False, True), repeat=3)]
REFUSED = -1000
"""In place of points. No other table at the same chair pays enough to lift it to 0."""


class Company(NamedTuple):
    chairs: int
    guests: int = 0
    surplus: int = 0
    """Men less women."""
    either: int = 0
    """Jokers who count as either gender."""
    one_nation: bool = True


class Party:
    """Shared by all tables with the same company. Its tuples go by the index in `KINDS`."""

    def __init__(self, company: Company, options: CafeOptions) -> None:
        self._company, self._options = company, options
        self._joined: dict[int, Party] = {}
        self.pays = tuple(map(self._pays, KINDS))
        self.completes = tuple(
            company.one_nation and kind.native and company.guests + 1 == company.chairs for kind in KINDS
        )

    def _pays(self, kind: GuestKind) -> int:
        after = self._with(kind, 1)
        if abs(after.surplus) - after.either > 1:
            return REFUSED
        doubles = after.one_nation and kind.native and (self._options.always_double or after.guests == after.chairs)
        return after.guests * (1 + doubles) if after.guests > 1 else 0

    def _with(self, kind: GuestKind, count: int) -> Company:
        chairs, guests, surplus, either, one_nation = self._company
        if kind.joker and not self._options.joker_gender:
            either += count
        else:
            surplus += count if kind.man else -count
        return Company(chairs, guests + count, surplus, either, one_nation and (kind.native or kind.joker))

    def joined(self, kind: int) -> "Party":
        if kind not in self._joined:
            self._joined[kind] = party_of(self._with(KINDS[kind], 1), self._options)
        return self._joined[kind]

    def left_by(self, joker: int) -> "Party":
        return party_of(self._with(KINDS[joker], -1), self._options)


@cache
def party_of(company: Company, options: CafeOptions) -> Party:
    return Party(company, options)

"""What a turn and a game are worth, and why."""

from dataclasses import dataclass

from companion.games.international.rules.box import CafeTable
from companion.games.international.rules.tiles import nation_words
from companion.words import Phrase, Value

CHIPS = {"blue": 10, "red": 5, "black": 1}


@dataclass(frozen=True)
class Payment:
    """What one table pays for one guest."""

    table: CafeTable
    guests: int
    one_nation: bool
    points: int

    @property
    def completes(self) -> bool:
        """Filling a one-nation table shrinks the hand."""
        return self.one_nation and self.guests == len(self.table.chairs)

    @property
    def words(self) -> Phrase:
        gaps: dict[str, Value] = {
            "nation": nation_words(self.table.nation),
            "guests": self.guests,
            "points": self.points,
        }
        if self.points > self.guests:
            return Phrase("{nation}, {guests} guests of one nation: {points}", gaps)
        return Phrase("{nation}, {guests} guests: {points}", gaps)


@dataclass(frozen=True)
class Receipt:
    payments: tuple[Payment, ...] = ()
    bar: int = 0
    shrinks: int = 0
    """By how much the hand size falls."""

    @property
    def points(self) -> int:
        return sum(payment.points for payment in self.payments) + self.bar

    @property
    def chips(self) -> dict[str, int]:
        """The fewest chips to take, or for a loss to pay."""
        chips, owed = {}, abs(self.points)
        for colour, worth in CHIPS.items():
            chips[colour], owed = divmod(owed, worth)
        return {colour: count for colour, count in chips.items() if count}


@dataclass(frozen=True)
class Account:
    """One player's line of the score sheet."""

    tables: int = 0
    bar: int = 0
    deductions: int = 0
    """Zero or less."""

    @property
    def total(self) -> int:
        return self.tables + self.bar + self.deductions

"""Pawns and cards."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from companion.words import Phrase, Player


class Animal(StrEnum):
    GAZELLE = "gazelle"
    LION = "lion"
    HIPPO = "hippo"


@dataclass(frozen=True, order=True)
class Pawn:
    colour: str
    animal: Animal

    @classmethod
    def named(cls, name: str) -> Self:
        colour, _, animal = name.partition("-")
        return cls(colour, Animal(animal))

    @property
    def name(self) -> str:
        return f"{self.colour}-{self.animal}"

    @property
    def words(self) -> Phrase:
        owner = {"player": Player(self.colour)}
        return {
            Animal.GAZELLE: Phrase("{player}'s gazelle", owner),
            Animal.LION: Phrase("{player}'s lion", owner),
            Animal.HIPPO: Phrase("{player}'s hippo", owner),
        }[self.animal]


ROAR = "hippo-roar"
BACKS = tuple(f"back-{animal}" for animal in Animal)
BACK_WORDS = {
    "back-gazelle": Phrase("a gazelle card"),
    "back-lion": Phrase("a lion card"),
    "back-hippo": Phrase("a hippo card"),
}
_CARD_NAME = re.compile(r"(gazelle|lion|hippo)-([0-9]{1,2})(?:-([0-9]{1,2}))?")


@dataclass(frozen=True)
class Card:
    """What a card does. Its name says so: `lion-1-4` moves a lion one to four spaces."""

    animal: Animal
    least: int
    most: int
    roars: bool = False
    """Then the distances are those of an opposing lion, backwards."""

    @classmethod
    def named(cls, name: str, longest_roar: int) -> Self:
        if name == ROAR:
            return cls(Animal.HIPPO, 1, longest_roar, roars=True)
        if parts := _CARD_NAME.fullmatch(name):
            least, most = int(parts[2]), int(parts[3] or parts[2])
            if 0 < least <= most or most == least == 0:
                return cls(Animal(parts[1]), least, most)
        raise ValueError(f'"{name}" is no card: name one like lion-1, lion-1-4, gazelle-0 or {ROAR}')

    @property
    def grazes(self) -> bool:
        return self.most == 0

    @property
    def label(self) -> str:
        """The numbers that are printed on it."""
        return str(self.most) if self.least == self.most else f"{self.least}-{self.most}"

    @property
    def words(self) -> Phrase:
        if self.roars:
            return Phrase("Hippo roar")
        if self.grazes:
            return Phrase("Grazing")
        numbers = {"numbers": self.label}
        return {
            Animal.GAZELLE: Phrase("Gazelle {numbers}", numbers),
            Animal.LION: Phrase("Lion {numbers}", numbers),
            Animal.HIPPO: Phrase("Hippo {numbers}", numbers),
        }[self.animal]


def back_of(card: Card) -> str:
    return f"back-{card.animal}"

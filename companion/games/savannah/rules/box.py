"""The track and the deck, which differ from box to box, and the options, which differ from game to game."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from companion.games.description import COLOURS, Data
from companion.games.savannah.rules.pieces import ROAR, Animal, Card
from companion.words import Phrase

Copies = Annotated[int, Field(ge=0, le=50)]


class SavannahOptions(Data):
    memory: bool = False
    """The discards are turned over as they lie, not shuffled."""
    short_deck: bool = False


class SavannahBox(Data):
    cafe: int = Field(default=22, ge=4, le=99)
    """The last space of the track."""
    starts: dict[Animal, int] = Field(default={Animal.GAZELLE: 1, Animal.LION: 2, Animal.HIPPO: 3})
    deck: dict[str, Copies] = Field(
        default={"gazelle-0": 6, "gazelle-1-9": 3, "lion-1": 3, "lion-1-4": 6, "hippo-1-2": 6, ROAR: 3}, max_length=30
    )
    short_deck_leaves_out: dict[str, Copies] = Field(default={"gazelle-0": 2, "gazelle-1-9": 1})
    longest_roar: int = Field(default=8, ge=1, le=99)
    hand: int = Field(default=3, ge=0, le=10)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if set(self.starts) != set(Animal) or not all(1 <= space < self.cafe for space in self.starts.values()):
            last = {"last": self.cafe - 1}
            raise ValueError(Phrase("The gazelle, the lion and the hippo each need a start from 1 to {last}.", last))
        if all(card.grazes or card.roars for card in self.cards.values()):
            raise ValueError(Phrase("The deck needs a card that moves an animal forward."))
        if sum(self.deck.values()) <= self.hand * len(COLOURS):
            dealt = {"dealt": self.hand * len(COLOURS)}
            raise ValueError(Phrase("The deck needs more cards than the {dealt} that are dealt.", dealt))
        return self

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {name: Card.named(name, self.longest_roar) for name, copies in self.deck.items() if copies}

    def in_play(self, options: SavannahOptions) -> Counter[str]:
        """How many copies of each card a game uses."""
        return Counter(self.deck) - Counter(self.short_deck_leaves_out if options.short_deck else {})

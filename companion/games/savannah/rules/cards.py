"""Where the cards are, as far as an attentive player can know."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Cards:
    deck: tuple[str | None, ...]
    """The coming draws, next first. None is a card that nobody can know."""
    pile: tuple[str | None, ...] = ()
    """The discards, first played first. None only where the players keep the order secret."""
    drawn: bool = False
    """The player whose turn it is has drawn already: they took the last card, and turned the pile over at once."""
    counted: bool = True
    """False if there are discards under `pile` that nobody saw. They are still counted with the deck."""
    secret: bool = False
    """All but the top discard has been veiled."""

    @property
    def top(self) -> str | None:
        return self.pile[-1] if self.pile else None

    @property
    def must_recycle(self) -> bool:
        return bool(self.pile) and not self.deck and not self.drawn

    @property
    def may_recycle(self) -> bool:
        """The deck is empty, or this turn's draw empties it."""
        return bool(self.pile) and (len(self.deck) <= (0 if self.drawn else 1) or not self.counted)

    def after_turn(self, card: str) -> Self:
        """A turn takes the deck's top card, whoever gets it, and discards one."""
        return replace(self, deck=self.deck if self.drawn else self.deck[1:], pile=(*self.pile, card), drawn=False)

    def recycled(self, *, shuffled: bool) -> Self:
        """Turned over as they lie, the first card discarded is the first drawn."""
        if not self.pile:
            return self
        deck = (None,) * len(self.pile) if shuffled else self.pile
        if not self.counted:
            return replace(self, deck=self.deck + deck, pile=(), counted=True)
        if not self.may_recycle:
            # The count has gone wrong. No card leaves the game, and the larger heap is the one to believe.
            deck = deck + (None,) * len(self.deck) if len(deck) > len(self.deck) else self.deck + deck
        return replace(self, deck=deck, pile=(), drawn=len(self.deck) == 1)

    def joined(self, top: str | None) -> Self:
        """As someone finds them who comes to the table in mid-game. With no discards, the deck is whole."""
        return replace(self.after_turn(top), counted=False) if top else self

    def with_pile(self, pile: tuple[str, ...]) -> Self:
        """What the pile has gained was drawn from the deck, and what it has lost is still there."""
        gained = len(pile) - len(self.pile)
        return replace(self, deck=(None,) * -gained + self.deck[max(gained, 0) :], pile=pile, counted=True)

    def redealt(self, returned: int, dealt: int, *, shuffled: bool) -> Self:
        """Some cards go under the deck, and some are dealt from its top. If it runs out, the pile is turned over."""
        deck, pile = self.deck + (None,) * returned, self.pile
        if dealt > len(deck):
            deck, pile = deck + ((None,) * len(pile) if shuffled else pile), ()
        return replace(self, deck=deck[dealt:], pile=pile)

    def veiled(self) -> Self:
        """Only the top discard can be seen."""
        pile = (None,) * (len(self.pile) - 1) + self.pile[-1:]
        return replace(self, deck=(None,) * len(self.deck), pile=pile, secret=True)

"""Deals the cards that a player cannot see, in a way that fits all that they can."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from companion.games.computer import InView
from companion.games.savannah.rules.pieces import back_of
from companion.games.savannah.rules.position import Race


@dataclass(frozen=True)
class Deal:
    hands: list[list[str]]
    """By seat. Each has the cards in view first, in their sorted order."""
    draws: list[str]
    """The deck from its top, then the deck that will follow it."""


class Dealer:
    def __init__(self, race: Race, in_view: InView, *, has_drawn: bool) -> None:
        """`has_drawn` says that the player on turn holds the turn's extra card already."""
        for chore in race.chores_due:
            race = race.after(chore)
        self._race = race
        self._backs = {name: back_of(card) for name, card in race.box.cards.items()}
        deck = [*race.cards.deck[has_drawn and not race.cards.drawn :]]
        if deck and in_view.deck_top and self._backs.get(deck[0] or "") != in_view.deck_top:
            deck[0] = in_view.deck_top
        if not has_drawn and (race.cards.drawn or not deck):
            # The last card of a deck that has just been replaced is in neither the new deck nor the discards.
            deck.insert(0, None)

        self._slots: list[str | None] = []
        """Every card's place, with its face or back if that is known: the hands, the deck, the discards."""
        self._hands: list[slice] = []
        for player in race.players:
            size = race.box.hand + (has_drawn and player == race.turn)
            shown = sorted(in_view.hands.get(player, ()))
            self._hands.append(slice(len(self._slots), len(self._slots) + max(size, len(shown))))
            self._slots += [*shown, *[None] * (size - len(shown))]
        self._deck = slice(len(self._slots), len(self._slots) + len(deck))
        self._slots += [*deck, *race.cards.pile]

        self._unseen = sorted((race.box.in_play(race.options) - Counter(filter(None, self._slots))).elements())
        hidden = [index for index, slot in enumerate(self._slots) if slot not in self._backs]
        # Places that show a back come first, so that no other takes the last card with that back.
        self._hidden = sorted(hidden, key=lambda index: self._slots[index] is None)
        moved = [self._has_moved(player) for player in race.players]
        self._picked_over = {
            index for hand, has in zip(self._hands, moved, strict=True) if has for index in range(hand.start, hand.stop)
        }
        self._lingers = {name: 1 / (2 if card.roars else 1 + card.most) for name, card in race.box.cards.items()}
        """How likely a card is to be left in a hand: players spend those that go far, and wait with a roar."""

    def _has_moved(self, player: str) -> bool:
        starts = self._race.box.starts
        return any(pawn.colour == player and space != starts[pawn.animal] for pawn, space in self._race.spaces.items())

    def deal(self, luck: Random) -> Deal:
        cards = [slot or "" for slot in self._slots]
        unseen = self._unseen.copy()
        for index in self._hidden:
            back = cards[index]
            fitting = [card for card in unseen if self._backs[card] == back] if back else unseen
            if not fitting:
                # A card was misread, so the count is out. What lies in view still holds.
                cards[index] = luck.choice([card for card, its in self._backs.items() if its == back] or [*self._backs])
                continue
            if index in self._picked_over:
                [cards[index]] = luck.choices(fitting, [self._lingers[card] for card in fitting])
            else:
                cards[index] = fitting[int(luck.random() * len(fitting))]
            unseen.remove(cards[index])
        draws = cards[self._deck.start :]
        if not self._race.options.memory:
            draws = cards[self._deck] + sorted(draws, key=lambda _: luck.random())
        return Deal([cards[hand] for hand in self._hands], draws)

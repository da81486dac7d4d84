"""The rules of Savannah Café."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Self

from companion.games.game import Breach, Chore, Joined, Layout, PlayersChanged, Position, Resynced, Step, TurnClaimed
from companion.games.savannah.rules.box import SavannahBox, SavannahOptions
from companion.games.savannah.rules.cards import Cards
from companion.games.savannah.rules.fouls import breach_of
from companion.games.savannah.rules.moves import CardsShown, DiscardsSet, Play, Recycled
from companion.games.savannah.rules.pieces import Animal, Pawn, back_of
from companion.games.savannah.rules.track import Track
from companion.words import Phrase


@dataclass(frozen=True)
class Race(Track, Position):
    options: SavannahOptions
    players: tuple[str, ...]
    turn: str
    cards: Cards
    open_hands: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Those that have been shown. No rule looks at them, since a swap changes them unseen."""

    @classmethod
    def start(cls, players: tuple[str, ...], options: SavannahOptions, box: SavannahBox) -> Self:
        spaces = {Pawn(colour, animal): box.starts[animal] for colour in players for animal in Animal}
        undealt = box.in_play(options).total() - box.hand * len(players)
        return cls(box, spaces, options, players, players[0], Cards(deck=(None,) * undealt))

    @property
    def over(self) -> bool:
        return self.box.cafe in self.spaces.values()

    @property
    def winners(self) -> tuple[str, ...]:
        """The first animal in the café wins at once."""
        return tuple(dict.fromkeys(pawn.colour for pawn in self.pawns_on(self.box.cafe)))

    def rank_of(self, player: str) -> int:
        """From 1, by the leading animal and then by the others. Players who are level share a rank."""

        def spaces(colour: str) -> list[int]:
            return sorted((self.spaces[Pawn(colour, animal)] for animal in Animal), reverse=True)

        return 1 + sum(spaces(other) > spaces(player) for other in self.players)

    @property
    def progress(self) -> dict[str, int]:
        """The space of each player's leading animal."""
        return {colour: max(self.spaces[Pawn(colour, animal)] for animal in Animal) for colour in self.players}

    @property
    def layout(self) -> Layout:
        layout: dict[str, tuple[str, ...]] = {str(space): () for space in sorted(self.spaces.values())}
        for pawn, space in self.spaces.items():
            layout[str(space)] += (pawn.name,)
        return layout

    @property
    def unseen(self) -> dict[str, int]:
        """How many of each card are not on the discards."""
        discarded = Counter(self.cards.pile)
        return {card: max(copies - discarded[card], 0) for card, copies in self.box.in_play(self.options).items()}

    @property
    def coming_draws(self) -> tuple[str, ...]:
        """The deck from its top, once it is a pile that was turned over unshuffled, and no unknown card comes first."""
        return tuple(card for card in takewhile(bool, self.cards.deck) if card)

    def may_top_the_deck(self, back: str) -> bool:
        """Whether this back fits the coming draws, before the draw of the player on turn or after it."""
        nearest = self.coming_draws[:2]
        return len(nearest) < 2 or any(back_of(self.box.cards[name]) == back for name in nearest)

    @property
    def chores_due(self) -> tuple[Chore, ...]:
        return (Recycled(),) if self.cards.must_recycle else ()

    def plays(self, card: str) -> list[Play]:
        """Every legal way for the player whose turn it is to play this card."""
        reach = self.reach(self.turn, card)
        moves = [Play(self.turn, card, pawn, space) for pawn, spaces in reach.items() for space in spaces]
        return moves or [Play(self.turn, card)]

    def legal_moves(self) -> Iterator[Play]:
        """Hands are face down, so any card may be the next."""
        if not self.over:
            for card in self.box.in_play(self.options):
                yield from self.plays(card)

    def breach(self, move: Play) -> Breach | None:
        return self.untimely(move) or breach_of(self, move)

    def after(self, step: Step) -> Self:
        match step:
            case Play():
                return self._after_play(step)
            case Recycled():
                return replace(self, cards=self.cards.recycled(shuffled=not self.options.memory))
            case DiscardsSet(pile):
                return replace(self, cards=self.cards.with_pile(pile))
            case CardsShown(hands):
                return replace(self, open_hands={**self.open_hands, **dict(hands)})
            case PlayersChanged(players):
                return self._reseated(players)
            case TurnClaimed(player):
                return replace(self, turn=player)
            case Joined(pieces, turn, card):
                return replace(self.after(Resynced(pieces, turn)), cards=self.cards.joined(card))
            case Resynced(pieces, turn):
                found = {name: int(place) for place, name in pieces}
                return replace(
                    self, turn=turn, spaces={pawn: found.get(pawn.name, at) for pawn, at in self.spaces.items()}
                )
        raise TypeError(f"Savannah Café has no {step}")

    def replayed(self, step: Step, was: Self) -> Step | None:
        match step:
            case Play(pawn=Pawn() as pawn) if step.to == self.spaces[pawn]:
                return Play(step.player, step.card)
            case Recycled() if was.cards.must_recycle:
                # Nobody need have seen it: it is booked when the deck runs out, wherever that now is.
                return step if self.cards.must_recycle else None
            case Recycled() if was.cards.may_recycle:
                return step if self.cards.may_recycle else None
        return step

    def handed_on(self, move: Play, was: Self) -> Play:
        """The same card and as many steps. A roar at the new player's own lion was one at the other's."""
        if move.pawn is None:
            return Play(self.turn, move.card)
        roars = self.box.cards[move.card].roars
        swapped = {self.turn: move.player} if roars else {move.player: self.turn}
        pawn = replace(move.pawn, colour=swapped.get(move.pawn.colour, move.pawn.colour))
        to = self.spaces[pawn] + move.to - was.spaces[move.pawn]
        return Play(self.turn, move.card, pawn, min(max(to, self.box.starts[pawn.animal]), self.box.cafe))

    @property
    def possible(self) -> bool:
        return len(self.pawns_on(self.box.cafe)) <= 1

    @property
    def options_fault(self) -> Phrase | None:
        if self.options.short_deck and len(self.players) > 2:
            return Phrase("The short deck is for two players. Switch it off, or play with two.")
        return None

    def _reseated(self, players: tuple[str, ...]) -> Self:
        """Whoever leaves takes their animals off the track. A late-comer's begin at the start."""
        pawns = [Pawn(colour, animal) for colour in players for animal in Animal]
        spaces = {pawn: self.spaces.get(pawn, self.box.starts[pawn.animal]) for pawn in pawns}
        leaving, coming = len(set(self.players) - set(players)), len(set(players) - set(self.players))
        cards = self.cards.redealt(leaving * self.box.hand, coming * self.box.hand, shuffled=not self.options.memory)
        hands = {player: hand for player, hand in self.open_hands.items() if player in players}
        return replace(
            self, players=players, turn=self.turn_among(players), spaces=spaces, cards=cards, open_hands=hands
        )

    def _after_play(self, move: Play) -> Self:
        spaces = dict(self.spaces)
        if move.pawn:
            spaces |= dict.fromkeys(self.eaten_by(move), self.box.starts[Animal.GAZELLE])
            spaces[move.pawn] = min(max(move.to, 1), self.box.cafe)
        cards, hands = self.cards.after_turn(move.card), self._hands_after(move)
        return replace(self, spaces=spaces, cards=cards, turn=self.left_of(move.player), open_hands=hands)

    def _hands_after(self, move: Play) -> Mapping[str, tuple[str, ...]]:
        """An open hand stays known only if it was shown with the turn's card in it."""
        hands = dict(self.open_hands)
        held = [*hands.pop(move.player, ())]
        if len(held) > self.box.hand and move.card in held:
            held.remove(move.card)
            hands[move.player] = tuple(held)
        return hands

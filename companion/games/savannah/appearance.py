"""How a turn of Savannah Café shows: a card on the discards, and one pawn on another space."""

from collections import Counter
from collections.abc import Sequence

from companion.games.appearance import Appearance, Arrival
from companion.games.game import Chore
from companion.games.savannah.rules.moves import Play, Recycled
from companion.games.savannah.rules.pieces import Animal, Pawn
from companion.games.savannah.rules.position import Race
from companion.words import Phrase, Value

DISCARDS = "discards"
MISCOUNT = 3
"""Spaces. Nobody goes further than this beyond their card by counting wrongly."""


class RaceAppearance(Appearance[Race]):
    pile = DISCARDS
    named_pieces = True

    def pieces(self, position: Race) -> set[str]:
        return {pawn.name for pawn in position.spaces}

    def moves(self, position: Race, player: str, card: str | None, arrivals: Sequence[Arrival]) -> list[Play]:
        assert card
        plays = [Play(player, card, Pawn.named(arrival.piece), int(arrival.place)) for arrival in arrivals]
        return plays or [Play(player, card)]

    def chance(self, position: Race, card: str | None, place: str, piece: str) -> float:
        pawn = Pawn.named(piece)
        if pawn.colour != position.turn and pawn.animal is not Animal.LION:
            return 0.0
        odds = {card: 1.0} if card else self.odds(position)
        return sum(odds[name] for name in odds if int(place) in position.reach(position.turn, name).get(pawn, ()))

    def displaced(self, position: Race, place: str, piece: str) -> bool:
        pawn, lion = Pawn.named(piece), position.spaces[Pawn(position.turn, Animal.LION)]
        if pawn.animal is not Animal.GAZELLE or pawn.colour == position.turn:
            return False
        leap = max((card.most for card in position.box.cards.values() if card.animal is Animal.LION), default=0)
        return int(place) == position.box.starts[pawn.animal] and lion < position.spaces[pawn] <= lion + leap

    def mistakes(self, position: Race, foul: Play) -> int:
        if foul.pawn is None:
            # The player forgets to move, and the next one does not notice.
            return 2
        if any(foul.to in position.reach(foul.player, name).get(foul.pawn, ()) for name in position.box.cards):
            # The player took the card for another.
            return 1
        card, forward = position.box.cards[foul.card], foul.to - position.spaces[foul.pawn]
        steps, animal = (-forward, Animal.LION) if card.roars else (forward, card.animal)
        wrong_pawn = ((foul.pawn.colour == foul.player) == card.roars) + (foul.pawn.animal is not animal)
        return max(wrong_pawn + (not card.least <= steps <= card.most) + (steps > card.most + MISCOUNT), 1)

    def top(self, position: Race) -> str | None:
        return position.cards.top

    def odds(self, position: Race) -> dict[str, float]:
        """A card cannot be played from the discards, nor from deep in a deck whose order is known."""
        cards, copies = position.cards, position.box.in_play(position.options)
        out_of_reach = Counter((*cards.pile, *cards.deck[0 if cards.drawn else 1 :]))
        left = {card: max(count - out_of_reach[card], 0) for card, count in copies.items()}
        total = sum(left.values()) or 1
        return {card: count / total for card, count in left.items()}

    def gathered(self, position: Race) -> tuple[Chore, bool]:
        return Recycled(), position.cards.may_recycle

    def put(self, position: Race, piece: str, place: str) -> Phrase:
        if place == DISCARDS:
            return Phrase("The top discard should be {card}.", {"card": position.box.cards[piece].words})
        pawn = Pawn.named(piece)
        gaps: dict[str, Value] = {"pawn": pawn.words, "space": int(place)}
        if pawn.animal is Animal.GAZELLE and int(place) == position.box.starts[pawn.animal]:
            return Phrase("Send {pawn} home to {space}.", gaps)
        return Phrase("Put {pawn} on {space}.", gaps)

"""The pawns on the track: how far a card takes them, and who gets eaten."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.savannah.rules.box import SavannahBox
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Animal, Pawn


@dataclass(frozen=True)
class Track:
    box: SavannahBox
    spaces: Mapping[Pawn, int]

    def pawns_on(self, space: int) -> list[Pawn]:
        return [pawn for pawn, standing in self.spaces.items() if standing == space]

    def reach(self, player: str, card_name: str) -> dict[Pawn, range]:
        """The pawns that a card lets a player move, and the spaces on which each may stop."""
        card = self.box.cards[card_name]
        if card.grazes:
            return {}
        if card.roars:
            den = self.box.starts[Animal.LION]
            lions = {pawn: at for pawn, at in self.spaces.items() if pawn.animal is Animal.LION and at > den}
            return {lion: range(max(at - card.most, den), at) for lion, at in lions.items() if lion.colour != player}
        pawn = Pawn(player, card.animal)
        nearest, furthest = (min(self.spaces[pawn] + steps, self.box.cafe) for steps in (card.least, card.most))
        return {pawn: range(nearest, furthest + 1)}

    def eaten_by(self, move: Play) -> list[Pawn]:
        """A lion eats the opposing gazelles where a forward move ends, never those that it passes."""
        lion = move.pawn
        if lion is None or lion.animal is not Animal.LION or move.to <= self.spaces[lion]:
            return []
        return [pawn for pawn in self.pawns_on(move.to) if pawn.animal is Animal.GAZELLE and pawn.colour != lion.colour]

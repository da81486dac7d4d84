"""The computer's seat at Café International."""

from random import Random

from companion.games.computer import Computer, Draw, InView, Suggestion
from companion.games.international.computer.decision import WhichTurn
from companion.games.international.computer.reasons import reason_for
from companion.games.international.notation import tell_turn
from companion.games.international.rules.position import Cafe
from companion.games.international.touch import unknown_tiles
from companion.games.levels import Level, chosen
from companion.games.touch import Offer, Taps
from companion.words import Phrase


class CafeComputer(Computer[Cafe]):
    def hand(self, position: Cafe, player: str) -> tuple[str, ...] | None:
        hand = position.hands[player]
        return None if hand.unknown else hand.known

    def asking(self, position: Cafe, in_view: InView, draw: Draw | None, taps: Taps) -> Offer:
        question = Phrase("Draw for {player}, and lay the tiles face up. Which is tile {number} of {count}?")
        return unknown_tiles(position, position.turn, taps, question)

    def suggestion(self, position: Cafe, in_view: InView, level: Level, seed: int) -> Suggestion | None:
        """The hands lie face up, so the position holds all that is in view."""
        hand = position.hands[position.turn]
        if position.over or hand.unknown:
            return None
        decision = WhichTurn(position, hand.known)
        turn = chosen(decision, position, level, Random(seed))
        return Suggestion(turn, tell_turn(position, turn), reason_for(position, turn, decision.most_points))

"""The computer's seat at Café International."""

from random import Random

from companion.games.computer import Computer, InView, Suggestion
from companion.games.international.computer.decision import WhichTurn
from companion.games.international.computer.reasons import reason_for
from companion.games.international.notation import tell_turn
from companion.games.international.rules.position import Cafe
from companion.games.levels import Level, chosen


class CafeComputer(Computer[Cafe]):
    def suggestion(self, position: Cafe, in_view: InView, level: Level, seed: int) -> Suggestion | None:
        """The hands lie face up, so the position holds all that is in view."""
        hand = position.hands[position.turn]
        if position.over or hand.unknown:
            return None
        decision = WhichTurn(position, hand.known)
        turn = chosen(decision, position, level, Random(seed))
        return Suggestion(turn, tell_turn(position, turn), reason_for(position, turn, decision.most_points))

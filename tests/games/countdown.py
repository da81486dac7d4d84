"""The smallest game that shared code must be able to run: take one or two of five sticks, and the last one wins."""

from dataclasses import dataclass, replace
from typing import ClassVar

from companion.games.description import Data, Game, no_such_event, seated_player
from companion.games.game import Breach, Move, Position, Resynced, TurnClaimed
from companion.validation import validated
from companion.words import Phrase, Player


@dataclass(frozen=True)
class Take(Move):
    sticks: int


class Written(Data):
    player: str
    sticks: int


@dataclass(frozen=True)
class Heap(Position):
    players: tuple
    turn: str
    left: int = 5
    last: str = ""

    @property
    def over(self):
        return self.left <= 0

    @property
    def winners(self):
        return (self.last,) if self.over else ()

    @property
    def layout(self):
        return {str(place + 1): ("stick",) for place in range(self.left)}

    def legal_moves(self):
        return (Take(self.turn, sticks) for sticks in (1, 2) if sticks <= self.left)

    def breach(self, move):
        greedy = Breach("greedy", Phrase("Take one or two."), Phrase("Put some back."))
        return self.untimely(move) or (None if move in self.legal_moves() else greedy)

    def after(self, step):
        match step:
            case TurnClaimed(player):
                return replace(self, turn=player)
            case Resynced(pieces, turn):
                return replace(self, left=len(pieces), turn=turn)
        return replace(self, left=self.left - step.sticks, last=step.player, turn=self.left_of(step.player))


class Countdown(Game):
    key = "countdown"
    title = "Countdown"
    steps: ClassVar = {"take": Take}

    def start(self, players, options, box):
        return Heap(players, players[0])

    def places(self, box):
        return list("12345")

    def pieces(self, box, players):
        return ["stick"]

    def read(self, position, event, fields):
        if event != "move":
            raise no_such_event(event)
        written = validated(Written, fields, "move")
        return Take(seated_player(position, written.player), written.sticks)

    def write(self, before, step):
        return {"event": "move", "player": step.player, "sticks": step.sticks}

    def tell(self, before, step):
        return Phrase("{player} takes {sticks}.", {"player": Player(step.player), "sticks": step.sticks})

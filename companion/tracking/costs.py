"""Everything that makes one account of the table less likely than another.

A cost is a negative log probability, in nats: 2.3 is one time in ten, 4.6 one in a hundred, 7 one in a thousand.
Plain, legal, well-seen play costs nothing.
"""

from collections.abc import Iterable
from typing import NamedTuple


class Cost(NamedTuple):
    name: str
    nats: float

    def times(self, share: float) -> "Cost":
        return Cost(self.name, self.nats * share)


def total(costs: Iterable[Cost]) -> float:
    return sum(cost.nats for cost in costs)


# The board against the record
STRAY = Cost("stray piece", 7.0)
"""A piece is surely seen where no turn put it. A fainter reading costs less: see `board.py`."""
STRAY_IN_A_TURN = Cost("stray piece beside a waiting card", 1.0)
"""Pieces are knocked at any time. That one was just as a card waits for its move is a coincidence."""
MISSING = Cost("missing piece", 5.5)
"""A piece has gone from a place in plain view."""
BURIED = Cost("buried piece", 0.7)
"""A piece does not show on a place that holds another."""
RUNNER_UP = Cost("runner-up reading", 0.8)
"""The piece is not the reader's first choice, but one that it named without saying how likely it is."""
FAINT = Cost("faint reading", 3.0)
"""A move rests on a reading of no sureness at all; a sure one costs nothing."""
TOYED = Cost("piece toyed with", 3.5)
"""A piece lay somewhere for a good while and was taken away again. A short stop costs less."""
OFF_ITS_WAY = Cost("stop that no turn makes", 1.0)
"""A piece was toyed with on a place where the turn that is due could not have put it."""
HURRIED = Cost("piece lifted again at once", 4.5)
OWED = Cost("chore left undone", 0.5)
"""A piece that a move ate or took still lies there."""
EXCUSED = Cost("piece not put back", 0.3)
"""It was out of place when watching began, or was scattered with others."""

# The pile
NUDGED = Cost("pile nudged", 2.5)
PUSHED = Cost("pile pushed aside", 6.0)
TWIN = Cost("same card again", 2.0)
"""A card on its twin, so neatly that they pass for one. To this comes how rarely this family lays cards so neatly."""
TAKEN_BACK = Cost("card taken back", 2.0)
EXCHANGED = Cost("card exchanged", 5.0)
"""For another, in one gesture. It costs half as much again once the card has lain for a while."""
MISREAD_CARD = Cost("card misread", 7.0)
"""Of a sure reading. A fainter one costs less, as a stray piece does."""
DEALING = Cost("card shown while dealing", 1.0)
LOOKED_THROUGH = Cost("pile picked up", 3.5)
SEEMED_GONE = Cost("pile seemed gone", 2.0)
"""For a moment between two cards, as it may under a pale sleeve."""
GATHERED_EARLY = Cost("pile gathered early", 5.0)
GATHERED_UNSEEN = Cost("pile gathered unseen", 4.0)
"""While it was hardly out of sight."""
GATHERED_OUT_OF_SIGHT = Cost("pile gathered out of sight", 1.5)
"""At the earlier of two times that the rules allow."""
DECK_OUTLASTS = Cost("deck lasts longer than counted", 2.0)
COVERED_CARD = Cost("card laid out of sight", 2.0)
UNSHOWN_CARD = Cost("card never shown", 8.0)
"""While the pile was in view."""
AT_ANOTHERS_PLACE = Cost("card in front of another player", 4.0)
WINNING_CARD = Cost("winning card never shown", 2.5)
WHICH_CARD = Cost("which card", 0.5)
"""For each nat of a hidden card's rarity. Players choose their cards, so the deck's make-up is only a guide."""
IDLE_DRAW = Cost("draw with no turn", 3.0)
"""The deck has given two cards, and none was played in between."""
SPENT_CARD = Cost("card that is used up", 3.0)
"""By the deck's make-up, or its known order, nobody can hold it."""

# The hands
NOT_GIVEN = Cost("tile from no hand", 8.0)
"""The player's hand has been in view since, and has not changed."""
DRAWN_AND_PLAYED = Cost("tile drawn and played unseen", 1.5)
"""By a player who had put off a draw."""
FROM_THE_BAG = Cost("tile played as it was drawn", 4.0)
"""By such a player, without its ever lying in the hand."""
MISREAD_TILE = Cost("tile misread in the hand", 3.5)
"""The hand lost another tile, or was out of sight for long enough to play this one and draw its twin."""
GIVEN_BY_ANOTHER = Cost("tile that a hand gave", 3.5)
"""And that is taken for another player's, or for a stray."""
UNSEEN_HAND = Cost("hand out of sight", 0.7)
HELD = Cost("tile held during another turn", 1.5)
TWIN_DRAWN = Cost("same tile drawn", 1.5)
SPARE_TILE = Cost("tile that went nowhere", 4.0)
"""It left the hand and was drawn for, and the move does not use it."""
DREW_BETWEEN = Cost("draw between two tiles", 3.0)

# Turns
EARLY = Cost("piece before its card", 1.0)
SENT_AHEAD = Cost("piece displaced before the move", 5.0)
"""Once the move that would displace it is overdue. At first it costs a tenth of this."""
BEGUN = Cost("turn begun", 2.0)
"""A legal first part of a turn waits for the rest. To this comes how unlikely it is to be allowed."""
WAITING = Cost("card waits for its move", 1.0)
QUEUED = Cost("card waits behind another", 2.5)
OVERTAKEN = Cost("played past", 3.0)
"""A turn was played after something else had happened, which an earlier turn does not account for."""
STOPPED_SHORT = Cost("turn ended early", 2.0)
"""The player could have added to it, and no hand shows a draw."""
HIDDEN_MOVE = Cost("move out of sight", 2.5)
UNSEEN_STOP = Cost("piece moved twice out of sight", 1.5)
FOUL = Cost("foul", 4.0)
FURTHER_MISTAKE = Cost("further mistake", 2.0)
FOUL_UPON_FOUL = Cost("second foul in a round", 1.0)
"""More likely the record is wrong."""
FOUL_AFTER_THE_DRAW = Cost("foul after the draw", 4.0)
"""More likely the tile was knocked."""
FAINT_FOUL = Cost("foul with a faint tile", 6.0)
"""More likely it is no tile at all."""
FOUL_THAT_UNDOES = Cost("foul that undoes a move", 2.0)
"""More likely that move was taken back."""
LET_STAND = Cost("foul let stand", 1.5)
"""Most fouls are mended before the next turn. A skipped player seldom is."""
SKIPPED = Cost("player skipped", 6.0)
"""Each further one costs a quarter of this."""
AFTERTHOUGHT = Cost("piece apart from a whole turn", 3.0)
"""It moved well before or after a card that moves nothing."""
MISSED_TURN = Cost("turn not seen", 3.0)
"""A hand gave a tile and drew another, and the board never showed it. To this comes `SPARE_TILE`."""
FOUND_LATE = Cost("tile of a missed turn found", 1.5)

# When no play explains the table
SCATTERED = Cost("pieces scattered", 10.0)
LAID_OUT_ANEW = Cost("table changed in the break", 5.0)
ADOPTED = Cost("table taken as it lies", 3.5)
TURN_LOST = Cost("turn order lost", 3.0)

"""How sure the referee must be, and for how long, before it says something."""

from collections.abc import Hashable

LEAD = 1.4
"""Nats by which moves must lead all that disagree to be booked at once, and a foul all innocent accounts together."""
CULPRIT_LEAD = 5.5
"""And by which a foul must lead the same turn as another player's, for its player to be named."""
DOUBT_SECONDS = 1.5
"""Most doubts clear up as a hand leaves, so a narrower lead must last this long."""
REVISION_SECONDS = 4.0
"""And this long to withdraw a move that has been shown, or to book one that ended out of sight."""
FOUL_SECONDS = 3.0
"""A pawn counted along the track, or a tile tried on a chair, does not lie still for this long."""
FINISH_SECONDS = 1.5
"""Time for second thoughts about a finishing turn, before the players start to clear the board."""
LAST_DRAW_SECONDS = 20.0
"""How long the end waits for the hands to add up. After that, the players are asked for their leftover tiles."""
SCATTERED_SECONDS = 4.0
"""Longer than a foul takes, since a list interrupts the whole table."""
STRAY_SECONDS = 7.0
"""Longer still for one piece: it may be moved, rightly or wrongly, before its card is shown."""
MISLAID_SECONDS = 20.0
"""A pile that is out of sight for this long is under something, or has left its place."""
BLIND_SECONDS = 2.0
"""A head bent over the board is not worth a message."""


class Stopwatch:
    """For how long one and the same thing has been so."""

    def __init__(self) -> None:
        self._what: Hashable = None
        self._since = 0.0

    def read(self, what: Hashable, t: float) -> float:
        """None is nothing at all, and stops the watch."""
        if what is None or what != self._what:
            self._what, self._since = what, t
        return t - self._since

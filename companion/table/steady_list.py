"""Keeps the list of what to put where from flickering while hands move over the table."""

from dataclasses import replace

from companion.tracking.patience import Stopwatch
from companion.tracking.verdict import Phase, Verdict

STEADY_SECONDS = 1.5
"""A piece that is being moved along, or a hand that passes, changes the list for less than this."""


class SteadyList:
    def __init__(self) -> None:
        self._differing = Stopwatch()

    def shown(self, verdict: Verdict, before: Verdict, t: float) -> Verdict:
        """The verdict with the list that is on the page, until another has lasted. A change of phase shows at once."""
        listing = verdict.phase is before.phase and verdict.phase in (Phase.WAITING, Phase.LOST)
        differs = listing and before.errands and verdict.errands != before.errands and verdict.record is before.record
        seconds = self._differing.read(repr(verdict.errands) if differs else None, t)
        return (
            replace(verdict, errands=before.errands, seen=before.seen)
            if differs and seconds < STEADY_SECONDS
            else verdict
        )

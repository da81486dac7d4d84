"""When each mishap strikes."""

from random import Random

from companion.practice.mishaps import Mishap, Mishaps

FIRST_BY = 24
"""Every mishap is first due by this turn, so that a short game has it too."""
TURNS_APART = {
    Mishap.FOUL: 10,
    Mishap.PLAYING_ON: 25,
    Mishap.SKIPPED_PLAYER: 60,
    Mishap.SPARED_GAZELLE: 40,
    Mishap.TOYING: 12,
    Mishap.TAKE_BACK: 18,
    Mishap.SECOND_THOUGHTS: 16,
    Mishap.COUNTING: 8,
    Mishap.PAWN_BEFORE_CARD: 10,
    Mishap.LATE_GAZELLE: 2,
    Mishap.STACKED_DISCS: 8,
    Mishap.FALLEN_PAWN: 16,
    Mishap.HIDDEN_TURNS: 35,
    Mishap.RESTING_HAND: 10,
    Mishap.STRAIGHTENING: 12,
    Mishap.MUG: 40,
    Mishap.BUMPED_BOARD: 40,
    Mishap.BAD_FRAMES: 12,
}
"""On average. The others strike once in a game."""


class Luck:
    def __init__(self, mishaps: Mishaps, rng: Random) -> None:
        self._rng = rng
        self._due = {
            mishap: rng.randint(1, min(TURNS_APART.get(mishap, FIRST_BY), FIRST_BY)) for mishap in sorted(mishaps)
        }
        self._recurring = mishaps & TURNS_APART.keys()
        self.turn = 0

    def force(self, mishap: Mishap) -> None:
        self._due[mishap] = self.turn

    def is_due(self, mishap: Mishap) -> bool:
        return self._due.get(mishap, self.turn + 1) <= self.turn

    def strikes(self, mishap: Mishap) -> bool:
        """Ask only when it could happen: a mishap that is due waits for its chance."""
        if not self.is_due(mishap):
            return False
        del self._due[mishap]
        if mishap in self._recurring:
            self._due[mishap] = self.turn + round(TURNS_APART[mishap] * self._rng.uniform(0.5, 1.5))
        return True

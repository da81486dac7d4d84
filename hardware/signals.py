"""What the status light and the buzzer say, and how. Each differs in rhythm, since there is only one colour."""

from enum import StrEnum

BEAT_SECONDS = 0.1
"""A pattern gives one level, from 0 to 1, for each beat."""


class Status(StrEnum):
    IDLE = "idle"
    WATCHING = "watching"
    CANT_SEE = "cant-see"
    FOUL = "foul"
    WON = "won"
    NEEDS_A_HAND = "needs-a-hand"
    """The computer waits for someone to move its pieces."""


_SWELL = tuple(beat / 15 for beat in range(15))

LIGHT: dict[Status, tuple[float, ...]] = {
    Status.IDLE: (1,) + (0,) * 39,  # A blip every four seconds: switched on, and nothing to do.
    Status.WATCHING: (1,),
    Status.NEEDS_A_HAND: (1,) * 9 + (0,) * 3,  # A slow wink, and the computer's own light winks too.
    Status.CANT_SEE: (1, *reversed(_SWELL), *_SWELL[1:]),  # Slow breathing, which accuses nobody.
    Status.FOUL: (1, 1, 0, 0),  # Urgent, yet under the three flashes a second that can trigger a seizure.
    Status.WON: (1, 0, 1, 0, 1, 1, 1, 1, 1, 1) + (0,) * 10,  # Short, short, long, and a rest.
}
"""Repeated for as long as the status lasts."""

SOUND: dict[Status, tuple[float, ...]] = {
    Status.FOUL: (1, 1, 1, 0),
    Status.WON: (1, 0, 1, 0, 1, 1, 1, 1, 0),
}
"""Played once, as the status begins. "I can't see" is silent, so that it is never taken for a foul."""

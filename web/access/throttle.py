"""Slows down whoever guesses at the pairing code."""

import math
import threading
import time
from collections.abc import Callable

FREE_TRIES = 3
"""For slips of the finger."""
FIRST_WAIT_SECONDS = 2
LONGEST_WAIT_SECONDS = 300
MOST_ADDRESSES = 1024
"""More than a home network has. Past it, the address that tried longest ago is forgotten."""


class Throttle:
    """Each address waits twice as long after each further try. The tablet next to it does not wait."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._tries: dict[str, tuple[int, float]] = {}

    def begin(self, address: str) -> int:
        """The seconds still to wait, or 0 if the try may go ahead. It then counts at once, so none slips in beside."""
        with self._lock:
            now = self._clock()
            tries, next_at = self._tries.get(address, (0, now))
            if now < next_at:
                return math.ceil(next_at - now)
            tries += 1
            wait = 0 if tries < FREE_TRIES else min(FIRST_WAIT_SECONDS << (tries - FREE_TRIES), LONGEST_WAIT_SECONDS)
            self._tries.pop(address, None)
            self._tries[address] = (tries, now + wait)
            if len(self._tries) > MOST_ADDRESSES:
                del self._tries[next(iter(self._tries))]
            return 0

    def succeeded(self, address: str) -> None:
        with self._lock:
            self._tries.pop(address, None)

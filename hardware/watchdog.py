"""Tells systemd that the service is up, and keeps saying so for as long as it is true (see sd_notify(3))."""

import logging
import math
import os
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

BEATS_A_PERIOD = 4
"""So that one slow answer does not cost a restart."""

log = logging.getLogger(__name__)


class Pulse:
    """A thread's promise to come back within so many seconds. One that hangs or dies breaks it."""

    def __init__(self) -> None:
        self._due = math.inf

    def expect_within(self, seconds: float) -> None:
        self._due = time.monotonic() + seconds

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() > self._due


@contextmanager
def watchdog(is_alive: Callable[[], bool]) -> Iterator[None]:
    """Enter once the server listens. If `is_alive` hangs or stays false, systemd restarts the service.

    Outside systemd this does nothing.
    """
    stopping = threading.Event()
    period = int(os.environ.get("WATCHDOG_USEC", 0)) / 1e6

    def beat() -> None:
        while not stopping.wait(period / BEATS_A_PERIOD):
            if is_alive():
                _notify("WATCHDOG=1")

    _notify("READY=1")
    if period:
        threading.Thread(target=beat, name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        _notify("STOPPING=1")


def _notify(message: str) -> None:
    if not (address := os.environ.get("NOTIFY_SOCKET")):
        return
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.sendto(message.encode(), "\0" + address[1:] if address.startswith("@") else address)
    except OSError as error:
        log.warning("systemd could not be told %s: %s", message, error)

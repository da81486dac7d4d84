"""The files through which the unprivileged service and the network helper, which is root, talk to each other.

The service leaves requests in its own folder under /run, as it does for switching off. The helper trusts none of them.
"""

import os
import stat
import time
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import ClassVar, Self

from boltons.fileutils import atomic_save
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hardware.wifi.profiles import Hotspot, Network, Security

ROOT = Path("/")
HOTSPOT_FILE = "etc/table-companion/hotspot.json"
MOST_BYTES = 2**16
EARLIEST_DATE, LATEST_DATE = 1_735_689_600, 4_102_444_800
"""2025 and 2100, in seconds since 1970. A tablet that says otherwise has lost the date too."""


class State(StrEnum):
    UNAVAILABLE = "unavailable"
    """There is no NetworkManager, or no Wi-Fi that is switched on."""
    SEARCHING = "searching"
    JOINING = "joining"
    JOINED = "joined"
    HOTSPOT = "hotspot"


class Letter(BaseModel):
    """A small JSON file at a fixed place."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)
    place: ClassVar[str]
    permissions: ClassVar[int] = 0o600

    def write(self) -> None:
        with atomic_save(str(ROOT / self.place), file_perms=self.permissions, overwrite_part=True) as file:
            file.write(self.model_dump_json().encode())

    @classmethod
    def read(cls) -> Self | None:
        """None unless it is a plain file that holds what it should: root follows no link, and waits on no pipe."""
        if not os.path.lexists(ROOT / cls.place):
            return None
        with suppress(OSError, ValidationError):
            descriptor = os.open(ROOT / cls.place, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
            try:
                if stat.S_ISREG(os.fstat(descriptor).st_mode):
                    return cls.model_validate_json(os.read(descriptor, MOST_BYTES))
            finally:
                os.close(descriptor)
        return None

    @classmethod
    def take(cls) -> Self | None:
        if (letter := cls.read()) is not None:
            (ROOT / cls.place).unlink(missing_ok=True)
        return letter


class JoinRequest(Letter):
    place = "run/table-companion/join"
    network: Network


class ScanRequest(Letter):
    place = "run/table-companion/scan"


class DateRequest(Letter):
    place = "run/table-companion/date"
    seconds: float = Field(ge=EARLIEST_DATE, le=LATEST_DATE)


class Playing(Letter):
    place = "run/table-companion/playing"
    until: float
    """On the monotonic clock, which all processes share and which setting the date does not move."""


class Nearby(BaseModel):
    name: str
    signal: int
    """From 0 to 100."""
    security: Security


class Failure(BaseModel):
    name: str
    wrong_password: bool


class WifiStatus(Letter):
    place = "run/table-companion-network/status"
    permissions = 0o644
    state: State = State.UNAVAILABLE
    name: str | None = None
    """Of the network that is joined, or being joined."""
    nearby: tuple[Nearby, ...] = ()
    scans: int = 0
    failure: Failure | None = None
    """Of the last request to join."""
    knows_date: bool = False


def game_is_on() -> bool:
    playing = Playing.read()
    return playing is not None and time.monotonic() < playing.until


def hotspot() -> Hotspot | None:
    """None on a machine where the installer made none, and for a user who may not know its password."""
    try:
        return Hotspot.model_validate_json((ROOT / HOTSPOT_FILE).read_bytes())
    except (OSError, ValidationError):
        return None

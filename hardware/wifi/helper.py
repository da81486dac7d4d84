"""Keeps the Pi within a tablet's reach, and does what the service asks for but may not do itself."""

import logging
import time
from contextlib import suppress

from hardware.wifi.exchange import DateRequest, Failure, JoinRequest, ScanRequest, State, WifiStatus, game_is_on
from hardware.wifi.network_manager import Link, NetworkError, NetworkManager
from hardware.wifi.profiles import Network

WAIT_SECONDS = 60
"""For a known network, before the hotspot opens."""
JOINING_SECONDS = 30
"""More, for a network that is being joined just then."""
UNUSED_SECONDS = 300
"""After which a hotspot with nobody on it makes way for a look around: a Pi starts sooner than a router."""
LOOK_SECONDS = 15
LINK_SECONDS = 5
"""Between two questions to NetworkManager."""
FAREWELL_SECONDS = 2
"""For the page's answer to reach the tablet, before the network that it is on goes away."""

log = logging.getLogger(__name__)


class Helper:
    """`step` is called about once a second. It never leaves a network while a game is on."""

    def __init__(self, manager: NetworkManager) -> None:
        self._manager = manager
        self._status = WifiStatus()
        self._link_due = time.monotonic()
        self._open_at = time.monotonic() + WAIT_SECONDS
        self._look_at = time.monotonic() + UNUSED_SECONDS
        self._last_profile = ""
        self._was_on_a_network = False
        self._status.write()
        with suppress(NetworkError):
            manager.forget_trial()

    def step(self) -> None:
        try:
            if (date := DateRequest.take()) and not self._knows_date():
                time.clock_settime(time.CLOCK_REALTIME, date.seconds)
                self._publish(knows_date=True)
            if (request := JoinRequest.take()) and not game_is_on():
                self._join(request.network)
            if ScanRequest.take():
                self._scan(afresh=not game_is_on())
            if time.monotonic() >= self._link_due:
                self._link_due = time.monotonic() + LINK_SECONDS
                self._stay_reachable(self._manager.link())
                self._publish(knows_date=self._knows_date())
        except NetworkError as error:
            log.warning("%s", error)

    def _stay_reachable(self, link: Link) -> None:
        now = time.monotonic()
        self._publish(state=link.state)
        if link.state is State.JOINED and link.profile != self._last_profile:
            self._scan(afresh=False)
            self._last_profile = link.profile
        if link.state is State.HOTSPOT:
            self._open_at, self._was_on_a_network = now, False
            self._look_around_if_unused(link)
        elif link.state is State.JOINED or link.wired:
            self._open_at, self._was_on_a_network = now + WAIT_SECONDS, True
        elif link.state is not State.UNAVAILABLE:
            # A router that restarts in the middle of a game is waited for: the tablets will go back to it.
            waits_for_router = self._was_on_a_network and game_is_on()
            if now >= self._open_at + JOINING_SECONDS * (link.state is State.JOINING) and not waits_for_router:
                self._open_hotspot()

    def _look_around_if_unused(self, link: Link) -> None:
        if time.monotonic() < self._look_at:
            return
        self._look_at = time.monotonic() + UNUSED_SECONDS
        if not (game_is_on() or self._manager.has_guests(link.device)):
            self._manager.close_hotspot()
            self._open_at = time.monotonic() + LOOK_SECONDS
            self._publish(state=State.SEARCHING)

    def _open_hotspot(self) -> None:
        self._open_at = time.monotonic() + WAIT_SECONDS  # In case it fails.
        with suppress(NetworkError):
            self._scan(afresh=True)  # The last chance: a radio that is a hotspot cannot look for others.
        self._manager.open_hotspot()
        self._look_at, self._last_profile = time.monotonic() + UNUSED_SECONDS, ""
        self._publish(state=State.HOTSPOT, name=None)

    def _join(self, network: Network) -> None:
        before = self._manager.link()
        self._publish(state=State.JOINING, name=network.name, failure=None)
        time.sleep(FAREWELL_SECONDS)
        self._link_due, self._last_profile = 0, ""
        try:
            self._manager.join(network)
        except NetworkError as error:
            self._publish(name=None, failure=Failure(name=network.name, wrong_password=error.is_wrong_password))
            self._go_back(before)

    def _go_back(self, before: Link) -> None:
        if before.state is State.JOINED:
            with suppress(NetworkError):
                self._manager.activate(before.profile)
                return
        if not before.wired or before.state is State.HOTSPOT:
            self._open_hotspot()

    def _scan(self, *, afresh: bool) -> None:
        if self._status.state is State.HOTSPOT:
            name, nearby = None, self._status.nearby
        else:
            name, nearby = self._manager.scan(afresh=afresh)
        self._publish(name=name, nearby=nearby, scans=self._status.scans + 1)

    def _knows_date(self) -> bool:
        return self._status.knows_date or self._manager.has_network_time()

    def _publish(self, **changes: object) -> None:
        if (status := self._status.model_copy(update=changes)) != self._status:
            self._status = status
            status.write()

"""NetworkManager, through `nmcli` and its folder of profiles. Needs root."""

import os
import subprocess
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from boltons.fileutils import atomic_save

from hardware.errors import DeviceError
from hardware.wifi import exchange
from hardware.wifi.exchange import Nearby, State
from hardware.wifi.profiles import HOTSPOT_UUID, Hotspot, Network, Security, is_name

PROFILES = "etc/NetworkManager/system-connections"
TRIAL = "trial"
CONNECT_SECONDS = 45
MOST_NEARBY = 30


class NetworkError(DeviceError):
    @property
    def is_wrong_password(self) -> bool:
        """NetworkManager asks for another password, and there is nobody to give one."""
        return "Secrets were required" in str(self)


@dataclass(frozen=True)
class Link:
    state: State = State.UNAVAILABLE
    device: str = ""
    profile: str = ""
    """The UUID of the Wi-Fi's active profile."""
    wired: bool = False


def run(*command: str) -> str:
    try:
        done = subprocess.run(
            command, capture_output=True, timeout=CONNECT_SECONDS + 10, env=os.environ | {"LC_ALL": "C"}, check=False
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NetworkError(str(error)) from error
    if done.returncode:
        raise NetworkError(done.stderr.decode(errors="replace").strip())
    return done.stdout.decode(errors="replace")


class NetworkManager:
    def __init__(self, run: Callable[..., str] = run) -> None:
        self._run = run

    def link(self) -> Link:
        try:
            devices = self._rows("TYPE,STATE,CON-UUID,DEVICE", "device", "status")
        except NetworkError:
            return Link()
        wired = any(kind == "ethernet" and state.startswith("connected") for kind, state, *_ in devices)
        links = [
            Link(_state(state, profile), device, profile, wired)
            for kind, state, profile, device in devices
            if kind == "wifi" and state not in ("unavailable", "unmanaged")
        ]
        return min(links, key=lambda link: link.state is State.SEARCHING, default=Link(wired=wired))

    def scan(self, *, afresh: bool) -> tuple[str | None, tuple[Nearby, ...]]:
        """The name of the network in use, and those that can be joined, the strongest first."""
        rescan = "yes" if afresh else "no"
        rows = self._rows("ACTIVE,SSID-HEX,SIGNAL,SECURITY", "device", "wifi", "list", "--rescan", rescan)
        in_use, nearby = None, dict[str, Nearby]()
        for active, octets, signal, flags in sorted(rows, key=lambda row: -int(row[2])):
            with suppress(ValueError):  # A name that is not UTF-8 could not be shown.
                name = bytes.fromhex(octets).decode()
                in_use = name if active == "yes" else in_use
                if is_name(name) and (security := _security(flags.split())):
                    nearby.setdefault(name, Nearby(name=name, signal=int(signal), security=security))
        return in_use, tuple(nearby.values())[:MOST_NEARBY]

    def has_guests(self, device: str) -> bool:
        """Whether any device is on the hotspot."""
        return bool(self._run("iw", "dev", device, "station", "dump").strip())

    def has_network_time(self) -> bool:
        with suppress(NetworkError):
            return self._run("timedatectl", "show", "--property=NTPSynchronized", "--value").strip() == "yes"
        return False

    def open_hotspot(self) -> None:
        self._reload()  # The installer may have written its profile since NetworkManager started.
        self.activate(HOTSPOT_UUID)

    def close_hotspot(self) -> None:
        self._run("nmcli", "connection", "down", "uuid", HOTSPOT_UUID)

    def activate(self, profile: str) -> None:
        self._run("nmcli", "--wait", str(CONNECT_SECONDS), "connection", "up", "uuid", profile)

    def join(self, network: Network) -> None:
        """The profile is kept only once it has worked, so a mistyped password never replaces a good one."""
        trial = str(uuid.uuid4())
        _write_profile(TRIAL, network.profile(trial))
        try:
            self._reload()
            self.activate(trial)
            _profile_path(TRIAL).replace(_profile_path(network.name.encode().hex()))
        finally:
            _profile_path(TRIAL).unlink(missing_ok=True)
            self._reload()

    def forget_trial(self) -> None:
        """One is left if the plug was pulled while a network was being tried."""
        if _profile_path(TRIAL).exists():
            _profile_path(TRIAL).unlink()
            self._reload()

    def _reload(self) -> None:
        self._run("nmcli", "connection", "reload")

    def _rows(self, fields: str, *command: str) -> list[list[str]]:
        lines = self._run("nmcli", "--terse", "--fields", fields, *command).splitlines()
        return [line.split(":", fields.count(",")) for line in lines]


def install_hotspot() -> None:
    """Make the hotspot's name and password, unless an earlier installation has, and write its profile."""
    if (hotspot := exchange.hotspot()) is None:
        hotspot = Hotspot.new()
        _write(exchange.ROOT / exchange.HOTSPOT_FILE, hotspot.model_dump_json(indent=2))
    _write_profile("hotspot", hotspot.profile())


def _state(state: str, profile: str) -> State:
    if state.startswith("connected"):
        return State.HOTSPOT if profile == HOTSPOT_UUID else State.JOINED
    return State.JOINING if state.startswith("connecting") else State.SEARCHING


def _security(flags: list[str]) -> Security | None:
    """None for a network that wants a user name, or is too old to be safe."""
    if "802.1X" in flags or "WEP" in flags:
        return None
    if "WPA1" in flags or "WPA2" in flags:
        return Security.WPA2
    return Security.WPA3 if "WPA3" in flags else None if flags else Security.OPEN


def _profile_path(key: str) -> Path:
    return exchange.ROOT / PROFILES / f"table-companion-{key}.nmconnection"


def _write_profile(key: str, text: str) -> None:
    _write(_profile_path(key), text)


def _write(path: Path, text: str) -> None:
    """NetworkManager ignores a profile that anyone but root can read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_save(str(path), file_perms=0o600, overwrite_part=True) as file:
        file.write(text.encode())

"""A stand-in for NetworkManager, `iw` and `timedatectl`, which answers as their command lines do. Nothing is run."""

import re
from configparser import ConfigParser
from dataclasses import dataclass

from hardware.wifi.network_manager import PROFILES, NetworkError
from hardware.wifi.profiles import HOTSPOT_UUID


@dataclass
class Router:
    password: str
    flags: str = "WPA2"
    signal: int = 70


def parsed(text):
    """A profile's name, password and all its settings, from our file or from the one that nmcli prints."""
    profile = ConfigParser(interpolation=None, comment_prefixes=())
    profile.read_string(text)

    def unescaped(value):
        return "\\".join(part.replace("\\s", " ") for part in value.split("\\\\"))

    ssid = profile["wifi"]["ssid"]
    in_octets = re.fullmatch(r"(\d+;)+", ssid)
    name = bytes(map(int, ssid[:-1].split(";"))).decode() if in_octets else unescaped(ssid).replace("\\;", ";")
    return name, unescaped(profile.get("wifi-security", "psk", fallback="")), profile


class World:
    """The routers in range, the radio, and a clock that passes only when it is waited for."""

    CLOCK_REALTIME = 0

    def __init__(self, root):
        self.folder = root / PROFILES
        self.now = 1000.0
        self.routers, self.loaded, self.commands = {}, {}, []
        self.active = self.date = None
        self.radio_is_on = True
        self.wired = self.guests = self.has_network_time = False

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def clock_settime(self, clock, seconds):
        self.date = seconds

    @property
    def on(self):
        """The network that the radio is on, after it has lost or found one by itself."""
        if self.active not in self.loaded or not self._works(self.active):
            self.active = next((key for key in self.loaded if key != HOTSPOT_UUID and self._works(key)), None)
        return "hotspot" if self.active == HOTSPOT_UUID else self.active and self.loaded[self.active][0]

    def reboot(self):
        self.active = None
        self._reload()

    def run(self, *command):
        self.commands.append(command)
        match command:
            case ("nmcli", "--terse", "--fields", "TYPE,STATE,CON-UUID,DEVICE", "device", "status"):
                state = "connected" if self.on else "disconnected" if self.radio_is_on else "unavailable"
                return (
                    f"wifi:{state}:{self.active or ''}:wlan0\nloopback:connected (externally):1:lo\n"
                    "wifi-p2p:disconnected::p2p-dev-wlan0\n"
                    f"ethernet:{'connected' if self.wired else 'unavailable'}::eth0\n"
                )
            case ("nmcli", "--terse", "--fields", "ACTIVE,SSID-HEX,SIGNAL,SECURITY", "device", "wifi", "list", *_):
                return "".join(
                    f"{'yes' if name == self.on else 'no'}:{name.encode().hex().upper()}:{one.signal}:{one.flags}\n"
                    for name, one in ({} if self.on == "hotspot" else self.routers).items()
                )
            case ("nmcli", "connection", "reload"):
                self._reload()
            case ("nmcli", "--wait", _, "connection", "up", "uuid", key):
                self._activate(key)
            case ("nmcli", "connection", "down", "uuid", key) if key == self.active:
                self.active = None
            case ("iw", "dev", "wlan0", "station", "dump"):
                return "Station 02:00:00:00:00:01 (on wlan0)\n" * self.guests
            case ("timedatectl", "show", *_):
                return "yes\n" if self.has_network_time else "no\n"
            case _:
                raise AssertionError(command)
        return ""

    def _reload(self):
        files = [file for file in self.folder.glob("*.nmconnection") if file.stat().st_mode & 0o077 == 0]
        profiles = [parsed(file.read_text()) for file in files]
        self.loaded = {profile["connection"]["uuid"]: (name, password) for name, password, profile in profiles}

    def _works(self, key):
        name, password = self.loaded[key]
        in_range = key == HOTSPOT_UUID or (name in self.routers and self.routers[name].password == password)
        return self.radio_is_on and in_range

    def _activate(self, key):
        self.sleep(5)
        self.active = key if self._works(key) else None
        if self.active is None:
            found = self.loaded[key][0] in self.routers
            reason = "Secrets were required, but not provided" if found else "The Wi-Fi network could not be found"
            raise NetworkError(f"Error: Connection activation failed: {reason}")

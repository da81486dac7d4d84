"""Networks as NetworkManager's profile files. A name or a password goes into such a file, and never into a command."""

import re
import secrets
from enum import StrEnum
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator
from segno import QRCode
from segno.helpers import make_wifi

HOTSPOT_UUID = "6c1f0c57-3a0b-4b8e-9d55-7ab1ec0f0a11"
HOTSPOT_ADDRESS = "10.42.0.1"
PASSWORD_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""Without those that are read as one another."""
PASSWORD_LENGTH = 12
"""59 bits, since whoever overhears a tablet joining can guess at leisure."""
MOST_NAME_BYTES = 32
CONTROL = re.compile(r"[\x00-\x1f\x7f]")


class Security(StrEnum):
    OPEN = "open"
    WPA2 = "wpa-psk"
    WPA3 = "sae"


def is_name(name: str) -> bool:
    return 0 < len(name.encode()) <= MOST_NAME_BYTES and not CONTROL.search(name)


def is_password(password: str, security: Security) -> bool:
    """WPA2 takes a phrase of 8 to 63 bytes or the key in hexadecimal. WPA3 takes a shorter phrase too."""
    if security is Security.OPEN:
        return not password
    least = 8 if security is Security.WPA2 else 1
    is_phrase = least <= len(password.encode()) <= 63 and not CONTROL.search(password)
    return is_phrase or bool(re.fullmatch("[0-9a-fA-F]{64}", password))


class Network(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    name: str
    password: str = ""
    security: Security = Security.WPA2
    hidden: bool = False

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if not (is_name(self.name) and is_password(self.password, self.security)):
            raise ValueError("no Wi-Fi network can have this name and password")
        return self

    def profile(self, uuid: str) -> str:
        sections = {
            "connection": {"id": _escaped(self.name), "uuid": uuid, "type": "wifi"},
            "wifi": {"ssid": _octets(self.name), "mode": "infrastructure", "hidden": str(self.hidden).lower()},
        }
        if self.security is not Security.OPEN:
            sections["wifi-security"] = {"key-mgmt": self.security, "psk": _escaped(self.password)}
        return _keyfile(sections)


class Hotspot(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    version: Literal[1] = 1
    name: str
    password: str

    @classmethod
    def new(cls) -> Self:
        """The name has a number, since two tables may meet at one club."""
        password = "".join(secrets.choice(PASSWORD_LETTERS) for _ in range(PASSWORD_LENGTH))
        return cls(name=f"Table Companion {1000 + secrets.randbelow(9000)}", password=password)

    def qr_code(self) -> QRCode:
        """A phone's camera offers to join on seeing it."""
        return make_wifi(self.name, self.password, "WPA")

    def profile(self) -> str:
        connection = {"id": "Table Companion hotspot", "uuid": HOTSPOT_UUID, "type": "wifi", "autoconnect": "false"}
        wpa2 = {"key-mgmt": Security.WPA2, "proto": "rsn;", "pairwise": "ccmp;", "group": "ccmp;"}
        return _keyfile(
            {
                "connection": connection,
                "wifi": {"ssid": _octets(self.name), "mode": "ap", "band": "bg"},
                # pmf=1 is off: some Pis' chips cannot protect management frames as an access point, and open none.
                "wifi-security": {**wpa2, "pmf": "1", "psk": _escaped(self.password)},
                "ipv4": {"method": "shared", "address1": f"{HOTSPOT_ADDRESS}/24"},
                "ipv6": {"method": "disabled"},
            }
        )


def _keyfile(sections: dict[str, dict[str, str]]) -> str:
    return "\n".join(
        f"[{section}]\n" + "".join(f"{key}={value}\n" for key, value in values.items())
        for section, values in sections.items()
    )


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace(" ", "\\s")


def _octets(name: str) -> str:
    return "".join(f"{octet};" for octet in name.encode())

"""The addresses and QR codes with which other devices find the table."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from flask import current_app, request

from companion.storage.pairing import Pairing, invitation
from hardware import network


@dataclass(frozen=True)
class Invitation:
    addresses: list[str]
    code: str

    @property
    def qr(self) -> str:
        return drawn(segno.make_qr(invitation(self.addresses[0], self.code)))

    @property
    def camera_qr(self) -> str:
        """It leads to a plain page first, which prepares the phone's owner for the secure one's warning."""
        return drawn(segno.make_qr(f"{invitation(self.addresses[0], self.code)}&camera"))


def invite() -> Invitation:
    """First the address that works for this tablet, unless it is the machine's word for itself."""
    pairing: Pairing = current_app.extensions["pairing"]
    host = urlsplit(request.host_url).hostname
    here = [] if host in ("localhost", "127.0.0.1", "::1") else [this_address("http")]
    return Invitation(list(dict.fromkeys([*here, *network.urls(port())])), pairing.code)


def port() -> int:
    return urlsplit(request.host_url).port or (443 if request.is_secure else 80)


def this_address(scheme: str) -> str:
    """The address that the caller used, over `http` or `https`. Both have the same port."""
    return network.url(urlsplit(request.host_url).hostname or "", port(), scheme)


def drawn(qr: segno.QRCode) -> str:
    return qr.svg_data_uri(scale=6, light="white")

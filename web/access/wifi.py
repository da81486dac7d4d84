"""The Wi-Fi page, and the date that a tablet lends to a Pi with no clock. Both only ask the network helper."""

import time

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from companion.errors import BadInputError
from companion.storage.errors import NotFoundError
from companion.words import Phrase
from hardware.network import local_name, url
from hardware.wifi import exchange
from hardware.wifi.exchange import DateRequest, JoinRequest, Letter, ScanRequest, State, WifiStatus
from hardware.wifi.profiles import HOTSPOT_ADDRESS, MOST_NAME_BYTES, Network, Security, is_name, is_password
from web.access.invitations import drawn, port
from web.answers import body, voice

routes = Blueprint("wifi", __name__)

SCAN_SECONDS = 20
NO_HELPER = Phrase("This machine's Wi-Fi cannot be changed from here. Use its own settings.")


@routes.app_template_global()
def wifi_status() -> WifiStatus | None:
    """None unless this is an installed Pi."""
    return WifiStatus.read()


@routes.app_template_global()
def wants_date() -> bool:
    status = WifiStatus.read()
    return status is not None and not status.knows_date


@routes.get("/wifi")
def page(problem: Phrase | str = "") -> str:
    hotspot = exchange.hotspot()
    return render_template(
        "access/wifi.html",
        status=_status(),
        problem=voice().say(problem),
        game_is_on=exchange.game_is_on(),
        hotspot=hotspot,
        hotspot_qr=hotspot and drawn(hotspot.qr_code()),
        hotspot_address=url(HOTSPOT_ADDRESS, port()),
    )


@routes.post("/wifi")
def join() -> ResponseReturnValue:
    status = _status()
    try:
        if status.state is State.UNAVAILABLE:
            raise BadInputError(NO_HELPER)
        if exchange.game_is_on():
            raise BadInputError(Phrase("A game is being played. Pause or finish it before changing the network."))
        network = _network(status)
        _send(JoinRequest(network=network))
    except BadInputError as error:
        return page(error.words), 422
    name = local_name()
    return render_template("access/joining.html", name=network.name, address=name and url(name, port()))


@routes.post("/wifi/scan")
def scan() -> ResponseReturnValue:
    """Answers when the list is fresh."""
    scans, deadline = _status().scans, time.monotonic() + SCAN_SECONDS
    _send(ScanRequest())
    while _status().scans == scans and time.monotonic() < deadline:
        time.sleep(0.2)
    return {}


@routes.post("/date")
def date() -> ResponseReturnValue:
    if not _status().knows_date:
        try:
            _send(DateRequest.model_validate(body()))
        except ValidationError as error:
            raise BadInputError(Phrase("This device's date is wrong. Set it in the device's settings.")) from error
    return {}


def _status() -> WifiStatus:
    if (status := WifiStatus.read()) is None:
        raise NotFoundError(NO_HELPER)
    return status


def _network(status: WifiStatus) -> Network:
    name = request.form.get("name") or request.form.get("other", "").strip()
    password = request.form.get("password", "")
    if not is_name(name):
        raise BadInputError(
            Phrase("Choose a network, or type a name of up to {most} letters.", {"most": MOST_NAME_BYTES})
        )
    seen = next((nearby for nearby in status.nearby if nearby.name == name), None)
    security = seen.security if seen else Security.WPA2 if password else Security.OPEN
    password = "" if security is Security.OPEN else password
    if not is_password(password, security):
        raise BadInputError(Phrase("A Wi-Fi password has 8 to 63 letters. Check it, and try again."))
    return Network(name=name, password=password, security=security, hidden=seen is None)


def _send(letter: Letter) -> None:
    try:
        letter.write()
    except OSError as error:
        raise BadInputError(NO_HELPER) from error

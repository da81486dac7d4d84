"""The Devices page: where a tablet joins, and where the family invites, unpairs and switches off."""

import re
from urllib.parse import urlsplit

import segno
from flask import Blueprint, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.errors import BadInputError
from companion.storage.pairing import Pairing, invitation
from companion.words import Phrase
from hardware import network, power
from hardware.errors import DeviceError
from web.access.attempts import Attempts
from web.access.guard import public, remember_device
from web.access.refusal import refusal
from web.answers import voice

LONGEST_NAME = 40
KINDS = re.compile("iPad|iPhone|Android|Windows|Mac|Linux")


class PairingPage:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._attempts = Attempts()
        self.blueprint = Blueprint("pairing", __name__)
        self.blueprint.get("/pair")(self.page)
        self.blueprint.post("/pair")(self.join)
        self.blueprint.post("/unpair")(self.unpair)
        self.blueprint.post("/switch-off")(self.switch_off)

    @public
    def page(self, problem: Phrase | str = "") -> str:
        problem = voice().say(problem)
        if not g.trusted:
            return render_template("pairing.html", step="join", problem=problem, longest_name=LONGEST_NAME)
        addresses, code = _addresses(), self._pairing.code
        return render_template(
            "pairing.html",
            step="invite",
            problem=problem,
            addresses=addresses,
            code=code,
            qr=addresses and segno.make_qr(invitation(addresses[0], code)).svg_data_uri(scale=6, light="white"),
            devices=self._pairing.devices,
            can_switch_off=power.can_switch_off(),
        )

    def join(self) -> ResponseReturnValue:
        address = request.remote_addr or ""
        if wait := self._attempts.begin(address):
            advice = Phrase("That was too many tries. Wait {seconds} s, then try again.", {"seconds": wait})
            return self.page(advice), 429, {"Retry-After": str(wait)}
        try:
            token = self._pair()
        except BadInputError as error:
            return self.page(error.words), 403
        self._attempts.succeeded(address)
        response = make_response(redirect("/", 303))
        remember_device(response, token)
        return response

    def unpair(self) -> ResponseReturnValue:
        self._pairing.unpair(request.form["device"])
        return redirect(url_for(".page"), 303)

    def switch_off(self) -> ResponseReturnValue:
        try:
            power.switch_off()
        except DeviceError as error:
            return refusal(409, Phrase(str(error)))
        return render_template("pairing.html", step="off")

    def _pair(self) -> str:
        kind = KINDS.search(request.user_agent.string)
        name = " ".join(request.form.get("name", "").split()) or (kind[0] if kind else "")
        if len(name) > LONGEST_NAME:
            raise BadInputError(Phrase("A device's name may have at most {count} letters.", {"count": LONGEST_NAME}))
        if "button" in request.form:
            token = self._pairing.pair_by_button(name)
            advice = Phrase("No press was noticed. Tap the power button on the Pi's panel, then try again at once.")
        else:
            token = self._pairing.pair_by_code(request.form.get("code", ""), name)
            advice = Phrase("That is not the code. Check it, and try again.")
        if token is None:
            raise BadInputError(advice)
        return token


def _addresses() -> list[str]:
    """First the one that works for this tablet, unless it is the machine's word for itself."""
    here = urlsplit(request.host_url)
    known = network.urls(here.port or 80)
    if here.hostname in ("localhost", "127.0.0.1", "::1"):
        return known
    return list(dict.fromkeys([request.host_url.rstrip("/"), *known]))

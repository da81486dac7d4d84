"""The Devices page: where a tablet joins, and where the family invites, unpairs and switches off."""

import re

from flask import Blueprint, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.errors import BadInputError
from companion.storage.pairing import Pairing
from companion.words import Phrase
from hardware import power
from hardware.errors import DeviceError
from web.access.guard import public, remember_device
from web.access.invitations import invite, this_address
from web.access.refusal import refusal
from web.access.throttle import Throttle
from web.answers import voice

LONGEST_NAME = 40
KINDS = re.compile("iPad|iPhone|Android|Windows|Mac|Linux")


class PairingPage:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self._throttle = Throttle()
        self.blueprint = Blueprint("pairing", __name__)
        self.blueprint.get("/pair")(self.page)
        self.blueprint.post("/pair")(self.join)
        self.blueprint.get("/secure")(self.secure)
        self.blueprint.post("/unpair")(self.unpair)
        self.blueprint.post("/switch-off")(self.switch_off)
        self.blueprint.add_app_template_global(invite)

    @public
    def page(self) -> ResponseReturnValue:
        """With `?camera` it leads a phone on: to the secure page, through pairing, and to its camera page."""
        if "camera" in request.args and not request.is_secure:
            onward = this_address("https") + url_for(".page", code=request.args.get("code"), camera="")
            return render_template("access/warning.html", camera=True, onward=onward)
        if "camera" in request.args and g.trusted:
            return redirect(url_for("phone.page"))
        return self._devices()

    def secure(self) -> ResponseReturnValue:
        """The way to the pages over HTTPS, where a tablet may be kept awake."""
        return render_template("access/warning.html", camera=False, onward=this_address("https"))

    def join(self) -> ResponseReturnValue:
        address = request.remote_addr or ""
        if wait := self._throttle.begin(address):
            advice = Phrase("That was too many tries. Wait {seconds} s, then try again.", {"seconds": wait})
            return self._devices(advice), 429, {"Retry-After": str(wait)}
        try:
            token = self._pair()
        except BadInputError as error:
            return self._devices(error.words), 403
        self._throttle.succeeded(address)
        response = make_response(redirect(url_for("phone.page") if "camera" in request.args else "/", 303))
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
        return render_template("access/devices.html", step="off")

    def _devices(self, problem: Phrase | str = "") -> str:
        said = voice().say(problem)
        if not g.trusted:
            return render_template("access/devices.html", step="join", problem=said, longest_name=LONGEST_NAME)
        devices, can_switch_off = self._pairing.devices, power.can_switch_off()
        return render_template(
            "access/devices.html", step="invite", problem=said, devices=devices, can_switch_off=can_switch_off
        )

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

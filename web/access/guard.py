"""Who may ask what. Every route, present or future, is closed to the network unless it is marked `@public`."""

from collections.abc import Callable, Iterable, Iterator
from ipaddress import ip_address
from typing import TypeVar
from urllib.parse import urlsplit

from flask import Flask, Response, current_app, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.storage.pairing import Pairing
from companion.words import Phrase
from hardware.network import machine_name
from web.access.limits import MOST_UPLOAD_BYTES, check_limits
from web.access.refusal import refusal
from web.answers import wants_page

View = TypeVar("View", bound=Callable[..., object])

COOKIE = "companion-device"
COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Every page that is opened renews it."""
HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain", ".fritz.box", ".speedport.ip")
"""What routers append to a machine's name. No stranger can own a name in these."""
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    # With no referrer at all, browsers would give our own forms the origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def public(view: View) -> View:
    """Lets anyone on the network GET this view, which must then give no picture and no secret."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def remember_device(response: Response, token: str) -> None:
    # Strict would hold the cookie back when the page is opened from a QR code or a link.
    response.set_cookie(COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")


class Guard:
    def __init__(self, pairing: Pairing, host_names: Iterable[str] = ()) -> None:
        self._pairing = pairing
        self._names = {"localhost", *(machine_name() + domain for domain in HOME_DOMAINS), *host_names}

    def protect(self, app: Flask) -> None:
        """Afterwards a view or template finds in `g.trusted` whether the caller may do more than watch."""
        app.config["MAX_CONTENT_LENGTH"] = MOST_UPLOAD_BYTES
        app.before_request_funcs.setdefault(None, []).insert(0, self._admit)
        app.after_request(self._finish)

    def _admit(self) -> ResponseReturnValue | None:
        g.token = request.cookies.get(COOKIE, "")
        g.device = self._pairing.device_with(g.token) if g.token else None
        g.trusted = g.device is not None or _is_from_this_machine()
        if not self._is_our_host(request.host):
            advice = Phrase("The table does not answer to this name. Use its address, or add the name to its settings.")
            return refusal(403, advice)
        if request.origin is not None and request.origin.lower() != f"{request.scheme}://{request.host}".lower():
            return refusal(403, Phrase("Another website may not use this table. Open the table's own address."))
        if g.trusted or _is_open_to_all():
            return check_limits(may_upload=g.trusted)
        if request.method == "GET" and wants_page():
            return redirect(url_for("pairing.page"))
        return refusal(403, Phrase("This device is not paired with the table. Reload the page to pair it."))

    def _is_our_host(self, host: str) -> bool:
        """A stranger's name that resolves to the Pi would make their website its own origin (DNS rebinding)."""
        try:
            name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False

    def _finish(self, response: Response) -> Response:
        response.headers.update(HEADERS)
        # Pictures must not outlive their deletion in a tablet's cache.
        response.headers.setdefault("Cache-Control", "no-store")
        if g.get("device"):
            if response.mimetype == "text/html" and "Set-Cookie" not in response.headers:
                remember_device(response, g.token)
            if response.is_streamed and not response.direct_passthrough:
                stream = response.response
                response.response = self._while_paired(response.iter_encoded(), g.token)
                response.call_on_close(getattr(stream, "close", lambda: None))
        return response

    def _while_paired(self, stream: Iterable[bytes], token: str) -> Iterator[bytes]:
        """Unpairing also ends what the device is watching."""
        for part in stream:
            if not self._pairing.device_with(token):
                return
            yield part


def _is_from_this_machine() -> bool:
    try:
        address = ip_address(request.remote_addr or "")
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _is_open_to_all() -> bool:
    if request.endpoint == "pairing.join":
        return True
    view = current_app.view_functions.get(request.endpoint or "")
    return request.method in ("GET", "HEAD") and (request.endpoint == "static" or hasattr(view, "is_public"))

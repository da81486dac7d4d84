"""The Flask application. Building it opens no device."""

from collections.abc import Iterable

from flask import Flask

from companion.storage.pairing import Pairing
from companion.table.running import RunningTable
from web.access import home_screen, wifi
from web.access.devices import PairingPage
from web.access.guard import Guard
from web.access.phone import PhonePage
from web.answers import answer_refusals
from web.api import exports, stream
from web.api import routes as api
from web.history import pages as history
from web.look import dress
from web.play import pages as play
from web.setup.routes import offer_setup


def create_app(table: RunningTable, pairing: Pairing | None = None, host_names: Iterable[str] = ()) -> Flask:
    app = Flask(__name__)
    app.extensions["table"] = table
    app.extensions["streams"] = stream.Streams()
    app.json.sort_keys = False  # type: ignore[attr-defined]  # Players are listed in turn order.
    for routes in (api.routes, exports.routes, history.routes, play.routes, stream.routes):
        app.register_blueprint(routes)
    offer_setup(app, table.folder)
    dress(app)
    answer_refusals(app)
    app.extensions["pairing"] = pairing = pairing or Pairing(table.folder)
    for routes in (PairingPage(pairing).blueprint, PhonePage().blueprint, wifi.routes, home_screen.routes):
        app.register_blueprint(routes)
    Guard(pairing, host_names).protect(app)
    return app

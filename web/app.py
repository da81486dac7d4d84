"""The Flask application. Building it opens no device."""

from flask import Flask

from companion.table.running import RunningTable
from web import api, exports, stream
from web.answers import answer_refusals


def create_app(table: RunningTable) -> Flask:
    app = Flask(__name__)
    app.extensions["table"] = table
    app.extensions["streams"] = stream.Streams()
    app.json.sort_keys = False  # type: ignore[attr-defined]  # Players are listed in turn order.
    for routes in (api.routes, exports.routes, stream.routes):
        app.register_blueprint(routes)
    answer_refusals(app)
    return app

"""What every route shares: the table, the voice in which to answer, and how a refusal is said."""

from collections.abc import Mapping
from typing import Any

from flask import Flask, current_app, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest, HTTPException

from companion.errors import BadInputError
from companion.storage.errors import CannotSaveError, DamagedError, NotFoundError
from companion.table.errors import IllegalError, SecretError, StaleError
from companion.table.messages import Damage
from companion.table.running import RunningTable
from companion.words import Phrase, Voice
from vision.errors import UnreadableError
from web.language import language, translate

STATUS: Mapping[type[Exception], int] = {SecretError: 403, NotFoundError: 404, StaleError: 409, CannotSaveError: 507}
"""Any other refusal is a 422."""

NO_SUCH_PAGE = Phrase("There is no such page. Check its address.")
NOT_UNDERSTOOD = Phrase("The table did not understand that. Reload the page, then try again.")
OUR_FAULT = Phrase("Something went wrong on the table. Try again, and restart it if that does not help.")
UNREADABLE = Phrase("This box cannot be read. It is damaged, or a newer Table Companion made it.")


def table() -> RunningTable:
    running: RunningTable = current_app.extensions["table"]
    return running


def voice(names: Mapping[str, str] | None = None) -> Voice:
    """In the caller's language, with these names or with those of the game on the table."""
    return Voice(table().view.names if names is None else names, translate, language())


def body() -> dict[str, Any]:
    """A copy of the request's JSON object."""
    try:
        sent = request.get_json()
    except (BadRequest, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise BadRequest('Send one JSON object, such as {"revision": 4}.')
    return dict(sent)


def wants_page() -> bool:
    """A browser that opens a page names HTML, though Chromium's best match is something else. A script does not."""
    return "text/html" in request.accept_mimetypes.values()


def answer_refusals(app: Flask) -> None:
    app.register_error_handler(BadInputError, _refusal)
    app.register_error_handler(DamagedError, _after_repair)
    app.register_error_handler(UnreadableError, lambda error: _refusal(BadInputError(UNREADABLE)))
    app.register_error_handler(HTTPException, _http_error)


def _after_repair(error: DamagedError) -> ResponseReturnValue:
    """A page that met damage is made again. A command has had its second try on the table."""
    if request.method != "GET":
        return _refusal(error)
    try:
        table().ask(Damage())
        return current_app.dispatch_request()
    except BadInputError as refused:
        return _refusal(refused)


def _refusal(error: BadInputError) -> ResponseReturnValue:
    if _is_for_a_person():
        return render_template("refused.html", words=voice().say(error.words)), STATUS.get(type(error), 422)
    answer: dict[str, Any] = {"error": voice().say(error.words), "revision": table().view.revision}
    if isinstance(error, IllegalError):
        answer |= {"kind": error.breach.kind, "places": error.breach.places}
    return answer, STATUS.get(type(error), 422)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    if error.response is not None:
        return error
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    status = error.code or 500
    if request.path.startswith("/api/") and not _is_for_a_person():
        return {"error": error.description}, status, headers
    words = voice().say(NO_SUCH_PAGE if status in (404, 405) else OUR_FAULT if status >= 500 else NOT_UNDERSTOOD)
    return render_template("refused.html", words=words) if _is_for_a_person() else {"error": words}, status, headers


def _is_for_a_person() -> bool:
    return request.method == "GET" and wants_page()

"""How the guard says no."""

from flask import Response, jsonify, request
from flask_babel import gettext

from companion.words import Phrase, Voice


def wants_page() -> bool:
    """Whether a person is looking at the answer, rather than a script."""
    return request.accept_mimetypes.best == "text/html"


def said(words: Phrase | str) -> str:
    return Voice(translate=gettext).say(words)


def refusal(status: int, words: Phrase | str) -> Response:
    response = Response(said(words), mimetype="text/plain") if wants_page() else jsonify(error=said(words))
    response.status_code = status
    return response

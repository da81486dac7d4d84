"""How the guard says no."""

from flask import Response, jsonify, request

from companion.words import Phrase
from web.answers import voice


def wants_page() -> bool:
    """Whether a person is looking at the answer, rather than a script."""
    return "text/html" in request.accept_mimetypes.values()


def refusal(status: int, words: Phrase | str) -> Response:
    said = voice().say(words)
    response = Response(said, mimetype="text/plain") if wants_page() else jsonify(error=said)
    response.status_code = status
    return response

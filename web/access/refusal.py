"""How the guard says no."""

from flask import Response, jsonify

from companion.words import Phrase
from web.answers import voice, wants_page


def refusal(status: int, words: Phrase | str) -> Response:
    said = voice().say(words)
    response = Response(said, mimetype="text/plain") if wants_page() else jsonify(error=said)
    response.status_code = status
    return response

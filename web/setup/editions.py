"""The shelf of taught boxes, and the practice boxes to print. The JSON routes rename, delete and export."""

import threading
from contextlib import suppress
from functools import cache

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from companion.errors import BadInputError
from companion.games.catalogue import GAMES, game_called
from companion.words import Phrase
from vision.image.pictures import jpeg, shrink
from web.answers import table
from web.setup.sent import desk, imported_edition

routes = Blueprint("editions", __name__, url_prefix="/editions")

COVER_WIDTH = 500
"""Pixels, about."""
_printing = threading.Lock()


@routes.get("")
def page() -> str:
    changed = None
    with suppress(BadInputError):  # Set-up says what is wrong with a damaged teaching.
        changed = (draft := desk().half_taught()) and draft.edition
    return render_template("setup/editions.html", boxes=table().shelf.entries(), games=GAMES, changed=changed)


@routes.post("")
def import_box() -> ResponseReturnValue:
    """Unlike a program, a person needs to be told if that adds nothing."""
    upload, known = request.files["file"], {one.id: one for one in table().shelf.entries()}
    if same := known.get(imported_edition(upload.stream, upload.filename or "")):
        name = same.name or game_called(same.game or "").title
        raise BadInputError(Phrase("This box is on the shelf already, as “{name}”.", {"name": name}))
    return {}


@routes.get("/<key>.jpg")
def cover(key: str) -> Response:
    board = table().shelf.load(key).kit.board
    bare = board.empty[board.margin : -board.margin, board.margin : -board.margin]
    return Response(jpeg(shrink(bare, max(bare.shape[1] // COVER_WIDTH, 1))), mimetype="image/jpeg")


@routes.get("/practice/<game>.pdf")
def practice_box(game: str) -> Response:
    with _printing:
        printed = _printed(game)
    headers = {"Content-Disposition": f'attachment; filename="practice-{game}.pdf"'}
    return Response(printed, mimetype="application/pdf", headers=headers)


@cache
def _printed(game: str) -> bytes:
    # Imported late, so that a table that never prints never loads the simulator.
    from companion.practice import printing
    from companion.practice.catalogue import PLAYERS

    if game not in PLAYERS:
        abort(404)
    return printing.pdf(PLAYERS[game].box(dots=printing.PRINT_DOTS))

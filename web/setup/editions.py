"""The shelf of taught boxes, and the practice boxes to print. The JSON routes rename, delete, export and import."""

import threading
from functools import cache

from flask import Blueprint, Response, abort, render_template

from companion.games.catalogue import GAMES
from vision.image.pictures import jpeg, shrink
from web.answers import table

routes = Blueprint("editions", __name__, url_prefix="/editions")

COVER_WIDTH = 500
"""Pixels, about."""
_printing = threading.Lock()


@routes.get("")
def page() -> str:
    return render_template("setup/editions.html", boxes=table().shelf.entries(), games=GAMES)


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

"""What can be taken away: games, results, editions, pictures and misread reports."""

import csv
import io
import json
import re

from flask import Blueprint, Response, send_file
from flask.typing import ResponseReturnValue

from companion.games.catalogue import GAMES
from companion.storage.errors import NotFoundError
from companion.table.commentary import transcript
from companion.words import Phrase
from web.answers import table

routes = Blueprint("exports", __name__, url_prefix="/api")

COLUMNS = ("game_id", "started", "game", "moves", "player", "name", "score", "winner", "start_player")
FORMULA_STARTS = ("=", "+", "-", "@")


@routes.get("/games/<int:number>.jsonl")
def game(number: int) -> Response:
    lines = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in transcript(table().stored(number)))
    return _download(lines.encode(), f"game-{number}.jsonl", "application/jsonl; charset=utf-8")


@routes.get("/results.csv")
def results() -> Response:
    """One row for each player of each finished game."""
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(COLUMNS)
    for result in table().log.results():
        about = (result.id, result.started, result.game, result.moves)
        for seat, (player, name) in enumerate(result.names.items()):
            score = result.scores[player] if result.scores else ""
            rows.writerow((*about, player, _as_text(name), score, int(player in result.winners), int(seat == 0)))
    # Without the byte order mark, Excel takes UTF-8 for the local code page and mangles "Zoë".
    return _download(text.getvalue().encode("utf-8-sig"), "results.csv", "text/csv; charset=utf-8")


@routes.get("/editions/<key>")
def edition(key: str) -> Response:
    data = table().shelf.exported(key)
    box = next((one for one in table().shelf.entries() if one.id == key), None)
    name = box and (box.name or (GAMES[box.game].title if box.game in GAMES else ""))
    stem = re.sub(r"[^\w'’ -]+", " ", name or "").strip() or f"box-{key}"
    response = send_file(io.BytesIO(data), "application/octet-stream", True, f"{stem}.edition", conditional=False)
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.get("/report")
def report() -> Response:
    return _download(table().report(), "misread.zip", "application/zip")


@routes.get("/picture.jpg")
def picture() -> Response:
    return _picture(table().capture.frames.preview())


@routes.get("/question.jpg")
def question_picture() -> Response:
    return _picture(table().question_picture())


@routes.delete("/pictures")
def forget_pictures() -> ResponseReturnValue:
    table().forget_pictures()
    return "", 204


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.startswith(FORMULA_STARTS) else name


def _download(data: bytes, name: str, content_type: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return Response(data, content_type=content_type, headers=headers)


def _picture(jpeg: bytes | None) -> Response:
    if jpeg is None:
        raise NotFoundError(Phrase("There is no picture now."))
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "no-store"})

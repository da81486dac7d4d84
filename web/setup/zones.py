"""The zones beside the board. They are kept relative to it, and drawn wherever it lies today."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter, ValidationError

from companion.capture.recent_frames import PREVIEW_WIDTH
from companion.errors import BadInputError
from companion.games.catalogue import game_called
from companion.games.description import COLOURS, Game
from companion.storage.setup import Corners, Setup
from companion.table.commands import Aim
from companion.table.errors import NoGameError
from companion.teaching.zones import proposed_zones
from companion.validation import validated
from companion.words import Phrase
from vision.board.pose import BoardPose
from vision.image.pictures import Array, jpeg
from vision.teaching.taps import Tap
from web.answers import table
from web.setup.sent import OUT_OF_DATE, field, inline, live_picture

routes = Blueprint("zones", __name__)

DRAGGED = TypeAdapter(dict[str, tuple[Tap, ...]])
ZONES = TypeAdapter(dict[str, Corners])
INKS = {"red": (50, 61, 207), "blue": (196, 108, 44), "green": (71, 131, 44), "yellow": (31, 188, 242)}
"""Blue, green and red of each player's zone."""
SHARED_INK = (98, 106, 29)


def zones_for(game: Game[Any], players: Sequence[str]) -> dict[str, Corners]:
    """As the page showed them just now, else as they lay last time, else as the game proposes."""
    proposed = game.teaching_plan(game.box()).zones(players) if game.teaching_plan else {}
    known = {**proposed, **_last_zones(game), **field("zones", DRAGGED, "{}")}
    try:
        return ZONES.validate_python({name: known[name] for name in game.zones(players) if name in known})
    except ValidationError as error:
        raise BadInputError(Phrase("A zone is twisted. Drag its corners until its sides do not cross.")) from error


def _last_zones(game: Game[Any]) -> dict[str, Corners]:
    match = table().view.match
    last = match.setup if match and match.setup.game == game.key else table().log.remembered(game.key)
    return last.zones if last and not last.zones_in_pixels else {}


@routes.post("/zones/board")
def board() -> ResponseReturnValue:
    """The live picture, the board's corners in it, and the zones that these players need."""
    game, picture = game_called(request.form.get("game", "")), live_picture()
    players = [colour for colour in dict.fromkeys(request.form.getlist("players")) if colour in COLOURS]
    key, match = request.form.get("edition", ""), table().view.match
    watched = "playing" in request.form and match and match.setup.edition == key
    pose = table().capture.reader.pose if watched else None
    if pose is None and (fit := table().shelf.load(key).kit.board.locator.find(picture)):
        pose = fit.pose
    zones = zones_for(game, players)
    if pose and game.teaching_plan and not (watched and match and match.setup.zones):
        teaching_plan = game.teaching_plan(validated(game.box, table().shelf.load(key).box, "box"))
        zones = proposed_zones(teaching_plan, zones, picture, pose)
    return {**inline(picture), "corners": pose and pose.corners.tolist(), "zones": zones}


@routes.get("/zones")
def page() -> ResponseReturnValue:
    match = table().view.match
    if match is None:
        return redirect("/new")
    editions = table().shelf.entries(match.setup.game)
    return render_template("setup/zones.html", setup=match.setup, game=match.game, id=match.id, editions=editions)


@routes.post("/zones")
def move() -> ResponseReturnValue:
    match = table().view.match
    if match is None:
        raise NoGameError
    if request.form.get("playing") != str(match.id):
        raise BadInputError(OUT_OF_DATE)
    zones = zones_for(match.game, match.setup.players) if "watch-zones" in request.form else {}
    table().ask(Aim(zones=zones, edition=request.form.get("edition")))
    return {"next": "/"}


@routes.get("/zones.jpg")
def drawn() -> Response:
    """Shown while a game waits to start."""
    frame, match = table().capture.frames.latest, table().view.match
    if frame is None:
        abort(404)
    scale = PREVIEW_WIDTH / frame.picture.shape[1]
    picture = cv2.resize(frame.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if match and (pose := table().capture.reader.pose):
        for name, corners in match.setup.zones.items():
            outline = (_in_picture(match.setup, pose, corners) * scale).round().astype(np.int32)
            for ink, width in (((255, 255, 255), 9), (INKS.get(name.rpartition(".")[2], SHARED_INK), 5)):
                cv2.polylines(picture, [outline], True, ink, width, cv2.LINE_AA)
    return Response(jpeg(picture), mimetype="image/jpeg")


def _in_picture(setup: Setup, pose: BoardPose, corners: Corners) -> Array:
    return np.array(corners) if setup.zones_in_pixels else pose.relative_to_picture(corners)

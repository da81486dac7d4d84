"""What the set-up pages keep asking about the live picture: how it is aimed, and what the reader sees in it."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.games.teaching_plan import TeachingPlan
from companion.teaching import learning, photos
from companion.teaching.draft import Draft
from companion.teaching.weaknesses import weaknesses
from companion.words import Listed, Phrase
from hardware.quality import measure
from vision.board.corners import board_outline
from vision.edition import Edition
from vision.errors import UnreadableError
from vision.image.pictures import Picture
from vision.image.shapes import PIECE
from vision.sight import SURE, Point
from vision.still import Still, read_photo
from vision.teaching.advice import Framing, framing
from web.answers import table, voice
from web.setup.sent import desk, inline, live_picture, offered_picture
from web.setup.steps import ready_step

routes = Blueprint("looking", __name__, url_prefix="/setup")

FRAMING_ADVICE: Mapping[Framing, Phrase] = {
    Framing.NO_BOARD: Phrase("No board shows yet. Lay it in the middle, with some table around it."),
    Framing.TIGHT: Phrase("The board touches the picture's edge. Move it to the middle, or raise the camera."),
    Framing.SMALL: Phrase("The board looks small. Lower the camera."),
    Framing.SLANTED: Phrase("The camera looks from the side. Bring it over the middle of the board."),
}
DARK = Phrase("It is too dark. Switch on a lamp.")
BLURRED = Phrase("The picture is blurred. Wipe the lens, then focus it or raise the camera.")
GLARE = Phrase("A lamp is mirrored in the picture. Move it to one side.")
MOST_RIVALS = 2
"""That are shown beside a doubtful piece. One name alone would look like a mistake."""


@routes.get("/advice")
def advice() -> ResponseReturnValue:
    """For each thing that can be wrong, what to do. Null if it is fine; absent if it is too dark to tell."""
    table().capture.settle()  # The aim page asks every second, for as long as the camera is being moved.
    picture = live_picture()
    quality, say = measure(picture), voice().say
    if quality.is_dark:
        return {"advice": {"light": say(DARK)}, "outline": None, "size": picture.shape[1::-1]}
    outline = board_outline(picture)
    found = {
        "framing": FRAMING_ADVICE.get(framing(picture, outline)),
        "focus": BLURRED if quality.is_blurred else None,
        "light": None,
        "glare": GLARE if quality.has_glare else None,
    }
    return {
        "advice": {what: words and say(words) for what, words in found.items()},
        "outline": None if outline is None else outline.tolist(),
        "size": picture.shape[1::-1],
    }


@routes.post("/learn")
def learn() -> ResponseReturnValue:
    draft, edition = _learnt()
    return {"lookalikes": [voice({}).say(each) for each in weaknesses(edition, draft.teaching_plan)]}


@routes.post("/read")
def read() -> ResponseReturnValue:
    """The picture comes back whole, since a correction sends it in again as one more teaching photo."""
    draft, edition = _learnt()
    picture = _to_check(draft)
    try:
        still = read_photo(edition, picture)
    except UnreadableError:
        return inline(picture)
    seen = [*_pieces(edition, still, draft.teaching_plan)]
    return {**inline(picture, photos.QUALITY), "corners": still.pose.corners.tolist(), "pieces": seen}


def _learnt() -> tuple[Draft, Edition]:
    draft = desk().draft
    ready_step(draft, "check")
    return draft, learning.learnt(desk(), draft)


def _to_check(draft: Draft) -> Picture:
    if "photo" in request.files or table().capture.frames.latest:
        return offered_picture()
    return desk().picture(draft.photos[next(iter(draft.taps.pieces))])


def _pieces(edition: Edition, still: Still, teaching_plan: TeachingPlan[Any]) -> Iterator[dict[str, Any]]:
    def in_picture(at: Point) -> list[float]:
        relative = edition.kit.board.window.relative(np.multiply(at, PIECE))
        return [float(side) for side in still.pose.relative_to_picture(relative)]

    for place, spot in still.places.items():
        for seen in spot.pieces:
            sure = seen.sureness >= SURE
            rivals = () if sure else seen.rivals[:MOST_RIVALS]
            yield {
                "piece": seen.piece,
                "rivals": rivals,
                "words": voice({}).say(Listed(tuple(map(teaching_plan.words, (seen.piece, *rivals))))),
                "place": place,
                "at": in_picture(seen.at),
                "sure": sure,
            }

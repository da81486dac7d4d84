"""What a tap on a teaching page does. Each runs on its request's own thread, and answers with the page to go to."""

from collections.abc import Callable
from contextlib import suppress

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from companion.errors import BadInputError
from companion.games.catalogue import game_called
from companion.table.commands import Aim
from companion.teaching import board, learning, pieces, proposals
from companion.teaching.draft import Corners, Draft
from companion.words import Phrase
from vision.teaching.taps import Tap
from web.answers import table, voice
from web.setup.sent import OUT_OF_DATE, desk, field, offered_picture
from web.setup.steps import box_name, next_address, ready_step

routes = Blueprint("teaching", __name__, url_prefix="/setup")

MARKS = TypeAdapter(dict[str, Tap])
CORNERS = TypeAdapter(Corners)


@routes.post("")
def begin() -> ResponseReturnValue:
    """Teach a new box of a game, or open an edition to change it."""
    key = request.form.get("edition")
    with desk().lock:
        draft = desk().half_taught()
        if draft and key and draft.edition == key:
            return {"next": next_address(draft)}
        if draft:
            raise BadInputError(Phrase("Another box is half taught. Finish or discard it under Set-up first."))
        if key:
            return {"next": next_address(desk().open(lambda: learning.reopened(desk(), key, table().shelf.load(key))))}
        new = Draft(game=game_called(request.form.get("game", "")).key)
        return {"next": next_address(desk().keep(lambda: new.changed(grid=new.teaching_plan.grid)))}


@routes.delete("")
def discard() -> ResponseReturnValue:
    desk().discard()
    return {}


@routes.post("/box")
def correct_box() -> ResponseReturnValue:
    draft = desk().change(lambda draft: board.with_box(draft, request.form))
    return {"next": url_for("setup.box") if "stay" in request.form else next_address(draft)}


@routes.post("/<key>/photo")
def take_photo(key: str) -> ResponseReturnValue:
    def with_photo(draft: Draft) -> Draft:
        if spread := ready_step(draft, key).spread:
            return pieces.with_photo(desk(), draft, spread, offered_picture())
        if key != "aim":
            raise BadInputError(OUT_OF_DATE)
        return board.with_empty(desk(), draft, offered_picture())

    desk().change(with_photo)
    return {"next": url_for("setup.step", key="corners" if key == "aim" else key)}


@routes.get("/track")
def track() -> ResponseReturnValue:
    """The spaces that are proposed. Nothing is kept until the family has shown where the track starts."""
    with desk().lock:
        draft = desk().draft
        ready_step(draft, "places")
        assert draft.empty
        return {"spaces": [] if draft.grid else proposals.proposed_track(draft, desk().picture(draft.empty))}


@routes.post("/<key>/marks")
def confirm_marks(key: str) -> ResponseReturnValue:
    def with_marks(draft: Draft) -> Draft:
        spread = ready_step(draft, key).spread
        photo = (draft.shots[key].photo if key in draft.shots else None) if spread else draft.empty
        if photo is None or photo.id != request.form.get("photo"):
            raise BadInputError(OUT_OF_DATE)
        if spread:
            return pieces.with_marks(desk(), draft, spread, field("marks", MARKS))
        if key == "corners":
            return board.with_corners(draft, field("marks", CORNERS))
        return board.with_places(draft, field("marks", MARKS))

    return _then_onward(with_marks)


@routes.errorhandler(pieces.BareMarksError)
def point_out(error: pieces.BareMarksError) -> ResponseReturnValue:
    """Among two dozen rings, a name alone is hard to find."""
    return {"error": voice({}).say(error.words), "marks": error.pieces}, 422


@routes.post("/corrections")
def correct() -> ResponseReturnValue:
    def with_correction(draft: Draft) -> Draft:
        ready_step(draft, "check")
        piece, at = request.form.get("piece", ""), field("at", TypeAdapter(Tap))
        return learning.with_correction(desk(), draft, offered_picture(), piece, at)

    return _then_onward(with_correction)


@routes.delete("/corrections")
def forget_corrections() -> ResponseReturnValue:
    return _then_onward(learning.without_corrections)


def _then_onward(how: Callable[[Draft], Draft]) -> ResponseReturnValue:
    return {"next": next_address(desk().change(how))}


@routes.post("/keep")
def keep() -> ResponseReturnValue:
    shelf = table().shelf
    with desk().lock:
        draft = desk().draft
        ready_step(draft, "check")
        edition = learning.learnt(desk(), draft.changed(name=request.form.get("name", "").strip() or box_name(draft)))
        if (key := draft.edition) and key in {one.id for one in shelf.entries()}:
            shelf.replace(key, edition)
        else:
            key = shelf.add(edition)
        desk().discard()
    match = table().view.match
    if match and match.setup.edition == key and not match.over:
        # If the box no longer fits the game on the table, that game goes on with what was learnt before.
        with suppress(BadInputError):
            table().ask(Aim())
            return {"next": "/"}
    return {"next": url_for("new_game.page", game=draft.game, edition=key)}

"""The play screen, the scoreboard and the rules."""

from typing import Any

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.games.catalogue import GAMES
from companion.games.description import COLOURS
from companion.table.view import MatchView, Mode, View
from companion.validation import validated
from hardware import power
from web.access.guard import public
from web.answers import table
from web.api.stream import event_stream
from web.play.amending import amendment
from web.play.arranging import arrangement
from web.play.mending import mendable, mending
from web.play.picks import Picks, entering
from web.play.playing import for_the_computer, may_say_done, touched, watched, with_hints
from web.play.scene import changes

routes = Blueprint("play", __name__)


@routes.get("/")
def screen() -> ResponseReturnValue:
    view = table().view
    match = view.match
    if match is None:
        return redirect("/new" if table().shelf.entries() or table().log.remembered() else "/setup")
    picks = Picks.still_valid(request.args.get("picks", ""), match, view.revision)
    return render_template(
        "play/screen.html",
        view=view,
        match=match,
        picks=picks,
        colours=COLOURS,
        **_doing(view, match, picks),
        may_say_done=may_say_done(match),
        put_back=changes(match.undone.take_off, match.undone.put_on) if match.undone else [],
        can_switch_off=power.can_switch_off(),
    )


def _doing(view: View, match: MatchView, picks: Picks) -> dict[str, Any]:
    if picks.step is not None and (amending := amendment(match, picks, table().preview)):
        return {"amending": amending, "scene": amending.scene}
    if arranging := arrangement(match, picks):
        return {"arranging": arranging, "scene": arranging.scene}
    if (picks.mending or match.mode is Mode.LOST) and not match.position.over:
        mended = mending(match, picks)
        return {"mending": mended, "scene": mended.scene}
    by_touch = match.mode in (Mode.TOUCH, Mode.ENDED) or (view.camera.fault and match.mode is Mode.CANT_SEE)
    in_play = by_touch or (match.mode is Mode.WATCHING and not match.foul)
    if in_play and (turn := match.computer) and match.game.computer and not (by_touch and picks.overruling):
        scene = for_the_computer(match, picks, turn, match.game.computer)
        confirm = entering(match, turn.move) if by_touch and turn.move else None
        return {"scene": mendable(match, picks, scene), "computer": turn, "by_touch": by_touch, "confirm": confirm}
    scene = with_hints(match, touched(match, picks) if by_touch else watched(match))
    return {"scene": mendable(match, picks, scene)}


@routes.get("/scoreboard")
@public
def scoreboard() -> str:
    view = table().view
    return render_template(
        "play/scoreboard.html", view=view, match=view.match, scene=view.match and watched(view.match)
    )


@routes.get("/scoreboard/events")
@public
def news() -> Response:
    """It only says that something has changed. Each page then fetches itself again, with its own picks and rights."""
    return event_stream(lambda view: str(view.revision))


@routes.get("/rules")
def rules() -> str:
    match = table().view.match
    key = request.args.get("game", match.setup.game if match else "")
    game = GAMES.get(key) or next(iter(GAMES.values()))
    playing = match.setup if match and match.setup.game == game.key else None
    box = validated(game.box, playing.box if playing else {}, "box")
    options = validated(game.options, playing.options if playing else {}, "options")
    return render_template("rules.html", games=GAMES.values(), game=game, box=box, options=options, playing=playing)

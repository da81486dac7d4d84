"""The JSON routes: the state, the players' commands, and the shelf of editions."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from companion.errors import BadInputError
from companion.games.catalogue import GAMES
from companion.storage.setup import Setup
from companion.table import commands as ask
from companion.table.errors import SecretError
from companion.table.messages import EditionDeleted
from companion.table.view import View
from companion.validation import validated
from web.answers import body, table, voice
from web.api.state import state
from web.setup.family_box import corrected_box
from web.setup.sent import desk, imported_edition

routes = Blueprint("api", __name__, url_prefix="/api")

COMMANDS: Mapping[str, type[ask.Command]] = {
    "done": ask.Done,
    "undo": ask.Undo,
    "redo": ask.Redo,
    "scores": ask.SetScores,
    "players": ask.ChangePlayers,
    "rule": ask.SetRule,
    "allow": ask.AllowFoul,
    "put-back": ask.PutBack,
    "answer": ask.Answer,
    "amend": ask.Amend,
    "resync": ask.Resync,
    "turn": ask.ClaimTurn,
    "pause": ask.Pause,
    "camera": ask.UseCamera,
    "aim": ask.Aim,
    "secret": ask.KeepSecret,
    "hints": ask.GiveHints,
    "peek": ask.TakePeek,
    "recall": ask.AnswerCoach,
    "rematch": ask.Rematch,
}
"""By route. Each takes its fields as they are named, and needs the revision."""
EXPORTED_ONLY = ("event", "t", "unsure", "stood")
"""Ignored, so that a line of an export or of `replay` can be posted as it is."""


def _state(view: View) -> dict[str, Any]:
    """A program gets the computer's suggestion with it. A page hears of that by its stream, and asks not to wait."""
    if view.is_thinking and request.headers.get("Prefer") != "respond-async":
        view = table().view_with_suggestion()
    return state(view, voice(view.names))


def _revised() -> dict[str, Any]:
    sent = body()
    if sent.get("revision") is None:
        raise BadInputError('"revision" is missing. Send the one from /api/state.')
    return {key: value for key, value in sent.items() if key not in EXPORTED_ONLY}


@routes.get("/state")
def current_state() -> ResponseReturnValue:
    return _state(table().view)


def command(kind: type[ask.Command]) -> ResponseReturnValue:
    return _state(table().ask(validated(kind, _revised(), "request")))


def enter(event: str) -> ResponseReturnValue:
    fields = _revised()
    entry = {"revision": fields.pop("revision"), "allow": fields.pop("allow", False), "event": event, "fields": fields}
    return _state(table().ask(validated(ask.Enter, entry, "request")))


for _route, _kind in COMMANDS.items():
    routes.add_url_rule(f"/{_route}", _route, partial(command, _kind), methods=["POST"])


def route_of(event: str) -> str:
    """Where a move or one of a game's chores is posted."""
    return "moves" if event == "move" else event


@routes.record
def _offer_entries(site: BlueprintSetupState) -> None:
    """Not on import, since a game may join the catalogue after that."""
    for event in {"move", *(chore for game in GAMES.values() for chore in game.chores)}:
        site.add_url_rule(f"/{route_of(event)}", route_of(event), partial(enter, event), methods=["POST"])


@routes.post("/amend/preview")
def preview() -> ResponseReturnValue:
    change = table().preview(validated(ask.Amend, _revised(), "request"))
    return {
        "scores": {player: {"before": before, "after": after} for player, (before, after) in change.scores.items()},
        "board": change.position.layout,
        "fouls": [{"step": step, "words": voice().say(breach.rule)} for step, breach in change.breaches.items()],
        "dropped": [{"step": step, "words": voice().say(words)} for step, words in change.dropped.items()],
        "ends": change.ends,
        "turn": change.position.turn,
    }


@routes.get("/steps")
def steps() -> ResponseReturnValue:
    """The story of the game on the table, with the indices that `amend` takes."""
    match = table().view.match
    if match and match.record is None:
        raise SecretError
    return {
        "steps": [
            {
                "step": told.index,
                **told.notation,
                "words": voice().say(told.words),
                **({"unsure": True} if told.index in match.doubtful else {}),
            }
            for told in match.story
        ]
        if match
        else []
    }


@routes.post("/games")
def new_game() -> ResponseReturnValue:
    sent = body()
    revision = sent.pop("revision", None)
    setup = validated(
        Setup, {key: value for key, value in sent.items() if value is not None or key == "edition"}, "request"
    )
    if "edition" not in sent:
        setup = _on_the_usual_box(setup)
    if setup.edition is None and sent.get("box") is None:
        setup = setup.changed(box=corrected_box(setup.game))
    return _state(table().ask(validated(ask.NewGame, {"revision": revision, "setup": setup}, "request"))), 201


def _on_the_usual_box(setup: Setup) -> Setup:
    """A table with a camera goes on with the edition and the zones of the last such game."""
    last = table().log.remembered(setup.game) if table().view.camera.present else None
    if last is None or last.edition not in {one.id for one in table().shelf.entries(setup.game)}:
        return setup
    if setup.zones:
        return setup.changed(edition=last.edition)
    zones = {name: corners for name, corners in last.zones.items() if name in setup.rules.zones(setup.players)}
    return setup.changed(edition=last.edition, zones=zones, zones_in_pixels=False)


@routes.post("/games/<int:number>/reopen")
def reopen(number: int) -> ResponseReturnValue:
    return _state(table().ask(validated(ask.Reopen, {**body(), "id": number}, "request")))


@routes.delete("/games/<int:number>")
def delete_game(number: int) -> ResponseReturnValue:
    return _state(table().ask(validated(ask.DeleteGame, {"id": number}, "request")))


@routes.post("/names/merge")
def merge_names() -> ResponseReturnValue:
    return _state(table().ask(validated(ask.MergeNames, body(), "request")))


@routes.delete("/notices")
def dismiss_notices() -> ResponseReturnValue:
    return _state(table().ask(ask.DismissNotices()))


@routes.get("/editions")
def editions() -> ResponseReturnValue:
    return {"editions": [{"id": one.id, "name": one.name, "game": one.game} for one in table().shelf.entries()]}


@routes.post("/editions")
def import_edition() -> ResponseReturnValue:
    upload = request.files.get("file")
    file, name = (upload.stream, upload.filename) if upload else (request.stream, None)
    return {"id": imported_edition(file, name or "The upload")}, 201


@routes.patch("/editions/<key>")
def rename_edition(key: str) -> ResponseReturnValue:
    table().shelf.rename(key, body().get("name"))
    return editions()


@routes.delete("/editions/<key>")
def delete_edition(key: str) -> ResponseReturnValue:
    table().shelf.delete(key)
    desk().forget(key)
    table().ask(EditionDeleted(key))
    return editions()

"""A new game: who plays, by which rules, with which box. The form starts as the family last left it."""

from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter

from companion.errors import BadInputError
from companion.games.catalogue import GAMES, game_called
from companion.games.description import COLOURS, Game
from companion.storage.setup import Setup
from companion.storage.shelf import Shelved
from companion.table.commands import NewGame
from companion.validation import validated
from companion.words import Phrase
from web.answers import table
from web.setup.family_box import corrected_box, drafted_box
from web.setup.sent import field
from web.setup.zones import zones_for

routes = Blueprint("new_game", __name__, url_prefix="/new")

MOST_UNFINISHED = 3
"""The latest. The record lists them all."""
BOX = TypeAdapter(dict[str, Any])


@routes.get("")
def page() -> ResponseReturnValue:
    log, shelved = table().log, table().shelf.entries()
    family = log.remembered()
    if not (family or shelved or request.args) and table().view.camera.present:
        return redirect(url_for("setup.start"))
    usual = family.game if family else next((one.game for one in shelved if one.game in GAMES), next(iter(GAMES)))
    game = game_called(request.args.get("game") or usual or "")
    last = log.remembered(game.key) or Setup(game=game.key, players=COLOURS[:2])
    editions = [one for one in shelved if one.game == game.key]
    return render_template(
        "setup/new.html",
        games=GAMES,
        game=game,
        last=last,
        family=family or last,
        colours=COLOURS,
        options=validated(game.options, last.options, "options"),
        editions=editions,
        edition=None if "untaught" in request.args else _edition(game, editions),
        box=_box(game, last),
        unfinished=log.summaries(ended=False, limit=MOST_UNFINISHED),
    )


def _box(game: Game[Any], last: Setup) -> dict[str, Any]:
    """For a game with no edition."""
    just_corrected = drafted_box(game.key) if "untaught" in request.args else {}
    on_the_shelf = any(one.id == last.edition for one in table().shelf.entries(game.key))
    return just_corrected or corrected_box(game.key) or ({} if on_the_shelf else last.box)


def _edition(game: Game[Any], editions: list[Shelved]) -> str | None:
    """The one just taught, else the last one used. A family that last played by touch is offered that again."""
    last, keys = table().log.remembered(game.key), [one.id for one in editions]
    if last and last.edition is None and "edition" not in request.args:
        return None
    return next((key for key in (request.args.get("edition"), last and last.edition, *keys) if key in keys), None)


@routes.post("")
def start() -> ResponseReturnValue:
    form = request.form
    game, seated = game_called(form.get("game", "")), form.getlist("players")
    if len(seated) < 2:
        raise BadInputError(Phrase("A game needs two to four players. Tick another colour."))
    first = seated.index(form["first"]) if form.get("first") in seated else 0
    players = seated[first:] + seated[:first]
    chosen = {
        "game": game.key,
        "players": players,
        "names": {colour: name for colour in players if (name := form.get(f"name.{colour}", "").strip())},
        "options": _options(game),
        "computer": {colour: level for colour in players if (level := form.get(f"computer.{colour}"))},
        "secret": form.get("tracker") == "secret",
        "coach": form.get("tracker") == "coach",
        "youngest": form["youngest"] if form.get("youngest") in players else None,
        "hints": [colour for colour in form.getlist("hints") if colour in players],
        "edition": form.get("edition") or None,
        "box": field("box", BOX, "{}"),
    }
    setup = validated(Setup, chosen, "game")
    if setup.edition and "watch-zones" in form:
        setup = setup.changed(zones=zones_for(game, setup.players))
    table().ask(NewGame(setup=setup))
    return {"next": "/"}


def _options(game: Game[Any]) -> dict[str, object]:
    """A box that is not ticked sends nothing."""
    sent = {name.removeprefix("option."): value for name, value in request.form.items() if name.startswith("option.")}
    switches = {name: name in sent for name, about in game.options.model_fields.items() if about.annotation is bool}
    return {**sent, **switches}

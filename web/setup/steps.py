"""The steps of a teaching, their order, and the page of each."""

from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from babel.core import Locale, get_global
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.errors import BadInputError
from companion.games.catalogue import GAMES
from companion.games.teaching_plan import Spread
from companion.storage.errors import NotFoundError
from companion.teaching.board import is_unfound
from companion.teaching.draft import Draft
from companion.words import Phrase
from web.answers import table
from web.language import language
from web.setup.sent import OUT_OF_DATE, desk

routes = Blueprint("setup", __name__, url_prefix="/setup")


@dataclass(frozen=True)
class Step:
    key: str
    title: Phrase
    done: bool
    ready: bool
    """Whether the steps that it builds on are done."""
    spread: Spread | None = None

    @property
    def address(self) -> str:
        return url_for("setup.step", key=self.key)


def steps_of(draft: Draft) -> list[Step]:
    steps = [
        Step("aim", Phrase("Aim"), draft.empty is not None, ready=True),
        Step("corners", Phrase("Corners"), draft.corners_confirmed, draft.empty is not None),
        Step("places", Phrase("Places"), draft.has_places, draft.corners_confirmed),
        *(
            Step(one.key, one.title, draft.has_taught(one), draft.has_places, one)
            for one in draft.teaching_plan.spreads()
        ),
    ]
    return [*steps, Step("check", Phrase("Check"), False, all(step.done for step in steps))]


def next_address(draft: Draft) -> str:
    return next(step.address for step in steps_of(draft) if not step.done)


@routes.app_template_global()
def box_name(draft: Draft) -> str:
    """A box that was opened from the shelf may have been renamed there since."""
    shelved = (one.name for one in table().shelf.entries() if one.id == draft.edition)
    return next(shelved, draft.name) or draft.rules.title


def ready_step(draft: Draft, key: str) -> Step:
    """Another tablet may have undone an earlier step."""
    for step in steps_of(draft):
        if step.key == key and step.ready:
            return step
    raise BadInputError(OUT_OF_DATE)


@routes.get("")
def start() -> str:
    context: dict[str, Any] = {"games": [game for game in GAMES.values() if game.teaching_plan]}
    try:
        if draft := desk().half_taught():
            context |= {"draft": draft, "onward": next_address(draft)}
    except BadInputError as error:
        context["fault"] = error.words
    return render_template("setup/start.html", boxes=table().shelf.entries(), **context)


@routes.app_template_global()
def countries() -> list[tuple[str, str]]:
    """Codes and names, in the caller's language."""
    names = Locale(language()).territories
    # Regions such as "EU" have a name too, but no clocks.
    real = [(code, names[code]) for code in get_global("territory_zones") if code in names and code.isalpha()]
    return sorted(real, key=lambda country: normalize("NFD", country[1]))


@routes.get("/box")
def box() -> ResponseReturnValue:
    if (draft := desk().find()) is None:
        return redirect(url_for(".start"))
    return _page("box", draft, square=request.args.get("square"))


@routes.get("/<key>")
def step(key: str) -> ResponseReturnValue:
    if (draft := desk().find()) is None:
        return redirect(url_for(".start"))
    current = next((step for step in steps_of(draft) if step.key == key and step.ready), None)
    if current is None:
        return redirect(next_address(draft))
    if current.spread is None:
        return _page(key, draft, current=current, unfound=is_unfound(draft))
    shot = None if "again" in request.args else draft.shots.get(key)
    return _page("confirm" if shot else "lay-out", draft, current=current, spread=current.spread, shot=shot)


def _page(template: str, draft: Draft, **context: object) -> str:
    about = {
        "draft": draft,
        "teaching_plan": draft.teaching_plan,
        "steps": steps_of(draft),
        "onward": next_address(draft),
    }
    return render_template(f"setup/{template}.html", **about, **context)


@routes.get("/photos/<key>.jpg")
def photo(key: str) -> Response:
    for kept in desk().draft.photos.values():
        if kept.id == key:
            return Response(desk().bytes_of(kept), mimetype="image/jpeg")
    raise NotFoundError(OUT_OF_DATE)

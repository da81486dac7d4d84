"""Correcting an earlier move, inserting a missed one or removing one, with a preview."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from companion.errors import BadInputError
from companion.games.game import Move, Position
from companion.games.touch import Offer, Tap
from companion.table.commands import Amend
from companion.table.preview import Preview
from companion.table.view import MatchView, Told
from companion.words import Phrase
from web.screen.picks import Attributes, Picks, sending
from web.screen.scene import Change, Scene, differences, offered


@dataclass(frozen=True)
class Amendment:
    told: Told
    scene: Scene
    instead: Phrase | None = None
    preview: Preview | None = None
    changes: tuple[Change, ...] = ()
    confirm: Attributes | None = None
    problem: Phrase | str = ""


def amendment(match: MatchView, picks: Picks, preview: Callable[[Amend], Preview]) -> Amendment | None:
    """None unless a step of the story is picked. While the past is secret there is no story."""
    told = next((told for told in match.story if told.index == picks.step), None)
    if told is None:
        return None
    game, old = match.game, told.step if isinstance(told.step, Move) and not picks.insert else None
    before = told.before
    offer = (
        Offer() if picks.remove else game.touch.offer(before, picks.taps or (game.touch.taps_of(old) if old else ()))
    )
    offer = replace(offer, buttons=tuple(tap for tap in offer.buttons if isinstance(tap.step, Move | None)))

    def action(tap: Tap) -> Attributes:
        return picks.but(taps=tap.taps, move=_written(match, before, tap))

    scene = offered(game, before, offer, action)
    places = list(game.touch.places_of(old)) if old else []
    # Another piece on the same place is the usual correction, so it needs no second tap.
    same_place = offer.places.get(places[-1]) if places and picks.taps else None
    fields = picks.move or (_written(match, before, same_place) if same_place and same_place.step != old else None)
    if fields is None and not picks.remove:
        return Amendment(told, replace(scene, marked=[*scene.marked, *places]))
    try:
        return _previewed(match, Amendment(told, scene), None if picks.remove else fields, picks.insert, preview)
    except BadInputError as error:
        return Amendment(told, scene, problem=error.words)


def _written(match: MatchView, before: Position, tap: Tap) -> dict[str, Any] | None:
    if tap.step is None:
        return None
    return {key: value for key, value in match.game.notation(before, tap.step).items() if key != "event"}


def _previewed(
    match: MatchView, plain: Amendment, fields: dict[str, Any] | None, insert: bool, preview: Callable[[Amend], Preview]
) -> Amendment:
    before, scene, instead, overruled = plain.told.before, plain.scene, None, False
    if fields is not None:
        move = match.game.read(before, "move", fields)
        assert isinstance(move, Move)
        scene = replace(scene, layout=before.after(move).layout, marked=match.game.touch.places_of(move))
        instead, overruled = match.game.words(before, move), before.breach(move) is not None
    command = Amend(step=plain.told.index, move=fields, insert=insert, allow=overruled)
    seen = preview(command)
    changes = tuple(differences(match.position.layout, seen.position.layout))
    confirm = sending("amend", **command.model_dump(exclude_defaults=True))
    return Amendment(plain.told, scene, instead, seen, changes, confirm)

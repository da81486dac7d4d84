"""A game in the public notation: live, as what differs from one view to the next, or whole, for export."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from companion.games.game import Move, Notation, PlayersChanged, Position
from companion.games.record import common_start
from companion.table.errors import SecretError
from companion.table.view import MatchView, Mode, Told

Line = dict[str, Any]


class Noted(NamedTuple):
    told: Told
    notation: Notation

    @property
    def step(self) -> int:
        return self.told.index


class Commentary:
    """Tells what is new on the tablet since the view before."""

    def __init__(self, start: MatchView) -> None:
        self._last = start
        self._noted = _noted(start, [])

    def news(self, view: MatchView) -> list[Line]:
        last, self._last = self._last, view
        withdrawn, added = self._revised(view) if view.record is not last.record else ([], [])
        lines: list[Line] = [{"event": "cleared"}] if last.foul and not view.foul else []
        for _, notation in reversed(withdrawn):
            event = notation["event"]
            lines.append({"event": "takeback"} if event == "move" else {"event": "withdrawn", "what": event})
        lines += [{**one.notation, **({"unsure": True} if one.step in view.doubtful else {})} for one in added]
        if view.doubtful - last.doubtful - {one.step for one in added}:
            lines.append({"event": "question", "unsure": True})
        return [*lines, *_calls(last, view)]

    def _revised(self, view: MatchView) -> tuple[list[Noted], list[Noted]]:
        """Each kind of event is compared apart, so that a chore that is noticed late takes nothing else back."""
        withdrawn, added = [], []
        before, self._noted = self._noted, _noted(view, self._noted)
        for kind in {one.notation["event"] for one in (*before, *self._noted)}:
            old, new = ([one for one in all_ if one.notation["event"] == kind] for all_ in (before, self._noted))
            same = common_start([one.notation for one in old], [one.notation for one in new])
            withdrawn += old[same:]
            added += new[same:]
        return sorted(withdrawn, key=lambda one: one.step), sorted(added, key=lambda one: one.step)


def _noted(view: MatchView, earlier: list[Noted]) -> list[Noted]:
    """Only the steps that are new need their points worked out."""
    known = {(id(one.told.before), id(one.told.step)): one.notation for one in earlier}
    return [Noted(told, known.get((id(told.before), id(told.step))) or told.notation) for told in view.story]


def _calls(last: MatchView, view: MatchView) -> Iterator[Line]:
    foul = view.foul
    if foul and not (last.foul and (last.foul.player, last.foul.breach.kind) == (foul.player, foul.breach.kind)):
        words = view.setup.voice.say(foul.breach.words)
        yield {"event": "foul", "player": foul.player, "kind": foul.breach.kind, "words": words}
    if view.mode is last.mode:
        return
    if view.over:
        # A recording cannot be asked for its leftover tiles, so its best guess is its result.
        yield {"event": "end", **_result(view.position)} | ({} if view.decided else {"settled": False})
    elif view.mode is Mode.LOST:
        yield {"event": "status", "status": view.mode.value, "unsure": True}
    else:
        yield {"event": "status", "status": view.mode.value}


def _result(position: Position) -> Line:
    """A leftover tile that nobody has named counts as an ordinary one."""
    scores = position.final_scores if position.scores_known else None
    return {"winners": list(position.winners)} | ({"scores": scores} if scores else {})


def transcript(view: MatchView) -> Iterator[Line]:
    """A whole game, asides included. Posted line by line, it is played again."""
    if view.record is None:
        raise SecretError
    first = view.first_setup.for_players(view.first_setup.players)
    setup = first.model_dump(mode="json", include={"game", "players", "options", "names", "box"})
    setup |= {"computer": first.computer} if first.computer else {}
    yield {"event": "start", "version": 1, "at": view.started, **setup}
    for step, before in zip(view.record.steps, view.record.positions, strict=False):
        allowed = isinstance(step, Move) and before.breach(step)
        line = {**view.game.notation(before, step), **({"allow": True} if allowed else {})}
        yield line | {"names": view.setup.for_players(step.players).names} if isinstance(step, PlayersChanged) else line
    if view.decided:
        yield {"event": "end", **_result(view.position)}
    elif view.over:
        yield {"event": "end", "winners": [], "settled": False, "provisional": _result(view.position)}

"""One game as the log tells it: a fold over its events, and the draft of the open turn."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from companion.games.description import Game
from companion.games.following import Doubt
from companion.games.game import Position, Step
from companion.games.record import Record
from companion.storage.setup import Setup
from companion.words import from_json


class Event(NamedTuple):
    """One row of the log. docs/storage.md lists the kinds."""

    kind: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Match:
    id: int
    started: str
    """UTC, by a clock that may be wrong: it dates a game, and orders nothing."""
    setup: Setup
    closed: Record[Position]
    events: tuple[Event, ...]
    draft: tuple[Step, ...] = ()
    """The camera's latest turn. It is kept, but joins the events only when it can no longer be revised."""
    doubts: Mapping[int, Doubt] = field(default_factory=dict)
    ended: bool = False
    paused: bool = False
    by_touch: bool = False
    furthest: int = 0
    """The most moves from which one was taken back, since the tracker was last hidden."""

    @classmethod
    def begun(cls, number: int, setup: Setup, started: str) -> Self:
        event = Event("started", {"at": started, "setup": setup.model_dump(mode="json")})
        return cls(number, started, setup, Record((setup.start(),)), (event,))

    @classmethod
    def folded(cls, number: int, events: Sequence[Event], draft: Iterable[Mapping[str, Any]]) -> Self:
        start = events[0].data
        match = cls.begun(number, Setup.model_validate(start["setup"]), start["at"]).after(events[1:])
        return replace(match, draft=tuple(map(match.game.restored, draft)))

    @property
    def game(self) -> Game[Any]:
        return self.setup.rules

    @cached_property
    def record(self) -> Record[Position]:
        return self.closed.then(*self.draft) if self.draft else self.closed

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def withheld(self) -> bool:
        return self.setup.secret and not self.ended

    @property
    def may_undo(self) -> bool:
        """Each undo shows one more card of a secret pile, so only the latest move may go."""
        return not self.withheld or len(self.record.moves) >= self.furthest

    @property
    def setup_to_repeat(self) -> Setup:
        """For the next game. A tracker that was opened for a correction is secret again."""
        chosen = (self.events[0].data["setup"], *(event.data for event in self.events if event.kind == "setup"))
        return self.setup.changed(secret=any(choice.get("secret") for choice in chosen))

    @property
    def was_played_on(self) -> bool:
        """Whether the latest change was play. After a correction, the table may still show what was withdrawn."""
        changes = [event.kind for event in self.events if event.kind in ("played", "taken-back", "amended")]
        return bool(self.draft) or changes[-1:] == ["played"]

    @property
    def questions(self) -> list[Doubt]:
        """The doubts, oldest first, whose step still stands as it was guessed."""
        steps = self.record.steps
        return [doubt for step, doubt in sorted(self.doubts.items()) if steps[step : step + 1] == doubt.choices[:1]]

    def played(self, *steps: Step) -> list[Event]:
        return [Event("played", self.game.stored(step)) for step in steps]

    def after(self, events: Iterable[Event]) -> Self:
        match = self
        for event in events:
            match = replace(match, events=(*match.events, event), **match._changes(event))
        return match

    def _changes(self, event: Event) -> dict[str, Any]:
        data = event.data
        match event.kind:
            case "played":
                return {"closed": self.closed.then(self.game.restored(data))}
            case "taken-back":
                doubts = {step: doubt for step, doubt in self.doubts.items() if step < data["keep"]}
                furthest = max(self.furthest, len(self.closed.moves))
                return {"closed": self.closed.first(data["keep"]), "doubts": doubts, "furthest": furthest}
            case "amended":
                return self._amended(data["step"], data["replaces"], [*map(self.game.restored, data["steps"])])
            case "asked":
                choices = tuple(map(self.game.restored, data["choices"]))
                doubt = Doubt(data["step"], from_json(data["words"]), data["place"], choices)
                return {"doubts": {**self.doubts, doubt.step: doubt}}
            case "answered":
                return {"doubts": {step: doubt for step, doubt in self.doubts.items() if step != data["step"]}}
            case "setup":
                setup = Setup.model_validate({**self.setup.model_dump(), **data})
                return {"setup": setup, "furthest": self.furthest if self.setup.secret else 0}
            case "ended" | "reopened":
                return {"ended": event.kind == "ended"}
            case "paused":
                return {"paused": data["paused"]}
            case "camera":
                return {"by_touch": not data["on"]}
            case "foul" | "cleared" | "allowed":
                return {}
        raise ValueError(f"There is no event {event.kind!r}")

    def _amended(self, index: int, replaces: int, steps: list[Step]) -> dict[str, Any]:
        shift = len(steps) - replaces
        kept = [doubt for doubt in self.doubts.values() if not index <= doubt.step < index + replaces]
        moved = [replace(doubt, step=doubt.step + shift) if doubt.step >= index else doubt for doubt in kept]
        closed = self.closed.first(index).then(*steps, *self.closed.steps[index + replaces :])
        return {"closed": closed, "doubts": {doubt.step: doubt for doubt in moved}}


def closed(match: Match) -> Match:
    """With its draft among the events."""
    return replace(match, draft=()).after(match.played(*match.draft)) if match.draft else match


def concluded(match: Match) -> Match:
    """Ended if the position is over, and open again if a correction has changed that."""
    if match.position.over == match.ended:
        return match
    return closed(match).after([Event("ended" if match.position.over else "reopened", {})])

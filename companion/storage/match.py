"""One game as the log tells it: a fold over its events, and the draft of the open turn."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from companion.games.coach import Coach, ComingDraw, Peek, Recall, Reply
from companion.games.description import Game
from companion.games.following import Doubt
from companion.games.game import Joined, Position, RuleChanged, Step
from companion.games.house_rules import rule_to_offer
from companion.games.record import Record
from companion.storage.changes import Changes, Version
from companion.storage.setup import Setup
from companion.words import from_json, to_json


class Event(NamedTuple):
    """One row of the log. docs/storage.md lists the kinds."""

    kind: str
    data: Mapping[str, Any]


@dataclass(frozen=True)
class Match:
    id: int
    started: str
    """UTC, by a clock that may be wrong: it dates a game, and orders nothing."""
    chosen: Setup
    """With the players and the options of the start, which steps may have changed since."""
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
    changes: Changes = field(default_factory=Changes)
    peeks: tuple[Peek, ...] = ()
    replies: tuple[Reply, ...] = ()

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
        return self.chosen.rules

    @cached_property
    def present_setup(self) -> Setup:
        """Of those who play now, with the rules that they play by now."""
        changed = {step.option: step.value for step in self.closed.steps if isinstance(step, RuleChanged)}
        return self.chosen.for_players(self.closed.position.players).changed(options=self.chosen.options | changed)

    @cached_property
    def setup(self) -> Setup:
        """The present one, with the names of those who have left, since the story still tells of them."""
        return self.present_setup.changed(names=self.chosen.names)

    @cached_property
    def record(self) -> Record[Position]:
        return self.closed.then(*self.draft) if self.draft else self.closed

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def withheld(self) -> bool:
        return self.chosen.secret and not self.ended

    @property
    def may_undo(self) -> bool:
        """Each undo shows one more card of a secret pile, so only the latest move may go."""
        return not self.withheld or len(self.record.moves) >= self.furthest

    @property
    def may_be_joined(self) -> bool:
        return not (self.record.moves or any(isinstance(step, Joined) for step in self.record.steps))

    @property
    def setup_to_repeat(self) -> Setup:
        """For the next game. A tracker that was opened for a correction is secret again."""
        chosen = (self.events[0].data["setup"], *(event.data for event in self.events if event.kind == "setup"))
        return self.present_setup.changed(secret=any(choice.get("secret") for choice in chosen))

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

    @cached_property
    def rule_offer(self) -> str | None:
        """The option that is offered as the family's rule. None is offered twice."""
        decided = {event.data["option"] for event in self.events if event.kind == "offered"}
        changes = [
            RuleChanged(option, rule.value)
            for option, rule in self.game.house_rules.items()
            if option not in decided and self.setup.options.get(option) != rule.value
        ]
        return rule_to_offer(self.record, changes)

    @cached_property
    def coach(self) -> Coach[Position] | None:
        """It knows the secret, so it stays out of the view."""
        setup, memory = self.setup, self.game.memory
        if not (setup.coach and memory and setup.people):
            return None
        youngest, guessed = setup.youngest or setup.people[0], {doubt.step for doubt in self.questions}
        return Coach(memory, self.record, setup.people, youngest, guessed, self.peeks, self.replies)

    @property
    def recall(self) -> list[Recall]:
        return [*map(self.coach.recall, self.coach.players)] if self.coach else []

    def played(self, *steps: Step) -> list[Event]:
        return [Event("played", self.game.stored(step)) for step in steps]

    def asked(self, doubt: Doubt) -> Event:
        choices = [self.game.stored(choice) for choice in doubt.choices]
        words = to_json(doubt.words)
        return Event("asked", {"step": doubt.step, "words": words, "place": doubt.place, "choices": choices})

    def after(self, events: Iterable[Event]) -> Self:
        match = self
        for event in events:
            match = replace(match, events=(*match.events, event), **match._effects(event))
        return match

    def _effects(self, event: Event) -> dict[str, Any]:
        data = event.data
        match event.kind:
            case "played":
                step = self.game.restored(data)
                return {"closed": self.closed.then(step), "changes": self.changes.after_play(step)}
            case "taken-back":
                return self._taken_back(data)
            case "amended":
                return self._amended(data)
            case "asked":
                choices = tuple(map(self.game.restored, data["choices"]))
                doubt = Doubt(data["step"], from_json(data["words"]), data["place"], choices)
                return {"doubts": {**self.doubts, doubt.step: doubt}}
            case "answered":
                return {"doubts": {step: doubt for step, doubt in self.doubts.items() if step != data["step"]}}
            case "setup":
                chosen = Setup.model_validate({**self.chosen.model_dump(), **data})
                afresh = {"closed": Record((chosen.start(),)), "changes": Changes()} if "players" in data else {}
                return {"chosen": chosen, "furthest": self.furthest if self.chosen.secret else 0, **afresh}
            case "renamed":
                names = {player: name for player, name in (self.chosen.names | data["names"]).items() if name}
                return {"chosen": self.chosen.changed(names=names)}
        return self._beside_the_steps(event)

    def _beside_the_steps(self, event: Event) -> dict[str, Any]:
        data = event.data
        match event.kind:
            case "peeked":
                draws = tuple(ComingDraw(**draw) for draw in data["draws"])
                return {"peeks": (*self.peeks, Peek(data["player"], data["move"], draws))}
            case "replied":
                reply = Reply(data["player"], data["move"], data["right"], from_json(data["words"]))
                return {"replies": (*self.replies, reply)}
            case "ended" | "reopened":
                return {"ended": event.kind == "ended"}
            case "paused":
                return {"paused": data["paused"]}
            case "camera":
                return {"by_touch": not data["on"]}
            case "foul" | "cleared" | "allowed" | "offered":
                return {}
        raise ValueError(f"There is no event {event.kind!r}")

    @property
    def _version(self) -> Version:
        return Version(self.closed.steps, tuple(self.doubts.values()))

    def _taken_back(self, data: Mapping[str, Any]) -> dict[str, Any]:
        closed = self.closed.first(data["keep"])
        doubts = {step: doubt for step, doubt in self.doubts.items() if step < data["keep"]}
        changes = self.changes.after_taking_back(data, self._version, Version(closed.steps, tuple(doubts.values())))
        furthest = max(self.furthest, len(self.closed.moves))
        return {"closed": closed, "doubts": doubts, "furthest": furthest, "changes": changes}

    def _amended(self, data: Mapping[str, Any]) -> dict[str, Any]:
        index, replaces, steps = data["step"], data["replaces"], [*map(self.game.restored, data["steps"])]
        shift = len(steps) - replaces
        kept = [doubt for doubt in self.doubts.values() if not index <= doubt.step < index + replaces]
        moved = [replace(doubt, step=doubt.step + shift) if doubt.step >= index else doubt for doubt in kept]
        closed = self.closed.first(index).then(*steps, *self.closed.steps[index + replaces :])
        changes = self.changes.after_amending(data, self._version, Version(closed.steps, tuple(moved)))
        return {"closed": closed, "doubts": {doubt.step: doubt for doubt in moved}, "changes": changes}


def closed(match: Match) -> Match:
    """With its draft among the events."""
    return replace(match, draft=()).after(match.played(*match.draft)) if match.draft else match


def concluded(match: Match) -> Match:
    """Ended if the position is over, and open again if a correction has changed that."""
    if match.position.over == match.ended:
        return match
    return closed(match).after([Event("ended" if match.position.over else "reopened", {})])

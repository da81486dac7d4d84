"""Marks what `companion replay` said against the truth. Both are lists of events in the public notation."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

Event = Mapping[str, Any]

PROMPTLY = 4.0
"""Seconds within which a mended foul must be cleared, and a finished game announced."""


@dataclass(frozen=True)
class Marks:
    moves: int
    delays: tuple[float, ...]
    """One for each move that was booked right."""
    silent_wrong: int
    questions: int
    fouls: int
    caught: int
    false_fouls: int
    piles: bool
    result: bool

    @property
    def right(self) -> int:
        return len(self.delays)


def marks(truth: Sequence[Event], said: Sequence[Event]) -> Marks:
    played, booked = _of_kind("move", truth), _standing(said)
    matcher = SequenceMatcher(a=[*map(_gist, played)], b=[*map(_gist, booked)], autojunk=False)
    delays: list[float] = []
    wrong: list[Event] = []
    for change, first, last, booked_first, booked_last in matcher.get_opcodes():
        shown = booked[booked_first:booked_last]
        if change == "equal":
            delays += [max(show["t"] - move["t"], 0) for move, show in zip(played[first:last], shown, strict=True)]
        else:
            wrong += shown
    fouls, calls = _of_kind("foul", truth), _of_kind("foul", said)
    mended = [foul for foul in fouls if not foul.get("stands")]
    return Marks(
        moves=len(played),
        delays=tuple(delays),
        silent_wrong=sum(not move.get("unsure") for move in wrong),
        questions=sum(bool(event.get("unsure")) for event in said),
        fouls=len(mended),
        caught=sum(any(_fits(call, foul) for call in calls) and _cleared(foul, played, said) for foul in mended),
        false_fouls=sum(not any(_fits(call, foul) for foul in fouls) for call in calls),
        piles=_piles(said) == _piles(truth),
        result=_ends_right(truth, said),
    )


def _of_kind(kind: str, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event["event"] == kind]


def _standing(said: Sequence[Event]) -> list[Event]:
    moves: list[Event] = []
    for event in said:
        if event["event"] == "move":
            moves.append(event)
        elif event["event"] == "takeback":
            del moves[-1:]
    return moves


def _gist(move: Event) -> Hashable:
    """Two guests may be seen in either order. A move with the wrong points is a wrong move."""
    guests = frozenset(map(tuple, move.get("seat", ())))
    plain = (move.get(field) for field in ("player", "card", "steps", "target", "bar", "points"))
    return (guests, tuple(move.get("swap", ())), *plain)


def _fits(call: Event, foul: Event) -> bool:
    """Of a slip that stands, such as a skipped player, it may not be plain whose it was."""
    return bool(
        (foul.get("stands") or call["player"] == foul["player"]) and foul["start"] <= call["t"] <= foul["until"]
    )


def _cleared(foul: Event, played: Sequence[Event], said: Sequence[Event]) -> bool:
    mended = min(move["t"] for move in played if move["t"] > foul["t"])
    return any(foul["t"] <= event["t"] <= mended + PROMPTLY for event in _of_kind("cleared", said))


def _piles(events: Sequence[Event]) -> list[list[str]]:
    return [event["cards"] for event in _of_kind("recycle", events)]


def _ends_right(truth: Sequence[Event], said: Sequence[Event]) -> bool:
    """One end, in time, with the right winners and scores."""
    [end], announced = _of_kind("end", truth), _of_kind("end", said)
    return len(announced) == 1 and (
        announced[0]["t"] <= end["t"] + PROMPTLY
        and set(announced[0]["winners"]) == set(end["winners"])
        and ("scores" not in end or announced[0].get("scores") == end["scores"])
    )

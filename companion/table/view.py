"""Everything that the pages and the lights show, as one frozen value. What is secret is not in it."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import Any

from companion.games.coach import Recall
from companion.games.description import Game
from companion.games.following import Begun, Doubt, Errand, Foul
from companion.games.game import Adopted, Breach, Joined, Layout, Move, Notation, Position, Step, is_aside
from companion.games.offers import distinct_words
from companion.games.record import Record
from companion.storage.match import Match
from companion.storage.setup import Setup
from companion.table.coaching import Coaching, coaching
from companion.table.decisions import open_question
from companion.table.opponent import ComputerTurn
from companion.table.seating import Holdings
from companion.table.undoing import Undone, can_undo
from companion.tracking.verdict import Verdict
from companion.words import Phrase
from hardware.signals import Status


class Mode(StrEnum):
    """The referee's phases, and the two in which it rests."""

    WAITING = "waiting"
    WATCHING = "watching"
    CANT_SEE = "cant-see"
    LOST = "lost"
    ENDED = "ended"
    PAUSED = "paused"
    TOUCH = "touch"


@dataclass(frozen=True)
class CameraState:
    present: bool = False
    """Whether this table has a camera at all."""
    fault: Phrase | None = None


@dataclass(frozen=True)
class PanelLights:
    turn: str | None = None
    status: Status = Status.IDLE


@dataclass(frozen=True)
class Told:
    """One step of the story."""

    index: int
    step: Step
    before: Position
    game: Game[Any]

    @cached_property
    def words(self) -> Phrase:
        return self.game.words(self.before, self.step)

    @cached_property
    def foul(self) -> Breach | None:
        """The rule that it broke, if it is a foul that the players allowed or played past."""
        return self.before.foul(self.step) if isinstance(self.step, Move) else None

    @property
    def notation(self) -> Notation:
        """The public one, which marks a foul that stood."""
        return {**self.game.notation(self.before, self.step), **({"stood": self.foul.kind} if self.foul else {})}

    @property
    def unexplained(self) -> bool:
        """The referee took the table as it lay, without knowing how it came to be so."""
        return isinstance(self.step, Adopted | Joined)


@dataclass(frozen=True)
class MatchView:
    id: int
    started: str
    setup: Setup
    first_setup: Setup
    """With the players and the options of the start."""
    mode: Mode
    position: Position
    """Veiled while the past is withheld."""
    record: Record[Position] | None
    """None while the past is withheld."""
    moves: int
    by_touch: bool = False
    """The players have switched the camera off."""
    begun: Begun | None = None
    foul: Foul | None = None
    question: Doubt | None = None
    question_choices: tuple[Phrase, ...] = ()
    question_pictured: bool = False
    doubtful: frozenset[int] = frozenset()
    """The indices of all steps that are in question."""
    errands: tuple[Errand, ...] = ()
    seen: Layout = field(default_factory=dict)
    seen_card: str | None = None
    undone: Undone | None = None
    can_undo: bool = False
    may_undo: bool = True
    """False if that would give a secret away."""
    can_redo: bool = False
    may_be_joined: bool = False
    rule_offer: str | None = None
    """The option among the game's house rules that the players are asked about."""
    amendments: int = 0
    """How often the past was corrected."""
    holdings: Holdings = field(default_factory=Holdings)
    computer: ComputerTurn | None = None
    """While it is the computer's turn."""
    overruled: ComputerTurn | None = None
    """What the computer had asked for, while the latest move is another that was made for it."""
    coaching: Coaching | None = None
    recall: tuple[Recall, ...] = ()

    @property
    def game(self) -> Game[Any]:
        return self.setup.rules

    @property
    def turn(self) -> str:
        """A player who may still add to their move keeps the turn."""
        return (self.begun and self.begun.player) or self.position.turn

    @property
    def over(self) -> bool:
        """A finishing turn ends the game only once the table has lain still."""
        return self.mode is Mode.ENDED

    @property
    def winners(self) -> tuple[str, ...]:
        return self.position.winners if self.decided else ()

    @property
    def decided(self) -> bool:
        """Over, with nothing left to enter. Until then nobody has won."""
        return self.over and self.position.settled

    @property
    def scores(self) -> Mapping[str, int | None] | None:
        """None for a player whose score is unknown."""
        scores, unknown = self.position.scores, self.position.unknown_scores
        return scores and {player: None if player in unknown else score for player, score in scores.items()}

    @property
    def scores_in_doubt(self) -> list[str]:
        """The players whose scores only they themselves can tell."""
        position = self.position
        return [player for player in position.players if player in position.unknown_scores | position.unchecked_scores]

    @cached_property
    def guessed(self) -> Mapping[str, list[int]]:
        """For each list among the game's facts, the indices of what is only a guess."""
        return self.game.guessed(self.record, self.doubtful) if self.record else {}

    @cached_property
    def story(self) -> list[Told]:
        """The steps so far without the asides; nothing while the past is withheld."""
        steps = zip(self.record.steps, self.record.positions, strict=False) if self.record else ()
        return [
            Told(index, step, before, self.game) for index, (step, before) in enumerate(steps) if not is_aside(step)
        ]

    @cached_property
    def pasts(self) -> list[int]:
        """For each step, a checksum that changes if its index may have come to mean another move."""
        steps = self.record.steps if self.record else ()
        sums = accumulate(steps, lambda past, step: zlib.crc32(repr(step).encode(), past), initial=self.amendments)
        return list(sums)[1:]

    @property
    def lights(self) -> PanelLights:
        if self.over:
            return PanelLights(next(iter(self.winners), None), Status.WON) if self.decided else PanelLights()
        if self.foul and self.mode is Mode.WATCHING:
            return PanelLights(self.foul.player, Status.FOUL)
        if self.computer and not self.computer.thinking and self.mode in (Mode.WATCHING, Mode.TOUCH):
            return PanelLights(self.turn, Status.NEEDS_A_HAND)
        return PanelLights(None if self.mode is Mode.PAUSED else self.turn, _STATUS.get(self.mode, Status.IDLE))


_STATUS: Mapping[Mode, Status] = {
    Mode.WATCHING: Status.WATCHING,
    Mode.CANT_SEE: Status.CANT_SEE,
    Mode.LOST: Status.CANT_SEE,
}


@dataclass(frozen=True)
class View:
    revision: int
    """Grows with each change to the stored game. A new view of the same revision differs only in what is seen."""
    match: MatchView | None = None
    camera: CameraState = CameraState()
    notices: tuple[Phrase, ...] = ()

    @property
    def lights(self) -> PanelLights:
        return self.match.lights if self.match else PanelLights()

    @property
    def names(self) -> Mapping[str, str]:
        return self.match.setup.names if self.match else {}

    @property
    def is_thinking(self) -> bool:
        return bool(self.match and self.match.computer and self.match.computer.thinking)


def match_view(
    match: Match, verdict: Verdict | None = None, undone: Undone | None = None, *, blind: bool = False
) -> MatchView:
    """Without a verdict the camera is out of use; `blind` says that it is in use, and has failed."""
    question = open_question(match)
    live = verdict if verdict and not (blind or match.ended) else None

    def shown(position: Position) -> Position:
        veiled: Position = match.game.veiled(position) if match.withheld else position
        return veiled

    choices = (
        distinct_words(match.game, shown(match.record.positions[question.step]), question.choices) if question else ()
    )
    return MatchView(
        match.id,
        match.started,
        match.setup,
        match.chosen,
        _mode(match, verdict, blind),
        shown(match.position),
        None if match.withheld else match.record,
        len(match.record.moves),
        match.by_touch,
        begun=live.begun if live else None,
        foul=live.foul if live else None,
        question=question,
        question_choices=tuple(choices),
        doubtful=frozenset(() if match.withheld else (doubt.step for doubt in match.questions)),
        errands=live.errands if live else (),
        seen=live.seen if live else {},
        undone=undone,
        can_undo=can_undo(match),
        may_undo=match.may_undo,
        can_redo=match.changes.to_redo(match.record.steps) is not None,
        may_be_joined=match.may_be_joined,
        rule_offer=match.rule_offer,
        amendments=sum(event.kind == "amended" for event in match.events),
        coaching=coaching(match),
        recall=tuple(match.recall),
    )


def _mode(match: Match, verdict: Verdict | None, blind: bool) -> Mode:
    if match.ended:
        return Mode.ENDED
    if match.paused:
        return Mode.PAUSED
    if verdict is None:
        return Mode.TOUCH
    return Mode.CANT_SEE if blind else Mode(verdict.phase)

"""Everything that shared code needs to know of one game, so that it need name none."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter

from companion.errors import BadInputError
from companion.games.appearance import Appearance
from companion.games.coach import Memory
from companion.games.computer import Computer
from companion.games.correction_words import correction_words
from companion.games.following import Begun
from companion.games.game import (
    Adopted,
    Joined,
    Layout,
    Move,
    Notation,
    PlayersChanged,
    Position,
    Resynced,
    RuleChanged,
    ScoresSet,
    Step,
    TurnClaimed,
)
from companion.games.hint import Hint
from companion.games.record import Record
from companion.games.remedies import Remedies
from companion.games.story import Moment
from companion.games.teaching_plan import TeachingPlan
from companion.games.touch import Touch
from companion.validation import validated
from companion.words import Listed, Phrase, Player, Value
from vision.sight import Holds

P = TypeVar("P", bound=Position)

COLOURS = ("red", "blue", "green", "yellow")
SHARED_STEPS: Mapping[str, type[Step]] = {
    "turn-claimed": TurnClaimed,
    "resynced": Resynced,
    "adopted": Adopted,
    "joined": Joined,
    "scores-set": ScoresSet,
    "players-changed": PlayersChanged,
    "rule-changed": RuleChanged,
}


class HouseRule(NamedTuple):
    """A value of an option that allows what is otherwise a foul."""

    value: bool
    words: Phrase


class Data(BaseModel):
    """Options, boxes and notation: frozen, and strict about keys, since a misspelt option must not go unnoticed."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Game(ABC, Generic[P]):
    key: ClassVar[str]
    title: ClassVar[str]
    options: ClassVar[type[Data]] = Data
    box: ClassVar[type[Data]] = Data
    """What a family's box may have differently, with the usual box as its defaults."""
    steps: ClassVar[Mapping[str, type[Step]]]
    """The game's own moves and chores, by the names under which they are stored."""
    chores: ClassVar[tuple[str, ...]] = ()
    """The events besides `move` that `read` takes. Each is posted to the route of its name."""
    house_rules: ClassVar[Mapping[str, HouseRule]] = {}
    """By option. Each is offered to a family that keeps letting its foul stand."""
    players_may_change: ClassVar[bool] = False
    """Whether its positions take the chore `PlayersChanged`."""
    appearance: ClassVar[Appearance[Any]]
    teaching_plan: ClassVar[type[TeachingPlan[Any]] | None] = None
    """How a family teaches its box on the page. Without one, only `companion teach` can."""
    computer: ClassVar[Computer[Any] | None] = None
    """Without one, only people can play."""
    memory: ClassVar[Memory[Any] | None] = None
    """What a coach may show and ask, while the past is secret."""
    touch: ClassVar[Touch[Any]] = Touch()
    remedies: ClassVar[Remedies[Any]] = Remedies()

    @abstractmethod
    def start(self, players: tuple[str, ...], options: Any, box: Any) -> P:
        """The position before the first move, given instances of `self.options` and `self.box`."""

    @abstractmethod
    def places(self, box: Any) -> Collection[str]:
        """The places that an edition must have."""

    @abstractmethod
    def pieces(self, box: Any, players: Sequence[str]) -> Collection[str]:
        """The pieces that an edition must have been taught."""

    def zones(self, players: Sequence[str]) -> Mapping[str, Holds]:
        """The zones beside the board that the camera can use."""
        return {}

    @abstractmethod
    def read(self, position: P, event: str, fields: Notation) -> Step:
        """The step that an event of the public notation stands for. Raises `BadInputError` if it is malformed."""

    @abstractmethod
    def write(self, before: P, step: Any) -> Notation:
        """One of the game's own steps in the public notation, with its `event`."""

    @abstractmethod
    def tell(self, before: P, step: Any) -> Phrase:
        """One of the game's own steps in words."""

    def tell_adopted(self, before: P, after: P) -> Phrase:
        """What the referee could not account for, when it carries on from the table as it lies."""
        return Phrase("I could not account for every piece, and carry on from the table as it lies.")

    def cards_held(self, position: P) -> int:
        """How many cards lie in front of each player between turns."""
        return 0

    def finished(self, position: P, begun: Begun) -> Move | None:
        """The turn that a beginning amounts to if the player says that they are done."""
        return None

    def points_missed(self, position: P, board: Layout, turn: str | None) -> Mapping[str, int]:
        """What players surely earned on the unseen way to this board, after which it is `turn`'s turn."""
        return {}

    def guessed(self, record: Record[P], doubtful: Collection[int]) -> Mapping[str, list[int]]:
        """For each list among the facts, the indices of what rests on these doubtful steps."""
        return {}

    def facts(self, position: P) -> Notation:
        """What the public state says of a position, besides its board, turn and scores."""
        return {}

    def moments(self, record: Record[P]) -> Iterable[Moment]:
        """What the story retells, besides the changes of lead."""
        return ()

    def hints(self, position: P, piece: str | None) -> tuple[Hint, ...]:
        """Advice for the player whose turn it is, who may have picked up a piece already."""
        return ()

    def can_be_secret(self, options: Any) -> bool:
        """Whether remembering the past is part of the game, so that players may want it withheld."""
        return False

    def veiled(self, position: P) -> P:
        """The position as someone sees it who has just come to the table."""
        return position

    def begin(self, players: Sequence[str], options: Notation, box: Notation) -> P:
        """The start of a game as people ask for it."""
        check_players(players)
        return self.start(tuple(players), validated(self.options, options, "options"), validated(self.box, box, "box"))

    def notation(self, before: P, step: Step) -> Notation:
        match step:
            case TurnClaimed(player):
                return {"event": "turn", "player": player}
            case Resynced(pieces, turn):
                board = {place: [piece for at, piece in pieces if at == place] for place, _ in pieces}
                return {"event": "resync", "board": board, "turn": turn, **_kind_of_resync(before, step)}
            case ScoresSet(scores):
                return {"event": "scores", "scores": dict(scores)}
            case PlayersChanged(players):
                return {"event": "players", "players": list(players)}
            case RuleChanged(option):
                return {"event": "rule", "option": option}
        return self.write(before, step)

    def fields(self, before: P, step: Step) -> dict[str, Any]:
        """A step's notation without its `event`, as it is posted to that event's route."""
        return {key: value for key, value in self.notation(before, step).items() if key != "event"}

    def words(self, before: P, step: Step) -> Phrase:
        match step:
            case TurnClaimed(player):
                return Phrase("The turn goes to {player}.", {"player": Player(player)})
            case Joined():
                return Phrase("I join the game here, and do not know what went before.")
            case Adopted():
                return self.tell_adopted(before, before.after(step))
            case Resynced() | ScoresSet() | PlayersChanged():
                return correction_words(before, step)
            case RuleChanged(option):
                return Phrase("New family rule: {rule}", {"rule": self.house_rules[option].words})
        return self.tell(before, step)

    def stored(self, step: Step) -> Notation:
        """A step as the log keeps it. Unlike the public notation, this does not depend on the steps before."""
        name = next(name for name, kind in {**SHARED_STEPS, **self.steps}.items() if type(step) is kind)
        return {"step": name, **asdict(step)}

    def restored(self, stored: Notation) -> Step:
        kind: type = {**SHARED_STEPS, **self.steps}[stored["step"]]
        return _adapter(kind).validate_python({key: value for key, value in stored.items() if key != "step"})


@cache
def _adapter(kind: type) -> TypeAdapter[Step]:
    return TypeAdapter(kind)


def _kind_of_resync(before: Position, step: Resynced) -> Notation:
    if isinstance(step, Joined):
        return {"joined": True, "card": step.card}
    if isinstance(step, Adopted):
        return {"adopted": True}
    return {} if before.scores is None else {"earned": dict(step.earned)}


def check_players(players: Sequence[str]) -> None:
    if not 2 <= len(set(players)) == len(players) or not set(players) <= set(COLOURS):
        colours = Listed(COLOURS, either=False)
        raise BadInputError(Phrase("A game needs two to four different players of {colours}.", {"colours": colours}))


def seated_player(position: Position, player: str) -> str:
    """A player named in a request, who must be at the table."""
    if player not in position.players:
        gaps: dict[str, Value] = {"name": player, "players": Listed(position.players, either=False)}
        raise BadInputError(Phrase('"{name}" is not playing. The players are {players}.', gaps))
    return player


def no_such_event(event: str) -> BadInputError:
    return BadInputError(Phrase('This game has no "{event}".', {"event": event}))

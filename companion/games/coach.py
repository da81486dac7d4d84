"""A coach for games whose point is to remember: a few peeks for each player, and now and then a question."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from companion.errors import BadInputError
from companion.games.game import Move
from companion.games.record import P, Record
from companion.words import Listed, Phrase, Player, Value

PEEKS = 2
PEEKS_OF_THE_YOUNGEST = 4
DRAWS_IN_A_PEEK = 3
TURNS_TO_A_QUESTION = 2
"""Of one player's turns. A question on every turn would make a lesson of the game."""


@dataclass(frozen=True)
class ComingDraw:
    step: int
    """The index of the step that discarded it, which tells it from other copies of its card."""
    card: str | None
    """None if the camera only guessed it."""


@dataclass(frozen=True)
class Question:
    """It gives nothing away, so it may be shown."""

    kind: str
    words: Phrase
    choices: Mapping[str, Value]
    """The words for each answer."""
    of_pieces: bool = False
    """Each answer is the name of a card or tile, so its picture can stand for it."""


@dataclass(frozen=True)
class Quiz:
    """A question and its solution, which stays secret until the question is answered."""

    question: Question
    solution: str
    told: Phrase
    """The solution as a sentence."""
    draw: ComingDraw | None = None
    """The one that it asks for, if any."""


@dataclass(frozen=True)
class Peek:
    player: str
    move: int
    """How many moves had been made."""
    draws: tuple[ComingDraw, ...]


@dataclass(frozen=True)
class Reply:
    player: str
    move: int
    """How many moves had been made."""
    right: bool
    words: Phrase
    """The marking, with the solution."""


@dataclass(frozen=True)
class Recall:
    player: str
    right: int
    answered: int
    """A question that was passed over counts for nothing."""
    peeks: int

    @property
    def words(self) -> Phrase:
        gaps: dict[str, Value] = {"player": Player(self.player), "right": self.right, "answered": self.answered}
        if not self.answered:
            return Phrase("{player} answered no questions.", gaps)
        return Phrase("{player} remembered {right} of {answered}.", gaps)


class Memory(ABC, Generic[P]):
    """What there is to remember in one game. `guessed` holds the indexes of the steps whose card is only a guess."""

    @abstractmethod
    def coming_draws(self, record: Record[P], guessed: Collection[int]) -> Sequence[ComingDraw]:
        """From the next on, as far as a perfect memory knows them."""

    @abstractmethod
    def quizzes(self, record: Record[P], guessed: Collection[int]) -> Sequence[Quiz]:
        """Those that can be asked now. None of them rests on a guess."""


@dataclass(frozen=True)
class Coach(Generic[P]):
    """The coach at one moment. `peek` and `mark` return what to keep, and to pass in from then on."""

    memory: Memory[P]
    record: Record[P]
    players: tuple[str, ...]
    """Those who are coached: everybody but the computer."""
    youngest: str
    guessed: Collection[int] = ()
    peeks: Sequence[Peek] = ()
    answers: Sequence[Reply] = ()

    def peeks_left(self, player: str) -> int:
        allowed = PEEKS_OF_THE_YOUNGEST if player == self.youngest else PEEKS
        return allowed - sum(peek.player == player for peek in self.peeks) if player in self.players else 0

    @property
    def open_peek(self) -> Peek | None:
        """A peek stays on show for the rest of its turn."""
        return next((peek for peek in self.peeks if (peek.player, peek.move) == self._now), None)

    @property
    def may_peek(self) -> bool:
        return self._objection_to_a_peek() is None

    def peek(self) -> Peek:
        """For the player on turn. A peek that would show nothing is refused, and so costs nothing."""
        if objection := self._objection_to_a_peek():
            raise BadInputError(objection)
        return Peek(*self._now, self._next_draws)

    def _objection_to_a_peek(self) -> Phrase | None:
        position = self.record.position
        player = {"player": Player(position.turn)}
        if position.over:
            return Phrase("The game is over.")
        if self.open_peek:
            return Phrase("{player} has peeked in this turn already.", player)
        if self.peeks_left(position.turn) <= 0:
            return Phrase("{player} has no peeks left.", player)
        if not any(draw.card for draw in self._next_draws):
            return Phrase("The next cards are not known yet. Keep the peek for later.")
        return None

    @property
    def question(self) -> Question | None:
        """For the player on turn. It lapses with their move, so it never holds up play."""
        return quiz.question if (quiz := self._quiz) else None

    def mark(self, kind: str, given: str) -> Reply:
        """`kind` is that of the question that the player saw."""
        quiz = self._quiz
        if quiz is None or quiz.question.kind != kind:
            raise BadInputError(Phrase("That question is no longer open."))
        if given not in quiz.question.choices:
            raise BadInputError(Phrase("Answer with {choices}.", {"choices": Listed(tuple(quiz.question.choices))}))
        right, gaps = given == quiz.solution, {"solution": quiz.told}
        words = Phrase("Well remembered! {solution}", gaps) if right else Phrase("Not quite. {solution}", gaps)
        return Reply(*self._now, right, words)

    @property
    def reply(self) -> Reply | None:
        """The one given in this turn."""
        return next((answer for answer in self.answers if (answer.player, answer.move) == self._now), None)

    def recall(self, player: str) -> Recall:
        marks = [answer.right for answer in self.answers if answer.player == player]
        return Recall(player, sum(marks), len(marks), sum(peek.player == player for peek in self.peeks))

    @property
    def _now(self) -> tuple[str, int]:
        return self.record.position.turn, len(self.record.moves)

    @property
    def _next_draws(self) -> tuple[ComingDraw, ...]:
        return tuple(self.memory.coming_draws(self.record, self.guessed)[:DRAWS_IN_A_PEEK])

    @property
    def _quiz(self) -> Quiz | None:
        """The kinds take turns. A card that a peek has put on the screen is not asked for."""
        position = self.record.position
        if position.over or position.turn not in self.players:
            return None
        turns = sum(isinstance(step, Move) and step.player == position.turn for step in self.record.steps)
        number, turns_since = divmod(turns, TURNS_TO_A_QUESTION)
        if turns_since or self.reply:
            return None
        shown = {draw for peek in self.peeks for draw in peek.draws}
        quizzes = [quiz for quiz in self.memory.quizzes(self.record, self.guessed) if quiz.draw not in shown]
        return quizzes[number % len(quizzes)] if quizzes else None

"""The coach at the table: what its peeks and replies add to the log, and what of it may be shown."""

from dataclasses import asdict, dataclass

from companion.errors import BadInputError
from companion.games.coach import Coach, Question, Reply
from companion.games.game import Position
from companion.storage.match import Event, Match
from companion.table.commands import AnswerCoach
from companion.words import Phrase, to_json


@dataclass(frozen=True)
class Coaching:
    """For the player on turn. It holds no more of the secret than their peek or their reply has shown."""

    player: str
    peeks_left: int
    may_peek: bool
    peek: tuple[str | None, ...]
    """The coming draws that they have been shown in this turn. None is a card that the camera only guessed."""
    question: Question | None
    reply: Reply | None


def coaching(match: Match) -> Coaching | None:
    coach, player = match.coach, match.position.turn
    if coach is None or not match.withheld or player not in coach.players:
        return None
    peek = tuple(draw.card for draw in coach.open_peek.draws) if coach.open_peek else ()
    return Coaching(player, coach.peeks_left(player), coach.may_peek, peek, coach.question, coach.reply)


def peeked(match: Match) -> Event:
    return Event("peeked", asdict(_coach(match).peek()))


def replied(match: Match, command: AnswerCoach) -> Event:
    reply = _coach(match).mark(command.kind, str(command.answer))
    return Event("replied", {**vars(reply), "words": to_json(reply.words)})


def _coach(match: Match) -> Coach[Position]:
    if match.coach is None or not match.withheld:
        raise BadInputError(Phrase("No coach is at work. It needs a coached game whose tracker is still secret."))
    return match.coach

"""Which moves of the best hypothesis have close rivals."""

from collections.abc import Sequence

from companion.games.following import Doubt
from companion.games.game import Move
from companion.tracking.beam import Ranked
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis
from companion.tracking.line import HORIZON, Line
from companion.words import Phrase, Player

CLOSE = 1.2
"""Nats behind the best within which a rival makes a move that was seen doubtful."""
CLOSE_TO_A_GUESS = 3.0
"""And one that was not seen in full."""
MOST_CHOICES = 3


def moves_of(line: Line) -> dict[int, Line]:
    """The lines that end with the latest moves, by the number of the move."""
    return {each.moves: each for each in line.latest(HORIZON)}


def doubts_of(booked: Line, ranked: Sequence[Ranked], evidence: Evidence, earlier_steps: int) -> dict[int, Doubt]:
    """By the number of the move. `earlier_steps` were in the record when tracking began."""
    lowest, best = ranked[0]
    guessed = {guess.move: guess.place for guess in best.guesses}

    def unfinished(hypothesis: Hypothesis) -> int:
        """A rival that waits for the rest of a turn will be settled in a moment."""
        return len(hypothesis.cards) + len(evidence.beginnings(hypothesis))

    near = ((total - lowest, other) for total, other in ranked[1:] if total - lowest < CLOSE_TO_A_GUESS)
    close = [(behind, other.line) for behind, other in near if unfinished(other) <= unfinished(best)]
    rivals = [(behind, _comparable(line, best.line)) for behind, line in close if line.trail[-1] not in best.line.trail]
    doubts = {}
    for number, line in moves_of(booked).items() if rivals else ():
        assert isinstance(line.step, Move)
        margin = CLOSE_TO_A_GUESS if number in guessed else CLOSE
        others = [moves[number] for behind, moves in rivals if behind < margin and number in moves]
        steps = dict.fromkeys(each.step for each in (line, *others) if each.step and not _is_worse(each, line))
        if len(steps) > 1:
            words = Phrase("I could not see it well. What did {player} play?", {"player": Player(line.step.player)})
            place = guessed.get(number) or _disputed(line, others)
            doubts[number] = Doubt(earlier_steps + line.steps - 1, words, place, tuple(steps)[:MOST_CHOICES])
    return doubts


def _comparable(rival: Line, best: Line) -> dict[int, Line]:
    """A rival with a turn more or less, or another player in turn, is out of step after its first different move."""
    moves = moves_of(rival)
    first = min((number for number, line in moves.items() if line.story not in best.trail), default=0)
    in_step = rival.moves == best.moves and rival.position.turn == best.position.turn
    return {number: line for number, line in moves.items() if in_step or number == first}


def _is_worse(rival: Line, line: Line) -> bool:
    """Nobody is asked whether a move that looks legal was really a foul."""
    return bool(rival.breach and not line.breach)


def _disputed(line: Line, rivals: Sequence[Line]) -> str:
    """The place or zone whose picture helps to answer."""
    differing = sorted(place for rival in rivals for place, _ in line.put - rival.put)
    return next(iter(differing), line.appearance.pile or min(line.put, default=("",))[0])

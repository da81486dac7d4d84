"""What is left when no play explains the table, so that some hypothesis always fits."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise, product
from math import inf
from typing import Any

from companion.games.appearance import Appearance
from companion.games.game import Adopted, Joined, Position
from companion.games.record import Record
from companion.tracking import costs
from companion.tracking.attempts import Mark
from companion.tracking.board import LASTING, unpaired
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis, Kind, Mismatch
from companion.tracking.line import HORIZON, Fact, Line

ONE_SWEEP = 2.0
"""Seconds. Pieces that are scattered together show it within this time of each other."""
TURN_UNKNOWN = 0.1
"""Of its cost, what a change of turn counts where nothing says whose turn it was."""


def owed(appearance: Appearance[Any], record: Record[Position]) -> tuple[Mismatch, ...]:
    """The pieces that recent moves have displaced. When tracking begins, they may still lie where they were."""
    left: dict[str, str | None] = {}
    for before, after in pairwise(record.positions[-HORIZON:] if appearance.named_pieces else ()):
        was = {piece: place for place, there in before.layout.items() for piece in there}
        for place, there in after.layout.items():
            for piece in (piece for piece in there if was.get(piece, place) != place):
                left[piece] = was[piece] if appearance.displaced(before, place, piece) else None
    unproven = Mismatch("", "", Kind.EXTRA, {}, 1, costs.OWED, opened=0, after=-inf, t=-inf, predicted=True)
    return tuple(
        unproven._replace(place=place, piece=piece, names={piece: costs.RUNNER_UP.times(0)})
        for piece, place in left.items()
        if place
    )


def found_late(evidence: Evidence, hypothesis: Hypothesis, seen: Sequence[Mark]) -> Iterator[Hypothesis]:
    """The tile of a missed turn has shown after all. That turn takes its place, and all later steps follow again."""
    for missed, (arrival, sighting, doubts) in product(hypothesis.missed, seen):
        before = missed.before
        if arrival.piece not in missed.tiles:
            continue
        later = [each.step for each in hypothesis.line.back() if each.step and each.steps > before.steps + 1]
        for move in before.appearance.moves(before.position, before.position.turn, None, [arrival]):
            line = reduce(Line.then, reversed(later), before.then(move))
            if not before.is_foul(move) and line.facts == hypothesis.line.facts | {(arrival.place, arrival.piece)}:
                mismatches = tuple(each for each in hypothesis.mismatches if each is not sighting)
                earlier = tuple(each for each in hypothesis.missed if each.before.steps < before.steps)
                found = hypothesis._replace(line=line, mismatches=mismatches, missed=earlier, guesses=())
                yield found.paying(evidence.t, costs.FOUND_LATE, *doubts)


def scattered(evidence: Evidence, hypothesis: Hypothesis) -> Iterator[Hypothesis]:
    """Several pieces have left their places together, and none of that is play."""
    wrong = evidence.board.wrong(hypothesis)
    latest = max((each.after for each in wrong), default=0)
    together = [each for each in wrong if each.t > latest - ONE_SWEEP and not (each.excused or each.owed)]
    together = [each for each in together if not evidence.is_from_a_hand(hypothesis, each)]
    if len(unpaired(together)) > 1:
        excused = (each._replace(excused=True) if each in together else each for each in hypothesis.mismatches)
        yield hypothesis._replace(mismatches=tuple(excused)).paying(evidence.t, costs.SCATTERED)


def adoptions(evidence: Evidence, hypothesis: Hypothesis, *, fresh: bool) -> Iterator[Hypothesis]:
    """`fresh` says that nothing had been played when tracking began."""
    begun = [each for each, _ in evidence.beginnings(hypothesis)]
    wrong = [each for each in evidence.board.wrong(hypothesis) if each not in begun]
    lasting = (each.excused or (each.kind is Kind.EXTRA and evidence.board.age(each) >= LASTING) for each in wrong)
    gone = not hypothesis.line.appearance.named_pieces and any(map(evidence.board.is_gone, wrong))
    if gone or any(lasting) or (hypothesis.odd_top and hypothesis.arranging):
        yield from _adopted(evidence, hypothesis, wrong, joins=fresh and hypothesis.arranging)


def _adopted(evidence: Evidence, hypothesis: Hypothesis, wrong: list[Mismatch], *, joins: bool) -> Iterator[Hypothesis]:
    """Takes the board as it lies, with each player in turn."""
    line, board = hypothesis.line, evidence.board
    # The rules have the last word on what can lie where, and take the later of two that clash.
    lying = line.position.after(Adopted(_pieces(hypothesis, wrong), line.position.turn))
    pieces = tuple(sorted((place, piece) for place, there in lying.layout.items() for piece in there))
    if not lying.possible or (lying.over and hypothesis.arranging) or (set(pieces) == line.facts and not joins):
        return
    top = evidence.pile.view.top if evidence.pile.view else None
    paid = [board.price(each) for each in unpaired(wrong) if not (each.predicted or _was_only_adopted(line, each))]
    paid += [costs.FAINT.times(2 * (1 - each.weight)) for each in wrong if not line.appearance.named_pieces]
    share = TURN_UNKNOWN if joins or any(each.excused for each in wrong) else 1
    if joins:
        hypothesis = hypothesis._replace(cards=(), odd_top=False)
    # A chore that was left undone, or a piece that has gone, is no reason to doubt whose turn it is.
    in_doubt = joins or any(each.excused or (each.kind is Kind.EXTRA and not each.owed) for each in wrong)
    for player in line.position.players if in_doubt else (line.position.turn,):
        step = Joined(pieces, player, top.piece if top else None) if joins else Adopted(pieces, player)
        adopted = board.after_step(hypothesis, line.then(step))._replace(arranging=False)
        turn_lost = costs.TURN_LOST.times(share * (player != line.position.turn))
        yield adopted.paying(evidence.t, costs.ADOPTED, turn_lost, *paid)


def _was_only_adopted(line: Line, gone: Mismatch) -> bool:
    """A piece that no move put there, such as one that was dropped, may well be picked up again."""
    putting = (each.step for each in line.back() if (gone.place, gone.piece) in each.put)
    return gone.kind is Kind.MISSING and isinstance(next(putting, None), Adopted)


def _pieces(hypothesis: Hypothesis, wrong: list[Mismatch]) -> tuple[Fact, ...]:
    """A piece that may be any of several is one that has gone from elsewhere, if it can be."""
    absent = [each.piece for each in hypothesis.mismatches if each.kind is Kind.MISSING]
    extra = []
    for each in wrong:
        if each.kind is Kind.EXTRA:
            extra.append((each.place, next((name for name in each.names if name in absent), each.piece)))
            absent = [name for name in absent if name != extra[-1][1]]
    gone = {(each.place, each.piece) for each in wrong if each.kind is Kind.MISSING}
    return (*sorted(hypothesis.line.facts - gone), *extra)

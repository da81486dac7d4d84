"""What is left when no play explains the table, so that some hypothesis always fits."""

from collections.abc import Iterator

from companion.games.game import Adopted, Joined
from companion.tracking import costs
from companion.tracking.board import LASTING, beginnings, is_weighty, unpaired
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis, Kind, Mismatch


def recoveries(evidence: Evidence, hypothesis: Hypothesis, *, fresh: bool) -> Iterator[Hypothesis]:
    """`fresh` says that the record that the tracker was given has no move."""
    board = evidence.board
    wrong = [each for each in hypothesis.mismatches if is_wrong(evidence, each)]
    strays = [each for each in unpaired(wrong) if not each.excused and each.cost is not costs.OWED]
    if len(strays) > 1:
        excused = (each._replace(excused=True) if each in wrong else each for each in hypothesis.mismatches)
        yield hypothesis._replace(mismatches=tuple(excused)).paying(evidence.t, costs.SCATTERED)
    lasting = [each for each in wrong if each.excused or (each.kind is Kind.EXTRA and board.age(each) >= LASTING)]
    unplayed = not hypothesis.line.moves and hypothesis.arranging
    if set(lasting) - beginnings(hypothesis).keys() or (hypothesis.odd_top and unplayed):
        yield from _adopted(evidence, hypothesis, wrong, joins=fresh and unplayed)


def is_wrong(evidence: Evidence, mismatch: Mismatch) -> bool:
    """Whether the camera has surely seen a place differ from the record."""
    if mismatch.kind is Kind.UNCLEAR or evidence.board.age(mismatch) <= 0:
        return False
    return mismatch.kind is Kind.MISSING or is_weighty(mismatch)


def _adopted(evidence: Evidence, hypothesis: Hypothesis, wrong: list[Mismatch], *, joins: bool) -> Iterator[Hypothesis]:
    """Takes the board as it lies, with each player in turn."""
    line, board = hypothesis.line, evidence.board
    extra = [(each.place, each.piece) for each in wrong if each.kind is Kind.EXTRA]
    gone = {(each.place, each.piece) for each in wrong if each.kind is Kind.MISSING}
    # The rules have the last word on what can lie where, and take the later of two that clash.
    lying = line.position.after(Adopted((*sorted(line.facts - gone), *extra), line.position.turn))
    pieces = tuple(sorted((place, piece) for place, there in lying.layout.items() for piece in there))
    if not lying.possible or (lying.over and not line.moves) or (set(pieces) == line.facts and not joins):
        return
    top = evidence.pile.look.top if evidence.pile.look else None
    paid = [board.price(each) for each in unpaired(wrong) if not each.predicted]
    unsure_of_turn = any(each.excused for each in wrong)
    if joins:
        hypothesis = hypothesis._replace(cards=(), odd_top=False)
    for player in line.position.players:
        step = Joined(pieces, player, top.piece if top else None) if joins else Adopted(pieces, player)
        turn_lost = costs.TURN_LOST.times((player != line.position.turn) * (0.1 if joins or unsure_of_turn else 1))
        adopted = board.after_step(hypothesis, line.then(step))._replace(arranging=False)
        yield adopted.paying(evidence.t, costs.ADOPTED, turn_lost, *paid)

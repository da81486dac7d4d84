"""What to put where, so that the table matches a hypothesis."""

from collections.abc import Iterator

from companion.games.following import Errand
from companion.games.game import Layout
from companion.tracking.board import beginnings
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis, Kind, Mismatch
from companion.tracking.recovery import is_wrong
from companion.words import Phrase
from vision.sight import SURE

MISLAID_SECONDS = 20.0
"""A pile that is out of sight for this long is under something, or has left its place."""


def misplaced(evidence: Evidence, hypothesis: Hypothesis) -> list[Mismatch]:
    """What is surely wrong on the board, and is no part of a turn that has begun."""
    moving = {each.piece for each in beginnings(hypothesis)}
    return [each for each in hypothesis.mismatches if is_wrong(evidence, each) and each.piece not in moving]


def errands(evidence: Evidence, hypothesis: Hypothesis, wrong: list[Mismatch]) -> Iterator[Errand]:
    line = hypothesis.line
    look, position = line.look, line.position
    absent = {(each.place, each.piece) for each in hypothesis.mismatches if each.kind is not Kind.EXTRA}
    homes = {(each.place, each.piece) for each in wrong if each.kind is Kind.MISSING}
    for each in wrong:
        if each.kind is Kind.EXTRA:
            unique = look.named_pieces
            homes |= {fact for fact in absent if fact[0] == each.place and not unique}
            homes |= {fact for fact in line.facts if fact[1] == each.piece and unique}
            if not unique and each.place not in line.layout:
                yield Errand(look.remove(position, each.piece), each.place)
    yield from (Errand(look.put(position, piece, place), place, piece) for place, piece in sorted(homes))
    if look.pile and evidence.pile.look and evidence.pile.hidden_for > MISLAID_SECONDS:
        yield Errand(Phrase("Put the discards back in their place, and keep them in view."), look.pile)
    elif look.pile and hypothesis.odd_top and not line.moves:
        top = look.top(position)
        words = look.put(position, top, look.pile) if top else Phrase("Clear the place for the discards.")
        yield Errand(words, look.pile, top)


def as_seen(evidence: Evidence) -> Layout:
    readings = evidence.board.readings.items()
    sure = {place: tuple(seen.piece for seen in reading if seen.sureness >= SURE) for place, reading in readings}
    return {place: pieces for place, pieces in sure.items() if pieces}

"""What to put where, so that the table matches a hypothesis."""

from collections.abc import Iterator

from companion.games.following import Errand
from companion.games.game import Layout
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis, Kind, Mismatch
from companion.tracking.patience import MISLAID_SECONDS
from companion.words import Phrase


def misplaced(evidence: Evidence, hypothesis: Hypothesis) -> list[Mismatch]:
    """What is surely wrong on the board, and is no part of a turn that has begun."""
    wrong = evidence.board.wrong(hypothesis)
    moving = {name for each, _ in evidence.beginnings(hypothesis) for name in each.names} if wrong else ()
    return [each for each in wrong if each.excused or each.piece not in moving]


def errands(evidence: Evidence, hypothesis: Hypothesis, wrong: list[Mismatch]) -> Iterator[Errand]:
    line = hypothesis.line
    appearance, position = line.appearance, line.position
    homes = {(each.place, each.piece) for each in wrong if each.kind is Kind.MISSING}
    for each in (each for each in wrong if each.kind is Kind.EXTRA):
        if appearance.named_pieces:
            if not any(piece in each.names for _, piece in homes):
                homes |= {(place, piece) for place, piece in line.facts if piece == each.piece}
        elif each.place in line.layout:
            homes |= {(each.place, piece) for piece in line.layout[each.place]}
        else:
            yield Errand(appearance.remove(position, each.piece), each.place)
    yield from (Errand(appearance.put(position, piece, place), place, piece) for place, piece in sorted(homes))
    if appearance.pile and evidence.pile.view and evidence.pile.hidden_for > MISLAID_SECONDS:
        yield Errand(Phrase("Put the discards back in their place, and keep them in view."), appearance.pile)
    elif appearance.pile and hypothesis.odd_top and not line.moves:
        top = appearance.top(position)
        words = appearance.put(position, top, appearance.pile) if top else Phrase("Clear the place for the discards.")
        yield Errand(words, appearance.pile, top)


def as_seen(evidence: Evidence) -> Layout:
    readings = evidence.board.readings.items()
    sure = {place: tuple(seen.piece for seen in reading if seen.is_a_piece) for place, reading in readings}
    return {place: pieces for place, pieces in sure.items() if pieces}

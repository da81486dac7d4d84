"""What the reader will find hard in a box, said so briefly that a family reads it."""

from collections.abc import Iterable, Iterator
from typing import Any

from companion.games.teaching_plan import TeachingPlan
from companion.words import Listed, Phrase
from vision.edition import Edition
from vision.teaching.teach import lookalikes, same_paint

MOST_PAIRS = 2
"""That get a sentence each. More would push the rest of the page out of sight."""


def weaknesses(edition: Edition, plan: TeachingPlan[Any]) -> Iterator[Phrase]:
    pairs = lookalikes(edition)
    if len(pairs) > MOST_PAIRS:
        pieces = _listed(dict.fromkeys(piece for pair in pairs for piece in pair), plan)
        yield Phrase("These look alike: {pieces}. Check their marks, or lower the camera.", {"pieces": pieces})
    else:
        for one, other in pairs:
            gaps = {"one": plan.words(one), "other": plan.words(other)}
            yield Phrase("“{one}” and “{other}” look alike. Check their marks, or lower the camera.", gaps)
    yield from _of_one_paint(same_paint(edition), plan)
    yield from (hard_to_see(piece, plan) for piece in edition.kit.trials.missed)


def hard_to_see(piece: str, plan: TeachingPlan[Any]) -> Phrase:
    return Phrase("“{piece}” is hard to see. Check its mark, or lower the camera.", {"piece": plan.words(piece)})


def _of_one_paint(paints: list[tuple[str, ...]], plan: TeachingPlan[Any]) -> Iterator[Phrase]:
    """That one player's pawns share a colour is no fault, and is said once for all players."""
    owners = {piece: colour for spread in plan.spreads() for piece, colour in spread.colours.items()}
    mixed = [pieces for pieces in paints if len({owners.get(piece, piece) for piece in pieces}) > 1]
    if len(mixed) < len(paints):
        yield Phrase("These pawns have no pictures, so only their colours need to be right. The rules tell the rest.")
    for pieces in mixed:
        gaps = {"pieces": _listed(pieces, plan)}
        yield Phrase("{pieces} have one colour and no picture. The rules will tell them apart.", gaps)


def _listed(pieces: Iterable[str], plan: TeachingPlan[Any]) -> Listed:
    return Listed(tuple(map(plan.words, pieces)), either=False)

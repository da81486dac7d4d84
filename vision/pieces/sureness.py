"""Turns how well pieces fit into probabilities, on one scale for every kind of piece."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp

from vision.image.pictures import Array
from vision.image.shapes import PIECE
from vision.pieces.match import FaceMatch
from vision.sight import Seen


@dataclass(frozen=True)
class Scale:
    even: float = 0.31
    """The fit at which a piece is as likely there as not."""
    spread: float = 0.09
    """The change in fit that multiplies those odds by e."""
    most: float = 0.997
    """No picture proves more."""
    sharpness: float = 7.0
    """The odds between two faces are the ratio of their misfits to this power."""
    noise: float = 0.01
    """The misfit between two photos of one face. It is added to each before they are compared."""
    rival: float = 0.08
    """The odds against the best at which another piece is still named."""
    same_colour: float = 0.1
    """The least odds of any other piece of its colour, where a print cannot be trusted."""


SCALE = Scale()
CLEAR = 0.8
"""A reading with less sureness is worth trying again, and is not believed beside an arm."""


def fit_of(misfit: float, worst: float) -> float:
    """1 for the example itself, and a quarter at the worst misfit that still counts as a piece."""
    return 1 - 0.75 * misfit / worst


def seen_as(
    matches: Sequence[FaceMatch],
    fit: float,
    origin: Array,
    *,
    faded: float = 0,
    alike: Iterable[str] = (),
    even: float = SCALE.even,
) -> Seen:
    """The first of several matches of one piece. Misfits say less of a face that is `faded`, from 0 to 1."""
    best, odds = matches[0], dict.fromkeys(alike, SCALE.same_colour)
    for match in matches:
        ratio = min((best.misfit + SCALE.noise) / (match.misfit + SCALE.noise), 1)
        odds[match.name] = max(odds.get(match.name, 0), ratio ** (SCALE.sharpness / (1 + 1.5 * faded)))
    present = 1 / (1 + exp((even - fit) / SCALE.spread))
    seen = one_of({best.name: 1} | odds, present, best.at + origin)
    return replace(seen, angle=round(best.angle, 1), fit=round(min(max(fit, 0.01), 1), 3))


def one_of(odds: Mapping[str, float], present: float, at: Array) -> Seen:
    """A piece at a pixel of the board, which is there with probability `present`, and is each of these by its odds."""
    x, y = (at / PIECE).round(3).tolist()
    scale = SCALE.most * present / sum(odds.values())
    return with_chances(Seen("", 0, (x, y)), {name: scale * each for name, each in odds.items()})


def allowing_for(mistakes: Mapping[str, Mapping[str, float]], seen: Seen) -> Seen:
    """Moves a share of its sureness to the pieces that were taken for this one when the box was tried out."""
    if seen.piece not in mistakes:
        return seen
    chances = seen.chances
    for name, share in mistakes[seen.piece].items():
        chances[name] = chances.get(name, 0) + share * seen.sureness
        chances[seen.piece] -= share * seen.sureness
    return with_chances(seen, chances)


def with_chances(seen: Seen, chances: Mapping[str, float]) -> Seen:
    least = SCALE.rival * max(chances.values())
    first, *rivals = sorted((name for name in chances if chances[name] >= least), key=lambda name: -chances[name])
    sureness, *others = (round(float(chances[name]), 3) for name in (first, *rivals))
    presence = round(sureness + sum(others), 3)
    return replace(
        seen, piece=first, sureness=sureness, rivals=tuple(rivals), rival_sureness=tuple(others), presence=presence
    )

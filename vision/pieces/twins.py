"""Tells apart two tiles that differ in a detail, such as the man and the woman of one nation."""

from dataclasses import replace

import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import mesh, placed, sample
from vision.pieces.faces import dot, planes, split
from vision.pieces.match import FaceMatch, Matcher, best_first
from vision.pieces.survey import Guess

ALIKE = 0.3
"""The misfit between two examples within which they are twins."""
CLOSE = 3.0
"""A runner-up whose misfit is within this factor of the best one's gets a second look."""


def told_apart(matcher: Matcher, prepared: Array, matches: list[FaceMatch]) -> list[FaceMatch]:
    """The matches again, with the first two faces judged only where they differ.

    Over a whole tile, blur and a badly cut example count against both, and drown the few pixels that matter.
    """
    matches = best_first(matches + matcher.fit(prepared, _overlooked(matcher, matches)))
    twin = next((match for match in matches if match.name != matches[0].name), None)
    if twin is None or twin.misfit > CLOSE * matches[0].misfit:
        return matches
    best, odds = matches[0], _odds(matcher, prepared, matches[0], twin)
    winner, loser = (best, twin) if odds >= 1 else (twin, best)
    margin = max(odds, 1 / odds) ** 0.5
    pair = [_with_misfit(winner, best.misfit), _with_misfit(loser, (best.misfit + 0.01) * margin - 0.01)]
    others = [match for match in matches if match.name not in (best.name, twin.name)]
    return best_first(pair + others)


def _overlooked(matcher: Matcher, matches: list[FaceMatch]) -> list[Guess]:
    """The best match's twins, laid as they would lie, unless they have had a fair fit already."""
    best = matches[0]
    fitted = {match.name for match in matches if match.misfit < 2 * best.misfit}
    # A picture of the twin could not fit this example much better than the twin's own example does.
    alike = min(ALIKE, 6 * best.misfit)
    twins = (twin for twin in matcher.lookalikes(best.example) if twin.misfit < alike and twin.name not in fitted)
    return [Guess(twin.example, best.lay @ np.vstack([twin.lay, (0, 0, 1)])) for twin in twins]


def _odds(matcher: Matcher, prepared: Array, one: FaceMatch, other: FaceMatch) -> float:
    """How many times further the picture is from the other's example than from the one's."""
    points = placed(mesh(matcher.shape.width, matcher.shape.height, 1.3).reshape(1, -1, 2), one.lay)
    (first, trust), (second, more_trust) = (matcher.expected(match, points) for match in (one, other))
    shared = trust * more_trust + 1e-6
    _, patterns = split(planes(np.concatenate([sample(prepared, points), first, second])), shared)
    seen, first, second = patterns / np.sqrt(dot(patterns, patterns, shared))[:, None, None]
    telling = shared[0] * ((first - second) ** 2).sum(axis=0)
    near, far = (float(((seen - face) ** 2).sum(axis=0) @ telling) + 1e-6 for face in (first, second))
    return far / near


def _with_misfit(match: FaceMatch, misfit: float) -> FaceMatch:
    return replace(match, pattern=match.pattern + match.misfit - misfit)

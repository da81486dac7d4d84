"""Tells which card lies at a spot, and finds cards that lie loose on the table."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import BORDER, Examples, lay_of, mesh, placed, sample
from vision.pieces.match import PLAINLY, FaceMatch, Matcher, best_first
from vision.pieces.survey import Guess


@dataclass(frozen=True)
class CardLimits:
    worst: float = 0.36
    """The misfit beyond which a card is too much covered to be the top one."""
    loose_width: int = 48
    """Pixels across a loose card. Only the pile needs more, to tell exactly how a card lies."""
    likely: tuple[float, float] = (0.62, 0.72)
    """The coarse scores from which a spot is worth a closer search, and then a fit."""
    least_framed: float = 0.6
    """The share of a card that must be in the picture."""
    most: int = 30
    """Spots that are tried in one search."""


LIMITS = CardLimits()


def looked_closer(matcher: Matcher, prepared: Array, softened: Array, matches: list[FaceMatch]) -> list[FaceMatch]:
    """The first fits at one spot, mended and joined by their likely rivals, best first. Nothing, if it is no card."""
    if not matches:
        return []
    if matches[0].misfit < 2 * LIMITS.worst:
        matches = [*matcher.settled(prepared, matches[:1]), *matches[1:]]
    if matches[0].misfit > LIMITS.worst / 2:
        matches = best_first(matches + _turned(matcher, prepared, matches[0]))
    if matches[0].misfit > 2 * LIMITS.worst:
        return []
    if matches[0].misfit > PLAINLY:
        matches = matches + _lookalikes(matcher, prepared, softened, matches[0])
    return best_first(matches)


def _turned(matcher: Matcher, prepared: Array, poor: FaceMatch) -> list[FaceMatch]:
    """The search knows a card by its round picture, and a streak of shine can turn that by many degrees."""
    lays = (lay_of(poor.at, np.radians(poor.angle + turn)) for turn in (-30, -15, 0, 15, 30, 165, 180, 195))
    best = matcher.fit(prepared, [Guess(poor.example, lay) for lay in lays])[0]
    return matcher.settled(prepared, [best]) if best.misfit < 2 * LIMITS.worst else []


def _lookalikes(matcher: Matcher, prepared: Array, softened: Array, best: FaceMatch) -> list[FaceMatch]:
    """The search sees only a card's middle, and cards that share their picture differ in the corners."""
    surveyor = matcher.surveyor
    survey = surveyor.survey(softened, surveyor.around([best.at], 0.14 * matcher.shape.width, closely=True))
    guesses = survey.guesses(3, 0.15)[:4]
    if best.misfit > LIMITS.worst / 4:
        guesses += [Guess(other, best.lay) for other in {guess.example for guess in guesses} - {best.example}]
    fitted = [match for [match] in matcher.fit_each(prepared, [[guess] for guess in guesses])]
    return matcher.settled(prepared, [match for match in fitted if match.misfit < 2 * LIMITS.worst])


class LooseCards:
    def __init__(self, cards: Examples) -> None:
        self.scale = min(LIMITS.loose_width / cards.shape.width, 1)
        """Of the pictures that it takes, beside the board's."""
        shape = replace(cards.shape, width=cards.shape.width * self.scale, height=cards.shape.height * self.scale)
        middle = np.array(cards.pictures.shape[2:0:-1]) / 2 - 0.5
        points = mesh(shape.width + 2 * BORDER, shape.height + 2 * BORDER) / self.scale + middle
        pictures = [sample(cv2.blur(picture, (2, 2)), points + 0.5) for picture in cards.pictures]
        self.matcher = Matcher(Examples(shape, cards.names, np.array(pictures)), cards=True)

    def find(self, above: Array, wanted: Array, framed: Array) -> list[list[FaceMatch]]:
        """Each card whose middle is in the mask `wanted`, with its rivals. `framed` is 0 beyond the picture's edge."""
        matcher, surveyor, width = self.matcher, self.matcher.surveyor, self.matcher.shape.width
        prepared = matcher.prepared(above)
        softened, size = surveyor.softened(prepared), np.array(wanted.shape[::-1], np.float32)
        spots = mesh(*size.tolist(), 1.4 * surveyor.stride) + size / 2
        survey = surveyor.survey(softened, spots[sample(wanted, spots) > 0])
        found: list[list[FaceMatch]] = []
        for peak in survey.peaks(0.6 * width, LIMITS.likely[0], LIMITS.most):
            if any(matcher.shape.depth(placed(peak, cv2.invertAffineTransform(top.lay))) > 0 for top, *_ in found):
                continue
            closer = surveyor.survey(softened, surveyor.around([peak], 0.09 * width, closely=True))
            if not (guesses := closer.guesses(3, 0.1, least=LIMITS.likely[1])):
                continue
            corners = placed(matcher.shape.outline(), guesses[0].lay)
            clear = None if sample(framed, corners[None]).min() > 0.5 else framed
            matches = matcher.fit(prepared, guesses, clear)
            if clear is None and LIMITS.worst / 4 < matches[0].misfit < 1.5 * LIMITS.worst:
                matches = looked_closer(matcher, prepared, softened, matches)
            if matches and matches[0].misfit < 0.8 * LIMITS.worst and matches[0].visible > LIMITS.least_framed:
                found.append(matches)
        return found

"""The last resort on a track: a pawn with no print to be read, on its side or bleached by glare, is a blot of paint."""

import cv2
import numpy as np

from vision.faces import HUE_SLACK, hues
from vision.patch import Patch
from vision.pictures import Array
from vision.shapes import PIECE
from vision.sight import SURE, Seen

AREAS = (0.45, 3.5)
"""The least and most that one pawn covers, in squares of its width. A hand covers more, a shadow's rim less."""
SAME_HUE = 0.95
"""The cosine between two hues that are one colour, however washed out."""


def blots(patch: Patch, unexplained: Array) -> list[tuple[str, Seen, Array]]:
    """Each blot's place, what it may be, and its pixels. It is never sure, and never tells one animal from another."""
    solid = cv2.morphologyEx((unexplained > 0.5).astype(np.uint8), cv2.MORPH_OPEN, np.ones((PIECE // 4,) * 2, np.uint8))
    count, labels, boxes, centres = cv2.connectedComponentsWithStats(solid)
    matcher, found = patch.kit.piece_matcher, []
    paints = hues(matcher.rim_colours)
    for label in range(1, count):
        place = patch.place_under(centres[label])
        if place not in patch.centres or not AREAS[0] < boxes[label, cv2.CC_STAT_AREA] / PIECE**2 < AREAS[1]:
            continue
        pixels = labels == label
        hue, board = (np.median(hues(each[pixels]), axis=0) for each in (patch.prepared, patch.prepared_empty))
        strengths = np.linalg.norm(paints, axis=1)
        cosines = paints @ hue / (strengths * np.linalg.norm(hue) + 1e-6)
        alike = (cosines > max(SAME_HUE, cosines.max() - 0.01)) & (np.linalg.norm(hue) > 0.55 * strengths)
        if place and alike.any() and np.linalg.norm(hue - board) > HUE_SLACK:
            first, *others = dict.fromkeys(matcher.names[example] for example in np.flatnonzero(alike))
            x, y = ((centres[label] + patch.origin) / PIECE).round(3).tolist()
            found.append((place, Seen(first, SURE / 2, (x, y), rivals=tuple(others)), pixels))
    return found

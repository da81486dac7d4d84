"""The paints of a box of plain pieces, and which pieces have each."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.image.light import opponent
from vision.image.pictures import Array
from vision.image.shapes import Examples
from vision.pieces import paint
from vision.pieces.silhouettes import Silhouettes

SAME_PAINT = 2.0
"""The cost of one example's colour as a shade of another's, within which they are of one paint."""


@dataclass(frozen=True, eq=False)
class Paint:
    colour: Array
    """In opponent colours."""
    names: tuple[str, ...]
    masks: Array
    """One for each name, centred."""

    @cached_property
    def silhouettes(self) -> Silhouettes:
        return Silhouettes(self.names, self.masks)

    @cached_property
    def even_odds(self) -> dict[str, float]:
        return dict.fromkeys(self.names, 1 / len(set(self.names)))

    @cached_property
    def area(self) -> float:
        """Pixels that one of the smaller pieces covers."""
        return float(np.percentile(self.silhouettes.areas, 25))

    @cached_property
    def girth(self) -> float:
        """Pixels across the widest disc that fits in the slimmest piece."""
        depths = (cv2.distanceTransform(each.astype(np.uint8), cv2.DIST_L2, 3) for each in self.masks)
        return 2 * min(float(depth.max()) for depth in depths)


def palette(examples: Examples) -> list[Paint]:
    silhouettes: Array = examples.pictures.max(axis=3) > 0
    colours = np.array(
        [paint.colour_of(opponent(picture), mask) for picture, mask in zip(examples.pictures, silhouettes, strict=True)]
    )
    costs = paint.cost(colours[None], colours[:, None], paint.PAINT)
    groups = [[example] for example in range(len(colours))]
    while len(groups) > 1:
        pairs = [(one, other) for number, one in enumerate(groups) for other in groups[:number]]
        gap, one, other = min((float((costs + costs.T)[np.ix_(*pair)].mean() / 2), *pair) for pair in pairs)
        if gap > SAME_PAINT:
            break
        groups.remove(one)
        other += one
    return [
        Paint(colours[group].mean(axis=0), tuple(examples.names[example] for example in group), silhouettes[group])
        for group in groups
    ]

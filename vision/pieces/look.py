"""What one reading of a place or a zone found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import PIECE
from vision.pieces.match import Match
from vision.sight import SURE, Seen

RIVAL = 1.25
"""Another piece whose misfit is within this factor of the best one's could be the true one."""


@dataclass(frozen=True)
class Look:
    pieces: tuple[Seen, ...] = ()
    covered: bool = False
    """Something that is neither table nor piece lies on it, so there may be more."""
    dazzled: bool = False
    """That something is glare, which leaves a piece faint but makes up none."""
    since: float | None = None
    """When a top card was first seen, which is earlier than now if it has come back into view."""


def retry_time(t: float, still_since: float) -> float:
    """A poor reading may have been the light's fault, so it is tried again, less and less often."""
    return t + max(2 * (t - still_since), 1)


def presence(misfit: float, worst: float) -> float:
    """1 for a perfect fit, `SURE` at two thirds of the worst that still counts as a piece."""
    return 1 - (1 - SURE) * misfit / (worst * 2 / 3)


def seen_as(matches: Sequence[Match], present: float, origin: Array, rival: float = RIVAL) -> Seen:
    """The first of several matches of one piece. It is as sure as it is present, and as its rivals are worse."""
    best = matches[0]
    margins = {m.name: (m.misfit + 0.01) / (best.misfit + 0.01) for m in reversed(matches) if m.name != best.name}
    rivals = tuple(sorted((name for name, margin in margins.items() if margin < rival), key=margins.__getitem__))
    distinct = SURE * (min(margins.values(), default=np.inf) - 1) / (RIVAL - 1)
    x, y = ((best.at + origin) / PIECE).tolist()
    sureness = float(np.clip(min(present, distinct), 0.01, 1))
    at, angle = (round(x, 3), round(y, 3)), round(best.angle, 1)
    return Seen(best.name, round(sureness, 3), at, angle, rivals, round(present, 3))

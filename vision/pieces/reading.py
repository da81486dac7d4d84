"""What one reading of a place or a zone found."""

from dataclasses import dataclass, field

from vision.image.pictures import Array
from vision.sight import Seen


@dataclass(frozen=True)
class Reading:
    pieces: tuple[Seen, ...] = ()
    covered: bool = False
    """Something that is neither table nor piece lies on it, so there may be more."""
    dazzled: bool = False
    """That something is glare, which leaves a piece faint but makes up none."""
    since: float | None = None
    """When a top card was first seen, which is earlier than now if it has come back into view."""
    face: Array | None = field(default=None, compare=False)
    """The picture of a printed piece that lies alone on its place."""


def retry_time(t: float, still_since: float) -> float:
    """A poor reading may have been the light's fault, so it is tried again, less and less often."""
    return t + max(2 * (t - still_since), 1)

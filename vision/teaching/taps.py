"""What a family points at when it teaches its box: the contents of `taps.json`."""

from collections.abc import Mapping
from typing import Annotated, Self

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

EMPTY_PHOTO = "empty.jpg"

Pixel = Annotated[float, Field(allow_inf_nan=False, ge=-100_000, le=100_000)]
Tap = tuple[Pixel, Pixel]
Count = Annotated[int, Field(ge=1, le=40)]


class Taps(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str | None = None
    corners: tuple[Tap, Tap, Tap, Tap]
    grid: tuple[Count, Count] | None = None
    spaces: Annotated[tuple[Tap, ...], Field(min_length=2, max_length=400)] | None = None
    places: dict[str, Tap] = Field(default_factory=dict)
    """Places that are not where the grid or the list of spaces puts them."""
    pieces: dict[str, dict[str, Tap]]
    """For each photo, the centre of each piece. A piece that is tapped in several photos has several examples."""

    @property
    def place_names(self) -> list[str]:
        if self.grid:
            return [f"r{row}c{column}" for row in range(self.grid[0]) for column in range(self.grid[1])]
        return [str(number + 1) for number in range(len(self.spaces or ()))]

    @property
    def piece_names(self) -> set[str]:
        return {piece for tapped in self.pieces.values() for piece in tapped}

    def scaled(self, scales: Mapping[str, float]) -> Self:
        """For photos that have been resized, each by its factor. Any other keeps its size."""

        def moved(tap: Tap, photo: str = EMPTY_PHOTO) -> Tap:
            scale = scales.get(photo, 1)
            return tap[0] * scale, tap[1] * scale

        pieces = {photo: {name: moved(tap, photo) for name, tap in taps.items()} for photo, taps in self.pieces.items()}
        changes = {
            "corners": tuple(map(moved, self.corners)),
            "spaces": self.spaces and tuple(map(moved, self.spaces)),
            "places": {place: moved(tap) for place, tap in self.places.items()},
            "pieces": pieces,
        }
        return self.model_copy(update=changes)

    @model_validator(mode="after")
    def _makes_a_board(self) -> Self:
        if (self.grid is None) == (self.spaces is None):
            raise ValueError("give either `grid` or `spaces`, and not both")
        outline = np.array(self.corners, np.float32)
        if not cv2.isContourConvex(outline) or cv2.contourArea(outline, oriented=True) < 50 * 50:
            raise ValueError("`corners` must go round the board: top left, top right, bottom right, bottom left")
        if strays := sorted(set(self.places) - set(self.place_names)):
            raise ValueError(f"`places` names {', '.join(strays)}, which this board does not have")
        if not self.piece_names:
            raise ValueError("`pieces` must give the centre of at least one piece")
        if self.spaces and len(set(self.spaces)) < len(self.spaces):
            raise ValueError("two of the `spaces` are at the same point; tap each space once")
        return self

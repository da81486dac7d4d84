"""What every source of pictures offers."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

FRAMES_A_SECOND = 5
"""Of a live camera: enough to see a hand come and go, and few enough for one core of a Pi."""
STALL_SECONDS = 3.0
"""A live camera that is silent for this long has failed. The page is to say so within five seconds."""


@dataclass(frozen=True)
class Frame:
    picture: NDArray[np.uint8]
    """Blue, green, red, as OpenCV has them."""
    t: float
    """Seconds of footage, or of a clock that never jumps."""


class Camera(ABC):
    @abstractmethod
    def read(self) -> Frame | None:
        """Wait for the next frame. None means that a recording has ended; a fault raises `CameraError`."""

    def settle(self) -> None:  # noqa: B027  Most cameras hold nothing.
        """Let go of a held exposure and focus for a moment, and find them afresh."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

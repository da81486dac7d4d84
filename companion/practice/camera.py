"""The simulated camera. It hands out pictures and times, and nothing of what they show."""

import threading
import time
from collections.abc import Iterable, Mapping, Sequence

from companion.games.game import Layout
from companion.practice.box import Box
from companion.practice.geometry import Pixels, Pose
from companion.practice.optics.photographer import Photographer
from companion.practice.room import FilmedRoom
from companion.practice.scene import FRAME_SECONDS, Scene
from companion.practice.tabletop import Tabletop
from hardware.camera import Camera, Frame


class PracticeCamera(Camera):
    """Films scenes at five frames a second: as fast as it can, or with `real_time` at their own pace."""

    def __init__(self, box: Box, scenes: Iterable[Scene], real_time: bool = False) -> None:
        self._photographer = Photographer(box)
        self._scenes = enumerate(scenes)
        self._real_time = real_time
        self._due = 0.0
        self._closed = threading.Event()

    def read(self) -> Frame | None:
        number, scene = next(self._scenes, (0, None))
        if scene is None:
            return None
        if self._real_time:
            # On a slow machine the players slow down too, rather than hurry to catch up.
            self._closed.wait(self._due - time.monotonic())
            self._due = time.monotonic() + FRAME_SECONDS
        if self._closed.is_set():
            return None
        return Frame(self._photographer.shoot(scene), round(number * FRAME_SECONDS, 1))

    def close(self) -> None:
        self._closed.set()


def still(
    box: Box, room: FilmedRoom, layout: Layout, beside: Mapping[Pose, Sequence[str]] | None = None, seed: int = 0
) -> Pixels:
    """One photo of a layout. What is `beside` the board lies around its pose: cards in a pile, tiles in a row."""
    table = Tabletop(box, room, seed)
    table.lay_out(layout)
    for pose, names in (beside or {}).items():
        if all(box.pieces[name].card for name in names):
            table.pile(names, pose)
            continue
        for index, name in enumerate(names):
            along = (index - (len(names) - 1) / 2) * 1.2 * box.pieces[name].width
            table.put(name, pose.at(along, 0).roughly(table.rng, 1.5, 7))
    return Photographer(box, seed).shoot(table.scene)

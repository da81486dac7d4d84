"""A simulated game, ready to be filmed, with the truth about it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2

from companion.errors import BadInputError
from companion.games.game import Notation
from companion.practice.box import Box
from companion.practice.camera import PracticeCamera
from companion.practice.geometry import Point, lifted
from companion.practice.mishaps import Mishap
from companion.practice.scene import FRAME_SECONDS, Scene
from companion.practice.teaching import Lesson, lesson


@dataclass(frozen=True)
class Film:
    seed: int
    new_box: Box
    """As it was when it was taught."""
    box: Box
    scenes: tuple[Scene, ...]
    game: Notation
    """Its `game`, `players` and `options`."""
    zones_on_table: Mapping[str, Sequence[Point]]
    truth: Sequence[Notation]
    happenings: Sequence[tuple[float, str]]

    @property
    def zones(self) -> dict[str, list[list[int]]]:
        """In the first frame's pixels, by names such as `hands.red`."""
        lens = self.scenes[0].room.lens
        return {
            name: lens.project(lifted(zone)).round().astype(int).tolist() for name, zone in self.zones_on_table.items()
        }

    @property
    def table(self) -> dict[str, Any]:
        """As in `table.json`."""
        zones: dict[str, Any] = {}
        for name, corners in self.zones.items():
            kind, _, whose = name.partition(".")
            zones[kind] = {**zones.get(kind, {}), whose: corners} if whose else corners
        return {**self.game, "zones": zones}

    def lesson(self) -> Lesson:
        return lesson(self.new_box, self.seed)

    def camera(self, real_time: bool = False) -> PracticeCamera:
        return PracticeCamera(self.box, self.scenes, real_time)

    def save(self, folder: Path, name: str) -> Path:
        """Writes `editions/NAME` and `scenes/NAME`, and returns the second. `about.json` is written last."""
        self.lesson().save(folder / "editions" / name)
        scene = folder / "scenes" / name
        scene.mkdir(parents=True, exist_ok=True)
        self.record(scene / "footage.mp4")
        about = {
            "version": 1,
            "edition": name,
            "seed": self.seed,
            "seconds": round(len(self.scenes) * FRAME_SECONDS, 1),
            "size": self.scenes[0].room.lens.size,
            "happenings": [
                (t, what if what == Mishap.TAKE_BACK else what.replace("-", " ")) for t, what in self.happenings
            ],
        }
        for file, lines in {"table.json": [self.table], "truth.jsonl": self.truth, "about.json": [about]}.items():
            (scene / file).write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
        return scene

    def record(self, path: Path) -> None:
        """As MPEG-4, which every build of OpenCV can write."""
        writer = cv2.VideoWriter(
            str(path), cv2.VideoWriter.fourcc(*"mp4v"), 1 / FRAME_SECONDS, self.scenes[0].room.lens.size
        )
        if not writer.isOpened():
            raise BadInputError(f"{path} cannot be written. Check that its folder exists and has room.")
        with self.camera() as camera:
            while frame := camera.read():
                writer.write(frame.picture)
        writer.release()

"""A taught box and its file: a zip of the photos, the taps, and what was learnt from them."""

import io
import os
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from vision.board.pose import Pose, Window
from vision.errors import UnreadableError
from vision.image.pictures import Picture, read_bytes
from vision.image.shapes import BORDER, Examples, Shape, mesh
from vision.kit import Board, Kit
from vision.sight import Point
from vision.teaching.taps import Taps

FORMAT = 1
READER = 2
"""Raise this when `learn` changes: what an older reader learnt is then learnt again from the photos."""
MOST_BYTES = 256 * 2**20
"""Unpacked. Ten full-size phone photos take a quarter of this."""

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    KeyError,
    ValueError,
    EOFError,
    OSError,
    RuntimeError,
    RecursionError,
    cv2.error,
)


class _Version(BaseModel):
    format: int


class _Manifest(_Version):
    name: str
    taps: Taps
    box: dict[str, Any]
    photos: list[str]
    reader: int


class _Faces(BaseModel):
    shape: Shape
    names: tuple[str, ...] = Field(min_length=1)
    height: float = Field(default=0, ge=0, le=1000)


class _Learnt(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    window: Window
    margin: int = Field(gt=0)
    places: dict[str, Point] = Field(min_length=1)
    pieces: _Faces
    cards: _Faces | None


@dataclass(frozen=True, eq=False)
class Edition:
    taps: Taps
    photos: Mapping[str, bytes]
    kit: Kit
    name: str = ""
    box: Mapping[str, Any] = field(default_factory=dict)
    """How this family's track, deck or tables differ from the usual ones. Only the game reads it."""

    @property
    def game(self) -> str | None:
        return self.taps.game

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.from_bytes(read_bytes(path), str(path))

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Self:
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                return cls._unpacked(archive, name)
        except (*_DAMAGE, ValidationError) as error:
            fault = "the file is damaged, or is not an edition" if data else "the file is empty"
            raise UnreadableError(f"{name}: {fault}. Copy it again, or teach the box again.") from error

    @classmethod
    def _unpacked(cls, archive: zipfile.ZipFile, name: str) -> Self:
        if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
            raise UnreadableError(f"{name}: it unpacks to more than {MOST_BYTES >> 20} MB. Teach with fewer photos.")
        text = archive.read("edition.json")
        if _Version.model_validate_json(text).format > FORMAT:
            raise UnreadableError(f"{name}: a newer Table Companion made this edition. Upgrade to open it.")
        manifest = _Manifest.model_validate_json(text)
        photos = {photo: archive.read(f"photos/{number}") for number, photo in enumerate(manifest.photos)}
        if manifest.reader == READER:
            kit = _kit(archive, manifest.taps)
        else:
            from vision.teaching.learn import learn

            kit = learn(manifest.taps, photos)
        return cls(manifest.taps, photos, kit, manifest.name, manifest.box)

    def to_bytes(self) -> bytes:
        board, pieces, cards = self.kit.board, self.kit.pieces, self.kit.cards
        manifest = _Manifest(
            format=FORMAT, name=self.name, taps=self.taps, box=dict(self.box), photos=list(self.photos), reader=READER
        )
        learnt = _Learnt(
            window=board.window,
            margin=board.margin,
            places=dict(board.places),
            pieces=_Faces(shape=pieces.shape, names=pieces.names, height=pieces.height),
            cards=_Faces(shape=cards.shape, names=cards.names) if cards else None,
        )
        pictures = {"board": board.empty, "pieces": np.vstack(list(pieces.pictures))}
        if cards:
            pictures["cards"] = np.vstack(list(cards.pictures))
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("edition.json", manifest.model_dump_json(indent=1))
            archive.writestr("learnt/kit.json", learnt.model_dump_json())
            for number, photo in enumerate(self.photos.values()):
                archive.writestr(f"photos/{number}", photo)
            for what, picture in pictures.items():
                archive.writestr(f"learnt/{what}.png", cv2.imencode(".png", picture)[1].tobytes())
        return packed.getvalue()

    def save(self, path: Path) -> None:
        """Replaces the file in one step, so that a pulled plug leaves the old edition or the new one."""
        draft = path.parent / f"{path.name}.part"
        try:
            with draft.open("wb") as file:
                file.write(self.to_bytes())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise


def _kit(archive: zipfile.ZipFile, taps: Taps) -> Kit:
    learnt = _Learnt.model_validate_json(archive.read("learnt/kit.json"))

    def picture(what: str, rows: int, columns: int) -> Picture:
        found = cv2.imdecode(np.frombuffer(archive.read(f"learnt/{what}.png"), np.uint8), cv2.IMREAD_UNCHANGED)
        if found is None or found.shape != (rows, columns, 3):
            raise ValueError(f"the picture of the {what} is not the size that was learnt")
        return found

    def examples(what: str, faces: _Faces) -> Examples:
        if not 4 < faces.shape.width <= faces.shape.height < 2000:
            raise ValueError(f"the {what} have no possible size")
        rows, columns, _ = mesh(faces.shape.width + 2 * BORDER, faces.shape.height + 2 * BORDER).shape
        strip = picture(what, rows * len(faces.names), columns)
        return Examples(faces.shape, faces.names, strip.reshape(-1, rows, columns, 3), faces.height)

    empty = picture("board", *learnt.window.size[::-1])
    board = Board(empty, learnt.window, learnt.margin, Pose.from_corners(taps.corners), learnt.places, bool(taps.grid))
    return Kit(board, examples("pieces", learnt.pieces), examples("cards", learnt.cards) if learnt.cards else None)

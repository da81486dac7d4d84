"""A taught box and its file: a zip of the photos, the taps, and what was learnt from them."""

import io
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import IO, Any, Self

import cv2
import numpy as np
from boltons.fileutils import atomic_save
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from vision.board.pose import BoardPose, Window
from vision.errors import UnreadableError
from vision.image.pictures import Picture
from vision.image.shapes import BORDER, Examples, Shape, mesh
from vision.kit import Board, Kit, Trials
from vision.sight import Point
from vision.teaching.taps import Taps

FORMAT = 1
READER = 4
"""Raise this when `learn` changes: what an older reader learnt is then learnt again from the photos."""
MOST_BYTES = 256 * 2**20
"""Unpacked. Ten full-size phone photos take a quarter of this."""
MOST_PART_BYTES = 100 * 2**20
"""Of one photo, or one learnt picture."""
MOST_TEXT_BYTES = 2**20
MOST_LEARNT_PIXELS = 3000 * 3000
"""In the board's picture, or in all the pieces'. Twice the largest board that is learnt."""

_PNG_START, _PNG_HEADER = b"\x89PNG", struct.Struct(">4s12xII")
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
    struct.error,
    ValidationError,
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
    trials: Trials = Trials()

    @model_validator(mode="after")
    def _fits_its_picture(self) -> Self:
        width, height = self.window.size
        inside = all(0 <= x < width and 0 <= y < height for x, y in self.places.values())
        if not inside or 2 * self.margin >= min(width, height):
            raise ValueError("the places or the margin do not fit the board's picture")
        for read, shares in self.trials.mistakes.items():
            if not {read, *shares} <= set(self.pieces.names) or sum(map(abs, shares.values())) >= 1:
                raise ValueError("the trials are not of these pieces")
        return self


class _ZippedPhotos(Mapping[str, bytes]):
    """Read when they are wanted: play needs none of them, and together they may take much of a Pi's memory."""

    def __init__(self, archive: zipfile.ZipFile, photos: list[str], name: str) -> None:
        self._archive, self._name = archive, name
        self._parts = {photo: f"photos/{number}" for number, photo in enumerate(photos)}

    def __getitem__(self, photo: str) -> bytes:
        part = self._parts[photo]
        with _explained(self._name):
            return self._archive.read(part)

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)


@dataclass(frozen=True, eq=False)
class Edition:
    taps: Taps
    photos: Mapping[str, bytes]
    kit: Kit
    name: str = ""
    box: Mapping[str, Any] = field(default_factory=dict)
    """How this family's track, deck or tables differ from the usual ones. Only the game reads it."""
    relearnt: bool = False
    """Its file is from another reader. Saving it spares learning it again at the next load."""

    @property
    def game(self) -> str | None:
        return self.taps.game

    @classmethod
    def load(cls, path: Path, name: str | None = None, *, most_bytes: float = inf) -> Self:
        """`most_bytes` is the memory that decoding any one of its photos may take."""
        name = name or str(path)
        return cls._unpacked(_archive(path, name), name, most_bytes)

    @classmethod
    def from_bytes(cls, data: bytes, name: str) -> Self:
        return cls._unpacked(_archive(io.BytesIO(data), name), name)

    @classmethod
    def _unpacked(cls, archive: zipfile.ZipFile, name: str, most_bytes: float = inf) -> Self:
        with _explained(name):
            text = archive.read("edition.json")
            if _Version.model_validate_json(text).format > FORMAT:
                raise UnreadableError(f"{name}: a newer Table Companion made this edition. Upgrade to open it.")
            manifest = _Manifest.model_validate_json(text)
            photos = _ZippedPhotos(archive, manifest.photos, name)
            if not all(photos.values()):
                raise ValueError("a photo is empty")
            if most_bytes < inf:  # Judging them loads Pillow, which play does without.
                _check_photos_fit(photos, most_bytes, name)
            relearnt = manifest.reader != READER
            kit = _learnt_again(manifest.taps, photos) if relearnt else _kit(archive, manifest.taps)
        return cls(manifest.taps, photos, kit, manifest.name, manifest.box, relearnt)

    def to_bytes(self) -> bytes:
        self._pack(packed := io.BytesIO())
        return packed.getvalue()

    def save(self, path: Path) -> None:
        """Replaces the file in one step, so that a pulled plug leaves the old edition or the new one."""
        with atomic_save(str(path), overwrite_part=True) as file:
            assert file
            self._pack(file)

    def _pack(self, file: IO[bytes]) -> None:
        """Every edition that is written passes here, so none tells where its photos were taken."""
        from vision.image.photo_files import without_metadata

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
            trials=self.kit.trials,
        )
        pictures = {"board": board.empty, "pieces": np.vstack(list(pieces.pictures))}
        if cards:
            pictures["cards"] = np.vstack(list(cards.pictures))
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("edition.json", manifest.model_dump_json(indent=1))
            archive.writestr("learnt/kit.json", learnt.model_dump_json())
            for number, (name, photo) in enumerate(self.photos.items()):
                archive.writestr(f"photos/{number}", without_metadata(photo, name))
            for what, picture in pictures.items():
                archive.writestr(f"learnt/{what}.png", cv2.imencode(".png", picture)[1].tobytes())


def strip_metadata(path: Path) -> None:
    """Rewrite an edition's file if its photos hold any. All else in it stays as it is."""
    from vision.image.photo_files import without_metadata

    def stripped(part: str) -> bytes:
        with _explained(str(path)):
            data = old.read(part)
        return without_metadata(data, part) if part.startswith("photos/") else data

    with _archive(path, str(path)) as old:
        if all(zlib.crc32(stripped(part.filename)) == part.CRC for part in old.infolist()):
            return
        with atomic_save(str(path), overwrite_part=True) as file:
            assert file
            with zipfile.ZipFile(file, "w") as new:
                for part in old.namelist():
                    new.writestr(part, stripped(part))


def _archive(source: Path | io.BytesIO, name: str) -> zipfile.ZipFile:
    """Open, and within the limits. Nothing is unpacked yet."""
    try:
        archive = zipfile.ZipFile(source)
    except FileNotFoundError:
        raise UnreadableError(f"{name}: there is no such file. Check its name.") from None
    except (PermissionError, IsADirectoryError) as error:
        raise UnreadableError(f"{name}: it cannot be read ({error.strerror}). Name a file that can.") from error
    except _DAMAGE as error:
        empty = not (source.stat().st_size if isinstance(source, Path) else source.getvalue())
        raise _damaged(name, "is empty") if empty else _damaged(name) from error
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MOST_BYTES:
        raise UnreadableError(f"{name}: it unpacks to more than {MOST_BYTES >> 20} MB. Teach with fewer photos.")
    for part in parts:
        if part.file_size > (most := MOST_TEXT_BYTES if part.filename.endswith(".json") else MOST_PART_BYTES):
            raise UnreadableError(f"{name}: a part of it has more than {most >> 20} MB. Teach with smaller photos.")
    return archive


@contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise _damaged(name) from error


def _damaged(name: str, fault: str = "is damaged, or is not an edition") -> UnreadableError:
    return UnreadableError(f"{name}: the file {fault}. Copy it again, or teach the box again.")


def _check_photos_fit(photos: Mapping[str, bytes], most_bytes: float, name: str) -> None:
    from vision.image.photo_files import bytes_to_shrink

    if any(bytes_to_shrink(photo, name) > most_bytes for photo in photos.values()):
        raise UnreadableError(f"{name}: a photo takes more than {most_bytes / 1e6:.0f} MB. Teach with smaller photos.")


def _learnt_again(taps: Taps, photos: Mapping[str, bytes]) -> Kit:
    from vision.teaching.learn import learn

    return learn(taps, photos)


def _kit(archive: zipfile.ZipFile, taps: Taps) -> Kit:
    learnt = _Learnt.model_validate_json(archive.read("learnt/kit.json"))

    def picture(what: str, rows: int, columns: int) -> Picture:
        png = archive.read(f"learnt/{what}.png")
        if rows * columns > MOST_LEARNT_PIXELS or _PNG_HEADER.unpack_from(png) != (_PNG_START, columns, rows):
            raise ValueError(f"the picture of the {what} is too large, or not the size that was learnt")
        found = cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)
        if found is None or found.shape != (rows, columns, 3):
            raise ValueError(f"the picture of the {what} is not in colour")
        return found

    def examples(what: str, faces: _Faces) -> Examples:
        if not 4 < faces.shape.width <= faces.shape.height < 2000:
            raise ValueError(f"the {what} have no possible size")
        rows, columns, _ = mesh(faces.shape.width + 2 * BORDER, faces.shape.height + 2 * BORDER).shape
        strip = picture(what, rows * len(faces.names), columns)
        return Examples(faces.shape, faces.names, strip.reshape(-1, rows, columns, 3), faces.height)

    empty = picture("board", *learnt.window.size[::-1])
    board = Board(
        empty, learnt.window, learnt.margin, BoardPose.from_corners(taps.corners), learnt.places, bool(taps.grid)
    )
    cards = examples("cards", learnt.cards) if learnt.cards else None
    return Kit(board, examples("pieces", learnt.pieces), cards, learnt.trials)

"""A misread report: the last minute's frames, the edition and the log in one zip, which `replay` plays again."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import Field, FiniteFloat

from companion.capture.recent_frames import Kept
from companion.errors import BadInputError
from companion.games.description import Data
from companion.storage.match import Event, Match
from companion.storage.setup import Setup
from companion.table.errors import SecretError
from companion.words import Phrase
from hardware.camera import Camera, Frame
from vision.edition import MOST_BYTES, Edition
from vision.image.pictures import decode

VERSION = 1
MANIFEST, EDITION = "report.json", "box.edition"
STEADY_SECONDS = 1.0
"""A frame is a safe start if the record was the same this much later: the referee was not just catching up."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, LookupError, ValueError, TypeError, EOFError, OSError, RuntimeError)


class Manifest(Data):
    version: int
    setup: Setup
    steps: list[dict[str, Any]]
    """The record at the frame numbered `start`."""
    start: int = Field(ge=0)
    frames: list[tuple[FiniteFloat, str]] = Field(min_length=1)
    """Seconds, and the name in the zip. Frames that show the same share a file."""
    log: list[tuple[str, dict[str, Any]]]
    """What the table made of the game, for whoever looks into the misread."""


def write_report(match: Match, edition: Edition, frames: Sequence[Kept]) -> bytes:
    if match.withheld:
        raise SecretError
    if not frames:
        raise BadInputError(Phrase("The camera has seen nothing of this game yet, so there is nothing to report."))
    start = next((number for number in range(len(frames)) if _steady(frames[number:])), 0)
    files = {jpeg: f"frames/{number:04}.jpg" for number, jpeg in enumerate(dict.fromkeys(one.jpeg for one in frames))}
    manifest = Manifest(
        version=VERSION,
        setup=match.chosen,
        steps=[dict(match.game.stored(step)) for step in frames[start].steps],
        start=start,
        frames=[(round(frame.t - frames[0].t, 3), files[frame.jpeg]) for frame in frames],
        log=[(kind, dict(data)) for kind, data in (*match.events, *match.played(*match.draft))],
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json())
        archive.writestr(EDITION, edition.to_bytes())
        for jpeg, name in files.items():
            archive.writestr(name, jpeg)
    return packed.getvalue()


def _steady(frames: Sequence[Kept]) -> bool:
    first = frames[0]
    return all(one.calm and one.steps == first.steps for one in frames if one.t - first.t <= STEADY_SECONDS)


class Report(Camera):
    """A report as a camera, with the edition and the game that its frames show."""

    def __init__(self, path: Path) -> None:
        self._path = path
        try:
            self._archive = zipfile.ZipFile(path)
            manifest = self._manifest()
            self.edition = Edition.from_bytes(self._archive.read(EDITION), f"{path}: {EDITION}")
            setup = manifest.setup.changed(secret=False)
            self.match = Match.begun(1, setup, "").after(Event("played", step) for step in manifest.steps)
            self.match.present_setup.checked(self.edition)
        except _DAMAGE as error:
            raise self._damaged() from error
        except BadInputError as error:
            raise BadInputError(f"{path}: {error}") from error
        self._frames = self._decoded(manifest.frames[manifest.start :])

    def read(self) -> Frame | None:
        try:
            return next(self._frames, None)
        except _DAMAGE as error:
            raise self._damaged() from error

    def close(self) -> None:
        self._archive.close()

    def _manifest(self) -> Manifest:
        if sum(entry.file_size for entry in self._archive.infolist()) > 2 * MOST_BYTES:
            raise BadInputError("It unpacks to more than any report does. Check that it is the right file.")
        contents = json.loads(self._archive.read(MANIFEST))
        if contents["version"] > VERSION:
            raise BadInputError("A newer Table Companion made this report. Upgrade to open it.")
        return Manifest.model_validate(contents)

    def _decoded(self, frames: Sequence[tuple[float, str]]) -> Iterator[Frame]:
        for t, name in frames:
            yield Frame(decode(self._archive.read(name), f"{self._path}: {name}"), t)

    def _damaged(self) -> BadInputError:
        return BadInputError(f"{self._path} is damaged, or is neither a video nor a misread report. Copy it again.")

"""The family's taught boxes: one edition file each, in one folder."""

import hashlib
import json
import re
import secrets
import shutil
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf
from pathlib import Path
from typing import IO, Any

from companion.errors import BadInputError
from companion.games.catalogue import game_called
from companion.games.description import Data
from companion.memory import heavy_work
from companion.storage.errors import CannotSaveError, NotFoundError
from companion.storage.files import make_private_folder
from companion.storage.setup import Name
from companion.validation import validated
from companion.words import Phrase
from vision.edition import Edition, strip_metadata
from vision.errors import UnreadableError
from vision.image.photo_files import without_metadata

MOST_EDITIONS = 50
"""Bounds the photos on the disk. A family has one or two boxes."""
_ID = re.compile(r"[0-9a-f]{8}")


@dataclass(frozen=True)
class Shelved:
    id: str
    name: str
    game: str | None
    """None if the file cannot be read. It can still be exported or deleted."""
    fingerprint: str = ""
    box: Mapping[str, Any] = field(default_factory=dict)


class _Named(Data):
    name: Name


class Shelf:
    """Any thread may use it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._labels: dict[str, Shelved] = {}
        self._in_use: tuple[str, Edition] | None = None
        for path in folder.glob("*.part"):
            with suppress(OSError):
                path.unlink()
        for path in folder.glob("*.edition"):
            with suppress(CannotSaveError):  # Exporting tries again.
                _strip(path)

    def entries(self, game: str | None = None) -> list[Shelved]:
        with self._lock:
            labels = [self._label(path.stem) for path in self._folder.glob("*.edition") if _ID.fullmatch(path.stem)]
        return sorted((one for one in labels if game in (None, one.game)), key=lambda one: (one.name, one.id))

    def load(self, key: str) -> Edition:
        with self._lock:
            if not (self._in_use and self._in_use[0] == key):
                edition = Edition.load(path := self._existing(key))
                if edition.relearnt:
                    with suppress(OSError, UnreadableError):
                        edition.save(path)
                self._in_use = key, edition
            return self._in_use[1]

    def add(self, edition: Edition) -> str:
        """Returns its id. An edition that is on the shelf already is not added twice."""
        with self._lock:
            entries, fingerprint = self.entries(), _fingerprint(edition)
            if same := next((one for one in entries if one.fingerprint == fingerprint), None):
                return same.id
            if len(entries) >= MOST_EDITIONS:
                raise BadInputError(
                    Phrase("The shelf holds {most} editions. Delete one first.", {"most": MOST_EDITIONS})
                )
            return self._store(secrets.token_hex(4), edition)

    def replace(self, key: str, edition: Edition) -> None:
        """After teaching it anew. A game that is being played notices on the command `Aim`."""
        with self._lock:
            self._existing(key)
            self._store(key, edition)

    def rename(self, key: str, name: object) -> None:
        named = validated(_Named, {"name": name}, "edition")
        if not any(letter.isprintable() and not letter.isspace() for letter in named.name):
            raise BadInputError(Phrase("A box needs a name. Type one."))
        with self._lock:
            self._store(key, replace(self.load(key), name=named.name))

    def delete(self, key: str) -> None:
        with self._lock:
            self._existing(key).unlink()
            self._forget(key)

    def exported(self, key: str) -> bytes:
        with self._lock:
            _strip(path := self._existing(key))
            return path.read_bytes()

    def imported(self, file: IO[bytes], name: str, *, most_bytes: float = inf) -> str:
        """By way of the disk, since an edition may be too large to hold in memory. `most_bytes` is for one photo."""
        try:
            make_private_folder(self._folder)
            with tempfile.NamedTemporaryFile(dir=self._folder, suffix=".part") as copy:
                shutil.copyfileobj(file, copy)
                copy.flush()
                return heavy_work(lambda: self.add(Edition.load(Path(copy.name), name, most_bytes=most_bytes)))
        except UnreadableError as error:
            raise BadInputError(_unreadable(error, name)) from error
        except OSError as error:
            raise CannotSaveError from error

    def _store(self, key: str, edition: Edition) -> str:
        if edition.game is None:
            raise BadInputError(Phrase("This edition belongs to no game. Teach it again, and name its game."))
        validated(game_called(edition.game).box, edition.box, "box")
        try:
            make_private_folder(self._folder)
            edition.save(self._folder / f"{key}.edition")
        except OSError as error:
            raise CannotSaveError from error
        self._forget(key)
        return key

    def _existing(self, key: str) -> Path:
        if _ID.fullmatch(key) and (path := self._folder / f"{key}.edition").is_file():
            return path
        raise NotFoundError(Phrase("There is no such edition. It may have been deleted."))

    def _forget(self, key: str) -> None:
        self._labels.pop(key, None)
        self._in_use = None

    def _label(self, key: str) -> Shelved:
        if key not in self._labels:
            self._labels[key] = Shelved(key, "", None)
            with suppress(UnreadableError):
                edition = self.load(key)
                self._labels[key] = Shelved(key, edition.name, edition.game, _fingerprint(edition), edition.box)
        return self._labels[key]


def _unreadable(error: UnreadableError, name: str) -> Phrase:
    """The reader's own message is in English alone."""
    cause, file = str(error).removeprefix(name), {"file": name}
    if "newer" in cause:
        return Phrase("{file}: a newer Table Companion made this edition. Upgrade to open it.", file)
    if "more than" in cause:
        return Phrase("{file}: this edition is too large. Teach the box with fewer or smaller photos.", file)
    if "is empty" in cause:
        return Phrase("{file}: the file is empty. Copy it again, or teach the box again.", file)
    return Phrase("{file}: the file is damaged, or is not an edition. Copy it again, or teach the box again.", file)


def _strip(path: Path) -> None:
    """Earlier releases kept where each photo was taken. A damaged file is left as it is."""
    try:
        with suppress(UnreadableError):
            strip_metadata(path)
    except OSError as error:
        raise CannotSaveError from error


def _fingerprint(edition: Edition) -> str:
    """Of what was taught. The name is left out, so that a renamed edition is still the same."""
    digest = hashlib.sha256(
        json.dumps([edition.taps.model_dump(mode="json"), dict(edition.box)], sort_keys=True).encode()
    )
    for name in sorted(edition.photos):
        digest.update(without_metadata(edition.photos[name], name))
    return digest.hexdigest()

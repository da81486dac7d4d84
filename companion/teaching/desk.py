"""Where an unfinished teaching lies between visits: `draft.json` and its photos, in one folder."""

import hashlib
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from companion.errors import BadInputError
from companion.storage.errors import CannotSaveError, NotFoundError
from companion.storage.files import make_private_folder, write_whole
from companion.teaching.draft import FORMAT, Draft, Photo
from companion.teaching.photos import QUALITY
from companion.words import Phrase
from vision.edition import Edition
from vision.errors import UnreadableError
from vision.image.pictures import Picture, decode, jpeg

DAMAGED = Phrase("The unfinished teaching is damaged. Discard it, and begin again.")
NEWER = Phrase("A newer Table Companion began this teaching. Upgrade to finish it, or discard it.")


class _Version(BaseModel):
    version: int


class Desk:
    """Any thread may use it. It never involves the table's own."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._file = folder, folder / "draft.json"
        self._only_opened = folder / "only-opened"
        self.lock = threading.RLock()
        """Held for every change and all heavy work, so that a Pi has one large photo in its memory at a time."""
        self.learnt: Edition | None = None
        """The latest, which spares learning the same draft again."""

    def find(self) -> Draft | None:
        try:
            text = self._file.read_bytes()
            if _Version.model_validate_json(text).version > FORMAT:
                raise BadInputError(NEWER)
            return Draft.model_validate_json(text)
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            raise BadInputError(DAMAGED) from error

    @property
    def draft(self) -> Draft:
        if (draft := self.find()) is None:
            raise NotFoundError(Phrase("No box is being taught. Choose a game to begin."))
        return draft

    def half_taught(self) -> Draft | None:
        """The draft, if there is work in it that would be lost. A box that was only opened to look at holds none."""
        draft = self.find()
        return draft if draft and (draft.empty or draft.box) and not self._only_opened.exists() else None

    def change(self, how: Callable[[Draft], Draft]) -> Draft:
        return self.keep(lambda: how(self.draft))

    def keep(self, make: Callable[[], Draft]) -> Draft:
        """If making it fails, the draft before stays, and the photos that were stored meanwhile go."""
        with self.lock:
            kept = self.find()
            try:
                draft = make()
                if draft != kept:
                    self._only_opened.unlink(missing_ok=True)
                self._write(self._file, draft.model_dump_json(indent=1).encode())
                kept = draft
            finally:
                self._sweep(kept)
        return draft

    def open(self, make: Callable[[], Draft]) -> Draft:
        """Like `keep`, for a draft that is a copy of an edition."""
        with self.lock:
            draft = self.keep(make)
            self._write(self._only_opened, b"")
        return draft

    def discard(self) -> None:
        with self.lock:
            self.learnt = None
            shutil.rmtree(self._folder, ignore_errors=True)

    def forget(self, edition: str) -> None:
        """A teaching that was opened from this edition holds its photos."""
        with self.lock, suppress(BadInputError):
            if self.draft.edition == edition:
                self.discard()

    def store(self, picture: Picture, encoded: bytes | None = None) -> Photo:
        """It stays only if the draft that is kept next has it."""
        data = encoded or jpeg(picture, QUALITY)
        photo = Photo(id=hashlib.sha256(data).hexdigest()[:16], size=(picture.shape[1], picture.shape[0]))
        self._write(self._folder / f"{photo.id}.jpg", data)
        return photo

    def bytes_of(self, photo: Photo) -> bytes:
        try:
            return (self._folder / f"{photo.id}.jpg").read_bytes()
        except OSError as error:
            raise BadInputError(DAMAGED) from error

    def picture(self, photo: Photo) -> Picture:
        try:
            return decode(self.bytes_of(photo), photo.id)
        except UnreadableError as error:
            raise BadInputError(DAMAGED) from error

    def _write(self, path: Path, data: bytes) -> None:
        try:
            make_private_folder(self._folder)
            write_whole(path, data)
        except OSError as error:
            raise CannotSaveError from error

    def _sweep(self, draft: Draft | None) -> None:
        used = {photo.id for photo in draft.photos.values()} if draft else set()
        for path in (*self._folder.glob("*.jpg"), *self._folder.glob("*.part")):
            if path.stem not in used:
                path.unlink(missing_ok=True)

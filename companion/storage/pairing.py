"""The devices that may see and steer the table, and the code that admits another: `pairing.json` in the data folder."""

import hashlib
import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from companion.errors import BadInputError
from companion.storage.files import make_private_folder, write_whole
from companion.words import Phrase

VERSION = 1
FILE_NAME = "pairing.json"
CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without those that are read as one another."""
CODE_LENGTH = 8
"""Nearly a million million codes, so that one can stay valid on a Pi that does not know the time."""
BUTTON_SECONDS = 60
"""From the press on the panel to the tap on the tablet."""
MOST_DEVICES = 100
LAPSE_DAYS = 400
"""Without use. A browser drops its cookie then too, but a copy of the cookie would last."""

log = logging.getLogger(__name__)


def _new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def _fingerprint(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Device(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    fingerprint: str
    """Of the token in its cookie. The token itself is kept nowhere else."""
    used: date | None = None
    """The latest day. None in a file from a release that did not note it."""


class _Versioned(BaseModel):
    version: int = VERSION


class _Stored(_Versioned):
    code: str = Field(pattern=f"^[{CODE_LETTERS}]{{{CODE_LENGTH}}}$")
    devices: tuple[Device, ...] = ()


class Pairing:
    """Reads its file anew for each question, so that `companion pair` takes effect in a running server."""

    def __init__(
        self, data: Path, clock: Callable[[], float] = time.monotonic, today: Callable[[], date] = date.today
    ) -> None:
        self._path = data / FILE_NAME
        self._clock, self._today = clock, today
        self._lock = threading.RLock()
        self._pressed_at: float | None = None
        # This also refuses a newer file at the start, not at the first visit.
        if any(device.used is None for device in self.devices):
            self._note_use(lambda device: device.used is None)

    @property
    def code(self) -> str:
        """As it is shown: K7QM-4XPD."""
        code = self._stored().code
        return f"{code[: CODE_LENGTH // 2]}-{code[CODE_LENGTH // 2 :]}"

    @property
    def devices(self) -> tuple[Device, ...]:
        """Those that have not lapsed."""
        stored, today = self._read(), self._today()
        devices = stored.devices if stored else ()
        return tuple(device for device in devices if (today - (device.used or today)).days <= LAPSE_DAYS)

    def device_with(self, token: str) -> Device | None:
        """Asking counts as a use."""
        fingerprint, today = _fingerprint(token), self._today()
        with self._lock:
            found = next((device for device in self.devices if device.fingerprint == fingerprint), None)
            # Never set back: a Pi that has not found the time yet may think that it is years ago.
            if found and (found.used is None or found.used < today):
                self._note_use(lambda device: device == found)
        return found

    def pair_by_code(self, typed: str, name: str) -> str | None:
        """The new device's token, or None for a wrong code."""
        code = "".join(filter(str.isalnum, typed)).upper()
        with self._lock:
            return self._admit(name) if secrets.compare_digest(code.encode(), self._stored().code.encode()) else None

    def press_button(self) -> None:
        self._pressed_at = self._clock()

    def pair_by_button(self, name: str) -> str | None:
        """The new device's token, or None unless the panel's button was just pressed. One press admits one device."""
        with self._lock:
            pressed_at, self._pressed_at = self._pressed_at, None
            return None if pressed_at is None or self._clock() - pressed_at > BUTTON_SECONDS else self._admit(name)

    def unpair(self, fingerprint: str) -> None:
        """The code changes too, since the device has seen it."""
        with self._lock:
            kept = tuple(device for device in self.devices if device.fingerprint != fingerprint)
            self._write(_Stored(code=_new_code(), devices=kept))

    def unpair_all(self) -> None:
        with self._lock:
            self._write(_Stored(code=_new_code()))

    def _note_use(self, of: Callable[[Device], bool]) -> None:
        used = tuple(one.model_copy(update={"used": self._today()}) if of(one) else one for one in self.devices)
        with suppress(BadInputError):  # A full disk shuts nobody out.
            self._write(_Stored(code=self._stored().code, devices=used))

    def _admit(self, name: str) -> str:
        stored, token = self._stored(), secrets.token_urlsafe()
        if len(self.devices) >= MOST_DEVICES:
            raise BadInputError(
                Phrase("{count} devices are paired already. Unpair one first.", {"count": MOST_DEVICES})
            )
        device = Device(name=name, fingerprint=_fingerprint(token), used=self._today())
        self._write(_Stored(code=stored.code, devices=(*self.devices, device)))
        return token

    def _stored(self) -> _Stored:
        with self._lock:
            return self._read() or self._write(_Stored(code=_new_code()))

    def _read(self) -> _Stored | None:
        with self._lock:
            try:
                contents = self._path.read_bytes()
                if _Versioned.model_validate_json(contents).version > VERSION:
                    raise BadInputError(f"{self._path} is from a newer Table Companion. Upgrade this one.")
                return _Stored.model_validate_json(contents)
            except (FileNotFoundError, NotADirectoryError):
                return None
            except OSError as error:
                raise BadInputError(f"{self._path} cannot be read ({error.strerror}). Try with sudo.") from error
            except ValidationError:
                aside = self._path.replace(self._path.with_suffix(".damaged"))
                log.warning("%s was damaged, and is now %s. Pair the tablets again.", self._path, aside.name)
                return None

    def _write(self, stored: _Stored) -> _Stored:
        try:
            make_private_folder(self._path.parent)
            write_whole(self._path, stored.model_dump_json(indent=2).encode())
        except OSError as error:
            problem = Phrase("The list of devices could not be saved. Check that the Pi's card is not full.")
            log.warning("%s could not be written: %s", self._path, error)
            raise BadInputError(problem) from error
        return stored


def invitation(url: str, code: str) -> str:
    """What the QR code holds."""
    return f"{url}/pair?code={code}"

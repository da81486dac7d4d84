"""The settings of one rig: `settings.toml` in the data folder. Every line of it is optional."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

import click
from platformdirs import user_data_path
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, field_validator, model_validator

from companion.errors import BadInputError
from companion.typed_files import read_toml
from hardware.panel import Wiring

VERSION = 1
FILE_NAME = "settings.toml"
FREE_PINS = range(2, 28)
"""The header's GPIO numbers. 0 and 1 belong to the EEPROM of an add-on board."""

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, readable=False, path_type=Path),
    default=lambda: user_data_path("table-companion"),
    envvar="COMPANION_DATA",
    help="The folder for games, editions and settings.toml.",
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, envvar="COMPANION_PORT", help="The page's port."
)


def _pin(typed: object) -> int | None:
    """A pin as people copy it from a pinout: 17, "17" or "GPIO17". TOML has no null, so "none" leaves a part out."""
    text = str(typed).strip().lower()
    if text in ("none", "false"):
        return None
    number = text.removeprefix("gpio").removeprefix("bcm").strip()
    if not number.isdecimal() or int(number) not in FREE_PINS:
        raise ValueError(f'"{typed}" is no free pin: give a GPIO number from 2 to 27, or "none"')
    return int(number)


Pin = Annotated[int | None, BeforeValidator(_pin)]
HostName = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, max_length=253)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Lights(Section):
    red: Pin = 17
    yellow: Pin = 27
    green: Pin = 22
    blue: Pin = 5
    status: Pin = 6
    brightness: float = Field(default=1.0, gt=0, le=1)


class Buzzer(Section):
    pin: Pin = None


class Buttons(Section):
    confirm: Pin = 23
    undo: Pin = 24
    power: Pin = 25


class Settings(Section):
    version: int = Field(default=VERSION, ge=1)
    mains_hz: Annotated[Literal[50, 60], BeforeValidator(lambda hz: {"50": 50, "60": 60}.get(str(hz).strip(), hz))] = 50
    host_names: tuple[HostName, ...] = ()
    lights: Lights = Lights()
    buzzer: Buzzer = Buzzer()
    buttons: Buttons = Buttons()

    @model_validator(mode="before")
    @classmethod
    def _is_not_newer(cls, typed: object) -> object:
        """Before all else, since a newer file's keys would only look misspelt."""
        if isinstance(typed, dict) and isinstance(version := typed.get("version"), int) and version > VERSION:
            raise ValueError(f"version {version} is from a newer Table Companion. Upgrade this one")
        return typed

    @field_validator("host_names")
    @classmethod
    def _are_bare_names(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if not all(label.replace("-", "").isalnum() and label.isascii() for label in name.split(".")):
                raise ValueError(f'"{name}" is no host name: give the name alone, such as "companion.example.net"')
        return names

    @model_validator(mode="after")
    def _uses_no_pin_twice(self) -> Self:
        users: dict[int, str] = {}
        for part, pin in self._pins():
            if users.setdefault(pin, part) != part:
                raise ValueError(f'GPIO {pin} is used by both {users[pin]} and {part}. Give one another pin, or "none"')
        return self

    @property
    def wiring(self) -> Wiring:
        return Wiring(
            players=self.lights.model_dump(exclude={"status", "brightness"}, exclude_none=True),
            status=self.lights.status,
            buzzer=self.buzzer.pin,
            buttons=self.buttons.model_dump(exclude_none=True),
            brightness=self.lights.brightness,
        )

    def _pins(self) -> Iterator[tuple[str, int]]:
        for section in ("lights", "buzzer", "buttons"):
            for part, pin in getattr(self, section):
                if part != "brightness" and pin is not None:
                    yield f"{section}.{part}", pin


def load_settings(data: Path) -> Settings:
    path = data / FILE_NAME
    try:
        present = path.exists()
    except PermissionError as error:
        raise BadInputError(f"{data} may not be read by this user. Run the command with sudo.") from error
    return read_toml(path, Settings) if present else Settings()

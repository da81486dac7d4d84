"""`table.json`: a game to start at once, as people type it."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from companion.errors import BadInputError
from companion.games.description import Data
from companion.storage.setup import Corners, Name, Setup
from companion.typed_files import read_json, tidied
from companion.validation import validated
from vision.edition import Edition

Word = Annotated[str, BeforeValidator(lambda typed: typed.lower() if isinstance(typed, str) else typed)]


class TableFile(Data):
    game: Word
    players: tuple[Word, ...]
    options: dict[str, Any] | None = None
    names: dict[Word, Name] = Field(default_factory=dict)
    zones: dict[Word, Any] | None = None
    """Corners by zone, or by zone and then by player."""


class Zones(Data):
    zones: dict[Word, Corners]


def read_table(path: Path, edition: Edition | None, edition_path: Path | None) -> Setup:
    """The set-up in the file, checked by itself and then against the edition, so that the right file is blamed."""
    typed = read_json(path, TableFile)
    zones = validated(Zones, {"zones": _flattened(typed.zones or {})}, str(path)).zones
    setup = Setup(game=typed.game, players=typed.players, names=typed.names, zones=zones, zones_in_pixels=True)
    try:
        setup = setup.changed(options=tidied(typed.options or {}, setup.rules.options)).checked(None)
        setup.check_new()
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error
    try:
        return setup.changed(box=dict(edition.box)).checked(edition) if edition else setup
    except BadInputError as error:
        raise BadInputError(f"{edition_path}: {error}") from error


def check_zones(path: Path, setup: Setup, size: tuple[int, int]) -> None:
    """Against a picture of this width and height."""
    width, height = size
    for name, corners in setup.zones.items():
        x, y = (sum(along) / len(corners) for along in zip(*corners, strict=True))
        if not (0 <= x < width and 0 <= y < height):
            raise BadInputError(
                f'{path}: zone "{name}" lies outside the {width} x {height} picture. Correct its corners.'
            )


def _flattened(zones: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, zone in zones.items():
        flat |= (
            {f"{name}.{part}": corners for part, corners in zone.items()} if isinstance(zone, dict) else {name: zone}
        )
    return flat

"""What a family shows the camera to teach it a box of one game, and how they correct that box's data."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from companion.errors import BadInputError
from companion.words import Phrase, Value
from vision.sight import Point

B = TypeVar("B")

Form = Mapping[str, str]
"""The fields of the game's `box.html`, as they were typed."""


@dataclass(frozen=True)
class Spread:
    """The pieces for one photo."""

    key: str
    title: Phrase
    advice: Phrase
    lay: Mapping[str, str | Point]
    """For each piece a place, or a point of the board, whose corners are (0, 0) and (1, 1).

    Pieces that lie elsewhere are named in this order: from place to place, or else in rows as one reads.
    """
    also_on: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Other places on which a piece still lies as advised."""
    colours: Mapping[str, str] = field(default_factory=dict)
    """The player's colour that a piece can be known by."""
    emblems: Mapping[str, str] = field(default_factory=dict)
    """The square of a grid on which the board has a picture that a piece carries too."""

    @property
    def on_places(self) -> bool:
        """Whether these pieces stand on the board's places in play, too."""
        return all(isinstance(where, str) for where in self.lay.values())


class TeachingPlan(ABC, Generic[B]):
    grid: ClassVar[tuple[int, int] | None] = None
    """Rows and columns, or None for a track."""

    def __init__(self, box: B) -> None:
        self.box = box

    @abstractmethod
    def spreads(self) -> list[Spread]: ...

    @abstractmethod
    def words(self, piece: str) -> Value: ...

    def place_words(self, place: str) -> Value:
        return Phrase("Space {space}", {"space": place}) if self.grid is None else square_words(place)

    def label(self, place: str) -> str:
        """The few letters that mark a place on a photo."""
        return place

    @abstractmethod
    def corrected(self, form: Form) -> dict[str, Any]:
        """The fields of the box that a form sets. The caller checks that the box can still be played."""

    @property
    def row_of_tiles(self) -> int:
        """How many tiles lie in a row in each of the zones at the start, if any do."""
        return 0

    def zones(self, players: Sequence[str]) -> Mapping[str, tuple[Point, ...]]:
        """Where to propose the game's zones, relative to the board."""
        return {}


def square_words(place: str) -> Phrase:
    row, column = (int(number) + 1 for number in place[1:].split("c"))
    return Phrase("Row {row}, column {column}", {"row": row, "column": column})


def rectangle(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def whole_number(form: Form, name: str) -> int:
    try:
        return int(form.get(name, "")[:9])
    except ValueError:
        raise BadInputError(Phrase("A number is missing. Give each as a whole number.")) from None

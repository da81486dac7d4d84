"""A teaching as far as it has come. Points are pixels of the photo that they belong to."""

from collections.abc import Collection
from typing import Annotated, Any, Self

from pydantic import Field

from companion.errors import BadInputError
from companion.games.catalogue import game_called
from companion.games.description import Data, Game
from companion.games.teaching_plan import Spread, TeachingPlan
from companion.storage.setup import Name
from companion.validation import validated
from companion.words import Phrase
from vision.board.pose import BoardPose
from vision.sight import Point
from vision.teaching.taps import EMPTY_PHOTO, Count, Tap, Taps

FORMAT = 1
CORRECTION = "check-"
"""Starts the name of each photo that a correction added."""

Corners = tuple[Tap, Tap, Tap, Tap]


class Photo(Data):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")]
    size: tuple[Annotated[int, Field(gt=0)], Annotated[int, Field(gt=0)]]


class Shot(Data):
    """A photo of pieces, and the centre of each."""

    photo: Photo
    taps: dict[str, Tap]
    corners: Corners | None = None
    """The board's, for the page to zoom to."""
    absent: tuple[str, ...] = ()
    """Pieces that this family's box has lost."""
    confirmed: bool = False


class Draft(Data):
    version: int = FORMAT
    game: str
    name: Name = ""
    edition: str | None = None
    """The one on the shelf that this will replace."""
    box: dict[str, Any] = Field(default_factory=dict)
    grid: tuple[Count, Count] | None = None
    empty: Photo | None = None
    corners: Corners | None = None
    corners_confirmed: bool = False
    places: dict[str, Tap] = Field(default_factory=dict)
    """Every space of a track. Of a grid, only the places that were dragged."""
    places_confirmed: bool = False
    shots: dict[str, Shot] = Field(default_factory=dict)

    @property
    def rules(self) -> Game[Any]:
        return game_called(self.game)

    @property
    def teaching_plan(self) -> TeachingPlan[Any]:
        if self.rules.teaching_plan is None:
            raise BadInputError(Phrase("This game cannot be taught on the page. Import an edition of it."))
        return self.rules.teaching_plan(validated(self.rules.box, self.box, "box"))

    @property
    def place_names(self) -> Collection[str]:
        return self.rules.places(self.teaching_plan.box)

    @property
    def piece_names(self) -> list[str]:
        return [piece for spread in self.teaching_plan.spreads() for piece in spread.lay]

    @property
    def photos(self) -> dict[str, Photo]:
        """By the names that they have in an edition."""
        shots = {f"{key}.jpg": shot.photo for key, shot in self.shots.items()}
        return {EMPTY_PHOTO: self.empty, **shots} if self.empty else shots

    @property
    def corrections(self) -> list[str]:
        return [key for key in self.shots if key.startswith(CORRECTION)]

    @property
    def has_places(self) -> bool:
        """A track that was made longer lacks its new spaces."""
        return self.corners_confirmed and self.places_confirmed and len(self.centres) == len(self.place_names)

    @property
    def pose(self) -> BoardPose:
        return BoardPose.from_corners(self.corners or ())

    @property
    def centres(self) -> dict[str, Point]:
        """The places that are known, in the photo of the empty board."""
        if self.grid is None:
            return {place: self.places[place] for place in self.place_names if place in self.places}
        return {place: self.places.get(place) or self.square(place) for place in self.place_names}

    def square(self, place: str) -> Point:
        """Where the grid puts a place."""
        (row, column), (rows, columns) = map(int, place[1:].split("c")), self.grid or (1, 1)
        x, y = self.pose.relative_to_picture(((column + 0.5) / columns, (row + 0.5) / rows)).tolist()
        return x, y

    def shown(self, spread: Spread) -> dict[str, Point]:
        """Where to lay each piece, in the photo of the empty board."""
        centres, pose = self.centres, self.pose
        squares = {where: self.square(where) for where in spread.lay.values() if self.grid and isinstance(where, str)}
        return {
            piece: (squares | centres)[where] if isinstance(where, str) else tuple(pose.relative_to_picture(where))
            for piece, where in spread.lay.items()
        }

    def has_taught(self, spread: Spread) -> bool:
        """An imported edition may have spread its pieces over other photos than ours."""
        if spread.key in self.shots and not self.shots[spread.key].confirmed:
            return False
        known = {piece for shot in self.shots.values() if shot.confirmed for piece in (*shot.taps, *shot.absent)}
        return known >= set(spread.lay)

    @property
    def taps(self) -> Taps:
        wanted = set(self.piece_names)
        pieces = {
            f"{key}.jpg": {piece: at for piece, at in shot.taps.items() if piece in wanted}
            for key, shot in self.shots.items()
            if shot.confirmed and wanted & set(shot.taps)
        }
        board = {"grid": self.grid, "places": self.places} if self.grid else {"spaces": [*self.centres.values()]}
        return validated(Taps, {"game": self.game, "corners": self.corners, **board, "pieces": pieces}, "taps")

    def changed(self, **changes: object) -> Self:
        return validated(type(self), {**dict(self), **changes}, "teaching")

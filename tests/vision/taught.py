"""Practice boxes, each taught once for the whole run."""

from functools import cache

from companion.practice.box import Box, Piece
from companion.practice.canvas import Canvas, oval
from companion.practice.teaching import lesson
from tests.practice.helpers import box_of
from vision.teaching.taps import Taps
from vision.teaching.teach import teach


@cache
def small_box():
    """The smallest box: a track of five spaces, and one kind of piece."""
    board, places = Canvas(300, 200, "#e9dfc4", 3), {str(number + 1): (56 * number - 112, 0) for number in range(5)}
    for (place, middle), fruit in zip(places.items(), ("1F34B", "1F347", "1F349", "1F34D", "1F352"), strict=True):
        board.shape(oval(middle, 52), "#fbf7ec", rim="#5b4a32")
        board.text(place, (middle[0], 36), 14, "#5b4a32")
        board.emoji(fruit, (middle[0], -62), 50)
    board.text("COUNTDOWN", (0, 72), 30, "#27496d")
    stick = Canvas(26, 26, "#c8402e", 6)
    stick.emoji("1FAB5", (0, 0), 20)
    pieces = {"stick": Piece(stick.cut(oval((0, 0), 25)), (26, 26), 4)}
    return Box(None, board.pixels, (300, 200), places, 52, pieces, margin=(20, 20))


@cache
def lesson_of(game):
    return lesson(small_box() if game == "small" else box_of(game))


@cache
def edition_of(game):
    return teach(Taps.model_validate(lesson_of(game).taps), lesson_of(game).photos)


def layout_of(places):
    return {place: tuple(sorted(spot.names)) for place, spot in places.items() if spot.pieces}

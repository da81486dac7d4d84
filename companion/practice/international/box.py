"""A practice box of Café International: the café from above, and its guests. Different for each seed."""

from dataclasses import dataclass
from random import Random

from companion.games.international.game import CafeInternational
from companion.games.international.rules.box import CafeBox
from companion.games.international.rules.tiles import MAN, gender_of, is_joker, nation_of
from companion.practice.box import DOTS, Box, Piece
from companion.practice.canvas import Canvas, blend, oval, rounded
from companion.practice.geometry import Point, Pose
from companion.practice.mishaps import CALM, Mishap, Mishaps

SQUARES = 13
BORDER = 8.0
WHITE, CREAM = "#f6f5f0", "#f3ecd8"
TRADES = ("1F373", "1F3A8", "1F3A4", "1F393", "1F33E", "1F527", "1F52C", "1F680", "1F692", "1F3EB", "1F4BC", "1F3ED")
TONES = ("1F3FB", "1F3FC", "1F3FD", "1F3FE", "1F3FF")


@dataclass(frozen=True)
class CafePalette:
    floor: str
    joints: str
    chairs: str
    wood: str


PALETTES = (
    CafePalette("#e9d3ab", "#dcbf8e", "#3f7d78", "#6b4026"),
    CafePalette("#cfdcd2", "#b7cabd", "#c06a45", "#4f3a2c"),
    CafePalette("#dba883", "#cc946c", "#44608c", "#523222"),
)
NIGHT = CafePalette("#2b2628", "#211d20", "#3c4149", "#1a1310")


def cafe_box(seed: int = 0, mishaps: Mishaps = CALM, dots: float = DOTS) -> Box:
    rng, rules = Random(f"café {seed}"), CafeBox()
    square, palette, pale = rng.uniform(34, 38), rng.choice(PALETTES), Mishap.CREAM_ON_WHITE in mishaps
    tiles = _tiles(rules, square * rng.uniform(0.84, 0.92), pale, rng, 2 * dots)
    art = _board(rules, square, NIGHT if Mishap.DARK_ON_DARK in mishaps else palette, pale, dots)
    places = {place: _middle(place, square) for place in (*rules.chairs, *rules.stool_points)}
    grid = (SQUARES, SQUARES)
    return Box(CafeInternational.key, art.pixels, art.size, places, square, tiles, grid, BORDER, margin=(68, 68))


def _middle(place: str, square: float) -> Point:
    row, column = map(int, place[1:].split("c"))
    return (column - SQUARES // 2) * square, (row - SQUARES // 2) * square


def _flag(nation: str) -> str:
    return "-".join(f"{0x1F1E6 + ord(letter) - ord('A'):X}" for letter in nation)


def _board(rules: CafeBox, square: float, palette: CafePalette, pale: bool, dots: float) -> Canvas:
    side = SQUARES * square
    canvas = Canvas(side + 2 * BORDER, side + 2 * BORDER, palette.wood, dots)
    canvas.shape(Pose().corners(side, side), palette.floor)
    for row in range(-SQUARES + 1, SQUARES):
        for column in range(-SQUARES + 1 + row % 2, SQUARES, 2):
            canvas.shape(
                Pose(column * square / 2, row * square / 2, 45).corners(square / 3, square / 3), palette.joints
            )
    for chair, tables in rules.chairs.items():
        _chair(canvas, _middle(chair, square), _middle(tables[0].place, square), square, palette, pale)
    for table in rules.tables:
        middle = _middle(table.place, square)
        canvas.shape(
            oval(middle, 1.04 * square),
            blend(palette.floor, "white", 0.3 if palette is NIGHT else 0.8),
            palette.wood,
            1.4,
        )
        canvas.emoji(_flag(table.nation), middle, 0.88 * square)
    _bar(canvas, rules, square, palette)
    for x, y in Pose().corners(side - square, side - square):
        canvas.emoji("1FAB4", (x, y), 0.9 * square)
    return canvas


def _chair(canvas: Canvas, middle: Point, table: Point, square: float, palette: CafePalette, pale: bool) -> None:
    if pale:
        canvas.shape(Pose(*middle).corners(0.98 * square, 0.98 * square), WHITE)
        return
    facing = {(0, 1): 0, (-1, 0): 90, (0, -1): 180, (1, 0): 270}
    pose = Pose(*middle, facing[round((table[0] - middle[0]) / square), round((table[1] - middle[1]) / square)])
    canvas.shape(rounded(pose, 0.7 * square, 0.7 * square, 5), palette.chairs, blend(palette.chairs, "black", 0.35))
    canvas.shape(rounded(pose.at(0, 2), 0.48 * square, 0.44 * square, 4), blend(palette.chairs, "white", 0.18))
    canvas.shape(rounded(pose.at(0, -0.32 * square), 0.76 * square, 5, 2.4), palette.wood)


def _bar(canvas: Canvas, rules: CafeBox, square: float, palette: CafePalette) -> None:
    canvas.shape(rounded(Pose(), 5.6 * square, 0.84 * square, 10), palette.wood, "#c9a35c", 1)
    canvas.text("B A R", (0, 0), 16, "#f0dcae")
    for x, code in ((-2.1, "2615"), (-1.3, "1F950"), (1.3, "1F370"), (2.1, "1F379")):
        canvas.emoji(code, (x * square, 0), 0.66 * square)
    for stool in rules.stools:
        middle, leather = _middle(stool.place, square), "#4c8a55" if stool.points > 0 else "#a8423a"
        canvas.shape(
            oval(middle, 0.84 * square), blend(leather, palette.floor, 0.6 * (palette is NIGHT)), palette.wood, 1.2
        )
        canvas.text(f"{stool.points:+}", middle, 12, "#fbf3df")
    for side in (-1, 1):
        canvas.emoji("1F3B9" if side < 0 else "1F3B7", (0, 3 * side * square), 0.95 * square)


def _tiles(rules: CafeBox, width: float, pale: bool, rng: Random, dots: float) -> dict[str, Piece]:
    """Trades and skin tones go to the nations by lot. In some boxes only the face tells a man from a woman."""
    nations = sorted({table.nation for table in rules.tables})
    looks = {
        nation: f"{rng.choice(TONES)}-200D-{trade}"
        for nation, trade in zip(nations, rng.sample(TRADES, len(nations)), strict=True)
    }
    tinted, thickness = rng.random() < 0.6 and not pale, rng.uniform(1.5, 3)
    tiles = {}
    for name, copies in rules.tiles.items():
        man, face = gender_of(name) == MAN, Canvas(width, width, CREAM if pale else "#fcfaf4", dots)
        if tinted:
            face.shape(rounded(Pose(), width - 3, width - 3, 1.5), "#c9e0ef" if man else "#f8dcc0")
        if is_joker(name):
            guest, badge = f"1F9D9-200D-{'2642' if man else '2640'}-FE0F", "2B50"
        else:
            guest, badge = f"{'1F468' if man else '1F469'}-{looks[nation_of(name)]}", _flag(nation_of(name))
        face.emoji(guest, (-0.08 * width, 0.09 * width), 0.9 * width)
        face.emoji(badge, (0.24 * width, -0.29 * width), 0.5 * width)
        art = face.cut(rounded(Pose(), width - 0.4, width - 0.4, 2))
        tiles[name] = Piece(art, (width, width), thickness, copies=copies)
    return tiles

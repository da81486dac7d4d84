"""The art of the board: a trail across the savannah, to a café."""

from dataclasses import dataclass
from random import Random

import numpy as np

from companion.practice.canvas import Canvas, blend, oval, rounded
from companion.practice.geometry import Point, Points, Pose

SIZE = (500.0, 350.0)
SPACE = 57.0
ANIMALS = {"gazelle": "1F98C", "lion": "1F981", "hippo": "1F99B"}
WILDLIFE = ("1F993", "1F992", "1F418", "1F98F", "1F9A9", "1F334", "1F333", "1F406", "1F412", "1F334")
PLANTS = ("1F33E", "1F33F", "1F331", "1FAA8", "1F33C")
COFFEE = "2615"

TRAILS: tuple[tuple[Point, ...], ...] = (
    ((-205, -128), (218, -134), (218, 4), (-218, -4), (-218, 134), (198, 122)),
    ((-205, 128), (-215, -140), (215, -140), (215, 140), (-120, 140), (-120, -25), (95, -5)),
    ((-205, -128), (-212, 141), (-68, 141), (-72, -141), (72, -141), (68, 141), (212, 141), (200, -120)),
)


@dataclass(frozen=True)
class TrailPalette:
    sky: str
    plain: str
    hills: str
    trail: str
    spaces: tuple[str, ...]
    ink: str


PALETTES = (
    TrailPalette("#f7d98b", "#e2a44e", "#b9a04a", "#a8602f", ("#fdf3d9", "#f9e2b4"), "#5a3217"),
    TrailPalette("#cfe3a0", "#86ad58", "#4f8a4b", "#b98a4e", ("#fbf1d3", "#f2d9a6", "#e9edc4"), "#47341c"),
    TrailPalette("#f6c18a", "#d9764c", "#a8503f", "#6e3b2c", ("#fcebd2", "#f6d3b0"), "#4a2119"),
)
NIGHT = TrailPalette("#2b2f4a", "#241d24", "#1b2a2a", "#4b3a30", ("#4d4756", "#574a48"), "#a3987f")


def trail(rng: Random) -> Points:
    """A smooth line from the start to the café."""
    line = np.array([(x + rng.uniform(-4, 4), y + rng.uniform(-3, 3)) for x, y in rng.choice(TRAILS)])
    line = _evenly(line * (rng.choice((1, -1)), rng.choice((1, -1))), 300)
    for _ in range(60):
        line[1:-1] = (line[:-2] + line[1:-1] + line[2:]) / 3
    return line


def spaces_along(line: Points, count: int) -> list[Point]:
    return [(float(x), float(y)) for x, y in _evenly(line, count)]


def _evenly(line: Points, count: int) -> Points:
    walked = np.concatenate([[0], np.linalg.norm(np.diff(line, axis=0), axis=1).cumsum()])
    return np.stack([np.interp(np.linspace(0, walked[-1], count), walked, line[:, axis]) for axis in (0, 1)], axis=1)


def painted(line: Points, spaces: list[Point], palette: TrailPalette, rng: Random, dots: float) -> Canvas:
    canvas = Canvas(*SIZE, palette.plain, dots)
    _landscape(canvas, palette, rng)
    _wildlife(canvas, line, rng, opacity=0.45 if palette is NIGHT else 1)
    canvas.line(line.tolist(), blend(palette.trail, "black", 0.25), 25)
    canvas.line(line.tolist(), palette.trail, 22)
    for number, middle in enumerate(spaces, 1):
        _space(canvas, number, middle, palette)
    _cafe(canvas, spaces[-1], palette)
    edge = rounded(Pose(), *SIZE, 0.1)
    canvas.line([*edge, edge[0]], blend(palette.trail, "black", 0.35), 9)
    return canvas


def _landscape(canvas: Canvas, palette: TrailPalette, rng: Random) -> None:
    canvas.fade(palette.sky, palette.plain)
    canvas.shape(oval((rng.uniform(-120, 120), -95), 110), blend(palette.sky, "white", 0.3))
    xs = np.linspace(-250, 250, 80)
    for rank, top in enumerate(range(-85, 175, 48)):
        ridge = top + 13 * np.sin(xs / rng.uniform(45, 80) + rng.uniform(0, 6)) + 4 * np.sin(xs / 19 + rank)
        colour = blend(blend(palette.sky, palette.plain, 0.4 + rank / 9), palette.hills, 0.1 + 0.3 * (rank % 2))
        canvas.shape([*zip(xs, ridge, strict=True), (250, 175), (-250, 175)], colour)
    for _ in range(260):
        x, y = rng.uniform(-245, 245), rng.uniform(-75, 172)
        for lean in (-2.2, 0, 2.2):
            canvas.line([(x + lean / 3, y), (x + lean, y - rng.uniform(3, 6))], blend(palette.hills, "black", 0.2), 0.6)


def _wildlife(canvas: Canvas, line: Points, rng: Random, opacity: float) -> None:
    """The largest go into the widest gaps."""
    spots = np.array([(rng.uniform(-228, 228), rng.uniform(-152, 152)) for _ in range(700)])
    room = np.linalg.norm(spots[:, None] - line, axis=2).min(axis=1) - SPACE / 2
    for code in [*rng.sample(WILDLIFE, len(WILDLIFE)), *PLANTS, *PLANTS]:
        best = int(room.argmax())
        size = min(2 * room[best], 24 if code in PLANTS else 58)
        if size > 12:
            canvas.emoji(code, tuple(spots[best]), size, opacity)
        room = np.minimum(room, np.linalg.norm(spots - spots[best], axis=1) - 0.8 * size)


def _space(canvas: Canvas, number: int, middle: Point, palette: TrailPalette) -> None:
    paper = palette.spaces[number % len(palette.spaces)]
    canvas.shape(oval(middle, SPACE), paper, palette.ink, 1.3)
    canvas.shape(oval(middle, SPACE - 7), paper, blend(paper, palette.ink, 0.25), 0.5)
    if number <= len(ANIMALS):
        canvas.emoji(list(ANIMALS.values())[number - 1], middle, 38, opacity=0.55)
    else:
        canvas.text(str(number), middle, 20, blend(paper, palette.ink, 0.55))


def _cafe(canvas: Canvas, middle: Point, palette: TrailPalette) -> None:
    """A parasol, seen from above."""
    rim = oval(middle, SPACE + 12)
    for stripe in range(16):
        colour = blend("#c8452f", palette.plain, 0.5 * (palette is NIGHT)) if stripe % 2 else palette.spaces[0]
        canvas.shape([middle, *(rim + rim)[4 * stripe : 4 * stripe + 5]], colour)
    canvas.line([*rim, rim[0]], palette.ink, 1.3)
    canvas.shape(oval(middle, SPACE - 10), palette.spaces[0], palette.ink)
    canvas.emoji(COFFEE, middle, 38)

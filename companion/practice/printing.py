"""A practice box as a PDF at true size, to print and cut out."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import chain

import cv2
import numpy as np
from PIL import Image

from companion.practice.box import Box, Piece
from companion.practice.canvas import Canvas
from companion.practice.geometry import Pixels, Point, Pose

PAPER = (210.0, 297.0)
PRINTABLE = (196.0, 246.0)
"""Millimetres that fit on US Letter as well as on A4, with the footer."""
PRINT_DOTS = 6.0
GAP = 3.0
CREDIT = "Table Companion practice box. Art: OpenMoji (openmoji.org), CC BY-SA 4.0."


def pdf(box: Box) -> bytes:
    """The board in parts, then every piece. A page of cards is followed by their backs, for a two-sided print."""
    file = io.BytesIO()
    # Page by page, since all of them at once would take much of a Pi's memory.
    for number, sheet in enumerate(chain(_board_sheets(box), _piece_sheets(box)), 1):
        _signed(sheet, number).save(file, "PDF", append=number > 1, resolution=PRINT_DOTS * 25.4, quality=88)
    return file.getvalue()


def _board_sheets(box: Box) -> Iterator[Canvas]:
    columns, rows = (math.ceil(side / room) for side, room in zip(box.size, PRINTABLE, strict=True))
    for strip in np.array_split(_at_true_size(box.board, box.size), rows):
        for part in np.array_split(strip, columns, axis=1):
            sheet = Canvas(*PAPER, "white", PRINT_DOTS)
            sheet.paste(part, np.ones(part.shape[:2]), (0, 0))
            yield sheet


def _piece_sheets(box: Box) -> Iterator[Canvas]:
    pieces = [piece for piece in box.pieces.values() for _ in range(piece.copies)]
    for size in dict.fromkeys(piece.size for piece in pieces):
        alike, spots = [piece for piece in pieces if piece.size == size], _spots(size)
        for first in range(0, len(alike), len(spots)):
            fronts = alike[first : first + len(spots)]
            yield _sheet(fronts, spots)
            if backs := [box.pieces[piece.back] for piece in fronts if piece.back]:
                yield _sheet(backs, [(-x, y) for x, y in spots])


def _spots(size: tuple[float, float]) -> list[Point]:
    counts = [int((room + GAP) // (side + GAP)) for side, room in zip(size, PRINTABLE, strict=True)]
    xs, ys = (
        [(index - (count - 1) / 2) * (side + GAP) for index in range(count)]
        for side, count in zip(size, counts, strict=True)
    )
    return [(x, y) for y in ys for x in xs]


def _sheet(pieces: Sequence[Piece], spots: Sequence[Point]) -> Canvas:
    sheet = Canvas(*PAPER, "white", PRINT_DOTS)
    for piece, spot in zip(pieces, spots, strict=False):
        sheet.shape(Pose(*spot).corners(*piece.size), "#dddddd")
        face = _at_true_size(piece.face, piece.size)
        sheet.paste(face[..., :3], face[..., 3] / 255, spot)
    return sheet


def _at_true_size(art: Pixels, size: tuple[float, float]) -> Pixels:
    return np.asarray(
        cv2.resize(art, [round(side * PRINT_DOTS) for side in size], interpolation=cv2.INTER_CUBIC), np.uint8
    )


def _signed(sheet: Canvas, number: int) -> Image.Image:
    """With a ruler, to show up a printer that has shrunk the page."""
    y = PRINTABLE[1] / 2 + 4
    sheet.text(f"{number}   {CREDIT}", (-32, y), 2.8, "#555555")
    sheet.line([(40, y - 1.5), (40, y), (90, y), (90, y - 1.5)], "black", 0.2)
    sheet.text("50 mm", (65, y + 2.5), 2.8, "#555555")
    return Image.fromarray(sheet.pixels[..., ::-1])

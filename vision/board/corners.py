"""Proposes where a board lies before anything has been learnt of it. People confirm or drag what is proposed."""

import cv2
import numpy as np

from vision.board.locate import Locator
from vision.board.pose import BoardPose, Window
from vision.image.pictures import Array, Picture, blur
from vision.image.shapes import sample

SKETCH = 240
"""Pixels along the picture's longer side while board and cloth are told apart."""
FINER = 2
"""Times as many while its edges are sought."""
REACH = 0.13
"""Of a side's length: how far the board's edge may be from the patch, whose rim can be the colour of the table."""
PLAIN_STEP = 6.0
"""Levels across an edge at which it counts half. Bold print must not outweigh a rim of the table's colour."""
CUT_OFF = 0.08
TAKEN_IN = 0.3
"""Of a side's length: the depth of patch outside a line, and of table inside it, that outweighs a perfect edge."""
FLAT = 4.0
"""Levels. A picture that varies less holds no board, and would keep GrabCut busy for many seconds."""
SMALLEST = 0.06
"""Of the picture. A smaller patch is a card or a plate."""
WIDEST_RIM = 0.1
"""Of the board, on each side of its grid."""
ABOVE = 800
"""Pixels along the longer side of a board that is seen from above."""


def board_outline(picture: Picture) -> Array | None:
    """The corners, clockwise from the top left: the straight edges around what differs from the picture's rim."""
    sketch, fine = (_scaled(picture, side) for side in (SKETCH, SKETCH * FINER))
    if sketch.std(axis=(0, 1)).max() < FLAT:
        return None
    patches, _ = cv2.findContours(_unlike_the_edges(sketch), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    patch = max(patches, key=cv2.contourArea, default=None)
    if patch is None or cv2.contourArea(patch) < SMALLEST * sketch[..., 0].size:
        return None
    box = (_four_sides(patch) + np.float32(0.5)) * FINER
    box = box if cv2.contourArea(box, oriented=True) > 0 else box[::-1]
    soft = blur(fine.astype(np.float32), 0.8)
    solid = cv2.fillPoly(np.zeros(fine.shape[:2], np.float32), [patch * FINER], (1,))
    lines = np.array([_edge(soft, solid, start, end) for start, end in zip(box, np.roll(box, -1, axis=0), strict=True)])
    meetings = np.cross(lines, np.roll(lines, -1, axis=0))
    corners = meetings[:, :2] / meetings[:, 2:] * max(picture.shape[:2]) / (SKETCH * FINER)
    return np.asarray(np.roll(corners, -corners.sum(axis=1).argmin(), axis=0))


def _scaled(picture: Picture, side: int) -> Picture:
    scale = side / max(picture.shape[:2])
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _unlike_the_edges(sketch: Picture) -> Array:
    rows, columns = sketch.shape[:2]
    labels = np.full((rows, columns), cv2.GC_BGD, np.uint8)
    labels[4:-4, 4:-4] = cv2.GC_PR_BGD
    labels[rows // 6 : -rows // 6, columns // 6 : -columns // 6] = cv2.GC_PR_FGD
    cv2.setRNGSeed(0)  # The same picture must get the same advice.
    cv2.grabCut(sketch, labels, (0, 0, 0, 0), np.zeros((1, 65)), np.zeros((1, 65)), 3, cv2.GC_INIT_WITH_MASK)
    solid = cv2.morphologyEx((labels == cv2.GC_PR_FGD).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    return cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))


def _four_sides(patch: Array) -> Array:
    """A slanted board is no rectangle, but a ragged patch says too little of its corners."""
    hull = cv2.convexHull(patch)
    corners = cv2.approxPolyDP(hull, 0.04 * cv2.arcLength(hull, closed=True), closed=True)[:, 0].astype(np.float32)
    clean = len(corners) == 4 and cv2.contourArea(corners) > 0.9 * cv2.contourArea(hull)
    return corners if clean else cv2.boxPoints(cv2.minAreaRect(hull))


def _edge(picture: Array, patch: Array, start: Array, end: Array) -> Array:
    """The line near this side across which the colour changes all along, and beyond which lies only table.

    Print has edges only in stretches. A printed frame has a whole one, often bolder than the board's own.
    """
    length = np.linalg.norm(end - start)
    outwards = (end - start)[::-1] * (1, -1) / length
    along, offsets = np.linspace(0.08, 0.92, 96), np.arange(-round(REACH * length), round(REACH * length))
    points = (start + along[:, None] * (end - start) + offsets[:, None, None] * outwards).astype(np.float32)
    strip, inside = (sample(each, points) for each in (picture, patch))
    steps = strip[2:] - strip[:-2]
    # Only the crest of an edge counts in full, so a wavy one is no match for a straight line.
    steps /= cv2.dilate(np.linalg.norm(steps, axis=2), np.ones((3, 1), np.uint8))[..., None] + PLAIN_STEP
    firsts, lasts = (each.ravel() for each in np.mgrid[: len(steps), : len(steps)])
    rows = np.round(firsts[:, None] + along * (lasts - firsts)[:, None]).astype(int)
    stretches = steps[rows, np.arange(len(along))].reshape(len(rows), 16, -1, 3).mean(axis=2)
    weakest = np.sort(np.linalg.norm(stretches, axis=2), axis=1)[:, 1:6].mean(axis=1)
    # The median, since a card that lies against the board is part of its patch.
    cut_off = np.median(inside.sum(axis=0) - 1 - rows, axis=1).clip(0)
    taken_in = offsets[rows + 1].clip(0).mean(axis=1)
    best = (weakest - (cut_off / CUT_OFF + taken_in / TAKEN_IN) / length).argmax()
    ends = (start + offsets[firsts[best] + 1] * outwards, end + offsets[lasts[best] + 1] * outwards)
    return np.cross((*ends[0], 1), (*ends[1], 1))


def grid_outline(picture: Picture, board: Array, grid: tuple[int, int]) -> Array:
    """The corners of a grid that lies in the middle of a board, from the rhythm of its print."""
    pose = BoardPose.from_corners(board)
    above = blur(pose.warp(Window((0, 0), (1, 1), (ABOVE, ABOVE))).smooth(picture).astype(np.float32), 1)
    top, left = (_rim(abs(np.diff(above, axis=axis)).mean(axis=(1 - axis, 2)), grid[axis]) for axis in (0, 1))
    return pose.relative_to_picture([(left, top), (1 - left, top), (1 - left, 1 - top), (left, 1 - top)])


def _rim(edges: Array, squares: int) -> float:
    """The width of rim at which the edges repeat best from each square to the next, or to the next but one."""
    rims = np.linspace(0, WIDEST_RIM, 101)
    along = np.linspace(0, 1, len(edges))
    beats = squares / (1 - 2 * rims[:, None, None]) * np.arange(1, 9)[:, None] / 2
    waves = np.exp(2j * np.pi * beats * along) @ ((edges - edges.mean()) * np.hanning(len(edges)))
    return float(rims[(abs(waves) ** 2).sum(axis=1).argmax()])


def found_again(empty: Picture, corners: Array, picture: Picture) -> BoardPose | None:
    """Where the board that has these corners in `empty` lies in another picture."""
    taught = BoardPose.from_corners(corners)
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1).reshape(2, 2).mean(axis=0)
    width, height = np.maximum(np.round(sides * ABOVE / sides.max()), ABOVE / 8).astype(int).tolist()
    window = Window((0, 0), (1, 1), (width, height))
    locator = Locator(taught.warp(window).smooth(empty), window, taught)
    fit = locator.find(picture) if len(locator.aligner.blocks) >= 12 else None
    return fit.pose if fit else None

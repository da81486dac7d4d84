"""How a thing looks from the camera: its top, its sides and its shadow."""

import math
from functools import lru_cache
from itertools import pairwise

import cv2
import numpy as np

from companion.practice.box import Piece
from companion.practice.canvas import bgr
from companion.practice.geometry import Pixels, Points, Pose, lifted
from companion.practice.optics.lens import Lens
from companion.practice.optics.stamp import Region, Stamp, over, pixels, premultiplied, warped
from companion.practice.room import Lamp
from companion.practice.scene import Thing

SHADOW = 0.42
"""The lamp's share of the light; the rest comes from the walls."""
FACETS = 20
FINER = 3
"""Upright things are drawn this many times too large and shrunk, to smooth their facets."""


def stamp_of(thing: Thing, lens: Lens, lamp: Lamp) -> Stamp:
    return (_upright if thing.piece.profile else _flat)(thing, lens, lamp)


@lru_cache(maxsize=128)
def _face(piece: Piece, dots: float) -> Pixels:
    """Shrunk to about the camera's scale, since warping alone would alias."""
    size = [max(round(side * dots * 1.3), 2) for side in piece.size]
    return pixels(cv2.resize(premultiplied(piece.face), size, interpolation=cv2.INTER_AREA))


def _flat(thing: Thing, lens: Lens, lamp: Lamp) -> Stamp:
    piece, corners = thing.piece, thing.pose.corners(*thing.piece.size)
    top = lifted(corners, thing.z + piece.height)
    outlines = lens.project(np.array([lifted(corners, thing.z), top, lamp.shadow_of(top)]))
    softness = lens.dots * (0.5 + 0.12 * top[0, 2])
    patch = Region.around(outlines, int(3 * softness) + 2)
    foot, head, cast = outlines - patch[:2]
    face = _face(piece, round(lens.dots, 1))
    alpha = np.ascontiguousarray(face[..., 3])
    side = cv2.merge([cv2.convertScaleAbs(alpha, alpha=0.7 * ink / 255) for ink in bgr(piece.colour)] + [alpha])
    figure = warped(_shining(face, thing.pose) if piece.sleeved else face, head, patch.size)
    shadow = cv2.GaussianBlur(warped(alpha, cast, patch.size), (0, 0), softness)
    figure = over(warped(pixels(side), foot, patch.size), figure)
    return Stamp.of(patch, figure, cv2.convertScaleAbs(shadow, alpha=SHADOW))


def _shining(face: Pixels, pose: Pose) -> Pixels:
    """A sleeve is never flat: it mirrors the lamp in a streak, which wanders as the card is moved or turned."""
    y, x = np.indices(face.shape[:2], np.float32) / face.shape[0] - 0.4
    turn, wander = math.radians(35 - 2 * pose.angle), 0.3 * math.sin(pose.x / 9 + pose.y / 13)
    streak = np.exp(-(((x * math.sin(turn) + y * math.cos(turn) + 0.3 * x * x - wander) / 0.11) ** 2))
    shine = (0.06 + 0.62 * streak)[..., None]
    return pixels(face * (1 - shine) + face[..., 3:] * shine)


def _upright(thing: Thing, lens: Lens, lamp: Lamp) -> Stamp:
    facets = _in_room(_facets(thing.piece), thing)
    seen, cast = lens.project(facets), lens.project(lamp.shadow_of(facets))
    softness = lens.dots * (0.6 + 0.03 * (thing.z + thing.piece.height))
    patch = Region.around(np.array([seen, cast]), int(3 * softness) + 2)
    figure = _lit(facets, seen - patch[:2], patch, thing.piece, lens, lamp)
    label = _in_room(lifted(Pose().corners(*thing.piece.size), thing.piece.height), thing)
    facing = np.cross(label[1] - label[0], label[3] - label[0]) @ (lens.position - label[0]) > 0
    if facing and not thing.piece.outline:
        figure = over(
            figure, warped(_face(thing.piece, round(lens.dots, 1)), lens.project(label) - patch[:2], patch.size)
        )
    shadow = np.zeros(patch.size[::-1], np.uint8)
    for facet in np.round(cast - patch[:2]).astype(np.int32):
        cv2.fillConvexPoly(shadow, facet, (255 * SHADOW,))
    return Stamp.of(patch, figure, cv2.GaussianBlur(shadow, (0, 0), softness))


def _lit(facets: Points, seen: Points, patch: Region, piece: Piece, lens: Lens, lamp: Lamp) -> Pixels:
    middles = facets.mean(axis=1)
    normals = np.cross(facets[:, 2] - facets[:, 0], facets[:, 3] - facets[:, 1])
    to_lamp, to_lens = np.array(lamp.position) - middles, lens.position - middles
    facing = (normals * to_lamp).sum(axis=1) / (np.linalg.norm(normals, axis=1) * np.linalg.norm(to_lamp, axis=1))
    colours = np.outer(0.68 + 0.36 * np.clip(facing, -0.4, 1), bgr(piece.colour))
    outlines = np.round((seen + 0.5) * FINER - 0.5).astype(np.int32)
    figure = np.zeros((patch.size[1] * FINER, patch.size[0] * FINER, 4), np.uint8)
    visible = (normals * to_lens).sum(axis=1) > 0
    for facet in np.argsort(-np.linalg.norm(to_lens, axis=1)):
        if visible[facet]:
            cv2.fillConvexPoly(figure, outlines[facet], (*colours[facet], 255))
    return pixels(cv2.resize(figure, patch.size, interpolation=cv2.INTER_AREA))


@lru_cache(maxsize=32)
def _facets(piece: Piece) -> Points:
    """The four corners of each facet of a piece that stands at the origin."""
    if piece.outline:
        return _sawn_facets(piece)
    turns = np.linspace(0, math.tau, FACETS + 1)
    profile = [(0.0, 0.0), *piece.profile, (piece.height, 0.0)]
    meshes = [np.array([[(r * math.cos(turn), r * math.sin(turn), z) for turn in turns] for z, r in profile])]
    if piece.handle:
        rim, middle = piece.profile[-1][1], piece.height / 2
        bends = [(bend, 26 + 5 * np.cos(turns)) for bend in np.linspace(-math.pi / 2, math.pi / 2, 7)]
        meshes.append(
            np.array([np.c_[rim + r * math.cos(b), 7 * np.sin(turns), middle + r * math.sin(b)] for b, r in bends])
        )
    quads = [np.stack([m[:-1, :-1], m[:-1, 1:], m[1:, 1:], m[1:, :-1]], axis=2).reshape(-1, 4, 3) for m in meshes]
    return np.concatenate(quads)


def _sawn_facets(piece: Piece) -> Points:
    """Its edge all round, and its two sides in upright strips, since a facet must be convex."""
    edges, half = list(zip(piece.outline, (*piece.outline[1:], piece.outline[0]), strict=True)), piece.thickness / 2
    facets = [[(x, -half, z), (x, half, z), (u, half, w), (u, -half, w)] for (x, z), (u, w) in edges]
    for left, right in pairwise(sorted({x for x, _ in piece.outline})):
        across = [((x, z), (u, w)) for (x, z), (u, w) in edges if min(x, u) <= left and right <= max(x, u)]
        levels = sorted(
            ([z + (w - z) * (at - x) / (u - x) for at in (left, right)] for (x, z), (u, w) in across), key=sum
        )
        for low, high in zip(levels[::2], levels[1::2], strict=True):
            strip = [(left, low[0]), (right, low[1]), (right, high[1]), (left, high[0])]
            facets += [[(x, -half, z) for x, z in strip], [(x, half, z) for x, z in reversed(strip)]]
    return np.array(facets)


def _in_room(points: Points, thing: Thing) -> Points:
    x, y, z = np.moveaxis(points, -1, 0)
    if thing.fallen and thing.piece.outline:
        y, z = thing.piece.height / 2 - z, y + thing.piece.thickness / 2
    elif thing.fallen:
        x, z = z - thing.piece.height / 2, max(radius for _, radius in thing.piece.profile) - x
    cos, sin = math.cos(math.radians(thing.pose.angle)), math.sin(math.radians(thing.pose.angle))
    return np.stack([thing.pose.x + x * cos - y * sin, thing.pose.y + x * sin + y * cos, thing.z + z], axis=-1)

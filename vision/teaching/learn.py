"""Learns a kit from the teaching photos and their taps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from vision.board.pose import BoardPose, Window
from vision.errors import UnlearntError, UnreadableError
from vision.image.photo_files import upright_size
from vision.image.pictures import Array, Picture, decode
from vision.image.shapes import BORDER, PIECE, Examples, mesh, placed, sample
from vision.kit import Board, Kit
from vision.pieces import outline
from vision.pieces.outline import Comparison, Outlines, Tapped
from vision.teaching import upright
from vision.teaching.layout import like_the_others
from vision.teaching.plain import likely_height, plain_pieces
from vision.teaching.rehearsal import rehearsed, unread
from vision.teaching.shrinking import shrunk
from vision.teaching.taps import EMPTY_PHOTO, Taps

SURVEY_PITCH = 72
"""Pixels from place to place while the pieces are measured, before the box's own scale is known."""
AROUND_TAPS = 2.5
"""Places. No piece or card reaches further from its tap."""
LARGEST_BOARD = 2000
"""Pixels along a side. It bounds time and memory when the taps are nonsense."""


def learn(taps: Taps, photos: Mapping[str, bytes], *, strict: bool = False) -> Kit:
    """If `strict`, a kit is refused that cannot read its own photos. One that a family has stored must still open."""
    _check_taps_are_on_the_photos(taps, photos)
    taught, (taps, photos) = BoardPose.from_corners(taps.corners), shrunk(taps, photos)
    pictures = {name: decode(photos[name], name) for name in (EMPTY_PHOTO, *taps.pieces)}
    kit, poses = _measured(taps, pictures)
    missed = []
    for photo, pose in poses.items():
        misses = unread(kit, pictures[photo], pose, taps.pieces[photo])
        missed += [name for name, miss in misses.items() if miss]
        if strict and len(misses) > 1 and sum(misses.values()) >= len(misses) / 2:
            raise UnlearntError(
                f"{photo}: what was learnt does not find {missed[-1]} again, nor half of the pieces in this photo. "
                "Tap their centres, or take it again from closer and in even light."
            )
    board = replace(kit.board, taught=taught) if (kit.board.taught.corners != taught.corners).any() else kit.board
    return replace(kit, board=board, trials=rehearsed(kit, missed))


def _measured(taps: Taps, pictures: Mapping[str, Picture]) -> tuple[Kit, dict[str, BoardPose]]:
    """And where the board lies in each photo of pieces."""
    unit = _board(taps, pictures[EMPTY_PHOTO], 400)
    survey_side = min(400 * SURVEY_PITCH / max(unit.pitch, 1), LARGEST_BOARD)
    survey = _board(taps, pictures[EMPTY_PHOTO], survey_side)
    if len(survey.locator.aligner.blocks) < 12:
        raise UnreadableError(f"{EMPTY_PHOTO}: no printed board shows between the corners. Check photo and corners.")
    poses = {name: _pose(survey, pictures[name], name) for name, tapped in taps.pieces.items() if tapped}
    tapped = [each for name in poses for each in _tapped(survey, taps, name, pictures[name], poses[name])]
    cards = [] if survey.grid else _cards_among(tapped)
    small = [each for each in tapped if not any(each is card for card in cards)]
    if plain := plain_pieces(small, survey.pitch):
        outlines, height = plain, 0.0 if survey.grid else likely_height(plain)
    else:
        eyes = [survey.eye(poses[each.photo], pictures[each.photo]) - (*each.origin, 0) for each in small]
        outlines, height = _printed_pieces(survey, small, eyes)
    _check_pieces_are_there(small, outlines)

    side = min(survey_side * PIECE / outlines.shape.width, LARGEST_BOARD)
    height *= side / survey_side
    board = _board(taps, pictures[EMPTY_PHOTO], side, margin=round(0.75 * PIECE + 0.4 * height))

    def cut_out(these: Sequence[Tapped], their: Outlines) -> Examples:
        @lru_cache(1)  # one photo at a time: twenty would fill a Pi's memory
        def unlit(photo: str) -> Array:
            return _unlit(board, pictures[photo], poses[photo], matt=not their.shape.printed)[0]

        return _examples(these, their, survey, board, unlit)

    pieces = replace(cut_out(small, outlines), height=height)
    return Kit(board, pieces, cut_out(cards, outline.cards(cards)) if cards else None), poses


def _printed_pieces(survey: Board, tapped: Sequence[Tapped], eyes: Sequence[Array]) -> tuple[Outlines, float]:
    """Their faces, and how high those are above the board."""
    standing = upright.heads(tapped, eyes, 0.6 * survey.pitch)
    outlines, height = standing or (outline.small_pieces(tapped, _likely_widths(survey, tapped)), 0.0)
    return like_the_others(tapped, outlines), height


def _check_taps_are_on_the_photos(taps: Taps, photos: Mapping[str, bytes]) -> None:
    on_board = {f"corner {n}": corner for n, corner in enumerate(taps.corners, 1)}
    on_board |= {f"space {n}": space for n, space in enumerate(taps.spaces or (), 1)} | taps.places
    for photo, tapped in ((EMPTY_PHOTO, on_board), *taps.pieces.items()):
        if photo not in photos:
            raise UnreadableError(f"{photo}: this photo is missing. Add it, or take its name out of the taps.")
        width, height = upright_size(photos[photo], photo)
        for what, (x, y) in tapped.items():
            if not (-0.05 < x / width < 1.05 and -0.05 < y / height < 1.05):
                raise UnreadableError(
                    f"{photo}: {what} is tapped at {x:g}, {y:g}, outside this {width} x {height} photo. Tap it again."
                )


def _board(taps: Taps, photo: Picture, side: float, margin: int = PIECE * 3 // 4) -> Board:
    taught = BoardPose.from_corners(taps.corners)
    across, down, _ = np.linalg.norm(taught.in_space(photo), axis=0)
    aspect = float(across / down)
    if taps.grid and abs(np.log(aspect * taps.grid[0] / taps.grid[1])) < 0.03:
        aspect = taps.grid[1] / taps.grid[0]
    size = (round(side * min(1, aspect)), round(side * min(1, 1 / aspect)))
    if min(size) < side / 8:
        raise UnreadableError(f"{EMPTY_PHOTO}: the corners make too thin a strip for a board. Tap them again.")
    window = Window((0, 0), (1, 1), size).padded(margin)
    if taps.grid:
        rows, columns = taps.grid
        centres = np.array([((c + 0.5) / columns, (r + 0.5) / rows) for r in range(rows) for c in range(columns)])
    else:
        centres = taught.picture_to_relative(np.array(taps.spaces))
    relative = dict(zip(taps.place_names, centres, strict=True))
    relative |= {name: taught.picture_to_relative(tap) for name, tap in taps.places.items()}
    if off := [name for name, at in relative.items() if not (abs(at - 0.5) <= 0.5).all()]:
        raise UnreadableError(f"{EMPTY_PHOTO}: place {off[0]} is tapped outside the board's corners. Tap them again.")
    places = {name: tuple(window.pixels(at).round(2).tolist()) for name, at in relative.items()}
    return Board(taught.warp(window).smooth(photo), window, margin, taught, places, taps.grid is not None)


def _pose(board: Board, picture: Picture, name: str) -> BoardPose:
    fit = board.locator.find(picture)
    if fit is None:
        raise UnreadableError(f"{name}: the board of {EMPTY_PHOTO} is not in it. Photograph the pieces on that board.")
    return fit.pose


def _unlit(board: Board, picture: Picture, pose: BoardPose, *, matt: bool = False) -> tuple[Array, Array]:
    above = pose.warp(board.window).smooth(picture)
    light = board.meter.measure(above)
    return (light.matt if matt else light).removed(above), light.faded(board.empty)


def _tapped(board: Board, taps: Taps, photo: str, picture: Picture, pose: BoardPose) -> list[Tapped]:
    """Only the part around the taps is kept: most photos are corrections of one piece, and twenty would fill a Pi."""
    points = {}
    for name, tap in taps.pieces[photo].items():
        relative = pose.picture_to_relative(tap)
        if not (abs(relative - 0.5) <= 0.5).all():
            raise UnreadableError(f"{photo}: {name} is tapped off the board. Lay it on the board and tap it there.")
        points[name] = board.window.pixels(relative)
    every, reach = np.array([*points.values()]), AROUND_TAPS * board.pitch
    (left, top), (right, bottom) = np.maximum([every.min(0) - reach, every.max(0) + reach], 0).astype(int).tolist()
    comparison = Comparison(*(each[top:bottom, left:right].copy() for each in _unlit(board, picture, pose)))
    return [Tapped(name, photo, comparison, at - (left, top), (left, top)) for name, at in points.items()]


def _cards_among(tapped: Sequence[Tapped]) -> list[Tapped]:
    """Cards are the pieces that are much wider than the pawns."""
    widths = np.array([each.comparison.blob_sides(each.at)[0] for each in tapped])
    pawn = np.percentile(widths[widths > 0], 20) if widths.any() else np.inf
    wide = widths > 1.6 * pawn
    # A card the colour of the board under it leaves no blob, and two pawns that touch leave a wide one.
    share = {each.photo: np.mean(wide[[other.photo == each.photo for other in tapped]]) for each in tapped}
    return [each for each, is_wide in zip(tapped, wide, strict=True) if share[each.photo] + 0.4 * is_wide > 0.7]


def _likely_widths(board: Board, tapped: Sequence[Tapped]) -> Array:
    if board.grid:
        # A cream tile on a white square hardly shows, but it is larger than the picture that it carries.
        spread = float(np.median([each.comparison.spread(each.at, board.pitch) for each in tapped]))
        least, most = float(np.clip(spread, 0.45 * board.pitch, 0.8 * board.pitch)), 1.06 * board.pitch
    else:
        blobs = [width for each in tapped if (width := each.comparison.blob_sides(each.at)[0])]
        typical = min(float(np.median(blobs)), board.pitch) if blobs else 0.5 * board.pitch
        least, most = 0.7 * typical, 1.25 * typical
    return np.arange(max(4, round(least / 2)), max(6, round(most / 2) + 1)) * 2


def _check_pieces_are_there(tapped: Sequence[Tapped], outlines: Outlines) -> None:
    face = mesh(outlines.shape.width, outlines.shape.height)
    for each, lay in zip(tapped, outlines.lays, strict=True):
        if sample(each.comparison.changed, placed(face, lay)).mean() < 0.01:
            raise UnreadableError(f"{each.photo}: only bare board shows where {each.name} is tapped. Tap its centre.")


def _examples(
    tapped: Sequence[Tapped], outlines: Outlines, survey: Board, board: Board, unlit: Callable[[str], Array]
) -> Examples:
    zoom = board.pitch / survey.pitch
    shape = replace(outlines.shape, width=outlines.shape.width * zoom, height=outlines.shape.height * zoom)
    face = mesh(shape.width + 2 * BORDER, shape.height + 2 * BORDER) / zoom
    pictures = [
        sample(unlit(each.photo), board.window.pixels(survey.window.relative(placed(face, lay) + each.origin)))
        for each, lay in zip(tapped, outlines.lays, strict=True)
    ]
    for picture, lay, silhouette in zip(pictures, outlines.lays, outlines.silhouettes, strict=False):
        picture[:] = np.maximum(picture, 1) * (sample(silhouette, placed(face, lay)) > 0)[..., None]
    return Examples(shape, tuple(each.name for each in tapped), np.round(pictures).astype(np.uint16))

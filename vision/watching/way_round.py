"""Tells which way round a board lies that looks the same when turned, by the pieces that should be on it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vision.board.pose import BoardPose
from vision.image.pictures import Picture
from vision.kit import Kit
from vision.pieces.places import read_places

Layout = Mapping[str, Sequence[str]]

SAMPLE = 12
"""Places that are read each way round."""
ENOUGH = 0.7
"""The share of them that must hold their pieces for no other way to be tried."""
LEAD = 2
"""By how many places another way must be better."""


class _Tally(NamedTuple):
    right: int
    hidden: int


def way_round(kit: Kit, picture: Picture, pose: BoardPose, layout: Layout) -> BoardPose | None:
    """This pose, or the turned one under which the pieces lie as they should. None while too many are hidden."""
    held = [place for place, pieces in layout.items() if pieces and place in kit.board.places]
    locator, sample = kit.board.locator, held[:: len(held) // SAMPLE + 1]
    fit = locator.aligner.in_place(picture, pose) if locator.alike_turns else None
    if fit is None or locator.is_plainly_right(fit):
        return pose
    if len(sample) < LEAD:
        printed = locator.right_way_round(picture, fit, pose.heading)
        return pose if printed is fit else printed.pose

    def tally(each: BoardPose) -> _Tally:
        above = each.warp(kit.board.window)(picture)
        readings = read_places(kit, above, kit.board.meter.measure(above), sample, kit.tops(each, picture))
        right = sum(any(seen.chances.keys() & layout[place] for seen in readings[place].pieces) for place in sample)
        return _Tally(right, sum(reading.covered for reading in readings.values()))

    as_it_is = tally(pose)
    if as_it_is.right >= ENOUGH * len(sample):
        return pose
    fits = (locator.aligner.align(picture, pose.turned(turn)) for turn in locator.alike_turns)
    others = [(tally(fit.pose), fit.pose) for fit in fits if fit]
    best, turned = max(others, key=lambda pair: pair[0].right, default=(as_it_is, pose))
    if best.right >= max(as_it_is.right + LEAD, len(sample) / 2):
        return turned
    return None if others and max(as_it_is.hidden, best.hidden) > len(sample) / 2 else pose

"""Teaches the reader a box."""

from collections.abc import Mapping
from typing import Any

from vision.edition import Edition
from vision.teaching.learn import learn
from vision.teaching.taps import EMPTY_PHOTO, Taps

ALIKE = 0.02
"""Two examples that fit each other with less misfit than this differ by no more than two photos of one piece do."""


def teach(taps: Taps, photos: Mapping[str, bytes], name: str = "", box: Mapping[str, Any] | None = None) -> Edition:
    photos = {photo: photos[photo] for photo in (EMPTY_PHOTO, *taps.pieces) if photo in photos}
    return Edition(taps, photos, learn(taps, photos, strict=True), name, box or {})


def lookalikes(edition: Edition) -> list[tuple[str, str]]:
    """Pairs of pieces that the reader will confuse, other than those that it knows to be of one paint."""
    kit = edition.kit
    printed = (kit.piece_matcher if kit.pieces.shape.printed else None, kit.card_matcher)
    pairs = {
        (min(name, twin.name), max(name, twin.name))
        for matcher in filter(None, printed)
        for example, name in enumerate(matcher.names)
        for twin in matcher.lookalikes(example)
        if twin.misfit < ALIKE
    }
    paints = same_paint(edition)
    return sorted(pair for pair in {*pairs, *kit.trials.confused} if not any({*pair} <= {*names} for names in paints))


def same_paint(edition: Edition) -> list[tuple[str, ...]]:
    """Groups of plain pieces that have one colour. The reader will seldom know more than that one of them is there."""
    paints = [] if edition.kit.pieces.shape.printed else edition.kit.palette
    return [tuple(paint.even_odds) for paint in paints if len(paint.even_odds) > 1]

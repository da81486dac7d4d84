"""Teaches the reader a box."""

from collections.abc import Mapping
from typing import Any

from vision.edition import Edition
from vision.teaching.learn import learn
from vision.teaching.taps import EMPTY_PHOTO, Taps

ALIKE = 0.02
"""Two examples that fit each other with less misfit than this differ by no more than two photos of one piece do."""


def teach(taps: Taps, photos: Mapping[str, bytes], name: str = "", box: Mapping[str, Any] | None = None) -> Edition:
    kit = learn(taps, photos)
    return Edition(taps, {photo: photos[photo] for photo in (EMPTY_PHOTO, *taps.pieces)}, kit, name, box or {})


def lookalikes(edition: Edition) -> list[tuple[str, str]]:
    """Pairs of pieces that the reader cannot tell apart."""
    matchers = [matcher for matcher in (edition.kit.piece_matcher, edition.kit.card_matcher) if matcher]
    pairs = {
        (min(name, twin.name), max(name, twin.name))
        for matcher in matchers
        for example, name in enumerate(matcher.names)
        for twin in matcher.lookalikes(example)
        if twin.misfit < ALIKE
    }
    return sorted(pairs)

"""Teaches the reader a box."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from vision.edition import Edition
from vision.learn import learn
from vision.match import Matcher
from vision.shapes import Examples
from vision.taps import EMPTY_PHOTO, Taps

ALIKE = 0.02
"""Two examples that fit each other with less misfit than this differ by no more than two photos of one piece do."""


def teach(taps: Taps, photos: Mapping[str, bytes], name: str = "", box: Mapping[str, Any] | None = None) -> Edition:
    kit = learn(taps, photos)
    return Edition(taps, {photo: photos[photo] for photo in (EMPTY_PHOTO, *taps.pieces)}, kit, name, box or {})


def lookalikes(edition: Edition) -> list[tuple[str, str]]:
    """Pairs of pieces that the reader cannot tell apart."""
    kit = edition.kit
    pairs = _alike(kit.pieces, kit.piece_matcher)
    if kit.cards and kit.card_matcher:
        pairs |= _alike(kit.cards, kit.card_matcher)
    return sorted(pairs)


def _alike(examples: Examples, matcher: Matcher) -> set[tuple[str, str]]:
    pairs = set()
    for name, picture in zip(examples.names, examples.pictures, strict=True):
        prepared = matcher.prepared(picture)
        spots = matcher.surveyor.around([np.array(picture.shape[1::-1]) / 2], examples.shape.width / 8, closely=True)
        survey = matcher.surveyor.survey(matcher.surveyor.softened(prepared), spots)
        for match in matcher.fit(prepared, survey.guesses(6, 0.1)):
            if match.name != name and match.misfit < ALIKE:
                pairs.add((min(name, match.name), max(name, match.name)))
    return pairs

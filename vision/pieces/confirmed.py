"""Pieces that play has confirmed, as further examples: they show how this camera and this lamp see the box."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from vision.image.pictures import Array
from vision.image.shapes import BORDER, PIECE, Examples, Shape, lay_of, mesh, placed, sample
from vision.pieces.match import Matcher
from vision.pieces.sureness import fit_of, seen_as, with_chances
from vision.sight import Seen

WORST = 0.2
"""The misfit beyond which a confirmed example proves nothing. It should fit better than a taught one."""


class Confirmed:
    """They give only a second opinion on a doubtful reading, so a wrong confirmation cannot spoil a clear one."""

    def __init__(self, shape: Shape, faces: Mapping[str, Array]) -> None:
        self.shape, self.faces = shape, faces

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(Examples(self.shape, tuple(self.faces), np.array(list(self.faces.values()))))

    def second_opinion(self, seen: Seen, face: Array) -> Seen:
        """A reading, weighed again by the picture of its face."""
        # An example from this very table fits any piece better than a taught one does, so all must have one.
        if not seen.chances.keys() <= self.faces.keys():
            return seen
        matcher, surveyor = self._matcher, self._matcher.surveyor
        prepared, middle = matcher.prepared(face), np.array(face.shape[1::-1]) / 2 - 0.5
        survey = surveyor.survey(surveyor.softened(prepared), surveyor.around([middle], 0.1 * PIECE, closely=True))
        guesses = [guess for guess in survey.guesses(8, 0.3) if matcher.names[guess.example] in seen.chances]
        matches = matcher.fit(prepared, guesses)
        if not matches or matches[0].misfit > WORST:
            return seen
        again = seen_as(matches, fit_of(matches[0].misfit, WORST), np.zeros(2))
        odds = {name: chance * again.chances.get(name, 0.02) for name, chance in seen.chances.items()}
        scale = max(seen.presence, again.presence) / sum(odds.values())
        return with_chances(seen, {name: scale * each for name, each in odds.items()})


def face_of(seen: Seen, shape: Shape, picture: Array, origin: Array) -> Array:
    """A piece that was read in a part of the board, cut out as an example is."""
    lay = lay_of(np.multiply(seen.at, PIECE) - origin, np.radians(seen.angle))
    return sample(picture, placed(mesh(shape.width + 2 * BORDER, shape.height + 2 * BORDER), lay))

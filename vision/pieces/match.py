"""The fine fit: slides and turns a guess until the example lies exactly on the picture, and says how well it fits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from vision.image.light import DUSK, opponent
from vision.image.pictures import Array, blur
from vision.image.shapes import Examples, mesh, placed, sample
from vision.pieces.faces import GLOW_SLACK, GRAIN, HUE_SLACK, Shading, dot, hues, planes, split
from vision.pieces.survey import Guess, Guesses, Surveyor

ACROSS = 45
"""At most this many samples across a piece: enough for the number on a card."""
STEPS = 4
SETTLED = 0.12
"""Pixels. After a step as small as this, another would change nothing."""
PLAINLY = 0.025
"""A misfit so small that no wrong piece reaches it, so there is no need to look closer."""
SHINE = 7
"""The degree of polynomial that takes in a streak of shine across a card, and leaves its number."""
STRAIN = 0.13
"""How much larger, smaller or more skewed than its example a piece may look: height, lens and tilt do that."""


@dataclass(frozen=True, eq=False)
class FaceMatch:
    example: int
    name: str
    lay: Array
    pattern: float
    """Correlation with the example, up to 1."""
    tint: float
    """Distance between their mean hues; 0.15 is plainly another colour."""
    glow: float
    """Log of its brightness over the example's."""
    visible: float = 1.0
    """The share of its face that was compared."""
    plain: bool = False
    """With no pattern to go by, brightness counts for much more."""

    @property
    def at(self) -> Array:
        return self.lay[:, 2]

    @property
    def angle(self) -> float:
        return float(np.degrees(np.arctan2(self.lay[1, 0] - self.lay[0, 1], self.lay[0, 0] + self.lay[1, 1])))

    @cached_property
    def misfit(self) -> float:
        """Pattern and colour together: 0 for the example itself, about 1 for something else."""
        return _misfit(self.pattern, self.tint, self.glow, plain=self.plain)


def _misfit(pattern: float, tint: float, glow: float, *, plain: bool) -> float:
    colour, brightness = max(0, tint - HUE_SLACK), max(0, abs(glow) - GLOW_SLACK)
    return 1 - pattern + (colour / 0.25) ** 2 + (0.3 if plain else 0.02) * brightness**2


def best_first(matches: Iterable[FaceMatch]) -> list[FaceMatch]:
    return sorted(matches, key=lambda match: match.misfit)


class Matcher:
    def __init__(self, examples: Examples, *, cards: bool = False) -> None:
        """Cards may be in sleeves that shine, and lie beside the board, where the light is less well known."""
        self.shape, self.names = examples.shape, examples.names
        self._step = max(1.3, self.shape.width / ACROSS)
        faces = [self.prepared(picture) for picture in examples.pictures]
        self.surveyor = Surveyor(self.shape, faces, by_colour=not cards)

        points = mesh(self.shape.width, self.shape.height, self._step).reshape(-1, 2)
        taper = self.shape.trust(points)
        self._points, self._taper = points[taper > 0], taper[None, taper > 0]
        middle = np.array(faces[0].shape[1::-1], np.float32) / 2 - 0.5
        self._pictures, self._middle = faces, middle
        self._lookalikes: dict[int, list[FaceMatch]] = {}
        self._faces = np.concatenate([planes(sample(face, self._points[None] + middle)) for face in faces])
        self._slopes = Shading(self._points, self._taper[0], 1)
        self._shine = Shading(self._points, self._taper[0], SHINE) if cards else None
        self._means, self._patterns = self._split(self._faces, self._taper)
        self._solvers = np.stack([self._solver(face, middle) for face in faces])

        self.plain = dot(self._patterns, self._patterns, self._taper) < (3 * GRAIN) ** 2
        """For each example, whether it has too little pattern to be known by."""
        rim = self.shape.outline(-0.13 * self.shape.width)[None] + middle
        self.rim_colours = np.array([np.median(sample(face, rim)[0], axis=0) for face in faces])

    def prepared(self, picture: Array) -> Array:
        """A picture from above, as the search and the fit want it."""
        return blur(opponent(picture), 0.62 * self._step)

    def identify(
        self, prepared: Array, softened: Array, pieces: Sequence[Guesses], worst: float
    ) -> list[list[FaceMatch]]:
        """For each piece, what its guesses point at, best first. What fits worse than `worst` gets no second look."""
        found = self.fit_each(prepared, pieces)
        unclear = [matches for matches in found if matches and PLAINLY < matches[0].misfit < worst]
        closer = self.fit_each(prepared, [self._closer_guesses(softened, matches[0]) for matches in unclear])
        for matches, others in zip(unclear, closer, strict=True):
            matches[:] = best_first(matches + others)
        return found

    def _closer_guesses(self, softened: Array, best: FaceMatch) -> Guesses:
        """Between the coarse search's spots, the true face can lose to a like one that happens to lie on a spot."""
        spots = self.surveyor.around([best.at], 0.14 * self.shape.width, closely=True)
        return self.surveyor.survey(softened, spots).guesses(4 if best.misfit < 2 * PLAINLY else 8, 0.15)

    def settled(self, prepared: Array, matches: Sequence[FaceMatch]) -> list[FaceMatch]:
        """Each fitted on until it stops moving, for when it matters exactly how a piece lies."""
        guesses = [Guess(match.example, match.lay) for match in matches]
        return self._fitted(prepared, [guesses], None, 3 * STEPS)[0]

    def fit(self, prepared: Array, guesses: Guesses, clear: Array | None = None) -> list[FaceMatch]:
        """The guesses, best first. `clear` is 0 where something is known to lie on top."""
        return self.fit_each(prepared, [guesses], clear)[0]

    def fit_each(self, prepared: Array, pieces: Sequence[Guesses], clear: Array | None = None) -> list[list[FaceMatch]]:
        """`fit` for several pieces, in hardly more time than for one."""
        # Most guesses show after one step that they are wrong.
        tried = self._fitted(prepared, [guesses if len(guesses) > 2 else [] for guesses in pieces], clear, 1)
        left = [_promising(matches) if matches else guesses for matches, guesses in zip(tried, pieces, strict=True)]
        return self._fitted(prepared, left, clear, STEPS)

    def _fitted(
        self, prepared: Array, pieces: Sequence[Guesses], clear: Array | None, steps: int
    ) -> list[list[FaceMatch]]:
        """All pieces' guesses go through numpy together, since a call costs as much as four guesses."""
        guesses = [guess for each in pieces for guess in each]
        if not guesses:
            return [[] for _ in pieces]
        which = np.array([guess.example for guess in guesses])
        lays = np.array([guess.lay for guess in guesses], np.float32)
        moving = np.arange(len(guesses))
        for _ in range(steps):
            change = self._change(prepared, which[moving], lays[moving], clear)
            lays[moving] = self._nudged(lays[moving], change)
            moving = moving[abs(change).max(axis=1) >= SETTLED]
            if not len(moving):
                break
        matches = iter(self._judged(prepared, which, lays, clear))
        return [best_first(islice(matches, len(each))) for each in pieces]

    def _taught(self, which: Array, points: Array, clear: Array | None) -> tuple[Array, Array, Array]:
        """The weights of some points, and the means and patterns of examples so weighted."""
        if clear is None:
            return self._taper, self._means[which], self._patterns[which]
        weights = self._taper * sample(clear, points) + np.float32(1e-6)
        return weights, *self._split(self._faces[which], weights)

    def _change(self, prepared: Array, which: Array, lays: Array, clear: Array | None) -> Array:
        """How far each example is from lying on the picture."""
        points = placed(self._points, lays)
        weights, _, patterns = self._taught(which, points, clear)
        _, seen = self._split(planes(sample(prepared, points)), weights)
        gain = np.sqrt(dot(patterns, patterns, weights) / dot(seen, seen, weights))
        left_over = seen * gain[:, None, None] - patterns
        if clear is not None:
            left_over *= (weights / self._taper)[:, None]
        return np.asarray(self._solvers[which] @ left_over.reshape(len(which), -1, 1))[..., 0]

    def _judged(self, prepared: Array, which: Array, lays: Array, clear: Array | None) -> list[FaceMatch]:
        points = placed(self._points, lays)
        weights, means, patterns = self._taught(which, points, clear)
        faces = planes(sample(prepared, points))
        seen_means, seen = self._split(faces, weights)
        if self._shine:
            # Only now, since the broad shapes that go with the shine are what leads a fit home.
            seen, patterns = self._shine.removed(seen), self._shine.removed(patterns)
        energy, expected = dot(seen, seen, weights), dot(patterns, patterns, weights)
        strain = abs(np.log(np.linalg.svd(lays[:, :, :2], compute_uv=False))).max(axis=1)
        pattern = dot(seen, patterns, weights) / np.sqrt(energy * expected) - 2 * np.maximum(strain - STRAIN, 0)
        visible = np.broadcast_to(weights.sum(axis=1) / self._taper.sum(), which.shape)
        tint, glow = _colour_errors(seen_means, means)
        if not self.surveyor.colourful:
            tint = np.where(self.plain[which], tint, tint / 2)
        elif self.shape.round:
            tint = np.where(self.plain[which], tint, self._tint_of_paint(faces, which, weights))
        figures = np.column_stack([pattern, tint, glow, visible]).tolist()
        return [
            FaceMatch(e, self.names[e], lay, pattern, tint, glow, visible, bool(self.plain[e]))
            for e, lay, (pattern, tint, glow, visible) in zip(which.tolist(), lays, figures, strict=True)
        ]

    def _tint_of_paint(self, faces: Array, which: Array, weights: Array) -> Array:
        """All players' lions carry one picture, so only the paint around it tells whose a lion is."""
        paint = weights * (np.hypot(*self._points.T) > 0.3 * self.shape.width) + 1e-6
        seen, taught = (split(each, paint)[0] for each in (faces, self._faces[which]))
        # Paint is stronger in colour than a whole face, and so a wrong light moves it further.
        return 0.75 * _colour_errors(seen, taught)[0]

    def lookalikes(self, example: int) -> list[FaceMatch]:
        """How the pieces that are most like an example fit on it, with their lays measured from its middle."""
        if example not in self._lookalikes:
            picture, surveyor = self._pictures[example], self.surveyor
            spots = surveyor.around([self._middle], self.shape.width / 5, closely=True)
            guesses = surveyor.survey(surveyor.softened(picture), spots).guesses(6, 0.15)
            others = [guess for guess in guesses if self.names[guess.example] != self.names[example]]
            middle = np.column_stack([np.zeros((2, 2), np.float32), self._middle])
            self._lookalikes[example] = [replace(match, lay=match.lay - middle) for match in self.fit(picture, others)]
        return self._lookalikes[example]

    def expected(self, match: FaceMatch, points: Array) -> tuple[Array, Array]:
        """A match's example at these points of the picture, and how far each of them can be trusted to be on it."""
        own = placed(points, cv2.invertAffineTransform(match.lay))
        return sample(self._pictures[match.example], own + self._middle), self.shape.trust(own)

    def misfits(self, prepared: Array, other: Array, lays: Array) -> Array:
        """Between two pictures, under pieces laid so."""
        points, taper = placed(self._points, lays), self._taper
        (means, one), (other_means, two) = (self._split(planes(sample(p, points)), taper) for p in (prepared, other))
        pattern = dot(one, two, taper) / np.sqrt(dot(one, one, taper) * dot(two, two, taper))
        figures = np.column_stack([pattern, *_colour_errors(means, other_means)]).tolist()
        return np.array([_misfit(pattern, tint, glow, plain=True) for pattern, tint, glow in figures])

    def share_explained(self, prepared: Array, other: Array, match: FaceMatch) -> float:
        """The share of a piece's face where the picture is nearer to the example than to another picture."""
        points = placed(self._points, match.lay)[None]
        seen, rival = (planes(sample(each, points))[0] for each in (prepared, other))
        example = self._faces[match.example] * np.exp(np.clip(match.glow, -GLOW_SLACK, GLOW_SLACK))
        rival *= np.clip(np.median(seen[0] / (rival[0] + 1)), 0.6, 1)  # it may lie in a neighbour's shadow
        return float((abs(seen - example).sum(axis=0) < abs(seen - rival).sum(axis=0)).mean())

    def _split(self, faces: Array, weights: Array) -> tuple[Array, Array]:
        """Means, and patterns without the slope that glare or a shadow lays across them."""
        means, patterns = split(faces, weights)
        return means, self._slopes.removed(patterns) if weights is self._taper else patterns

    def _solver(self, face: Array, middle: Array) -> Array:
        """Takes what is left over after a comparison to the small affine change that explains it."""
        at, taper = self._points[None] + middle, self._taper[0] / self._taper.sum()
        dx, dy = (planes(sample(cv2.Sobel(face, -1, 1 - axis, axis, scale=1 / 8), at))[0] for axis in (0, 1))
        x, y = self._points.T / (self.shape.width / 2)
        moves = np.stack([dx, dy, dy * x - dx * y, dx * x + dy * y, dx * x - dy * y, dx * y + dy * x])
        moves = (moves - (moves @ taper)[..., None]) / (sample(face, at)[0, :, 0] @ taper + DUSK)
        weighted = (moves * taper).reshape(6, -1)
        stiffness = weighted @ moves.reshape(6, -1).T
        # Pieces slide and turn freely, but hardly grow or shear; and a plain face gives nothing to go by.
        damping = np.diag([0, 0, 0, 0.3, 1, 1]) * stiffness[2, 2] + np.eye(6) * 2e-5
        return np.asarray(np.linalg.solve(stiffness + damping, weighted), np.float32)

    def _nudged(self, lays: Array, change: Array) -> Array:
        half = self.shape.width / 2
        x, y, turn, grow, stretch, shear = -np.clip(change * 1.3, -0.12 * half, 0.12 * half).T
        nudge = np.zeros((len(lays), 3, 3), np.float32)
        nudge[:, 0, 0], nudge[:, 0, 1], nudge[:, 0, 2] = 1 + (grow + stretch) / half, (shear - turn) / half, x
        nudge[:, 1, 0], nudge[:, 1, 1], nudge[:, 1, 2] = (shear + turn) / half, 1 + (grow - stretch) / half, y
        nudge[:, 2, 2] = 1
        return np.asarray(lays @ nudge)


def _promising(matches: list[FaceMatch]) -> Guesses:
    limit = 2.5 * matches[0].misfit + 0.03
    return [Guess(match.example, match.lay) for match in matches[: len(matches) // 3 + 2] if match.misfit < limit]


def _colour_errors(seen: Array, expected: Array) -> tuple[Array, Array]:
    """Tint and glow. Glare washes a colour out, and undoing a faded board deepens it: either counts for half."""
    hue, taught = hues(seen), hues(expected)
    kept = np.clip((hue * taught).sum(axis=1) / ((taught**2).sum(axis=1) + 1e-6), 0.4, 1.6)
    return np.linalg.norm(hue - taught * (1 + kept[:, None]) / 2, axis=1), np.log(
        (seen[:, 0] + DUSK) / (expected[:, 0] + DUSK)
    )

"""Finds the board in a picture, at any turn and tilt, with no markers."""

from collections.abc import Iterator
from functools import cached_property

import cv2
import numpy as np

from vision.board.align import ENOUGH, FAR, NEAR, Aligner, Fit, plausible
from vision.board.pose import CORNERS, BoardPose, Window
from vision.board.sweep import swept
from vision.image.pictures import Array, Picture, blur, shrink

SEARCH_SIDES = (800, 1300)
"""Pixels along the picture's longer side when features are sought: first cheaply, then for a small board."""
LARGE = 0.4
"""A board that has spanned this share of the picture needs only the cheap search. The other takes 200 MB more."""
CONVINCING = 0.45
"""A fit that scores this much ends the search."""
TELLING = 0.02
"""A board is symmetric if fewer than this share of its blocks tell its turns apart."""
PLAINLY = 0.35
"""How much better those blocks must fit than they would the wrong way round, for the pieces not to be asked."""
CHEQUERED = 0.15
"""A board on which fewer blocks tell a half turn may have too few features of its own to be found by."""
SAME_PRINT = 0.95
"""The correlation from which a block shows the same print."""
CLEARLY = 0.08
"""How much better those blocks must fit for a turn to beat the one that is nearer to the teaching photo's."""


class Locator:
    def __init__(self, empty: Picture, window: Window, taught: BoardPose) -> None:
        self.aligner = Aligner(empty, window)
        self._empty, self._window, self._taught = empty, window, taught

    def find(self, picture: Picture, last: BoardPose | None = None) -> Fit | None:
        """The board, the way round that is nearest to `last`, or to the teaching photo, if its turns look alike."""
        guess = last or self._taught
        best = self.aligner.in_place(picture, guess) or self.aligner.align(picture, guess)
        if best is None or not self._centred(picture, best.pose):
            large = last is not None and np.ptp(last.corners, axis=0).max() > LARGE * max(picture.shape[:2])
            best = self._search(picture, best, SEARCH_SIDES[:1] if large else SEARCH_SIDES)
        return best and self.right_way_round(picture, best, guess.heading)

    def follow(self, picture: Picture, last: BoardPose) -> Fit | None:
        """The board after a nudge. Much cheaper than `find`."""
        fit = self.aligner.align(picture, last)
        return fit if fit and self._centred(picture, fit.pose) else None

    def _centred(self, picture: Picture, pose: BoardPose) -> bool:
        """Blocks of a repetitive board also fit a few squares off. Its colours as a whole do not."""
        reach, factor = 96, 4
        above = pose.warp(self.aligner.window.padded(reach))(picture)
        scene, board = (shrink(each, factor).astype(np.float32) for each in (above, self.aligner.empty))
        match = cv2.matchTemplate(_sketch(scene), _sketch(board), cv2.TM_CCORR)
        return max(abs(at - reach // factor) for at in cv2.minMaxLoc(match)[3]) <= 1

    def _search(self, picture: Picture, best: Fit | None, sides: tuple[int, ...]) -> Fit | None:
        best_centred = False
        searches = [self._candidates(picture, side) for side in sides]
        if self._telling[2][0].mean() < CHEQUERED:
            searches.append(swept(self._empty, picture))
        for search in searches:
            for rough in search:
                fit = self.aligner.align(picture, rough, (FAR, FAR // 2, NEAR, NEAR))
                # A chequered board fits well two squares off, too.
                centred = fit is not None and self._centred(picture, fit.pose)
                if fit and (best is None or (centred, fit.score) > (best_centred, best.score)):
                    best, best_centred = fit, centred
                if fit and centred and fit.score >= CONVINCING:
                    return best
            if best_centred:
                break
        return best

    def right_way_round(self, picture: Picture, fit: Fit, heading: float) -> Fit:
        """By the print. Where that does not tell, the way that is nearest to a heading."""

        def askew(quarters: int) -> float:
            return abs((fit.pose.turned(quarters).heading - heading + 180) % 360 - 180)

        best, best_turn = None, 0
        for turn in sorted(self._telling, key=askew):
            telling, anyway = self._telling[(turn - best_turn) % 4]
            if best and (telling.mean() < TELLING or best.agreement[telling].mean() > 1 - CLEARLY):
                continue
            other = self.aligner.align(picture, fit.pose.turned(turn)) if turn else fit
            # Pieces may cover those blocks the right way round, and leave them half fitting the wrong way.
            if other and (
                not best or other.agreement[telling].mean() > max(best.agreement[telling].mean(), anyway) + CLEARLY
            ):
                best, best_turn = other, turn
        return best or fit

    def is_plainly_right(self, fit: Fit) -> bool:
        """Whether the print rules out every other way round."""
        return all(
            telling.mean() >= TELLING and fit.agreement[telling].mean() > anyway + PLAINLY
            for telling, anyway in (self._telling[turn] for turn in self.alike_turns)
        )

    @cached_property
    def alike_turns(self) -> list[int]:
        """The quarter turns after which the board would still be found, without being turned back."""
        return [turn for turn, (telling, _) in self._telling.items() if telling.mean() < 1 - ENOUGH]

    @cached_property
    def _telling(self) -> dict[int, tuple[Array, float]]:
        """For each quarter turn that keeps the outline, the blocks that give it away, and how well they fit anyway."""
        aligner = self.aligner
        upright = BoardPose.from_corners(aligner.window.pixels(CORNERS))
        quarters = (0, 1, 2, 3) if 0.9 < aligner.window.size[0] / aligner.window.size[1] < 1.1 else (0, 2)
        telling = dict.fromkeys(quarters, (np.ones(len(aligner.blocks), bool), 0.0))
        for turn in quarters[1:]:
            if fit := aligner.align(aligner.empty, upright.turned(turn), (FAR // 2, NEAR)):
                # A block on a straight edge is often not found, though its print is the same.
                blocks = (fit.agreement < 0.5) & (aligner.likeness(aligner.empty, fit.pose) < SAME_PRINT)
                telling[turn] = blocks, float(fit.agreement[blocks].sum() / max(blocks.sum(), 1))
        return telling

    @cached_property
    def _landmarks(self) -> tuple[Array, Array]:
        window = self._window.resized(520 / max(self._window.size))
        points, descriptors = _features(cv2.resize(self._empty, window.size, interpolation=cv2.INTER_AREA), 1500)
        return np.column_stack([points, window.relative(points[:, :2])]), descriptors

    def _candidates(self, picture: Picture, side: int) -> Iterator[BoardPose]:
        """Every match votes for a pose: on a repetitive board, the usual ratio test would throw them all away."""
        scale = min(1.0, side / max(picture.shape[:2]))
        points, descriptors = _features(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
        landmarks, known = self._landmarks
        neighbours = 3
        if len(points) < 12 or len(landmarks) < 12:
            return
        nearest = np.argpartition(-descriptors @ known.T, neighbours, axis=1)[:, :neighbours]
        seen, taught = np.repeat(points, neighbours, axis=0), landmarks[nearest.ravel()]
        for voters in _blocs(seen, taught, landmarks[:, :2].mean(axis=0)):
            homography, _ = cv2.findHomography(taught[voters, 4:], seen[voters, :2] / scale, cv2.RANSAC, 4 / scale)
            if homography is not None and plausible(homography):
                yield BoardPose(homography)


def _sketch(small: Array) -> Array:
    """Local contrast in each colour, capped so that bright pieces cannot outvote the print."""
    logged = np.log(small + 20)
    return np.asarray(np.tanh((logged - blur(logged, 2)) * 8))


def _features(picture: Picture, most: int = 3000) -> tuple[Array, Array]:
    """Rows of x, y, size and angle, and descriptors whose dot product is their likeness."""
    grey = cv2.createCLAHE(2.0, (4, 4)).apply(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    found, descriptors = cv2.SIFT_create(most, contrastThreshold=0.02).detectAndCompute(grey, None)  # type: ignore[attr-defined]
    if not found:
        return np.zeros((0, 4)), np.zeros((0, 128))
    points = np.array([(*each.pt, each.size, each.angle) for each in found])
    return points, np.sqrt(descriptors / np.maximum(descriptors.sum(axis=1, keepdims=True), 1))


def _blocs(seen: Array, taught: Array, middle: Array, most: int = 6) -> Iterator[Array]:
    """Groups of matches that agree on the board's centre, size and turn, largest first."""
    zoom, turn = seen[:, 2] / taught[:, 2], np.radians(seen[:, 3] - taught[:, 3])
    to_middle = (middle[0] - taught[:, 0]) + 1j * (middle[1] - taught[:, 1])
    centre = seen[:, 0] + 1j * seen[:, 1] + zoom * np.exp(1j * turn) * to_middle
    cells = np.column_stack([centre.real / 60, centre.imag / 60, np.log(zoom) / 0.4, turn % (2 * np.pi) / 0.5])
    _, cell, counts = np.unique(np.floor(cells) @ [1, 1e3, 1e6, 1e9], return_inverse=True, return_counts=True)
    free = np.ones(len(seen), bool)
    for _ in range(most):
        fullest = np.bincount(cell[free], minlength=len(counts)).argmax()
        members = free & (cell == fullest)
        if members.sum() < 3:
            return
        size, facing = np.median(zoom[members]), np.exp(1j * turn[members]).mean()
        voters = (
            (abs(centre - centre[members].mean()) < 90 * size)
            & (abs(np.log(zoom / size)) < 0.4)
            & (abs(np.angle(np.exp(1j * turn) / facing)) < 0.45)
        )
        free &= ~(voters | members)
        if voters.sum() >= 8:
            yield voters

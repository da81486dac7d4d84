"""Watches the whole table for cards, and looks for them wherever something has changed and come to rest."""

from dataclasses import dataclass, replace
from math import dist

import cv2
import numpy as np

from vision.board.pose import BoardPose, Window
from vision.image.light import DUSK
from vision.image.pictures import Array, Picture, scaled, shrink
from vision.image.shapes import PIECE, Examples, Shape, lay_of
from vision.kit import Board
from vision.pieces.cards import LIMITS as CARD
from vision.pieces.cards import LooseCards
from vision.pieces.sureness import fit_of, seen_as
from vision.sight import Point, Seen
from vision.watching.gate import STEP

SMALLER = 4
"""Change is noticed on a picture this many times smaller than the one in which cards are read."""
LEVELS = 80
"""Of that picture, for each unit of log brightness. Bytes compare four times as fast as floats."""
LOGS = (40 + LEVELS * np.log1p(np.arange(256) / (1.5 * DUSK))).round().astype(np.uint8)


@dataclass(frozen=True)
class CardWatchLimits:
    furthest: float = 1.0
    """Sides of the board. No card is sought further than this beyond its edge."""
    every: float = 0.3
    """Seconds between looks. A card that is turned over lies for a second at the least."""
    new: float = 0.25
    """Of a card's area. A smaller change is no new card."""
    exchanged: float = 0.02
    """Of a card's area. One back differs from another by little more than this."""
    arm: float = 1.6
    """Of a card's area. A larger change beside the known cards is likely an arm, and must rest to be searched."""
    rested: float = 1.0
    """Seconds."""
    covering: float = 0.7
    """Of a card's area. A missing card is hidden, not gone, while so much around it looks different too."""
    settled: float = 20.0
    """Seconds after which whatever lies still counts as table."""
    lifted: float = 0.025
    """The share by which a card looks larger when it is some two centimetres off the table."""
    fingered: float = 0.8
    """The fit below which a thumb may lie on it."""
    unmoved: float = 0.15
    """Widths of a playing piece within which a card lies as it did."""


LIMITS = CardWatchLimits()


class CardWatch:
    def __init__(self, board: Board, cards: Examples, table: BoardPose, picture: Picture) -> None:
        self._board, self._finder = board, LooseCards(cards)
        self._scale = self._finder.scale / SMALLER
        self._card = Shape(cards.shape.width * self._scale, cards.shape.height * self._scale)
        self._area = self._card.width * self._card.height
        self.cards: tuple[Seen, ...] = ()
        self.new: tuple[Seen, ...] = ()
        """Those that the last reading found."""
        self.covering: tuple[Seen, ...] = ()
        """The cards that the last reading found on top of a card that lay face up."""
        self.aim(table, picture)

    @property
    def searched(self) -> bool:
        """Whether the whole table has been looked over."""
        return not (self._fresh and self.busy)

    def aim(self, table: BoardPose, picture: Picture) -> None:
        height, width = picture.shape[:2]
        frame = table.picture_to_relative([(0, 0), (width, 0), (width, height), (0, height)])
        low, high = np.clip([frame.min(axis=0), frame.max(axis=0)], -LIMITS.furthest, 1 + LIMITS.furthest)
        low, high = np.minimum(low, 0), np.maximum(high, 1)
        pixels = np.divide(self._board.window.size, self._board.window.extent) * self._scale
        size = np.ceil((high - low) * pixels).astype(int)
        self._table, self._window = table, Window(tuple(low), tuple(size / pixels), tuple(size.tolist()))
        self._origin, beside = self._window.pixels(self._board.window.relative([(0, 0), (PIECE, PIECE)]))
        self._piece = beside - self._origin
        self._warp = table.warp(self._window.resized(2))
        self._framed = _framed(self._warp.sources[::2, ::2], picture)
        self._now = self._glimpse(picture)
        self._looked = self._now.copy()
        """Each pixel as it was when cards were last sought there."""
        self._bare = self._now.copy()
        """And as it was before any arm that may now rest on it."""
        self._moved_at = np.full(self._framed.shape, -np.inf, np.float32)
        self._fresh, self._hidden, self._retry_at = True, list[Seen](), np.inf
        self._glanced_at = -np.inf
        self.busy = True
        """Something has changed that has not been read yet."""

    def glance(self, picture: Picture, t: float, pile: Point | None) -> list[Array]:
        """Masks of the parts of the table to read now."""
        if 0 <= t - self._glanced_at < LIMITS.every:
            self.busy = True
            return []
        last, self._now, self._glanced_at = self._now, self._levelled(self._glimpse(picture)), t
        moving = self._unlike(last)
        self._moved_at[cv2.blur(moving, (3, 3)) > 100] = t
        changed: Array = self._first_look() if self._fresh else self._unlike(self._looked) & self._unlike(self._bare)
        if pile:
            Shape(self._card.height, self._card.height, round=True).paint(changed, self._lay(pile), 1, value=0)
        changed = self._worth_a_look(changed, t)
        if cv2.countNonZero(changed) <= LIMITS.new * self._area:
            self.busy = False
            return []
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(changed, connectivity=4)
        due, self.busy, beside_cards = [], False, self._footprints([*self.cards], 1) == 0
        for label in 1 + np.flatnonzero(boxes[1:count, cv2.CC_STAT_AREA] > LIMITS.new * self._area):
            part = labels == label
            large = np.count_nonzero(part & beside_cards) > LIMITS.arm * self._area
            self.busy = True
            if self._fresh or t - self._moved_at[part].max() > (LIMITS.rested - 0.1 if large else 0.1):
                due.append(part.astype(np.uint8))
        return due

    def read(self, picture: Picture, parts: list[Array], gain: Array, t: float) -> None:
        before, covering = self.cards, []
        for part in parts:
            found, lifted = self._lying(self._find(picture, part, gain), t)
            missing = [card for card in self.cards if card not in found and self._is_in(part, card)]
            under = [card for card in self.cards if card not in found and any(self._overlap(card, f) for f in found)]
            covering += [top for top in found for card in under if not card.face_down and self._overlap(card, top)]
            self._hidden = [card for card in self._hidden if card not in found and card not in missing + under]
            self._hidden += [card for card in missing if card not in under and self._is_at_an_arm(card, found, t)]
            gone = [card for card in missing + under if card not in self._hidden]
            self.cards = (*(card for card in self.cards if card not in gone and card not in found), *found)
            known = self._footprints([*found, *gone], 1)
            cv2.copyTo(self._now, cv2.max(known, part), self._looked)
            cv2.copyTo(self._now, known, self._bare)
            # It may be laid down just where it is held, and must then still look new.
            cv2.copyTo(self._bare, self._footprints(lifted, 0), self._looked)
        cv2.copyTo(self._now, (t - self._moved_at > LIMITS.settled).view(np.uint8), self._bare)
        if self._fresh:
            self._fresh, self._looked = False, self._now.copy()
        self.cards = before if set(before) == set(self.cards) else self.cards
        self.new = tuple(card for card in self.cards if card not in before)
        self.covering, self._retry_at = tuple(covering), t + 2 * LIMITS.rested

    def forget_near(self, pile: Point) -> None:
        """What lies on the pile is the pile's."""
        reach = 0.8 * self._card.width / self._scale / PIECE
        if any(dist(card.at, pile) < reach for card in self.cards):
            self.cards = tuple(card for card in self.cards if dist(card.at, pile) >= reach)

    def _glimpse(self, picture: Picture) -> Array:
        return cv2.LUT(shrink(self._warp.roughly(picture), 2), LOGS)

    def _levelled(self, glimpse: Array) -> Array:
        """In the light of the bare table, so that parts which were last looked at under different lamps compare."""
        steps = glimpse[::12, ::12].astype(int) - self._bare[::12, ::12]
        some = np.sort(steps[self._framed[::12, ::12] > 0], axis=0)
        return cv2.subtract(glimpse, np.append(some[len(some) // 2], 0.0)) if len(some) else glimpse

    def _unlike(self, before: Array) -> Array:
        """255 where the table differs."""
        within = cv2.inRange(cv2.absdiff(self._now, before), np.zeros(3), np.full(3, round(STEP * LEVELS), float))
        return np.asarray(cv2.subtract(self._framed, within))

    def _first_look(self) -> Array:
        """All of the table but the board, and but for plain cloth."""
        grey = self._now.mean(axis=2, dtype=np.float32)
        detail = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((round(self._card.width / 2),) * 2, np.uint8))
        mask = self._framed * (detail > STEP * LEVELS)
        (left, top), (right, bottom) = self._window.pixels([(0, 0), (1, 1)]).round().astype(int).clip(0).tolist()
        mask[top:bottom, left:right] = 0
        return np.asarray(mask)

    def _worth_a_look(self, changed: Array, t: float) -> Array:
        """Solid changes, and the whole of each known card that looks different."""
        solid = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        reach = round(0.4 * self._card.width)
        for card in self.cards:
            x, y = self._lay(card.at)[:, 2].round().astype(int).tolist()
            middle = changed[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
            again = t > self._retry_at and card in self._hidden
            if again or np.count_nonzero(middle) > LIMITS.exchanged * self._area:
                self._card.paint(solid, self._lay(card.at, card.angle), -1, value=255)
        return solid

    def _find(self, picture: Picture, part: Array, gain: Array) -> dict[Seen, bool]:
        """Each card, and whether it looks as one does that lies flat with no finger on it."""
        border = round(0.6 * self._card.height)
        left, top, width, height = cv2.boundingRect(part)
        mask = np.pad(part[top : top + height, left : left + width], border)
        low, high = self._window.relative([(left - 0.5, top - 0.5), (left + width - 0.5, top + height - 0.5)])
        window = Window(tuple(low), tuple(high - low), (width, height)).padded(border).resized(SMALLER)
        warp = self._table.warp(window)
        framed = (_framed(warp.sources, picture) > 0).astype(np.float32)
        # A card's middle lies well inside what has changed, unless it has only slid, and then it is a known one.
        middles = (cv2.blur(mask * 255, (round(0.7 * self._card.width) | 1,) * 2) > 170).astype(np.uint8)
        wanted = cv2.resize(middles, window.size, interpolation=cv2.INTER_NEAREST)
        found = self._finder.find(scaled(warp.averaged(picture), 1 / gain), wanted, framed)
        cards = {}
        for matches in found:
            x, y = (self._board.window.pixels(window.relative(matches[0].at)) / PIECE).round(3).tolist()
            card = replace(seen_as(matches, fit_of(matches[0].misfit, CARD.worst), np.zeros(2)), at=(x, y))
            strain = abs(np.linalg.svd(matches[0].lay[:, :2], compute_uv=False) - 1).max()
            cards[self._as_before(card)] = bool(strain < LIMITS.lifted and card.fit > LIMITS.fingered)
        return cards

    def _lying(self, found: dict[Seen, bool], t: float) -> tuple[list[Seen], list[Seen]]:
        """The cards that lie on the table, and the faces that a hand holds up. A peek is nobody else's business."""
        doubtful = (card for card, flat in found.items() if not (flat or card.face_down or card in self.cards))
        lifted = [card for card in doubtful if self._is_at_an_arm(card, [*found], t)]
        return [card for card in found if card not in lifted], lifted

    def _as_before(self, card: Seen) -> Seen:
        """A card that has not moved keeps its reading, so that a sight changes only when the table does."""
        for old in self.cards:
            turned = abs((card.angle - old.angle + 180) % 360 - 180)
            same = old.piece == card.piece and card.sureness < old.sureness + 0.1
            if same and dist(old.at, card.at) < LIMITS.unmoved and turned < 4:
                return old
        return card

    def _is_at_an_arm(self, card: Seen, found: list[Seen], t: float) -> bool:
        different = self._unlike(self._bare) * (t - self._moved_at < LIMITS.settled)
        labels = cv2.connectedComponents(cv2.morphologyEx(different, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8)))[1]
        over = np.isin(labels, labels[(self._footprints([card], -1) > 0) & (labels > 0)])
        return bool((over & (self._footprints([*self.cards, *found], 1.5) == 0)).sum() > LIMITS.covering * self._area)

    def _footprints(self, cards: list[Seen], grown: float) -> Array:
        mask = np.zeros_like(self._framed)
        for card in cards:
            self._card.paint(mask, self._lay(card.at, card.angle), grown)
        return mask

    def _is_in(self, part: Array, card: Seen) -> bool:
        return cv2.countNonZero(cv2.min(self._footprints([card], -2), part)) > LIMITS.new * self._area

    def _overlap(self, one: Seen, other: Seen) -> bool:
        return dist(one.at, other.at) * PIECE * self._scale < 0.6 * self._card.width

    def _lay(self, at: Point, angle: float = 0) -> Array:
        return lay_of(self._origin + np.multiply(at, self._piece), np.radians(angle))


def _framed(sources: Array, picture: Picture) -> Array:
    """255 where these points lie in the picture."""
    return cv2.inRange(np.ascontiguousarray(sources), np.zeros(2), np.array(picture.shape[1::-1], float) - 1)

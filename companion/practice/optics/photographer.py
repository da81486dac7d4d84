"""Takes pictures of scenes. Between one and the next it redraws only what has changed."""

import cv2
import numpy as np

from companion.practice.box import Box
from companion.practice.canvas import bgr
from companion.practice.geometry import Pixels
from companion.practice.optics import arms, ground, things
from companion.practice.optics.sensor import exposed
from companion.practice.optics.stamp import Region, Stamp, pixels
from companion.practice.scene import Scene, Thing

BLUR_REACH = 3
"""Pixels over which the lens's blur spreads a change."""


class Photographer:
    def __init__(self, box: Box, seed: int = 0) -> None:
        self._box = box
        self._rng = np.random.default_rng(seed)
        self._last: Scene | None = None
        self._stamps: dict[Thing, Stamp] = {}

    def shoot(self, scene: Scene) -> Pixels:
        last, self._last = self._last, scene
        if last is None or (last.room, last.board) != (scene.room, scene.board):
            self._start_afresh(scene)
        elif last.things is not scene.things:
            for patch in self._restamp(scene):
                self._redraw(patch, scene)
        picture = self._table.copy() if scene.arms else self._table
        for arm in sorted(scene.arms, key=lambda arm: arm.z):
            if stamp := arms.stamp_of(arm, scene.room, self._half_light):
                stamp.press(picture, self._whole)
        if scene.leds:
            picture = pixels(cv2.multiply(picture, self._glow(scene), scale=1 / 128))
        return exposed(picture, scene.room, scene.flaw, self._rng)

    def _start_afresh(self, scene: Scene) -> None:
        room = scene.room
        self._whole = Region(0, 0, *room.lens.size)
        self._ground = ground.ground(self._box, scene.board, room)
        self._light = ground.light(room)
        self._half_light = np.ascontiguousarray(self._light[1::2, 1::2])
        self._glare = ground.glare(room) if room.lamp.glare else None
        self._glows: dict[tuple[str, ...], Pixels] = {}
        self._table = np.empty_like(self._ground)
        self._stamps = {}
        self._restamp(scene)
        self._redraw(self._whole, scene)

    def _restamp(self, scene: Scene) -> list[Region]:
        """Returns where something came or went."""
        before, lens, lamp = self._stamps, scene.room.lens, scene.room.lamp
        # What stands or is held high hides what lies flat, whenever that was put down.
        in_order = sorted(scene.things, key=lambda thing: thing.z + thing.piece.height)
        self._stamps = {thing: before.get(thing) or things.stamp_of(thing, lens, lamp) for thing in in_order}
        return [(before.get(thing) or self._stamps[thing]).patch for thing in before.keys() ^ self._stamps.keys()]

    def _redraw(self, changed: Region, scene: Scene) -> None:
        patch = changed.grown(BLUR_REACH).within(self._whole)
        drawn = changed.grown(2 * BLUR_REACH).within(self._whole)
        if patch is None or drawn is None:
            return
        picture = self._ground[drawn.slices].copy()
        for stamp in self._stamps.values():
            stamp.press(picture, drawn)
        lit = cv2.multiply(picture, self._light[drawn.slices], scale=1 / 128)
        if self._glare is not None:
            lit = cv2.add(lit, self._glare[drawn.slices])
        soft = cv2.GaussianBlur(lit, [2 * BLUR_REACH - 1] * 2, scene.room.blur)
        self._table[patch.slices] = patch.part_of(pixels(soft), drawn)

    def _glow(self, scene: Scene) -> Pixels:
        if scene.leds not in self._glows:
            panel = (-self._box.size[0] / 2 - 60, -self._box.size[1] / 2 - 40)
            colours = np.array([bgr(colour) for colour in scene.leds], np.float64)
            self._glows[scene.leds] = ground.led_glow(colours, panel, scene.room.lens)
        return self._glows[scene.leds]

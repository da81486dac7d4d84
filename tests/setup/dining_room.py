"""A simulated table that a test rearranges while the camera films it."""

from dataclasses import replace
from itertools import count

import numpy as np

from companion.practice.camera import PracticeCamera
from companion.practice.geometry import Pose
from companion.practice.optics.photographer import Photographer
from companion.practice.room import room_for
from companion.practice.tabletop import Tabletop
from tests.practice.helpers import box_of, pixel_of


class DiningRoom:
    def __init__(self, game, seed=0):
        self.box = box_of(game)
        self.table = Tabletop(self.box, room_for(self.box, seed))

    @property
    def room(self):
        return self.table.scene.room

    @property
    def corners(self):
        """Of the grid, or of a track's board, in the picture."""
        width, height = (side - 2 * self.box.border for side in self.box.size)
        return [self.pixel(corner) for corner in Pose().corners(width, height)]

    def camera(self):
        return PracticeCamera(self.box, (self.table.scene for _ in count()), real_time=True)

    def picture(self):
        return Photographer(self.box).shoot(self.table.scene)

    def pixel(self, point):
        return pixel_of(self.room, point).tolist()

    def point(self, pixel):
        return Pose(*self.room.lens.on_table(np.array([pixel], float))[0])

    def change(self, **room):
        self.table.scene = replace(self.table.scene, room=replace(self.room, **room))

    def clear(self):
        for token in list(self.table.things):
            self.table.remove(token)

    def lay_as_shown(self, pixels, slip):
        """As people do it: each piece turned anyhow, and off its mark by up to `slip` millimetres."""
        self.clear()
        for name, pixel in pixels.items():
            self.table.put(name, self.point(pixel).roughly(self.table.rng, slip, 8))

    def move(self, name, place):
        self.table.remove(self.table.find(name))
        self.table.put(name, self.table.spot(place, name))

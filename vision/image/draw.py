"""Draws what was read over the picture that it was read from."""

from collections.abc import Mapping
from math import dist

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.board.pose import BoardPose
from vision.image.pictures import Array, Picture
from vision.image.shapes import PIECE, Shape, lay_of, placed
from vision.kit import Kit
from vision.sight import SURE, Spot

GREEN, AMBER, GREY = (40, 220, 90), (255, 180, 0), (225, 225, 225)


def draw(picture: Picture, pose: BoardPose, kit: Kit, places: Mapping[str, Spot]) -> Picture:
    """Sure pieces are outlined in green and doubtful ones in amber. Hidden places are crossed out."""

    def in_picture(points: Array) -> list[tuple[float, float]]:
        return [(x, y) for x, y in pose.relative_to_picture(kit.board.window.relative(points)).tolist()]

    canvas = Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
    pen = ImageDraw.Draw(canvas)
    size = dist(*in_picture(np.array([(0, 0), (PIECE, 0)])))
    font, width = ImageFont.load_default(max(11, round(size / 4))), max(2, round(size / 25))
    pen.polygon([(x, y) for x, y in pose.corners.tolist()], outline=GREY, width=width)
    labels = []
    for place, spot in places.items():
        if spot.hidden:
            cross = in_picture(Shape(PIECE / 2, PIECE / 2).outline() + kit.board.places[place])
            pen.line(cross[::2], GREY, width)
            pen.line(cross[1::2], GREY, width)
        for seen in spot.pieces:
            lay = lay_of(np.multiply(seen.at, PIECE), np.radians(seen.angle))
            colour = GREEN if seen.sureness >= SURE else AMBER
            pen.polygon(in_picture(placed(kit.pieces.shape.outline(), lay)), outline=colour, width=width)
            x, y = in_picture(lay[None, :, 2])[0]
            labels.append(((x, y + size / 3), seen.piece, colour))
    for at, piece, colour in labels:
        pen.text(at, piece, colour, font, "mm", stroke_width=2, stroke_fill="black")
    return cv2.cvtColor(np.asarray(canvas), cv2.COLOR_RGB2BGR)

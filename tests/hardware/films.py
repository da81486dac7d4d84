"""Tiny films, written by OpenCV and then edited as a phone or a failed copy would leave them."""

import struct

import cv2
import numpy as np

FPS = 10
ROTATIONS = {90: (0, 1, -1, 0), 180: (-1, 0, 0, -1), 270: (0, -1, 1, 0)}


def write_film(path, pictures=None, frames=20):
    """By default noise, with a white mark in the top left corner."""
    if pictures is None:
        pictures = np.random.default_rng(1).integers(0, 90, (frames, 48, 96, 3), np.uint8)
        pictures[:, :16, :16] = 255
    codec = cv2.VideoWriter_fourcc(*("mp4v" if path.suffix == ".mp4" else "MJPG"))
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, FPS, pictures[0].shape[1::-1])
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return path


def tag_rotation(path, clockwise):
    """Set the track's display matrix (ISO 14496-12), as a phone does in place of turning the pixels."""
    data = bytearray(path.read_bytes())
    a, b, c, d = (entry << 16 for entry in ROTATIONS[clockwise])
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, a, b, 0, c, d)
    path.write_bytes(data)


def move_index_to_front(path):
    """As `-movflags faststart` does, so that the film still opens when its end is missing."""
    data = path.read_bytes()
    pictures, start = data.index(b"mdat") - 4, data.rindex(b"moov") - 4
    index = bytearray(data[start:])
    chunks = index.index(b"stco") + 8
    for at in range(chunks + 4, chunks + 4 + 4 * int.from_bytes(index[chunks : chunks + 4]), 4):
        struct.pack_into(">I", index, at, int.from_bytes(index[at : at + 4]) + len(index))
    path.write_bytes(data[:pictures] + index + data[pictures:start])


def cut_in_half(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def board():
    """Sharp squares of many colours."""
    squares = np.random.default_rng(3).integers(30, 230, (15, 20, 3), np.uint8)
    return cv2.resize(squares, (800, 600), interpolation=cv2.INTER_NEAREST)

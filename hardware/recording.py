"""A video file as a camera."""

import time
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import cast

import cv2
import numpy as np
from numpy.typing import NDArray

from hardware.camera import Camera, Frame
from hardware.capture import silence_opencv
from hardware.errors import CameraError

MOST_PIXELS = 8192 * 4320
"""8K, the largest that phones film."""
WHOLE_SHARE = 0.9
"""Of the frames that a file promises. Containers other than MP4 only estimate their number."""
CLOCKWISE = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
TEXT_AS_VIDEO = int.from_bytes(b"ansi", "little")
"""FFmpeg will happily film a text file."""


class Recording(Camera):
    """Gives every frame, upright and with the footage's own time. A file that breaks off plays up to the break."""

    def __init__(self, path: Path, *, real_time: bool) -> None:
        self._path = path
        self._real_time = real_time
        self._began: float | None = None
        _check_file(path)
        self._capture = _open_capture(path)
        try:
            self._frames = self._start()
        except CameraError:
            self.close()
            raise

    def read(self) -> Frame | None:
        frame = next(self._frames, None)
        if frame and self._real_time:
            if self._began is None:
                self._began = time.monotonic() - frame.t
            time.sleep(max(0.0, self._began + frame.t - time.monotonic()))
        return frame

    def close(self) -> None:
        self._capture.release()

    def _start(self) -> Iterator[Frame]:
        get = self._capture.get
        if not self._capture.isOpened() or get(cv2.CAP_PROP_FOURCC) == TEXT_AS_VIDEO:
            raise self._cut_short() if _mp4_is_whole(self._path) is False else self._no_video()
        if get(cv2.CAP_PROP_FRAME_WIDTH) * get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
            raise CameraError(f"{self._path} is larger than 8K. Film at a lower resolution.")
        frames = self._decode()
        # FFmpeg opens a photo too, as a film of one frame.
        opening = list(islice(frames, 2))
        if len(opening) < 2:
            raise self._no_video()
        return chain(opening, frames)

    def _decode(self) -> Iterator[Frame]:
        turn = CLOCKWISE.get(_degrees_to_upright(self._capture))
        interval = 1 / max(self._capture.get(cv2.CAP_PROP_FPS), 1)
        promised = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        t, count = 0.0, 0
        while (picture := self._capture.read()[1]) is not None:
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            # A bare H.264 stream has no stamps, and OpenCV 4.6 loses those of the last frames.
            t = max(stamp, 0.0) if stamp > t or not count else t + interval
            count += 1
            yield Frame(cast(NDArray[np.uint8], picture if turn is None else cv2.rotate(picture, turn)), t)
        whole = _mp4_is_whole(self._path)
        if whole is False or (whole is None and 1 < count < WHOLE_SHARE * promised):
            raise self._cut_short()

    def _no_video(self) -> CameraError:
        return CameraError(f"{self._path} is not a video that can be played. Give an MP4, MOV, MKV or AVI file.")

    def _cut_short(self) -> CameraError:
        return CameraError(f"{self._path} is truncated: the end of the video is missing. Copy the file again.")


def _check_file(path: Path) -> None:
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise CameraError(f"{path} is empty. Copy the video again.")
    except FileNotFoundError:
        raise CameraError(f"{path} does not exist. Check the name of the video.") from None
    except OSError as error:
        raise CameraError(f"{path} cannot be read: {error.strerror}. Give a video file.") from error


def _open_capture(path: Path) -> cv2.VideoCapture:
    silence_opencv()
    # More decoder threads cost more CPU in all, and one keeps up. OpenCV 4.6 offers no choice.
    options = [cv2.CAP_PROP_N_THREADS, 1] if hasattr(cv2, "CAP_PROP_N_THREADS") else []
    # An absolute path, so that FFmpeg takes no "12:30.mp4" for a protocol.
    capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, options)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 0)
    return capture


def _degrees_to_upright(capture: cv2.VideoCapture) -> int:
    """Clockwise. We turn frames ourselves, since OpenCV 4.6 reads a phone's tag backwards and 4.11 ignores it."""
    degrees = round(capture.get(cv2.CAP_PROP_ORIENTATION_META))
    return (-degrees if cv2.__version__.startswith("4.6.") else degrees) % 360


def _mp4_is_whole(path: Path) -> bool | None:
    """Whether each box of an MP4 or MOV file is as long as it says; None for any other kind of file.

    Counting frames would not do: a clip trimmed on a phone still promises those that were trimmed away.
    """
    length, start = path.stat().st_size, 0
    with path.open("rb") as file:
        if file.read(8)[4:] != b"ftyp":
            return None
        while start + 8 <= length:
            file.seek(start)
            header = file.read(16)
            size = int.from_bytes(header[:4])
            size = int.from_bytes(header[8:]) if size == 1 else size
            if size < 8 or not header[4:8].isalnum():
                return True  # The last box runs to the end of the file, or a phone's own trailer follows it.
            start += size
    return start <= length

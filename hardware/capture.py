"""What video files and webcams share: OpenCV's capture, kept quiet."""

import os

import cv2


def silence_opencv() -> None:
    """OpenCV and FFmpeg print their own complaints, which would bury ours and spoil the JSON on standard output."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # AV_LOG_QUIET
    if "OPENCV_LOG_LEVEL" not in os.environ:
        logging = getattr(cv2.utils, "logging", cv2)  # OpenCV 4.6 has the function at the top.
        logging.setLogLevel(0)

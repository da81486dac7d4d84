import subprocess
import sys

import cv2
import numpy as np
import pytest

from hardware.errors import CameraError
from hardware.sources import open_camera
from tests.hardware.films import FPS, cut_in_half, move_index_to_front, tag_rotation, write_film


def play(path, frames=None, real_time=False):
    frames = [] if frames is None else frames
    with open_camera(str(path), real_time=real_time) as camera:
        while frame := camera.read():
            frames.append(frame)
    return frames


@pytest.mark.parametrize("name", ["game.mp4", "game.avi", "game.mkv", "Zoë's game 12:30.mp4"])
def test_every_frame_comes_with_the_time_of_the_footage(tmp_path, monkeypatch, name):
    write_film(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert [frame.t for frame in play(name)] == pytest.approx([number / FPS for number in range(20)])


@pytest.mark.parametrize(("real_time", "seconds"), [(True, 19 / FPS), (False, 0)])
def test_a_film_takes_its_own_time_unless_it_is_replayed(tmp_path, monkeypatch, rig, real_time, seconds):
    monkeypatch.setattr("hardware.recording.time", rig)
    play(write_film(tmp_path / "game.mp4"), real_time=real_time)
    assert rig.now == pytest.approx(seconds)


@pytest.mark.parametrize(
    ("clockwise", "shape", "mark"), [(90, (96, 48), (5, -5)), (180, (48, 96), (-5, -5)), (270, (96, 48), (-5, 5))]
)
def test_a_phone_video_is_upright(tmp_path, clockwise, shape, mark):
    film = write_film(tmp_path / "phone.mp4")
    tag_rotation(film, clockwise)
    picture = play(film)[0].picture
    assert picture.shape[:2] == shape
    assert picture[mark].min() > 200


@pytest.mark.parametrize("name", ["game.mp4", "game.avi", "game.mkv"])
def test_a_film_that_breaks_off_plays_up_to_the_break_and_says_so(tmp_path, name):
    film, frames = write_film(tmp_path / name), []
    if film.suffix == ".mp4":
        move_index_to_front(film)
    cut_in_half(film)
    with pytest.raises(CameraError, match=f"{name} is truncated"):
        play(film, frames)
    assert 2 < len(frames) < 20


def test_what_a_phone_appends_to_a_film_is_no_damage(tmp_path):
    film = write_film(tmp_path / "phone.mp4")
    film.write_bytes(film.read_bytes() + b"\x00\x00\x01\x0a\x0e\x00\x00\x00Image_UTC_Data")
    assert len(play(film)) == 20


BAD_FILES = {
    "missing.mp4": (lambda path: None, "does not exist"),
    "folder": (lambda path: path.mkdir(), "cannot be read"),
    "empty.mp4": (lambda path: path.touch(), "is empty"),
    "half.mp4": (lambda path: cut_in_half(write_film(path)), "is truncated"),
    "noise.mp4": (lambda path: path.write_bytes(np.random.default_rng(2).bytes(5000)), "is not a video"),
    "rules.txt": (lambda path: path.write_text("The youngest player starts.\n" * 500), "is not a video"),
    "photo.jpg": (lambda path: cv2.imwrite(str(path), np.zeros((48, 64, 3), np.uint8)), "is not a video"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name):
    make, cause = BAD_FILES[name]
    make(tmp_path / name)
    with pytest.raises(CameraError, match=f"{name} {cause}"):
        open_camera(str(tmp_path / name))


def test_opencv_and_ffmpeg_print_nothing_of_their_own(tmp_path):
    for name, (make, _) in BAD_FILES.items():
        make(tmp_path / name)
    cut_in_half(write_film(tmp_path / "half.mkv"))
    script = """
import sys
from hardware.errors import CameraError
from hardware.sources import open_camera
for name in sys.argv[1:]:
    try:
        list(iter(open_camera(name, real_time=False).read, None))
    except CameraError:
        print("refused")
"""
    files = list(tmp_path.iterdir())
    run = subprocess.run([sys.executable, "-c", script, *files], capture_output=True, text=True, env={}, check=True)
    assert (run.stdout, run.stderr) == ("refused\n" * len(files), "")

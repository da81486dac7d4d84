import gc
import os
import sys

import numpy as np
import pytest

from hardware.errors import CameraError
from hardware.sources import open_camera
from tests.hardware.fake_picamera2 import HIGH_QUALITY, MODULE_1, MODULE_2, MODULE_3, WELL_EXPOSED


def watch(camera, seconds):
    frames = [camera.read()]
    while frames[-1].t < frames[0].t + seconds:
        frames.append(camera.read())
    return frames


def light_let_in(rig):
    return rig.owner.controls["ExposureTime"] * rig.owner.controls["AnalogueGain"]


def test_a_red_piece_is_seen_as_red(rig):
    rig.scene[:] = (200, 20, 20)
    blue, green, red = open_camera("pi").read().picture[0, 0]
    assert red > 5 * int(max(blue, green))


@pytest.mark.parametrize(
    ("modes", "size", "bit_depth"),
    [
        (MODULE_1, (2592, 1944), 10),
        (MODULE_2, (1640, 1232), 10),
        (MODULE_3, (2304, 1296), 10),
        (HIGH_QUALITY, (2028, 1520), 12),
    ],
)
def test_every_camera_module_sees_the_whole_table(rig, modes, size, bit_depth):
    rig.modes = modes
    open_camera("pi")
    assert rig.owner.camera_config["sensor"] == {"output_size": size, "bit_depth": bit_depth}
    width, height = rig.owner.camera_config["main"]["size"]
    assert width / height == pytest.approx(size[0] / size[1], rel=0.002)
    assert width * height == pytest.approx(2e6, rel=0.02)


def test_five_frames_come_each_second(rig):
    times = [frame.t for frame in watch(open_camera("pi"), 3)]
    assert np.diff(times) == pytest.approx(0.2)


@pytest.mark.parametrize(("mains_hz", "flicker"), [(50, 10_000), (60, 8333.3)])
@pytest.mark.parametrize("lamp", [0.3, 1, 2.9])
def test_the_exposure_locks_to_a_whole_number_of_flickers(rig, mains_hz, flicker, lamp):
    rig.lamp = lamp
    watch(open_camera("pi", mains_hz=mains_hz), 5)
    flickers = rig.owner.controls["ExposureTime"] / flicker
    assert flickers == pytest.approx(max(1, round(flickers)), abs=0.001)
    assert light_let_in(rig) == pytest.approx(WELL_EXPOSED / lamp, rel=0.03)


def test_daylight_is_not_overexposed_for_the_sake_of_flicker(rig):
    rig.lamp = 40
    watch(open_camera("pi"), 5)
    assert light_let_in(rig) == pytest.approx(WELL_EXPOSED / 40, rel=0.03)


def test_colours_and_focus_are_held_once_the_lens_has_stopped_hunting(rig):
    watch(open_camera("pi"), 5)
    held = {"AwbEnable": False, "ColourGains": (1.6, 2.1), "AfMode": 0, "LensPosition": 1.4}
    assert held.items() <= rig.owner.controls.items()


def test_the_lens_is_not_locked_on_a_bare_table_but_once_a_board_is_in_focus(rig):
    rig.focus_at = None
    camera = open_camera("pi")
    watch(camera, 10)
    assert (rig.owner.controls["AfMode"], rig.owner.controls["AwbEnable"]) == (2, False)
    rig.focus_at = 1.7
    watch(camera, 2)
    assert (rig.owner.controls["AfMode"], rig.owner.controls["LensPosition"]) == (0, 1.7)


def test_a_camera_that_is_being_aimed_stays_automatic_and_then_holds_the_new_view(rig):
    camera = open_camera("pi")
    watch(camera, 6)
    rig.focus_at, rig.lamp = 2.2, 1.3  # Too slight a change of light to unlock it.
    for _ in range(8):
        camera.settle()
        watch(camera, 1)
        assert (rig.owner.controls["AfMode"], rig.owner.controls["ExposureTime"]) == (2, 0)
    watch(camera, 4)
    assert (rig.owner.controls["AfMode"], rig.owner.controls["LensPosition"]) == (0, 2.2)
    assert light_let_in(rig) == pytest.approx(WELL_EXPOSED / 1.3, rel=0.03)


def test_a_pale_table_that_burns_out_unlocks_the_exposure(rig):
    rig.scene[:] = 215
    camera = open_camera("pi")
    watch(camera, 6)
    rig.lamp = 3
    assert camera.read().picture.min() == 255
    assert watch(camera, 7)[-1].picture.max() == pytest.approx(215, abs=4)


def test_adaptive_contrast_is_off_each_time_the_camera_is_opened(rig):
    for _ in range(2):
        with open_camera("pi"):
            assert rig.owner.manager.adaptive_contrast == 0


def test_a_sensor_whose_tuning_is_unknown_works_all_the_same(rig):
    rig.tuning_files = set()
    assert open_camera("pi").read().picture.any()


def test_a_camera_that_appears_late_is_found_and_waiting_for_it_prints_nothing(rig, monkeypatch):
    complaints = []
    monkeypatch.setattr(sys, "unraisablehook", complaints.append)
    rig.plugged_in = False
    with pytest.raises(CameraError, match="No camera was found"):
        open_camera("pi")
    gc.collect()
    rig.plugged_in = True
    assert open_camera("pi").read().picture.any()
    assert not complaints


def test_a_camera_with_a_fixed_lens_locks_too(rig):
    rig.can_focus = False
    watch(open_camera("pi"), 5)
    assert light_let_in(rig) == pytest.approx(WELL_EXPOSED, rel=0.03)


def test_a_light_that_never_steadies_is_locked_all_the_same(rig):
    camera = open_camera("pi")
    for frame in range(33):
        rig.lamp = 1 + frame % 2 / 2
        camera.read()
    assert light_let_in(rig) > 0


@pytest.mark.parametrize("lamp", [0.3, 3])
def test_a_lamp_switched_on_or_off_is_settled_to_afresh(rig, lamp):
    camera = open_camera("pi")
    before = watch(camera, 6)[-1]
    rig.lamp = lamp
    after = watch(camera, 7)[-1]
    assert light_let_in(rig) == pytest.approx(WELL_EXPOSED / lamp, rel=0.03)
    assert after.picture.mean() == pytest.approx(before.picture.mean(), abs=3)


def test_neither_a_resting_arm_nor_a_passing_shadow_unlocks_the_camera(rig):
    camera = open_camera("pi")
    watch(camera, 6)
    rig.owner.set_controls = pytest.fail
    rig.lamp = 0.3
    watch(camera, 1)
    rig.lamp = 1
    rig.scene[:320] = 10
    watch(camera, 6)
    assert light_let_in(rig) == pytest.approx(WELL_EXPOSED, rel=0.03)


def test_a_stalled_camera_says_so_within_five_seconds_and_comes_back(rig):
    with open_camera("pi") as camera:
        last = camera.read()
        rig.stalled = True
        with pytest.raises(CameraError, match="stopped sending pictures"):
            camera.read()
    assert rig.now - last.t < 5
    rig.stalled = False
    assert open_camera("pi").read().t > last.t


def test_a_camera_that_vanishes_is_missed_until_it_is_back(rig):
    with open_camera("pi") as camera:
        rig.plugged_in = False
        with pytest.raises(CameraError, match="Check its cable"):
            camera.read()
    with pytest.raises(CameraError, match="No camera was found"):
        open_camera("pi")
    rig.plugged_in = True
    assert open_camera("pi").read().picture.any()


@pytest.mark.parametrize("error", [IndexError("list index out of range"), RuntimeError("No camera number 0 found")])
def test_a_loose_ribbon_cable_is_named_whichever_way_picamera2_reports_it(rig, error):
    rig.opening_error = error
    with pytest.raises(CameraError, match=r"No camera was found.*ribbon cable"):
        open_camera("pi")


def test_a_busy_camera_is_named_and_waiting_for_it_leaks_nothing(rig):
    open_camera("pi")
    open_files = len(os.listdir("/dev/fd"))  # noqa: PTH208
    for _ in range(5):
        with pytest.raises(CameraError, match="Another program"):
            open_camera("pi")
    assert len(os.listdir("/dev/fd")) <= open_files  # noqa: PTH208


def test_a_camera_that_will_not_start_is_let_go_of(rig):
    def start(_):
        raise RuntimeError("Failed to start camera: Input/output error")

    rig.Picamera2.start = start
    with pytest.raises(CameraError, match="would not start"):
        open_camera("pi")
    assert rig.owner is None


@pytest.mark.parametrize(
    ("failure", "advice"),
    [
        ("ValueError('numpy.dtype size changed, may indicate binary incompatibility')", "does not fit the numpy"),
        ("ImportError('numpy.core.multiarray failed to import')", "does not fit the numpy"),
        ("ModuleNotFoundError('No module named libcamera')", "software is missing"),
    ],
)
def test_broken_camera_software_is_not_taken_for_a_missing_camera(tmp_path, monkeypatch, failure, advice):
    (tmp_path / "picamera2.py").write_text(f"raise {failure}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    with pytest.raises(CameraError, match=advice):
        open_camera("pi")

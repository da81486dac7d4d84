import cv2
import pytest

from hardware.quality import measure
from tests.hardware.films import board


def faults(picture):
    quality = measure(picture)
    return [name for name in ("is_dark", "has_glare", "is_blurred") if getattr(quality, name)]


@pytest.mark.parametrize("picture", [board(), board() // 4 + 100], ids=["bold", "pale"])
def test_a_sharp_well_lit_board_passes_whatever_its_contrast(picture):
    assert faults(picture) == []


def test_a_dark_room_is_not_taken_for_bad_focus():
    assert faults(board() // 6) == ["is_dark"]


def test_a_lamp_mirrored_in_the_board_is_glare():
    assert faults(cv2.circle(board(), (400, 300), 100, (255, 255, 255), -1)) == ["has_glare"]


def test_a_lens_out_of_focus_is_noticed():
    assert faults(cv2.GaussianBlur(board(), (0, 0), 4)) == ["is_blurred"]

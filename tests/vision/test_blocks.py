"""The search for blocks of the board's print, against OpenCV's own and against a known shift."""

import cv2
import numpy as np
import pytest

from tests.practice.helpers import SAVANNAH
from tests.vision.taught import edition_of
from vision.board.blocks import BLOCK, Blocks


def print_and_blocks():
    empty = edition_of(SAVANNAH).kit.board.locator.aligner.empty
    blocks = Blocks(empty)
    return empty, blocks, np.arange(len(blocks))


@pytest.mark.parametrize("reach", [3, 12])
def test_the_correlations_are_those_of_opencv(reach):
    empty, blocks, every = print_and_blocks()
    above = cv2.copyMakeBorder(empty, *[reach] * 4, cv2.BORDER_REFLECT)
    above = (0.6 * above + np.random.default_rng(0).uniform(0, 40, above.shape)).astype(np.uint8)
    span = BLOCK + 2 * reach
    expected = [
        cv2.matchTemplate(above[y : y + span, x : x + span], empty[y : y + BLOCK, x : x + BLOCK], cv2.TM_CCOEFF_NORMED)
        for x, y in (blocks.centres - (BLOCK - 1) / 2).astype(int)
    ]
    assert np.abs(blocks.correlations(above, reach, every) - expected).max() < 0.002


def test_a_shift_is_found_to_a_fraction_of_a_pixel():
    empty, blocks, every = print_and_blocks()
    height, width, _ = empty.shape
    above = cv2.warpAffine(empty, np.array([[1, 0, 3 + 1.5], [0, 1, 3 - 0.75]]), (width + 6, height + 6))
    shifts, _ = blocks.seek(above, 3, every)
    assert np.median(shifts, axis=0) == pytest.approx([1.5, -0.75], abs=0.15)


@pytest.mark.parametrize("grey", [0, 128, 255])
def test_nothing_is_found_in_an_even_picture(grey):
    empty, blocks, every = print_and_blocks()
    above = np.full(np.add(empty.shape, (6, 6, 0)), grey, np.uint8)
    assert np.abs(blocks.correlations(above, 3, every)).max() < 0.01

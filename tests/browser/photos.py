"""Fingers on the photos of the set-up pages, and the check that each of those pages gets."""

import os
from pathlib import Path

import numpy as np
from playwright.sync_api import expect

from tests.browser.fingers import drag_finger, tap_when_loaded
from tests.browser.looking import SIZES, assert_accessible, assert_fits


def inspect(page, name):
    """With SCREENSHOTS=folder, it also photographs the page at each size, light and dark."""
    assert_accessible(page)
    assert_fits(page)
    if folder := os.environ.get("SCREENSHOTS"):
        before = page.viewport_size
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                page.screenshot(path=Path(folder) / f"{name}-{width}-{scheme}.jpg")
            assert_accessible(page)
        page.set_viewport_size(before)


def press(page, words):
    tap_when_loaded(page.get_by_role("button", name=words).or_(page.get_by_role("link", name=words)).first)


def arrive(page, heading):
    expect(page.get_by_role("heading", name=heading, level=1)).to_be_visible()
    page.wait_for_load_state()


def on_screen(page, pixel):
    photo = page.locator(".photo").first
    photo.scroll_into_view_if_needed()
    box, view = photo.bounding_box(), np.array(photo.locator(".lines").get_attribute("viewBox").split(), float)
    return ((pixel - view[:2]) / view[2:] * (box["width"], box["height"]) + (box["x"], box["y"])).tolist()


def tap_photo(page, pixel):
    page.touchscreen.tap(*on_screen(page, pixel))


def marks(page, selector=".peg"):
    """The pixel of each mark that shows, by its name."""
    script = "all => all.filter(one => !one.hidden).map(one => [one.dataset.name, one.at])"
    return dict(page.locator(selector).evaluate_all(script))


def drag(page, name, pixel, meanwhile=lambda: None):
    start, end = on_screen(page, marks(page)[name]), on_screen(page, pixel)
    drag_finger(page, start, np.add(start, 30).tolist(), end, meanwhile=meanwhile)

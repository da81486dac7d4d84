"""A finger that bounces, and two people who correct at once."""

import pytest
from playwright.sync_api import expect

from companion.table.commands import Amend
from tests.browser.staging import by_touch, caught_up, enter, tap
from tests.table.scripted import RACE

GRAZE = {"card": "gazelle-0"}


def double_tap(page, button, apart_ms):
    box = button.bounding_box()
    for wait in (apart_ms, 500):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(wait)


@pytest.mark.parametrize("apart_ms", [120, 300])
def test_a_double_tap_acts_once(serve, visit, apart_ms):
    served = by_touch(serve, RACE, GRAZE, GRAZE)
    page = visit(served)
    double_tap(page, page.locator('[data-choice="gazelle-0"]'), apart_ms)
    assert served.table.view.match.moves == 3
    double_tap(page, page.get_by_role("button", name="Undo", exact=True), apart_ms)
    assert served.table.view.match.moves == 2


def test_an_open_correction_outlasts_a_later_move_but_never_slides_to_another(serve, visit):
    served = by_touch(serve, RACE, GRAZE, {"card": "lion-1", "steps": 1}, {"card": "hippo-1-2", "steps": 2})
    page, table = visit(served), served.table
    page.get_by_role("button", name="Blue's lion goes").tap()
    tap(page, "Remove")
    confirm = page.get_by_role("button", name="Make this change")
    expect(confirm).to_be_visible()
    enter(table, **GRAZE)
    caught_up(page, table)
    expect(confirm).to_be_visible()
    table.ask(Amend(step=0))
    caught_up(page, table)
    assert confirm.count() == 0
    expect(page.locator("#lapsed")).to_be_visible()

"""A finger that bounces, and two people who correct at once."""

import pytest
from playwright.sync_api import expect

from companion.table.commands import Amend
from tests.browser.staging import by_touch, caught_up, choose, enter, tap
from tests.table.scripted import RACE

GRAZE = {"card": "gazelle-0"}
COUNT_COMMANDS = """() => {
    const plain = fetch;
    window.commands = 0;
    window.fetch = (address, how) => ((commands += how.method === "POST"), plain(address, how));
}"""


@pytest.mark.parametrize("apart_ms", [120, 300])
def test_a_double_tap_acts_once(serve, visit, apart_ms):
    """The page's clock is ours, and the second tap lands on a page that has answered the first."""
    served = by_touch(serve, RACE, GRAZE, GRAZE)
    page = visit(served)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.evaluate(COUNT_COMMANDS)
    for taps, (button, moves) in enumerate((('[data-choice="gazelle-0"]', 3), ('#tools [data-send$="undo"]', 2)), 1):
        box = page.locator(button).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        with page.expect_response("**/api/*"):
            page.touchscreen.tap(*spot)
        caught_up(page, served.table)
        page.clock.run_for(apart_ms)
        page.touchscreen.tap(*spot)
        page.clock.run_for(500)
        assert (page.evaluate("commands"), served.table.view.match.moves) == (taps, moves)


def test_a_slow_answer_to_one_move_does_not_wipe_the_card_picked_for_the_next(serve, visit):
    served, held = by_touch(serve, RACE), []
    page = visit(served)
    page.route("**/api/moves", lambda route: held.append(route))
    choose(page, "gazelle-0")
    enter(served.table, **GRAZE)
    expect(page.locator("h1")).to_have_text("Blue's turn")
    choose(page, "lion-1-4")
    expect(page.locator("#ask")).to_have_text("Tap where Blue's lion stops.")
    with page.expect_request(lambda request: request.resource_type == "fetch") as refresh:
        held[0].fulfill(json={})
    assert "lion-1-4" in refresh.value.url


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

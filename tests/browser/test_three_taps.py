"""Moves and the board are corrected in three taps or fewer, counted from the play screen."""

from contextlib import contextmanager

from playwright.sync_api import expect

from companion.table.commands import Enter
from tests.browser.looking import PHONE, assert_accessible, assert_fits
from tests.browser.staging import Staged, all_say, all_show, by_touch, choose, tap
from tests.table.scripted import CAFE, RACE

COUNT_TAPS = "() => { window.taps = 0; document.onclick = () => { window.taps++ } }"
LION_4 = {"card": "lion-1-4", "steps": 4}
GRAZE = {"card": "gazelle-0"}


@contextmanager
def taps(page, count):
    page.evaluate(COUNT_TAPS)
    yield
    assert page.evaluate("window.taps") == count


def row(page, words):
    return page.locator(".moves li", has_text=words)


def correct(page, words):
    row(page, words).get_by_role("button", name="Correct this move").tap()
    expect(page.locator("h1")).to_have_text("Correct this move")


def insert_before(page, words):
    row(page, words).get_by_role("button", name="Insert a missed move").tap()
    expect(page.locator("h1")).to_have_text("Insert a missed move")


def ready(page, words):
    return page.locator("#ready button", has_text=words)


def ready_at(page, place):
    """The listed move whose letter is pinned to this chair."""
    letter = page.locator(f'[data-ring="{place}"] ~ .pin').text_content()
    return page.locator("#ready button", has=page.locator(f'.letter:text-is("{letter}")'))


def test_another_space_takes_two_taps_and_another_card_and_space_three(serve, visit):
    served = by_touch(serve, RACE, LION_4, GRAZE)
    both = tablet, _ = visit(served), visit(served, size=PHONE)
    with taps(tablet, 2):
        correct(tablet, "Red's lion")
        expect(tablet.locator("#ready button")).to_have_count(3)
        ready(tablet, "from 2 to 4").tap()
    all_show(both, "red-lion", 4)

    with taps(tablet, 3):
        correct(tablet, "Red's lion")
        choose(tablet, "gazelle-1-9")
        expect(tablet.locator("#ready button")).to_have_count(9)
        assert_accessible(tablet)
        assert_fits(tablet, whole_on_tablets=True)
        ready(tablet, "from 1 to 8").tap()
    all_show(both, "red-gazelle", 8)
    all_show(both, "red-lion", 2)


def test_a_roar_at_either_lion_needs_no_extra_tap(serve, visit):
    page = visit(by_touch(serve, RACE.changed(players=("red", "blue", "green")), LION_4, LION_4, GRAZE))
    with taps(page, 3):
        correct(page, "Green")
        choose(page, "hippo-roar")
        ready(page, "Blue's lion back from 6 to 4").tap()
    all_show([page], "blue-lion", 4)


def test_a_missed_move_is_inserted_after_a_preview_of_the_scores_and_a_wrong_one_removed(serve, visit):
    served = by_touch(serve, CAFE, {"bar": "US-w"})
    served.table.ask(Enter(fields={"player": "red", "bar": "DE-m"}, allow=True))
    both = tablet, _ = visit(served), visit(served, size=PHONE)
    with taps(tablet, 3):
        insert_before(tablet, "Red sends a man")
        choose(tablet, "FR-w")
        expect(ready_at(tablet, "r4c5")).to_contain_text("Red 3 → 4")
        assert_accessible(tablet)
        assert_fits(tablet, whole_on_tablets=True)
        ready_at(tablet, "r4c5").tap()
    all_say(both, '[data-player="blue"] .score', "2")
    all_show(both, "DE-m", "r4c6")

    with taps(tablet, 3):
        correct(tablet, "Red sends a man")
        tap(tablet, "Remove")
        tap(tablet, "Make this change")
    all_say(both, '[data-player="red"] .score', "1")


def test_a_guest_who_could_have_had_a_companion_is_corrected_without_done(serve, visit):
    setup = CAFE.changed(options={"two_guests": True})
    page = visit(by_touch(serve, setup, {"seat": [["r0c3", "IT-m"]]}, {"bar": "US-w"}))
    with taps(page, 3):
        correct(page, "Red seats")
        choose(page, "CN-w")
        ready_at(page, "r0c7").tap()
    all_show([page], "CN-w", "r0c7")


def test_the_first_of_two_guests_is_corrected_by_starting_again(serve, visit):
    setup = CAFE.changed(options={"two_guests": True})
    page = visit(by_touch(serve, setup, {"seat": [["r0c3", "IT-m"], ["r1c2", "IT-w"]]}))
    correct(page, "Red seats")
    tap(page, "Start again")
    expect(page.locator("#ask")).to_have_text("Tap the tile that you play.")
    choose(page, "joker-m", "r0c3")
    expect(page.locator('.board [data-piece="joker-m"]')).to_be_visible()
    choose(page, "IT-w")
    ready_at(page, "r1c2").tap()
    expect(page.locator("#latest")).to_contain_text("joker")
    all_show([page], "IT-w", "r1c2")


def test_under_the_camera_a_pawn_is_put_where_it_really_stands(serve, monkeypatch, visit):
    served = Staged(serve, monkeypatch, RACE).served
    both = tablet, _ = visit(served), visit(served, size=PHONE)
    with taps(tablet, 3):
        tap(tablet, "Space 8")
        choose(tablet, "blue-hippo")
        all_show([tablet], "blue-hippo", 8)
        tap(tablet, "Accept this board")
    all_show(both, "blue-hippo", 8)


def test_by_touch_a_tile_that_is_not_there_is_taken_off_the_board(serve, visit):
    page = visit(by_touch(serve, CAFE, {"seat": [["r0c3", "IT-m"]]}))
    with taps(page, 3):
        page.locator('[data-place="r0c3"]').tap()
        tap(page, "Nothing")
        expect(page.locator(".board [data-piece]")).to_have_count(0)
        tap(page, "Accept this board")
    expect(page.locator("#latest")).to_have_text("The players correct the board.")
    expect(page.locator(".board [data-piece]")).to_have_count(0)

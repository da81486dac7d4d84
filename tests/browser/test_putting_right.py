"""An evening that has gone wrong is put right on the page: scores, cards, tiles, missed moves, players and rules."""

from functools import partial

import pytest
from playwright.sync_api import expect

from companion.table.commands import Enter, NewGame, Resync
from tests.browser.fingers import drag_finger
from tests.browser.looking import HOSTILE_NAME, PHONE, TABLET, assert_accessible, assert_fine, assert_fits
from tests.browser.staging import all_say, all_show, by_touch, caught_up, choose, enter, tap
from tests.table.scripted import BY_TOUCH, CAFE, RACE

GRAZE, LION, HIPPO = {"card": "gazelle-0"}, {"card": "lion-1", "steps": 1}, {"card": "hippo-1-2", "steps": 2}
LEFT_EDGE = {"x": 4, "y": 20}


def seats(*guests):
    return [{"seat": [guest.split()]} for guest in guests]


def assert_row(page, *names):
    expect(page.locator("#row button")).to_have_count(len(names))
    for index, name in enumerate(names):
        expect(page.locator("#row button").nth(index)).to_have_attribute("data-lying", name)


def drag_before(page, selector, index, meanwhile=lambda: None):
    """By touch, straight up first, as a finger does that would otherwise scroll the page."""
    page.locator(selector).hover()  # This waits until the cover against a double tap has gone.
    piece, goal = page.locator(selector).bounding_box(), page.locator("#row button").nth(index).bounding_box()
    x, y = piece["x"] + piece["width"] / 2, piece["y"] + piece["height"] / 2
    drag_finger(
        page,
        (x, y),
        (x, y - 20),
        (x, y - 40),
        (goal["x"] + LEFT_EDGE["x"], goal["y"] + LEFT_EDGE["y"]),
        meanwhile=meanwhile,
    )


def test_a_score_is_tapped_and_set_while_play_goes_on_then_undone_and_redone(serve, visit):
    served = by_touch(serve, CAFE, *seats("r0c3 IT-m"))
    both = tablet, _ = visit(served), visit(served, "/scoreboard")
    tablet.locator('[data-player="red"] .score').tap()
    tablet.keyboard.type("50")
    tap(tablet, "One more for Red")
    enter(served.table, seat=[["r1c4", "IT-w"]])
    caught_up(tablet, served.table)
    assert_fine(tablet)
    tap(tablet, "Save")
    for page in both:
        expect(page.locator(".score")).to_have_text(["51", "2"])
    all_say(both, "#latest", "The players set the scores: Red 51.")
    tap(tablet, "Undo")
    expect(tablet.locator(".score")).to_have_text(["0", "2"])
    tap(tablet, "Redo")
    expect(tablet.locator(".score")).to_have_text(["51", "2"])


def test_an_accepted_board_asks_for_the_points_that_cannot_be_worked_out(serve, visit):
    served = by_touch(serve, CAFE)
    board = {"r0c3": ["IT-m"], "r1c4": ["IT-w"], "r2c3": ["IT-m"], "r4c4": ["US-w"], "r4c5": ["US-m"]}
    served.table.ask(Resync(board=board, turn="blue"))
    page = visit(served)
    assert_fine(page)
    page.locator("#scores-in-doubt button").tap()
    page.locator("#score-red").fill("4")
    page.locator("#score-blue").fill("-3")
    tap(page, "Save")
    expect(page.locator(".score")).to_have_text(["4", "-3"])
    expect(page.locator("#scores-in-doubt")).to_have_count(0)


def test_a_game_with_turns_that_the_referee_lost_is_won_once_the_chips_are_counted(serve, visit):
    served = by_touch(serve, CAFE)
    served.table.ask(Resync(board={"r4c4": ["US-w"], "r4c5": ["US-m"]}, turn="red", adopted=True))
    for _ in range(2):
        enter(served.table, allow=True, **{"pass": True})
    served.table.ask(Enter(event="hands", fields={"hands": {"red": ["IT-m"], "blue": ["IT-w"]}}))
    page = visit(served)
    expect(page.locator("h1")).to_have_text("The game is over")
    assert_fine(page)
    page.locator("#scores-in-doubt button").tap()
    page.locator("#score-blue").fill("2")
    tap(page, "Save")
    expect(page.locator("h1")).to_have_text("Blue wins!")


@pytest.mark.parametrize("size", [TABLET, PHONE])
def test_the_discards_are_set_right_by_tapping_dragging_and_keys(serve, visit, size):
    served = by_touch(serve, RACE, LION, GRAZE, HIPPO)
    page = visit(served, size=size)
    tap(page, "Correct the discards")
    tap(page, "Take away: Grazing")
    assert_row(page, "lion-1", "", "hippo-1-2")
    assert_fine(page)
    choose(page, "hippo-roar")
    assert_row(page, "lion-1", "hippo-roar", "hippo-1-2")
    another_finger_lifts = partial(page.dispatch_event, "body", "pointerup", {"pointerId": 99})
    drag_before(page, '[data-lying="hippo-1-2"]', 0, another_finger_lifts)
    assert_row(page, "hippo-1-2", "lion-1", "hippo-roar")
    page.locator('[data-choice="lion-1-4"]').drag_to(page.locator("#row button").nth(1), target_position=LEFT_EDGE)
    assert_row(page, "hippo-1-2", "lion-1-4", "lion-1", "hippo-roar")
    page.locator('[data-lying="lion-1"]').press("ArrowRight")
    assert_row(page, "hippo-1-2", "lion-1-4", "hippo-roar", "lion-1")
    tap(page, "Save")
    expect(page.locator("#pile li")).to_have_count(4)
    assert served.table.view.match.position.cards.pile == ("hippo-1-2", "lion-1-4", "hippo-roar", "lion-1")


def test_a_wrong_leftover_tile_is_changed_and_so_is_the_winner(serve, visit):
    served = by_touch(serve, CAFE.changed(options={"rules": "published"}), {"pass": True}, {"pass": True})
    served.table.ask(Enter(event="hands", fields={"hands": {"red": ["joker-m"], "blue": ["IT-m", "IT-w", "DE-m"]}}))
    page = visit(served)
    expect(page.locator("h1")).to_have_text("Red wins!")
    tap(page, "This game")
    page.get_by_role("group", name="Correct the leftover tiles").get_by_role("button", name="Red").tap()
    assert_row(page, "joker-m")
    drag_before(page, '[data-choice="joker-w"]', 0)
    assert_row(page, "joker-w", "joker-m")
    assert_fine(page)
    tap(page, "Save")
    expect(page.locator("h1")).to_have_text("Blue wins!")
    tap(page, "Undo")
    expect(page.locator("h1")).to_have_text("Red wins!")


def test_a_missed_move_passes_the_later_ones_along_and_removing_it_passes_them_back(serve, visit):
    served = by_touch(serve, CAFE, *seats("r0c3 IT-m", "r1c4 IT-w", "r12c3 DE-w", "r1c2 IT-m"))
    page = visit(served)
    page.locator(".moves li", has_text="Germany").get_by_role("button", name="Insert a missed move").tap()
    expect(page.get_by_role("group", name="Whose move was it?").locator("[aria-pressed=true]")).to_have_text("Red")
    choose(page, "DE-m")
    expect(page.get_by_role("switch")).to_be_checked()
    offers = page.locator("#ready strong").all_inner_texts()
    assert len(set(offers)) == len(offers) > 5
    assert_fine(page)
    page.locator("#ready button", has_text="row 12, column 5").tap()
    expect(page.locator(".score")).to_have_text(["3", "4"])
    expect(page.locator("h1")).to_have_text("Blue's turn")

    page.get_by_role("button", name="Red seats a man (Germany)").tap()
    tap(page, "Remove")
    expect(page.get_by_role("switch")).to_be_checked()
    tap(page, "Make this change")
    expect(page.locator(".score")).to_have_text(["0", "5"])
    expect(page.locator("h1")).to_have_text("Red's turn")


def test_a_missed_move_may_be_another_players_and_leave_the_later_ones_alone(serve, visit):
    served = by_touch(serve, RACE.changed(players=("red", "blue", "green")), LION, GRAZE)
    page = visit(served)
    page.locator(".moves li", has_text="grazes").get_by_role("button", name="Insert a missed move").tap()
    page.get_by_role("group", name="Whose move was it?").get_by_role("button", name="Green").tap()
    expect(page.locator(".prompt [aria-pressed=true]")).to_have_text("Green")
    choose(page, "hippo-1-2")
    page.get_by_role("switch").tap()
    expect(page.get_by_role("switch")).not_to_be_checked()
    page.locator("#ready button", has_text="Green's hippo goes from 3 to 5").tap()
    all_show([page], "green-hippo", 5)
    expect(page.locator("#latest")).to_have_text("Blue's gazelle grazes.")


def test_players_are_renamed_and_reordered_and_one_comes_as_another_goes_to_bed(serve, visit):
    served = by_touch(serve, RACE.changed(players=("red", "blue", "green")), LION)
    both = tablet, _ = visit(served), visit(served, "/scoreboard")
    for name in ("This game", "Change players"):
        tap(tablet, name)
    tablet.get_by_label("Blue plays").uncheck()
    tablet.get_by_label("Yellow plays").check()
    tablet.get_by_label("Name for Yellow").fill(HOSTILE_NAME)
    tablet.get_by_label("Name for Red").fill("Max")
    for _ in range(2):
        tap(tablet, "Move Yellow up")
    assert_fine(tablet)
    tap(tablet, "Save")
    for page in both:
        expect(page.locator(".players bdi")).to_have_text(["Max", HOSTILE_NAME, "Green"])
    all_say(both, "h1", "Green's turn")
    all_show(both, "yellow-lion", 2)
    expect(tablet.locator('[data-piece="blue-lion"]')).to_have_count(0)


def test_history_merges_two_names(serve, visit):
    served = by_touch(serve, RACE)
    sprint = {"card": "gazelle-1-9", "steps": 7}
    for name in ("Max", "Maxi"):
        served.table.ask(NewGame(setup=BY_TOUCH.changed(names={"red": name, "blue": "Ida"})))
        for move in (sprint, GRAZE, sprint, GRAZE, sprint):
            enter(served.table, **move)
    page = visit(served, "/history")
    tap(page, "Merge two names")
    page.get_by_label("The name that goes").select_option("Ida")
    page.get_by_label("The name that stays").select_option("Max")
    tap(page, "Merge")
    expect(page.locator("#toast")).to_contain_text("so they are two people")
    assert_accessible(page)
    assert_fits(page)
    page.get_by_label("The name that goes").select_option("Maxi")
    page.get_by_role("button", name="Merge", exact=True).press("Enter")
    expect(page.locator(".records tbody tr").first.locator("th, td")).to_have_text(["Max", "2", "2"])


def test_a_foul_that_stood_twice_is_offered_once_as_the_familys_rule(serve, visit):
    served = by_touch(serve, CAFE)
    page = visit(served)
    for pair in (("r0c3 IT-m", "r1c4 IT-w"), ("r12c3 DE-w", "r11c4 DE-m")):
        expect(page.locator("#rule-offer")).to_have_count(0)
        enter(served.table, seat=[guest.split() for guest in pair], allow=True)
    expect(page.locator("#rule-offer")).to_contain_text("A turn seats one or two guests.")
    assert_fine(page)
    tap(page, "Make it our rule")
    expect(page.locator("#latest")).to_contain_text("New family rule")
    assert served.table.log.remembered().options["two_guests"]
    tap(page, "Undo")
    expect(page.locator("#undone")).to_be_visible()
    expect(page.locator("#rule-offer")).to_have_count(0)


def test_savannah_prompts_for_the_deal_the_youngest_and_the_draw(serve, visit):
    page = visit(by_touch(serve, RACE.changed(players=("red", "blue", "green", "yellow"))))
    expect(page.locator("#dealing")).to_contain_text("deal 3 cards to each player, face down")
    page.locator("#who-starts").get_by_role("button", name="Green").tap()
    expect(page.locator(".players bdi")).to_have_text(["Green", "Yellow", "Red", "Blue"])
    assert_fine(page)
    choose(page, "gazelle-0")
    expect(page.locator("h1")).to_have_text("Yellow's turn")
    expect(page.locator("#drawing")).to_contain_text("or swap it unseen")
    expect(page.locator("#dealing, #who-starts")).to_have_count(0)


def test_on_a_phone_a_correction_opens_in_view(serve, visit):
    page = visit(by_touch(serve, RACE, LION, GRAZE, HIPPO), size=PHONE)
    page.get_by_role("button", name="Red's lion goes").tap()
    expect(page.locator("h1")).to_have_text("Correct this move")
    expect(page.locator("h1")).to_be_in_viewport()
    tap(page, "Cancel")
    expect(page.locator("h1")).to_have_text("Blue's turn")
    page.evaluate("scrollTo(0, 300)")
    tap(page, "Space 4")
    expect(page.locator('[data-choice="red-lion"]')).to_be_in_viewport()

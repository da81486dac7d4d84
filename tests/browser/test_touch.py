"""Whole games by touch, with hints, and with the tracker secret."""

from playwright.sync_api import expect

from companion.table.commands import Enter
from tests.browser.looking import HOSTILE_NAME, PHONE, assert_accessible, assert_fine
from tests.browser.staging import all_show, by_touch, caught_up, choose, enter, tap
from tests.table.scripted import CAFE, RACE

GRAZE = {"card": "gazelle-0"}


def turn(page, piece, place=None):
    seen = page.locator("#screen").get_attribute("data-revision")
    choose(page, piece, place)
    expect(page.locator("#screen")).not_to_have_attribute("data-revision", seen)


def test_savannah_cafe_is_played_to_its_end_by_touch_and_the_rematch_is_one_tap(serve, visit):
    page = visit(by_touch(serve, RACE.changed(names={"red": HOSTILE_NAME})))
    choose(page, "gazelle-1-9")
    expect(page.locator(".ring.open")).to_have_count(9)
    assert_fine(page)
    turn(page, "gazelle-1-9", "5")
    turn(page, "lion-1-4", "5")
    expect(page.locator("#latest")).to_have_text(f"Blue's lion goes from 2 to 5 and eats {HOSTILE_NAME}'s gazelle.")
    all_show([page], "red-gazelle", 1)
    turn(page, "hippo-roar", "3")
    all_show([page], "blue-lion", 3)
    for space in ("10", "19", "22"):
        turn(page, "gazelle-0")
        turn(page, "gazelle-1-9", space)
    expect(page.locator("h1")).to_have_text(f"{HOSTILE_NAME} wins!")
    expect(page.locator("b", has_text="Zoë")).to_have_count(0)
    assert_accessible(page)
    tap(page, "Play again")
    expect(page.locator("h1")).to_have_text(f"{HOSTILE_NAME}'s turn")


def test_cafe_international_is_played_to_its_final_sheet_on_a_phone(serve, visit):
    box = {"stools": [{"place": "r4c4", "points": 1}, {"place": "r4c5", "points": -2}], "hand": 2}
    page = visit(by_touch(serve, CAFE.changed(options={"rules": "published"}, box=box)), size=PHONE)
    expect(page.locator(".prompt")).to_contain_text("The hands are not in view, so nobody checks")
    choose(page, "IT-m", "r1c4")
    expect(page.locator("#ask")).to_have_text("Tap a second tile, or Done.")
    turn(page, "joker-w", "r0c3")
    expect(page.locator(".receipt")).to_contain_text("Italy, 2 guests of one nation: 4")
    expect(page.locator(".chips")).to_contain_text("Take: 4 × 1")
    expect(page.locator("[data-paid]")).to_have_attribute("data-paid", "r1c3")
    turn(page, "IT-w", "r0c3")
    expect(page.locator("#latest")).to_have_text("Blue swaps a woman (Italy) for a joker.")
    turn(page, "US-m", "r4c4")
    expect(page.locator("#next-stool")).to_have_text("Next stool: -2")
    expect(page.locator(".facts")).to_contain_text("The end is near.")
    turn(page, "DE-w", "r4c5")

    expect(page.locator("#ask")).to_have_text("What does Red have left? Tap tile 1 of 2.")
    choose(page, "FR-m")
    expect(page.locator("#ask")).to_contain_text("tile 2 of 2")
    turn(page, "FR-m")
    expect(page.locator("h1")).to_have_text("Red wins!")
    expect(page.locator('#sheet [data-player="red"] td')).to_have_text(["4", "1", "-10", "-5"])
    expect(page.locator('#sheet [data-player="blue"] td')).to_have_text(["0", "-2", "-10", "-12"])
    assert_fine(page)


def test_a_roar_asks_whose_lion_and_the_keyboard_can_answer(serve, visit):
    setup = RACE.changed(players=("red", "blue", "green"))
    page = visit(by_touch(serve, setup, GRAZE, {"card": "lion-1-4", "steps": 4}, {"card": "lion-1-4", "steps": 3}))
    choose(page, "hippo-roar")
    tap(page, "Green's lion")
    page.get_by_role("button", name="Space 3").press("Enter")
    expect(page.locator("#latest")).to_have_text("Red's hippo roars Green's lion back from 5 to 3.")


def test_only_the_player_who_asked_gets_hints(serve, visit):
    served = by_touch(serve, RACE, GRAZE, {"card": "gazelle-1-9", "steps": 4})
    page = visit(served)
    tap(page, "This game")
    page.get_by_role("group", name="Hints for").get_by_role("button", name="Red").tap()
    tap(page, "Close")
    expect(page.locator("#hints")).to_contain_text("Blue's gazelle is within reach of Red's lion.")
    choose(page, "lion-1-4")
    expect(page.locator("#hints")).to_contain_text("Stop on 5, and eat Blue's gazelle.")
    turn(page, "lion-1-4", "5")
    expect(page.locator("#hints")).to_have_count(0)


def test_the_cafes_hints_give_the_best_turn_and_each_guests_chairs(serve, visit):
    served = by_touch(serve, CAFE.changed(hints=("blue",)), {"seat": [["r1c4", "IT-m"]]})
    served.table.ask(Enter(event="hands", fields={"hands": {"blue": ["IT-w", "IT-m", "DE-m", "DE-m", "US-w"]}}))
    page = visit(served, color_scheme="dark")
    expect(page.locator("#hints li").first).to_contain_text("Seat a woman (Italy) for 2 points.")
    expect(page.locator("#hints")).to_contain_text("a man (Germany):7 chairs")
    assert_fine(page)


def test_a_correction_says_first_that_it_gives_the_secret_order_away(serve, visit):
    served = by_touch(serve, RACE.changed(options={"memory": True}, secret=True), GRAZE, {"card": "hippo-roar"}, GRAZE)
    page = visit(served)
    expect(page.locator("#pile li")).to_have_count(1)
    tap(page, "Undo")
    expect(page.get_by_role("dialog")).to_contain_text("This shows everyone the card that lies under the top one.")
    assert served.table.view.match.moves == 3
    tap(page, "Undo all the same")
    expect(page.locator("#pile li")).to_have_attribute("data-card", "hippo-roar")

    caught_up(page, served.table)
    tap(page, "This game")
    tap(page, "Correct an earlier move")
    expect(page.get_by_role("dialog")).to_contain_text("This shows everyone the order of the cards.")
    tap(page, "Show the order")
    expect(page.locator("#pile li")).to_have_count(2)


def test_with_three_players_the_whole_palette_shows_and_the_list_goes_back_to_the_latest_move(serve, visit):
    guests = [{"bar": tile} for tile in ("US-w", "DE-m", "FR-w", "CN-m", "IT-m", "ES-w")]
    served = by_touch(serve, CAFE.changed(players=("red", "blue", "green")), guests[0])
    page = visit(served)
    expect(page.get_by_role("button", name="Pass")).to_be_in_viewport(ratio=1)
    for guest in guests[1:]:
        enter(served.table, **guest)
    caught_up(page, served.table)
    page.get_by_role("button", name="Red sends a woman (United States)").tap()
    tap(page, "Cancel")
    expect(page.locator("#latest")).to_be_in_viewport(ratio=1)

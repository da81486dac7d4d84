"""The board in motion, and the standings across a room."""

import pytest
from playwright.sync_api import expect

from companion.games.following import Foul
from companion.table.commands import Enter, NewGame
from tests.browser.looking import SIZES, TABLET, UPRIGHT_TABLET, assert_accessible, assert_fine
from tests.browser.staging import Staged, all_show, by_touch, caught_up, enter, tap
from tests.games.playing import play
from tests.table.scripted import CAFE, RACE, taught_edition

LONG = {"red": "Grand-père Jean-Baptiste", "blue": "Anne-Élisabeth", "green": "Marie-Christine", "yellow": "Maximilien"}
NOTE_ANIMATIONS = """() => {
    window.animated = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const { piece, runner } = this.parentElement.dataset;
        animated.push(piece ?? (runner && "lane") ?? this.getAttribute("class"));
        return animate.apply(this, how);
    };
}"""
CLIPPED = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
    const own = element.getBoundingClientRect();
    const card = element.parentElement.closest(".players > li, .moves, .prompt").getBoundingClientRect();
    const shows = element.checkVisibility({ opacityProperty: true }) && own.top < card.bottom;
    return shows && (own.bottom > card.bottom + 2 || own.right > card.right + 2 || element.scrollWidth > own.width + 2);
}).map((element) => element.textContent)"""
ON_SEVERAL_LINES = """[...document.querySelectorAll(".players bdi")]
    .filter((name) => name.offsetHeight > 1.5 * parseFloat(getComputedStyle(name).fontSize))
    .map((name) => name.textContent)"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def test_the_familys_board_is_turned_from_the_menu_and_played_on(serve, visit):
    served = serve(
        None, lambda table: table.ask(NewGame(setup=RACE.changed(edition=table.shelf.add(taught_edition()))))
    )
    page = visit(served)
    upright = page.locator(".board-photo").bounding_box()
    tap(page, "Menu")
    with page.expect_navigation():
        tap(page, "90°")
    turned = page.locator(".board-photo").bounding_box()
    assert (upright["width"] > upright["height"], turned["width"] > turned["height"]) == (True, False)
    page.locator('[data-choice="lion-1-4"]').tap()
    page.locator('[data-place="5"]').tap()
    all_show([page], "red-lion", 5)
    assert_accessible(page)


def test_moves_meals_and_points_are_animated_unless_motion_is_reduced(serve, visit):
    served = by_touch(serve, RACE, {"card": "gazelle-1-9", "steps": 3})
    lively, still = pages = visit(served, reduced_motion="no-preference"), visit(served)
    for page in pages:
        page.evaluate(NOTE_ANIMATIONS)
    enter(served.table, card="lion-1-4", steps=2)
    all_show(pages, "red-gazelle", 1)
    assert {"blue-lion", "red-gazelle", "burst", "lane"} <= set(lively.evaluate("animated"))

    served.table.ask(NewGame(setup=CAFE.changed(edition=None)))
    caught_up(lively, served.table)
    enter(served.table, bar="IT-m")
    all_show(pages, "IT-m", "r4c4")
    assert {"IT-m", "gain"} <= set(lively.evaluate("animated"))
    assert still.evaluate("animated") == []


def test_four_long_french_names_fit_beside_whole_rows_a_large_picture_and_an_arrow(serve, monkeypatch, visit):
    staged = Staged(serve, monkeypatch, RACE.changed(players=tuple(LONG), names=LONG))
    moves = [play("lion-1-4", f"{colour}-lion", to, player=colour) for to in (4, 6) for colour in LONG]
    staged.see(*moves, seconds=4)
    pages = page, scoreboard = visit(staged.served, locale="fr"), visit(staged.served, "/scoreboard", locale="fr")
    tap(page, "Compris")
    expect(page.locator("#latest")).to_contain_text("Maximilien")
    expect(page.locator(".moves")).to_contain_text("Le lion d’Anne-Élisabeth")
    for size in SIZES:
        for one in pages:
            resize(one, size)
            assert one.evaluate(CLIPPED, ".players bdi, .rank, .moves li, h1") == [], (one.url, size)
        assert page.locator(".camera").bounding_box()["height"] >= 200

    resize(scoreboard, TABLET)
    players, board = (scoreboard.locator(part).bounding_box() for part in (".players", ".board"))
    assert players["width"] * players["height"] > 3 * board["width"] * board["height"]

    too_far = play("lion-1-4", "red-lion", 11)
    staged.see(*moves, foul=Foul("red", staged.table.view.match.position.breach(too_far), too_far), seconds=4)
    for one in pages:
        expect(one.locator("[data-arrow]")).to_have_attribute("data-arrow", "11 10")


def test_a_win_takes_the_whole_screen_until_someone_asks_for_the_board(serve, visit):
    leap, graze = {"card": "gazelle-1-9", "steps": 7}, {"card": "gazelle-0"}
    served = by_touch(serve, RACE, graze, leap, graze, leap, graze, leap)
    page = visit(served, size=UPRIGHT_TABLET)
    expect(page.locator(".players li")).to_contain_text(["Blue", "Red"])
    expect(page.locator(".rank")).to_have_text(["1st place", "2nd place"])
    expect(page.locator(".board")).to_be_hidden()
    assert_fine(page)
    tap(page, "Show the board")
    all_show([page], "blue-gazelle", 22)


@pytest.mark.parametrize("count", [2, 3, 4])
def test_no_name_is_broken_in_two_beside_a_ribbon_and_the_computers_cards(serve, visit, count):
    names = dict(zip(LONG, ("Margarethe", "Alexander", "Grandpa", "Maximilian")[:count], strict=False))
    served = by_touch(serve, RACE.changed(players=tuple(names), names=names, computer={"red": "gentle"}))
    for _ in names:
        enter(served.table, card="gazelle-0")
    served.table.ask(Enter(event="hands", fields={"hands": {"red": ["lion-1"] * 4}}))
    broken = {}
    for path in ("/", "/scoreboard"):
        page = visit(served, path, locale="fr")
        for size in SIZES:
            resize(page, size)
            broken[path, size] = page.evaluate(ON_SEVERAL_LINES)
    assert not any(broken.values()), broken

"""Every screen agrees, and every screen is fit to be seen."""

import pytest
from playwright.sync_api import expect

from companion.games.catalogue import GAMES
from companion.table.commands import Enter, GiveHints, Undo
from examples.draughts.game import Draughts
from tests.browser.looking import HOSTILE_NAME, PHONE, assert_accessible, assert_fits
from tests.browser.staging import all_show, by_touch, caught_up, choose, enter, tap
from tests.table.scripted import CAFE, RACE

FAMILY = {"red": HOSTILE_NAME, "blue": "W" * 40, "green": "Zoë", "yellow": "Max"}
LISTEN = """window.heard = [];
speechSynthesis.speak = ({text}) => text && heard.push(text);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { window.notes = (window.notes ?? 0) + 1; start.call(this, when); };"""


def test_of_two_taps_at_once_one_counts_and_the_other_is_told(serve, visit):
    served = by_touch(serve, RACE)
    quick, slow = visit(served), visit(served, size=PHONE)
    held = []
    slow.route("**/api/moves", lambda route: held.append(route))
    choose(slow, "gazelle-0")
    choose(quick, "lion-1")
    all_show([quick, slow], "red-lion", 3)
    held[0].continue_()
    expect(slow.locator("#toast")).to_contain_text("The game changed just before your tap.")
    assert served.table.view.match.moves == 1


def test_a_page_says_that_it_is_cut_off_and_catches_up_after_a_restart(serve, visit):
    served = by_touch(serve, RACE, {"card": "lion-1", "steps": 1})
    pages = visit(served), visit(served, "/scoreboard")
    serve.stop()
    for page in pages:
        expect(page.locator("#offline")).to_be_visible()
    serve(None, lambda table: enter(table, card="hippo-1-2", steps=2), port=served.port)
    all_show(pages, "blue-hippo", 5)
    for page in pages:
        expect(page.locator("#offline")).to_be_hidden()


def test_a_tablet_that_slept_catches_up_as_it_wakes(serve, visit):
    served = by_touch(serve, RACE)
    page = visit(served)
    sleep = """(hidden) => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(sleep, True)
    enter(served.table, card="lion-1", steps=1)
    page.evaluate(sleep, False)
    all_show([page], "red-lion", 3)


def test_the_advice_on_auto_lock_is_given_once(serve, visit):
    page = visit(by_touch(serve, RACE))
    expect(page.locator("#auto-lock")).to_contain_text("turn off auto-lock")
    tap(page, "Got it")
    page.reload()
    expect(page.locator("#auto-lock")).to_be_hidden()


def test_sounds_and_speech_start_from_a_tap_and_an_undo_is_announced_once(serve, visit):
    served = by_touch(serve, RACE)
    page = visit(served)
    page.evaluate(f"() => {{ {LISTEN} }}")
    enter(served.table, card="gazelle-0")
    caught_up(page, served.table)
    assert page.evaluate("[heard, window.notes]") == [[], None]

    for name in ("Menu", "Sounds", "Speech", "Close"):
        tap(page, name)
    for command in (
        Enter(fields={"player": "blue", "card": "lion-1", "steps": 1}),
        Undo(),
        GiveHints(players=("red",)),
    ):
        served.table.ask(command)
        caught_up(page, served.table)
    assert page.evaluate("heard") == [
        "Blue's turn",
        "Blue's lion goes from 2 to 3. Red's turn",
        "Blue's turn Undone: Blue's lion goes from 2 to 3.",
    ]
    assert page.evaluate("notes") == 4


@pytest.mark.parametrize(
    ("setup", "move", "scheme", "locale"),
    [(RACE, {"card": "lion-1", "steps": 1}, "dark", "de"), (CAFE, {"bar": "CF-w"}, "light", "fr")],
)
def test_every_screen_is_accessible_and_fits_whatever_the_names(serve, visit, setup, move, scheme, locale):
    served = by_touch(serve, setup.changed(players=tuple(FAMILY), names=FAMILY), move)
    page = visit(served, color_scheme=scheme, locale=locale)
    for path in ("/", "/scoreboard", "/rules", "/pair", "/new", "/history", "/games/1"):
        page.goto(path)
        assert_accessible(page)
        assert_fits(page, whole_on_tablets=path in ("/", "/scoreboard"))
        expect(page.locator("b", has_text="Zoë")).to_have_count(0)


def test_everything_that_can_be_tapped_takes_a_finger(serve, visit):
    page = visit(by_touch(serve, CAFE, {"bar": "CF-w"}), size=PHONE)
    choose(page, "IT-m")
    expect(page.locator("[data-place]")).to_have_count(8)
    for target in page.locator("button:visible, a:visible, [role=button]").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44, target.evaluate("(element) => element.outerHTML")


def test_a_device_keeps_its_language_and_its_theme(serve, visit):
    page = visit(by_touch(serve, RACE), locale="fr-CH")
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    tap(page, "Menu")
    assert_accessible(page)
    tap(page, "Deutsch")
    expect(page.locator("h1")).to_have_text("Rot ist dran")
    tap(page, "Menü")
    tap(page, "Dunkel")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_game_with_no_templates_is_played_on_a_plain_board(monkeypatch, serve, visit):
    monkeypatch.setitem(GAMES, Draughts.key, Draughts())
    served = by_touch(serve, RACE.changed(game=Draughts.key))
    pages = page, _ = visit(served), visit(served, "/scoreboard")
    for move in (
        "Red moves from r1c2 to r2c3.",
        "Blue moves from r4c5 to r3c4.",
        "Red jumps from r2c3 to r4c5, and takes 1.",
    ):
        tap(page, move)
    all_show(pages, "red", "r4c5")
    page.goto("/rules")
    expect(page.locator("main")).to_contain_text("The rules of this game are in its box.")

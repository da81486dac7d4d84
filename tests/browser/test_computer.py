"""One person against the computer, by touch and under the simulated camera, and a coached game."""

from random import Random

from gpiozero.pins.mock import MockFactory, MockPWMPin
from playwright.sync_api import expect

from companion.cli.settings import Settings
from companion.practice.catalogue import PLAYERS
from companion.table.commands import Enter
from tests.browser.looking import assert_accessible, assert_fine, assert_fits
from tests.browser.open_handed import OpenHanded
from tests.browser.staging import by_touch, caught_up, choose, enter, tap
from tests.browser.test_filmed import SEED, cards, filming
from tests.hardware.waiting import eventually
from tests.practice.helpers import CAFE as CAFE_KEY
from tests.table.scripted import CAFE

LISTEN = "() => { window.spoken = []; speechSynthesis.speak = (said) => spoken.push(said.text) }"
GRAZE = {"card": "gazelle-0"}


def key_in(page, selector):
    """By the keyboard, since a second tap on one spot waits out the guard against double taps."""
    before = page.locator(".prompt").inner_text()
    page.locator(selector).press("Enter")
    expect(page.locator(".prompt")).not_to_have_text(before, use_inner_text=True)


def its_turn(table):
    """Once it has thought about the last frame. The page may still show what it made of an earlier one."""
    assert eventually(lambda: not table.view.is_thinking, 60)
    return table.view.match.computer


def make_its_move(page, table):
    """The prompt also changes as the computer thinks, so only the record tells that the move has been made."""
    moves = table.view.match.moves
    page.get_by_role("button", name="Make this move").press("Enter")
    assert eventually(lambda: table.view.match.moves > moves, 60)
    caught_up(page, table)


def test_a_child_alone_starts_a_race_against_the_computer_and_plays_it_out_by_touch(serve, visit):
    served = serve()
    page = visit(served, "/new?game=savannah-cafe")
    page.get_by_label("Who plays Blue").select_option("strong")
    assert_accessible(page)
    assert_fits(page)
    tap(page, "Start the game")
    expect(page.locator('[data-player="blue"]')).to_contain_text("Computer")
    page.evaluate(LISTEN)
    for name in ("Menu", "Speech", "Close"):
        tap(page, name)
    choose(page, "gazelle-0")
    for number, card in enumerate(("gazelle-0", "lion-1", "gazelle-0"), 1):
        expect(page.locator("#ask")).to_contain_text(f"Which is card {number} of 3?")
        choose(page, card)
    expect(page.locator("#suggestion")).to_contain_text("the deck's card")
    assert_fine(page)
    choose(page, "gazelle-1-9")
    expect(page.locator(".prompt .primary")).to_have_text("Make this move")
    move, words = served.table.view.match.computer.move, page.locator("#suggestion small").inner_text()
    expect(page.locator("[data-arrow]")).to_have_count(1)
    expect(page.locator("#lights")).to_have_attribute("data-status", "needs-a-hand")
    assert words in page.evaluate("spoken.at(-1)")
    assert_fine(page)
    assert_fits(visit(served, "/scoreboard"), whole_on_tablets=True)
    tap(page, "Make this move")
    expect(page.locator(f'[data-piece="{move.pawn.name}"]')).to_have_attribute("data-at", str(move.to))

    while not served.table.view.match.over:
        enter(served.table, **GRAZE)
        expect(page.locator("#ask")).to_contain_text("Which is it?")
        key_in(page, '[data-choice="gazelle-1-9"]')
        make_its_move(page, served.table)
    expect(page.locator("h1")).to_have_text("Blue wins!")
    page.goto("/history")
    expect(page.locator(".records tbody th").first).to_have_text("Computer")


def test_a_cafe_against_the_computer_by_touch_in_which_it_is_once_overruled(serve, visit):
    served = by_touch(serve, CAFE.changed(computer={"blue": "steady"}), {"seat": [["r0c3", "IT-m"]]})
    page, table, tiles = visit(served), served.table, ["IT-w", "DE-m", "DE-w", "CN-m", "US-w"]
    for number, tile in enumerate(tiles, 1):
        expect(page.locator("#ask")).to_contain_text(f"Which is tile {number} of 5?")
        choose(page, tile)
    expect(page.locator("#suggestion")).to_contain_text("Blue seats")
    [(chair, tile)] = table.view.match.computer.move.guests
    expect(page.locator(f'[data-ghost="{tile}"] ~ .ring')).to_have_attribute("data-ring", chair)
    assert_fine(page)
    tap(page, "Correct its hand")
    expect(page.locator("#row button")).to_have_count(5)
    tap(page, "Cancel")
    tap(page, "Another move")
    choose(page, "US-w", "r4c4")
    expect(page.locator("#overruled")).to_contain_text("It can stand")
    assert_fine(page)

    bag = sorted(table.view.match.position.unseen.elements())
    Random(2).shuffle(bag)
    while not table.view.match.over:
        enter(table, bar=next(bag.pop(index) for index, tile in enumerate(bag) if "joker" not in tile))
        if table.view.match.over:
            break
        caught_up(page, table)
        if table.view.match.position.hands["blue"].unknown:
            key_in(page, f'[data-choice="{bag.pop()}"]')
        make_its_move(page, table)
    hands = table.view.match.position.hands
    table.ask(
        Enter(
            event="hands", fields={"hands": {who: [*hand.known, *bag[: hand.unknown]] for who, hand in hands.items()}}
        )
    )
    expect(page.locator("h1")).to_have_text("Blue wins!")


def test_under_the_camera_the_computer_reads_its_open_cards_and_none_is_taken_for_played(serve, visit):
    players = OpenHanded(SEED, colours=("red", "blue"), options={})
    pins, light = MockFactory(pin_class=MockPWMPin), Settings().wiring.players["blue"]
    with filming(serve, players, {"computer": {"blue": "strong"}}, pin_factory=pins) as (served, show):
        page, table = visit(served), served.table
        for turn in range(3):
            players.turn()
            show()
            expect(page.locator("#suggestion")).to_contain_text("the deck's card")
            players.cards.draw_as_asked(its_turn(table).suggestion.choice)
            show()
            expect(page.locator("#suggestion")).to_contain_text("Blue plays")
            assert sorted(table.view.match.computer.hand) == sorted(players.cards.held("blue"))
            assert (table.view.match.moves, table.view.match.begun) == (2 * turn + 1, None)
            expect(page.locator('[data-player="red"] [data-card^="back-"]')).to_have_count(3)
            if not turn:
                assert_fine(page)
                for level in (0, 1):
                    assert eventually(lambda level=level: bool(pins.pin(light).state) == level)
            players.turn(its_turn(table).move)
            show()
            expect(page.locator("h1")).to_have_text("Red's turn")
            expect(page.locator("#overruled, #miscounted, #question")).to_have_count(0)
        assert cards(page, "#pile") == list(players.position.cards.pile)


def test_under_the_camera_the_computer_reads_its_tiles_and_its_moves_are_confirmed(serve, visit):
    players = PLAYERS[CAFE_KEY](SEED, colours=("red", "blue"), options={"rules": "published"})
    with filming(serve, players, {"computer": {"blue": "strong"}}) as (served, show):
        page = visit(served)
        for _ in range(2):
            players.turn()
            show()
            expect(page.locator("#suggestion")).to_be_in_viewport(ratio=1)
            players.turn(its_turn(served.table).move)
            show()
            expect(page.locator("h1")).to_have_text("Red's turn")
            expect(page.locator(".score")).to_have_text([str(score) for score in players.position.scores.values()])
            expect(page.locator("#overruled")).to_have_count(0)
        players.turn()
        show()
        expect(page.locator("[data-ghost]").first).to_be_visible()
        assert_fine(page)


def test_a_coached_game_is_played_to_its_story_and_the_record(serve, visit):
    served = serve()
    page, table = visit(served, "/new?game=savannah-cafe"), served.table
    page.get_by_label("Name for Blue").fill("Ida")
    page.get_by_label("The memory variant").check()
    page.get_by_label("With a coach").check()
    page.get_by_label("Who is the youngest").select_option(label="Ida")
    tap(page, "Start the game")
    expect(page.locator("#coach")).to_contain_text("Remember the discards.")
    scoreboard = visit(served, "/scoreboard")
    for move in [{"card": "hippo-roar"}, {"card": "lion-1", "steps": 1}] + [GRAZE] * 19:
        enter(table, **move)
    table.ask(Enter(event="recycle"))
    expect(page.locator("#quiz")).to_contain_text("Which card comes off the deck")
    assert_fine(page)
    page.locator("#coach").get_by_role("button", name="Hippo roar").tap()
    expect(page.locator("#reply")).to_contain_text("Well remembered!")
    tap(page, "Peek (4 left)")
    expect(page.locator("#peek li")).to_have_count(3)
    assert cards(page, "#peek") == ["hippo-roar", "lion-1", "gazelle-0"]
    assert_fine(page)
    scoreboard.reload()
    expect(scoreboard.locator('#coach, [data-card="lion-1"], [data-card="hippo-roar"]')).to_have_count(0)

    sprint = {"card": "gazelle-1-9", "steps": 7}
    for move in (sprint, GRAZE, sprint, GRAZE, sprint):
        enter(table, **move)
    page.get_by_role("link", name="The story").tap()
    expect(page.locator("#recall li")).to_contain_text(["Red answered no questions.", "Ida remembered 1 of 1."])
    assert_accessible(page)
    assert_fits(page)
    page.goto("/history")
    expect(page.locator("#progress li")).to_have_text(["Ida 1/1"])
    assert_fits(page)

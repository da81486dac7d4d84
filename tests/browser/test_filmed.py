"""Simulated players under the simulated camera, through the real reader and referee, to the page and the pins."""

import re
from collections import Counter
from contextlib import contextmanager
from queue import Queue
from threading import Semaphore

from gpiozero.pins.mock import MockFactory, MockPWMPin
from playwright.sync_api import expect

from companion.cli.serving import start_game
from companion.cli.settings import Settings
from companion.games.international.rules.moves import Bar
from companion.practice.camera import PracticeCamera
from companion.practice.catalogue import PLAYERS
from companion.practice.mishaps import Mishap
from companion.storage.setup import Setup
from companion.table.seating import SETTLED_SECONDS
from tests.browser.looking import assert_fine
from tests.browser.staging import caught_up
from tests.practice.helpers import CAFE, SAVANNAH
from vision.teaching.taps import Taps
from vision.teaching.teach import teach

SEED = 138
SECONDS_A_FRAME = 60
"""Only so that a camera thread that has died fails the test, and does not hang it."""


@contextmanager
def filming(serve, players, chosen=None, **server):
    """Gives the server, and a function that shows the camera all that the players have done since its last call."""
    film, scenes, taken, shown = players.film(), Queue(), Semaphore(0), 0
    lesson = film.lesson()
    edition = teach(Taps.model_validate(lesson.taps), lesson.photos)
    setup = Setup.model_validate({**film.game, "zones": film.zones, "zones_in_pixels": True, **(chosen or {})})

    def reel():
        for scene in iter(scenes.get, None):
            yield scene
            taken.release()

    def show():
        nonlocal shown
        for scene in players.film().scenes[shown:]:
            scenes.put(scene)
            assert taken.acquire(timeout=SECONDS_A_FRAME)
            shown += 1

    try:
        yield serve(PracticeCamera(film.box, reel()), lambda table: start_game(table, setup, edition), **server), show
    finally:
        scenes.put(None)


def cards(page, selector):
    return page.locator(f"{selector} li").evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def test_a_race_runs_to_its_winner_with_the_tracker_and_the_pins_agreeing_with_the_page(serve, visit):
    players = PLAYERS[SAVANNAH](SEED, colours=("red", "blue"), options={"memory": True})
    pins, wiring = MockFactory(pin_class=MockPWMPin), Settings().wiring
    with filming(serve, players, pin_factory=pins) as (served, show):
        page = visit(served)
        while not players.position.over:
            players.turn(max(players.choices(), key=lambda play: play.to))
            show()
            race = players.position
            caught_up(page, served.table)
            lit = race.winners[0] if race.over else race.turn
            expect(page.locator("#lights")).to_have_attribute("data-turn", lit)
            expect(page.locator(".players [aria-current]")).to_have_attribute("data-player", lit)
            assert [colour for colour, pin in wiring.players.items() if pins.pin(pin).state] == [lit]
            assert cards(page, "#pile") == list(race.cards.pile)
            assert cards(page, "#coming") == list(race.coming_draws)
            assert page.locator("#unseen b").all_inner_texts() == [str(count) for count in race.unseen.values()]
        expect(page.locator("h1")).to_have_text(f"{lit.capitalize()} wins!")
        expect(page.locator("#lights")).to_have_attribute("data-status", "won")


def test_a_cafe_is_followed_from_its_first_tile_to_the_final_sheet(serve, visit):
    players = PLAYERS[CAFE](SEED, colours=("red", "blue"), options={})
    with filming(serve, players) as (served, show):
        page = visit(served)
        for _ in range(4):
            players.turn()
            show()
            cafe = players.position
            expect(page.locator(".board [data-piece]")).to_have_count(len(cafe.layout))
            expect(page.locator(".score")).to_have_text([str(score) for score in cafe.scores.values()])
            expect(page.locator("#bag")).to_have_text(f"In the bag: {cafe.bag}")
        expect(page.locator(".hand svg")).to_have_count(10)
        expect(page.locator("#picture")).to_have_attribute("width", re.compile(r"\d{3}"))
        assert_fine(page)

        while not players.position.over:  # Filling the bar is the shortest way to the end.
            players.turn(next((turn for turn in players.choices() if isinstance(turn, Bar)), None))
        players.play_on()  # They clear the board.
        show()
        for player, line in players.position.sheet.items():
            points = (line.tables, line.bar, line.deductions, line.total)
            expect(page.locator(f'#sheet [data-player="{player}"] td')).to_have_text([*map(str, points)])


def test_a_card_in_front_of_its_player_is_on_the_page_before_the_pawn_moves(serve, visit):
    players = PLAYERS[SAVANNAH](SEED, frozenset({Mishap.CARD_IN_FRONT}), ("red", "blue"), options={})
    with filming(serve, players) as (served, show):
        page = visit(served)
        players.begin_turn()
        move = next(play for play in players.choices() if play.pawn)
        players.ponder(move)
        show()
        expect(page.locator(".turned strong")).to_have_text(str(players.position.box.cards[move.card].words))
        assert served.table.view.match.moves == 0


def test_the_backs_show_as_they_lie_and_a_player_who_forgot_to_draw_is_reminded(serve, visit, monkeypatch):
    players = PLAYERS[SAVANNAH](SEED, colours=("red", "blue"), options={})

    def backs(names):
        return sorted(f"back-{name.partition('-')[0]}" for name in names)

    with filming(serve, players) as (served, show):
        page = visit(served)
        players.turn()
        monkeypatch.setattr(players, "begin_turn", lambda: None)
        players.turn()
        show()
        for player in players.colours:
            shown = page.locator(f'[data-player="{player}"] [data-card]')
            expect(shown).to_have_count(len(players.cards.held(player)))
            for back, count in Counter(backs(players.cards.held(player))).items():
                expect(shown.and_(page.locator(f'[data-card="{back}"]'))).to_have_count(count)
        [top] = backs([players.stage.names[players.cards.deck[-1]]])
        expect(page.locator("#deck-top")).to_have_attribute("data-card", top)
        players.stage.wait(SETTLED_SECONDS)
        show()
        expect(page.locator("#miscounted")).to_have_text("Blue has 2 cards, and should have 3.")
        assert_fine(page)

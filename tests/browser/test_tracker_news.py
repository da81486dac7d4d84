"""What the tracker makes of an untidy table shows on the page: fouls that stood, guesses, gaps and reminders."""

from playwright.sync_api import expect

from companion.capture.messages import CameraNews
from companion.games.following import Doubt, Errand
from companion.games.game import Adopted
from companion.games.savannah.rules.moves import Recycled
from companion.words import Phrase
from tests.browser.fingers import tap_when_loaded
from tests.browser.looking import assert_accessible, assert_fine, assert_fits
from tests.browser.staging import Staged, all_show, choose, tap
from tests.games.playing import play, race
from tests.table.scripted import CAFE, RACE
from vision.sight import Seen, Spot

TOO_FAR, GRAZING = play("lion-1-4", "red-lion", 7), play("gazelle-0", player="blue")


def lying(layout):
    return {place: Spot(tuple(Seen(piece, 1.0) for piece in pieces)) for place, pieces in layout.items()}


def test_a_foul_that_stood_is_marked_in_the_list_and_ruled_on_from_the_story(serve, monkeypatch, visit):
    staged = Staged(serve, monkeypatch, RACE)
    board = race(red_lion=7, blue_hippo=9).layout
    adopted = Adopted(tuple((place, piece) for place in board for piece in board[place]), "red")
    staged.see(TOO_FAR, GRAZING, adopted)
    page = visit(staged.served)
    expect(page.locator(".stood")).to_contain_text("A foul that stood")
    expect(page.locator(".doubtful")).to_contain_text("Blue's hippo belonged on 3, but play went on with it on 9.")
    assert_fine(page)

    page.goto("/games/1")
    expect(page.locator("#notes li")).to_contain_text(["at most 4 spaces", "belonged on 3"])
    assert_accessible(page)
    assert_fits(page)
    tap(page, "Rule on it")
    expect(page.locator("#stood")).to_contain_text("at most 4 spaces")
    assert_fits(page, whole_on_tablets=True)
    tap_when_loaded(page.locator("#ready button", has_text="from 2 to 6"))
    expect(page.locator(".moves")).to_contain_text("from 2 to 6")
    expect(page.locator(".stood")).to_have_count(0)


def test_a_race_under_way_is_started_from_here_with_its_discards_unknown(serve, monkeypatch, visit):
    staged = Staged(serve, monkeypatch, RACE)
    staged.table.ask(CameraNews(None, start_afresh=True))
    staged.see(GRAZING, lost=True, places=lying(race(red_lion=9, blue_hippo=6).layout), top="lion-1")
    page = visit(staged.served)
    expect(page.locator("#lights")).to_have_text("Getting ready")
    assert_fits(page, whole_on_tablets=True)
    tap(page, "Start from here")
    page.get_by_role("group", name="Whose turn is it?").get_by_role("button", name="Blue").tap()
    expect(page.locator(".prompt [aria-pressed=true]")).to_have_text("Blue")
    tap(page, "Start from here")
    expect(page.locator("#latest")).to_contain_text("I join the game here")
    all_show([page], "red-lion", 9)
    expect(page.locator(".players [aria-current]")).to_contain_text("Blue")
    expect(page.locator("#pile li")).to_contain_text(["never saw", "Lion 1"])
    expect(page.locator("#unseen")).to_have_count(0)
    assert_fine(page)


def test_the_scores_of_a_cafe_that_was_joined_are_unknown_until_they_are_set(serve, monkeypatch, visit):
    staged = Staged(serve, monkeypatch, CAFE)
    staged.table.ask(CameraNews(None, start_afresh=True))
    staged.see(GRAZING, lost=True, places=lying({"r0c3": ["IT-m"], "r1c4": ["IT-w"]}))
    page, scoreboard = visit(staged.served), visit(staged.served, "/scoreboard")
    tap(page, "Start from here")
    expect(page.locator("h1")).to_have_text("Join a game under way")
    tap(page, "Start from here")
    expect(scoreboard.locator(".score")).to_have_text(["?", "?"])
    expect(visit(staged.served, "/games/1").locator(".finishers b")).to_have_text(["?", "?"])
    page.locator("#scores-in-doubt button").tap()
    for player, score in (("red", "0"), ("blue", "2")):
        page.locator(f"#score-{player}").fill(score)
    tap(page, "Save")
    expect(scoreboard.locator(".score")).to_have_text(["0", "2"])


def test_a_guessed_card_is_marked_in_the_discards_and_then_in_the_coming_draws(serve, monkeypatch, visit):
    staged = Staged(serve, monkeypatch, RACE.changed(options={"memory": True}))
    steps = [play("gazelle-0", player=player) for player in ("red", "blue") * 11][:21]
    doubt = Doubt(20, Phrase("Which?"), "5", (steps[20], play("hippo-roar")))
    staged.see(*steps, doubts=(doubt,))
    page = visit(staged.served)
    expect(page.locator("#pile li:last-child")).to_have_attribute("data-guessed", "")
    expect(page.locator("[data-guessed]")).to_have_count(1)
    assert_fits(page, whole_on_tablets=True)
    staged.see(*steps, Recycled())
    expect(page.locator("#coming li:last-child")).to_have_attribute("data-guessed", "")
    staged.see(*steps, Recycled(), doubts=())
    expect(page.locator("[data-guessed], #question")).to_have_count(0)


def test_a_question_tells_its_choices_apart_and_takes_something_else(serve, monkeypatch, visit):
    staged = Staged(serve, monkeypatch, RACE)
    choices = play("lion-1", "red-lion", 3), play("lion-1-4", "red-lion", 3)
    staged.see(choices[0], doubts=(Doubt(0, Phrase("Which?"), "6", choices),), places={"6": Spot(hidden=True)})
    page = visit(staged.served)
    expect(page.locator("#question button")).to_contain_text(["(Lion 1)", "(Lion 1-4)", "Something else"])
    expect(page.locator("#question img")).to_have_count(0)
    staged.see(choices[0], places={"6": Spot()})
    expect(page.locator("#question img")).to_be_visible()
    tap(page, "Something else")
    choose(page, "hippo-1-2")
    page.locator("#ready button", has_text="from 3 to 4").tap()
    all_show([page], "red-hippo", 4)
    expect(page.locator("#question")).to_have_count(0)


def test_a_reminder_shows_while_play_goes_on(serve, monkeypatch, visit):
    staged = Staged(serve, monkeypatch, RACE)
    staged.see(play("gazelle-0"), errands=(Errand(Phrase("Send it home."), "1", "red-gazelle"),))
    page = visit(staged.served)
    expect(page.locator("h1")).to_have_text("Blue's turn")
    expect(page.locator("#errands")).to_have_text("Put Red's gazelle on its starting space.")
    expect(page.locator("#lights")).to_have_text("Watching")
    assert_fits(page, whole_on_tablets=True)


def test_a_deck_whose_back_does_not_fit_the_coming_draws_casts_doubt_on_them(serve, monkeypatch, visit):
    staged = Staged(serve, monkeypatch, RACE.changed(options={"memory": True}))
    steps = [*(play("gazelle-0", player=player) for player in ("red", "blue") * 11)][:21]
    page = visit(staged.served)
    for back, seconds, warnings in (("back-lion", 1, 0), ("back-lion", 20, 1), ("back-gazelle", 20, 0)):
        staged.see(*steps, Recycled(), cards=(Seen(back, 1.0),), seconds=seconds)
        expect(page.locator("#deck-top")).to_have_attribute("data-card", back)
        expect(page.locator("#odd-deck")).to_have_count(warnings)

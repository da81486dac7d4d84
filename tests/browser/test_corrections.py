"""The players have the last word. Each correction is made on one page, and watched on a second."""

import zipfile
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.capture.messages import CameraNews
from companion.games.following import Begun, Doubt, Foul
from companion.table.commands import Enter
from companion.table.messages import Notice
from companion.words import Phrase
from hardware.camera import Frame
from hardware.errors import Fault
from tests.browser.looking import PHONE, assert_accessible, assert_fine
from tests.browser.staging import Staged, all_say, all_show, by_touch, caught_up, choose, tap
from tests.games.playing import play, seat
from tests.hardware.films import board
from tests.table.scripted import CAFE, RACE
from vision.edition import Edition
from vision.sight import Seen, Spot, Trouble

RED_LION_TO_5 = play("lion-1-4", "red-lion", 5)
TOO_FAR = play("lion-1-4", "red-lion", 7)


@pytest.fixture
def race(serve, monkeypatch):
    return Staged(serve, monkeypatch, RACE)


@pytest.fixture
def pages(visit):
    return lambda served: (visit(served), visit(served, size=PHONE))


def call_foul(staged, move):
    staged.see(foul=Foul(move.player, staged.table.view.match.position.breach(move), move), seconds=4)


def test_a_foul_is_put_back_and_the_next_one_allowed(race, pages):
    both = tablet, phone = pages(race.served)
    call_foul(race, TOO_FAR)
    all_say(both, "#foul", "A 1-4 card moves a lion at most 4 spaces. Move Red's lion one space back.")
    expect(tablet.locator(".ring.wrong")).to_have_attribute("data-ring", "7")
    assert_fine(tablet)

    tap(tablet, "Put it back")
    all_show(both, "red-lion", 2)
    race.see()
    call_foul(race, TOO_FAR)
    caught_up(phone, race.table)
    tap(phone, "Allow it")
    all_say(both, "#latest", "Red's lion goes from 2 to 7.")


def test_a_foul_that_may_be_anybodys_names_nobody(race, visit):
    page, foul = visit(race.served), Foul("red", race.table.view.match.position.breach(TOO_FAR), TOO_FAR)
    for known, heading in ((True, "One moment, Red"), (False, "One moment")):
        race.see(foul=replace(foul, culprit_known=known))
        expect(page.locator("h1")).to_have_text(heading)
        assert page.evaluate("fetch('/api/state').then((answer) => answer.json())")["foul"]["culprit_known"] is known


def test_a_foul_at_a_chairs_other_table_points_at_that_table(serve, monkeypatch, visit):
    cafe = Staged(serve, monkeypatch, CAFE)
    page, first = visit(cafe.served), seat("r0c3 IT-m")
    cafe.see(first)
    move = seat("r1c2 CF-m", "blue")
    cafe.see(first, foul=Foul("blue", cafe.table.view.match.position.breach(move), move), seconds=4)
    expect(page.locator("#foul")).to_contain_text("The Italy table would have too many men")
    expect(page.locator('.ring.wrong[data-ring="r1c2"]')).to_be_visible()
    expect(page.locator(".ring.wrong")).to_have_count(2)


def test_a_question_shows_the_crop_and_an_answer_changes_the_move(race, pages):
    both = tablet, _ = pages(race.served)
    choices = (RED_LION_TO_5, play("lion-1-4", "red-lion", 6))
    race.see(RED_LION_TO_5, seconds=2, doubts=(Doubt(0, Phrase("Where did it stop?"), "5", choices),))
    all_say(both, "#question", "Where did it stop?")
    expect(tablet.locator("#question img")).not_to_have_js_property("naturalWidth", 0)
    assert_accessible(tablet)
    tap(tablet, "Red's lion goes from 2 to 6.")
    all_show(both, "red-lion", 6)
    expect(tablet.locator("#question")).to_have_count(0)


def test_undo_lists_what_to_put_back_and_waits_until_the_table_matches(race, pages):
    both = tablet, _ = pages(race.served)
    race.see(RED_LION_TO_5)
    all_show(both, "red-lion", 5)
    tap(tablet, "Undo")
    all_say(both, "#undone", "Undone: Red's lion goes from 2 to 5.")
    race.see(RED_LION_TO_5)
    all_say(both, "#errands", "Put it back.")
    all_show(both, "red-lion", 2)
    race.see()
    all_say(both, "h1", "Red's turn")


def test_by_touch_undo_lists_what_goes_back_where(serve, visit):
    page = visit(by_touch(serve, RACE, {"card": "gazelle-1-9", "steps": 4}, {"card": "lion-1-4", "steps": 3}))
    tap(page, "Undo")
    expect(page.locator("#put-back li")).to_have_text(
        ["Move Red's gazelle 4 spaces forward.", "Move Blue's lion 3 spaces back."]
    )


def test_an_earlier_move_is_corrected_in_three_taps_after_a_preview_of_the_scores(serve, pages):
    served = by_touch(serve, CAFE, {"seat": [["r0c3", "IT-m"]]}, {"seat": [["r1c2", "IT-w"]]}, {"bar": "US-w"})
    both = tablet, phone = pages(served)
    tablet.get_by_role("button", name="Blue seats a woman (Italy)").tap()
    expect(tablet.locator("h1")).to_have_text("Correct this move")
    tablet.locator('[data-place="r0c5"]').tap()
    expect(tablet.locator("#preview")).to_contain_text("Blue 2 → 0")
    expect(phone.locator('[data-player="blue"] .score')).to_have_text("2")
    assert_fine(tablet)
    tap(tablet, "Make this change")
    all_show(both, "IT-w", "r0c5")
    all_say(both, '[data-player="blue"] .score', "0")

    tablet.get_by_role("button", name="Red sends a woman").tap()
    expect(tablet.locator("h1")).to_have_text("Correct this move")
    choose(tablet, "CU-m")
    tablet.get_by_role("button", name="Red sends a man (Cuba)").tap()
    all_show(both, "CU-m", "r4c4")


def test_a_referee_that_is_lost_shows_what_it_sees_to_be_corrected_and_accepted(race, pages):
    both = tablet, _ = pages(race.served)
    race.see(lost=True, seconds=8, places={"9": Spot((Seen("red-lion", 1.0),))})
    all_say(both, "h1", "I have lost track")
    all_show(both, "red-lion", 9)
    assert_accessible(tablet)
    tablet.locator('[data-place="8"]').tap()
    choose(tablet, "blue-hippo")
    all_show([tablet], "blue-hippo", 8)
    tap(tablet, "Accept this board")
    all_say(both, "#latest", "The players correct the board.")
    all_show(both, "blue-hippo", 8)
    all_show(both, "red-lion", 9)


def test_the_menu_also_leads_to_correcting_the_board(serve, visit):
    page = visit(by_touch(serve, CAFE, {"seat": [["r0c3", "IT-m"]]}))
    tap(page, "This game")
    tap(page, "Correct the board")
    expect(page.locator("#ask")).to_have_text("Tap any place that is wrong.")
    tap(page, "Cancel")
    expect(page.locator("h1")).to_have_text("Blue's turn")


def test_pause_resume_and_its_my_turn(race, pages):
    both = tablet, phone = pages(race.served)
    tap(tablet, "Pause")
    all_say(both, "h1", "Paused")
    tap(phone, "Resume")
    all_say(both, "h1", "Set up the table")
    race.see()
    all_say(both, "h1", "Red's turn")
    tap(tablet, "This game")
    assert_accessible(tablet)
    tablet.get_by_role("group", name="It's my turn").get_by_role("button", name="Blue").tap()
    all_say(both, ".players [aria-current]", "Blue")


def test_a_turn_that_could_go_on_is_closed_with_done(serve, monkeypatch, visit):
    cafe = Staged(serve, monkeypatch, CAFE.changed(options={"two_guests": True}))
    page = visit(cafe.served)
    cafe.see(seat("r0c3 IT-m"), begun=Begun(player="red"))
    all_show([page], "IT-m", "r0c3")
    expect(page.locator("h1")).to_have_text("Red's turn")
    tap(page, "Done")
    expect(page.locator(".players [aria-current]")).to_contain_text("Blue")


def test_when_the_camera_fails_play_goes_on_by_touch_and_back_again(race, pages):
    both = tablet, _ = pages(race.served)
    race.see(trouble=Trouble.DARK, seconds=3)
    all_say(both, "h1", "I can't see the board")
    race.table.ask(CameraNews(Phrase(Fault.UNPLUGGED)))
    all_say(both, "#camera-fault", "The USB camera was unplugged.")
    choose(tablet, "lion-1-4", "5")
    all_show(both, "red-lion", 5)

    race.table.ask(CameraNews(None))
    race.see(RED_LION_TO_5)
    expect(tablet.locator("#screen")).to_have_attribute("data-mode", "watching")
    for choice, mode in (("Play by touch", "touch"), ("Use the camera", "waiting")):
        tap(tablet, "This game")
        tap(tablet, choice)
        expect(tablet.locator("#screen")).to_have_attribute("data-mode", mode)


def test_a_hand_that_was_misread_does_not_block_a_tile(serve, visit):
    served = by_touch(serve, CAFE)
    served.table.ask(Enter(event="hands", fields={"hands": {"red": ["IT-m"] * 4 + ["DE-w"]}}))
    page = visit(served)
    expect(page.locator("[data-choice]")).to_have_count(2)
    tap(page, "Another tile")
    choose(page, "CN-w", "r0c7")
    all_show([page], "CN-w", "r0c7")


def test_a_notice_stays_until_it_is_dismissed(race, pages):
    both = tablet, phone = pages(race.served)
    race.table.ask(Notice(Phrase("The backup was restored.")))
    all_say(both, "#notices", "The backup was restored.")
    tablet.locator("#notices button").tap()
    expect(phone.locator("#notices")).to_be_empty()


def test_a_misread_is_reported_and_the_pictures_are_deleted(race, visit, monkeypatch):
    monkeypatch.setattr(Edition, "to_bytes", lambda edition: b"untaught")
    race.table.capture.frames.keep(Frame(board(), 0), (), calm=True)
    page = visit(race.served)

    def report():
        for name in ("This game", "Report a misread", "Save the report"):
            tap(page, name)

    with page.expect_download() as saved:
        report()
    assert zipfile.is_zipfile(saved.value.path())
    tap(page, "This game")
    tap(page, "Delete the pictures")
    expect(page.locator("#toast")).to_have_text("The pictures are deleted.")
    report()
    expect(page.locator("#toast")).to_contain_text("nothing to report")


def test_the_table_is_switched_off_from_the_game(serve, visit, monkeypatch, tmp_path):
    monkeypatch.setenv("COMPANION_SWITCH_OFF_FILE", str(tmp_path / "off"))
    page = visit(by_touch(serve, RACE))
    for name in ("This game", "Switch off", "Switch off now"):
        tap(page, name)
    expect(page.locator("h1")).to_have_text("Switching off")
    assert (tmp_path / "off").exists()

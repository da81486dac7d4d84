"""A laptop and a phone: Chromium's fake camera films a simulated table, and its page sends that over HTTPS."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.practice.catalogue import PLAYERS
from companion.practice.tabletop import Tabletop
from companion.storage.pairing import Pairing
from companion.table.view import Mode
from tests.browser.chromium import PATIENCE_MS, launched
from tests.browser.fake_lens import FRAMES_A_SECOND, FakeLens
from tests.browser.looking import HOST, PHONE
from tests.browser.photos import arrive, drag, inspect, marks, press, tap_photo
from tests.hardware.waiting import eventually
from tests.practice.helpers import SAVANNAH
from tests.setup.dining_room import DiningRoom

SEED, TURNS = 138, 10


@pytest.fixture
def players():
    return PLAYERS[SAVANNAH](SEED, colours=("red", "blue"), options={})


@pytest.fixture
def room(players):
    """The players' own box and room, before they sit down."""
    room = DiningRoom(SAVANNAH)
    room.box, room.table = players.stage.box, Tabletop(players.stage.box, players.stage.scene.room)
    return room


@pytest.fixture
def lens(tmp_path, room):
    lens = FakeLens(tmp_path / "table.y4m", room.box, room.room.lens.size)
    lens.draw(room.table.scene)
    return lens


@pytest.fixture
def phone(browser, lens):
    arguments = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={lens.path}",
    ]
    # The channel is the whole browser: Playwright's own headless shell has no warning page.
    chromium = launched(browser.browser_type, *arguments, channel="chromium")
    page = chromium.new_page(viewport={"width": PHONE[0], "height": PHONE[1]}, has_touch=True, locale="en-GB")
    page.set_default_timeout(PATIENCE_MS)
    errors = []
    page.on("pageerror", errors.append)
    yield page
    chromium.close()
    assert not errors


def scanned(image):
    picture = cv2.imdecode(np.frombuffer(image.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture[8:-8, 8:-8], None, fx=3, fy=3))[0]


def pair_the_phone(tablet, phone, port):
    press(tablet, "Savannah Café Gazelles")
    arrive(tablet, "Photograph the board")
    press(tablet, "Use a phone as the camera")
    expect(qr := tablet.get_by_alt_text("QR code for a phone")).to_be_visible()
    inspect(tablet, "aim-phone")

    phone.goto(scanned(qr))
    assert not phone.evaluate("isSecureContext")
    inspect(phone, "warning")
    press(phone, "Carry on")
    phone.get_by_role("button", name="Advanced").click()
    phone.get_by_role("link", name="Proceed").click()
    arrive(phone, "Pair this device")
    unpaired = 'fetch("/api/frames", {method: "POST", body: new Blob(["x"], {type: "image/jpeg"})}).then(r => r.status)'
    assert phone.evaluate(unpaired) == 403
    press(phone, "Pair this device")
    expect(phone.get_by_text("The table is getting this picture")).to_be_visible()
    assert phone.url == f"https://{HOST}:{port}/camera"
    expect(phone.locator("html")).to_have_attribute("data-awake", "")
    inspect(phone, "camera")


def teach_the_box(tablet, room, film):
    film(room.table.scene)
    expect(tablet.locator(".findings .fine")).to_have_count(4)
    expect(tablet.get_by_alt_text("QR code for a phone")).to_be_hidden()
    press(tablet, "Take the photo")
    arrive(tablet, "Check the corners")
    press(tablet, "The corners are right")
    press(tablet, "Tap the spaces one by one")
    for middle in room.box.places.values():
        tap_photo(tablet, room.pixel(middle))
    press(tablet, "The places are right")
    for step in ("pieces", "cards"):
        tablet.wait_for_url(f"**/{step}")
        expect(tablet.locator(".placed").first).to_be_visible()
        tablet.wait_for_load_state()
        room.lay_as_shown(marks(tablet, ".placed"), slip=3)
        film(room.table.scene)
        press(tablet, "Take the photo")
        press(tablet, "The marks are right")


def test_a_phone_is_paired_as_the_camera_a_box_is_taught_and_ten_turns_are_refereed(
    serve, visit, phone, lens, room, players, monkeypatch
):
    monkeypatch.setattr("web.access.guard._is_from_this_machine", lambda: False)
    monkeypatch.setattr("web.access.phone.FRAMES_A_SECOND", FRAMES_A_SECOND)
    monkeypatch.setattr("web.access.phone.MOST_FRAMES_A_SECOND", 2 * FRAMES_A_SECOND)
    served, played = serve(), players.play_on(TURNS)
    table, tablet = served.table, visit(served, f"/pair?code={Pairing(served.table.folder).code}")
    press(tablet, "Pair this device")
    arrive(tablet, "Welcome to the table")

    with lens.pacing(table.capture) as film:
        pair_the_phone(tablet, phone, served.port)
        teach_the_box(tablet, room, film)
        film(played.scenes[0])
        expect(tablet.locator("[data-when=read]")).to_be_visible()
        press(tablet, "Keep this box")
        arrive(tablet, "New game")
        tablet.get_by_label("Mark where the discards lie").tap()
        expect(tablet.locator(".peg.zone")).to_be_visible()
        drag(tablet, "discards", np.mean(played.zones["discards"], axis=0))
        press(tablet, "Start the game")
        arrive(tablet, "Set up the table")
        film(*played.scenes)
        match = table.view.match
        assert (match.mode, match.moves, match.foul) == (Mode.WATCHING, TURNS, None)
        assert match.position.layout == players.position.layout
        expect(tablet.locator("#lights")).to_have_attribute("data-turn", players.position.turn)

    last = table.capture.frames.latest
    assert eventually(lambda: table.capture.frames.latest is not last, 60)
    phone.goto("about:blank")
    expect(tablet.locator("#camera-fault")).to_contain_text("No phone is sending pictures")
    phone.go_back()
    expect(tablet.locator("#camera-fault")).to_be_hidden()

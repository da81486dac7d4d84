"""A laptop and a phone: Chromium's fake camera films a simulated table, and its page sends that over HTTPS."""

import shutil
import time

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from companion.practice.catalogue import PLAYERS
from companion.practice.optics.photographer import Photographer
from companion.practice.tabletop import Tabletop
from companion.storage.pairing import Pairing
from companion.table.view import Mode
from tests.browser.looking import HOST, PHONE
from tests.browser.photos import arrive, drag, inspect, marks, press, tap_photo
from tests.hardware.waiting import eventually
from tests.practice.helpers import SAVANNAH
from tests.setup.dining_room import DiningRoom

SEED, TURNS = 138, 10


class Lens:
    """Chromium plays a video file as its camera, reading each frame anew. Ours has one frame, which we redraw."""

    def __init__(self, path, box, size):
        self.path, self._photographer, self._scene = path, Photographer(box), None
        self._header = "YUV4MPEG2 W{} H{} F5:1 Ip A1:1 C420jpeg\nFRAME\n".format(*size).encode()
        path.touch()

    def show(self, scene):
        if scene != self._scene:
            self._scene = scene
            with self.path.open("r+b") as file:
                planes = cv2.cvtColor(self._photographer.shoot(scene), cv2.COLOR_BGR2YUV_I420)
                file.write(self._header + planes.tobytes())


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
    lens = Lens(tmp_path / "table.y4m", room.box, room.room.lens.size)
    lens.show(room.table.scene)
    return lens


@pytest.fixture
def phone(browser, lens):
    arguments = [
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
        "--no-proxy-server",
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={lens.path}",
    ]
    installed = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    # The channel is the whole browser: Playwright's own headless shell has no warning page.
    chromium = browser.browser_type.launch(executable_path=installed, channel="chromium", args=arguments)
    page = chromium.new_page(viewport={"width": PHONE[0], "height": PHONE[1]}, has_touch=True, locale="en-GB")
    errors = []
    page.on("pageerror", errors.append)
    yield page
    chromium.close()
    assert not errors


def scanned(image):
    picture = cv2.imdecode(np.frombuffer(image.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture[8:-8, 8:-8], None, fx=3, fy=3))[0]


def test_a_phone_is_paired_as_the_camera_a_box_is_taught_and_ten_turns_are_refereed(
    serve, visit, phone, lens, room, players, monkeypatch
):
    def film(scene, frames=1):
        lens.show(scene)
        for _ in range(frames):
            now = time.monotonic()
            assert eventually(lambda now=now: getattr(served.table.capture.frames.latest, "t", 0) > now, 30)

    monkeypatch.setattr("web.access.guard._is_from_this_machine", lambda: False)
    served = serve()
    tablet = visit(served, f"/pair?code={Pairing(served.table.folder).code}")
    press(tablet, "Pair this device")
    arrive(tablet, "Welcome to the table")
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
    assert phone.url == f"https://{HOST}:{served.port}/camera"
    expect(phone.locator("html")).to_have_attribute("data-awake", "")
    inspect(phone, "camera")

    expect(tablet.locator(".findings .fine")).to_have_count(4)
    expect(qr).to_be_hidden()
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
        film(room.table.scene, frames=4)
        press(tablet, "Take the photo")
        press(tablet, "The marks are right")
    played = players.play_on(TURNS)
    film(played.scenes[0], frames=4)
    expect(tablet.locator("[data-when=read]")).to_be_visible(timeout=60_000)
    press(tablet, "Keep this box")

    arrive(tablet, "New game")
    tablet.get_by_label("Mark where the discards lie").tap()
    expect(tablet.locator(".peg.zone")).to_be_visible()
    drag(tablet, "discards", np.mean(played.zones["discards"], axis=0))
    press(tablet, "Start the game")
    assert eventually(lambda: served.table.view.match and served.table.view.match.mode is Mode.WATCHING, 30)
    for scene in played.scenes:
        film(scene)
    match = served.table.view.match
    assert (match.moves, match.foul, match.position.layout) == (TURNS, None, players.position.layout)
    expect(tablet.locator("#lights")).to_have_attribute("data-turn", players.position.turn)

    phone.goto("about:blank")
    expect(tablet.locator("#camera-fault")).to_contain_text("No phone is sending pictures")
    phone.go_back()
    expect(tablet.locator("#camera-fault")).to_be_hidden()

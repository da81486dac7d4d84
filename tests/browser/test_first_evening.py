"""From empty storage to a refereed game, by taps alone."""

import math
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from companion.practice.geometry import Pose
from companion.table.view import Mode
from tests.browser.looking import HOSTILE_NAME
from tests.browser.photos import arrive, drag, inspect, marks, press, tap_photo
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.dining_room import DiningRoom
from tests.setup.family import Family, lesson_of
from tests.setup.test_proposals import mark_corners

DISCARDS = Pose(324, -20)
"""On the other side of the board from the zone that is proposed."""


def until(served, happened):
    deadline, view = time.monotonic() + 60, served.table.view
    while not happened(view):
        assert time.monotonic() < deadline, (
            f"Still {view.match and (view.match.mode, view.match.moves, view.match.errands)}"
        )
        view = served.table.next_view(view, 0.2)
    return view.match


def filmed(served, seconds=0.3):
    """Waits, by the film's clock, for a frame that was taken after the table last changed."""
    pictures = served.table.capture.frames
    now = pictures.latest.t
    until(served, lambda view: pictures.latest.t > now + seconds)


def lay_out_and_confirm(page, served, room, step, slip):
    expect(page.locator(".placed").first).to_be_visible()
    page.wait_for_load_state()
    room.lay_as_shown(marks(page, ".placed"), slip)
    filmed(served)
    inspect(page, f"lay-out-{step}")
    press(page, "Take the photo")
    expect(page.get_by_role("button", name="The marks are right")).to_be_visible()
    inspect(page, f"confirm-{step}")
    press(page, "The marks are right")
    page.wait_for_url(lambda address: not address.endswith(step.rpartition("-")[2]))


def set_the_table(served, room):
    room.clear()
    room.table.lay_out(until(served, lambda view: view.match and not view.match.over).position.layout)
    until(served, lambda view: view.match.mode is Mode.WATCHING)


def play(served, room, card, pawn=None, space=None):
    moves = served.table.view.match.moves
    room.table.pile([card], DISCARDS)
    if pawn:
        room.move(pawn, space)
    until(served, lambda view: view.match.moves > moves)
    filmed(served, 0.5)  # No hand lays the next card sooner.


def test_a_family_teaches_its_box_wins_a_game_and_plays_again_under_a_moved_camera(serve, visit):
    room = DiningRoom(SAVANNAH)
    served = serve(room.camera())
    page, touches = visit(served), []
    page.expose_function("touched", lambda: touches.append(page.url))
    page.add_init_script("addEventListener('pointerdown', () => touched(), true)")
    page.reload()
    arrive(page, "Welcome to the table")
    inspect(page, "welcome")
    press(page, "Savannah Café Gazelles")

    arrive(page, "Aim the camera")
    lamp = room.room.lamp
    room.change(lamp=replace(lamp, strength=0.05))
    expect(page.get_by_text("It is too dark")).to_be_visible()
    room.change(lamp=lamp)
    expect(page.locator(".findings .fine")).to_have_count(4)
    inspect(page, "aim")
    press(page, "Take the photo")

    arrive(page, "Check the corners")
    corner = min(room.corners, key=lambda corner: math.dist(corner, marks(page)["2"]))
    drag(page, "2", corner, lambda: expect(page.locator(".loupe")).to_be_visible())
    assert marks(page)["2"] == pytest.approx(corner, abs=2)
    inspect(page, "corners")
    press(page, "The corners are right")

    arrive(page, "Show the track")
    expect(page.locator(".start")).to_have_count(2)
    expect(page.locator(".peg:visible")).to_have_count(22)
    inspect(page, "track")
    start, ends = room.pixel(room.box.places["1"]), marks(page)
    page.locator(".start").nth(int(math.dist(ends["1"], start) > math.dist(ends["22"], start))).tap()

    lay_out_and_confirm(page, served, room, "pieces", slip=5)
    lay_out_and_confirm(page, served, room, "cards", slip=6)

    room.clear()
    room.table.lay_out({"5": ("red-lion",), "9": ("blue-hippo", "green-gazelle"), "17": ("yellow-lion",)})
    expect(page.locator(".peg")).to_have_count(4)
    assert set(marks(page)) == {"red-lion", "blue-hippo", "green-gazelle", "yellow-lion"}
    page.get_by_label("Name of this box").fill("Grandma's box")
    inspect(page, "check")
    press(page, "Keep this box")

    arrive(page, "New game")
    page.get_by_label("Name for Red").fill(HOSTILE_NAME)
    page.get_by_label("Name for Blue").fill("Ben")
    page.locator(".blue").get_by_label("Starts").tap()
    inspect(page, "new-unmarked")
    page.get_by_label("Mark where the discards lie").tap()
    expect(page.locator(".peg.zone")).to_be_visible()
    drag(page, "discards", room.pixel(DISCARDS.point))
    inspect(page, "new")
    press(page, "Start the game")

    set_the_table(served, room)
    play(served, room, "gazelle-1-9", "blue-gazelle", "10")
    assert 10 <= len(touches) <= 15
    play(served, room, "lion-1-4", "red-lion", "6")
    play(served, room, "gazelle-1-9", "blue-gazelle", "19")
    play(served, room, "gazelle-0")
    play(served, room, "gazelle-1-9", "blue-gazelle", "22")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    assert (served.table.view.match.winners, served.table.view.match.moves) == (("blue",), 5)

    room.clear()
    lens = room.room.lens
    room.change(lens=replace(lens, roll=lens.roll + 172, tilt=14, bearing=lens.bearing + 140, focal=0.92 * lens.focal))
    press(page, "Play again")
    set_the_table(served, room)
    page.goto("/zones")
    expect(page.locator(".peg.zone")).to_be_visible()
    assert marks(page)["discards"] == pytest.approx(room.pixel(DISCARDS.point), abs=20)
    inspect(page, "zones")
    play(served, room, "hippo-1-2", "blue-hippo", "5")
    assert served.table.view.match.setup.names == {"red": HOSTILE_NAME, "blue": "Ben"}


def test_a_track_is_tapped_by_hand_and_two_names_change_places(serve, visit):
    served = serve()
    family = Family(served.table)
    mark_corners(family, SAVANNAH)
    page, taught = visit(served, "/setup/places"), lesson_of().taps
    press(page, "Tap the spaces one by one")
    for number, middle in enumerate(taught["spaces"][::-1], 1):
        tap_photo(page, middle)
        if number == 14:
            page.reload()
            expect(page.locator(".counter b")).to_have_text("15")
    press(page, "Start at the other end")
    press(page, "The places are right")
    arrive(page, "Pawns")
    assert family.draft.centres["1"] == pytest.approx(taught["spaces"][0], abs=3)

    page.locator("[type=file]").set_input_files(
        {"name": "1.jpg", "mimeType": "image/jpeg", "buffer": lesson_of().photos["pieces.jpg"]}
    )
    expect(page.locator(".peg")).to_have_count(12)
    page.wait_for_load_state()
    before = marks(page)
    drag(page, "red-lion", [side + 8 for side in before["red-hippo"]])
    for pawn in ("blue-lion", "blue-hippo"):
        tap_photo(page, before[pawn])
    for lion, hippo in (("red-lion", "red-hippo"), ("blue-lion", "blue-hippo")):
        assert (marks(page)[lion], marks(page)[hippo]) == (before[hippo], before[lion])

    pawns = lesson_of().taps["pieces"]["pieces.jpg"].values()
    bare = max(taught["spaces"], key=lambda space: min(math.dist(space, pawn) for pawn in pawns))
    drag(page, "green-lion", bare)
    press(page, "The marks are right")
    expect(page.locator(".peg.refused")).to_have_attribute("data-name", "green-lion")
    expect(page.locator(".problem")).to_contain_text("Green's lion")
    drag(page, "green-lion", before["green-lion"])
    expect(page.locator(".peg.refused")).to_have_count(0)
    expect(page.locator(".problem")).to_be_empty()


def test_a_cafe_is_taught_across_a_restart_and_a_tap_corrects_the_reader(serve, visit):
    room = DiningRoom(CAFE, seed=1)
    served = serve(room.camera())
    page = visit(served)
    press(page, "Café International Seat")
    expect(page.locator(".findings .fine")).to_have_count(4)
    press(page, "Take the photo")

    arrive(page, "Check the corners")
    for _ in range(3):
        if math.dist(marks(page)["0"], room.corners[0]) > 50:
            press(page, "Turn the grid")
    inspect(page, "grid")
    press(page, "The corners are right")
    arrive(page, "Check the places")
    drag(page, "r0c1", room.pixel(room.box.places["r0c1"]))
    inspect(page, "chairs")
    press(page, "The places are right")
    arrive(page, "Guests")

    serve.stop()
    served = serve(room.camera())
    page = visit(served)
    inspect(page, "half-taught")
    press(page, "Carry on")
    lay_out_and_confirm(page, served, room, "cafe-pieces", slip=1)

    room.clear()
    room.table.lay_out({"r1c4": ("IT-m",), "r1c2": ("CF-w",), "r4c4": ("US-w",)})
    expect(page.locator(".peg")).to_have_count(3)
    assert set(marks(page)) == {"IT-m", "CF-w", "US-w"}
    inspect(page, "cafe-check")
    tap_photo(page, marks(page)["IT-m"])
    inspect(page, "which")
    press(page, "Italy, woman")
    expect(page.get_by_text("look alike")).to_contain_text("Italy, woman")
    press(page, "Forget the corrections")
    with page.expect_navigation():
        page.get_by_role("button", name="Forget", exact=True).tap()
    expect(page.locator("[data-when=read]")).to_be_visible()
    expect(page.get_by_text("look alike")).to_have_count(0)
    press(page, "Keep this box")

    arrive(page, "New game")
    expect(page.locator(".peg.zone:visible")).to_have_count(2)
    page.get_by_label("Name for Green").fill("Cleo")
    page.get_by_label("Published rules").tap()
    expect(page.locator(".peg.zone:visible")).to_have_count(3)
    inspect(page, "cafe-new")
    page.get_by_label("The camera also watches").tap()
    press(page, "Start the game")
    set_the_table(served, room)
    room.table.lay_out({"r4c4": ("DE-w",)})
    assert until(served, lambda view: view.match.moves).position.scores == {"red": 1, "blue": 0, "green": 0}

    page.goto("/editions")
    inspect(page, "editions")

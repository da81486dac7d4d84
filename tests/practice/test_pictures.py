from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion.practice.camera import PracticeCamera, still
from companion.practice.catalogue import PLAYERS
from companion.practice.geometry import Pose, lifted
from companion.practice.mishaps import FAMILY, Mishap
from companion.practice.optics.lens import Lens
from companion.practice.optics.photographer import Photographer
from companion.practice.room import Lamp, room_for
from companion.practice.savannah.players import SavannahPlayers
from companion.practice.scene import Flaw, Scene, Thing
from companion.practice.stage import Stage
from tests.practice.helpers import CAFE, SAVANNAH, SMALL, box_of, colour_at, difference, pixel_of


def quiet_room(box, seed=0):
    return replace(room_for(box, seed, size=SMALL), noise=0)


def middle_of(changed):
    return np.argwhere(changed > 25).mean(axis=0)[::-1]


def test_a_pixel_leads_back_to_the_point_that_it_shows():
    lens = Lens(tilt=27, bearing=40, roll=93, barrel=0.1)
    points = [(0, 0), (280, -190), (-240, 260)]
    assert lens.on_table(lens.project(lifted(points))) == pytest.approx(np.array(points), abs=0.1)


@pytest.mark.parametrize("game", [SAVANNAH, CAFE])
def test_the_board_and_every_zone_are_in_the_picture(game):
    players = PLAYERS[game](colours=["red", "blue", "green", "yellow"])
    box = players.stage.box
    points = lifted([*Pose().corners(*box.size), *(corner for zone in players.zones().values() for corner in zone)])
    for seed in range(60):
        lens = room_for(box, seed, frozenset({Mishap.POOR_CAMERA} if seed % 2 else ())).lens
        assert ((lens.project(points) > 0) & (lens.project(points) < lens.size)).all(), seed


@pytest.mark.parametrize(("game", "place", "piece"), [(SAVANNAH, "9", "blue-lion"), (CAFE, "r2c3", "IT-w")])
def test_a_still_shows_a_piece_on_its_place(game, place, piece):
    box = box_of(game)
    room = quiet_room(box)
    changed = difference(still(box, room, {}), still(box, room, {place: (piece,)}))
    assert middle_of(changed) == pytest.approx(pixel_of(room, box.places[place]), abs=10 * room.lens.dots)


@pytest.mark.parametrize(("game", "pieces"), [(SAVANNAH, ["lion-1", "gazelle-0"]), (CAFE, ["IT-w", "joker-m", "CU-m"])])
def test_a_still_shows_a_pile_or_a_hand_beside_the_board(game, pieces):
    box = box_of(game)
    room, beside = quiet_room(box), Pose(box.size[0] / 2 + 50, 0, 90)
    changed = difference(still(box, room, {}), still(box, room, {}, {beside: pieces}))
    assert middle_of(changed) == pytest.approx(pixel_of(room, beside.point), abs=12 * room.lens.dots)


def test_redrawing_only_what_changed_leaves_no_trace():
    film = SavannahPlayers(1, FAMILY - {Mishap.LAMP, Mishap.BUMPED_BOARD}, size=SMALL).play_on(turns=8)
    room = replace(film.scenes[0].room, noise=0)
    photographer = Photographer(film.box)
    for scene in film.scenes:
        picture = photographer.shoot(replace(scene, room=room))
    assert difference(picture, Photographer(film.box).shoot(replace(scene, room=room))).max() == 0


def test_an_upright_pawn_leans_away_from_the_camera_and_its_shadow_from_the_lamp():
    box = box_of(SAVANNAH, mishaps=frozenset({Mishap.UPRIGHT_PAWNS}))
    room = replace(quiet_room(box), lens=Lens(SMALL, distance=500, focal=500), lamp=Lamp((230, -900, 900)))
    pawn = Thing(box.pieces["blue-hippo"], Pose(230, 0))
    empty, taken = (Photographer(box).shoot(Scene(room, things=things)) for things in ((), (pawn,)))
    assert 30 <= pawn.piece.height <= 40
    assert difference(empty, taken)[240, 320 + 230 + 19] > 30
    assert difference(empty, taken)[240, 320 + 230 - 19] < 5
    shade = pixel_of(room, (230, 22))
    assert (colour_at(taken, shade) < 0.8 * colour_at(empty, shade)).all()


def test_an_arm_hides_what_is_under_it_and_leaves_again():
    box = box_of(SAVANNAH)
    stage = Stage(box, quiet_room(box))
    stage.wait()
    stage.reach("red", (0, 0))
    reached = len(stage.scenes) - 1
    stage.leave("red")
    stage.wait()
    first, during, last = (Photographer(box).shoot(stage.scenes[index]) for index in (0, reached, -1))
    assert 0.04 < (difference(first, during) > 20).mean() < 0.25
    assert difference(first, last).max() == 0


@pytest.mark.parametrize(
    "spoil",
    [
        *({"flaw": flaw} for flaw in Flaw),
        {"leds": ("red",)},
        {"lamp": Lamp(flicker=0.08)},
        {"lamp": Lamp(glare=0.6)},
        {"box": lambda box: box.folded()},
        {"box": lambda box: replace(box, ridge=5)},
        {"box": lambda box: box.sleeved()},
        {"box": lambda box: box.faded(Random(0))},
    ],
)
def test_each_fault_of_box_room_and_camera_shows_in_the_picture(spoil):
    def picture(box=lambda box: box, lamp=None, **scene):
        worn = box(box_of(SAVANNAH))
        room = replace(quiet_room(worn), lamp=lamp or Lamp())
        return Photographer(worn).shoot(Scene(room, things=(Thing(worn.pieces["back-lion"], Pose(320, 0)),), **scene))

    assert (difference(picture(), picture(**spoil)) > 10).sum() > 200


def test_the_camera_gives_five_noisy_frames_a_second_until_the_film_ends():
    box = box_of(SAVANNAH)
    camera = PracticeCamera(box, [Scene(room_for(box, 0, size=SMALL))] * 3)
    frames = list(iter(camera.read, None))
    assert [frame.t for frame in frames] == [0, 0.2, 0.4]
    assert 1 < (frames[0].picture.astype(int) - frames[1].picture).std() < 5


def test_in_real_time_the_camera_waits_for_each_frame_and_closing_ends_the_film(monkeypatch):
    box, waits = box_of(SAVANNAH), []
    camera = PracticeCamera(box, [Scene(quiet_room(box))] * 3, real_time=True)
    monkeypatch.setattr("companion.practice.camera.time.monotonic", lambda: 50.0)
    monkeypatch.setattr(camera._closed, "wait", waits.append)
    camera.read()
    camera.read()
    camera.close()
    assert waits[1] == pytest.approx(0.2)
    assert camera.read() is None

"""Boxes and rooms that make reading hard: shine, faint edges, twins, fallen pawns and blur."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.practice.camera import still
from companion.practice.geometry import Pose, lifted
from companion.practice.international.box import cafe_box
from companion.practice.mishaps import Mishap
from companion.practice.optics.photographer import Photographer
from companion.practice.room import room_for
from companion.practice.savannah.box import savannah_box
from companion.practice.scene import Gesture
from companion.practice.stage import Stage
from companion.practice.tabletop import Tabletop
from companion.practice.teaching import lesson
from tests.practice.helpers import SAVANNAH, box_of
from tests.vision.taught import edition_of, layout_of, lesson_of
from vision.sight import SURE, Holds, Zone
from vision.still import read_photo
from vision.teaching.taps import Taps
from vision.teaching.teach import teach
from vision.watching.watcher import Watcher


def taught(box, seed=0):
    shown = lesson(box, seed)
    return teach(Taps.model_validate(shown.taps), shown.photos)


@pytest.mark.parametrize("seed", [125, 127])
def test_each_man_is_told_from_the_woman_of_his_nation_in_a_poor_picture_of_a_faint_box(seed):
    mishaps = frozenset({Mishap.CREAM_ON_WHITE, Mishap.POOR_CAMERA} | ({Mishap.DARK_ON_DARK} if seed == 125 else set()))
    box = cafe_box(seed, mishaps)
    layout = {chair: (tile,) for chair, tile in zip(list(box.places)[::3], box.pieces, strict=False)}
    places = read_photo(taught(box, seed), still(box, room_for(box, seed, mishaps), layout)).places
    assert layout_of(places) == layout
    assert min(seen.sureness for spot in places.values() for seen in spot.pieces) >= SURE


def test_a_woman_who_is_blurred_into_a_man_remains_among_the_rivals():
    mishaps = frozenset({Mishap.CREAM_ON_WHITE, Mishap.POOR_CAMERA, Mishap.LAMP})
    box = cafe_box(74003, mishaps)
    layout = dict.fromkeys(list(box.places)[-24:], ("US-w",))
    places = read_photo(taught(box, 74003), still(box, room_for(box, 74003, mishaps), layout, seed=1)).places
    faces = {place: (seen.piece, *seen.rivals) for place, spot in places.items() for seen in spot.pieces}
    assert {place for place in faces if "US-w" in faces[place]} == set(layout)


def test_a_checked_cloth_adds_no_tile_to_an_open_hand():
    box, hand = cafe_box(74011), ["CN-w", "IT-m"]
    room, beside = room_for(box, 74011), Pose(0, box.size[1] / 2 + box.margin[1] / 2)
    assert room.cloth.weave == "gingham"
    corners = room.lens.project(lifted(beside.corners(270, 56)))
    watcher = Watcher(taught(box, 74011), {"hand": Zone(Holds.TILES, tuple(map(tuple, corners)))})
    picture = still(box, room, {}, beside={beside: hand})
    assert sorted([watcher.look(picture, step / 5) for step in range(3)][-1].zones["hand"].names) == hand


def test_every_card_is_read_surely_through_a_shining_sleeve():
    box = box_of(SAVANNAH).sleeved()
    room, beside = room_for(box, 4, frozenset({Mishap.POOR_CAMERA})), Pose(box.size[0] / 2 + box.margin[0] / 2, 0)
    corners = room.lens.project(lifted(beside.corners(110, 135)))
    watcher = Watcher(edition_of(SAVANNAH), {"pile": Zone(Holds.PILE, tuple(map(tuple, corners)))})
    cards = [name for name, piece in box.pieces.items() if piece.copies and piece.card] * 2
    for number, card in enumerate(cards):
        picture = still(box, room, {}, beside={beside: cards[: number + 1]})
        [top] = [watcher.look(picture, number + step / 5) for step in range(3)][-1].zones["pile"].pieces
        assert (top.piece, top.sureness > 0.6) == (card, True)


def test_a_pawn_on_its_side_among_others_is_known_by_its_colour_under_glare():
    mishaps = frozenset({Mishap.UPRIGHT_PAWNS, Mishap.GLARE})
    box = savannah_box(118, mishaps)
    table = Tabletop(box, room_for(box, 118, mishaps))
    table.lay_out({"5": ("red-lion", "red-hippo", "green-lion"), "9": ("blue-gazelle",), "12": ("yellow-gazelle",)})
    fallen = table.find("green-lion")
    table.drop(fallen, replace(table.things[fallen], fallen=True))
    places = read_photo(taught(box, 118), Photographer(box).shoot(table.scene)).places
    colours = {place: sorted(name.split("-")[0] for name in names) for place, names in layout_of(places).items()}
    assert colours == {"5": ["green", "red", "red"], "9": ["blue"], "12": ["yellow"]}


@pytest.mark.parametrize("seed", [304, 308, 312])
def test_a_disc_is_read_where_glare_burns_out_its_space_and_its_rim(seed):
    box = savannah_box(seed)
    edition, room = taught(box, seed), room_for(box, seed, frozenset({Mishap.GLARE}))
    room = replace(room, lamp=replace(room.lamp, glare=0.7, glare_at=box.places["5"]))
    for pawn in ("red-gazelle", "blue-lion", "green-hippo"):
        layout = {"5": (pawn,)}
        assert layout_of(read_photo(edition, still(box, room, layout)).places) == layout


def test_a_blurred_picture_is_not_read_unless_it_stays_so():
    box = box_of(SAVANNAH)
    before, after = (still(box, room_for(box, 4), {space: ("red-lion",)}) for space in ("5", "9"))
    soft, watcher = cv2.GaussianBlur(after, (0, 0), 2.5), Watcher(edition_of(SAVANNAH), {})
    sights = [watcher.look(picture, frame / 5) for frame, picture in enumerate([before] * 3 + [soft] * 35)]
    assert (sights[14].places["9"].hidden, sights[14].places["9"].names) == (True, ())
    assert sights[-1].places["9"].names == ("red-lion",)


def test_a_second_blur_is_waited_out_like_the_first():
    box = box_of(SAVANNAH)
    before, after = (still(box, room_for(box, 4), {space: ("red-lion",)}) for space in ("5", "9"))
    soft, watcher = cv2.GaussianBlur(after, (0, 0), 2.5), Watcher(edition_of(SAVANNAH), {})
    pictures = [before] * 3 + [soft] * 10 + [before] * 30 + [soft] * 10
    sights = [watcher.look(picture, frame / 5) for frame, picture in enumerate(pictures)]
    assert [sight.t for sight in sights if sight.places["9"].names] == []


def test_an_upright_pawn_is_taught_as_itself_beside_a_brighter_one():
    box = savannah_box(41006, frozenset({Mishap.UPRIGHT_PAWNS, Mishap.DARK_ON_DARK}))
    layout = {"5": ("blue-gazelle",), "9": ("red-lion",)}
    places = read_photo(taught(box, 41006), still(box, room_for(box, 4), layout)).places
    assert layout_of(places) == layout


def test_an_upright_pawn_is_taught_by_its_top_though_its_print_has_the_colours_of_the_board():
    box, layout = savannah_box(4, frozenset({Mishap.UPRIGHT_PAWNS})), {"5": ("green-lion",), "12": ("green-lion",)}
    places = read_photo(taught(box, 4), still(box, room_for(box, 4), layout)).places
    assert layout_of(places) == layout
    assert min(seen.fit for spot in places.values() for seen in spot.pieces) > 0.9


def test_a_translucent_disc_is_read_whatever_print_shows_through_it():
    shown = lesson_of("small")
    empty, spaces = cv2.imdecode(np.frombuffer(shown.photos["empty.jpg"], np.uint8), 1), shown.taps["spaces"]
    glass, radius = {"red": (0.3, 0.15, 0.9), "green": (0.6, 0.8, 0.1)}, round(0.2 * math.dist(*spaces[:2]))

    def photo(discs):
        picture = empty.copy()
        for x, y in spaces:
            for across, down in ((-0.9, -0.7), (0, -0.7), (0.9, -0.7), (-0.9, 0.7), (0, 0.7), (0.9, 0.7)):
                cv2.circle(picture, (round(x + across * radius), round(y + down * radius)), radius // 3, (30,) * 3, -1)
        for name, at in discs.items():
            under = cv2.circle(np.zeros(picture.shape[:2], np.uint8), at, radius, 1, -1) > 0
            picture[under] = picture[under] * glass[name] + 25 * np.array(glass[name])
        return picture

    def on(space, across, down):
        return round(spaces[space - 1][0] + across * radius), round(spaces[space - 1][1] + down * radius)

    examples = {"red": on(1, 0, 0.7), "green": on(3, 0, 0.7)}
    photos = {
        name: cv2.imencode(".jpg", photo(discs))[1].tobytes()
        for name, discs in zip(shown.photos, ({}, examples), strict=True)
    }
    edition = teach(Taps.model_validate(shown.taps | {"pieces": {"pieces.jpg": examples}}), photos)
    for across, down in ((0, 0), (0.45, 0), (0.45, 0.4), (0, -0.3)):
        places = read_photo(edition, photo({"red": on(4, across, down), "green": on(2, down, across)})).places
        assert layout_of(places) == {"4": ("red",), "2": ("green",)}


@pytest.mark.parametrize("standing", [False, True])
def test_wooden_animals_are_counted_by_colour_and_one_that_lies_is_named_if_it_was_taught_lying(standing):
    box = savannah_box(2, frozenset({Mishap.WOODEN_ANIMALS}))
    shown, table = lesson(box, 2, standing=standing), Tabletop(box, room_for(box, 2))
    layout = {"5": ("green-lion", "red-hippo", "red-lion"), "9": ("blue-gazelle",), "12": ("yellow-hippo",)}
    table.lay_out(layout)
    fallen = table.find("blue-gazelle")
    table.drop(fallen, replace(table.things[fallen], fallen=True))
    places = read_photo(
        teach(Taps.model_validate(shown.taps), shown.photos), Photographer(box).shoot(table.scene)
    ).places
    colours = {place: [name.split("-")[0] for name in names] for place, names in layout_of(places).items()}
    assert colours == {"5": ["green", "red", "red"], "9": ["blue"], "12": ["yellow"]}
    [gazelle], [hippo] = places["9"].pieces, places["12"].pieces
    assert (gazelle.chances["blue-gazelle"] > SURE) is not standing
    assert ("yellow-hippo" in hippo.chances, hippo.sureness < SURE < hippo.presence) == (True, True)


def test_upright_pawns_are_read_on_a_grid():
    pawns = savannah_box(1, frozenset({Mishap.UPRIGHT_PAWNS})).pieces
    box = replace(cafe_box(1), game=None, pieces={name: piece for name, piece in pawns.items() if not piece.card})
    layout = {place: (pawn,) for place, pawn in zip(list(box.places)[::7], box.pieces, strict=False)}
    assert layout_of(read_photo(taught(box, 1), still(box, room_for(box, 1), layout)).places) == layout


@pytest.mark.parametrize("reach", [110, 60], ids=["palm", "fingers"])
def test_a_pale_hand_on_a_cream_space_hides_its_wooden_animal_and_does_not_remove_it(reach):
    box = savannah_box(903, frozenset({Mishap.WOODEN_ANIMALS}))
    stage = Stage(box, room_for(box, 903), seed=910)
    stage.lay_out({"11": ("red-gazelle",)})
    stage.reach("red", stage.middle("11").at(0, -reach).point, Gesture.FLAT)
    stage.wait()
    places = read_photo(taught(box, 903), Photographer(box).shoot(stage.scenes[-1])).places
    assert (places["11"].hidden, places["15"].hidden) == (True, False)

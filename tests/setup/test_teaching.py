import io
import json
import math
import threading
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image
from pillow_heif import register_heif_opener

from companion.storage.setup import Setup
from companion.table.commands import NewGame
from companion.teaching import learning
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.dining_room import DiningRoom
from tests.setup.family import USUAL_BOX, Family, edition_of, lesson_of
from vision.image.pictures import decode, jpeg

ORIENTATION, MAKE = 0x0112, 0x010F
UNDOING = {1: None, 2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}
"""For each EXIF orientation, the `Image.Transpose` that a camera held that way has applied."""


def teach_the_board(family):
    taught = lesson_of()
    assert family.do("/setup", game=SAVANNAH) == "/setup/aim"
    assert family.do("/setup/aim/photo", photo=taught.photos["empty.jpg"]) == "/setup/corners"
    assert family.confirm("corners", taught.taps["corners"]) == "/setup/places"
    return family.confirm("places", {str(number): at for number, at in enumerate(taught.taps["spaces"], 1)})


def test_a_box_is_taught_from_uploads_alone_across_a_restart(family):
    assert teach_the_board(family) == "/setup/pieces"
    family = Family(family.table)
    assert family.page("/setup/check").request.path == "/setup/pieces"
    for step in ("pieces", "cards"):
        family.do(f"/setup/{step}/photo", photo=lesson_of().photos[f"{step}.jpg"])
        family.confirm(step, lesson_of().taps["pieces"][f"{step}.jpg"])

    seen = family.post("/setup/read").json["pieces"]
    tapped = lesson_of().taps["pieces"]["pieces.jpg"]
    assert {one["piece"] for one in seen} == set(tapped)
    assert all(one["at"] == pytest.approx(tapped[one["piece"]], abs=12) for one in seen)

    onward = family.do("/setup/keep", name=" Ours ")
    [kept] = family.table.shelf.entries()
    assert (kept.name, kept.game, onward) == ("Ours", SAVANNAH, f"/new?game={SAVANNAH}&edition={kept.id}")
    assert not (family.table.folder / "teaching").exists()


@pytest.mark.parametrize(
    ("kind", "orientation"), [*(("JPEG", each) for each in UNDOING), ("PNG", 6), ("HEIF", 1), ("HEIF", 6)]
)
def test_an_upload_is_kept_upright_and_without_what_the_phone_wrote_into_it(family, kind, orientation):
    register_heif_opener()
    upright = cv2.resize(decode(lesson_of().photos["empty.jpg"], ""), (480, 360), interpolation=cv2.INTER_AREA)
    photo, exif, file = Image.fromarray(upright[..., ::-1]), Image.Exif(), io.BytesIO()
    exif.update({ORIENTATION: orientation, MAKE: "Telltale"})
    (photo if orientation == 1 else photo.transpose(UNDOING[orientation])).save(file, kind, exif=exif.tobytes())

    family.do("/setup", game=SAVANNAH)
    family.do("/setup/aim/photo", photo=file.getvalue())
    kept = family.client.get(f"/setup/photos/{family.draft.empty.id}.jpg").data
    assert cv2.absdiff(decode(kept, ""), upright).mean() < 6
    assert b"Telltale" not in kept


def test_marks_slide_onto_pawns_that_were_laid_carelessly(family):
    room = DiningRoom(SAVANNAH)
    family.do("/setup", game=SAVANNAH)
    family.do("/setup/aim/photo", photo=jpeg(room.picture()))
    family.confirm("corners", family.draft.corners)
    family.confirm("places", {place: room.pixel(middle) for place, middle in room.box.places.items()})
    room.lay_as_shown(family.draft.shown(family.draft.teaching_plan.spreads()[0]), slip=12)
    family.do("/setup/pieces/photo", photo=jpeg(room.picture()))
    for pawn, at in family.draft.shots["pieces"].taps.items():
        lies = room.table.things[room.table.find(pawn)].pose.point
        assert room.point(at).point == pytest.approx(lies, abs=5), "The reader allows a fifth of a 25 mm pawn."


def test_the_empty_board_is_photographed_again_without_tapping_anything_again(family):
    key, room = family.reopen(), DiningRoom(SAVANNAH, seed=3)
    family.do("/setup/aim/photo", photo=jpeg(room.picture()))
    assert family.page("/setup/check").request.path == "/setup/check"
    for place, middle in room.box.places.items():
        assert family.draft.centres[place] == pytest.approx(room.pixel(middle), abs=10)
    family.do("/setup/keep", name="Again")
    assert [(one.id, one.name) for one in family.table.shelf.entries()] == [(key, "Again")]


def test_a_photo_of_something_else_asks_for_corners_and_places_again(family):
    family.reopen()
    family.do("/setup/aim/photo", photo=lesson_of(CAFE).photos["empty.jpg"])
    assert family.page("/setup/check").request.path == "/setup/corners"


def test_a_photo_of_the_bare_table_says_so_and_leaves_no_trace_in_the_next(family):
    photo = lesson_of().photos["empty.jpg"]
    family.do("/setup", game=SAVANNAH)
    family.do("/setup/aim/photo", photo=jpeg(cv2.resize(decode(photo, "")[:, :160], (640, 480))))
    assert "No board was found" in family.page("/setup/corners").text
    family.do("/setup/aim/photo", photo=photo)
    assert "No board was found" not in family.page("/setup/corners").text
    assert np.array(family.draft.corners) == pytest.approx(np.array(lesson_of().taps["corners"]), abs=20)


def test_corners_that_were_never_confirmed_are_proposed_afresh(family):
    photo = lesson_of().photos["empty.jpg"]
    family.do("/setup", game=SAVANNAH)
    family.do("/setup/aim/photo", photo=jpeg(decode(photo, "")[300:900, 400:1200]))
    family.do("/setup/aim/photo", photo=photo)
    assert np.array(family.draft.corners) == pytest.approx(np.array(lesson_of().taps["corners"]), abs=20)


def test_a_photo_that_was_taken_before_the_pawns_were_laid_is_refused(family):
    teach_the_board(family)
    assert "board is empty" in family.refused("/setup/pieces/photo", photo=lesson_of().photos["empty.jpg"])


def test_a_lost_pawn_stops_only_the_games_that_need_it(family):
    key, tapped = family.reopen(), lesson_of().taps["pieces"]["pieces.jpg"]
    assert family.confirm("pieces", {pawn: at for pawn, at in tapped.items() if pawn != "green-lion"}) == "/setup/check"
    family.do("/setup/keep")
    assert "Green's lion" in family.refused("/new", game=SAVANNAH, players=["red", "green"], edition=key)
    family.do("/new", game=SAVANNAH, players=["red", "blue"], edition=key)


def test_a_correction_is_one_more_photo_with_a_tap_and_a_wrong_one_is_warned_of(family):
    key, taught = family.reopen(), lesson_of()
    assert family.post("/setup/learn").json["lookalikes"] == []
    lion = json.dumps(taught.taps["pieces"]["pieces.jpg"]["red-lion"])
    family.do("/setup/corrections", photo=taught.photos["pieces.jpg"], piece="red-hippo", at=lion)
    [warning] = family.post("/setup/learn").json["lookalikes"]
    assert "“Red's hippo” and “Red's lion” look alike" in warning
    family.do("/setup/keep")
    assert [*family.table.shelf.load(key).taps.pieces["check-1.jpg"]] == ["red-hippo"]


def test_a_correction_on_bare_board_is_refused(family):
    family.reopen()
    space = json.dumps(lesson_of().taps["spaces"][4])
    reason = family.refused("/setup/corrections", photo=lesson_of().photos["empty.jpg"], piece="red-lion", at=space)
    assert "No piece lies on the board under the mark “Red's lion”" in reason


def test_marks_that_make_no_board_are_refused(family):
    teach_the_board(family)
    (a, b, c, d), spaces = family.draft.corners, family.draft.centres
    for step, marks, reason in [
        ("corners", [a, c, b, d], "do not go round a board"),
        ("corners", [a, a, a, a], "do not go round a board"),
        ("places", {"1": spaces["1"]}, "22 places"),
        ("places", {**spaces, "7": [1, 1]}, "outside the board"),
        ("places", {**spaces, "7": spaces["8"]}, "same spot"),
    ]:
        assert reason in family.refused(f"/setup/{step}/marks", **family.marks(step, marks))
    assert "out of date" in family.refused("/setup/places/marks", photo="another", marks=json.dumps(spaces))
    assert "board is not in this photo" in family.refused(
        "/setup/pieces/photo", photo=lesson_of(CAFE).photos["empty.jpg"]
    )


def test_a_half_taught_box_is_never_replaced_by_a_tap(family):
    teach_the_board(family)
    assert "half taught" in family.refused("/setup", game=CAFE)
    family.client.delete("/setup")
    assert family.do("/setup", game=CAFE) == "/setup/aim"


def test_a_longer_track_and_a_new_card_reopen_only_their_own_steps(family):
    family.reopen()
    assert family.do("/setup/box", **{**USUAL_BOX, "cafe": 23}) == "/setup/places"
    assert family.do("/setup/box", **{**USUAL_BOX, "most.0": 6}) == "/setup/cards"
    assert family.do("/setup/box", **{**USUAL_BOX, "cafe": 20, "start.hippo": 5}) == "/setup/check"
    family.do("/setup/keep")
    family.do("/new", game=SAVANNAH, players=["red", "blue"], edition=family.table.shelf.entries()[0].id)
    race = family.table.view.match.position
    assert (race.box.cafe, race.layout["5"], race.box.deck) == (
        20,
        ("red-hippo", "blue-hippo"),
        {"gazelle-1-9": 20, "hippo-roar": 3},
    )


def test_tables_and_stools_are_corrected_square_by_square(family):
    family.do("/setup", game=CAFE)
    family.do("/setup/box", square="r1c1", kind="table", nation="NL", **{"chair.r0c1": "on", "chair.r1c2": "on"})
    family.do("/setup/box", square="r4c8", kind="stool", order=1, points=7)
    family.do("/setup/box", square="r11c11", kind="neither")
    box = family.draft.teaching_plan.box
    assert (box.tables[0].nation, box.tables[0].chairs, len(box.tables)) == ("NL", ("r0c1", "r1c2"), 23)
    assert [*box.stool_points.items()][:2] == [("r4c8", 7), ("r4c4", 1)]
    [guests] = family.draft.teaching_plan.spreads()
    assert {"NL-m", "NL-w"} <= set(guests.lay)
    assert len(set(guests.lay.values())) == len(guests.lay)
    assert "used twice" in family.refused("/setup/box", square="r0c1", kind="stool", order=1, points=1)
    assert "two to six chairs" in family.refused("/setup/box", square="r1c1", kind="table", nation="NL")


def test_the_table_plays_on_while_a_box_is_learnt(family, monkeypatch):
    family.reopen()
    begun, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(learning, "teach", lambda *_: begun.set() or (finish.wait(20) and edition_of()))
    teacher = threading.Thread(target=family.do, args=["/setup/keep"])
    teacher.start()
    assert begun.wait(20)
    assert family.table.ask(NewGame(setup=Setup(game=SAVANNAH, players=("red", "blue")))).match
    assert teacher.is_alive()
    finish.set()
    teacher.join()


def test_an_edition_of_large_photos_opens_with_its_taps_in_place(family):
    edition = edition_of()
    large = {name: jpeg(cv2.resize(decode(data, name), None, fx=2, fy=2)) for name, data in edition.photos.items()}
    doubled = edition.taps.model_copy(
        update={"corners": tuple(map(tuple, np.multiply(edition.taps.corners, 2).tolist()))}
    )
    family.do("/setup", edition=family.table.shelf.add(replace(edition, photos=large, taps=doubled)))
    assert family.draft.empty.size[0] == 2400
    assert np.allclose(family.draft.corners, np.multiply(edition.taps.corners, 2400 / 1640))


def test_a_teaching_of_version_1_opens_and_a_newer_one_is_left_alone(family):
    (folder := family.table.folder / "teaching").mkdir()
    draft = {
        **{"version": 1, "game": CAFE, "grid": [13, 13], "empty": {"id": "0123456789abcdef", "size": [800, 600]}},
        **{"corners": [[100, 50], [600, 50], [600, 550], [100, 550]], "corners_confirmed": True},
    }
    (folder / "draft.json").write_text(json.dumps(draft))
    assert family.page("/setup/check").request.path == "/setup/places"
    (folder / "draft.json").write_text(json.dumps({**draft, "version": 2, "more": True}))
    assert "A newer Table Companion" in family.page("/setup").text
    assert "A newer Table Companion" in family.refused("/setup", game=SAVANNAH)


def test_a_mark_on_bare_board_is_refused_by_name_at_its_own_step(family):
    family.reopen()
    taps = lesson_of().taps
    tapped = taps["pieces"]["pieces.jpg"]
    bare = max(taps["spaces"], key=lambda space: min(math.dist(space, at) for at in tapped.values()))
    assert "“Red's lion”" in family.refused(
        "/setup/pieces/marks", **family.marks("pieces", tapped | {"red-lion": bare})
    )

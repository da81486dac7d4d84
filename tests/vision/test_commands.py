"""`companion teach` and `companion read`, with good files and with bad ones."""

import json
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.cli.main import companion
from companion.practice.camera import still
from companion.practice.room import room_for
from tests.practice.helpers import SMALL, difference, pixel_of
from tests.vision.taught import edition_of, lesson_of, small_box
from vision.edition import Edition
from vision.image.pictures import jpeg, load

ROOM = room_for(small_box(), 1, size=SMALL)
TEACH, READ = "teach box --out new", "read table.jpg --edition ours"
GREY = jpeg(np.full((1232, 1640, 3), 128, np.uint8))
SPOILT = {
    "missing": (Path.unlink, "no such file"),
    "empty": (lambda path: path.write_bytes(b""), "empty"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[: path.stat().st_size // 2]), "damaged|JSON"),
    "text": (lambda path: path.write_text("Dear Oma,"), "not a photo|not an edition|JSON"),
    "a folder": (lambda path: path.unlink() or path.mkdir(), "directory|folder"),
}


@pytest.fixture(scope="module")
def photo():
    return jpeg(still(small_box(), ROOM, {"2": ("stick",), "5": ("stick",)}))


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch, photo):
    monkeypatch.chdir(tmp_path)
    lesson_of("small").save(Path("box"))
    edition_of("small").save(Path("ours"))
    Path("table.jpg").write_bytes(photo)


def run(command):
    return CliRunner().invoke(companion, command, catch_exceptions=False)


def refusal(command):
    result = run(command)
    assert result.exit_code == 1
    [message] = result.stderr.splitlines()
    return message


def retap(**changes):
    Path("box/taps.json").write_text(json.dumps(lesson_of("small").taps | changes))


def test_a_taught_box_reads_a_photo_from_another_room():
    assert run(TEACH).exit_code == 0
    result = run("read table.jpg --edition new")
    line = json.loads(result.stdout)
    assert (result.exit_code, line["photo"], line["hidden"]) == (0, "table.jpg", [])
    assert line["pieces"] == [["2", "stick"], ["5", "stick"]]


def test_teach_warns_of_pieces_that_it_cannot_tell_apart():
    [tap] = lesson_of("small").taps["pieces"]["pieces.jpg"].values()
    retap(pieces={"pieces.jpg": {"stick": tap, "twig": tap}})
    result = run(TEACH)
    assert (result.exit_code, "stick and twig look alike" in result.stderr) == (0, True)


def test_what_is_read_is_drawn_where_it_lies():
    assert run(f"{READ} --draw drawn/today").exit_code == 0
    [drawing] = Path("drawn/today").iterdir()
    changed = difference(load(drawing), load(Path("table.jpg"))) > 60
    middles = {place: pixel_of(ROOM, middle).astype(int) for place, middle in small_box().places.items()}
    assert [place for place, (x, y) in middles.items() if changed[y - 25 : y + 25, x - 25 : x + 25].any()] == ["2", "5"]


@pytest.mark.parametrize("fault", SPOILT)
@pytest.mark.parametrize(
    ("command", "file"),
    [
        (TEACH, "box/taps.json"),
        (TEACH, "box/empty.jpg"),
        (TEACH, "box/pieces.jpg"),
        (READ, "ours"),
        (READ, "table.jpg"),
    ],
)
def test_a_bad_file_gets_one_message_with_its_name_and_the_cause(command, file, fault):
    spoil, causes = SPOILT[fault]
    spoil(Path(file))
    name, _, message = refusal(command).removeprefix("Error: ").partition(file)
    assert name == ""
    assert any(cause in message for cause in causes.split("|")), message
    assert not Path("new").exists()


@pytest.mark.parametrize(
    ("command", "file"), [(TEACH, "box/empty.jpg"), (TEACH, "box/pieces.jpg"), (READ, "table.jpg")]
)
def test_a_photo_with_no_board_is_named(command, file):
    Path(file).write_bytes(GREY)
    message = refusal(command)
    assert message.startswith(f"Error: {file}: ")
    assert "board" in message


@pytest.mark.parametrize(
    ("changes", "file", "cause"),
    [
        ({"game": "chess"}, "taps.json", "chess"),
        ({"corners": [[0, 0], [900, 0], [900, 900]]}, "taps.json", "corners"),
        ({"corners": [[0, 0], [900, 900], [900, 0], [0, 900]]}, "taps.json", "go round the board"),
        ({"grid": [3, 3]}, "taps.json", "not both"),
        ({"spaces": None}, "taps.json", "`grid` or `spaces`"),
        ({"spaces": [[800, 600], [800, 600]]}, "taps.json", "same point"),
        ({"spaces": [[800, 600], [5, 5]]}, "empty.jpg", "outside the board"),
        ({"places": {"99": [800, 600]}}, "taps.json", "99"),
        ({"peices": {}}, "taps.json", "peices"),
        ({"pieces": {}}, "taps.json", "at least one piece"),
        ({"pieces": {"pieces.jpg": {"stick": "middle"}}}, "taps.json", "stick"),
        ({"pieces": {"other.jpg": {"stick": [800, 600]}}}, "other.jpg", "no such file"),
        ({"pieces": {"pieces.jpg": {"stick": [9000, 600]}}}, "pieces.jpg", "outside this 1640 x 1232 photo"),
        ({"pieces": {"pieces.jpg": {"stick": [5, 5]}}}, "pieces.jpg", "off the board"),
        ({"pieces": {"empty.jpg": {"stick": [800, 600]}}}, "empty.jpg", "bare board"),
    ],
)
def test_wrong_taps_are_named_with_their_fault(changes, file, cause):
    retap(**changes)
    message = refusal(TEACH)
    assert message.startswith(f"Error: box/{file}")
    assert cause in message


def test_teaching_that_fails_leaves_the_old_edition_as_it_was():
    Path("box/pieces.jpg").write_bytes(GREY)
    refusal("teach box --out ours")
    assert Edition.load(Path("ours")).photos == edition_of("small").photos


@pytest.mark.parametrize(
    "command",
    ["teach box --out nowhere/new", "teach box --out box", "teach box --out .", "teach box --out ours/new"],
)
def test_an_edition_that_cannot_be_written_is_named(command):
    assert refusal(command).startswith(f"Error: {command.split()[-1]}: it cannot be written")


def test_a_drawing_that_cannot_be_written_is_named():
    assert refusal(f"{READ} --draw ours").startswith("Error: ours/")


def test_one_bad_photo_does_not_cost_the_others_their_reading():
    result = run("read lost.jpg table.jpg --edition ours")
    assert (result.exit_code, json.loads(result.stdout)["photo"]) == (1, "table.jpg")
    assert result.stderr.startswith("Error: lost.jpg: ")


def test_a_film_gives_a_line_for_each_change_and_a_hidden_place_keeps_its_piece():
    before, after = (still(small_box(), ROOM, {space: ("stick",)}) for space in ("2", "3"))
    film = cv2.VideoWriter("game.avi", cv2.VideoWriter.fourcc(*"MJPG"), 5, SMALL)
    for picture in [before] * 5 + [before * 0] * 2 + [after] * 8:
        film.write(picture)
    film.release()
    lines = [json.loads(line) for line in run("read game.avi --edition ours").stdout.splitlines()]
    told = [(line["t"], line["pieces"], len(line["hidden"])) for line in lines]
    assert told[:2] == [(0.2, [["2", "stick"]], 0), (1.0, [["2", "stick"]], 5)]
    assert (told[-1][1:], told[-1][0] < 2, len(told) <= 4) == (([["3", "stick"]], 0), True, True)

"""From frames to the view and to `replay`, with a reader that takes a frame's brightness for the number of moves."""

import json
import queue

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.capture import frame_reader, recent_frames
from companion.capture.camera_thread import FILM_ENDED, READER_FAILED
from companion.cli.main import companion
from companion.table.commands import KeepSecret, NewGame
from companion.table.errors import SecretError
from companion.table.running import RunningTable
from hardware.camera import Camera, Frame
from hardware.errors import CameraError
from tests.games.playing import play
from tests.table.scripted import RACE, taught_edition
from vision.sight import Sight

GAME = [play("gazelle-0"), play("lion-1", "blue-lion", 3, "blue"), play("gazelle-1-9", "red-gazelle", 22)]
TABLE = {"game": RACE.game, "players": ["red", "blue"], "zones": {"discards": [[1, 1], [30, 1], [30, 30], [1, 30]]}}


def picture(moves):
    return np.full((48, 64, 3), 20 + 50 * moves, np.uint8)


@pytest.fixture(autouse=True)
def reader(monkeypatch, script):
    class Counter:
        pose = "found"

        def __init__(self, edition, zones):
            pass

        def confirm(self, layout):
            pass

        def look(self, picture, t):
            script.steps = tuple(GAME[: int(picture.mean() // 50)])
            return Sight(t)

        def relative_zones(self):
            return None

    monkeypatch.setattr(frame_reader, "Watcher", Counter)
    monkeypatch.setattr("companion.capture.camera_thread.RETRY_SECONDS", 0.01)


class Feed(Camera):
    def __init__(self, *shots):
        self.shots, self.closed = queue.Queue(), 0
        self.add(*shots)

    def add(self, *shots):
        for shot in shots:
            self.shots.put(shot)

    def read(self):
        shot = self.shots.get(timeout=20)
        if isinstance(shot, Exception):
            raise shot
        return shot

    def close(self):
        self.closed += 1


def filming(tmp_path, camera):
    table = RunningTable(tmp_path, camera)
    table.ask(NewGame(setup=RACE.changed(edition=table.shelf.add(taught_edition()), options={"memory": True})))
    table.capture.start()
    return table


def until(table, holds):
    while not holds(view := table.view):
        assert table.next_view(view, 20) is not view
    return view


def replay(*arguments):
    result = CliRunner().invoke(companion, ["replay", *map(str, arguments)])
    assert result.exception is None or isinstance(result.exception, SystemExit)
    return result


def events(result):
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    return [(line["event"], line["t"]) for line in lines if line["event"] != "status"]


def test_a_camera_that_fails_is_reported_and_comes_back_by_itself(tmp_path):
    feed = Feed(Frame(picture(0), 0), CameraError("It was {unplugged}."))
    with filming(tmp_path, lambda: feed) as table:
        assert str(until(table, lambda view: view.camera.fault).camera.fault) == "It was {unplugged}."
        feed.add(Frame(picture(1), 5))
        assert until(table, lambda view: view.match.moves).camera.fault is None
        assert feed.closed == 1
        table.stop()
        feed.add(None)


def test_a_frame_that_breaks_the_reader_does_not_end_the_evening(tmp_path):
    feed = Feed(Frame(None, 0))
    with filming(tmp_path, feed) as table:
        until(table, lambda view: view.camera.fault is READER_FAILED)
        feed.add(Frame(picture(0), 1), Frame(picture(1), 2), None)
        assert until(table, lambda view: view.camera.fault is FILM_ENDED).match.moves == 1


def test_a_misread_report_replays_the_last_minute_from_the_game_as_it_stood(tmp_path):
    frames = [Frame(picture(0 if t < 5 else 1 if t < 70 else 2), t) for t in range(80)]
    with filming(tmp_path, Feed(*frames, None)) as table:
        until(table, lambda view: view.camera.fault)
        (report := tmp_path / "misread.zip").write_bytes(table.report())
        assert cv2.imdecode(np.frombuffer(table.capture.frames.preview(), np.uint8), 1).shape == (48, 64, 3)
        table.ask(KeepSecret(secret=True))
        with pytest.raises(SecretError):
            table.report()
        table.forget_pictures()
        assert table.capture.frames.last_minute() == []
    assert events(replay(report)) == [("move", 51)]
    report.write_bytes(report.read_bytes()[:-99])
    assert "misread.zip is damaged" in replay(report).stderr


def test_the_last_minute_stays_within_its_memory_however_restless(monkeypatch):
    monkeypatch.setattr(recent_frames, "KEPT_BYTES", 20_000)
    kept, noise = recent_frames.RecentFrames(), np.random.default_rng(0)
    for frame in range(200):
        kept.keep(Frame(noise.integers(0, 100, (48, 64, 3), np.uint8) + frame % 2 * 99, frame / 5), (), calm=True)
    assert 15_000 < sum(len(one.jpeg) for one in kept.last_minute()) <= 20_000
    assert kept.last_minute()[-1].t == 199 / 5


@pytest.fixture
def files(tmp_path):
    film = cv2.VideoWriter(str(tmp_path / "film.avi"), cv2.VideoWriter_fourcc(*"MJPG"), 5, (64, 48))
    for frame in range(50):
        film.write(picture(min(frame // 5, 3)))
    film.release()
    taught_edition().save(tmp_path / "box.edition")

    def arguments(**changes):
        (tmp_path / "table.json").write_text(json.dumps(TABLE | changes))
        return tmp_path / "film.avi", "--edition", tmp_path / "box.edition", "--table", tmp_path / "table.json"

    return arguments


def test_replay_prints_each_event_at_the_second_of_its_frame(files):
    *moves, end = events(replay(*files(game=" Savannah-Cafe", players=["RED", "Blue"], options={"Memory": True})))
    assert (moves, end[0]) == ([("move", 1), ("move", 2), ("move", 3)], "end")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": "chess"}, 'table.json: There is no game called "chess"'),
        ({"game": "cafe-international", "zones": {}}, "box.edition: This edition is not one of Café International"),
        ({"players": ["red"]}, "table.json: A game needs two to four"),
        ({"options": {"memmory": True}}, 'table.json: options: "memmory" is not known'),
        ({"zones": {"discards": [[1, 1]] * 4}}, "enclose no patch"),
        ({"zones": {"discards": [[900, 1], [990, 1], [990, 30], [900, 30]]}}, "outside the 64 x 48 picture"),
    ],
)
def test_replay_names_the_file_at_fault_and_the_cause(files, changes, message):
    result = replay(*files(**changes))
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr

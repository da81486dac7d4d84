"""A camera's thread that hangs or dies is on the page, on the status light, and known to the watchdog."""

import sys
import threading

import pytest

from companion.capture import camera_thread
from companion.capture.camera_thread import STALLED
from companion.table.commands import NewGame, Rematch
from companion.table.running import RunningTable
from hardware.camera import Camera, Frame
from hardware.signals import Status
from hardware.sources import open_camera
from tests.hardware.fake_picamera2 import TUNING_FILE, Rig
from tests.hardware.films import board
from tests.hardware.waiting import eventually
from tests.table.scripted import RACE, taught_edition


class Treacherous(Camera):
    """Before each frame it does `meanwhile`."""

    def __init__(self):
        self.meanwhile, self.settled, self.t = lambda: None, 0, 0.0

    def read(self):
        threading.Event().wait(0.02)
        self.meanwhile()
        self.t += 0.2
        return Frame(board(), self.t)

    def settle(self):
        self.settled += 1

    def close(self):
        pass


@pytest.fixture
def camera():
    return Treacherous()


@pytest.fixture
def filming(tmp_path, camera, monkeypatch):
    monkeypatch.setattr("companion.capture.frame_reader.FrameReader.look", lambda *_: None)
    with RunningTable(tmp_path, lambda: camera) as table:
        table.ask(NewGame(setup=RACE.changed(edition=table.shelf.add(taught_edition()))))
        table.capture.start()
        assert eventually(lambda: table.capture.frames.latest and table.is_alive())
        yield table


def test_a_camera_that_hangs_is_reported_and_starves_the_watchdog_until_it_stirs(filming, camera):
    stirs = threading.Event()
    camera.meanwhile = lambda: stirs.wait(20)
    assert eventually(lambda: filming.view.camera.fault is STALLED)
    assert (filming.view.lights.status, filming.capture.frames.latest) == (Status.CANT_SEE, None)
    assert not filming.is_alive()
    camera.meanwhile = lambda: None
    stirs.set()
    assert eventually(lambda: filming.view.camera.fault is None and filming.is_alive())


def test_a_reader_that_hangs_is_reported(filming, monkeypatch):
    monkeypatch.setattr(camera_thread, "BUSY_SECONDS", 0.05)
    monkeypatch.setattr("companion.capture.frame_reader.FrameReader.look", lambda *_: filming.closing.wait(20) and None)
    assert eventually(lambda: filming.view.camera.fault is STALLED and not filming.is_alive())


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_camera_thread_that_dies_is_reported_and_starves_the_watchdog(filming, camera):
    camera.meanwhile = sys.exit
    assert eventually(lambda: filming.view.camera.fault is STALLED and not filming.is_alive())


def test_a_stall_is_reported_though_closing_the_camera_never_ends(tmp_path, monkeypatch):
    def start(camera):
        camera.started = True
        monkeypatch.setattr(camera_thread, "BUSY_SECONDS", 0.05)  # From here on, so that opening may take its time.

    rig = Rig()
    rig.stalled = True
    rig.driver_returns.clear()
    monkeypatch.setenv(TUNING_FILE, "")
    monkeypatch.setitem(sys.modules, "picamera2", rig)
    with RunningTable(tmp_path, lambda: open_camera("pi")) as table:
        monkeypatch.setattr(rig.Picamera2, "start", start)
        table.capture.start()
        assert eventually(lambda: table.view.camera.fault and not table.is_alive())
        assert "stopped sending" in str(table.view.camera.fault)
        assert table.view.camera.fault is not STALLED, "The camera's own report must come before the monitor's."
        rig.driver_returns.set()


def test_a_backup_that_hangs_starves_the_watchdog(tmp_path, monkeypatch):
    card_answers = threading.Event()
    monkeypatch.setattr("companion.table.running.LONGEST_BACKUP_SECONDS", 0.05)
    monkeypatch.setattr("companion.storage.database.Database.back_up", lambda _: card_answers.wait(20))
    with RunningTable(tmp_path) as table:
        table.capture.start()
        assert eventually(lambda: not table.is_alive())
        card_answers.set()


def test_each_new_game_has_the_camera_settle_again(filming, camera):
    assert eventually(lambda: camera.settled == 1)
    filming.ask(Rematch())
    assert eventually(lambda: camera.settled == 2)

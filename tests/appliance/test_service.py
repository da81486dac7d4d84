"""The installed service: its units, what pip may touch, and the parts working together as `serve` wires them."""

import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
from gpiozero.pins.mock import MockFactory

from companion.cli.serving import serving
from hardware import power
from hardware.sources import open_camera
from tests.hardware.fake_picamera2 import TUNING_FILE, Rig
from tests.hardware.waiting import eventually

PROJECT = Path(__file__).parents[2]
POWER_BUTTON = 25


def unit(name):
    lines = (PROJECT / "install" / name).read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))


def call(served, path, body=None):
    sent = body and json.dumps(body).encode()
    request = Request(f"http://127.0.0.1:{served.port}{path}", sent, {"Content-Type": "application/json"})
    with urlopen(request, timeout=10) as answer:
        return json.load(answer)


@pytest.fixture
def pins():
    with MockFactory() as pins:
        yield pins
        pins.reset()


def test_the_service_can_write_where_lgpio_and_switching_off_need_it_to():
    service = unit("table-companion.service")
    writable = f"/run/{service['RuntimeDirectory']}"
    watched = unit("table-companion-off.path")["PathExists"]
    assert service["WorkingDirectory"] == str(Path(watched).parent) == writable
    assert service["Environment"] == f"{power.REQUEST}={watched}"


def test_pip_is_told_to_leave_numpy_and_opencv_alone():
    command = [sys.executable, "install/requirements.py", "pyproject.toml"]
    wanted = subprocess.check_output(command, cwd=PROJECT, text=True)
    assert f"numpy=={version('numpy')}\n" in wanted
    assert "opencv" not in wanted
    assert "flask" in wanted


def test_importing_the_service_and_building_its_app_claims_no_pin_or_camera(tmp_path):
    script = """
import pathlib, sys
import companion.cli.doctor, companion.cli.serve
from companion.table.running import RunningTable
from web.app import create_app
with RunningTable(pathlib.Path(sys.argv[1])) as table:
    create_app(table)
print(*{"gpiozero", "picamera2"} & sys.modules.keys())
"""
    environment = os.environ | {"GPIOZERO_PIN_FACTORY": "mock"}
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], env=environment, text=True) == "\n"


def test_the_power_button_pairs_when_tapped_and_switches_off_when_held(tmp_path, pins, pairing, monkeypatch):
    monkeypatch.setattr("companion.cli.serving.Pairing", lambda _: pairing)
    monkeypatch.setattr("hardware.panel.HOLD_SECONDS", 0.05)
    monkeypatch.setenv(power.REQUEST, str(tmp_path / "off"))
    with serving(tmp_path, 0, None, host="127.0.0.1", pin_factory=pins):
        pins.pin(POWER_BUTTON).drive_low()
        assert pairing.pair_by_button("Tablet")
        assert eventually((tmp_path / "off").exists)


def test_a_game_outlasts_a_camera_that_is_missing_then_stalls_and_pins_that_fail(tmp_path, pins, monkeypatch):
    def fault():
        return call(served, "/api/state")["camera"]["fault"] or ""

    rig = Rig()
    monkeypatch.setenv(TUNING_FILE, "")
    rig.plugged_in = False
    monkeypatch.setitem(sys.modules, "picamera2", rig)
    monkeypatch.setattr("companion.capture.camera_thread.RETRY_SECONDS", 0.02)
    monkeypatch.setattr(pins, "pin", lambda *_: 1 / 0)
    with serving(tmp_path, 0, lambda: open_camera("pi"), host="127.0.0.1", pin_factory=pins) as served:
        assert eventually(lambda: "ribbon cable" in fault())
        game = call(served, "/api/games", {"game": "savannah-cafe", "players": ["red", "blue"], "options": {}})
        assert "lights and buttons do not work" in game["notices"][0]
        rig.plugged_in = True
        assert eventually(lambda: not fault())
        rig.stalled = True
        assert eventually(lambda: "stopped sending" in fault())
        rig.stalled = False
        assert eventually(lambda: not fault())
        assert call(served, "/api/state")["id"] == game["id"]

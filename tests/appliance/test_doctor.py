import re
from types import SimpleNamespace

import click
import cv2
import pytest
from click.testing import CliRunner
from gpiozero import Device
from gpiozero.pins.mock import MockFactory

from companion.cli.main import companion
from hardware.arithmetic import Speed, time_a_product
from tests.hardware.films import board, write_film

SHARP = cv2.resize(board(), (960, 720), interpolation=cv2.INTER_NEAREST)


@pytest.fixture(autouse=True)
def healthy_machine(monkeypatch, tmp_path):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr("hardware.panel.BOARD_MODEL", tmp_path / "model")
    monkeypatch.setattr("hardware.power.MONITORS", tmp_path / "hwmon")
    monkeypatch.setattr("hardware.network.addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr("hardware.network.local_name", lambda: "companion.local")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=9e9))
    monkeypatch.setattr("companion.cli.doctor.time_a_product", lambda: Speed(80, 5))


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", MockFactory())
    monkeypatch.setattr("companion.cli.doctor.PRESS_SECONDS", 0.01)
    yield Device.pin_factory
    Device.pin_factory.reset()


@pytest.fixture
def doctor(tmp_path):
    def run(*options, camera="none"):
        """What failed, with its remedy, and all that was printed."""
        result = CliRunner().invoke(companion, ["doctor", "--data", str(tmp_path), "--camera", str(camera), *options])
        failed = {part.strip(): remedy for part, remedy in re.findall(r"FAILED  (.{16})(.*)", result.output)}
        assert result.exit_code == bool(failed), result.output
        return failed, result.output

    return run


def sit_at_panel(monkeypatch, pins, lights, buttons):
    """Somebody who looks at the lights and presses the buttons, on a panel that is really wired like this."""
    echo = click.echo

    def press(words):
        echo(words)
        if (asked := re.match(r"Press the (\w+)", words)) and asked[1] in buttons:
            pins.pin(buttons[asked[1]]).drive_low()
            pins.pin(buttons[asked[1]]).drive_high()

    monkeypatch.setattr(click, "echo", press)
    monkeypatch.setattr(click, "confirm", lambda question, default: pins.pin(lights[question.split()[2]]).state)


def test_a_healthy_rig_passes_and_gives_its_address(doctor, tmp_path):
    failed, output = doctor("--port", "80", camera=write_film(tmp_path / "table.avi", [SHARP] * 2))
    assert not failed
    assert re.findall(r"ok +(\w+)", output) == ["settings", "camera", "light", "focus", "speed", "storage", "network"]
    assert "http://companion.local or http://192.0.2.7\n" in output


@pytest.mark.parametrize(
    ("picture", "part", "remedy"),
    [
        (SHARP // 8, "light", "switch on a lamp"),
        (cv2.circle(SHARP.copy(), (400, 300), 150, (255, 255, 255), -1), "light", "Move the lamp"),
        (cv2.GaussianBlur(SHARP, (0, 0), 6), "focus", "turn it to focus"),
        (SHARP[:480, :640], "camera", "too few"),
    ],
)
def test_a_poor_picture_gets_its_own_remedy(doctor, tmp_path, picture, part, remedy):
    failed, _ = doctor(camera=write_film(tmp_path / "table.avi", [picture] * 2))
    assert list(failed) == [part]
    assert remedy in failed[part]


def test_one_fault_does_not_hide_the_next(doctor, tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text("[lights]\nred = 27")
    monitor = tmp_path / "hwmon/hwmon1"
    monitor.mkdir(parents=True)
    (monitor / "name").write_text("rpi_volt\n")
    (monitor / "in0_lcrit_alarm").write_text("1\n")
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=20_000_000))
    monkeypatch.setattr("hardware.network.addresses", list)
    failed, _ = doctor(camera=tmp_path / "gone.mp4")
    assert list(failed) == ["settings", "camera", "storage", "network", "power"]
    assert "Only 20 MB" in failed["storage"]


def test_the_reference_blas_is_named_with_its_remedy(doctor, monkeypatch):
    seconds = iter([0.0235, 0.0076])  # As measured on Debian 12 without OpenBLAS: the product, and numpy's own loops.
    monkeypatch.setattr("hardware.arithmetic._seconds", lambda work: next(seconds))
    monkeypatch.setattr("companion.cli.doctor.time_a_product", time_a_product)
    failed, _ = doctor()
    assert re.search("4.8 GFLOPS.*libopenblas0-pthread", failed["speed"])


def test_each_light_and_button_is_tried_and_wrong_wires_are_named(doctor, pins, monkeypatch):
    lights = {"red": 27, "yellow": 17, "green": 22, "blue": 5, "status": 6}
    sit_at_panel(monkeypatch, pins, lights, {"confirm": 23, "undo": 25})
    failed, output = doctor("--ask")
    assert list(failed) == ["red light", "yellow light", "undo button", "power button"]
    assert "GPIO 17" in failed["red light"]
    assert "wired as power" in failed["undo button"]
    assert "No press came" in failed["power button"]
    assert len(re.findall(r"ok +\w+ (?:light|button)", output)) == 4


def test_with_nobody_to_ask_the_lights_are_not_said_to_work(doctor, pins):
    _, output = doctor()
    assert re.search("skipped +panel", output)

import gc
import sys
from dataclasses import replace
from itertools import combinations, groupby
from unittest.mock import MagicMock

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from hardware.panel import Panel, Wiring
from hardware.signals import BEAT_SECONDS, LIGHT, Status
from tests.hardware.waiting import eventually

RED, BLUE, STATUS, BUZZER, CONFIRM, UNDO, POWER = 17, 5, 6, 12, 23, 24, 25
WIRING = Wiring({"red": RED, "blue": BLUE}, STATUS, BUZZER, {"confirm": CONFIRM, "undo": UNDO, "power": POWER})


@pytest.fixture
def pins(monkeypatch):
    monkeypatch.setattr("hardware.panel.BEAT_SECONDS", 0.002)
    with MockFactory(pin_class=MockPWMPin) as pins:
        yield pins
        pins.reset()


@pytest.fixture
def pressed():
    return []


@pytest.fixture
def panel(pins, pressed):
    actions = {f"on_{name}": lambda name=name: pressed.append(name) for name in ("confirm", "undo", "pair", "shutdown")}
    with Panel(WIRING, pin_factory=pins, **actions) as panel:
        yield panel
    assert panel.fault is None


def levels(pins, number):
    return [level for level, _ in groupby(change.state for change in pins.pin(number).states)]


def tap(pins, number):
    pins.pin(number).drive_low()
    pins.pin(number).drive_high()


@pytest.mark.parametrize(("turn", "lit"), [("red", (1, 0)), ("blue", (0, 1)), ("green", (0, 0)), (None, (0, 0))])
def test_only_the_player_whose_turn_it_is_is_lit(panel, pins, turn, lit):
    panel.show("red", Status.WATCHING)
    panel.show(turn, Status.WATCHING)
    assert (pins.pin(RED).state, pins.pin(BLUE).state) == lit


def test_the_lights_are_as_bright_as_the_settings_say(pins):
    with Panel(replace(WIRING, brightness=0.3), pin_factory=pins) as panel:
        panel.show("red", Status.WATCHING)
        assert pins.pin(RED).state == pins.pin(STATUS).state == 0.3


def test_a_foul_blinks_until_it_is_mended(panel, pins):
    panel.show("red", Status.FOUL)
    assert eventually(lambda: levels(pins, STATUS)[:6] == [0, 1, 0, 1, 0, 1])
    panel.show("red", Status.WATCHING)
    pins.pin(STATUS).clear_states()
    assert not eventually(lambda: levels(pins, STATUS) != [1], seconds=0.05)


def test_not_seeing_breathes_and_makes_no_sound(panel, pins):
    panel.show("red", Status.CANT_SEE)
    assert eventually(lambda: len(set(levels(pins, STATUS))) > 10)
    assert levels(pins, BUZZER) == [0]


def test_a_foul_buzzes_once_however_often_it_is_shown(panel, pins):
    panel.show("red", Status.FOUL)
    assert eventually(lambda: levels(pins, BUZZER) == [0, 1, 0])
    panel.show("red", Status.FOUL)
    assert not eventually(lambda: levels(pins, BUZZER) != [0, 1, 0], seconds=0.05)


def test_any_two_statuses_differ_plainly_in_tempo_or_in_brightness_and_none_strobes():
    def flashes_a_second(status):
        lit = [level > 0.5 for level in LIGHT[status]]
        return sum(now and not lit[beat - 1] for beat, now in enumerate(lit)) / len(lit) / BEAT_SECONDS

    def brightness(status):
        return sum(LIGHT[status]) / len(LIGHT[status])

    for one, other in combinations(Status, 2):
        slow, fast = sorted(map(flashes_a_second, (one, other)))
        assert fast > 1.5 * slow or abs(brightness(one) - brightness(other)) > 0.4, (one, other)
        assert fast < 3


def test_each_button_does_its_own_job_and_a_tap_does_not_switch_off(panel, pins, pressed):
    gc.collect()
    for button in (UNDO, CONFIRM, POWER):
        tap(pins, button)
    assert pressed == ["undo", "confirm", "pair"]


def test_holding_the_power_button_switches_off(pins, pressed, monkeypatch):
    monkeypatch.setattr("hardware.panel.HOLD_SECONDS", 0.02)
    with Panel(WIRING, pin_factory=pins, on_shutdown=lambda: pressed.append("off")):
        pins.pin(POWER).drive_low()
        assert eventually(lambda: pressed == ["off"])


def test_a_button_whose_action_fails_is_logged_and_works_next_time(pins, caplog):
    with Panel(WIRING, pin_factory=pins, on_undo=lambda: 1 / 0):
        tap(pins, UNDO)
        tap(pins, UNDO)
    assert caplog.text.count("ZeroDivisionError") == 2


def test_closing_darkens_and_frees_every_pin(panel, pins):
    panel.show("red", Status.FOUL)
    panel.close()
    panel.show("blue", Status.WON)
    assert not any(pins.pin(number).state for number in (RED, BLUE, STATUS, BUZZER))
    with Panel(WIRING, pin_factory=pins) as next_panel:
        assert next_panel.fault is None


def test_a_gpio_chip_that_will_not_open_suggests_an_update_and_stops_no_game(pins):
    def pin(*_):
        raise Exception("can not open gpiochip")

    pins.pin = pin
    with Panel(WIRING, pin_factory=pins) as panel:
        panel.show("red", Status.FOUL)
    assert "Update the Pi's system" in panel.fault
    assert "can not open gpiochip" in panel.fault


def test_a_busy_pin_is_named_and_the_other_lights_work(pins):
    with LED(RED, pin_factory=pins), Panel(WIRING, pin_factory=pins) as panel:
        panel.show("blue", Status.WATCHING)
        assert pins.pin(BLUE).state == 1
    assert "Another program" in panel.fault
    assert "GPIO17" in panel.fault


def test_a_pin_that_fails_in_the_middle_of_a_game_stops_nothing(pins):
    def fail(_):
        raise OSError("bad handle")

    with Panel(WIRING, pin_factory=pins) as panel:
        pins.pin(RED)._set_state = fail
        panel.show("red", Status.WATCHING)
        del pins.pin(RED)._set_state
    assert "bad handle" in panel.fault


@pytest.fixture
def choose_factory(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    yield lambda name: monkeypatch.setenv("GPIOZERO_PIN_FACTORY", name)
    if Device.pin_factory:
        Device.pin_factory.reset()


def test_gpiozeros_own_mock_pins_light_up_though_they_cannot_dim(choose_factory):
    choose_factory("mock")
    with Panel(replace(WIRING, brightness=0.3)) as panel:
        panel.show("blue", Status.WATCHING)
        assert [Device.pin_factory.pin(number).state for number in (RED, BLUE, STATUS)] == [False, True, True]
    assert panel.fault is None


def test_a_missing_gpio_library_shows_its_own_error(choose_factory):
    choose_factory("no-such-library")
    with Panel(WIRING) as panel:
        panel.show("red", Status.WATCHING)
    assert "no-such-library" in panel.fault


@pytest.mark.parametrize(("driver", "chip"), [("pinctrl-rp1", 15), ("pinctrl-bcm2835", 0)])
def test_the_header_is_found_by_its_driver_whatever_its_number(choose_factory, monkeypatch, tmp_path, driver, chip):
    """With gpiozero's real lgpio back end, over a stand-in for lgpio and for the kernel's list of chips."""
    (listed := tmp_path / "bus").mkdir()
    for number, its_driver in {4: "brcmstb-gpio", chip: driver}.items():
        (device := tmp_path / f"device{number}/gpiochip{number}").mkdir(parents=True)
        (device.parent / "driver").symlink_to(tmp_path / "drivers" / its_driver)
        (listed / device.name).symlink_to(device)
    choose_factory("lgpio")
    monkeypatch.setattr("hardware.panel.GPIO_CHIPS", listed)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio := MagicMock())
    monkeypatch.setattr("gpiozero.pins.local.LocalPiFactory._get_revision", lambda _: 0xC04170)
    with Panel(Wiring()) as panel:
        del sys.modules["gpiozero.pins.lgpio"]
    assert panel.fault is None
    lgpio.gpiochip_open.assert_called_once_with(chip)


def test_a_laptop_is_not_nagged_about_pins(monkeypatch, tmp_path):
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr("hardware.panel.BOARD_MODEL", tmp_path / "model")
    with Panel(WIRING) as panel:
        panel.show("red", Status.WATCHING)
    assert panel.fault is None


def test_the_computers_light_blinks_while_it_needs_a_hand_and_goes_out_after_its_move(panel, pins):
    panel.show("blue", Status.NEEDS_A_HAND)
    assert eventually(lambda: len(levels(pins, BLUE)) > 5)
    panel.show("red", Status.WATCHING)
    assert (pins.pin(RED).state, pins.pin(BLUE).state) == (1, 0)

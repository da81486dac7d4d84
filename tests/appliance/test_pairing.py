import os
import re
import stat
from datetime import date, timedelta

import pytest
from click.testing import CliRunner

from companion.cli.main import companion
from companion.errors import BadInputError
from companion.storage.pairing import BUTTON_SECONDS, Pairing
from web.access.throttle import Throttle

VERSION_1 = """{"version": 1, "code": "K7QM4XPD", "devices": [
    {"name": "iPad", "fingerprint": "3c469e9d6c5875d37a43f353d4f88e61fcf812c66eee3457465a40b0da4153e0"}]}"""


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def test_a_paired_tablet_and_the_code_outlast_a_reboot(tmp_path):
    code = Pairing(tmp_path).code
    token = Pairing(tmp_path).pair_by_code(code, "Kitchen")
    assert Pairing(tmp_path).device_with(token).name == "Kitchen"
    assert Pairing(tmp_path).code == code


def test_the_first_format_still_opens(tmp_path):
    (tmp_path / "pairing.json").write_text(VERSION_1)
    assert Pairing(tmp_path).device_with("token").name == "iPad"


@pytest.mark.parametrize(
    ("typed", "admitted"),
    [("K7QM-4XPD", True), (" k7qm 4xpd\n", True), ("K7QM-4XPE", False), ("K7QM", False), ("", False), ("李é", False)],
)
def test_only_the_code_admits_however_it_is_typed(tmp_path, typed, admitted):
    (tmp_path / "pairing.json").write_text(VERSION_1)
    assert bool(Pairing(tmp_path).pair_by_code(typed, "")) == admitted


def test_an_unpaired_tablet_cannot_come_back_with_the_old_code_and_the_others_stay(tmp_path):
    pairing = Pairing(tmp_path)
    code = pairing.code
    ours, guests = pairing.pair_by_code(code, "Ours"), pairing.pair_by_code(code, "Guest")
    pairing.unpair(pairing.device_with(guests).fingerprint)
    assert pairing.device_with(ours)
    assert not pairing.device_with(guests)
    assert not pairing.pair_by_code(code, "Guest")


def test_a_press_of_the_button_admits_one_tablet_for_a_minute(tmp_path):
    clock = Clock()
    pairing = Pairing(tmp_path, clock)
    assert not pairing.pair_by_button("Early")
    pairing.press_button()
    clock.now += BUTTON_SECONDS - 1
    assert pairing.pair_by_button("First")
    assert not pairing.pair_by_button("Second")
    pairing.press_button()
    clock.now += BUTTON_SECONDS + 1
    assert not pairing.pair_by_button("Late")


def test_the_file_is_private_and_holds_no_token(tmp_path):
    pairing = Pairing(tmp_path)
    token = pairing.pair_by_code(pairing.code, "")
    (file,) = tmp_path.iterdir()
    assert token not in file.read_text()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.parametrize("damaged", ["", VERSION_1[:40], "[]", '{"version": 1, "code": ""}', "\0" * 99])
def test_a_damaged_list_is_set_aside_and_admits_nobody(tmp_path, damaged):
    (tmp_path / "pairing.json").write_text(damaged)
    pairing = Pairing(tmp_path)
    assert not pairing.pair_by_code("", "")
    assert not pairing.devices
    assert (tmp_path / "pairing.damaged").read_text() == damaged


def test_a_newer_list_is_refused_and_left_alone(tmp_path):
    (tmp_path / "pairing.json").write_text('{"version": 2}')
    with pytest.raises(BadInputError, match="newer"):
        Pairing(tmp_path)
    assert (tmp_path / "pairing.json").exists()


def test_a_full_card_unpairs_nobody(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "pairing.json").write_text(VERSION_1)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInputError, match="full"):
        Pairing(tmp_path).pair_by_code("K7QM4XPD", "")
    assert [file.read_text() for file in tmp_path.iterdir()] == [VERSION_1]


def test_guessing_all_day_gets_a_few_hundred_tries_and_holds_up_nobody_else():
    clock = Clock()
    throttle, tries = Throttle(clock), 0
    assert [throttle.begin("guesser") for _ in range(4)] == [0, 0, 0, 2]
    while clock.now < 24 * 3600:
        wait = throttle.begin("guesser")
        clock.now += wait
        tries += not wait
    assert tries < 300
    assert throttle.begin("tablet") == 0


def test_the_pair_command_shows_the_way_in_and_can_lock_everybody_out(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.network.addresses", lambda: ["192.0.2.7"])
    serving, command = Pairing(tmp_path), ["pair", "--data", str(tmp_path), "--port", "8080"]
    output = CliRunner().invoke(companion, command).output
    assert "http://192.0.2.7:8080" in output
    assert "█" in output
    token = serving.pair_by_code(re.search(r"code is (\S+)", output)[1], "")
    assert serving.device_with(token)
    CliRunner().invoke(companion, [*command, "--reset"])
    assert not serving.device_with(token)


def test_a_pairing_lapses_after_400_days_without_use(tmp_path):
    def admitted(days):
        return bool(Pairing(tmp_path, today=lambda: date(2030, 1, 1) + timedelta(days)).device_with("token"))

    (tmp_path / "pairing.json").write_text(VERSION_1)
    assert [admitted(days) for days in (0, 400, -9000, 800, 1201)] == [True, True, True, True, False]

import re
from html import unescape

import segno

from web.access.guard import COOKIE


def is_paired(client):
    return client.get("/api/state").status_code == 200


def test_a_second_tablet_joins_by_the_first_ones_qr_code_and_one_tap(tablet, stranger, pairing):
    link = f"http://companion.local/pair?code={pairing.code}"
    assert segno.make_qr(link).svg_data_uri(scale=6, light="white") in unescape(tablet.get("/pair").text)
    offered = re.search(r'name="code" value="(.*?)"', stranger.get(link).text)[1]
    assert not is_paired(stranger)
    stranger.post("/pair", data={"code": offered}, headers={"User-Agent": "Mozilla/5.0 (iPad; CPU OS 17_0)"})
    assert is_paired(stranger)
    assert [device.name for device in pairing.devices] == ["Kitchen", "iPad"]


def test_the_cookie_outlasts_the_browser_is_hidden_from_scripts_and_is_renewed(tablet):
    cookie = tablet.get_cookie(COOKIE)
    assert cookie.http_only
    assert cookie.max_age > 365 * 24 * 3600
    assert cookie.value in tablet.get("/pair").headers["Set-Cookie"]


def test_after_three_wrong_codes_even_the_right_one_must_wait(stranger, visitor, pairing, monkeypatch):
    monkeypatch.setattr("web.access.throttle.FIRST_WAIT_SECONDS", 100)
    for _ in range(3):
        assert "That is not the code" in stranger.post("/pair", data={"code": "AAAA-AAAA"}).text
    answer = stranger.post("/pair", data={"code": pairing.code})
    assert (answer.status_code, is_paired(stranger)) == (429, False)
    assert f"Wait {answer.headers['Retry-After']} s" in answer.text
    assert visitor("192.0.2.10").post("/pair", data={"code": pairing.code}).status_code == 303


def test_a_tablet_without_the_code_joins_once_the_button_is_pressed(stranger, pairing):
    assert "No press was noticed" in stranger.post("/pair", data={"button": ""}).text
    pairing.press_button()
    stranger.post("/pair", data={"button": ""})
    assert is_paired(stranger)


def test_a_name_stays_text_and_an_endless_one_is_refused(stranger, pairing):
    assert "at most 40" in stranger.post("/pair", data={"code": pairing.code, "name": "x" * 41}).text
    stranger.post("/pair", data={"code": pairing.code, "name": "<b>Zoë</b>"})
    assert "&lt;b&gt;Zoë&lt;/b&gt;" in stranger.get("/pair").text


def test_a_guests_phone_is_unpaired_from_the_list(tablet, stranger, pairing):
    stranger.post("/pair", data={"code": pairing.code, "name": "Guest"})
    _, guest = re.findall(r'name="device" value="(\w+)"', tablet.get("/pair").text)
    assert "Guest" not in tablet.post("/unpair", data={"device": guest}, follow_redirects=True).text
    assert is_paired(tablet)
    assert not is_paired(stranger)


def test_switch_off_makes_the_request_that_systemd_watches_for(tablet, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_SWITCH_OFF_FILE", str(tmp_path / "off"))
    assert "Switch off now" in tablet.get("/pair").text
    assert not (tmp_path / "off").exists()
    assert "pull the plug" in tablet.post("/switch-off").text
    assert (tmp_path / "off").exists()


def test_a_laptop_is_not_switched_off(tablet, monkeypatch):
    monkeypatch.delenv("COMPANION_SWITCH_OFF_FILE", raising=False)
    assert "Switch off now" not in tablet.get("/pair").text
    assert "cannot be switched off" in tablet.post("/switch-off").json["error"]

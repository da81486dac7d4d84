"""From the tablet's page, through the request files and the helper, to a stand-in for NetworkManager."""

import os
from html import unescape

import pytest

from companion.cli.hotspot import NetworkHold
from companion.table.commands import Enter, NewGame, Pause
from companion.table.running import RunningTable
from hardware.wifi import exchange
from hardware.wifi.network_manager import NetworkManager
from hardware.wifi.profiles import Network
from tests.table.scripted import BY_TOUCH
from tests.wifi.stand_in import Router
from web.app import create_app

ODD_NAME, ODD_PASSWORD = '-a;b: <i>"$(x)\\ Zoë', " it's `$HOME`;\\s "
CHRISTMAS = 1_798_200_000


@pytest.fixture
def table(pi, tmp_path):
    with RunningTable(tmp_path / "data") as table:
        table.follow(NetworkHold(table.view))
        yield table


@pytest.fixture
def tablet(table):
    return create_app(table).test_client()


@pytest.fixture
def away(pi):
    """At a club, on the hotspot."""
    pi.routers = {"Club": Router("chessboard")}
    pi.boot()
    pi.wait(70)
    return pi


@pytest.fixture
def home(pi):
    pi.routers = {"Home": Router("open sesame"), "Next door": Router("not telling")}
    NetworkManager(pi.run).join(Network(name="Home", password="open sesame"))
    pi.boot()
    pi.wait(10)
    return pi


def page(tablet):
    return unescape(tablet.get("/wifi").text)


def test_with_no_network_the_hotspot_opens_after_a_minute_and_lists_what_was_in_range(pi, tablet):
    pi.routers = {"Club": Router("chessboard"), "Office": Router("x", "WPA2 802.1X"), "": Router("hidden")}
    pi.boot()
    assert pi.wait(59) == {None}
    pi.wait(8)
    assert pi.on == "hotspot"
    assert [nearby.name for nearby in exchange.WifiStatus.read().nearby] == ["Club"]
    assert all(words in page(tablet) for words in ("its own hotspot", "Club", exchange.hotspot().password))


def test_no_hotspot_opens_on_a_known_network(home, tablet):
    assert home.wait(400) == {"Home"}
    assert "The Pi is on “Home”" in page(tablet)


@pytest.mark.parametrize("rig", [{"wired": True}, {"radio_is_on": False}])
def test_no_hotspot_opens_on_a_cable_or_with_the_radio_off(pi, rig):
    vars(pi).update(rig)
    pi.boot()
    pi.wait(200)
    assert not any("up" in command for command in pi.commands)


@pytest.mark.parametrize(
    ("name", "router"), [(ODD_NAME, Router(ODD_PASSWORD)), ("Café", Router("", "")), ("New", Router("pw", "WPA3"))]
)
def test_a_network_is_joined_from_the_page_and_again_after_a_restart(pi, tablet, name, router):
    pi.routers = {name: router}
    pi.boot()
    pi.wait(70)
    answer = tablet.post("/wifi", data={"name": name, "password": router.password})
    assert f"Joining “{name}”" in unescape(answer.text)
    assert "<i>" not in answer.text + tablet.get("/wifi").text
    pi.wait(10)
    assert f"The Pi is on “{name}”" in page(tablet)
    pi.boot()
    assert pi.wait(100) == {name}
    assert not any(name in word or ODD_PASSWORD in word for command in pi.commands for word in command)


@pytest.mark.parametrize(("name", "words"), [("Club", "did not accept the password"), ("Clbu", "could not be joined")])
def test_a_wrong_password_or_name_brings_the_hotspot_back_and_is_not_kept(away, tablet, name, words):
    tablet.post("/wifi", data={"other": name, "password": "checkerboard"})
    away.wait(1)
    assert away.on == "hotspot"
    assert words in page(tablet)
    assert [file.name for file in away.folder.iterdir()] == ["table-companion-hotspot.nmconnection"]


@pytest.mark.parametrize("name", ["Home", "Next door"])
def test_a_wrong_password_at_home_leaves_the_home_network_as_it_was(home, tablet, name):
    tablet.post("/wifi", data={"name": name, "password": "a wild guess"})
    assert home.wait(100) == {"Home"}
    assert "did not accept the password" in page(tablet)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"name": "Club", "password": "short"}, "8 to 63"),
        ({"name": "Club", "password": "long enough\n[ipv4]"}, "8 to 63"),
        ({"other": "é" * 17}, "up to 32"),
        ({}, "Choose a network"),
    ],
)
def test_what_no_network_could_be_called_is_refused_on_the_page(away, tablet, form, words):
    answer = tablet.post("/wifi", data=form)
    assert (answer.status_code, exchange.JoinRequest.read()) == (422, None)
    assert words in answer.text


def test_a_lost_network_gives_way_to_the_hotspot_and_is_rejoined_once_nobody_uses_that(home):
    router = home.routers.pop("Home")
    assert home.wait(50) == {None}
    home.wait(20)
    home.routers["Home"], home.guests = router, True
    assert home.wait(700) == {"hotspot"}
    home.guests = False
    home.wait(310)
    assert home.on == "Home"


def test_an_unused_hotspot_is_back_soon_after_looking_around(away):
    assert away.wait(310) == {"hotspot", None}
    away.wait(20)
    assert away.on == "hotspot"


def test_nothing_is_joined_or_left_during_a_game_until_it_is_paused(away, table, tablet):
    club = {"name": "Club", "password": "chessboard"}
    table.ask(NewGame(setup=BY_TOUCH))
    assert "A game is being played" in tablet.post("/wifi", data=club).text
    exchange.JoinRequest(network=Network(**club)).write()
    assert away.wait(500) == {"hotspot"}
    table.ask(Pause(paused=True))
    tablet.post("/wifi", data=club)
    assert away.wait(20) == {"Club"}


def test_a_router_that_fails_during_a_game_is_waited_for_until_the_game_is_abandoned(home, table):
    table.ask(NewGame(setup=BY_TOUCH))
    home.routers.clear()
    assert home.wait(500) == {None}
    table.ask(Enter(fields={"player": "red", "card": "gazelle-0"}))
    assert home.wait(590) == {None}
    assert "hotspot" in home.wait(30)


def test_a_game_that_was_left_unfinished_does_not_lock_the_family_out_on_holiday(pi, table):
    pi.boot()
    table.ask(NewGame(setup=BY_TOUCH))
    assert "hotspot" in pi.wait(70)


def test_a_restart_of_the_helper_keeps_the_hotspot_and_drops_a_half_tried_network(away):
    trial = away.folder / "table-companion-trial.nmconnection"
    trial.write_text(Network(name="Club", password="checkerboard").profile("1"))
    away.restart_helper()
    assert away.wait(100) == {"hotspot"}
    assert (trial.exists(), exchange.WifiStatus.read().state) == (False, "hotspot")


def test_the_helper_ignores_a_request_that_is_damaged_or_no_plain_file(away, tmp_path):
    request, elsewhere = exchange.ROOT / exchange.JoinRequest.place, tmp_path / "elsewhere"
    elsewhere.write_text(exchange.JoinRequest(network=Network(name="Club", password="chessboard")).model_dump_json())
    for make in (lambda path: path.write_text('{"network": {'), os.mkfifo, lambda path: path.symlink_to(elsewhere)):
        make(request)
        assert away.wait(3) == {"hotspot"}
        request.unlink()


def test_a_pi_with_no_network_time_takes_the_date_from_the_first_tablet_that_has_one(away, tablet):
    assert "data-wants-date" in page(tablet)
    assert tablet.post("/date", json={"seconds": 0}).status_code == 422
    for seconds in (CHRISTMAS, CHRISTMAS + 99):
        tablet.post("/date", json={"seconds": seconds})
        away.wait(1)
    assert away.date == CHRISTMAS
    assert "data-wants-date" not in page(tablet)


def test_a_pi_with_network_time_keeps_it(home):
    home.has_network_time = True
    exchange.DateRequest(seconds=CHRISTMAS).write()
    home.wait(1)
    assert home.date is None


def test_a_laptop_offers_no_wifi_page(tablet):
    assert "/wifi" not in tablet.get("/pair").text
    assert "its own settings" in tablet.post("/wifi", data={"other": "Club"}).json["error"]

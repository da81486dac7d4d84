from playwright.sync_api import expect

from hardware.wifi.exchange import DateRequest, JoinRequest
from tests.browser.looking import HOSTILE_NAME
from tests.browser.photos import arrive, inspect, press
from tests.hardware.waiting import eventually
from tests.wifi.conftest import pi  # noqa: F401
from tests.wifi.stand_in import Router


def test_a_tablet_on_the_hotspot_lends_its_date_and_joins_a_network_at_the_second_try(serve, visit, pi):  # noqa: F811
    def join(password):
        page.get_by_label(HOSTILE_NAME).tap()
        page.get_by_label("Password", exact=True).fill(password)
        press(page, "Join")
        arrive(page, "Joining")
        assert JoinRequest.read()

    pi.routers = {HOSTILE_NAME: Router("chessboard"), "Guests": Router("", "", 30)}
    pi.boot()
    pi.wait(70)
    page = visit(serve(), "/pair")
    page.get_by_text("Use a phone as the camera").tap()
    inspect(page, "devices")
    assert eventually(DateRequest.read)
    press(page, "Wi-Fi")
    join("checkerboard")
    inspect(page, "joining")
    pi.wait(1)
    press(page, "Wi-Fi")
    expect(page.get_by_role("alert").first).to_contain_text("did not accept the password")
    inspect(page, "wifi")
    join("chessboard")
    pi.wait(10)
    assert (pi.on, bool(pi.date)) == (HOSTILE_NAME, True)

"""One evening in WebKitGTK, the nearest thing to an iPad's Safari that runs here."""

import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.support.wait import WebDriverWait

from companion.table.commands import NewGame
from tests.browser.staging import enter
from tests.table.scripted import RACE, taught_edition


class Tablet:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 30, 0.1, [WebDriverException])

    def find(self, selector):
        return self.wait.until(lambda driver: driver.find_element("css selector", selector), selector)

    def tap(self, selector):
        self.wait.until(lambda driver: driver.find_element("css selector", selector).click() or True, selector)

    def shows(self, piece, place):
        self.find(f'.board [data-piece="{piece}"][data-at="{place}"]')


@pytest.fixture
def tablet(tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("WebKit is missing; `make browser` installs it.")
    port = free_port()
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x960x24", "WebKitWebDriver", f"--port={port}"]
    # Without a graphics card, compositing is done in software, and slowly.
    environment = {**os.environ, "HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "no_proxy": "127.0.0.1"}
    with subprocess.Popen(command, env=environment, start_new_session=True, stderr=subprocess.DEVNULL) as process:
        try:
            WebDriverWait(port, 30, 0.1, [OSError]).until(
                lambda _: not socket.create_connection(("127.0.0.1", port)).close()
            )
            with webdriver.Remote(f"http://127.0.0.1:{port}", options=webdriver.WebKitGTKOptions()) as driver:
                driver.set_window_size(1180, 860)
                yield Tablet(driver)
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def test_webkit_plays_corrects_and_reconnects(serve, tablet):
    served = serve(
        None, lambda table: table.ask(NewGame(setup=RACE.changed(edition=table.shelf.add(taught_edition()))))
    )
    tablet.driver.get(f"http://127.0.0.1:{served.port}/")
    tablet.driver.execute_script("window.faults = []; onerror = (words) => faults.push(words);")
    tablet.tap('[data-choice="lion-1-4"]')
    tablet.find('[data-choice="lion-1-4"][aria-pressed="true"]')
    tablet.tap('[data-place="5"]')
    tablet.shows("red-lion", 5)

    tablet.tap(".moves .move")
    tablet.find(".correcting")
    tablet.tap('[data-place="6"]')
    tablet.tap(".closing .primary")
    tablet.shows("red-lion", 6)

    serve.stop()
    tablet.find("#offline:not([hidden])")
    served = serve(None, lambda table: enter(table, card="hippo-1-2", steps=2), port=served.port)
    tablet.shows("blue-hippo", 5)
    tablet.find("#offline[hidden]")
    assert [move.to for move in served.table.view.match.record.moves] == [6, 5]
    prompt = tablet.find(".prompt")
    assert prompt.get_property("scrollHeight") <= prompt.get_property("clientHeight"), "The prompt is cut off."
    assert tablet.driver.execute_script("return faults") == []
    if folder := os.environ.get("SCREENSHOTS"):
        tablet.driver.save_screenshot(Path(folder) / "webkit.png")

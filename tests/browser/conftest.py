from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from companion.cli.serving import serving
from tests.browser.chromium import PATIENCE_MS, launched
from tests.browser.looking import HOST, TABLET

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`CSP: ${event.violatedDirective} ${event.blockedURI} in ${event.sourceFile}`))"""


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        try:
            chromium = launched(playwright.chromium)
        except Error as error:
            pytest.skip(f"Chromium does not start; `make browser` installs it. {error.message}")
        yield chromium
        chromium.close()


@pytest.fixture
def serve(tmp_path):
    """Starts the whole product on loopback. `serve.stop()` ends it, and the next one finds the same storage."""
    data = tmp_path / "data"
    data.mkdir()
    (data / "settings.toml").write_text(f'host_names = ["{HOST}"]\n')
    with ExitStack() as stack:

        def start(camera=None, prepare=lambda table: None, port=0, pin_factory=None):
            return stack.enter_context(serving(data, port, camera, prepare, host="127.0.0.1", pin_factory=pin_factory))

        start.stop = stack.close
        yield start


@pytest.fixture
def visit(browser, serve):
    """Opens a page on a device of its own. A script error, a breach of the CSP or a 500 fails the test."""
    devices, faults = [], []

    def note_message(message):
        # A refused command is an answer like any other, and a server may be down on purpose.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def note_response(response):
        if response.status == 500 or (response.status == 404 and "/static/" in response.url):
            faults.append(f"{response.status} for {response.url}")

    def open_page(served, path="/", size=TABLET, **options):
        viewport = {"width": size[0], "height": size[1]}
        options = {"has_touch": True, "locale": "en-GB", "reduced_motion": "reduce", **options}
        device = browser.new_context(base_url=f"http://{HOST}:{served.port}", viewport=viewport, **options)
        devices.append(device)
        device.set_default_timeout(PATIENCE_MS)
        device.add_init_script(REPORT_VIOLATIONS)
        page = device.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_message)
        page.on("response", note_response)
        page.goto(path)
        return page

    yield open_page
    for device in devices:
        device.close()
    assert not faults

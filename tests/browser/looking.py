"""What every screen is held to."""

from axe_playwright_python.sync_playwright import Axe

HOST = "table.test"
TABLET, UPRIGHT_TABLET, PHONE = SIZES = (1180, 820), (820, 1180), (390, 844)
HOSTILE_NAME = '<b>Zoë</b> & "李"'


def assert_accessible(page):
    violations = Axe().run(page).response["violations"]
    serious = {
        one["id"]: [(node["html"], node["failureSummary"]) for node in one["nodes"][:3]]
        for one in violations
        if one["impact"] in ("serious", "critical")
    }
    assert not serious, serious


def assert_fits(page, *, whole_on_tablets=False):
    """Nothing scrolls sideways at any of the three sizes; a play screen does not scroll at all on a tablet."""
    before = page.viewport_size
    for size in SIZES:
        page.set_viewport_size({"width": size[0], "height": size[1]})
        width, height = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
        assert width <= size[0], f"{page.url} scrolls sideways at {size}"
        assert height <= size[1] or size == PHONE or not whole_on_tablets, f"{page.url} scrolls at {size}"
    page.set_viewport_size(before)


def assert_fine(play_screen):
    assert_accessible(play_screen)
    assert_fits(play_screen, whole_on_tablets=True)

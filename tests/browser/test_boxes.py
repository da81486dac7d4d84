"""The shelf, and pages that are not there."""

from playwright.sync_api import expect

from tests.browser.photos import arrive, inspect, press
from tests.setup.family import edition_of


def test_a_box_is_looked_at_left_imported_again_and_deleted_by_its_name(serve, visit):
    served = serve()
    exported = served.table.shelf.exported(served.table.shelf.add(edition_of()))
    page = visit(served, "/editions")
    press(page, "Check or change")
    arrive(page, "Try it out")
    press(page, "Leave the box as it was")
    arrive(page, "Your boxes")

    page.locator("[type=file]").set_input_files({"name": "box", "mimeType": "application/zip", "buffer": exported})
    expect(page.get_by_text("This box is on the shelf already, as “Ours”.")).to_be_visible()
    with page.expect_download() as download:
        press(page, "Export")
    assert download.value.suggested_filename == "Ours.edition"
    press(page, "Delete")
    expect(page.get_by_role("dialog", name="Delete “Ours”?")).to_be_visible()


def test_a_page_that_is_not_there_is_one_of_ours_in_the_devices_language(serve, visit):
    page = visit(serve(), "/games/7", locale="de")
    arrive(page, "Entschuldigung")
    page.goto("/nowhere")
    arrive(page, "Entschuldigung")
    inspect(page, "not-found")

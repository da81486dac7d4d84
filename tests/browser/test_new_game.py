"""A new game without a camera, the box's data, and the shelf."""

from playwright.sync_api import expect

from tests.browser.looking import HOSTILE_NAME, PHONE
from tests.browser.photos import arrive, inspect, marks, press
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.family import edition_of, lesson_of, play


def start(page, served):
    press(page, "Start the game")
    page.wait_for_url("/")
    return served.table.view.match


def test_the_family_is_remembered_and_an_unfinished_game_is_kept(serve, visit):
    served = serve()
    page = visit(served, size=PHONE)
    press(page, "Play without a camera")
    arrive(page, "New game")
    page.get_by_label("Blue plays").tap()
    press(page, "Start the game")
    expect(page.locator(".problem")).to_contain_text("two to four")

    page.get_by_label("Name for Yellow").fill(HOSTILE_NAME)
    page.get_by_label("Name for Green").fill("Cleo")
    press(page, "Move Yellow up")
    page.locator(".yellow").get_by_label("Starts").tap()
    page.locator(".green").get_by_label("Hints").tap()
    page.get_by_label("The memory variant").tap()
    page.get_by_label("Secret until the end").tap()
    first = start(page, served)
    assert first.setup.players == ("yellow", "green", "red")
    assert (first.setup.names["yellow"], first.setup.secret, first.setup.hints) == (HOSTILE_NAME, True, ("green",))

    page.goto("/new")
    expect(page.locator(".games")).to_contain_text(HOSTILE_NAME)
    inspect(page, "new-by-touch")
    assert start(page, served).setup == first.setup
    page.goto(f"/games/{first.id}")
    inspect(page, "story-secret")
    press(page, "Carry on")
    page.wait_for_url("/")
    assert served.table.view.match.id == first.id


def test_a_family_mixes_its_rules_and_corrects_a_table(serve, visit):
    served = serve()
    play(served.table, SAVANNAH, {"green": "Ada", "red": "Ben"}, moves=0)
    page = visit(served, "/setup")
    press(page, "Café International Seat")
    arrive(page, "Photograph the board")
    inspect(page, "aim-without-camera")
    press(page, "Our box is different")
    arrive(page, "Your box")
    inspect(page, "cafe-box")
    page.get_by_label("Row 2, column 2", exact=True).tap()
    page.locator("[name=nation]").select_option(label="Netherlands")
    page.get_by_role("checkbox", name="Row 2, column 1").tap()
    inspect(page, "cafe-table")
    press(page, "Save")
    expect(page.get_by_role("heading", name="The tiles")).to_be_visible()
    press(page, "Play this box without a camera")

    arrive(page, "New game")
    page.get_by_label("Published rules").tap()
    page.get_by_text("Mix your own rules").tap()
    page.get_by_label("A leftover joker costs 10").tap()
    inspect(page, "cafe-rules")
    match = start(page, served)
    options, table = match.position.options, match.position.box.tables[0]
    assert (options.two_guests, options.costly_joker, match.setup.names) == (
        True,
        False,
        {"green": "Ada", "red": "Ben"},
    )
    assert (table.nation, table.chairs, match.setup.game) == ("NL", ("r0c1", "r1c2", "r2c1"), CAFE)


def upload(page, words, data):
    page.get_by_label(words).set_input_files({"name": "upload", "mimeType": "application/octet-stream", "buffer": data})


def test_a_box_is_imported_renamed_changed_exported_and_deleted(serve, visit):
    served = serve()
    page = visit(served, "/editions")
    upload(page, "Import a box", b"no edition")
    expect(page.locator(".problem")).to_contain_text("damaged, or is not an edition")
    upload(page, "Import a box", edition_of().to_bytes())
    press(page, "Rename")
    page.get_by_label("Name of this box").fill(HOSTILE_NAME)
    press(page, "Save")
    expect(page.get_by_role("heading", name=HOSTILE_NAME)).to_be_visible()

    press(page, "Check or change")
    expect(page.locator(".peg")).to_have_count(12)
    upload(page, "Try with a photo", lesson_of().photos["empty.jpg"])
    expect(page.locator("[data-when=read] b")).to_have_text("0")
    press(page, "Pawns")
    press(page, "A piece is lost")
    page.get_by_role("checkbox", name="Green's lion").tap()
    inspect(page, "lost")
    press(page, "Close")
    press(page, "The marks are right")
    expect(page.locator(".peg.sure, .peg.unsure").first).to_be_visible()
    assert "green-lion" not in marks(page)
    page.goto("/setup/box")
    inspect(page, "savannah-box")
    page.get_by_label("Hippos start on").fill("4")
    press(page, "Save")
    press(page, "Keep this box")
    arrive(page, "New game")
    assert start(page, served).position.layout["4"] == ("red-hippo", "blue-hippo")

    page.goto("/editions")
    [box] = served.table.shelf.entries()
    with page.expect_download() as download:
        press(page, "Export")
    assert (box.name, download.value.path().read_bytes()) == (HOSTILE_NAME, served.table.shelf.exported(box.id))
    press(page, "Delete")
    page.locator("dialog[open]").get_by_role("button", name="Delete").tap()
    expect(page.get_by_text("The shelf is empty")).to_be_visible()
    with page.expect_download(timeout=90_000) as download:
        press(page, "Savannah Café as PDF")
    assert download.value.path().read_bytes().startswith(b"%PDF")

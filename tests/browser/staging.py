"""The whole product with a referee that says what a test tells it to."""

from playwright.sync_api import expect

from companion.capture.messages import FrameNews
from companion.storage.shelf import Shelf
from companion.table.commands import Enter, NewGame
from tests.browser.fingers import tap_when_loaded
from tests.hardware.films import board
from tests.table.scripted import Script, untaught_edition
from vision.image.pictures import jpeg
from vision.sight import Seen, Sight, Spot

NEVER_OPENED = object()


class Staged:
    def __init__(self, serve, monkeypatch, setup, **server):
        monkeypatch.setattr(Shelf, "load", lambda shelf, key: untaught_edition(key))
        monkeypatch.setattr("companion.capture.camera_thread.CameraThread.start", lambda filming: None)
        self.script, self.t = Script(monkeypatch), 0.0
        self.served = serve(NEVER_OPENED, lambda table: table.ask(NewGame(setup=setup)), **server)
        self.table = self.served.table
        self.see()

    def see(self, *steps, seconds=0.2, places=None, trouble=None, top=None, cards=(), **extras):
        """The table lies so for some seconds."""
        self.script.steps, self.script.extras = steps, extras
        for t in (self.t, self.t + seconds):
            sight = Sight(
                t, places or {"5": Spot()}, {"discards": Spot((Seen(top, 1.0),))} if top else {}, trouble, cards
            )
            self.table.ask(FrameNews(self.table._table.assignment, sight, crop=lambda place: jpeg(board())))
        self.t += seconds


def by_touch(serve, setup, *moves, **server):
    served = serve(None, lambda table: table.ask(NewGame(setup=setup.changed(edition=None, zones={}))), **server)
    for move in moves:
        enter(served.table, **move)
    return served


def enter(table, allow=False, **move):
    table.ask(Enter(fields={"player": table.view.match.turn, **move}, allow=allow))


def tap(page, name):
    tap_when_loaded(page.get_by_role("button", name=name, exact=True))


def choose(page, piece, place=None):
    tap_when_loaded(page.locator(f'[data-choice="{piece}"]'))
    if place:
        expect(page.locator(f'[data-choice="{piece}"]')).to_have_attribute("aria-pressed", "true")
        page.locator(f'[data-place="{place}"]').tap()


def caught_up(page, table):
    expect(page.locator("#screen")).to_have_attribute("data-revision", str(table.view.revision))


def all_say(pages, selector, words):
    for page in pages:
        expect(page.locator(selector)).to_contain_text(words)


def all_show(pages, piece, place):
    for page in pages:
        expect(page.locator(f'.board [data-piece="{piece}"][data-at="{place}"]')).to_be_visible()

"""The family's own box on the page, and remedies as people say them."""

import html
import re

import numpy as np
import pytest

from companion.games.catalogue import GAMES
from companion.games.following import Errand, Foul
from companion.table.commands import NewGame
from companion.table.running import RunningTable
from companion.words import Phrase
from tests.games.playing import play, race
from tests.pages.test_play_pages import STRANGER
from tests.practice.helpers import box_of
from tests.table.scripted import RACE, taught_edition
from vision.image.pictures import decode
from web.app import create_app


@pytest.fixture
def table(tmp_path):
    with RunningTable(tmp_path) as running:
        running.ask(NewGame(setup=RACE.changed(edition=running.shelf.add(taught_edition()))))
        yield running


def track_on(page):
    """Each space as a complex number, with the first at 0 and the last 1 away."""
    points = np.array([complex(int(x), int(y)) for x, y in re.findall(r'translate\((\S+) (\S+)\)" data-stop', page)])
    return (points - points[0]) / abs(points[-1] - points[0])


def printed_track():
    points = np.array([complex(*middle) for middle in box_of(RACE.game).places.values()])
    return (points - points[0]) / abs(points[-1] - points[0])


def pictures_in(page):
    return [html.unescape(address) for address in re.findall(r'href="(/editions/[^"]+)"', page)]


def test_a_stranger_gets_the_taught_layout_and_none_of_its_pictures(table):
    client = create_app(table).test_client()
    paired, unpaired = client.get("/scoreboard").text, client.get("/scoreboard", environ_base=STRANGER).text
    for page in (paired, unpaired):
        assert abs(track_on(page) - printed_track()).max() < 0.05
    assert (len(pictures_in(paired)), pictures_in(unpaired)) == (1 + len(box_of(RACE.game).pieces), [])
    assert client.get(pictures_in(paired)[0], environ_base=STRANGER).status_code == 403


def test_each_pawn_is_drawn_with_its_own_photo(table):
    client = create_app(table).test_client()
    page = client.get("/").text
    for pawn, strongest in (("red-lion", 2), ("blue-hippo", 0)):
        number = re.search(rf'data-piece="{pawn}".*?url\(#face-(\d+)\)', page, re.DOTALL)[1]
        picture = decode(client.get(pictures_in(page)[int(number)]).data, pawn)
        assert picture[len(picture) // 2, 3:8].mean(axis=0).argmax() == strongest


def test_a_device_turns_the_board_and_the_server_keeps_its_choice(table):
    client = create_app(table).test_client()
    kept = client.get("/preferences?turn=90&theme=plaid", environ_base=STRANGER).headers.getlist("Set-Cookie")
    assert [cookie.partition(";")[0] for cookie in kept] == ["turn=90"]
    assert abs(track_on(client.get("/").text) - 1j * printed_track()).max() < 0.05


def test_a_game_whose_box_is_deleted_goes_on_on_the_drawn_board(table):
    client = create_app(table).test_client()
    board = pictures_in(client.get("/").text)[0]
    client.delete(f"/api/editions/{table.view.match.setup.edition}")
    page = client.get("/").text
    assert (len(track_on(page)), pictures_in(page), client.get(board).status_code) == (22, [], 404)


@pytest.mark.parametrize(
    ("move", "words", "arrows"),
    [
        (("lion-1-4", "red-lion", 7), "Move Red's lion one space back.", [("7", "6")]),
        (("lion-1-4", "red-lion", 1), "Move Red's lion 2 spaces forward.", [("1", "3")]),
        (("lion-1-4",), "Move Red's lion 1 to 4 spaces forward.", []),
        (("gazelle-0", "red-gazelle", 4), "Move Red's gazelle 3 spaces back.", [("4", "1")]),
        (("hippo-roar",), "Move Blue's lion 1 to 3 spaces back.", []),
        (
            ("lion-1", "red-hippo", 4),
            "Move Red's hippo one space back. Move Red's lion one space forward.",
            [("4", "3"), ("2", "3")],
        ),
    ],
)
def test_a_remedy_counts_spaces_from_where_the_pawn_stands(move, words, arrows):
    position, move = race(blue_lion=5), play(*move)
    remedy = GAMES[RACE.game].remedies.for_foul(position, Foul("red", position.breach(move), move))
    assert (str(remedy.words), [arrow[1:] for arrow in remedy.arrows]) == (words, arrows)


def test_an_errand_counts_spaces_only_if_its_pawn_is_seen():
    remedies, errand = GAMES[RACE.game].remedies, Errand(Phrase("Put it back."), "2", "red-lion")
    assert str(remedies.for_errand(race(), errand, {"4": ("red-lion",)}).words) == "Move Red's lion 2 spaces back."
    assert str(remedies.for_errand(race(), errand, {"4": ("blue-lion",)}).words).endswith("on its starting space.")

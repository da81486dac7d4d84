"""Each fault of the storage is mended, or is on the page for as long as it lasts."""

import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from companion.table.running import RunningTable
from tests.api.conftest import Caller
from tests.api.test_results import play, record, win


@pytest.fixture(autouse=True)
def _brisk(monkeypatch):
    monkeypatch.setattr("companion.storage.database.LOCK_SECONDS", 0.01)
    monkeypatch.setattr("companion.table.upkeep.UPKEEP_SECONDS", 0.02)
    monkeypatch.setattr("companion.table.upkeep.RETRY_SECONDS", 0.02)


@contextmanager
def running(folder):
    with RunningTable(folder) as table:
        yield Caller(table)


@contextmanager
def full_disk():
    """Not a byte can be written to any file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def notices_become(api, wanted):
    while not wanted(" ".join(map(str, (view := api.table.view).notices))):
        assert api.table.next_view(view, 10) is not view, view.notices


def games_in(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("SELECT count(*) FROM games").fetchone()[0]


def change(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def three_games(folder):
    """Two are finished, and the third is on the table."""
    with running(folder) as api:
        win(api, names={"red": "Anna"})
        win(api, names={"red": "Bert"})
        api.start()
        play(api, "lion-1", 1)
        return api.client.get("/api/games/1.jsonl").text


def test_every_game_is_in_the_one_file_the_moment_it_is_shown(tmp_path):
    with running(tmp_path / "data") as api:
        for _ in range(6):
            win(api)
        assert games_in(shutil.copy(tmp_path / "data" / "games.sqlite", tmp_path)) == 6


def test_a_database_that_is_behind_its_backup_is_noticed_and_never_replaces_it(tmp_path):
    with running(tmp_path) as api:
        win(api)
    behind = (tmp_path / "games.sqlite").read_bytes()
    three_games(tmp_path)
    (tmp_path / "games.sqlite").write_bytes(behind)
    with running(tmp_path) as api:
        assert (api.state["id"], "restored from the latest backup" in str(api.state["notices"])) == (4, True)
    assert games_in(tmp_path / "games.backup.sqlite") == 4


def test_after_another_programs_lock_the_notice_goes_and_the_backups_go_on(tmp_path):
    with running(tmp_path) as api:
        api.start()
        with closing(sqlite3.connect(tmp_path / "games.sqlite")) as other:
            other.execute("BEGIN IMMEDIATE")
            assert api.post("moves", player="red", card="gazelle-0").status_code == 507
            assert api.state["notices"]
        notices_become(api, lambda notices: not notices)
        win(api)
    assert games_in(tmp_path / "games.backup.sqlite") == 2


def test_a_backup_that_cannot_be_made_is_on_the_page_until_it_can(tmp_path):
    (tmp_path / "games.copying.part").mkdir()
    with running(tmp_path) as api:
        notices_become(api, lambda notices: "No backup can be made" in notices)
        (tmp_path / "games.copying.part").rmdir()
        notices_become(api, lambda notices: not notices)


@pytest.mark.parametrize("played_on", [True, False])
def test_a_database_that_is_deleted_during_play_is_written_again_in_full(tmp_path, played_on):
    with running(tmp_path) as api:
        win(api)
        api.start()
        for path in tmp_path.glob("games*.sqlite"):
            path.unlink(missing_ok=True)
        if played_on:
            play(api)
        notices_become(api, lambda notices: "was missing" in notices)
        assert games_in(tmp_path / "games.sqlite") == 2


@pytest.mark.parametrize("damage", [b"", b"rubbish"], ids=["sound", "damaged"])
def test_on_a_full_disk_the_table_starts_shows_its_games_and_goes_on_once_there_is_room(tmp_path, damage):
    three_games(tmp_path)
    with (tmp_path / "games.sqlite").open("r+b") as file:
        file.write(damage)
    with full_disk():
        RunningTable(tmp_path).close()
        table = RunningTable(tmp_path)
        api = Caller(table)
        found = record(api)["Anna"], api.post("undo").status_code, list(tmp_path.glob("damaged-*"))
    with table:
        assert found == ((1, 1), 507, [])
        notices_become(api, lambda notices: "full" not in notices)
        assert play(api)["moves"] == 2
    assert len(list(tmp_path.glob("damaged-*"))) == bool(damage)


@pytest.mark.parametrize(("old", "new"), [(b'"to": 19', b'"to": 18'), (b"Anna", b"Anne"), (b"bookmark", b"bookmarc")])
def test_a_changed_letter_is_mended_from_the_backup_and_never_enters_it(tmp_path, old, new):
    first = three_games(tmp_path)
    change(tmp_path / "games.sqlite", old, new)
    with running(tmp_path) as api:
        assert api.client.get("/api/games/1.jsonl").text == first
        assert api.post("games/1/reopen").status_code == 200
        notices_become(api, lambda notices: "damaged-1" in notices)
        assert record(api) == {"Anna": (1, 1), "Bert": (1, 1), "Blue": (0, 2)}
    assert not any(new in path.read_bytes() for path in tmp_path.glob("games*.sqlite"))


def test_a_game_that_no_backup_can_mend_takes_no_other_with_it(tmp_path):
    three_games(tmp_path)
    for path in tmp_path.glob("games*.sqlite"):
        path.write_bytes(path.read_bytes().replace(b'"Anna"', b'"An\xffa"'))
    with running(tmp_path) as api:
        assert api.post("games/1/reopen").status_code == 404
        assert "could not be mended: 1." in api.state["notices"][0]
        assert [api.client.get(page).status_code for page in ("/", "/history", "/games/2")] == [200] * 3
        assert (record(api), play(api)["moves"]) == ({"Bert": (1, 1), "Blue": (0, 1)}, 2)

"""What a release stored opens whole.

`release-0.1.0/data` was written by that release's own code, with a practice box whose photos were given a made-up
GPS position, and `shown.json` holds what it answered. Families have such folders: never write these again.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.storage.pairing import Pairing
from companion.table.running import RunningTable
from tests.api.conftest import Caller
from tests.api.test_leaks import places_in
from vision.image.pictures import decode
from vision.still import read_photo

RELEASE = Path(__file__).with_name("release-0.1.0")
SHOWN = json.loads((RELEASE / "shown.json").read_text(encoding="utf-8"))


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(RELEASE / "data", tmp_path / "data")


def assert_every_game_is_as_it_was(api):
    for number, lines in SHOWN["games"].items():
        exported = api.client.get(f"/api/games/{number}.jsonl").text.splitlines()
        for was, now in zip(map(json.loads, lines), map(json.loads, exported), strict=True):
            now |= now.get("provisional", {})
            assert {key: now[key] for key in was} == was
        assert api.client.get(f"/games/{number}").status_code == 200


def test_its_games_its_box_and_its_tablet_are_all_there(data):
    [file] = data.glob("editions/*")
    assert all(places_in(file.read_bytes()))
    with RunningTable(data) as table:
        api = Caller(table)
        assert {key: api.state[key] for key in SHOWN["state"]} == SHOWN["state"]
        assert_every_game_is_as_it_was(api)
        results = api.client.get("/api/results.csv").data.decode("utf-8-sig").splitlines()
        # The latest finished game still waits for its leftover tiles, so its result is not given.
        assert results[3:] == SHOWN["results"][3:]
        assert {(one.game, one.name): (one.won, one.played) for one in table.log.tallies() if not one.rival} == {
            ("savannah-cafe", "Anna"): (1, 2),
            ("savannah-cafe", "Zoë"): (1, 2),
            ("cafe-international", "Anna"): (1, 1),
            ("cafe-international", "Zoë"): (0, 1),
        }
        assert api.post("moves", player=api.state["turn"], card="gazelle-0").status_code == 200

        assert api.client.get("/api/editions").json == SHOWN["editions"]
        assert not any(places_in(file.read_bytes()))
        edition = table.shelf.load(file.stem)
        assert set(read_photo(edition, decode(edition.photos["empty.jpg"], "empty")).places) == set(
            map(str, range(1, 23))
        )
    assert Pairing(data).device_with(SHOWN["cookie"]).name == "Kitchen"


def test_the_hands_that_it_noted_change_nobodys_hand_size(data):
    with RunningTable(data) as table:
        *_, before, after = table.log.match(2).record.positions
    assert [hand.known for hand in after.hands.values()] != [hand.known for hand in before.hands.values()]
    assert [hand.size for hand in after.hands.values()] == [hand.size for hand in before.hands.values()]


def test_its_two_players_of_one_name_are_two_people(data):
    with RunningTable(data) as table:
        api = Caller(table)
        api.post("games/4/reopen")
        api.post("hands", hands={"red": ["IT-m"], "blue": []})
        sams = {one.name: one.won for one in table.log.tallies() if one.name.startswith("Sam") and not one.rival}
        assert sams == {"Sam": 0, "Sam (2)": 1}


def test_a_letter_that_changed_before_the_upgrade_is_mended_from_its_backup(data):
    with closing(sqlite3.connect(data / "games.sqlite")) as file, file:
        assert file.execute("UPDATE events SET data = replace(data, 'lion-1-4', 'lion-1-5') WHERE match = 1").rowcount
    with RunningTable(data) as table:
        assert_every_game_is_as_it_was(Caller(table))


@pytest.mark.parametrize("kept", [1, 0.5, 0], ids=["whole", "halved", "emptied"])
def test_the_games_in_its_write_ahead_log_outlast_the_loss_of_that_file(data, tmp_path, kept):
    """As after a kill: the file itself has only the first game, and the others are in the log beside it."""
    with closing(sqlite3.connect(data / "games.sqlite")) as file:
        file.executescript("""DELETE FROM events WHERE match > 1; DELETE FROM games WHERE id > 1;
            UPDATE notes SET value = '[25, 1]' WHERE key = 'bookmark'; PRAGMA wal_checkpoint(TRUNCATE);""")
        with closing(sqlite3.connect(data / "games.backup.sqlite")) as backup:
            backup.backup(file)
        killed = shutil.copytree(data, tmp_path / "killed", ignore=shutil.ignore_patterns("*-shm"))
    log = (killed / "games.sqlite-wal").read_bytes()
    (killed / "games.sqlite-wal").write_bytes(log[: int(kept * len(log))])
    with RunningTable(killed) as table:
        assert_every_game_is_as_it_was(Caller(table))
        assert bool(table.view.notices) == (kept < 1)

"""Nothing is lost: kills, damage, a full disk, a jumping clock, a second instance, another version."""

import json
import os
import random
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from companion.errors import BadInputError
from companion.games.following import Doubt
from companion.storage.backups import BACKUPS
from companion.storage.database import FILE_NAME, Database
from companion.storage.errors import CannotSaveError
from companion.storage.log import Log
from companion.table import commands as ask
from companion.table.running import RunningTable
from companion.words import Phrase
from tests.games.playing import SAVANNAH, play
from tests.table.scripted import BY_TOUCH, RACE, Evening

HERE = Path(__file__).parent
KILLS = int(os.environ.get("KILLS", 3))


def test_a_kill_at_any_moment_loses_no_move_that_was_shown(tmp_path):
    luck, shown = random.Random(0), []
    for seed in range(KILLS):
        command = [sys.executable, "-m", "tests.table.player_to_kill", tmp_path, str(seed)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=HERE.parents[1]) as player:
            first = player.stdout.readline()
            time.sleep(luck.uniform(0, 0.1))
            player.kill()
            shown += [json.loads(first), *(json.loads(line) for line in player.stdout if line.endswith("\n"))]
    with closing(Database(tmp_path)) as database:
        games = {number: Log(database).match(number).record.moves for number in {move[0] for move in shown}}
    assert [games[number][index] for number, index, _ in shown] == [SAVANNAH.restored(move) for *_, move in shown]
    assert not list(tmp_path.glob("damaged-*"))


def backed_up_after_one_move_of_two(evening):
    tonight = evening(BY_TOUCH)
    tonight.touch()
    tonight.log.database.back_up()
    tonight.touch("lion-1", 1)
    tonight.log.database.close()


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"", id="emptied"),
        pytest.param(lambda data: data[: len(data) // 3], id="cut short"),
        pytest.param(lambda data: b"\xa5" * 200 + data[200:], id="header"),
        pytest.param(lambda data: data[:4096] + b"\xa5" * (len(data) - 4096), id="pages"),
        pytest.param(lambda data: data.replace(b'"to": 3', b'"to": \xff'), id="a move's text"),
    ],
)
def test_a_damaged_database_is_set_aside_untouched_and_the_backup_restored(evening, tmp_path, damage):
    backed_up_after_one_move_of_two(evening)
    damaged = damage((tmp_path / FILE_NAME).read_bytes())
    (tmp_path / FILE_NAME).write_bytes(damaged)
    tonight = evening()
    assert tonight.shown.moves == 1
    assert "kept in damaged-1. What was lost is restored from the latest backup." in str(tonight.table.view.notices[0])
    assert (tmp_path / "damaged-1" / FILE_NAME).read_bytes() == damaged
    assert tonight.touch().moves == 2
    assert tonight.table.handle(ask.DismissNotices()).notices == ()


def test_a_damaged_backup_gives_way_to_the_older_one(evening, tmp_path):
    backed_up_after_one_move_of_two(evening)
    evening().log.database.back_up()
    for name in (FILE_NAME, f"{FILE_NAME}-wal", BACKUPS[0]):
        (tmp_path / name).write_bytes(b"rubbish" * 999)
    assert evening().shown.moves == 1


def test_with_no_backup_the_table_starts_afresh_and_says_so(evening, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 999)
    tonight = evening(BY_TOUCH)
    assert "There was no backup." in str(tonight.table.view.notices[0])


def test_damage_that_only_the_full_check_finds_costs_no_move_of_the_game_on_the_table(evening, tmp_path):
    backed_up_after_one_move_of_two(evening)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        [page] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'tallies'").fetchone()
    with (tmp_path / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)
    with RunningTable(tmp_path) as table:
        while not (view := table.view).notices:
            assert table.next_view(view, 20) is not view
        assert table.log.tallies() == []
    assert evening().shown.moves == 2


def limit_pages(tonight, pages):
    """SQLite then fails exactly as it does on a full disk. It never goes below the present size."""
    with tonight.log.database.reading() as connection:
        connection.execute(f"PRAGMA max_page_count = {pages}")


def test_on_a_full_disk_a_move_is_refused_rather_than_shown_and_lost(evening):
    tonight = evening(BY_TOUCH)
    limit_pages(tonight, 1)
    with pytest.raises(CannotSaveError):  # noqa: PT012
        for _ in range(500):
            tonight.touch()
    assert tonight.table.view.notices == (CannotSaveError.WORDS,)
    assert evening().shown == tonight.shown
    limit_pages(tonight, 10_000)
    assert tonight.touch() == evening().shown
    assert tonight.table.view.notices == ()


def test_what_the_camera_saw_on_a_full_disk_is_booked_once_there_is_room(evening):
    tonight = evening(RACE)
    steps = [play("gazelle-0", player=player) for player in ("red", "blue") * 60]
    limit_pages(tonight, 1)
    doubt = Doubt(119, Phrase("Which?"), "discards", (steps[119],))
    assert tonight.see(*steps, doubts=(doubt,), seconds=2).moves == 0
    limit_pages(tonight, 10_000)
    assert (tonight.see(*steps).moves, str(tonight.shown.question.words)) == (120, "Which?")


def test_a_clock_that_jumps_back_reorders_nothing(evening):
    days = (datetime(2030, 1, 9, tzinfo=UTC) - timedelta(days=day) for day in range(9))
    tonight = evening(BY_TOUCH, now=lambda: next(days))
    tonight.do(ask.Rematch())
    assert [(one.id, one.started[:10]) for one in tonight.log.summaries(ended=False)] == [
        (2, "2030-01-08"),
        (1, "2030-01-09"),
    ]
    assert evening().shown.id == 2


def test_a_second_instance_says_that_one_is_running(tmp_path):
    with RunningTable(tmp_path), pytest.raises(BadInputError, match="already running"):
        RunningTable(tmp_path)
    RunningTable(tmp_path).close()


def test_a_newer_database_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 3")
    before = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(BadInputError, match="newer Table Companion"):
        RunningTable(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == before


def test_a_database_of_version_1_opens(evening, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.executescript((HERE / "games-version-1.sql").read_text())
    tonight = evening()
    assert [str(told.words) for told in tonight.shown.story] == [
        "Red's lion goes from 2 to 4.",
        "Blue's gazelle grazes.",
    ]
    assert str(tonight.shown.question.words) == "Did Blue graze?"
    assert tonight.log.match(1).position.scores == {"red": -5, "blue": 1}
    assert tonight.table.view.notices == ()


def test_the_record_and_a_page_of_games_take_no_more_work_as_games_add_up(script):
    tonight, work = Evening(None, script, BY_TOUCH), []
    for _ in range(2):
        for _ in range(12):
            tonight.win()
            tonight.do(ask.Rematch())
        instructions = []
        with tonight.log.database.reading() as connection:
            connection.set_progress_handler(lambda count=instructions: count.append(1), 1)
            tonight.log.tallies()
            tonight.log.summaries(ended=True, limit=5)
            tonight.log.match(tonight.log.bookmark()[1])
            connection.set_progress_handler(None, 1)
        work.append(len(instructions))
    assert 0 < work[1] <= work[0]

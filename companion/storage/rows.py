"""Games and notes as rows. SQLite checks its own structure but not the text in it, so each has a checksum."""

import json
import zlib
from dataclasses import asdict
from sqlite3 import Connection
from typing import Any, NamedTuple

from companion.storage.errors import DamagedError, NotFoundError, intact
from companion.storage.match import Event, Match
from companion.storage.results import Summary, count_result
from companion.words import Phrase

_TEXT_OF_A_GAME = """
SELECT CAST(id || ended || summary || draft || (
    SELECT group_concat(number || kind || data) FROM (SELECT * FROM events WHERE match = :id ORDER BY number)
) AS BLOB), checksum FROM games WHERE id = :id"""


class Bookmark(NamedTuple):
    revision: int = 0
    game: int | None = None
    """The one on the table."""


def game_ids(connection: Connection) -> set[int]:
    """Also of a game of which only events are left."""
    return {number for [number] in connection.execute("SELECT id FROM games UNION SELECT match FROM events")}


def last_id(connection: Connection) -> int:
    """The highest that was ever given."""
    [last] = connection.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = 'games'").fetchone()
    return int(last or 0)


def has_game(connection: Connection, number: int) -> bool:
    return connection.execute("SELECT 1 FROM games WHERE id = ?", (number,)).fetchone() is not None


def check_game(connection: Connection, number: int) -> None:
    row = connection.execute(_TEXT_OF_A_GAME, {"id": number}).fetchone()
    if row is None:
        raise NotFoundError(Phrase("There is no such game. It may have been deleted."))
    if row[0] is None or zlib.crc32(row[0]) != row[1]:
        raise DamagedError


def read_game(connection: Connection, number: int) -> Match:
    """Unchecked."""
    [draft] = connection.execute("SELECT draft FROM games WHERE id = ?", (number,)).fetchone()
    rows = connection.execute("SELECT kind, data FROM events WHERE match = ? ORDER BY number", (number,)).fetchall()
    with intact():
        match = Match.folded(number, [Event(kind, json.loads(data)) for kind, data in rows], json.loads(draft))
        match.record  # noqa: B018  Playing the draft is part of the check.
        return match


def read_summary(connection: Connection, number: int) -> Summary:
    check_game(connection, number)
    [summary] = connection.execute("SELECT summary FROM games WHERE id = ?", (number,)).fetchone()
    return Summary(**json.loads(summary))


def write_game(connection: Connection, match: Match) -> tuple[Event, ...]:
    """Returns the events that were not stored before."""
    if has_game(connection, match.id):
        count_result(connection, read_summary(connection, match.id), -1)
    else:
        connection.execute("INSERT INTO games VALUES (?, 0, '', '', NULL)", (match.id,))
    [stored] = connection.execute("SELECT count(*) FROM events WHERE match = ?", (match.id,)).fetchone()
    news = match.events[stored:]
    rows = [(match.id, number, kind, json.dumps(data)) for number, (kind, data) in enumerate(news, start=stored)]
    connection.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)
    count_result(connection, summarise(connection, match), 1)
    return news


def summarise(connection: Connection, match: Match) -> Summary:
    """Bring all that stands beside a game's events up to date, its checksum last."""
    summary, draft = Summary.of(match), [match.game.stored(step) for step in match.draft]
    connection.execute(
        "UPDATE games SET ended = ?, summary = ?, draft = ? WHERE id = ?",
        (match.ended, json.dumps(asdict(summary)), json.dumps(draft), match.id),
    )
    seal(connection, match.id)
    return summary


def seal(connection: Connection, number: int) -> None:
    """Give a game the checksum of what is now stored of it."""
    text, _ = connection.execute(_TEXT_OF_A_GAME, {"id": number}).fetchone()
    connection.execute("UPDATE games SET checksum = ? WHERE id = ?", (zlib.crc32(text), number))


def read_note(connection: Connection, key: str) -> Any:
    row = connection.execute("SELECT value, checksum FROM notes WHERE key = ?", (key,)).fetchone()
    if row and zlib.crc32(f"{key}{row[0]}".encode()) != row[1]:
        raise DamagedError
    return json.loads(row[0]) if row else None


def write_note(connection: Connection, key: str, value: object) -> None:
    text = json.dumps(value)
    connection.execute(
        "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", (key, text, zlib.crc32(f"{key}{text}".encode()))
    )


def note_keys(connection: Connection) -> list[str]:
    return [key for [key] in connection.execute("SELECT key FROM notes")]


def read_bookmark(connection: Connection) -> Bookmark:
    return Bookmark(*read_note(connection, "bookmark") or ())

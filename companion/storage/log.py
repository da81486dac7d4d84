"""The stored games: each one's events, only ever added to, with its draft and a summary beside them."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from companion.errors import BadInputError
from companion.storage.database import Database
from companion.storage.errors import DamagedError, NotFoundError
from companion.storage.match import Event, Match
from companion.storage.results import Summary, Tally, count_result, read_tallies
from companion.storage.setup import Setup
from companion.words import Phrase

NO_ID = 2**63 - 1
"""Above every id that SQLite gives."""


class Log:
    """Only the table writes. Any thread may read."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def bookmark(self) -> tuple[int, int | None]:
        """The revision, and the game that is on the table."""
        with _intact():
            revision, number = self._note("bookmark") or (0, None)
            return int(revision), number and int(number)

    def next_id(self) -> int:
        with self.database.reading() as connection:
            [last] = connection.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = 'games'").fetchone()
        return int(last or 0) + 1

    def save(self, match: Match, revision: int) -> None:
        """Store what is new of a game, and that it is the one on the table."""
        self.database.write(lambda connection: _save(connection, match, revision))

    def delete(self, number: int, revision: int, current: int | None) -> None:
        def change(connection: sqlite3.Connection) -> None:
            if not (summary := _summary(connection, number)):
                raise _no_such_game()
            count_result(connection, summary, -1)
            connection.execute("DELETE FROM games WHERE id = ?", (number,))
            _keep(connection, "bookmark", (revision, current))

        self.database.write(change)

    def match(self, number: int) -> Match:
        with self.database.reading() as connection:
            draft = connection.execute("SELECT draft FROM games WHERE id = ?", (min(number, NO_ID),)).fetchone()
            if draft is None:
                raise _no_such_game()
            rows = connection.execute("SELECT kind, data FROM events WHERE match = ? ORDER BY number", (number,))
            stored = rows.fetchall()
        with _intact():
            match = Match.folded(number, [Event(kind, json.loads(data)) for kind, data in stored], json.loads(draft[0]))
            match.record  # noqa: B018  Playing the draft is part of the check.
            return match

    def summaries(self, *, ended: bool, before: int = NO_ID, limit: int = 50) -> list[Summary]:
        """One page of games, latest first. The next page is `before` the last id of this one."""
        query = "SELECT summary FROM games WHERE ended = ? AND id < ? ORDER BY id DESC LIMIT ?"
        with self.database.reading() as connection:
            rows = connection.execute(query, (ended, min(before, NO_ID), limit)).fetchall()
        with _intact():
            return [Summary(**json.loads(summary)) for [summary] in rows]

    def results(self) -> Iterator[Summary]:
        """Every game that has ended, a page at a time, so that play need not wait for an export."""
        before = NO_ID
        while page := self.summaries(ended=True, before=before, limit=200):
            yield from page
            before = page[-1].id

    def tallies(self) -> list[Tally]:
        with self.database.reading() as connection:
            return read_tallies(connection)

    def remembered(self, game: str | None = None) -> Setup | None:
        """How the family last set up this game, or any game. It outlives the deletion of games."""
        with _intact():
            kept = self._note(f"setup of {game or self._note('latest game')}")
            return Setup.model_validate(kept) if kept else None

    def _note(self, key: str) -> Any:
        with self.database.reading() as connection:
            row = connection.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
        return json.loads(row[0]) if row else None


def _save(connection: sqlite3.Connection, match: Match, revision: int) -> None:
    old, summary = _summary(connection, match.id), Summary.of(match)
    draft = json.dumps([match.game.stored(step) for step in match.draft])
    connection.execute(
        """INSERT INTO games VALUES (?, ?, ?, ?) ON CONFLICT (id)
           DO UPDATE SET ended = excluded.ended, summary = excluded.summary, draft = excluded.draft""",
        (match.id, match.ended, json.dumps(asdict(summary)), draft),
    )
    [stored] = connection.execute("SELECT count(*) FROM events WHERE match = ?", (match.id,)).fetchone()
    news = match.events[stored:]
    rows = [(match.id, number, kind, json.dumps(data)) for number, (kind, data) in enumerate(news, start=stored)]
    connection.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)
    if old:
        count_result(connection, old, -1)
    count_result(connection, summary, 1)
    _keep(connection, "bookmark", (revision, match.id))
    if any(event.kind in ("started", "setup") for event in news):
        setup = match.setup.changed(zones={}, zones_in_pixels=False) if match.setup.zones_in_pixels else match.setup
        _keep(connection, f"setup of {setup.game}", setup.model_dump(mode="json"))
        _keep(connection, "latest game", setup.game)


def _summary(connection: sqlite3.Connection, number: int) -> Summary | None:
    row = connection.execute("SELECT summary FROM games WHERE id = ?", (number,)).fetchone()
    with _intact():
        return Summary(**json.loads(row[0])) if row else None


def _keep(connection: sqlite3.Connection, key: str, value: object) -> None:
    connection.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, json.dumps(value)))


def _no_such_game() -> NotFoundError:
    return NotFoundError(Phrase("There is no such game. It may have been deleted."))


@contextmanager
def _intact() -> Iterator[None]:
    """SQLite checks its own structure, but not the text that it holds."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise DamagedError from error
    except BadInputError as error:
        raise (DamagedError() if type(error) is BadInputError else error) from error

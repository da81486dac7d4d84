"""Copies of the database, held in memory: checking one, and piecing a sound one together from several."""

import math
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection

from companion.storage import rows
from companion.storage.errors import DamagedError, NotFoundError, explained, intact
from companion.storage.results import Tally, read_tallies, recount
from companion.storage.schema import VERSION, upgrade, version_of
from companion.storage.setup import person


class Copy:
    """In the present format, with a verdict on each of its parts. `DamagedError` if nothing of it can be read."""

    def __init__(self, source: Connection) -> None:
        self.connection = copy = in_memory()
        with explained():
            version_of(source)  # This fails on another program's lock, for which `backup` would wait without end.
            source.backup(copy)
            if not 0 < version_of(copy) <= VERSION:
                raise DamagedError
            upgrade(copy)

    def is_sound(self) -> bool:
        """Whether it passes SQLite's check and every checksum, and its record is what its games add up to."""
        with suppress(DamagedError, NotFoundError), explained(), intact():
            for key in rows.note_keys(self.connection):
                rows.read_note(self.connection, key)
            summaries = [rows.read_summary(self.connection, number) for number in sorted(self.ids())]
            with closing(in_memory()) as scratch:
                upgrade(scratch)
                recount(scratch, summaries)
                return self.is_whole() and _record(self.connection) == _record(scratch)
        return False

    def is_whole(self) -> bool:
        """By SQLite's own check. If so, a game that it lacks was deleted, not lost."""
        with suppress(DamagedError), explained():
            return self.connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return False

    def revision(self) -> float:
        """If that cannot be read, this copy may be the latest of all."""
        with suppress(DamagedError), explained():
            return rows.read_bookmark(self.connection).revision
        return math.inf

    def ids(self) -> set[int]:
        with suppress(DamagedError), explained():
            return rows.game_ids(self.connection)
        return set()

    def sound_games(self) -> dict[int, int]:
        """The number of events in each game that matches its checksum."""
        lengths = {}
        for number in self.ids():
            with suppress(DamagedError, NotFoundError), explained():
                rows.check_game(self.connection, number)
                query = "SELECT count(*) FROM events WHERE match = ?"
                [lengths[number]] = self.connection.execute(query, (number,)).fetchone()
        return lengths


@dataclass(frozen=True)
class Pieced:
    connection: Connection
    used: frozenset[Copy]
    """The copies that gave a game."""
    lost: int
    """Games of which no copy is sound."""


def pieced_together(copies: Iterable[Copy]) -> Pieced:
    """Each game from the copy that has most of it. Among copies of one revision, the first is preferred."""
    latest_first = sorted(copies, key=lambda copy: -copy.revision())
    wanted: set[int] = set()
    for copy in latest_first:
        wanted |= copy.ids()
        if copy.is_whole() and math.isfinite(copy.revision()):
            break
    sound = {copy: copy.sound_games() for copy in latest_first}
    fresh, sources = in_memory(), {}
    upgrade(fresh)
    with fresh:
        for number in sorted(wanted):
            if lengths := {copy: games[number] for copy, games in sound.items() if number in games}:
                sources[number] = max(lengths, key=lengths.__getitem__)
                _copy_game(sources[number].connection, fresh, number)
        recount(fresh, (rows.read_summary(fresh, number) for number in sources))
        _copy_notes(latest_first, fresh)
    return Pieced(fresh, frozenset(sources.values()), len(wanted) - len(sources))


def in_memory() -> Connection:
    return sqlite3.connect(":memory:", check_same_thread=False)


def _record(connection: Connection) -> set[Tally]:
    return {replace(one, name=person(one.name), rival=person(one.rival)) for one in read_tallies(connection)}


def _copy_game(source: Connection, target: Connection, number: int) -> None:
    game = source.execute("SELECT * FROM games WHERE id = ?", (number,))
    target.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?)", game)
    events = source.execute("SELECT * FROM events WHERE match = ?", (number,))
    target.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", events)


def _copy_notes(latest_first: Sequence[Copy], target: Connection) -> None:
    """And the last id, so that a new game never takes that of a lost one."""
    last = rows.last_id(target)
    for copy in reversed(latest_first):
        with suppress(DamagedError), explained(), intact():
            last = max(last, rows.last_id(copy.connection))
            for key in rows.note_keys(copy.connection):
                with suppress(DamagedError), explained():
                    rows.write_note(target, key, rows.read_note(copy.connection, key))
    target.execute("DELETE FROM sqlite_sequence")
    target.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (last,))
    revision, game = rows.read_bookmark(target)
    rows.write_note(target, "bookmark", (revision, game if game and rows.has_game(target, game) else None))

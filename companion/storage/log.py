"""The stored games: each one's events, only ever added to, with its draft and a summary beside them."""

from collections.abc import Iterator
from contextlib import suppress
from sqlite3 import Connection

from companion.storage import rows
from companion.storage.database import Database
from companion.storage.errors import DamagedError
from companion.storage.match import Event, Match
from companion.storage.merging import merge_names
from companion.storage.results import Summary, Tally, count_result, read_tallies, recorded_names
from companion.storage.rows import Bookmark
from companion.storage.setup import Setup

NO_ID = 2**63 - 1
"""Above every id that SQLite gives."""


class Log:
    """Only the table writes. Any thread may read."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def bookmark(self) -> Bookmark:
        with self.database.reading() as connection:
            return rows.read_bookmark(connection)

    def keep_bookmark(self, bookmark: Bookmark) -> None:
        self.database.write(lambda connection: rows.write_note(connection, "bookmark", bookmark))

    def next_id(self) -> int:
        with self.database.reading() as connection:
            return rows.last_id(connection) + 1

    def save(self, match: Match, revision: int) -> None:
        """Store what is new of a game, and that it is the one on the table."""

        def change(connection: Connection) -> None:
            if any(map(_changes_the_setup, rows.write_game(connection, match))):
                _remember(connection, match.setup_to_repeat)
            rows.write_note(connection, "bookmark", Bookmark(revision, match.id))

        self.database.write(change)

    def delete(self, number: int, bookmark: Bookmark) -> None:
        def change(connection: Connection) -> None:
            count_result(connection, rows.read_summary(connection, number), -1)
            connection.execute("DELETE FROM games WHERE id = ?", (number,))
            rows.write_note(connection, "bookmark", bookmark)

        self.database.write(change)

    def merge_names(self, name: str, into: str, bookmark: Bookmark) -> None:
        def change(connection: Connection) -> None:
            merge_names(connection, name, into)
            rows.write_note(connection, "bookmark", bookmark)

        self.database.write(change)

    def match(self, number: int) -> Match:
        with self.database.reading() as connection:
            rows.check_game(connection, min(number, NO_ID))
            return rows.read_game(connection, number)

    def summaries(self, *, ended: bool, before: int = NO_ID, limit: int = 50) -> list[Summary]:
        """One page of games, latest first. The next page is `before` the last id of this one."""
        query = "SELECT id FROM games WHERE ended = ? AND id < ? ORDER BY id DESC LIMIT ?"
        with self.database.reading() as connection:
            page = connection.execute(query, (ended, min(before, NO_ID), limit)).fetchall()
            return [rows.read_summary(connection, number) for [number] in page]

    def results(self) -> Iterator[Summary]:
        """Every game that has ended, a page at a time, so that play need not wait for an export."""
        before = NO_ID
        while page := self.summaries(ended=True, before=before, limit=200):
            yield from page
            before = page[-1].id

    def tallies(self) -> list[Tally]:
        with self.database.reading() as connection:
            return read_tallies(connection)

    def coached(self, limit: int) -> list[Summary]:
        """The latest finished games in which someone answered the coach, latest first."""
        query = """SELECT id FROM games WHERE ended AND summary LIKE '%"recall": {"%' ORDER BY id DESC LIMIT ?"""
        with self.database.reading() as connection:
            return [
                rows.read_summary(connection, number) for [number] in connection.execute(query, (limit,)).fetchall()
            ]

    def recorded_names(self, setup: Setup) -> dict[str, str]:
        """By player, as the family's record spells them."""
        with self.database.reading() as connection:
            return recorded_names(connection, {player: setup.recorded_name(player) for player in setup.players})

    def remembered(self, game: str | None = None) -> Setup | None:
        """How the family last set up this game, or any game. It outlives the deletion of games."""
        with suppress(DamagedError), self.database.reading() as connection:
            kept = rows.read_note(connection, f"setup of {game or rows.read_note(connection, 'latest game')}")
            return Setup.model_validate(kept) if kept else None
        return None


def _changes_the_setup(event: Event) -> bool:
    if event.kind == "played":
        return event.data["step"] in ("players-changed", "rule-changed")
    return event.kind in ("started", "setup", "renamed") or "by" in event.data


def _remember(connection: Connection, setup: Setup) -> None:
    setup = setup.changed(zones={}, zones_in_pixels=False) if setup.zones_in_pixels else setup
    rows.write_note(connection, f"setup of {setup.game}", setup.model_dump(mode="json"))
    rows.write_note(connection, "latest game", setup.game)

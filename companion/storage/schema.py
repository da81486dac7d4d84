"""The database's tables, and the way to them from each earlier format."""

import json
from contextlib import suppress
from sqlite3 import Connection

from companion.storage import rows
from companion.storage.errors import DamagedError, explained, intact
from companion.storage.match import Match
from companion.storage.results import recount
from companion.storage.setup import Setup

VERSION = 2

_FORMAT_1 = """
CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT, ended INTEGER NOT NULL, summary TEXT NOT NULL, draft TEXT NOT NULL);
CREATE INDEX games_by_end ON games (ended, id);
CREATE TABLE events (
    match INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
    kind TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (match, number)) WITHOUT ROWID;
CREATE TABLE scores (
    match INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, game TEXT NOT NULL,
    name TEXT NOT NULL, score INTEGER NOT NULL);
CREATE INDEX scores_by_match ON scores (match);
CREATE INDEX scores_by_name ON scores (game, name, score);
CREATE TABLE tallies (
    game TEXT NOT NULL, name TEXT NOT NULL, rival TEXT NOT NULL, played INTEGER NOT NULL, won INTEGER NOT NULL,
    PRIMARY KEY (game, name, rival));
"""
_FORMAT_2 = """
ALTER TABLE games ADD COLUMN checksum INTEGER;
ALTER TABLE notes ADD COLUMN checksum INTEGER;
"""


def version_of(connection: Connection) -> int:
    """0 for an empty file."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def upgrade(connection: Connection) -> None:
    """To the present format, in one transaction. What makes no sense gets no checksum, and so counts as damaged."""
    if (version := version_of(connection)) == VERSION:
        return
    with connection:
        connection.executescript(f"BEGIN; {'' if version else _FORMAT_1} {_FORMAT_2} PRAGMA user_version = {VERSION};")
        summaries = []
        for number in sorted(rows.game_ids(connection)):
            with suppress(DamagedError), explained(), intact():
                summaries.append(rows.summarise(connection, _told_in_full(rows.read_game(connection, number))))
        recount(connection, summaries)
        for key in rows.note_keys(connection):
            with suppress(DamagedError), explained(), intact():
                [text] = connection.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
                rows.write_note(connection, key, _sensible(key, json.loads(text)))


def _told_in_full(match: Match) -> Match:
    """A changed letter in a piece's name shows only when its move is put into words."""
    for before, step in zip(match.record.positions, match.record.steps, strict=False):
        match.setup.voice.say(match.game.words(before, step))
        match.game.notation(before, step)
    match.game.facts(match.position)
    return match


def _sensible(key: str, note: object) -> object:
    if key.startswith("setup of "):
        Setup.model_validate(note).start()
    return note

"""The family's record. It is kept up to date as games end, so that reading it never walks through the games."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from companion.storage.match import Match

EVERYONE = ""
"""The rival of a tally that counts all of a player's games."""


@dataclass(frozen=True)
class Summary:
    id: int
    game: str
    started: str
    names: Mapping[str, str]
    """By player, in turn order."""
    moves: int
    ended: bool
    winners: list[str]
    scores: Mapping[str, int] | None
    """Of a game that has ended, and has points."""

    @classmethod
    def of(cls, match: Match) -> Self:
        setup, position, ended = match.setup, match.position, match.ended
        names = {player: setup.name_of(player) for player in setup.players}
        result = (list(position.winners), position.final_scores) if ended else ([], None)
        return cls(match.id, setup.game, match.started, names, len(match.record.moves), ended, *result)


@dataclass(frozen=True)
class Tally:
    game: str
    name: str
    rival: str
    played: int
    won: int
    """Against a rival: the games that this player won and the rival did not."""
    best: int | None


def count_result(connection: sqlite3.Connection, summary: Summary, sign: int) -> None:
    """Add a game that has ended to the record, or with a `sign` of -1 take it out."""
    if not summary.ended:
        return
    names = set(summary.names.values())
    winners = {summary.names[player] for player in summary.winners}
    connection.executemany(
        """INSERT INTO tallies VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, name, rival)
           DO UPDATE SET played = played + excluded.played, won = won + excluded.won""",
        [
            (summary.game, name, rival, sign, sign * (name in winners and rival not in winners))
            for name in names
            for rival in (EVERYONE, *(names - {name}))
        ],
    )
    if sign < 0:
        connection.execute("DELETE FROM tallies WHERE played = 0")
        connection.execute("DELETE FROM scores WHERE match = ?", (summary.id,))
    else:
        scores = [
            (summary.id, summary.game, summary.names[who], score) for who, score in (summary.scores or {}).items()
        ]
        connection.executemany("INSERT INTO scores VALUES (?, ?, ?, ?)", scores)


def read_tallies(connection: sqlite3.Connection) -> list[Tally]:
    rows = connection.execute(
        """SELECT *, (SELECT max(score) FROM scores WHERE scores.game = tallies.game AND scores.name = tallies.name)
           FROM tallies ORDER BY game, won DESC, name, rival"""
    )
    return [Tally(*row) for row in rows]

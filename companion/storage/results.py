"""The family's record. It is kept up to date as games end, so that reading it never walks through the games."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from companion.storage.match import Match
from companion.storage.setup import person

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
    settled: bool
    """It has ended, and its result waits for nothing more, such as the leftover tiles."""
    winners: list[str]
    scores: Mapping[str, int] | None
    """Of a game that is settled, and has points."""
    recall: Mapping[str, list[int]] = field(default_factory=dict)
    """For each player who answered the coach, the right answers and all the answers."""

    @classmethod
    def of(cls, match: Match) -> Self:
        setup, position, ended = match.setup, match.position, match.ended
        names = {player: setup.recorded_name(player) for player in setup.players}
        settled = ended and position.settled
        result = (list(position.winners), position.final_scores) if settled else ([], None)
        recall = {one.player: [one.right, one.answered] for one in match.recall if one.answered}
        return cls(match.id, setup.game, match.started, names, len(match.record.moves), ended, settled, *result, recall)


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
    """Add a settled game to the record, or with a `sign` of -1 take it out."""
    if not summary.settled:
        return
    name_of = recorded_names(connection, summary.names)
    names, winners = set(name_of.values()), {name_of[player] for player in summary.winners}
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
        scores = [(summary.id, summary.game, name_of[who], score) for who, score in (summary.scores or {}).items()]
        connection.executemany("INSERT INTO scores VALUES (?, ?, ?, ?)", scores)


def recount(connection: sqlite3.Connection, summaries: Iterable[Summary]) -> None:
    connection.execute("DELETE FROM tallies")
    connection.execute("DELETE FROM scores")
    for summary in summaries:
        count_result(connection, summary, 1)


def recorded_names(connection: sqlite3.Connection, names: Mapping[str, str]) -> dict[str, str]:
    """Each in the spelling that the record met first. The second Sam of an old game is "Sam (2)"."""
    known = {person(name): name for [name] in connection.execute("SELECT name FROM tallies WHERE rival = ''")}
    seats, recorded = Counter[str](), {}
    for player, name in names.items():
        seats[person(name)] += 1
        own = name if seats[person(name)] == 1 else f"{name} ({seats[person(name)]})"
        recorded[player] = known.get(person(own), own)
    return recorded


def read_tallies(connection: sqlite3.Connection) -> list[Tally]:
    rows = connection.execute(
        """SELECT *, (SELECT max(score) FROM scores WHERE scores.game = tallies.game AND scores.name = tallies.name)
           FROM tallies ORDER BY game, won DESC, name, rival"""
    )
    return [Tally(*row) for row in rows]

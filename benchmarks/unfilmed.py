"""Referees simulated games through a mock reader, fast enough to find the faults that one game in a hundred shows."""

import secrets
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import cast

import click
from rich.console import Console

from benchmarks.marks import Event, marks
from benchmarks.measure import Marked
from benchmarks.mock_reader import sights
from benchmarks.report import ACCURACY, table
from companion.capture.messages import FrameNews
from companion.games.catalogue import GAMES
from companion.practice.catalogue import PLAYERS
from companion.practice.film import Film
from companion.practice.mishaps import EVENING, some_of
from companion.storage.database import Database
from companion.storage.log import Log
from companion.storage.match import Match
from companion.storage.setup import Setup
from companion.table.commentary import Commentary
from companion.table.table import Table
from vision.edition import Edition


@click.command()
@click.option("--seed", type=int, help="Of the first game; each further game takes the next. Default: a fresh one.")
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True)
def unfilmed(seed: int | None, games: int) -> None:
    """Referee the games of `make bench` with no pictures."""
    first = secrets.randbelow(1_000_000) if seed is None else seed
    console = Console(width=140, highlight=False)
    console.print(f"Seed {first}. The reader is a mock.")
    with ProcessPoolExecutor() as pool:
        console.print(table("Accuracy and delay", ACCURACY, list(pool.map(_marked, range(first, first + games)))))


def _marked(seed: int) -> Marked:
    game = list(GAMES)[seed % len(GAMES)]
    film = PLAYERS[game](seed, some_of(EVENING, seed)).play_on()
    return Marked(f"{game}-{seed}", marks(film.truth, list(commentary(film))))


def commentary(film: Film) -> Iterable[Event]:
    """What `companion replay` would print."""
    setup = Setup.model_validate({**film.game, "zones": film.zones, "zones_in_pixels": True, "edition": "mock"})
    log = Log(Database(None))
    log.save(Match.begun(1, setup.checked(None), ""), revision=0)
    # The table only hands the edition on to the reader.
    playing = Table(log, lambda _: cast(Edition, object()), camera=True)
    assert playing.view.match
    commentator = Commentary(playing.view.match)
    for sight in sights(film):
        if playing.assignment and (match := playing.handle(FrameNews(playing.assignment, sight)).match):
            yield from ({**line, "t": sight.t} for line in commentator.news(match))


if __name__ == "__main__":
    unfilmed()

"""Whether years of stored games slow the start or the family's record: python -m benchmarks.history"""

import re
import subprocess
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median
from urllib.request import ProxyHandler, build_opener

import click
from rich import box
from rich.console import Console
from rich.table import Table

from benchmarks.measure import COMPANION
from companion.games.catalogue import GAMES
from companion.storage.match import Match
from companion.storage.setup import Setup
from companion.table.commands import Enter, NewGame
from companion.table.running import RunningTable

FEW, MANY = 500, 5000
NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eli", "Fay")
STARTS, VISITS = 3, 15


def _played(table: RunningTable, game: str, rng: Random) -> Match:
    """A whole game of random moves, by touch."""
    names = dict(zip(("red", "blue", "green"), rng.sample(NAMES, 3), strict=True))
    view = table.ask(NewGame(setup=Setup(game=game, players=tuple(names), names=names))).match
    while view and not view.position.over:
        move = dict(GAMES[game].notation(view.position, rng.choice(list(view.position.legal_moves()))))
        view = table.ask(Enter(event=move.pop("event"), fields=move)).match
    assert view
    return table.log.match(view.id)


def _fill(folder: Path, games: int) -> None:
    """A few games are played, and stored over and over."""
    rng = Random(games)
    with RunningTable(folder) as table:
        played = [_played(table, game, rng) for game in list(GAMES) * 3]
        for number in range(table.log.next_id(), games + 1):
            table.log.save(replace(rng.choice(played), id=number), table.view.revision)


def _seconds_to_fetch(url: str) -> float:
    start = time.perf_counter()
    with build_opener(ProxyHandler({})).open(url, timeout=60) as answer:
        answer.read()
    return time.perf_counter() - start


def _timed(folder: Path) -> tuple[float, float]:
    """Seconds from starting `companion serve` to its first answer, and for a visit to the record."""
    command = [str(COMPANION), "serve", "--data", str(folder), "--host", "127.0.0.1", "--port", "0"]
    start = time.perf_counter()
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stderr or ())
            if (address := next((found[0] for found in said if found), None)) is None:
                raise click.ClickException(f"{' '.join(command)} ended without serving.")
            _seconds_to_fetch(f"{address}api/state")
            started = time.perf_counter() - start
            return started, median(_seconds_to_fetch(f"{address}history") for _ in range(VISITS))
        finally:
            server.terminate()


@click.command()
def history() -> None:
    """Time the start and /history with few stored games and with many."""
    figures = Table("stored games", "start-up ms", "/history ms", title="A long record", box=box.SIMPLE)
    times = {}
    with tempfile.TemporaryDirectory() as scratch:
        for games in (FEW, MANY):
            _fill(folder := Path(scratch) / str(games), games)
            times[games] = [median(runs) for runs in zip(*(_timed(folder) for _ in range(STARTS)), strict=True)]
            figures.add_row(str(games), *(f"{1000 * seconds:.1f}" for seconds in times[games]))
    figures.add_row("ratio", *(f"{many / few:.2f}" for few, many in zip(times[FEW], times[MANY], strict=True)))
    Console().print(figures)


if __name__ == "__main__":
    history()

"""`make bench`: referees freshly simulated games, and prints how well and at what cost."""

import hashlib
import secrets
import sys
import tempfile
from pathlib import Path

import click
from rich.console import Console

from benchmarks.measure import measured, run
from benchmarks.report import ACCURACY, COST, table
from companion.errors import BadInputError
from companion.games.catalogue import GAMES
from companion.practice.mishaps import PRESETS, Mishaps, mishaps_named, some_of


@click.command()
@click.option("--seed", type=int, help="Of the first game; each further game takes the next. Default: a fresh one.")
@click.option("--games", type=click.IntRange(min=1), default=4, show_default=True)
@click.option("--game", type=click.Choice(list(GAMES)), help="Default: each in turn.")
@click.option("--mishaps", help='Such as "family,glare". Default: all, but only a third of those of box and room.')
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep the films here, and reuse them.")
def bench(seed: int | None, games: int, game: str | None, mishaps: str | None, keep: Path | None) -> None:
    """Referee simulated games with `companion teach` and `companion replay`."""
    try:
        chosen = None if mishaps is None else mishaps_named(mishaps)
    except BadInputError as error:
        raise click.BadParameter(str(error), param_hint="--mishaps") from error
    first = secrets.randbelow(1_000_000) if seed is None else seed
    console = Console(width=140, highlight=False)
    console.print(f"Seed {first}. Every film is rendered.")
    films = []
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(first, first + games):
            key = game or list(GAMES)[number % len(GAMES)]
            luck = some_of(PRESETS["evening"], number) if chosen is None else chosen
            scene = _scene(keep or Path(scratch), key, number, luck)
            console.print(f"{scene.name}: {_in_words(luck)}", soft_wrap=True)
            films.append(measured(scene))
    console.print(table("Accuracy and delay", ACCURACY, films), table("Cost, beside only decoding", COST, films))


def _in_words(mishaps: Mishaps) -> str:
    """As `--mishaps` takes them, from the nearest preset."""
    name, preset = min(PRESETS.items(), key=lambda named: len(named[1] ^ mishaps))
    return ",".join([name, *sorted(mishaps - preset), *(f"-{mishap}" for mishap in sorted(preset - mishaps))])


def _scene(folder: Path, game: str, seed: int, mishaps: Mishaps) -> Path:
    """Rendered unless it is there. Its name tells its mishaps, so that no other film is taken for it."""
    words = _in_words(mishaps)
    name = f"{game}-{seed}-{words if words in PRESETS else hashlib.sha256(words.encode()).hexdigest()[:6]}"
    scene = folder / "scenes" / name
    if not (scene / "about.json").exists():
        run(sys.executable, "-m", "benchmarks.film", "--", folder, name, game, seed, words)
    return scene


if __name__ == "__main__":
    bench()

"""Renders one simulated game: python -m benchmarks.film FOLDER NAME GAME SEED MISHAPS"""

from pathlib import Path

import click
import cv2

from companion.errors import BadInputError
from companion.practice.catalogue import PLAYERS
from companion.practice.mishaps import mishaps_named


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.argument("name")
@click.argument("game", type=click.Choice(list(PLAYERS)))
@click.argument("seed", type=int)
@click.argument("mishaps", default="calm")
def film(folder: Path, name: str, game: str, seed: int, mishaps: str) -> None:
    """Write FOLDER/editions/NAME and FOLDER/scenes/NAME."""
    cv2.setNumThreads(1)
    try:
        PLAYERS[game](seed, mishaps_named(mishaps)).play_on().save(folder, name)
    except BadInputError as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    film()

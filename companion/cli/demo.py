"""`companion demo`."""

import tempfile
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import count
from pathlib import Path

import click

from companion.cli.serving import host_option, run_until_stopped, start_game
from companion.cli.settings import port_option
from companion.practice.camera import PracticeCamera
from companion.practice.catalogue import PLAYERS
from companion.practice.film import Film
from companion.practice.mishaps import Mishap
from companion.practice.scene import FRAME_SECONDS, Scene
from companion.storage.setup import Setup
from companion.table.running import RunningTable
from vision.teaching.taps import Taps
from vision.teaching.teach import teach

SEED = 138
"""A bright room, with the board the right way up."""
COLOURS = ("red", "blue", "green")
MISHAPS = frozenset({Mishap.FOUL, Mishap.COUNTING, Mishap.RESTING_HAND, Mishap.STRAIGHTENING})
SECONDS_BETWEEN_GAMES = 20


class Demonstration:
    """Plays one game after another. The table gets the teaching photos, the set-up and the frames, never the truth."""

    def __init__(self, game: str, real_time: bool = True) -> None:
        self._game = game
        first = self._film(0)
        lesson = first.lesson()
        self._edition = teach(Taps.model_validate(lesson.taps), lesson.photos, name="Practice box")
        self._setup = Setup.model_validate({**first.game, "zones": first.zones, "zones_in_pixels": True})
        self.scenes = self._scenes(first)
        self.camera = PracticeCamera(first.box, self.scenes, real_time)

    def begin(self, table: RunningTable) -> None:
        self._table = table
        start_game(table, self._setup, self._edition, resume=False)

    def _film(self, rematch: int) -> Film:
        return PLAYERS[self._game](SEED, MISHAPS, COLOURS, rematch=rematch).play_on()

    def _scenes(self, film: Film) -> Iterator[Scene]:
        for rematch in count(1):
            yield from film.scenes
            yield from film.scenes[-1:] * round(SECONDS_BETWEEN_GAMES / FRAME_SECONDS)
            film = self._film(rematch)
            self.begin(self._table)


@click.command()
@click.option(
    "--game", type=click.Choice(list(PLAYERS), case_sensitive=False), default=next(iter(PLAYERS)), show_default=True
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder in which to keep the demo's games. Default: a temporary one.",
)
@port_option
@host_option
def demo(game: str, data: Path | None, port: int, host: str) -> None:
    """Watch simulated players being refereed, with no hardware."""
    click.echo("Drawing a practice box, and teaching it to the reader...", err=True)
    demonstration = Demonstration(game)
    with nullcontext(data) if data else tempfile.TemporaryDirectory(prefix="companion-demo-") as folder:
        run_until_stopped(Path(folder), port, demonstration.camera, demonstration.begin, host=host)

"""`companion serve`."""

from functools import partial
from pathlib import Path

import click

from companion.capture.camera_thread import CameraSource
from companion.cli.serving import host_option, run_until_stopped, start_game
from companion.cli.settings import data_option, load_settings, port_option
from companion.table.running import RunningTable
from companion.table.table_file import read_table
from hardware.sources import ATTACHED, open_camera
from hardware.webcam import ask_permission
from vision.edition import Edition

FILE = click.Path(path_type=Path, readable=False)


@click.command()
@data_option
@port_option
@host_option
@click.option("--camera", "source", default="none", help="auto, pi, usb, phone, none (the default), or a video file.")
@click.option("--edition", "edition_path", type=FILE, help="A taught box, to put on the shelf.")
@click.option("--table", "table_path", type=FILE, help="table.json: a game to start at once.")
def serve(data: Path, port: int, host: str, source: str, edition_path: Path | None, table_path: Path | None) -> None:
    """Run the table: the camera, the referee, the lights and the page."""
    edition = Edition.load(edition_path) if edition_path else None
    setup = read_table(table_path, edition, edition_path) if table_path else None

    def prepare(table: RunningTable) -> None:
        if setup:
            start_game(table, setup, edition)
        elif edition:
            table.shelf.add(edition)

    run_until_stopped(data, port, _camera(source, data), prepare, host=host)


def _camera(source: str, data: Path) -> CameraSource | None:
    """A live camera may be absent for now. A file that cannot be played is a mistake, and is refused at once."""
    if source in ("auto", "usb"):
        ask_permission()
    if source in ATTACHED:
        return partial(open_camera, source, mains_hz=load_settings(data).mains_hz)
    return None if source == "none" else open_camera(source)

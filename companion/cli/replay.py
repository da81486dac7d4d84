"""`companion replay`."""

import json
from pathlib import Path

import click

from companion.capture.frame_reader import FrameReader
from companion.errors import BadInputError
from companion.storage.database import Database
from companion.storage.log import Log
from companion.storage.match import Match
from companion.table.commentary import Commentary
from companion.table.table import Table
from companion.table.table_file import check_zones, read_table
from companion.tracking.explain import explanation
from hardware.camera import Camera
from hardware.recording import Recording
from vision.edition import Edition

FILE = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("video", type=FILE)
@click.option("--edition", "edition_path", type=FILE, help="The taught box.")
@click.option("--table", "table_path", type=FILE, help="table.json: the game, the players and the zones.")
@click.option("--explain", is_flag=True, help="At each new verdict, print the leading hypotheses to standard error.")
def replay(video: Path, edition_path: Path | None, table_path: Path | None, explain: bool) -> None:
    """Referee a recording, and print one JSON event a line.

    VIDEO may also be a misread report, which brings its own edition and table.
    """
    if _is_zip(video):
        from companion.table.report import Report

        if table_path:
            raise BadInputError(f"{video} is no video. If it is a misread report, leave out --table.")
        with Report(video) as report:
            edition = Edition.load(edition_path) if edition_path else report.edition
            _referee(report, edition, report.match, None, explain=explain)
        return
    with Recording(video, real_time=False) as recording:
        if edition_path is None or table_path is None:
            raise click.UsageError("A video needs both --edition and --table.")
        edition = Edition.load(edition_path)
        setup = read_table(table_path, edition, edition_path).changed(edition=str(edition_path))
        _referee(recording, edition, Match.begun(1, setup, ""), table_path, explain=explain)


def _referee(camera: Camera, edition: Edition, match: Match, table_path: Path | None, *, explain: bool) -> None:
    frame = camera.read()
    if frame and table_path:
        check_zones(table_path, match.setup, (frame.picture.shape[1], frame.picture.shape[0]))
    log = Log(Database(None))
    log.save(match, revision=0)
    table, reader = Table(log, lambda _: edition, camera=True), FrameReader()
    view = table.view
    assert view.match
    commentary = Commentary(view.match)
    while frame and view.match and not view.match.over:
        if (news := reader.look(frame, table.assignment)) and table.handle(news) is not view:
            view = table.view
            for line in commentary.news(view.match) if view.match else ():
                click.echo(json.dumps({"event": line["event"], "t": round(frame.t, 3), **line}))
            if explain and table.referee:
                click.echo("\n".join([f"{frame.t:.1f} s", *explanation(table.referee, match.game.words)]), err=True)
        frame = camera.read()
    if reader.pose is None and view.match and not view.match.moves:
        click.echo("The edition's board was not found in the recording. Is it the right edition?", err=True)


def _is_zip(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(4) == b"PK\x03\x04"
    except OSError:
        return False

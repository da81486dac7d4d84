"""`companion read`: prints what the reader sees in photos and films."""

import json
from collections.abc import Iterator, Mapping
from math import inf
from pathlib import Path

import click

from companion.errors import BadInputError
from hardware.camera import Frame
from hardware.errors import CameraError
from hardware.recording import Recording
from vision.board.pose import BoardPose
from vision.edition import Edition
from vision.errors import UnreadableError
from vision.image.draw import draw
from vision.image.pictures import jpeg, load
from vision.sight import Spot
from vision.still import read_photo
from vision.watching.watcher import Watcher

LONGEST_SIDE = 4096
"""Pixels. A 12-megapixel photo is read as it is; a larger one only takes more memory."""
FILMS = {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".h264", ".mjpeg", ".mpg", ".mts", ".3gp"}
OPENING = 3.0
"""Seconds for which a film's first line waits until every place has been seen."""


@click.command()
@click.argument("photos", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--edition", "edition_file", required=True, type=click.Path(path_type=Path), help="From `teach`.")
@click.option("--draw", "drawings", type=click.Path(path_type=Path), metavar="DIR", help="Draw what is seen, here.")
def read(photos: tuple[Path, ...], edition_file: Path, drawings: Path | None) -> None:
    """Read each of PHOTOS by itself, and print one line of JSON for it.

    For a film, print a line whenever the reading changes.
    """
    edition = Edition.load(edition_file)
    failed = False
    for path in photos:
        try:
            (_read_film if path.suffix.lower() in FILMS else _read_photo)(edition, path, drawings)
        except (UnreadableError, CameraError) as error:
            # One bad file does not cost the others their reading.
            click.echo(f"Error: {error}", err=True)
            failed = True
    if failed:
        raise SystemExit(1)


def _read_photo(edition: Edition, path: Path, drawings: Path | None) -> None:
    picture = load(path, LONGEST_SIDE)
    still = read_photo(edition, picture, str(path))
    click.echo(json.dumps({"photo": path.name, **_report(still.places)}))
    if drawings:
        _save(drawings / f"{path.stem}.read.jpg", jpeg(draw(picture, still.pose, edition.kit, still.places)))


def _read_film(edition: Edition, path: Path, drawings: Path | None) -> None:
    told = None
    with Recording(path, real_time=False) as film:
        for frame, pose, places in _watched(edition, film):
            report, t = _report(places), round(frame.t, 3)
            if (reading := (report["pieces"], report["hidden"])) == told:
                continue
            told = reading
            click.echo(json.dumps({"film": path.name, "t": t, **report}))
            if drawings:
                _save(
                    drawings / f"{path.stem}.{t:08.3f}.read.jpg", jpeg(draw(frame.picture, pose, edition.kit, places))
                )
    if told is None:
        raise UnreadableError(f"{path}: this edition's board is not in it. Film the whole board, well lit and sharp.")


def _watched(edition: Edition, film: Recording) -> Iterator[tuple[Frame, BoardPose, Mapping[str, Spot]]]:
    """From the frame by which every place has been seen, so that no piece seems to arrive that lay there all along."""
    watcher, unseen, due, held = Watcher(edition, {}), set(edition.kit.board.places), inf, None
    while frame := film.read():
        sight = watcher.look(frame.picture, frame.t)
        if watcher.pose is None:
            continue
        places = {name: Spot(spot.pieces, spot.hidden or bool(sight.trouble)) for name, spot in sight.places.items()}
        unseen -= {name for name, spot in places.items() if not spot.hidden}
        held, due = (frame, watcher.pose, places), min(due, frame.t + OPENING)
        if not unseen or frame.t >= due:
            yield held
    if held:
        yield held


def _report(places: Mapping[str, Spot]) -> dict[str, object]:
    seen = [(place, piece) for place, spot in places.items() for piece in sorted(spot.pieces, key=lambda s: s.piece)]
    return {
        "pieces": [[place, piece.piece] for place, piece in seen],
        "sureness": [piece.sureness for _, piece in seen],
        "rivals": [dict(zip(piece.rivals, piece.rival_sureness, strict=True)) for _, piece in seen],
        "hidden": [place for place, spot in places.items() if spot.hidden],
    }


def _save(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise BadInputError(f"{path}: it cannot be written ({error.strerror}). Choose another --draw.") from error

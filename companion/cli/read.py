"""`companion read`: prints what the reader sees in photos."""

import json
from pathlib import Path

import click

from companion.errors import BadInputError
from vision.edition import Edition
from vision.errors import UnreadableError
from vision.image.draw import draw
from vision.image.pictures import jpeg, load
from vision.still import Still, read_photo

LONGEST_SIDE = 4096
"""Pixels. A 12-megapixel photo is read as it is; a larger one only takes more memory."""


@click.command()
@click.argument("photos", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--edition", "edition_file", required=True, type=click.Path(path_type=Path), help="From `teach`.")
@click.option("--draw", "drawings", type=click.Path(path_type=Path), metavar="DIR", help="Draw what is seen, here.")
def read(photos: tuple[Path, ...], edition_file: Path, drawings: Path | None) -> None:
    """Read each of PHOTOS by itself, and print one line of JSON for it."""
    edition = Edition.load(edition_file)
    failed = False
    for photo in photos:
        try:
            picture = load(photo, LONGEST_SIDE)
            still = read_photo(edition, picture, str(photo))
        except UnreadableError as error:
            # One bad photo does not cost the others their reading.
            click.echo(f"Error: {error}", err=True)
            failed = True
            continue
        click.echo(json.dumps({"photo": photo.name, **_report(still)}))
        if drawings:
            _save(drawings / f"{photo.stem}.read.jpg", jpeg(draw(picture, still.pose, edition.kit, still.places)))
    if failed:
        raise SystemExit(1)


def _report(still: Still) -> dict[str, object]:
    seen = [(place, piece) for place, spot in still.places.items() for piece in spot.pieces]
    return {
        "pieces": [[place, piece.piece] for place, piece in seen],
        "sureness": [piece.sureness for _, piece in seen],
        "hidden": [place for place, spot in still.places.items() if spot.hidden],
    }


def _save(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise BadInputError(f"{path}: it cannot be written ({error.strerror}). Choose another --draw.") from error

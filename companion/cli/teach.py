"""`companion teach`: makes an edition from a folder of photos and their taps."""

from pathlib import Path

import click

from companion.errors import BadInputError
from companion.games.catalogue import game_called
from companion.typed_files import read_json
from vision.errors import UnreadableError
from vision.image.pictures import read_bytes
from vision.teaching import teach as teaching
from vision.teaching.taps import EMPTY_PHOTO, Taps


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="The edition file to write.")
def teach(folder: Path, out: Path) -> None:
    """Learn a box from FOLDER, which holds empty.jpg, photos of the pieces and taps.json."""
    taps = _taps(folder / "taps.json")
    photos = {name: read_bytes(folder / name) for name in (EMPTY_PHOTO, *taps.pieces)}
    try:
        edition = teaching.teach(taps, photos, name=out.stem)
    except UnreadableError as error:
        raise UnreadableError(f"{folder}/{error}") from error
    try:
        edition.save(out)
    except OSError as error:
        raise BadInputError(f"{out}: it cannot be written ({error.strerror}). Choose another --out.") from error
    for first, second in teaching.lookalikes(edition):
        click.echo(f"Warning: {first} and {second} look alike. Check their taps, or photograph them closer.", err=True)
    for *names, last in teaching.same_paint(edition):
        click.echo(f"Note: {', '.join(names)} and {last} have one colour and no print, and will be confused.", err=True)
    for name in edition.kit.trials.missed:
        click.echo(f"Warning: {name} will often be missed. Check its tap, or photograph it closer.", err=True)
    click.echo(f"Learnt {len(taps.piece_names)} pieces and {len(taps.place_names)} places into {out}.", err=True)


def _taps(path: Path) -> Taps:
    taps = read_json(path, Taps)
    if taps.game is None:
        return taps
    try:
        return taps.model_copy(update={"game": game_called(taps.game).key})
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error

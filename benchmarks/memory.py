"""The peak memory of `companion serve` while it referees a film and takes large uploads: python -m benchmarks.memory

Linux only, since it reads and resets the server's peak in /proc.
"""

import io
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener
from zipfile import ZipFile

import click
import numpy as np
from PIL import Image
from pillow_heif import register_heif_opener
from rich import box
from rich.console import Console
from rich.table import Table
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from benchmarks.measure import COMPANION
from companion.practice.catalogue import PLAYERS
from companion.practice.teaching import PHOTO_SIZE
from companion.teaching.desk import Desk
from companion.teaching.photos import LONGEST_SIDE
from vision.teaching.taps import Taps

SEED = 1
FILM_SIZE = (1920, 1440)
"""A phone's, the largest that any of our cameras gives."""
TURNS = 40
WARM_SECONDS = 65
"""Until the last minute's frames are all held."""
PHONE_WIDTH = 8160
"""Of a 50-megapixel photo."""
LARGEST: Mapping[str, tuple[int, dict[str, Any]]] = {
    "108 MP.jpg": (12000, {}),
    "58 MP progressive.jpg": (8800, {"progressive": True}),
    "46 MP.png": (7880, {"compress_level": 1}),
    "14 MP.webp": (4400, {"method": 0}),
    "25 MP.webp": (5760, {"method": 0}),
    "50 MP.heic": (PHONE_WIDTH, {"enc_params": {"preset": "ultrafast"}}),
}
"""Of each kind, about the widest that is taken beside a camera, and one that is not; and how to save it."""


def _enlarge(photo: Path, to: Path, width: int, **saving: Any) -> None:
    with Image.open(photo) as small:
        large = small.resize((width, width * small.height // small.width), Image.Resampling.NEAREST)
    large.save(to, **saving)


def _render(folder: Path, game: str) -> None:
    PLAYERS[game](SEED, size=FILM_SIZE).play_on(TURNS).save(folder, game)
    lesson = folder / "editions" / game
    subprocess.run([COMPANION, "teach", lesson, "--out", folder / "box.edition"], check=True, capture_output=True)
    register_heif_opener()
    for name, (width, saving) in LARGEST.items():
        _enlarge(lesson / "empty.jpg", folder / name, width, **saving)
    for photo in lesson.glob("*.jpg"):
        _enlarge(photo, folder / photo.name, PHONE_WIDTH)
    _pack_heics(lesson, folder)


def _pack_heics(lesson: Path, folder: Path) -> None:
    """An edition as an earlier release kept it, with the phone's own files. It has to be learnt again."""
    with ZipFile(folder / "box.edition") as taught, ZipFile(folder / "heic.edition", "w") as old:
        manifest = json.loads(taught.read("edition.json"))
        scale = PHONE_WIDTH / PHOTO_SIZE[0]
        taps = Taps.model_validate(manifest["taps"]).scaled(dict.fromkeys(manifest["photos"], scale))
        old.writestr("edition.json", json.dumps(manifest | {"reader": 0, "taps": taps.model_dump(mode="json")}))
        for number, photo in enumerate(manifest["photos"]):
            _enlarge(lesson / photo, folder / "photo.heic", PHONE_WIDTH, **LARGEST["50 MP.heic"][1])
            old.write(folder / "photo.heic", f"photos/{number}")


class Server:
    def __init__(self, process: subprocess.Popen[str], data: Path) -> None:
        said = (re.search(r"http://127\.0\.0\.1:\d+", line) for line in process.stderr or ())
        if (address := next((found[0] for found in said if found), None)) is None:
            raise click.ClickException("companion serve ended without serving.")
        self._address, self._proc, self.desk = address, Path(f"/proc/{process.pid}"), Desk(data / "teaching")

    def ask(self, route: str, fields: Mapping[str, str | bytes] | None = None) -> bytes:
        request = Request(self._address + route)
        if fields is not None:
            form = {k: FileStorage(io.BytesIO(v), "upload") if isinstance(v, bytes) else v for k, v in fields.items()}
            boundary, request.data = encode_multipart(form)
            request.add_header("Content-Type", f'multipart/form-data; boundary="{boundary}"')
        with build_opener(ProxyHandler({})).open(request, timeout=300) as answer:
            return bytes(answer.read())

    def confirm(self, step: str, marks: object) -> None:
        draft = self.desk.draft
        photo = draft.shots[step].photo if step in draft.shots else draft.empty
        assert photo
        self.ask(f"/setup/{step}/marks", {"photo": photo.id, "marks": json.dumps(marks)})

    def peak_megabytes(self) -> int:
        """Since the last call."""
        [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", (self._proc / "status").read_text())
        (self._proc / "clear_refs").write_text("5")
        return round(int(kilobytes) * 1024 / 10**6)


@contextmanager
def _serving(folder: Path, game: str) -> Iterator[Server]:
    scene = folder / "scenes" / game
    playing = ["--camera", scene / "footage.mp4", "--table", scene / "table.json", "--edition", folder / "box.edition"]
    with tempfile.TemporaryDirectory() as data:
        command = [COMPANION, "serve", "--data", data, "--host", "127.0.0.1", "--port", "0", *playing]
        with subprocess.Popen([*map(str, command)], stderr=subprocess.PIPE, text=True) as process:
            try:
                yield Server(process, Path(data))
            finally:
                process.terminate()


def _teach(server: Server, folder: Path, game: str) -> None:
    taps = json.loads((folder / "editions" / game / "taps.json").read_text())

    def as_kept(points: Any) -> Any:
        return np.multiply(points, LONGEST_SIDE / PHOTO_SIZE[0]).tolist()

    server.ask("/setup/aim/photo", {"photo": (folder / "empty.jpg").read_bytes()})
    server.confirm("corners", as_kept(taps["corners"]))
    spaces = {str(number): at for number, at in enumerate(as_kept(taps.get("spaces", [])), 1)}
    server.confirm("places", spaces or server.desk.draft.centres)
    for photo, pieces in taps["pieces"].items():
        step = photo.removesuffix(".jpg")
        server.ask(f"/setup/{step}/photo", {"photo": (folder / photo).read_bytes()})
        server.confirm(step, {piece: as_kept(at) for piece, at in pieces.items()})
    server.ask("/setup/learn", {})


def _stages(server: Server, folder: Path, game: str) -> Iterator[str]:
    """Names each when it is over."""

    def uploads(route: str) -> Iterator[str]:
        for name in LARGEST:
            try:
                server.ask(route, {"photo": (folder / name).read_bytes()})
            except HTTPError as error:
                if error.code != HTTPStatus.UNPROCESSABLE_ENTITY:
                    raise
                yield f"{route}: {name}, refused"
            else:
                yield f"{route}: {name}"

    server.ask("/")
    time.sleep(WARM_SECONDS)
    yield "refereeing"
    server.ask("/api/report")  # Before any upload, which frees the frames that a report is made of.
    yield "a misread report"
    server.ask("/setup", {"game": game})
    yield from uploads("/setup/aim/photo")
    _teach(server, folder, game)
    yield "teaching from 50 MP photos"
    yield from uploads("/setup/read")
    server.ask("/setup/keep", {})
    server.ask("/api/editions", {"file": (folder / "box.edition").read_bytes()})
    yield "keeping and importing"
    server.ask("/api/editions", {"file": (folder / "heic.edition").read_bytes()})
    yield "importing an earlier release's box of 50 MP HEICs"


@click.command()
@click.option("--game", type=click.Choice(list(PLAYERS)), default=next(iter(PLAYERS)))
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="Keep the film and photos here.")
def memory(game: str, keep: Path | None) -> None:
    """Referee a recording, and meanwhile upload the largest photos that are taken and teach a box."""
    figures = Table("while", "peak MB", "moves so far", title=f"companion serve, {game}", box=box.SIMPLE)
    with tempfile.TemporaryDirectory() as scratch:
        if not (folder := (keep or Path(scratch)) / game).exists():
            _render(folder, game)
        with _serving(folder, game) as server:
            for stage in _stages(server, folder, game):
                state = json.loads(server.ask("/api/state"))
                if fault := state["camera"]["fault"]:
                    raise click.ClickException(f"The camera stopped during {stage}: {fault}")
                figures.add_row(stage, str(server.peak_megabytes()), str(state["moves"]))
    Console().print(figures)


if __name__ == "__main__":
    memory()

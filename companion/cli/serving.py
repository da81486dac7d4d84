"""Wires the table to the panel and the web server, for `serve` and `demo`."""

import logging
import math
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import click

from companion.capture.camera_thread import CameraSource
from companion.cli.hotspot import NetworkHold
from companion.cli.settings import load_settings
from companion.errors import BadInputError
from companion.memory import share_one_heap
from companion.storage.pairing import Pairing
from companion.storage.setup import Setup
from companion.table.commands import Aim, Command, Confirm, NewGame, Undo
from companion.table.messages import Notice
from companion.table.running import RunningTable
from companion.table.view import View
from companion.words import Phrase
from hardware.errors import Fault
from hardware.network import urls
from hardware.panel import Panel
from hardware.power import switch_off
from hardware.watchdog import watchdog
from vision.edition import Edition
from web.access.certificate import tls_context
from web.app import create_app
from web.server import Server

ALL_INTERFACES = "0.0.0.0"
DOUBLE_PRESS_SECONDS = 0.4
"""A second press this soon is a nervous finger, and must not take back a second move."""

host_option = click.option("--host", default=ALL_INTERFACES, help="The address to listen on. Default: all of them.")


@dataclass(frozen=True)
class Served:
    table: RunningTable
    port: int


@contextmanager
def serving(
    data: Path,
    port: int,
    camera: CameraSource | None,
    prepare: Callable[[RunningTable], object] = lambda table: None,
    *,
    host: str = ALL_INTERFACES,
    pin_factory: object = None,
) -> Iterator[Served]:
    """Serve for as long as the block lasts. `prepare` runs before the first frame is read or request answered."""
    settings, pairing = load_settings(data), Pairing(data)
    with (
        RunningTable(data, camera) as table,
        Server(create_app(table, pairing, settings.host_names), host, port, tls_context(data), table.stop) as server,
    ):
        table.follow(NetworkHold(table.view))
        prepare(table)
        with Panel(
            settings.wiring,
            pin_factory=pin_factory,
            on_confirm=_button(table, Confirm),
            on_undo=_button(table, Undo),
            on_pair=pairing.press_button,
            on_shutdown=switch_off,
        ) as panel:
            _light(table, panel)
            server.start()
            table.capture.start()
            with watchdog(lambda: table.is_alive() and server.is_alive()):
                yield Served(table, server.port)


def run_until_stopped(
    data: Path,
    port: int,
    camera: CameraSource | None,
    prepare: Callable[[RunningTable], object],
    *,
    host: str = ALL_INTERFACES,
) -> None:
    logging.basicConfig(format="%(message)s")
    share_one_heap()
    stopped = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopped.set())
    with serving(data, port, camera, prepare, host=host) as served:
        everywhere = host == ALL_INTERFACES
        here = f"http://{'localhost' if everywhere else host}:{served.port}/"
        click.echo(f"Table Companion is at {here} (Ctrl+C stops it)", err=True)
        if everywhere and (addresses := urls(served.port)):
            click.echo(f"A tablet opens {' or '.join(addresses)}, with the code from {here}pair", err=True)
        if served.table.capture.uses_phone:
            click.echo(f"Open {here}pair, and scan its camera code with the phone.", err=True)
        stopped.wait()


def start_game(table: RunningTable, setup: Setup, edition: Edition | None, *, resume: bool = True) -> None:
    """The same command line after a restart resumes its unfinished game, and does not start another."""
    setup = setup.changed(edition=table.shelf.add(edition) if edition else None)
    match = table.view.match
    same = {"game", "players", "options", "edition"}
    if resume and match and not match.over and match.setup.model_dump(include=same) == setup.model_dump(include=same):
        table.ask(Aim(zones=setup.zones, zones_in_pixels=setup.zones_in_pixels))
    else:
        table.ask(NewGame(setup=setup))


def _button(table: RunningTable, command: type[Command]) -> Callable[[], None]:
    pressed_at = -math.inf

    def press() -> None:
        nonlocal pressed_at
        if time.monotonic() - pressed_at >= DOUBLE_PRESS_SECONDS:
            with suppress(BadInputError):  # A button has no way to say that there is nothing to undo.
                table.ask(command(revision=table.view.revision))
            pressed_at = time.monotonic()

    return press


def _light(table: RunningTable, panel: Panel) -> None:
    def show(view: View) -> None:
        panel.show(view.lights.turn, view.lights.status)

    table.follow(show)
    if panel.fault:
        # Only our own sentence can be translated. The library's words after it are in the log.
        table.ask(Notice(Phrase(next(str(fault) for fault in Fault if panel.fault.startswith(fault)))))

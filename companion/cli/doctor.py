"""`companion doctor`: checks the rig, part by part, and says how to mend what fails."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Literal

import click

from companion.cli.settings import FILE_NAME, Settings, data_option, load_settings, port_option
from companion.errors import BadInputError
from hardware import network
from hardware.arithmetic import time_a_product
from hardware.camera import Frame
from hardware.errors import CameraError
from hardware.panel import Panel, Wiring, has_pins
from hardware.power import supply_is_weak
from hardware.quality import measure
from hardware.signals import Status
from hardware.sources import open_camera
from hardware.wifi import exchange

WATCH_SECONDS = 4
"""Long enough for a camera to find its exposure and focus."""
PRESS_SECONDS = 15
LEAST_HEIGHT = 720
"""Pixels on the picture's short side. With fewer, the print on a tile is lost."""
LEAST_FREE_MEGABYTES = 500
"""Room for an upgrade, a few editions and the backups."""
COLOURS = {"ok": "green", "FAILED": "red", "skipped": "yellow"}


@dataclass(frozen=True)
class Finding:
    part: str
    outcome: Literal["ok", "FAILED", "skipped"]
    words: str


@click.command()
@data_option
@port_option
@click.option("--camera", default="auto", envvar="COMPANION_CAMERA", help="auto, pi, usb, phone, none, or a file.")
@click.option("--ask/--no-ask", default=None, help="Try each light and button with you. The default in a terminal.")
def doctor(data: Path, port: int, camera: str, ask: bool | None) -> None:
    """Check the camera, light, focus, lights, buttons, speed, storage and network."""
    failed = []
    for finding in _findings(data, port, camera, sys.stdin.isatty() if ask is None else ask):
        outcome = click.style(f"{finding.outcome:8}", fg=COLOURS[finding.outcome])
        click.echo(f"{outcome}{finding.part:16}{finding.words}")
        if finding.outcome == "FAILED":
            failed.append(finding.part)
    if failed:
        raise click.ClickException(f"To be mended: {', '.join(failed)}.")


def _findings(data: Path, port: int, source: str, ask: bool) -> Iterator[Finding]:
    try:
        settings = load_settings(data)
        yield Finding("settings", "ok", str(data / FILE_NAME) if (data / FILE_NAME).exists() else "The defaults.")
    except BadInputError as error:
        settings = None
        yield Finding("settings", "FAILED", str(error))
    yield from _camera(source, (settings or Settings()).mains_hz)
    if settings:  # The default pins may be wired to something else.
        yield from _panel(settings.wiring, ask)
    yield _speed()
    yield _storage(data)
    yield from _network(port)
    if (weak := supply_is_weak()) is not None:
        remedy = "The voltage drops, which stalls the camera. Use the official power supply."
        yield _finding("power", not weak, "The voltage holds.", remedy)


def _finding(part: str, is_well: bool, words: str, remedy: str) -> Finding:
    return Finding(part, "ok", words) if is_well else Finding(part, "FAILED", remedy)


def _camera(source: str, mains_hz: int) -> Iterator[Finding]:
    if source == "none":
        yield Finding("camera", "skipped", "This rig has none.")
        return
    if source == "phone":
        yield Finding("camera", "skipped", "A phone's picture is checked on the aim page, under Set-up.")
        return
    try:
        picture = _settled_frame(source, mains_hz).picture
    except CameraError as error:
        yield Finding("camera", "FAILED", str(error))
        return
    size = f"{picture.shape[1]} x {picture.shape[0]} pixels"
    remedy = f"{size} are too few to read tiles. Use a camera with at least 1280 x {LEAST_HEIGHT}."
    yield _finding("camera", min(picture.shape[:2]) >= LEAST_HEIGHT, f"{size}.", remedy)
    quality = measure(picture)
    if quality.is_dark:
        yield Finding("light", "FAILED", "The picture is too dark. Take the cap off the lens, or switch on a lamp.")
        yield Finding("focus", "skipped", "It cannot be judged in the dark.")
        return
    remedy = f"{quality.glare:.0%} of the picture is burnt out by glare. Move the lamp to one side of the table."
    yield _finding("light", not quality.has_glare, "Bright enough, with no glare.", remedy)
    remedy = "Nothing in the picture is sharp. Lay a board under the camera, wipe the lens, and turn it to focus."
    yield _finding("focus", not quality.is_blurred, "Sharp.", remedy)


def _settled_frame(source: str, mains_hz: int) -> Frame:
    with open_camera(source, real_time=False, mains_hz=mains_hz) as camera:
        frames = iter(camera.read, None)
        first = last = next(frames)
        for last in frames:
            if last.t - first.t >= WATCH_SECONDS:
                break
    return last


def _panel(wiring: Wiring, ask: bool) -> Iterator[Finding]:
    if not has_pins():
        yield Finding("panel", "skipped", "This machine has no GPIO pins. The page shows the lights.")
        return
    presses: SimpleQueue[str] = SimpleQueue()
    with Panel(
        wiring,
        on_confirm=lambda: presses.put("confirm"),
        on_undo=lambda: presses.put("undo"),
        on_pair=lambda: presses.put("power"),
    ) as panel:
        yield _finding("pins", panel.fault is None, "All are free.", panel.fault or "")
        if not ask:
            yield Finding("panel", "skipped", "Run with --ask to try each light and button.")
        elif panel.fault is None:
            yield from _lights_and_buzzer(panel, wiring)
            yield from (_button(name, pin, presses) for name, pin in wiring.buttons.items())


def _lights_and_buzzer(panel: Panel, wiring: Wiring) -> Iterator[Finding]:
    led = "Join GPIO {} through the resistor to the LED's long leg, and its short leg to ground."
    for player, pin in wiring.players.items():
        panel.show(player, Status.IDLE)
        yield _ask(f"{player} light", f"Is the {player} light on?", pin, led)
    if wiring.status is not None:
        panel.show(None, Status.WATCHING)
        yield _ask("status light", "Is the status light on?", wiring.status, led)
    if wiring.buzzer is not None:
        panel.show(None, Status.WON)
        remedy = "Use an active buzzer module, with its signal on GPIO {} and its supply on 3.3 V and ground."
        yield _ask("buzzer", "Did the buzzer sound?", wiring.buzzer, remedy)


def _ask(part: str, question: str, pin: int, remedy: str) -> Finding:
    return _finding(part, click.confirm(question, default=None), f"GPIO {pin}.", remedy.format(pin))


def _button(name: str, pin: int, presses: SimpleQueue[str]) -> Finding:
    while not presses.empty():
        presses.get()
    click.echo(f"Press the {name} button.")
    try:
        pressed = presses.get(timeout=PRESS_SECONDS)
    except Empty:
        remedy = f'No press came. Join the button to GPIO {pin} and to ground, or set it to "none" in {FILE_NAME}.'
        return Finding(f"{name} button", "FAILED", remedy)
    remedy = f"That button is wired as {pressed}. Move its wire to GPIO {pin}."
    return _finding(f"{name} button", pressed == name, f"GPIO {pin}.", remedy)


def _speed() -> Finding:
    speed = time_a_product()
    words = f"Matrix products run at {speed.gigaflops:.1f} GFLOPS"
    remedy = f"{words}, far below what this processor can do. Run: sudo apt install libopenblas0-pthread"
    return _finding("speed", not speed.is_slow, f"{words}.", remedy)


def _storage(data: Path) -> Finding:
    folder = data.absolute()
    try:
        while not folder.exists():
            folder = folder.parent
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"written")
    except OSError as error:
        remedy = f"{data} cannot be written ({error.strerror}). Try with sudo; if that fails too, replace the card."
        return Finding("storage", "FAILED", remedy)
    free = shutil.disk_usage(folder).free // 1_000_000
    remedy = f"Only {free} MB are free. Delete old editions on the page, or use a larger card."
    return _finding("storage", free >= LEAST_FREE_MEGABYTES, f"{free:,} MB are free for {data}.", remedy)


def _network(port: int) -> Iterator[Finding]:
    remedy = "This machine has no address. Plug in a network cable, or set the Wi-Fi with: sudo nmtui"
    yield _finding("network", bool(network.addresses()), " or ".join(network.urls(port)), remedy)
    if network.local_name() is None:
        remedy = "No .local name is announced, so use the address. To have one: sudo apt install avahi-daemon"
        yield Finding("name", "skipped", remedy)
    if (status := exchange.WifiStatus.read()) and (hotspot := exchange.hotspot()):
        if status.state is exchange.State.UNAVAILABLE:
            yield Finding("hotspot", "skipped", "The Wi-Fi is off or missing. Set its country with: sudo raspi-config")
        else:
            yield Finding("hotspot", "ok", f'"{hotspot.name}" opens when there is no other network.')

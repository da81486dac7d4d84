"""The hotspot, as the command line and the running table have to do with it."""

import time
from contextlib import suppress

import click

from companion.table.view import Mode, View
from hardware.network import url
from hardware.wifi import exchange
from hardware.wifi.profiles import HOTSPOT_ADDRESS

ABANDONED_SECONDS = 600
"""A game with no move for this long no longer holds the network, or a lost one would lock everybody out."""


def show_hotspot(port: int) -> None:
    if hotspot := exchange.hotspot():
        click.echo("\nWhere it knows no Wi-Fi, the Pi opens its own after a minute. Keep a photo of this:")
        hotspot.qr_code().terminal(compact=True, border=2)
        click.echo(f'Join "{hotspot.name}" with the password {hotspot.password}, and open {url(HOTSPOT_ADDRESS, port)}')


class NetworkHold:
    """Follows the table's views, and tells the network helper while a game is being played.

    A game that is found on the table at the start counts only from its next move: the Pi may be somewhere else now.
    """

    def __init__(self, view: View) -> None:
        self._progress = _progress(view)

    def __call__(self, view: View) -> None:
        if (progress := _progress(view)) != self._progress and exchange.WifiStatus.read():
            with suppress(OSError):  # Only the installed service has the folder.
                exchange.Playing(until=time.monotonic() + ABANDONED_SECONDS if progress else 0).write()
        self._progress = progress


def _progress(view: View) -> tuple[int, int] | None:
    match = view.match
    return (match.id, match.moves) if match and not match.over and match.mode is not Mode.PAUSED else None

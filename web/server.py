"""Waitress, embedded: one process must own the camera and the pins."""

import errno
import logging
import socket
import threading
from collections.abc import Callable
from typing import Any, Self

from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from companion.errors import BadInputError
from web.access.limits import MOST_UPLOAD_BYTES
from web.stream import MOST_STREAMS

SPARE_THREADS = 12
"""For ordinary requests while every stream is taken."""
MOST_CONNECTIONS = 500
STOP_SECONDS = 2


class Server:
    """Listens from its creation, and answers from `start`. `end_streams` must make every event stream finish."""

    def __init__(self, app: Flask, host: str, port: int, end_streams: Callable[[], None]) -> None:
        listener = _listening(host, port)
        self.port: int = listener.getsockname()[1]
        self._end_streams = end_streams
        self._channels: dict[int, Any] = {}
        self._waitress: Any = create_server(
            app,
            map=self._channels,
            sockets=[listener],
            threads=MOST_STREAMS + SPARE_THREADS,
            connection_limit=MOST_CONNECTIONS,
            max_request_body_size=MOST_UPLOAD_BYTES,
            channel_request_lookahead=1,  # Or a stream would never notice that its page has closed.
            asyncore_use_poll=True,
            ident="",
        )
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._thread = threading.Thread(target=self._waitress.run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._end_streams()
        self._waitress.task_dispatcher.shutdown(timeout=STOP_SECONDS)
        if self._thread.is_alive():
            self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join(STOP_SECONDS)
        else:
            wasyncore.close_all(self._channels)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _listening(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInputError(
                f"Port {port} is in use: Table Companion may be already running. Stop it, or choose another --port."
            ) from error
        raise BadInputError(
            f"Port {port} of {host} cannot be used: {error.strerror}. Check --port and --host."
        ) from error

"""cheroot, embedded: one process must own the camera and the pins. HTTP and HTTPS share one port."""

import errno
import logging
import socket
import ssl
import sys
import threading
from collections.abc import Callable
from typing import Self

from cheroot import wsgi
from flask import Flask

from companion.errors import BadInputError
from web.api.stream import MOST_STREAMS
from web.connection import Connection, Gateway

SPARE_THREADS = 12
"""For ordinary requests while every stream is taken."""
MOST_IDLE_CONNECTIONS = 200
MOST_HEADER_BYTES = 2**18
SILENCE_SECONDS = 30
"""After which a connection is closed."""
STOP_SECONDS = 2

log = logging.getLogger(__name__)


class Server:
    """Listens from its creation, and answers from `start`. `end_streams` must make every event stream finish."""

    def __init__(
        self, app: Flask, host: str, port: int, tls: ssl.SSLContext | None, end_streams: Callable[[], None]
    ) -> None:
        self._listener = _listening(host, port)
        self.port: int = self._listener.getsockname()[1]
        self._end_streams = end_streams
        self._cheroot = _Cheroot(app, self._listener, tls)
        self._prepared = threading.Event()
        # The workers are started from this thread, to be daemons too: one that is stuck must not delay a shutdown.
        self._thread = threading.Thread(target=self._run, name="web", daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._prepared.wait()

    def is_alive(self) -> bool:
        """Whether a new request would be answered."""
        return self._thread.is_alive() and self._cheroot.requests.idle > 0

    def close(self) -> None:
        self._end_streams()
        stopping = threading.Thread(target=self._cheroot.stop, name="web-stop", daemon=True)
        stopping.start()
        stopping.join(STOP_SECONDS)
        self._listener.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        try:
            self._cheroot.prepare()
        finally:
            self._prepared.set()
        self._cheroot.serve()


class _Cheroot(wsgi.Server):
    ConnectionClass = Connection
    keep_alive_conn_limit = MOST_IDLE_CONNECTIONS
    max_request_header_size = MOST_HEADER_BYTES
    expiration_interval = 0.1  # Seconds, and so also how long stopping takes.

    def __init__(self, app: Flask, listener: socket.socket, tls: ssl.SSLContext | None) -> None:
        super().__init__(
            listener.getsockname()[:2],
            app,
            numthreads=MOST_STREAMS + SPARE_THREADS,
            server_name="table-companion",
            request_queue_size=socket.SOMAXCONN,
            timeout=SILENCE_SECONDS,
            shutdown_timeout=STOP_SECONDS,
        )
        self.gateway, self.tls, self._listener = Gateway, tls, listener

    def bind(self, family: int, type: int, proto: int = 0) -> socket.socket:
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket = self._listener
        return self._listener

    def process_conn(self, conn: Connection) -> None:
        """Browsers open connections ahead of need. Until one speaks, it waits without taking a worker."""
        if conn.has_waited:
            super().process_conn(conn)
        else:
            conn.has_waited = True
            self.put_conn(conn)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """A tablet that drops off the Wi-Fi is no news."""
        log.log(logging.DEBUG if isinstance(sys.exception(), OSError) else level, "%s", msg, exc_info=traceback)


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

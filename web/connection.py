"""One browser's connection to cheroot: plain or TLS as the browser chooses, with no refused body ever held."""

import io
import selectors
import socket
import time
from contextlib import suppress
from typing import IO, Any, cast

from cheroot.makefile import StreamReader, StreamWriter
from cheroot.server import HTTPConnection, HTTPRequest
from cheroot.wsgi import Gateway_10
from werkzeug.serving import DechunkedInput

CLIENT_GONE = "companion.client_gone"
"""In the WSGI environment: a function that tells a stream whether its page has closed."""
TLS_HANDSHAKE = b"\x16"
"""The first byte of every TLS connection, and of no HTTP request."""
DISCARD_SECONDS = 5.0
"""For which a refused body is thrown away as it comes. Hanging up at once would lose the sender our answer."""
BLOCK_BYTES = 2**18


class Request(HTTPRequest):
    body_is_unread = False

    def send_headers(self) -> None:
        """To keep the connection, cheroot would first read the rest of a refused body into memory."""
        self.body_is_unread = self.chunked_read or self.rfile.remaining > 0
        self.close_connection |= self.body_is_unread
        super().send_headers()

    def write(self, chunk: bytes) -> None:
        """In blocks, since cheroot copies all that is left after each packet that it sends."""
        for start in range(0, len(chunk), BLOCK_BYTES):
            super().write(chunk[start : start + BLOCK_BYTES])

    def respond(self) -> None:
        super().respond()
        if self.body_is_unread:
            self.conn.discard_input()


class Connection(HTTPConnection):
    RequestHandlerClass = Request
    has_waited = False
    has_spoken = False

    def communicate(self) -> bool:
        """The handshake happens here, on a worker. cheroot's own would let one silent phone stall every caller."""
        if not self.has_spoken:
            self.has_spoken = True
            try:
                if self.server.tls and self.socket.recv(1, socket.MSG_PEEK) == TLS_HANDSHAKE:
                    self._start_tls()
            except OSError:  # Every browser breaks off its first handshake, to show its warning.
                return False
        return bool(super().communicate())  # type: ignore[no-untyped-call]

    def has_input(self, within: float = 0) -> bool:
        with selectors.DefaultSelector() as selector:
            selector.register(self.socket, selectors.EVENT_READ)
            return bool(selector.select(within))

    def discard_input(self) -> None:
        deadline = time.monotonic() + DISCARD_SECONDS
        with suppress(OSError):
            while (left := deadline - time.monotonic()) > 0 and self.has_input(left) and self.socket.recv(BLOCK_BYTES):
                pass

    def _start_tls(self) -> None:
        self.socket = self.server.tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.rfile, self.wfile = StreamReader(self.socket), StreamWriter(self.socket)
        self.ssl_env = {"wsgi.url_scheme": "https"}
        self.socket.do_handshake()


class Gateway(Gateway_10):
    def get_environ(self) -> dict[str, Any]:  # type: ignore[override]  # The stub says None.
        environ: dict[str, Any] = super().get_environ()  # type: ignore[no-untyped-call]
        # A page that listens to a stream sends nothing more, so any input is its hanging up.
        environ[CLIENT_GONE] = self.req.conn.has_input
        if self.req.chunked_read:
            # cheroot's reader takes in each chunk whole, however large it claims to be.
            environ["wsgi.input"] = io.BufferedReader(DechunkedInput(cast(IO[bytes], self.req.conn.rfile)))
        else:
            # Werkzeug takes the key's presence for a yes, and would then accept a body that was cut short.
            del environ["wsgi.input_terminated"]
        return environ

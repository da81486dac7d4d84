"""Server-sent events: the whole state on connection, and again with each change."""

import json
import threading
import time
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, current_app, request, stream_with_context

from companion.table.view import View
from web.answers import table, voice
from web.api.state import state
from web.connection import CLIENT_GONE

routes = Blueprint("stream", __name__, url_prefix="/api")

MOST_STREAMS = 48
"""Each holds one of the server's threads. Further pages get the state once, and come back for it every second."""
RETRY_MS = 900
POLL_SECONDS = 0.25
"""How soon a closed page gives its thread back."""
HEARTBEAT_SECONDS = 2.0
"""A real event, since scripts never see comments. A page that misses a few knows that it is cut off."""
LIFETIME_SECONDS = 300.0
"""A tablet that falls asleep closes nothing. Ending every stream now and then is what frees its thread."""


class Streams(threading.Semaphore):
    def __init__(self) -> None:
        super().__init__(MOST_STREAMS)


@routes.get("/events")
def events() -> Response:
    return event_stream(lambda view: json.dumps(state(view, voice(view.names))))


def event_stream(render: Callable[[View], str]) -> Response:
    """Events named `state`, each holding what `render` makes of a view, between events named `heartbeat`.

    It always answers 200, since a browser gives up for good on any other status.
    """
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return Response(stream_with_context(_events(render)), mimetype="text/event-stream", headers=headers)


def _events(render: Callable[[View], str]) -> Iterator[str]:
    streams: Streams = current_app.extensions["streams"]
    view = table().view
    yield f"retry: {RETRY_MS}\n{_event('state', render(view))}"
    if streams.acquire(blocking=False):
        try:
            yield from _changes(view, render)
        finally:
            streams.release()


def _changes(view: View, render: Callable[[View], str]) -> Iterator[str]:
    running = table()
    gone: Callable[[], bool] = request.environ.get(CLIENT_GONE, bool)
    opened = spoke = time.monotonic()
    while not (gone() or running.closing.is_set() or time.monotonic() - opened > LIFETIME_SECONDS):
        seen, view = view, running.next_view(view, POLL_SECONDS)
        if view is not seen or time.monotonic() - spoke >= HEARTBEAT_SECONDS:
            yield _event("heartbeat", str(view.revision)) if view is seen else _event("state", render(view))
            spoke = time.monotonic()


def _event(name: str, data: str) -> str:
    lines = "".join(f"data: {line}\n" for line in data.replace("\r", "").split("\n"))
    return f"event: {name}\n{lines}\n"

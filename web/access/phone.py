"""A phone as the camera: its page, the choice between it and the table's own camera, and the frames that it sends."""

import io
import threading
import time
from collections import deque

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from PIL.JpegImagePlugin import JpegImageFile

from companion.errors import BadInputError
from companion.teaching.photos import LONGEST_SIDE, SHORTEST_SIDE
from companion.words import Phrase
from hardware.camera import FRAMES_A_SECOND, STALL_SECONDS
from vision.errors import UnreadableError
from vision.image.pictures import Picture, decode
from web.access.refusal import refusal
from web.answers import body, table, voice

MOST_MEGABYTES = 4
"""Ten times a usual frame."""
MOST_SIDE = 4096
MOST_FRAMES_A_SECOND = 2 * FRAMES_A_SECOND
"""With room for frames that the Wi-Fi delivers in a bunch."""
NOT_A_FRAME = Phrase(
    "A frame must be a whole JPEG, with {least} to {most} pixels each way.", {"least": SHORTEST_SIDE, "most": MOST_SIDE}
)


class PhonePage:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._sender = ""
        self._sent_at: deque[float] = deque(maxlen=MOST_FRAMES_A_SECOND)
        self.blueprint = Blueprint("phone", __name__)
        self.blueprint.get("/camera")(self.page)
        self.blueprint.post("/camera")(self.choose)
        self.blueprint.post("/api/frames")(self.frame)
        self.blueprint.add_app_template_global(lambda: table().capture.uses_phone, "uses_phone")

    def page(self) -> ResponseReturnValue:
        if not request.is_secure:
            return redirect(url_for("pairing.page", camera=""))
        return render_template("access/camera.html", frames_a_second=FRAMES_A_SECOND)

    def choose(self) -> ResponseReturnValue:
        table().capture.use_phone(body().get("phone") is True)
        return {}

    def frame(self) -> ResponseReturnValue:
        """Whatever can be refused from the headers is refused before the body is read."""
        if request.mimetype != "image/jpeg":
            return refusal(415, Phrase("Send each frame as the body of the request, with the type image/jpeg."))
        request.max_content_length = MOST_MEGABYTES * 10**6
        if (request.content_length or 0) > request.max_content_length:
            most = {"megabytes": MOST_MEGABYTES}
            return refusal(413, Phrase("That is larger than {megabytes} MB. Send something smaller.", most))
        if not table().capture.uses_phone:
            return {"error": voice().say(Phrase("The table is not using a phone as its camera.")), "chosen": False}, 409
        if refused := self._take_turn(g.device.fingerprint if g.device else ""):
            return refused
        table().capture.phone.offer(_picture(request.get_data()))
        return "", 204

    def _take_turn(self, sender: str) -> ResponseReturnValue | None:
        """One phone at a time, since two views in turns would look like a table that never keeps still."""
        with self._lock:
            now, sent_at = time.monotonic(), self._sent_at
            if sent_at and sender != self._sender and now - sent_at[-1] < STALL_SECONDS:
                return refusal(409, Phrase("Another phone is the camera. Close its page to use this one."))
            if len(sent_at) == sent_at.maxlen and now - sent_at[0] < 1:
                advice = Phrase("Send at most {count} frames a second.", {"count": MOST_FRAMES_A_SECOND})
                return refusal(429, advice), {"Retry-After": "1"}
            self._sender = sender
            sent_at.append(now)
        return None


def _picture(data: bytes) -> Picture:
    try:
        size = JpegImageFile(io.BytesIO(data)).size  # From the header alone.
        if min(size) >= SHORTEST_SIDE and max(size) <= MOST_SIDE:
            return decode(data, "frame", LONGEST_SIDE)
    except (SyntaxError, OSError, UnreadableError) as error:
        raise BadInputError(NOT_A_FRAME) from error
    raise BadInputError(NOT_A_FRAME)

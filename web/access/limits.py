"""Refuses a request that is larger or deeper than any that people bring, before a route has to read it."""

from flask import Response, request

from companion.errors import BadInputError
from companion.teaching import photos
from companion.typed_files import MOST_BYTES, parse_json
from companion.words import Phrase
from web.access.refusal import refusal

MEGABYTE = 1_000_000
MOST_UPLOAD_BYTES = 270 * MEGABYTE
"""Just above the largest edition, so that whatever was exported can be imported."""


def check_limits(*, may_upload: bool) -> Response | None:
    most = MOST_BYTES
    if may_upload and not request.is_json:
        most = MOST_UPLOAD_BYTES if request.endpoint == "api.import_edition" else photos.MOST_BYTES
    request.max_content_length = most + 1  # A body sent in chunks declares no length, and is cut off here.
    if (request.content_length or (len(request.get_data()) if most == MOST_BYTES else 0)) > most:
        advice = Phrase("That is larger than {megabytes} MB. Send something smaller.", {"megabytes": most // MEGABYTE})
        return refusal(413, advice)
    if request.is_json and request.get_data():
        try:
            parse_json(request.get_data().decode("utf-8-sig", "replace"))
        except BadInputError as error:
            return refusal(400, Phrase("The request cannot be read. {reason}", {"reason": error.words}))
    return None

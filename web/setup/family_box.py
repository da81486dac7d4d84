"""The box that a game by touch is played with."""

from contextlib import suppress
from typing import Any

from companion.errors import BadInputError
from web.answers import table
from web.setup.sent import desk


def corrected_box(game: str) -> dict[str, Any]:
    """That of the edition last played with, else of any that differs from the usual box, else of the teaching."""
    last, editions = table().log.remembered(game), table().shelf.entries(game)
    if used := next((one for one in editions if last and one.id == last.edition), None):
        return dict(used.box)
    boxes = [dict(one.box) for one in editions if one.box]
    if last and last.box in boxes:
        return last.box
    return boxes[0] if boxes else drafted_box(game)


def drafted_box(game: str) -> dict[str, Any]:
    """A family without a camera corrects its box in a teaching that it never finishes."""
    with suppress(BadInputError):
        if (draft := desk().draft).game == game:
            return draft.box
    return {}

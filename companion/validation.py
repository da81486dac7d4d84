"""Pydantic's findings, as one message that a person can act on."""

import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from companion.errors import BadInputError
from companion.words import Listed, Phrase, Value, Voice

M = TypeVar("M", bound=BaseModel)

MOST_FINDINGS = 3
"""One mistake can fail a hundred entries alike."""
LONGEST_QUOTE = 40

_WANTED = {
    "greater_than": Phrase("greater than {gt}"),
    "greater_than_equal": Phrase("at least {ge}"),
    "less_than": Phrase("less than {lt}"),
    "less_than_equal": Phrase("at most {le}"),
    "string_too_long": Phrase("at most {max_length} characters long"),
    "string_too_short": Phrase("filled in"),
    "string_pattern_mismatch": Phrase("of the form {pattern}"),
    "too_long": Phrase("a list of at most {max_length}"),
    "too_short": Phrase("a list of at least {min_length}"),
    **dict.fromkeys(("model", "dict", "dataclass"), Phrase("a set of named values")),
    **dict.fromkeys(("list", "tuple", "set", "frozen"), Phrase("a valid list")),
    **dict.fromkeys(("float", "finite"), Phrase("a number")),
    "int": Phrase("a whole number"),
    "bool": Phrase("true or false"),
    "string": Phrase("text"),
}
"""By pydantic's type of error, or by its first word. The gaps are named as pydantic names its limits."""


class InvalidError(BadInputError):
    """The terminal also says what was being read. On a page, that is plain."""

    def __init__(self, what: str, findings: Value) -> None:
        super().__init__(f"{what}: {Voice().say(findings)}")
        self.words = findings if isinstance(findings, Phrase) else str(findings)


def validated(model: type[M], data: object, what: str) -> M:
    """`data` as a `model`, or a `BadInputError` that starts with `what` and names each faulty field."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        words, *others = (_finding(model, detail) for detail in error.errors()[:MOST_FINDINGS])
        for other in others:
            words = Phrase("{first} {then}", {"first": words, "then": other})
        raise InvalidError(what, words) from error


def _finding(model: type[BaseModel], detail: ErrorDetails) -> Value:
    field = _short(".".join(str(part) for part in detail["loc"]), 2 * LONGEST_QUOTE)
    match detail["type"]:
        case "missing":
            return Phrase('"{field}" is missing. Add it.', {"field": field})
        case "extra_forbidden" if len(detail["loc"]) == 1 and model.model_fields:
            known = ", ".join(about.alias or name for name, about in model.model_fields.items())
            gaps: dict[str, Value] = {"field": field, "known": known}
            return Phrase('"{field}" is not known. Check its spelling against: {known}.', gaps)
        case "extra_forbidden":
            return Phrase('"{field}" is not known. Check its spelling, or remove it.', {"field": field})
        case "value_error":
            reason = _reason(detail["ctx"]["error"])
            return Phrase('"{field}": {reason}', {"field": field, "reason": reason}) if field else reason
    gaps = {"field": field, "wanted": _wanted(detail), "found": _short(repr(detail["input"]), LONGEST_QUOTE)}
    if field:
        return Phrase('"{field}" should be {wanted} (found {found}).', gaps)
    return Phrase("It should be {wanted} (found {found}).", gaps)


def _reason(error: Exception) -> Value:
    """A check that a page can fail raises a phrase."""
    return error.args[0] if isinstance(error.args[0], Phrase) else f"{str(error).rstrip('.')}."


def _wanted(detail: ErrorDetails) -> Value:
    kind, limits = detail["type"], detail.get("ctx", {})
    if kind in ("literal_error", "enum"):
        return Listed(tuple(re.split(", | or ", limits["expected"])))
    wanted = _WANTED.get(kind) or _WANTED.get(kind.partition("_")[0]) or Phrase("something else")
    return Phrase(wanted.text, {name: str(limit) for name, limit in limits.items()})


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"

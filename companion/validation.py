"""Pydantic's findings, as one message that a person can act on."""

from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from companion.errors import BadInputError

M = TypeVar("M", bound=BaseModel)

MOST_FINDINGS = 3
"""One mistake can fail a hundred entries alike."""
LONGEST_QUOTE = 40


def validated(model: type[M], data: object, what: str) -> M:
    """`data` as a `model`, or a `BadInputError` that starts with `what` and names each faulty field."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        findings = [_finding(model, detail) for detail in error.errors()[:MOST_FINDINGS]]
        raise BadInputError(f"{what}: {' '.join(findings)}") from error


def _finding(model: type[BaseModel], detail: ErrorDetails) -> str:
    field = _short(".".join(str(part) for part in detail["loc"]), 2 * LONGEST_QUOTE)
    match detail["type"]:
        case "missing":
            return f'"{field}" is missing. Add it.'
        case "extra_forbidden" if len(detail["loc"]) == 1 and model.model_fields:
            known = ", ".join(about.alias or name for name, about in model.model_fields.items())
            return f'"{field}" is not known. Check its spelling against: {known}.'
        case "extra_forbidden":
            return f'"{field}" is not known. Check its spelling, or remove it.'
        case "value_error":
            reason = detail["msg"].removeprefix("Value error, ").rstrip(".")
            return f'"{field}": {reason}.' if field else f"{reason}."
        case "model_type" | "dict_type":
            wanted = "should be a set of named values"
        case _:
            wanted = detail["msg"].removeprefix("Input ")
    subject = f'"{field}"' if field else "It"
    joint = " " if wanted.startswith("should") else ": "
    return f"{subject}{joint}{wanted} (found {_short(repr(detail['input']), LONGEST_QUOTE)})."


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"

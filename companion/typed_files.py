"""Reads the files that people type, however their editor saved them."""

import json
import math
import tomllib
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import charset_normalizer
from pydantic import BaseModel

from companion.errors import BadInputError
from companion.validation import validated

M = TypeVar("M", bound=BaseModel)

MOST_BYTES = 1_000_000
"""The longest typed file, the taps of a board with every place given, has a few thousand."""
MOST_DEPTH = 16
"""Lists and tables within one another. The deepest typed file has five."""
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""What editors save where this product's languages are spoken. A short file would fit many other code pages too."""


def read_json(path: Path, model: type[M]) -> M:
    return _read(path, model, parse_json)


def read_toml(path: Path, model: type[M]) -> M:
    return _read(path, model, _parse_toml)


def _read(path: Path, model: type[M], parse: Callable[[str], object]) -> M:
    try:
        data = tidied(parse(_decoded(_contents(path))), model)
    except BadInputError as error:
        raise BadInputError(f"{path}: {error}") from error
    return validated(model, data, str(path))


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            contents = file.read(MOST_BYTES + 1)
    except FileNotFoundError as error:
        raise BadInputError("There is no such file. Check its name and folder.") from error
    except OSError as error:
        raise BadInputError(f"It cannot be read ({error.strerror}). Name a file that you may read.") from error
    if len(contents) > MOST_BYTES:
        raise BadInputError(f"It is larger than {MOST_BYTES:,} bytes. Check that it is the right file.")
    return contents


def _decoded(contents: bytes) -> str:
    # With no threshold, since brackets and an unusual name would pass for garbled text.
    text = charset_normalizer.from_bytes(contents, cp_isolation=ENCODINGS, threshold=math.inf).best()
    if text is None or "\0" in str(text):
        raise BadInputError("It is not a text file. Save it as plain text, in UTF-8.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def parse_json(text: str) -> object:
    """JSON of bounded depth, with no key given twice and no number that is none."""
    if not text.strip():
        raise BadInputError("It is empty. Fill it in, or name another file.")
    try:
        return _shallow(json.loads(text, object_pairs_hook=_once_each, parse_constant=_no_number))
    except json.JSONDecodeError as error:
        raise BadInputError(
            f"Line {error.lineno}, column {error.colno} is not JSON ({error.msg.removesuffix(' at')}). "
            'Look there for a comma too few or too many, a comment, or quotes other than ".'
        ) from error
    except RecursionError as error:
        raise _too_deep() from error
    except ValueError as error:
        raise BadInputError("A number in it has thousands of digits. Shorten it.") from error


def _parse_toml(text: str) -> object:
    try:
        return _shallow(tomllib.loads(text))
    except ValueError as error:
        raise BadInputError(f'It is not TOML: {error}. Write each setting as name = 1 or name = "text".') from error
    except RecursionError as error:
        raise _too_deep() from error


def _no_number(word: str) -> float:
    raise BadInputError(f"{word} is not a number. Write one in its place.")


def _too_deep() -> BadInputError:
    return BadInputError(f"It is nested more than {MOST_DEPTH} deep. Check its brackets.")


def _shallow(data: object, depth: int = 0) -> object:
    if depth > MOST_DEPTH:
        raise _too_deep()
    for item in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        _shallow(item, depth + 1)
    return data


def _once_each(pairs: Iterable[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise BadInputError(f'"{key}" is given twice. Keep one.')
        found[key] = value
    return found


def tidied(data: object, wanted: Any) -> object:
    """Without stray spaces, and with the model's own words in the model's spelling. Other names keep their case."""
    kinds = _alternatives(wanted)
    if isinstance(data, str):
        return _spelt(data.strip(), (word for kind in kinds for word in _words_of(kind)))
    if isinstance(data, list):
        item = next((get_args(kind)[0] for kind in kinds if get_args(kind)), Any)
        return [tidied(value, item) for value in data]
    if not isinstance(data, dict):
        return data
    if model := next((kind for kind in kinds if _is_a(kind, BaseModel)), None):
        fields = {about.alias or name: about.annotation for name, about in model.model_fields.items()}
        named = _once_each((_spelt(key.strip(), fields), value) for key, value in data.items())
        return {key: tidied(value, fields.get(key, Any)) for key, value in named.items()}
    keys, values = next((get_args(kind) for kind in kinds if _is_a(get_origin(kind), Mapping)), (Any, Any))
    return _once_each((str(tidied(key, keys)), tidied(value, values)) for key, value in data.items())


def _alternatives(wanted: Any) -> list[Any]:
    if get_origin(wanted) is Annotated:
        return _alternatives(get_args(wanted)[0])
    if get_origin(wanted) in (Union, UnionType):
        return [kind for member in get_args(wanted) for kind in _alternatives(member)]
    return [wanted]


def _is_a(kind: Any, base: type) -> bool:
    return get_origin(kind) is None and isinstance(kind, type) and issubclass(kind, base)


def _words_of(kind: Any) -> list[str]:
    if get_origin(kind) is Literal:
        return [word for word in get_args(kind) if isinstance(word, str)]
    return [member.value for member in kind if isinstance(member.value, str)] if _is_a(kind, Enum) else []


def _spelt(typed: str, words: Iterable[str]) -> str:
    return next((word for word in words if _bare(word) == _bare(typed)), typed)


def _bare(word: str) -> str:
    return "".join(letter for letter in word.casefold() if letter not in " -_")

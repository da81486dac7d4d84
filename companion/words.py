"""Sentences for the players, kept apart from their language and their names until they are shown."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import Formatter
from typing import Any, TypeAlias
from unicodedata import normalize

from babel import Locale


@dataclass(frozen=True)
class Player:
    """Stands in a phrase for the name of whoever plays this colour."""

    colour: str


@dataclass(frozen=True)
class Country:
    """Stands in a phrase for the name of the country that has these two letters."""

    code: str


@dataclass(frozen=True)
class Listed:
    """Stands in a phrase for "6, 7 or 8", or with `either` off for "6, 7 and 8"."""

    items: tuple["Value", ...]
    either: bool = True


Value: TypeAlias = "str | int | Player | Country | Listed | Phrase"


@dataclass(frozen=True)
class Phrase:
    """English text with `{gaps}`. The text is also its key in the translations, so it must be a literal."""

    text: str
    gaps: Mapping[str, Value] = field(default_factory=dict)

    def __str__(self) -> str:
        return Voice().say(self)


_ELIDED = re.compile(r"\b(de|que) (?=(?:\{|%\()(?P<gap>\w+))", re.IGNORECASE)
_ELIDING = re.compile(r"[aeiouhæœ]|y[^aeiou]", re.IGNORECASE)
"""The h of a French name is mute, and a y is a vowel in Yves but not in Yann."""


class _Filler(Formatter):
    """A translation writes `{pawn!c}` where "le lion de Max" begins a sentence, and so needs a capital."""

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        return value[:1].upper() + value[1:] if conversion == "c" else super().convert_field(value, conversion)


@dataclass(frozen=True)
class Voice:
    """Says phrases in one language, to one family."""

    names: Mapping[str, str] = field(default_factory=dict)
    translate: Callable[[str], str] = str
    language: str = "en"

    def say(self, value: Value) -> str:
        match value:
            case Phrase(text, gaps):
                said = {gap: self.say(one) for gap, one in gaps.items()}
                return _Filler().vformat(self.translated(text, said), (), said)
            case Country(code):
                return str(Locale(self.language).territories.get(code, code))
            case Player(colour):
                return self.names.get(colour) or self.translate(colour.capitalize())
            case Listed(items, either):
                return self._list([self.say(item) for item in items], either)
        return str(value)

    def translated(self, text: str, gaps: Mapping[str, object]) -> str:
        """With its gaps still open, but fitted to what will fill them: French drops the e of "de" before "Anne"."""

        def elided(word: re.Match[str]) -> str:
            filling = normalize("NFD", str(gaps.get(word["gap"], "")))
            return f"{word[1][:-1]}’" if _ELIDING.match(filling) else word[0]

        text = self.translate(text)
        return _ELIDED.sub(elided, text) if self.language == "fr" else text

    def _list(self, items: list[str], either: bool) -> str:
        if len(items) < 2:
            return "".join(items)
        gaps = {"others": ", ".join(items[:-1]), "last": items[-1]}
        return self.say(Phrase("{others} or {last}", gaps) if either else Phrase("{others} and {last}", gaps))


def to_json(value: Value) -> Any:
    """For keeping a phrase that may be said later, in any language."""
    match value:
        case Phrase(text, gaps):
            return {"text": text, "gaps": {gap: to_json(filling) for gap, filling in gaps.items()}}
        case Player(colour):
            return {"player": colour}
        case Country(code):
            return {"country": code}
        case Listed(items, either):
            return {"items": [to_json(item) for item in items], "either": either}
    return value


def from_json(kept: Any) -> Any:
    match kept:
        case {"text": text, "gaps": gaps}:
            return Phrase(text, {gap: from_json(filling) for gap, filling in gaps.items()})
        case {"player": colour}:
            return Player(colour)
        case {"country": code}:
            return Country(code)
        case {"items": items, "either": either}:
            return Listed(tuple(from_json(item) for item in items), either)
    return kept

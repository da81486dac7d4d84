"""English, German and French. A device gets its browser's language until someone picks another in the menu."""

import io
from functools import cache, cached_property, lru_cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, request
from flask_babel import Babel, Domain
from markupsafe import Markup
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from companion.words import Voice

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français"}
FOLDER = Path(__file__).with_name("translations")


def language() -> str:
    chosen = request.cookies.get("language", "")
    if chosen in LANGUAGES:
        return chosen
    return _first_spoken(request.headers.get("Accept-Language", ""))


@lru_cache(maxsize=32)
def _first_spoken(accepted: str) -> str:
    """Cached, since a page asks for the language once for each of its sentences."""
    tags = parse_accept_header(accepted, LanguageAccept).values()
    # Werkzeug would take a plain "en" further down the list before "de-CH" at its head.
    spoken = (tag.lower().replace("_", "-").partition("-")[0] for tag in tags)
    return next((code for code in spoken if code in LANGUAGES), "en")


@cache
def catalogue(code: str) -> NullTranslations:
    """Compiled in memory, so that there is no build step and no stale .mo file."""
    source = FOLDER / f"{code}.po"
    if not source.exists():
        return NullTranslations()
    compiled = io.BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return Translations(compiled)


def translate(text: str) -> str:
    # The empty message's translation is the catalogue's header.
    return text and catalogue(language()).gettext(text)


def _template_text(text: str, **gaps: object) -> Markup:
    return Markup(Voice(translate=translate, language=language()).translated(text, gaps)) % gaps


class _FromSources(Domain):  # type: ignore[misc]
    def get_translations(self) -> NullTranslations:
        return catalogue(language())


class _Babel(Babel):  # type: ignore[misc]
    @cached_property
    def domain_instance(self) -> Domain:
        return _FromSources()


def speak_languages(app: Flask) -> None:
    _Babel(app, locale_selector=language)
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(gettext=_template_text, language=language, languages=LANGUAGES)

"""Every English message that a player can read: the phrases, the templates' texts, the faults and the colours."""

from functools import cache
from pathlib import Path

from babel.messages.extract import extract_from_dir

from companion.games.description import COLOURS
from hardware.errors import Fault

ROOT = Path(__file__).parents[2]
JINJA = {"extensions": "jinja2.ext.do", "trimmed": "true", "silent": "false"}
CALLS = {"Phrase": None, "_": None, "gettext": None, "ngettext": (1, 2)}


@cache
def messages():
    """Each is a text, or a singular and its plural."""
    found = [*(colour.capitalize() for colour in COLOURS), *map(str, Fault)]
    for package in ("companion", "hardware", "vision", "web"):
        methods = [("**.py", "python"), ("**.html", "jinja2")]
        found += [one[2] for one in extract_from_dir(ROOT / package, methods, {"**.html": JINJA}, CALLS)]
    return tuple(dict.fromkeys(found))

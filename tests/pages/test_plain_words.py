"""Whatever a page shows has gone through translation, and holds none of the program's own keys."""

import io
import re
from html.parser import HTMLParser

import pytest
from babel.support import NullTranslations
from jinja2 import Environment

from companion.games.catalogue import GAMES
from companion.games.international.rules.tiles import tile_words
from companion.table.running import RunningTable
from companion.words import Phrase, Player, Voice
from tests.pages.messages import ROOT
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.family import Family, edition_of, play
from web import language

CHROMIUM = {
    "Accept": "text/html,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8,application/signed-exchange;v=b3"
}
NAMES = {"red": "安", "blue": "本"}
PROPER_NAMES = ("Table Companion", "Ours", "XXXX", "Safari", "Chrome", "Firefox", *language.LANGUAGES.values())
KEYS = re.compile(r"\br\d+c\d+\b|\b\w+-(m|w|lion|gazelle|hippo|roar)\b|\b(red|blue|green|yellow),")


class Bracketed(NullTranslations):
    def gettext(self, text):
        return f"⟦{text}⟧"

    def ungettext(self, one, many, count):
        return self.gettext(many)


class Readable(HTMLParser):
    """What a person reads or hears of a page."""

    def __init__(self, page):
        super().__init__()
        self.parts = []
        self.feed(page)

    def handle_data(self, data):
        if self.lasttag not in ("script", "code", "kbd"):
            self.parts.append(data)

    def handle_starttag(self, tag, attributes):
        self.parts += [
            f" {text} " for name, text in attributes if name in ("aria-label", "alt", "title", "placeholder")
        ]

    def __str__(self):
        return " ".join(self.parts)


def untranslated(text):
    keys = [key[0] for key in KEYS.finditer(text)]
    while (outside := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = outside
    for name in (*PROPER_NAMES, *(game.title for game in GAMES.values())):
        text = text.replace(name, " ")
    # Babel writes the dates.
    return keys + re.findall(r"[A-Za-z]{2,}", re.sub(r"\w+ \d+, \d{4}", "", text))


@pytest.fixture
def family(tmp_path, monkeypatch):
    monkeypatch.setattr(language, "catalogue", lambda code: Bracketed())
    with RunningTable(tmp_path) as table:
        yield Family(table)


def test_no_template_has_words_of_its_own():
    for path in (ROOT / "web" / "templates").rglob("*.html"):
        source = re.sub(r"{% trans.*?endtrans %}", "", path.read_text(), flags=re.DOTALL)
        markup = "".join(text if kind == "data" else " " for _, kind, text in Environment().lex(source))
        # A macro may give attributes, classes or an address, which stand outside any tag.
        shown = "".join(re.findall(r"<\w[^<>]*>[^<>]*(?=<)", markup))
        assert not untranslated(re.sub(r'\S+="[^"]*"', "", str(Readable(shown)))), path


@pytest.mark.parametrize("game", [SAVANNAH, CAFE])
def test_every_page_of_an_evening_is_translated(family, game):
    def check(*addresses):
        for address in addresses:
            page = family.client.get(address, headers=CHROMIUM, follow_redirects=True)
            assert page.mimetype == "text/html", address
            assert not untranslated(str(Readable(page.text))), address

    check("/setup", "/new?untaught", "/scoreboard", "/history", "/nowhere", "/games/9", "/api/games/9.jsonl")
    family.reopen(game)
    check("/editions", *(f"/setup/{step}" for step in ("aim", "corners", "places", "pieces", "pieces?again", "check")))
    play(family.table, game, NAMES, moves=6, hints=("red", "blue"))
    check("/", "/scoreboard", "/rules", "/new", "/zones", "/games/1", "/setup/box")


def test_every_refusal_of_a_form_is_translated(family):
    key = family.reopen(CAFE)
    exported = family.client.get(f"/api/editions/{key}").data
    lacking = family.table.shelf.add(edition_of(SAVANNAH))
    refusals = [
        family.post("/editions", file=b"no edition"),
        family.post("/editions", file=exported),
        family.client.post("/api/editions", data={"file": (io.BytesIO(b""), "1")}),
        family.client.patch(f"/api/editions/{key}", json={"name": "  "}),
        family.client.patch(f"/api/editions/{key}", json={"name": "长" * 41}),
        family.post("/new", game=SAVANNAH, players=["red"]),
        family.post("/new", game=CAFE, players=["red", "blue"], edition=lacking),
        family.post("/setup/box", square="r0c1", kind="stool", order=1, points=1),
        family.post("/setup/aim/photo", photo=b"no photo"),
        family.post("/setup/nowhere/at/all"),
    ]
    assert [untranslated(refusal.json["error"]) for refusal in refusals] == [[]] * len(refusals)


@pytest.mark.parametrize(
    ("name", "said"),
    [("Anne", "d’Anne"), ("Élise", "d’Élise"), ("Hugo", "d’Hugo"), ("Yves", "d’Yves"), ("Yann", "de Yann")],
)
def test_french_elides_before_a_name(name, said):
    voice = Voice({"red": name}, language.catalogue("fr").gettext, "fr")
    assert voice.say(Phrase("{player}'s lion", {"player": Player("red")})) == f"le lion {said}"


def test_a_nation_that_only_this_box_has_goes_by_its_name():
    assert Voice({}, language.catalogue("de").gettext, "de").say(tile_words("JP-w")).endswith("(Japan)")

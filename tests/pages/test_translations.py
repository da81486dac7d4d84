import re

import pytest
from babel.messages.pofile import read_po

from companion.games.savannah.notation import tell_play
from companion.table.running import RunningTable
from companion.words import Voice
from tests.games.playing import play, race
from tests.pages.messages import messages
from web.app import create_app
from web.language import FOLDER, LANGUAGES, catalogue

TRANSLATED = [code for code in LANGUAGES if code != "en"]


def translations(code):
    with (FOLDER / f"{code}.po").open("rb") as file:
        return {message.id: message.string for message in read_po(file, abort_invalid=True) if message.id}


def forms(message):
    return (message,) if isinstance(message, str) else message


def gaps(text):
    """With any stray brace or per cent sign, which would break the sentence when it is filled."""
    return sorted(re.findall(r"\{\w+\}|%\(\w+\)[sd]|[{}%]", text.replace("!c}", "}")))


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_and_none_is_left_over(code):
    translated = {english for english, foreign in translations(code).items() if all(forms(foreign))}
    assert not set(messages()) - translated, f"These are missing from {code}.po"
    assert not translated - set(messages()), f"These in {code}.po are no longer used"


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_has_the_gaps_of_its_message(code):
    for english, foreign in translations(code).items():
        assert [*map(gaps, forms(foreign))] == [*map(gaps, forms(english))], english


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("en", "max's lion goes from 2 to 5 and eats Blue's gazelle."),
        ("de", "Der Löwe von max zieht von 2 auf 5 und frisst die Gazelle von Blau."),
        ("fr", "Le lion de max va de 2 à 5 et mange la gazelle de Bleu."),
    ],
)
def test_a_sentence_starts_with_a_capital_and_a_name_stays_as_typed(code, sentence):
    words = tell_play(race(blue_gazelle=5), play("lion-1-4", "red-lion", 5))
    assert Voice({"red": "max"}, catalogue(code).gettext).say(words) == sentence


@pytest.mark.parametrize(
    ("accepted", "cookie", "error"),
    [
        ("de-CH,en;q=0.5", "", "Auf dem Tisch liegt keine Partie."),
        ("nl,fr;q=0.8,en;q=0.5", "klingon", "Aucune partie n’est sur la table."),
        ("de", "en", "No game is on the table."),
        ("", "", "No game is on the table."),
    ],
)
def test_a_refusal_comes_in_the_language_of_the_device(tmp_path, accepted, cookie, error):
    with RunningTable(tmp_path) as table:
        client = create_app(table).test_client()
        client.set_cookie("language", cookie)
        answer = client.post("/api/undo", json={"revision": table.view.revision}, headers={"Accept-Language": accepted})
        assert answer.json["error"].startswith(error)

import codecs
from pathlib import Path

import pytest

from companion.cli.settings import Settings, load_settings
from companion.errors import BadInputError

TYPED = 'mains_hz = 60\nhost_names = ["table.example.net"]\n[lights]\nred = 16\nbrightness = 0.5\n'


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "settings.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_settings(tmp_path)

    return load


def test_the_file_that_the_installer_leaves_says_what_no_file_would(tmp_path):
    installed = load_settings(Path(__file__).parents[2] / "install")
    assert installed.model_fields_set == set(Settings.model_fields)
    assert installed.model_dump() == load_settings(tmp_path).model_dump()


def test_what_is_typed_reaches_the_panel_and_the_rest_keeps_its_default(load):
    wiring = load(TYPED + 'blue = "none"\n[buzzer]\npin = 12\n[buttons]\nundo = "none"').wiring
    assert wiring.players == {"red": 16, "yellow": 27, "green": 22}
    assert wiring.buttons == {"confirm": 23, "power": 25}
    assert (wiring.status, wiring.buzzer, wiring.brightness) == (6, 12, 0.5)


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + TYPED.encode(),
        TYPED.encode("utf-16"),
        TYPED.replace("\n", "  \r\n"),
        TYPED.upper(),
        TYPED.replace("16", '" GPIO 16"').replace("60", '"60"'),
    ],
    ids=["BOM", "UTF-16", "CRLF", "capitals", "as on a pinout"],
)
def test_settings_mean_the_same_however_they_were_typed_and_saved(load, saved):
    assert load(saved) == load(TYPED)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("[buttons]\nundo = 17", "GPIO 17 is used by both lights.red and buttons.undo"),
        ("[lights]\nred = 40", "lights.red.*40.* is no free pin"),
        ("[lights]\nred = true", "lights.red.*is no free pin"),
        ("[lights]\npurple = 4", "lights.purple.*not known"),
        ("[lights]\nbrightness = 50", "lights.brightness.*1"),
        ("mains_hz = 55", "mains_hz.*50 or 60"),
        ('host_names = ["http://table:80"]', "is no host name"),
        ("version = 2\nnovelty = 1", "from a newer Table Companion"),
        ("version = 1\nmains_hz 60", "line 2"),
    ],
)
def test_a_mistake_is_named(load, typed, message):
    with pytest.raises(BadInputError, match=f"settings.toml: .*{message}"):
        load(typed)

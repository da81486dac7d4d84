from typing import Literal

import pytest
from pydantic import BaseModel, ConfigDict

from companion.errors import BadInputError
from companion.typed_files import read_json, read_toml


class Lamp(BaseModel):
    model_config = ConfigDict(extra="forbid")
    colour: Literal["warm", "cold"]
    top_watts: int = 0


class Room(BaseModel):
    lamps: list[Lamp] = []
    photos: dict[str, Lamp | None] = {}


TYPED = '{\n"lamps": [{"colour": "warm", "top_watts": 4}],\n"photos": {"Zoë.JPG": {"colour": "cold"}}\n}'
MEANT = Room(lamps=[Lamp(colour="warm", top_watts=4)], photos={"Zoë.JPG": Lamp(colour="cold")})


def read(tmp_path, contents, reader=read_json):
    (path := tmp_path / "room").write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return reader(path, Room)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    assert read(tmp_path, TYPED.replace("\n", "\r\n").encode(encoding)) == MEANT


def test_keys_and_fixed_words_may_be_in_any_case_but_names_keep_theirs(tmp_path):
    typed = '{" LAMPS": [{"Colour": " Warm ", "Top Watts": 4}], "photos": {" Zoë.JPG ": {"COLOUR": "COLD"}}}'
    assert read(tmp_path, typed) == MEANT


def test_toml_is_read_the_same_way(tmp_path):
    typed = '[[Lamps]]\r\nColour = "Warm"\r\ntop-watts = 4\r\n[photos."Zoë.JPG"]\r\ncolour = "cold"'
    assert read(tmp_path, typed.encode("utf-16"), read_toml) == MEANT
    with pytest.raises(BadInputError, match=r"room: It is not TOML.*line 2"):
        read(tmp_path, "a = 1\nb = warm", read_toml)


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ("", "It is empty"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "not a text file"),
        ('{\n"lamps": []\n"photos": {}}', "Line 3, column 1"),
        ('{"lamps": [], "Lamps": []}', '"lamps" is given twice'),
        ('{"lamps": [{}]}', '"lamps.0.colour" is missing'),
        ('{"lamps": [{"colour": "pink"}]}', "should be 'warm' or 'cold' \\(found 'pink'\\)"),
        ('{"lamps": NaN}', "NaN is not a number"),
        ("[]", "should be a set of named values"),
        ("[" * 20 + "]" * 20, "nested more than 16 deep"),
        pytest.param("[" * 200_000, "nested more than 16 deep", id="very deep"),
        pytest.param(" " * 1_000_001, "larger than", id="huge"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, contents, cause):
    with pytest.raises(BadInputError, match=f"room: .*{cause}"):
        read(tmp_path, contents)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(BadInputError, match="gone: There is no such file"):
        read_json(tmp_path / "gone", Room)
    with pytest.raises(BadInputError, match="cannot be read"):
        read_json(tmp_path, Room)

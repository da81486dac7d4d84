import io
from dataclasses import replace

import pytest

from companion.errors import BadInputError
from companion.storage.errors import NotFoundError
from companion.storage.shelf import Shelf
from companion.table.commands import NewGame, Rematch
from companion.table.running import RunningTable
from companion.table.table import NO_EDITION
from companion.table.view import Mode
from tests.table.scripted import RACE, taught_edition


def test_an_edition_is_renamed_exported_deleted_and_imported(tmp_path):
    shelf = Shelf(tmp_path)
    key = shelf.add(taught_edition())
    shelf.rename(key, " Granny's ")
    assert shelf.add(taught_edition()) == key
    assert [(one.name, one.game) for one in Shelf(tmp_path).entries()] == [("Granny's", RACE.game)]
    data = shelf.exported(key)
    shelf.delete(key)
    assert shelf.entries() == []
    assert shelf.load(shelf.imported(io.BytesIO(data), "box")).photos == taught_edition().photos


def test_what_is_no_edition_of_a_game_stays_off_the_shelf(tmp_path):
    shelf = Shelf(tmp_path)
    with pytest.raises(BadInputError, match="holiday"):
        shelf.imported(io.BytesIO(b"rubbish"), "holiday")
    with pytest.raises(BadInputError, match='"cafe" should be'):
        shelf.add(replace(taught_edition(), box={"cafe": 1}))
    with pytest.raises(NotFoundError):
        shelf.exported("../games")
    assert shelf.entries() == []


def test_a_game_takes_the_familys_track_from_its_edition(tmp_path):
    with RunningTable(tmp_path) as table:
        short, long = (table.shelf.add(replace(taught_edition(), box={"cafe": cafe})) for cafe in (12, 24))
        assert table.ask(NewGame(setup=RACE.changed(edition=short))).match.position.box.cafe == 12
        with pytest.raises(BadInputError, match="lacks Space 23 and Space 24"):
            table.ask(NewGame(setup=RACE.changed(edition=long)))


def test_a_game_whose_edition_is_damaged_goes_on_by_touch(tmp_path):
    with RunningTable(tmp_path) as table:
        key = table.shelf.add(taught_edition())
        table.ask(NewGame(setup=RACE.changed(edition=key)))
    (tmp_path / "editions" / f"{key}.edition").write_bytes(b"rubbish")
    with RunningTable(tmp_path, camera=lambda: None) as table:
        assert (table.view.match.mode, table.view.notices) == (Mode.TOUCH, (NO_EDITION,))
        assert [one.game for one in table.shelf.entries()] == [None]
        assert table.ask(Rematch()).match.id == 2

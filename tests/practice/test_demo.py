from itertools import islice

import pytest
from click.testing import CliRunner

from companion.cli.demo import Demonstration, demo
from companion.practice.catalogue import PLAYERS
from companion.table.running import RunningTable
from tests.practice.helpers import SAVANNAH


@pytest.mark.parametrize("game", PLAYERS)
def test_the_demo_books_three_moves_in_its_first_minute(game, tmp_path):
    demonstration = Demonstration(game, real_time=False)
    with RunningTable(tmp_path, demonstration.camera) as table:
        demonstration.begin(table)
        table.capture.start()
        view, t = table.view, 0
        while view.match.moves < 3 and t < 60 and not view.camera.fault:
            view = table.next_view(view, 0.2)
            t = table.capture.frames.latest.t if table.capture.frames.latest else 0
    assert view.match.moves >= 3
    assert t < 60


def test_the_demo_starts_another_game_after_the_last(tmp_path):
    demonstration = Demonstration(SAVANNAH)
    with RunningTable(tmp_path) as table:
        demonstration.begin(table)
        games = {table.view.match.id for _ in islice(demonstration.scenes, 5000)}
        assert len(games) > 1
        assert len(table.shelf.entries()) == 1


def test_the_demo_keeps_out_of_the_familys_data_folder(tmp_path, monkeypatch):
    folders = []
    monkeypatch.setattr("companion.cli.demo.run_until_stopped", lambda folder, *_, **__: folders.append(folder))
    result = CliRunner().invoke(demo, env={"COMPANION_DATA": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)})
    assert result.exit_code == 0, result.output
    assert not folders[0].is_relative_to(tmp_path)
    assert not folders[0].exists()

import json
import time

import numpy as np
import pytest

from companion.table.running import RunningTable
from hardware.camera import Frame
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.dining_room import DiningRoom
from tests.setup.family import Family, edition_of
from vision.image.pictures import decode

LEFT = [[-0.3, 0.3], [-0.05, 0.3], [-0.05, 0.7], [-0.3, 0.7]]


def begin(family, **fields):
    edition = family.table.shelf.add(edition_of())
    return {"game": SAVANNAH, "players": ["red", "blue"], "edition": edition, "watch-zones": "on", **fields}


def test_a_zone_that_was_dragged_is_offered_again_wherever_the_camera_stands(family):
    family.do("/new", **begin(family, zones=json.dumps({"discards": LEFT})))
    room = DiningRoom(SAVANNAH, seed=4)
    family.table.capture.frames.latest = Frame(room.picture(), 0)
    offered = family.post("/zones/board", **begin(family)).json
    assert offered["zones"] == {"discards": LEFT}
    assert np.allclose(offered["corners"], room.corners, atol=12)


def test_a_twisted_zone_is_refused(family):
    crossed = [LEFT[0], LEFT[2], LEFT[1], LEFT[3]]
    assert "twisted" in family.refused("/new", **begin(family, zones=json.dumps({"discards": crossed})))
    assert family.table.view.match is None


@pytest.mark.parametrize("players", [["red", "blue"], ["yellow", "red", "green", "blue"]])
def test_each_player_is_offered_a_side_of_the_board(family, players):
    form = {"game": CAFE, "players": players, "edition": family.table.shelf.add(edition_of(CAFE)), "watch-zones": "on"}
    family.do("/new", **form)
    zones = family.table.view.match.setup.zones
    assert [*zones] == [f"hands.{player}" for player in players]
    assert len(set(zones.values())) == len(players)


def test_a_waiting_game_shows_its_zone_where_it_was_moved_to(tmp_path):
    room = DiningRoom(SAVANNAH)
    with RunningTable(tmp_path, room.camera()) as table:
        family = Family(table)
        family.do("/new", **begin(family))
        family.do("/zones", playing=table.view.match.id, zones=json.dumps({"discards": LEFT}), **{"watch-zones": "on"})
        table.capture.start()
        for _ in range(300):
            if pose := table.capture.reader.pose:
                break
            time.sleep(0.1)
        shown = decode(family.client.get("/zones.jpg").data, "")
    x, y = (pose.relative_to_picture(np.mean(LEFT[:2], axis=0)) * shown.shape[1] / 1280).astype(int)
    assert shown[y - 8 : y + 9, x].min(axis=1).max() > 180, "The zone's white rim is not on the dark cloth."

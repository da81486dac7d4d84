"""What the check says of a box whose pieces are hard to tell apart."""

from dataclasses import replace

from companion.practice.mishaps import Mishap
from companion.practice.teaching import lesson
from companion.teaching.draft import Draft
from companion.teaching.weaknesses import weaknesses
from tests.practice.helpers import CAFE, SAVANNAH, box_of
from tests.setup.family import edition_of
from vision.kit import Trials
from vision.teaching.taps import Taps
from vision.teaching.teach import teach


def test_wooden_animals_get_one_sentence_and_each_shows_all_that_it_may_be(family):
    shown = lesson(box_of(SAVANNAH, 0, frozenset({Mishap.WOODEN_ANIMALS})), standing=True)
    family.do("/setup", edition=family.table.shelf.add(teach(Taps(**shown.taps), shown.photos)))
    [warning] = family.post("/setup/learn").json["lookalikes"]
    assert "only their colours" in warning
    seen = family.post("/setup/read").json["pieces"]
    assert {name for one in seen for name in (one["piece"], *one["rivals"])} == set(shown.taps["pieces"]["pieces.jpg"])
    assert all(" or " in one["words"] for one in seen)


def test_many_lookalikes_share_one_sentence():
    edition, pairs = edition_of(CAFE), tuple((f"{nation}-m", f"{nation}-w") for nation in ("CN", "IT", "US"))
    edition = replace(edition, kit=replace(edition.kit, trials=Trials(confused=pairs)))
    [warning] = map(str, weaknesses(edition, Draft(game=CAFE).teaching_plan))
    assert "China, man" in warning
    assert "United States, woman" in warning


def test_a_box_that_cannot_read_its_own_photo_does_not_blame_a_bare_mark(family, monkeypatch):
    family.reopen()
    monkeypatch.setattr("vision.teaching.learn.unread", lambda kit, picture, pose, taps: dict.fromkeys(taps, True))
    assert "is hard to see" in family.refused("/setup/learn")

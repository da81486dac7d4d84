"""The shelf's page."""

from tests.practice.helpers import CAFE
from tests.setup.family import USUAL_BOX


def test_a_box_that_was_only_opened_is_in_nobodys_way(family):
    family.reopen()
    assert "half taught" not in family.page("/setup").text
    assert family.do("/setup", game=CAFE) == "/setup/aim"


def test_a_change_to_an_opened_box_is_shown_on_the_shelf_and_keeps_a_later_name(family):
    key = family.reopen()
    family.do("/setup/box", **{**USUAL_BOX, "cafe": 20})
    assert "have not been kept yet" in family.page("/editions").text
    assert "half taught" in family.refused("/setup", game=CAFE)
    family.client.patch(f"/api/editions/{key}", json={"name": "Attic"})
    assert 'value="Attic"' in family.page("/setup/check").text
    family.do("/setup/keep")
    assert [one.name for one in family.table.shelf.entries()] == ["Attic"]


def test_a_box_goes_by_its_name_and_cannot_lose_it(family):
    key = family.reopen()
    family.client.patch(f"/api/editions/{key}", json={"name": 'Zoë/"2"\u200b'})
    assert "needs a name" in family.client.patch(f"/api/editions/{key}", json={"name": " \u200b "}).json["error"]
    exported = family.client.get(f"/api/editions/{key}")
    assert exported.headers["Content-Disposition"].endswith("Zo%C3%AB%202.edition")
    assert "on the shelf already, as “Zoë/" in family.refused("/editions", file=exported.data)
    assert "Delete “Zoë/" in family.page("/editions").text

"""The story of a game, and the family's record."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.looking import HOSTILE_NAME
from tests.browser.photos import arrive, inspect, press
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.family import play

NAMES = {"red": HOSTILE_NAME, "blue": "Ben", "yellow": "Grandma"}


@pytest.mark.parametrize("game", [SAVANNAH, CAFE])
def test_a_game_is_replayed_and_exported(serve, visit, game):
    served = serve()
    match = play(served.table, game, NAMES, seed=2)
    page = visit(served, f"/games/{match.id}")
    arrive(page, NAMES[match.winners[0]])
    expect(page.locator(".finishers")).to_contain_text(HOSTILE_NAME)
    expect(page.locator(".chart polyline")).to_have_count(3)
    expect(page.get_by_role("link", name="Send to BG Stats")).to_be_visible()
    inspect(page, f"story-{game}")

    board, caption, slider = page.locator("#scene"), page.locator("#captions p:visible"), page.get_by_role("slider")
    final = board.inner_html()
    slider.fill("0")
    expect(caption).to_have_text("The game begins.")
    expect(board).not_to_have_js_property("innerHTML", final)
    press(page, "One move on")
    expect(caption).to_have_text(match.setup.voice.say(match.story[0].words))
    moment = page.locator(".moments button").last
    moment.tap()
    expect(slider).to_have_value(moment.get_attribute("data-scene"))
    slider.fill(str(len(match.story) - 1))
    press(page, "Play the replay")
    expect(slider).to_have_value(str(len(match.story)))

    with page.expect_download() as download:
        press(page, "Export this game")
    assert json.loads(download.value.path().read_text().splitlines()[-1])["winners"] == list(match.winners)


def test_the_record_counts_wins_and_forgets_a_deleted_game(serve, visit):
    served = serve()
    page = visit(served, "/history")
    inspect(page, "history-empty")
    games = [play(served.table, game, NAMES, seed) for seed, game in enumerate([CAFE, CAFE, *[SAVANNAH] * 3])]
    page.reload()
    inspect(page, "history")

    def line(game, colour):
        return (
            page.locator(".records section", has_text=game.game.title)
            .get_by_role("row", name=NAMES[colour])
            .locator("td")
        )

    best = max(game.position.final_scores["red"] for game in games[:2])
    expect(line(games[0], "red")).to_have_text([str(sum("red" in game.winners for game in games[:2])), "2", str(best)])
    [winner] = games[-1].winners
    wins = sum(winner in game.winners for game in games[2:])
    expect(line(games[-1], winner)).to_have_text([str(wins), "3"])
    with page.expect_download() as download:
        press(page, "All results as CSV")
    assert len(download.value.path().read_text().splitlines()) == 1 + 5 * 3

    press(page, "Delete this game")
    inspect(page, "history-delete")
    page.get_by_role("button", name="Delete", exact=True).tap()
    expect(line(games[-1], winner)).to_have_text([str(wins - 1), "2"])

import json
import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from companion.games.catalogue import GAMES
from companion.games.international.rules.moves import Guest, Seat, Swap
from companion.games.record import Record
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Pawn
from companion.games.story import changes_of_lead
from companion.storage.setup import Setup
from companion.table.commands import Enter, NewGame
from companion.table.running import RunningTable
from tests.practice.helpers import CAFE, SAVANNAH
from tests.setup.family import Family, play
from web.history.pages import PAGE, standings
from web.history.story import Story

NAMES = {"blue": "Zoë & 李", "red": "Ben"}


def record_of(game, *steps):
    return Record((GAMES[game].begin(("red", "blue"), {}, {}),)).then(*steps)


def told(moments):
    return [(moment.step, str(moment.words)) for moment in moments]


def test_a_race_is_retold_by_its_meals_its_roars_and_its_changes_of_lead():
    record = record_of(
        SAVANNAH,
        Play("red", "gazelle-1-9", Pawn.named("red-gazelle"), 5),
        Play("blue", "hippo-1-2", Pawn.named("blue-hippo"), 5),
        Play("red", "hippo-roar"),
        Play("blue", "lion-1-4", Pawn.named("blue-lion"), 5),
        Play("red", "hippo-roar", Pawn.named("blue-lion"), 2),
    )
    assert told(GAMES[SAVANNAH].moments(record)) == [
        (3, "Blue's lion goes from 2 to 5 and eats Red's gazelle."),
        (4, "Red's hippo roars Blue's lion back from 5 to 2."),
    ]
    assert told(changes_of_lead(record)) == [(3, "Blue takes the lead from Red.")]


def test_the_best_table_is_the_one_that_paid_most_in_all():
    guests = [("r0c5", "IT-m"), ("r2c5", "joker-w"), ("r1c4", "IT-m"), ("r1c6", "IT-w")]
    seats = [Seat(("red", "blue")[turn % 2], (Guest(*guest),)) for turn, guest in enumerate(guests)]
    swap, *best = told(GAMES[CAFE].moments(record_of(CAFE, *seats, Swap("red", "r2c5", "IT-w"))))
    assert swap[0] == 4
    assert best == [(3, "The best turn: Blue scores 8."), (3, "The best table (Italy) has paid 13 in all.")]


@pytest.mark.parametrize("game", [SAVANNAH, CAFE])
def test_the_replay_runs_from_the_start_to_the_end_and_each_moment_leads_to_its_move(family, game):
    match = play(family.table, game, NAMES)
    story = Story.of(match)
    assert (story.scenes[0].position, story.scenes[-1].position) == (match.setup.start(), match.position)
    assert story.moments
    assert match.position.final_scores in (None, story.scenes[-1].position.progress)
    for scene, moment in story.moments:
        assert story.scenes[scene].position == match.record.positions[moment.step + 1]
    assert family.client.get(f"/games/{match.id}/after/{len(story.scenes)}").status_code == 404


@pytest.mark.parametrize("game", [SAVANNAH, CAFE])
def test_the_link_to_bg_stats_holds_the_result(family, game):
    match = play(family.table, game, NAMES)
    [link] = re.findall(r'href="(https:[^"]*)"', family.page(f"/games/{match.id}").text)
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    sent, scores = json.loads(parse_qs(urlsplit(unescape(link)).query)["data"][0]), match.position.final_scores
    assert sent["playDate"] == match.started.replace("T", " ").removesuffix("Z")
    assert sent["game"] == {
        "name": match.game.title,
        "sourceGameId": game,
        "highestWins": True,
        "noPoints": game == SAVANNAH,
    }
    assert [(one["name"], one.get("score"), one["winner"], one["startPlayer"]) for one in sent["players"]] == [
        (name, scores and scores[colour], colour in match.winners, colour == "blue") for colour, name in NAMES.items()
    ]


def test_two_secret_pasts_with_the_same_table_give_the_same_pages(tmp_path):
    def pages(folder, *moves):
        with RunningTable(tmp_path / folder) as table:
            table.ask(
                NewGame(setup=Setup(game=SAVANNAH, players=("red", "blue"), options={"memory": True}, secret=True))
            )
            for turn, (card, steps) in enumerate(moves):
                table.ask(Enter(fields={"player": ("red", "blue")[turn % 2], "card": card, "steps": steps}))
            addresses = ("/games/1", "/games/1/after/1", "/history", "/history?unfinished", "/new")
            return [(answer.status_code, answer.text) for answer in map(Family(table).page, addresses)]

    one = pages("one", ("lion-1", 1), ("gazelle-0", 0), ("gazelle-0", 0), ("hippo-1-2", 1))
    other = pages("other", ("gazelle-0", 0), ("hippo-roar", 0), ("lion-1-4", 1), ("hippo-1-2", 1))
    assert [status for status, _ in one] == [200, 403, 200, 200, 200]
    assert one == other


def test_the_record_pages_through_every_game_once(family):
    short = {"cafe": 4, "starts": {"gazelle": 3, "lion": 3, "hippo": 3}}
    matches = [play(family.table, SAVANNAH, NAMES, seed, box=short) for seed in range(PAGE + 2)]
    first = family.page("/history").text
    second = family.page("/history" + re.search(r'rel="next" href="([^"]*)"', first)[1]).text
    assert re.findall(r'href="/games/(\d+)"', first + second) == [str(match.id) for match in reversed(matches)]
    assert 'rel="next"' not in second

    wins = {name: sum(colour in match.winners for match in matches) for colour, name in NAMES.items()}
    [(ahead, behind)] = standings(family.table.log.tallies())[SAVANNAH].duels
    assert {ahead.name: ahead.won, behind.name: behind.won} == wins
    assert ahead.won >= behind.won


def test_a_deleted_game_has_a_page_that_says_so(family):
    answer = family.page("/games/7")
    assert (answer.status_code, answer.mimetype) == (404, "text/html")
    assert "There is no such game" in answer.text

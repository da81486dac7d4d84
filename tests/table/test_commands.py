"""Play by touch, and the players' corrections."""

from dataclasses import replace

import pytest

from companion.errors import BadInputError
from companion.games.savannah.rules.moves import Recycled
from companion.storage.errors import NotFoundError
from companion.table import commands as ask
from companion.table.errors import IllegalError, SecretError, StaleError
from companion.table.preview import preview
from companion.table.view import Mode
from tests.table.scripted import BY_TOUCH, CAFE, RACE

TILES = CAFE.changed(edition=None)
SECRET = BY_TOUCH.changed(options={"memory": True}, secret=True)


def seating(player, chair, tile):
    return {"player": player, "seat": [[chair, tile]]}


def test_of_two_people_who_tap_at_once_only_one_moves(evening):
    tonight = evening(BY_TOUCH)
    tonight.touch()
    tonight.touch()
    undo = ask.Undo(revision=tonight.table.view.revision)
    tonight.table.handle(undo)
    with pytest.raises(StaleError):
        tonight.table.handle(undo)
    assert tonight.shown.moves == 1


def test_an_illegal_move_changes_nothing_unless_it_is_allowed(evening):
    tonight = evening(BY_TOUCH)
    view, too_far = tonight.table.view, {"player": "red", "card": "lion-1", "steps": 2}
    with pytest.raises(IllegalError, match="one space only"):
        tonight.do(ask.Enter(fields=too_far))
    assert tonight.table.view is view
    assert tonight.do(ask.Enter(fields=too_far, allow=True)).position.layout["4"] == ("red-lion",)


def test_unless_told_sooner_the_discards_become_the_deck_before_the_next_draw(evening):
    tonight = evening(BY_TOUCH)
    for _ in range(22):
        tonight.touch()
    assert tonight.shown.record.steps.index(Recycled()) == 21


def test_undo_takes_the_hands_that_were_noted_along_with_their_move(evening):
    tonight = evening(TILES)
    tonight.do(ask.Enter(fields=seating("red", "r0c3", "IT-m")))
    tonight.do(ask.Enter(event="hands", fields={"hands": {"red": ["ES-m"] * 4 + ["ES-w"]}}))
    assert tonight.do(ask.Undo()).record.steps == ()
    with pytest.raises(BadInputError, match="nothing to undo"):
        tonight.do(ask.Undo())


def test_amending_an_earlier_move_previews_the_scores_and_leaves_later_moves_true(evening):
    tonight = evening(TILES)
    for move in (seating("red", "r0c3", "IT-m"), seating("blue", "r2c3", "IT-w")):
        tonight.do(ask.Enter(fields=move))
    elsewhere = ask.Amend(step=0, move=seating("red", "r0c5", "IT-m"))
    assert (preview(tonight.table.match, elsewhere).scores, tonight.shown.position.scores["blue"]) == (
        {"blue": (2, 0)},
        2,
    )
    a_woman = preview(tonight.table.match, ask.Amend(step=0, move=seating("red", "r0c3", "IT-w")))
    assert {step: breach.kind for step, breach in a_woman.breaches.items()} == {1: "gender"}
    tonight.do(elsewhere)
    assert evening().shown.position.layout == {"r0c5": ("IT-m",), "r2c3": ("IT-w",)}


def test_a_missed_guest_at_the_bar_can_be_inserted_and_a_stray_step_removed(evening):
    tonight = evening(TILES)
    tonight.do(ask.ClaimTurn(player="blue"))
    tonight.do(ask.Enter(fields={"player": "blue", "bar": "ES-m"}))
    tonight.do(ask.Amend(step=0, insert=True, move={"player": "red", "bar": "IT-w"}))
    shown = tonight.do(ask.Amend(step=1))
    assert (shown.position.scores, len(shown.record.steps)) == ({"red": 1, "blue": 2}, 2)


def test_a_corrected_board_is_accepted_only_if_it_can_be(evening):
    tonight = evening(BY_TOUCH)
    board = {**tonight.shown.position.layout, "2": ("blue-lion",), "9": ("red-lion",)}
    for wrong, cause in (
        ({"99": ("red-lion",)}, "cannot lie"),
        ({"10": ("red-lion",)}, "twice"),
        ({"9": ()}, "missing"),
    ):
        with pytest.raises(BadInputError, match=cause):
            tonight.do(ask.Resync(board=board | wrong))
    shown = tonight.do(ask.Resync(board=board, turn="blue"))
    assert (shown.position.layout, shown.turn) == (board, "blue")


def test_a_new_game_keeps_the_unfinished_one_to_be_reopened(evening):
    tonight = evening(BY_TOUCH)
    first = tonight.touch()
    tonight.do(ask.NewGame(setup=TILES))
    assert [(one.id, one.moves) for one in tonight.log.summaries(ended=False)] == [(2, 0), (1, 1)]
    assert tonight.do(ask.Reopen(id=first.id)) == first == evening().shown


def test_the_record_follows_wins_and_deletions_and_remembers_the_family(evening):
    tonight = evening(BY_TOUCH.changed(names={"red": "Zoë"}))
    tonight.win()
    tonight.do(ask.Rematch())
    tonight.win()

    def record():
        return {(tally.name, tally.rival): (tally.won, tally.played) for tally in tonight.log.tallies()}

    assert record() == {("Zoë", ""): (2, 2), ("Zoë", "Blue"): (2, 2), ("Blue", ""): (0, 2), ("Blue", "Zoë"): (0, 2)}
    assert tonight.do(ask.DeleteGame(id=2)) is None
    assert record()["Zoë", ""] == (1, 1)
    with pytest.raises(NotFoundError):
        tonight.do(ask.Reopen(id=2))
    assert tonight.log.remembered(RACE.game).names == {"red": "Zoë"}
    assert tonight.do(ask.NewGame(setup=BY_TOUCH)).id == 3


def test_a_best_score_follows_the_leftover_tiles(evening):
    tonight = evening(TILES)
    for player in ("red", "blue"):
        tonight.do(ask.Enter(fields={"player": player, "pass": True}))
    tonight.do(ask.Enter(event="hands", fields={"hands": {"red": ["IT-m"], "blue": []}}))
    overall = {tally.name: (tally.won, tally.best) for tally in tonight.log.tallies() if not tally.rival}
    assert overall == {"Blue": (1, 0), "Red": (0, -5)}


def test_with_the_tracker_secret_two_pasts_with_one_table_give_one_view(evening):
    tonight, views = evening(), []
    for first, second in (("gazelle-0", "hippo-roar"), ("hippo-roar", "gazelle-0")):
        tonight.do(ask.NewGame(setup=SECRET))
        for card in [first, second] * 11:
            tonight.touch(card)
        views.append(replace(tonight.touch("lion-1", 1), id=0, started=""))
    assert views[0] == views[1]
    assert (views[0].position.cards.top, views[0].position.coming_draws, views[0].story) == ("lion-1", (), [])


def test_a_secret_opens_for_a_correction_only_when_asked_and_at_the_end(evening):
    tonight = evening(SECRET)
    tonight.touch()
    with pytest.raises(SecretError):
        tonight.do(ask.Amend(step=0))
    tonight.do(ask.KeepSecret(secret=False))
    tonight.do(ask.Amend(step=0))
    assert tonight.do(ask.KeepSecret(secret=True)).record is None
    assert len(tonight.win().story) == 5


def test_a_game_with_nothing_to_remember_keeps_no_secret(evening):
    assert evening(SECRET.changed(options={})).shown.record is not None


def test_hints_are_switched_on_by_player_and_kept(evening):
    evening(BY_TOUCH).do(ask.GiveHints(players=("blue",)))
    assert evening().shown.setup.hints == ("blue",)


def test_the_camera_seeks_the_discards_until_they_have_a_zone(evening):
    tonight = evening(RACE.changed(zones={}))
    assert (tonight.shown.mode, tonight.table.assignment.zones["discards"].corners) == (Mode.WATCHING, ())
    tonight.do(ask.Aim(zones=RACE.zones))
    assert tonight.table.assignment.zones["discards"].corners == RACE.zones["discards"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"edition": CAFE.game}, "not one of Savannah Café"),
        ({"names": {"green": "Al"}}, '"green" is not playing'),
        ({"zones": {"hands.red": RACE.zones["discards"]}}, 'no zone "hands.red"'),
    ],
)
def test_a_set_up_whose_parts_do_not_fit_starts_no_game(evening, changes, cause):
    tonight = evening()
    with pytest.raises(BadInputError, match=cause):
        tonight.do(ask.NewGame(setup=RACE.changed(**changes)))
    assert tonight.shown is None

"""The benchmark's scorer must notice each way of being wrong."""

import sys

import click
import pytest

from benchmarks.marks import marks
from benchmarks.measure import run

RED = {"event": "move", "t": 5, "player": "red", "card": "lion-1-4", "steps": 3}
FOUL = {"event": "foul", "t": 10, "player": "blue", "kind": "too-far", "start": 8, "until": 18}
BLUE = {"event": "move", "t": 20, "player": "blue", "card": "lion-1", "steps": 1}
PILE = {"event": "recycle", "t": 22, "cards": ["lion-1-4", "lion-1"]}
END = {"event": "end", "t": 30, "winners": ["red"], "scores": {"red": 3, "blue": 1}}
TRUTH = [RED, FOUL, BLUE, PILE, END]
CLEARED = {"event": "cleared", "t": 19}


def test_a_referee_that_is_right_gets_full_marks_and_its_delays():
    got = marks(TRUTH, [{**RED, "t": 5.5}, FOUL, CLEARED, {**BLUE, "t": 19.5}, PILE, END])
    assert (got.right, got.moves, got.caught, got.fouls, got.piles, got.result) == (2, 2, 1, 1, True, True)
    assert (got.silent_wrong, got.questions, got.false_fouls, got.delays) == (0, 0, 0, (0.5, 0))


def test_a_wrong_move_is_silent_unless_it_was_asked_about_or_taken_back():
    wrong = {**RED, "steps": 2}
    assert (marks(TRUTH, [wrong, BLUE]).right, marks(TRUTH, [wrong, BLUE]).silent_wrong) == (1, 1)
    asked = marks(TRUTH, [{**wrong, "unsure": True}, BLUE])
    assert (asked.silent_wrong, asked.questions) == (0, 1)
    mended = marks(TRUTH, [wrong, {"event": "takeback", "t": 6}, RED, BLUE])
    assert (mended.right, mended.silent_wrong) == (2, 0)


def test_two_guests_may_come_in_either_order_but_must_score_right():
    seat = {"event": "move", "t": 1, "player": "red", "seat": [["r1c4", "IT-m"], ["r0c3", "IT-w"]], "points": 4}
    assert marks([seat, END], [{**seat, "seat": seat["seat"][::-1]}]).right == 1
    assert marks([seat, END], [{**seat, "points": 2}]).silent_wrong == 1


@pytest.mark.parametrize("call", [{**FOUL, "player": "red"}, {**FOUL, "t": 19}])
def test_a_foul_on_the_wrong_player_or_at_the_wrong_time_is_false(call):
    got = marks(TRUTH, [call, CLEARED])
    assert (got.caught, got.false_fouls) == (0, 1)


def test_a_foul_that_is_never_cleared_is_not_caught():
    assert marks(TRUTH, [FOUL]).caught == 0


def test_a_pile_in_the_wrong_order_is_wrong():
    assert not marks(TRUTH, [{**PILE, "cards": PILE["cards"][::-1]}]).piles


@pytest.mark.parametrize(
    "ends", [[], [END, END], [{**END, "t": 40}], [{**END, "winners": ["blue"]}], [{**END, "scores": {"red": 4}}]]
)
def test_the_result_needs_one_prompt_end_with_winners_and_scores(ends):
    assert not marks(TRUTH, ends).result


def test_a_command_that_fails_stops_the_benchmark_with_its_message():
    assert run(sys.executable, "-c", "print('fine')").output == "fine\n"
    with pytest.raises(click.ClickException, match="no board"):
        run(sys.executable, "-c", "raise SystemExit('no ' + 'board')")

from dataclasses import replace

import pytest

from companion.errors import BadInputError
from companion.games.coach import Coach
from companion.games.game import Resynced
from companion.games.record import Record
from companion.games.savannah.memory import SavannahMemory
from companion.games.savannah.rules.moves import Play, Recycled
from tests.games.playing import race

FIRST_PILE = ["lion-1", "hippo-1-2", "gazelle-0", "lion-1-4", "hippo-roar", "gazelle-1-9", "gazelle-0"] * 3


def played(record, *cards):
    """No pawn moves, so the race never ends."""
    for card in cards:
        record = record.then(Play(record.position.turn, card))
    return record


def coach(*later, memory=True, **fields):
    record = played(Record((race(options={"memory": memory}),)), *FIRST_PILE).then(Recycled())
    return Coach(SavannahMemory(), played(record, *later), ("red", "blue"), "red", **fields)


def questions(turns=20, **fields):
    """By the number of turns since the pile was turned over."""
    asked = {turn: coach(*["lion-1"] * turn, **fields).question for turn in range(turns)}
    return {turn: question.kind for turn, question in asked.items() if question}


def test_each_player_is_asked_on_every_second_turn_and_the_kinds_alternate():
    assert questions(9) == {0: "next-card", 3: "next-card", 4: "next-card", 7: "sprints-gone", 8: "sprints-gone"}


def test_nothing_is_asked_or_shown_before_the_pile_is_turned_over_or_after_a_shuffle():
    early = [replace(coach(), record=coach().record.first(steps)) for steps in range(21)]
    assert not any(each.question or each.may_peek for each in (*early, coach(memory=False)))
    with pytest.raises(BadInputError, match="Keep the peek for later"):
        early[5].peek()


def test_the_computer_is_not_coached():
    blues_turn = replace(coach(), players=("red",))
    assert (blues_turn.question, blues_turn.may_peek) == (None, False)


def test_an_answer_is_marked_once_and_counts_towards_recall():
    right, wrong = coach().mark("next-card", "lion-1"), coach(*["lion-1"] * 4).mark("next-card", "lion-1")
    assert str(right.words) == 'Well remembered! It is "Lion 1".'
    assert str(wrong.words) == 'Not quite. It is "Hippo roar".'
    marked = coach(answers=[right, wrong])
    with pytest.raises(BadInputError, match="no longer open"):
        marked.mark("next-card", "lion-1")
    assert str(marked.recall("blue").words) == "Blue remembered 1 of 2."
    assert str(marked.recall("red").words) == "Red answered no questions."


def test_an_answer_that_is_no_choice_or_comes_late_is_refused():
    with pytest.raises(BadInputError, match="Answer with gazelle-0, "):
        coach().mark("next-card", "7")
    with pytest.raises(BadInputError, match="no longer open"):
        coach("lion-1").mark("next-card", "lion-1")


def test_sprints_are_counted_in_the_new_pile_only():
    assert coach("gazelle-1-9", *["lion-1"] * 5, "gazelle-1-9").mark("sprints-gone", "2").right


def test_a_question_is_the_same_whatever_its_solution():
    assert coach().question == coach(*["lion-1"] * 3).question
    assert coach(*["lion-1"] * 7).question == coach("gazelle-1-9", *["lion-1"] * 6).question


def test_a_guessed_card_is_neither_asked_for_nor_counted_nor_shown():
    assert questions(9, guessed={0, 23}) == dict.fromkeys((3, 4, 7, 8), "next-card")
    assert [draw.card for draw in coach(guessed={1}).peek().draws] == ["lion-1", None, "gazelle-0"]
    assert not coach(guessed={0, 1, 2}).may_peek


def test_after_the_board_is_corrected_the_deck_is_no_longer_sure():
    corrected = replace(coach(), record=coach().record.then(Resynced((), "blue")))
    assert (corrected.question, corrected.may_peek) == (None, False)


def test_the_youngest_has_more_peeks_and_each_player_one_a_turn():
    peeks = []
    for turn in range(12):
        now = coach(*["lion-1"] * turn, peeks=peeks)
        if now.may_peek:
            peeks.append(now.peek())
            assert [draw.card for draw in now.open_peek.draws] == FIRST_PILE[turn : turn + 3]
            assert not now.may_peek
    assert [now.recall(player).peeks for player in ("red", "blue")] == [4, 2]
    with pytest.raises(BadInputError, match="Red has no peeks left"):
        now.peek()


def test_a_card_that_a_peek_has_shown_is_not_asked_for():
    assert questions(5, peeks=[coach("lion-1").peek()]) == {0: "next-card", 4: "next-card"}


def test_a_pile_turned_over_in_the_middle_of_a_turn_keeps_its_order():
    record = played(Record((race(options={"memory": True}),)), *FIRST_PILE[:20]).then(Recycled())
    mid_turn = replace(coach(), record=record)
    assert mid_turn.question is None
    assert replace(mid_turn, record=played(record, "gazelle-0")).mark("next-card", "lion-1").right

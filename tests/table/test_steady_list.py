from companion.games.following import Errand
from companion.games.record import Record
from companion.table.steady_list import SteadyList
from companion.tracking.verdict import Phase, Verdict
from companion.words import Phrase
from tests.games.playing import race

RECORD = Record((race(),))


def listing(*places):
    return Verdict(Phase.WAITING, RECORD, errands=tuple(Errand(Phrase("Here."), place) for place in places))


def test_the_set_up_list_ignores_a_passing_hand_and_follows_a_change_that_lasts():
    steady, shown, lengths = SteadyList(), listing("1", "2"), []
    for second, seen in enumerate([listing("1"), listing("1", "2"), listing("1", "2", "3"), *[listing("2")] * 3]):
        shown = steady.shown(seen, shown, second)
        lengths.append(len(shown.errands))
    assert lengths == [2, 2, 2, 2, 2, 1]

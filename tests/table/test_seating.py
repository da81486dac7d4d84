import pytest

from companion.capture.messages import FrameNews
from companion.games.record import Record
from companion.table.commands import Enter
from companion.table.seating import SETTLED_SECONDS, Seating
from tests.games.playing import play, race
from tests.table.scripted import RACE
from vision.sight import Seen, Sight

BOARD = (0.0, 0.0), (14.0, 10.0)
GAZELLE, LION, HIPPO = BACKS = "back-gazelle", "back-lion", "back-hippo"
FACES = "lion-1", "gazelle-0", "hippo-roar"
SIDES = {"near": (3.5, 12.5, 2.5, 0), "left": (-7, 1.5, 0, 2.5), "far": (10.5, -2.5, -2.5, 0)}
DECK = Seen(HIPPO, 1.0, (-2.5, 7))


class Room:
    def __init__(self, *players, computers=()):
        self.seating, self.record, self.t = Seating(players, computers, 3), Record((race(players),)), 0.0

    def see(self, seconds=1.0, **rows):
        cards = [DECK]
        for side, row in rows.items():
            x, y, across, down = SIDES[side]
            cards += [Seen(name, 1.0, (x + at * across, y + at * down)) for at, name in enumerate(row) if name]
        self.refereed = self.seating.observe(Sight(self.t, cards=tuple(cards), board=BOARD))
        self.t += seconds
        return self.seating.holdings(self.record, self.t)

    def move(self):
        self.record = self.record.then(play("gazelle-0", player=self.record.position.turn))


def test_one_turn_tells_whose_every_row_is_even_across_a_gap_and_beside_the_deck():
    room = Room("red", "blue", "green")
    others = {"near": (LION,) * 3, "far": (GAZELLE,) * 3}
    assert room.see(left=BACKS, **others).hands == {}
    room.see(left=(*BACKS, LION), **others)
    room.move()
    shown = room.see(left=(GAZELLE, None, HIPPO, LION), **others)
    assert shown.hands == {"red": (GAZELLE, HIPPO, LION), "blue": (GAZELLE,) * 3, "green": (LION,) * 3}
    assert shown.deck_top == HIPPO


def test_a_swap_does_not_give_the_rivals_row_to_the_player_on_turn():
    room = Room("red", "blue")
    for near, far in ((BACKS, BACKS), (BACKS, (*BACKS, LION)), ((*BACKS, GAZELLE), (None, LION, HIPPO, LION))):
        room.see(near=near, far=far)
    room.move()
    assert room.see(near=BACKS, far=(None, LION, HIPPO, LION)).hands["red"] == BACKS


@pytest.mark.parametrize("left_with", [BACKS[:2], (*BACKS, LION)])
def test_a_player_left_with_two_or_four_cards_is_reminded_after_a_while_but_not_in_their_turn(left_with):
    room = Room("red", "blue", computers=["blue"])
    room.see(near=BACKS, far=FACES)
    assert room.see(60, near=left_with, far=FACES).miscounted == ()
    room.see(near=BACKS, far=FACES)
    room.move()
    assert room.see(near=left_with, far=FACES).miscounted == ()
    assert room.see(SETTLED_SECONDS, near=left_with, far=FACES).miscounted == ("red",)
    assert room.see(near=BACKS, far=FACES).miscounted == ()


def test_the_referee_sees_a_card_that_a_person_turns_over_and_none_of_the_computers():
    room = Room("red", "blue", computers=["blue"])
    for dealt in (1, 2, 3):
        room.see(near=BACKS, far=FACES[:dealt])
        assert all(card.face_down for card in room.refereed.cards)
    shown = room.see(near=(*BACKS, "lion-1-4"), far=FACES)
    assert [card.piece for card in room.refereed.cards if not card.face_down] == ["lion-1-4"]
    assert shown.hands == {"red": BACKS, "blue": FACES}


def test_tapped_cards_overrule_the_camera_and_lifting_the_played_one_does_not_start_the_turn_again(evening):
    tonight = evening(RACE.changed(computer={"red": "gentle"}))

    def hand_after(*row):
        cards = tuple(Seen(name, 1.0, (3.5 + 2.5 * at, 12.5)) for at, name in enumerate(row))
        tonight.table.handle(FrameNews(tonight.table.assignment, Sight(tonight.t, cards=cards, board=BOARD)))
        return sorted(tonight.shown.computer.hand)

    assert hand_after(*FACES) == sorted(FACES)
    drawn = [*FACES, "lion-1-4"]
    assert hand_after(*drawn) == hand_after(*FACES) == sorted(drawn)
    really = [*FACES, "hippo-1-2"]
    tonight.do(Enter(event="hands", fields={"hands": {"red": really}}))
    assert hand_after(*drawn) == sorted(really)

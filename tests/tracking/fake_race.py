"""Savannah Café on the fake table. Turns read "red lion-1-4 6", "red gazelle-0", "red hippo-roar blue-lion 3"."""

from dataclasses import replace

from companion.games.catalogue import GAMES
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import ROAR, Pawn
from tests.tracking.fake_table import GESTURE, FakeTable
from vision.sight import Seen

PILE = "discards"
ROUND = ["red lion-1-4 6", "blue hippo-1-2 5"]


class FakeRace(FakeTable):
    def __init__(self, players=("red", "blue"), options=None, box=None, ready=True, **spaces):
        """`red_lion=9` starts from the middle of a game."""
        game = GAMES["savannah-cafe"]
        race = game.begin(players, options or {}, box or {})
        moved = {Pawn.named(name.replace("_", "-")): space for name, space in spaces.items()}
        self.start = replace(race, spaces=race.spaces | moved)
        super().__init__(game, self.start, game.places(race.box), [PILE])
        self.buried = set()
        """Pawns that lie under another, where the camera does not see them."""
        self._first_seen = {}
        for pawn, space in self.start.spaces.items() if ready else ():
            self.put(pawn.name, str(space))
        self.wait(1)

    def play(self, *turns):
        for turn in turns:
            player, card, *move = turn.split()
            self.lay(card)
            if move:
                self.move(move[0] if card == ROAR else f"{player}-{card.split('-')[0]}", move[-1])
            self.wait(1)

    def lay(self, card, **reading):
        self.carry(card, None, PILE, **reading)

    def move(self, pawn, *spaces, **reading):
        """Sets it down on each of the spaces in turn. None is off the board."""
        for space in spaces:
            source = next((place for place in self._lying if pawn in self.lying(place)), None)
            self.carry(pawn, source, space and str(space), **reading)

    def turn_over(self, player, card):
        """In front of the player."""
        self._set_cards(*self.cards, Seen(card, 0.95, (30, 20 * self.start.players.index(player))))

    def discard(self, card):
        with self.reaching(PILE):
            self.put(card, PILE)
            self.cards = tuple(each for each in self.cards if each.piece != card)

    def show_on_the_deck(self, back, at=(0, 7)):
        self._set_cards(*(each for each in self.cards if not each.face_down), Seen(back, 0.95, at))

    def _set_cards(self, *cards):
        self.cards, self._sight = cards, None
        self.wait(GESTURE)

    def take_card_back(self):
        with self.reaching(PILE):
            self._lying[PILE].pop()

    def nudge_pile(self, by=0.1):
        with self.reaching(PILE):
            self._lying[PILE] = [replace(card, at=(card.at[0] + by, card.at[1])) for card in self._lying[PILE]]

    def lay_neatly_on_its_twin(self):
        """The reader takes it for the card below, which seems to have shifted."""
        top = self._lying[PILE][-1]
        twin = replace(top, at=(top.at[0] + 0.1, top.at[1]))
        self._first_seen[(twin,)] = self._first_seen[(top,)]
        with self.reaching(PILE):
            self._lying[PILE].append(twin)

    def gather_pile(self, seconds=1):
        with self.reaching(PILE):
            self._lying[PILE].clear()
        self.wait(seconds)

    @property
    def turns(self):
        return [written(step) for step in self.record.steps]

    def _showing(self, name):
        lying = self._lying[name]
        return tuple(lying[-1:] if name == PILE else (seen for seen in lying if seen.piece not in self.buried))

    def _since(self, name, showing):
        return self._first_seen.setdefault(showing, self.t) if name == PILE and showing else self.t


def after_a_round(**spaces):
    race = FakeRace(**spaces)
    race.play(*ROUND)
    return race


def written(step):
    if not isinstance(step, Play):
        return type(step).__name__.lower()
    target = [step.pawn.name] if step.pawn and not step.pawn.name.startswith(f"{step.player}-{step.card[:4]}") else []
    return " ".join([step.player, step.card, *target, *([str(step.to)] if step.pawn else [])])

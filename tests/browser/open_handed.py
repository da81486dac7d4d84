"""Simulated players of Savannah Café, who lend the computer a hand."""

from companion.practice.savannah.cards import CardsOnTable
from companion.practice.savannah.players import SavannahPlayers
from companion.practice.scene import Thing

COMPUTER = "blue"


class OpenCards(CardsOnTable):
    def _lay_face_down(self, token, pose):
        super()._lay_face_down(token, pose)
        if token in self.hands[COMPUTER].values():
            self._stage.drop(token, Thing(self._stage.showing(token, face_down=False), pose))

    def _deal(self, player, token, to):
        slot = min(set(range(len(self.hands[to]) + 1)) - self.hands[to].keys())
        self.hands[to][slot] = token
        self._stage.carry(player, token, self._slot(to, slot), face_down=to != COMPUTER)

    def draw_as_asked(self, draw):
        token = self.deck.pop()
        if draw.rival:
            hand, names = self.hands[draw.rival], self._stage.names
            taken = next(slot for slot in hand if draw.card in (None, f"back-{names[hand[slot]].split('-')[0]}"))
            self._deal(COMPUTER, token, draw.rival)
            token = hand.pop(taken)
        self._deal(COMPUTER, token, COMPUTER)

    def show(self, player, card):
        if player != COMPUTER:
            super().show(player, card)
        elif len(self.hands[player]) > 3:
            slot = next(slot for slot, token in self.hands[player].items() if self._stage.names[token] == card)
            self.pile.append(self.hands[player].pop(slot))
            self._stage.carry(player, self.pile[-1], self._on_pile())

    def discard(self, player):
        if player != COMPUTER:
            super().discard(player)


class OpenHanded(SavannahPlayers):
    def set_up(self):
        race = self.position
        self.stage.lay_out(race.layout)
        self.cards = OpenCards(self.stage, race.box.in_play(race.options).elements(), 3, self.mishaps, self.rng)
        self._recycles_early, self._forgotten = False, []

    def begin_turn(self):
        if self.position.turn != COMPUTER:
            super().begin_turn()

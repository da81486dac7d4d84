"""The cards on the table: deck, hands and discards, and how people handle them."""

from collections.abc import Iterable
from random import Random

from companion.practice.geometry import Point, Pose
from companion.practice.mishaps import Mishap, Mishaps
from companion.practice.scene import Gesture, Thing
from companion.practice.stage import Stage
from companion.practice.tabletop import Token

ZONE = (124.0, 150.0)
CREEP = 6.0
"""Millimetres for each card: a full pile's top card has its middle outside the zone."""
FURTHEST_CREEP = 95.0


class CardsOnTable:
    def __init__(self, stage: Stage, cards: Iterable[str], hand: int, mishaps: Mishaps, rng: Random) -> None:
        self._stage, self._rng, self._mishaps = stage, rng, mishaps
        x, self._up = stage.rng.choice((1, -1)) * (stage.box.size[0] / 2 + 74), stage.rng.choice((1, -1))
        self.pile_at, self._deck_at = Pose(x, -55 * self._up), Pose(x, 85 * self._up)
        self.deck = [stage.new(card) for card in cards]
        """Its top card last."""
        rng.shuffle(self.deck)
        self.pile: list[Token] = []
        self.hands = {player: {slot: self.deck.pop() for slot in range(hand)} for player in stage.seats}
        for player, held in self.hands.items():
            for slot, token in held.items():
                self._lay_face_down(token, self._slot(player, slot))
        self._square_the_deck()

    @property
    def zone(self) -> list[Point]:
        return self.pile_at.corners(*ZONE)

    def held(self, player: str) -> list[str]:
        return [self._stage.names[token] for token in self.hands[player].values()]

    def draw(self, player: str) -> None:
        """Keeps the top card, or gives it to an opponent and takes one of theirs."""
        token = self.deck.pop()
        if self._rng.random() < 0.2:
            other = self._rng.choice([other for other in self.hands if other != player])
            taken = self._rng.choice(list(self.hands[other]))
            self._deal(player, token, other)
            token = self.hands[other].pop(taken)
        self._deal(player, token, player)

    def show(self, player: str, card: str) -> None:
        """Turns a card over, first taking back any other. It counts as held until `discard`."""
        stage, token = self._stage, self._token(player, card)
        for slot, other in self.hands[player].items():
            if other != token and self._face_up(other):
                stage.carry(player, other, self._slot(player, slot), face_down=True)
        if not self._face_up(token):
            slot = next(slot for slot, held in self.hands[player].items() if held == token)
            in_front = Mishap.CARD_IN_FRONT in self._mishaps
            stage.carry(player, token, self._slot(player, slot) if in_front else self._on_pile(), face_down=False)

    def showing(self, player: str) -> bool:
        return any(map(self._face_up, self.hands[player].values()))

    def discard(self, player: str) -> None:
        for slot, token in list(self.hands[player].items()):
            if self._face_up(token):
                if Mishap.CARD_IN_FRONT in self._mishaps:
                    self._stage.leave(player)
                    self._stage.wait(self._rng.choice((0.6, 1, 2, 7)))
                    self._stage.carry(player, token, self._on_pile())
                self.pile.append(self.hands[player].pop(slot))

    def recycle(self, player: str, shuffled: bool) -> None:
        """The pile is picked up as one, so its top card stands for it on the way."""
        stage, top = self._stage, self.pile[-1]
        stage.reach(player, stage.things[top].pose.point, Gesture.FLAT)
        for token in self.pile[:-1]:
            stage.remove(token)
        self.deck, self.pile = self.pile[::-1], []
        if shuffled:
            self._rng.shuffle(self.deck)
        turned = Thing(stage.showing(self.deck[-1], face_down=True), self._deck_at)
        if shuffled:
            stage.take_away(player, top)
            stage.wait(2)
            stage.bring(player, top, turned)
        else:
            stage.carry_as(player, top, turned)
        stage.remove(top)
        self._square_the_deck()

    def _on_pile(self) -> Pose:
        if Mishap.NEAT_PILE in self._mishaps:
            return self.pile_at.roughly(self._rng, 1, 1)
        creep = min(CREEP * len(self.pile), FURTHEST_CREEP) * (Mishap.CREEPING_PILE in self._mishaps)
        return self.pile_at.at(0, -creep * self._up).roughly(self._rng, 7, 16)

    def _token(self, player: str, card: str) -> Token:
        """A script may call for a card that the player does not hold. Face down, one can be slipped in unnoticed."""
        stage, hand = self._stage, self.hands[player]
        if card not in self.held(player):
            slot, token = next((slot, token) for slot, token in hand.items() if not self._face_up(token))
            hand[slot] = stage.new(card)
            self._lay_face_down(hand[slot], stage.things[token].pose)
            stage.remove(token)
        return next(token for token in hand.values() if stage.names[token] == card)

    def _face_up(self, token: Token) -> bool:
        return self._stage.things[token].piece is self._stage.showing(token, face_down=False)

    def _deal(self, player: str, token: Token, to: str) -> None:
        slot = min(set(range(len(self.hands[to]) + 1)) - self.hands[to].keys())
        self.hands[to][slot] = token
        self._stage.carry(player, token, self._slot(to, slot))

    def _slot(self, player: str, slot: int) -> Pose:
        seat, (width, height) = self._stage.seats[player], self._stage.box.size
        away = width / 2 + 205 if seat.angle % 180 else height / 2 + 68
        return seat.at((slot - 1.5) * 70, away).roughly(self._rng, 2.5, 5)

    def _square_the_deck(self) -> None:
        for token in self.deck:
            self._lay_face_down(token, self._deck_at.roughly(self._rng, 1, 1.5))

    def _lay_face_down(self, token: Token, pose: Pose) -> None:
        self._stage.drop(token, Thing(self._stage.showing(token, face_down=True), pose))

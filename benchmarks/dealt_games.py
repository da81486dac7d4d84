"""Games with every card and tile dealt. A player is shown only what lies in view."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any

from companion.games.catalogue import GAMES
from companion.games.computer import Computer, Draw, InView
from companion.games.game import Move, Notation
from companion.games.international.computer.player import CafeComputer
from companion.games.international.rules.moves import HandsSeen, Pass
from companion.games.savannah.computer.player import SavannahComputer
from companion.games.savannah.rules.pieces import back_of

SPRINT = "gazelle-1-9"


class DealtGame(ABC):
    computer: Computer[Any]
    position: Any

    def in_view(self) -> InView:
        return InView()

    @abstractmethod
    def greedy(self, luck: Random) -> Move | Draw:
        """What gains most now, worked out from the rules alone. Luck breaks ties."""

    @abstractmethod
    def play(self, choice: Any) -> None: ...


class DealtCafe(DealtGame):
    computer = CafeComputer()

    def __init__(self, players: Sequence[str], options: Notation, seed: int) -> None:
        self.position = GAMES["cafe-international"].begin(players, options, {})
        self.bag = list(self.position.box.tiles.elements())
        Random(seed).shuffle(self.bag)
        self._draw()

    def greedy(self, luck: Random) -> Move:
        cafe = self.position
        turns = cafe.turns_with(cafe.hands[cafe.turn].known)
        return max(turns, key=lambda turn: (cafe.receipt(turn).points, luck.random()), default=Pass(cafe.turn))

    def play(self, choice: Move) -> None:
        self.position = self.position.after(choice)
        self._draw()

    def _draw(self) -> None:
        hands = self.position.hands.items()
        drawn = {player: [*hand.known, *(self.bag.pop() for _ in range(hand.unknown))] for player, hand in hands}
        self.position = self.position.after(HandsSeen.of(drawn))


class DealtRace(DealtGame):
    computer = SavannahComputer()

    def __init__(self, players: Sequence[str], options: Notation, seed: int) -> None:
        self.position = race = GAMES["savannah-cafe"].begin(players, options, {})
        self._luck = Random(seed)
        self.deck = list(race.box.in_play(race.options).elements())
        self._luck.shuffle(self.deck)
        self.hands = {player: [self.deck.pop() for _ in range(race.box.hand)] for player in players}
        self._robbed = set[str]()

    def in_view(self) -> InView:
        hands = {player: tuple(map(self._back, hand)) for player, hand in self.hands.items()}
        own = {self.position.turn: tuple(self.hands[self.position.turn])}
        top = self._back(self.deck[0]) if self.deck else None
        return InView(hands | own, top, robbed=self.position.turn in self._robbed)

    def _back(self, card: str) -> str:
        return back_of(self.position.box.cards[card])

    def greedy(self, luck: Random) -> Move | Draw:
        """It keeps the deck's card. A space that a rival loses counts as one gained."""
        race = self.position
        hand = self.hands[race.turn]
        if len(hand) == race.box.hand:
            return Draw()

        def lead(play: Move) -> tuple[bool, int, float]:
            after = race.after(play)
            spaces = sum(space if pawn.colour == race.turn else -space for pawn, space in after.spaces.items())
            return after.over, spaces, luck.random()

        return max((play for card in hand for play in race.plays(card)), key=lead)

    def thief(self, luck: Random) -> Move | Draw:
        """Greedy, but it takes a sprint that the rival has lying face up."""
        race = self.position
        rival = race.left_of(race.turn)
        if len(self.hands[race.turn]) == race.box.hand and SPRINT in self.hands[rival]:
            return Draw(rival, SPRINT)
        return self.greedy(luck)

    def play(self, choice: Any) -> None:
        hand = self.hands[self.position.turn]
        if isinstance(choice, Draw):
            hand.append(self._taken(choice))
            return
        hand.remove(choice.card)
        self.position = self.position.after(choice)
        for chore in self.position.chores_due:
            self.deck = list(self.position.cards.pile)
            if not self.position.options.memory:
                self._luck.shuffle(self.deck)
            self.position = self.position.after(chore)

    def _taken(self, draw: Draw) -> str:
        card = self.deck.pop(0)
        if draw.rival:
            theirs = self.hands[draw.rival]
            fitting = [index for index, held in enumerate(theirs) if draw.card in (None, held, self._back(held))]
            index = self._luck.choice(fitting)
            theirs[index], card = card, theirs[index]
            if draw.card == card:
                self._robbed.add(draw.rival)
        return card

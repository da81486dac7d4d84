"""Simulated players of Café International."""

from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random

from companion.games.game import Notation
from companion.games.international.game import CafeInternational
from companion.games.international.rules.moves import Bar, Guest, HandsSeen, Pass, Seat, Swap, Turn, tiles_of
from companion.games.international.rules.position import Cafe
from companion.practice.geometry import Point, Pose
from companion.practice.international.box import cafe_box
from companion.practice.mishaps import Mishap
from companion.practice.players import Players
from companion.practice.scene import Thing
from companion.practice.tabletop import Token

SLOTS = 6
"""A hand's five, and one for a joker while it is being swapped."""
SLOT = 42.0
MOST_CHOICES = 150
"""Nobody weighs every pair of guests."""
PLAIN_FOULS = ("nation", "gender", "stool-order", "joker-at-bar")


class CafePlayers(Players[Cafe, Turn]):
    game = CafeInternational()
    box = staticmethod(cafe_box)

    def some_options(self, rng: Random) -> Notation:
        return {"rules": rng.choice(("simple", "published"))}

    def set_up(self) -> None:
        self.bag = list(self.position.box.tiles.elements())
        """The next tile to be drawn is the last."""
        self.rng.shuffle(self.bag)
        self.hands: dict[str, dict[int, Token]] = {player: {} for player in self.colours}
        self.deal(
            {
                player: self.bag[index :: len(self.colours)][: self.position.box.hand]
                for index, player in enumerate(self.colours)
            }
        )

    def deal(self, hands: Mapping[str, Sequence[str]]) -> None:
        """Gives players these tiles instead of their own. For a script, before the first turn."""
        for player in hands:
            for token in self.hands[player].values():
                self.bag.insert(0, self.stage.names[token])
                self.stage.remove(token)
        for player, tiles in hands.items():
            self.hands[player] = {
                slot: self.stage.put(tile, self._slot(player, slot)) for slot, tile in enumerate(tiles)
            }
            for tile in tiles:
                self.bag.remove(tile)
        self._look_at_hands(*self.hands)

    def zones(self) -> Mapping[str, Sequence[Point]]:
        return {f"hands.{player}": self._row(player).corners(SLOTS * SLOT + 16, 56) for player in self.colours}

    def choices(self) -> list[Turn]:
        cafe = self.position
        turns = list(islice(cafe.turns_with(cafe.hands[cafe.turn].known), MOST_CHOICES))
        return sorted(turns, key=self._appeal, reverse=True) or [Pass(cafe.turn)]

    def rivals(self, move: Turn, mishap: Mishap) -> list[Turn]:
        """Second thoughts keep the tile."""
        others: list[Turn] = [other for other in super().rivals(move, mishap) if isinstance(other, Seat | Bar)]
        return [other for other in others if mishap is Mishap.TAKE_BACK or tiles_of(other) == tiles_of(move)]

    def fouls(self, intended: Turn) -> list[Turn]:
        """One of each kind that is possible, so that the rarer kinds get their turn."""
        cafe, player = self.position, intended.player
        tiles = cafe.hands[player].known
        stools = [stool for stool in cafe.box.stool_points if stool not in cafe.bar][:2]
        slips: list[Turn] = [Bar(player, tile, stool) for tile in tiles for stool in stools]
        slips += [
            Seat(player, (Guest(chair, tile),))
            for tile in tiles
            for chair in cafe.box.chairs
            if chair not in cafe.layout
        ]
        self.rng.shuffle(slips)
        by_kind = {breach.kind: slip for slip in slips if (breach := cafe.breach(slip))}
        return [by_kind[kind] for kind in PLAIN_FOULS if kind in by_kind]

    def ponder(self, move: Turn) -> None:
        if isinstance(move, Seat) and len(move.guests) > 1:
            self.act(Seat(move.player, move.guests[:1]))

    def act(self, move: Turn) -> None:
        stage, player, hand = self.stage, move.player, self.hands[move.player]
        goals = self._goals(move)
        for slot, token in hand.items():
            if token not in goals and stage.place_of(token):
                stage.carry(player, token, self._slot(player, slot))
        if isinstance(move, Swap):
            joker, slot = stage.on(move.chair)[0], self._free_slot(player)
            hand[slot] = joker
            stage.carry(player, joker, self._slot(player, slot))
        for number, (token, place) in enumerate(goals.items()):
            if number and Mishap.NO_PAUSE not in self.mishaps and self.rng.random() < 0.5:
                stage.leave(player)
                stage.wait(self.rng.uniform(0.4, 2.5))
            if stage.place_of(token) != place:
                stage.move(player, token, place)

    def end_turn(self, before: Cafe, move: Turn) -> None:
        """The bag is out of the picture."""
        stage, player = self.stage, move.player
        self.hands[player] = {slot: token for slot, token in self.hands[player].items() if not stage.place_of(token)}
        if isinstance(move, Pass):
            stage.wait(4)
        late = Mishap.LATE_DRAW in self.mishaps and self.rng.random() < 0.4 and not self.position.over
        for drawer in self.colours:
            if drawer != player or not late:
                self._draw(drawer)

    def begin_turn(self) -> None:
        stage, player = self.stage, self.position.turn
        self._draw(player)
        if self.hands[player] and self.strikes(Mishap.TOYING):
            slot, token = self.rng.choice(list(self.hands[player].items()))
            piece, name = stage.things[token].piece, stage.names[token]
            stage.take_away(player, token)
            stage.wait(self.rng.uniform(2, 8))
            self.hands[player][slot] = stage.new(name)
            stage.bring(player, self.hands[player][slot], Thing(piece, self._slot(player, slot)))

    def _draw(self, player: str) -> None:
        stage, hand = self.stage, self.hands[player]
        for _ in range(self.position.hands[player].unknown):
            slot, tile = self._free_slot(player), self.bag.pop()
            hand[slot] = stage.new(tile)
            stage.bring(player, hand[slot], Thing(stage.box.pieces[tile], self._slot(player, slot)))
            stage.withdraw(player)
        self._look_at_hands(player)

    def result(self) -> Notation:
        hands = {player: list(hand.known) for player, hand in self.position.hands.items()}
        return {**super().result(), "scores": self.position.scores, "hands": hands}

    def _appeal(self, turn: Turn) -> float:
        """They like points, and a joker in the hand, but do not always see the best."""
        return self.position.receipt(turn).points + 3 * isinstance(turn, Swap) + self.rng.uniform(0, 3)

    def _goals(self, move: Turn) -> dict[Token, str]:
        """Which tile of the hand goes where."""
        match move:
            case Seat():
                wanted = list(move.guests)
            case Bar():
                wanted = [Guest(move.stool, move.tile)]
            case Swap():
                wanted = [Guest(move.chair, move.tile)]
            case Pass():
                wanted = []
        goals: dict[Token, str] = {}
        for place, tile in wanted:
            held = [
                token
                for token in self.hands[move.player].values()
                if self.stage.names[token] == tile and token not in goals
            ]
            if not held:
                raise ValueError(f"{move.player} holds no {tile}: deal it first")
            goals[held[0]] = place
        return goals

    def _look_at_hands(self, *players: str) -> None:
        hands = {player: [self.stage.names[token] for token in self.hands[player].values()] for player in players}
        self.position = self.position.after(HandsSeen.of(hands))

    def _free_slot(self, player: str) -> int:
        return min(set(range(SLOTS)) - self.hands[player].keys())

    def _row(self, player: str) -> Pose:
        return self.stage.seats[player].at(0, self.stage.box.size[1] / 2 + 42)

    def _slot(self, player: str, slot: int) -> Pose:
        return self._row(player).at((slot - (SLOTS - 1) / 2) * SLOT, 0).roughly(self.rng, 2.5, 8)

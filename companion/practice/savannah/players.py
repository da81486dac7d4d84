"""Simulated players of Savannah Café."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from companion.games.game import Notation, Resynced
from companion.games.savannah.game import SavannahCafe
from companion.games.savannah.rules.moves import Play, Recycled
from companion.games.savannah.rules.pieces import Animal, Pawn
from companion.games.savannah.rules.position import Race
from companion.practice.geometry import Point
from companion.practice.mishaps import Mishap
from companion.practice.players import Players
from companion.practice.savannah.box import savannah_box
from companion.practice.savannah.cards import CardsOnTable
from companion.practice.scene import Gesture, Thing

SHORTEST_GAME = 32
"""Turns before anyone wins, if they can help it: enough for the pile to be turned over, and for every mishap."""


class SavannahPlayers(Players[Race, Play]):
    game = SavannahCafe()
    box = staticmethod(savannah_box)

    def some_options(self, rng: Random) -> Notation:
        return {"memory": rng.random() < 0.5, "short_deck": len(self.colours) == 2 and rng.random() < 0.5}

    def set_up(self) -> None:
        race = self.position
        self.stage.lay_out(race.layout)
        cards = race.box.in_play(race.options).elements()
        self.cards = CardsOnTable(self.stage, cards, race.box.hand, self.mishaps, self.rng)
        self._recycles_early = self.rng.random() < 0.5
        self._forgotten: list[Pawn] = []
        """Eaten gazelles that nobody has sent home yet."""

    def zones(self) -> Mapping[str, Sequence[Point]]:
        return {"discards": self.cards.zone}

    def begin_turn(self) -> None:
        if not self.cards.deck:
            self._recycle()
        self.cards.draw(self.position.turn)
        if not self.cards.deck and self._recycles_early:
            self._recycle()
        self._send_home([gazelle for gazelle in self._forgotten if gazelle.colour == self.position.turn])

    def choices(self) -> list[Play]:
        race = self.position
        plays = [play for card in dict.fromkeys(self.cards.held(race.turn)) for play in race.plays(card)]
        return sorted(plays, key=self._appeal, reverse=True)

    def rivals(self, move: Play, mishap: Mishap) -> list[Play]:
        """Second thoughts keep the card."""
        others = super().rivals(move, mishap)
        return [other for other in others if mishap is Mishap.TAKE_BACK or other.card == move.card]

    def fouls(self, intended: Play) -> list[Play]:
        """Too far, or the wrong pawn. None is in the café, and none is a legal beginning."""
        race, card = self.position, self.position.box.cards[intended.card]
        if intended.pawn is None:
            return []
        way = -1 if card.roars else 1
        steps = intended.to - race.spaces[intended.pawn]
        akin = [
            pawn for pawn in race.spaces if (pawn.colour == intended.player) != (pawn.animal is intended.pawn.animal)
        ]
        akin += [Pawn(intended.player, Animal.LION)] * card.roars
        slips = [replace(intended, to=race.spaces[intended.pawn] + way * (card.most + extra)) for extra in (1, 1, 2)]
        slips += [
            replace(intended, pawn=pawn, to=race.spaces[pawn] + steps) for pawn in akin if pawn not in self._forgotten
        ]
        return [slip for slip in slips if 1 <= slip.to < race.box.cafe and race.breach(slip)]

    def ponder(self, move: Play) -> None:
        self.cards.show(move.player, move.card)

    def act(self, move: Play) -> None:
        for pawn, space in self.position.spaces.items():
            if pawn != move.pawn and pawn not in self._forgotten and self._space_of(pawn) != space:
                self._put(move.player, pawn, space)
        untouched = move.pawn is not None and self._space_of(move.pawn) == self.position.spaces[move.pawn]
        if move.pawn and untouched and not self.cards.showing(move.player) and self.strikes(Mishap.PAWN_BEFORE_CARD):
            self._walk(move.player, move.pawn, move.to)
            self.stage.leave(move.player)
            self.stage.wait(self.rng.uniform(1, 5))
        self.cards.show(move.player, move.card)
        if move.pawn and self._space_of(move.pawn) != move.to:
            if Mishap.NO_PAUSE not in self.mishaps and self.rng.random() < 0.3:
                self.stage.leave(move.player)
                self.stage.wait(self.rng.uniform(0.4, 2))
            self._walk(move.player, move.pawn, move.to)

    def end_turn(self, before: Race, move: Play) -> None:
        if not self.position.over:
            self.cards.discard(move.player)
        self._send_home(self._forgotten)
        eaten = before.eaten_by(move)
        self._forgotten = eaten
        if eaten and not self.position.over and self.strikes(Mishap.SPARED_GAZELLE):
            spared = tuple((str(move.to), gazelle.name) for gazelle in eaten)
            self.position, self._forgotten = self.position.after(Resynced(spared, self.position.turn)), []
            self.let_stand("not-sent-home", move.player)
        elif eaten and self.strikes(Mishap.LATE_GAZELLE):
            self.stage.wait(4)
        else:
            self._send_home(eaten, move.player)

    def _appeal(self, play: Play) -> float:
        """Early on they like eating gazelles; the longer it lasts, the more they hurry."""
        race, late = self.position, self.luck.turn / SHORTEST_GAME
        if play.to == race.box.cafe:
            return 99 if late >= 1 else -99
        steps = play.to - race.spaces[play.pawn] if play.pawn else 0
        hurry = late**2 * min(max(steps, 0), 4) / 4 * play.to / race.box.cafe
        return hurry + 2 * len(race.eaten_by(play)) * (late < 2) + self.rng.uniform(0, 2)

    def _recycle(self) -> None:
        self.cards.recycle(self.position.turn, shuffled=not self.position.options.memory)
        self.book(Recycled(), self.stage.t)

    def _send_home(self, gazelles: list[Pawn], player: str | None = None) -> None:
        for gazelle in gazelles:
            self._put(player or gazelle.colour, gazelle, self.position.spaces[gazelle])
            self.stage.withdraw(player or gazelle.colour)
        self._forgotten = [gazelle for gazelle in self._forgotten if gazelle not in gazelles]

    def _space_of(self, pawn: Pawn) -> int:
        return int(self.stage.place_of(self.stage.find(pawn.name)) or 0)

    def _walk(self, player: str, pawn: Pawn, to: int) -> None:
        """A child counts aloud, setting the pawn down on each space, and now and then lets go of it."""
        start = self._space_of(pawn)
        if abs(to - start) > 1 and self.strikes(Mishap.COUNTING):
            for space in range(start, to, 1 if to > start else -1)[1:]:
                self._put(player, pawn, space)
                if self.rng.random() < 0.25:
                    seat = self.stage.seats[player]
                    self.stage.reach(
                        player, self.stage.middle(str(space)).towards(seat.at(0, 400), 0.25).point, Gesture.POINT
                    )
                self.stage.wait(self.rng.uniform(0.2, 0.8))
        self._put(player, pawn, to)

    def _put(self, player: str, pawn: Pawn, space: int) -> None:
        stage, token = self.stage, self.stage.find(pawn.name)
        piece, others = stage.things[token].piece, [other for other in stage.on(str(space)) if other != token]
        goal = Thing(piece, stage.spot(str(space), pawn.name, but=token))
        if piece.profile:
            goal = replace(goal, fallen=self.strikes(Mishap.FALLEN_PAWN))
        elif others and self.strikes(Mishap.STACKED_DISCS):
            goal = replace(goal, pose=stage.things[others[-1]].pose.roughly(self.rng, 2.5, 180))
        stage.carry_as(player, token, goal)

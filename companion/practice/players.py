"""Simulated players: how a turn goes in any game, with its mishaps. They note the truth as they play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from companion.games.description import COLOURS, Game
from companion.games.game import Move, Notation, Position, Step, TurnClaimed
from companion.practice import interludes
from companion.practice.box import DOTS, Box
from companion.practice.canvas import blend
from companion.practice.film import Film
from companion.practice.geometry import Point
from companion.practice.luck import Luck
from companion.practice.mishaps import CALM, Mishap, Mishaps
from companion.practice.room import room_for
from companion.practice.scene import Flaw
from companion.practice.stage import Stage
from hardware.signals import LIGHT, Status

P = TypeVar("P", bound=Position)
M = TypeVar("M", bound=Move)

FOUL_LIES = 7.0
"""Seconds until someone notices a foul and begins to mend it."""
SLIP_LASTS = 25.0
"""Seconds for which a slip that the players let stand may be called."""


class Players(ABC, Generic[P, M]):
    """The seed picks the box, the room and, unless given, the colours and options. A rematch changes only the play."""

    game: Game[P]

    def __init__(
        self,
        seed: int = 0,
        mishaps: Mishaps = CALM,
        colours: Sequence[str] = (),
        options: Notation | None = None,
        size: tuple[int, int] | None = None,
        rematch: int = 0,
    ) -> None:
        lot, self.rng = Random(f"players {seed}"), Random(f"play {seed} {rematch}")
        self.seed, self.mishaps, self.luck = seed, mishaps, Luck(mishaps, self.rng)
        self.colours = tuple(colours or lot.sample(COLOURS, lot.randint(2, 4)))
        self.options = self.some_options(lot) if options is None else options
        self.position = self.game.begin(self.colours, self.options, {})
        self.new_box = self.box(seed, mishaps).folded() if Mishap.FOLD in mishaps else self.box(seed, mishaps)
        box = self.new_box.worn(mishaps, lot)
        self.stage = Stage(box, room_for(box, seed, mishaps, size), self.colours, seed)
        self.truth: list[Notation] = []
        self.happenings: list[tuple[float, str]] = []
        self.set_up()

    @staticmethod
    @abstractmethod
    def box(seed: int = 0, mishaps: Mishaps = CALM, dots: float = DOTS) -> Box: ...

    def some_options(self, rng: Random) -> Notation:
        return {}

    @abstractmethod
    def set_up(self) -> None:
        """Lays the table out, before the first frame."""

    def zones(self) -> Mapping[str, Sequence[Point]]:
        """On the table, by the names that the game gives them."""
        return {}

    def begin_turn(self) -> None:
        """What comes before the choice of a move."""

    @abstractmethod
    def choices(self) -> list[M]:
        """The legal moves with what the player holds, the one that they like best first."""

    @abstractmethod
    def fouls(self, intended: M) -> list[M]:
        """Illegal moves that a player might make by mistake."""

    @abstractmethod
    def act(self, move: M) -> None:
        """Moves pieces until the table shows this move, putting right whatever was tried before in this turn."""

    def end_turn(self, before: P, move: M) -> None:
        """What follows a move, such as a draw."""

    def result(self) -> Notation:
        return {"winners": list(self.position.winners)}

    def play_on(self, turns: int | None = None) -> Film:
        """So many more turns, or else to the end and the tidying up."""
        last = None if turns is None else self.luck.turn + turns
        self._open()
        while not self.position.over and self.luck.turn != last:
            self._interlude()
            if self.strikes(Mishap.HIDDEN_TURNS):
                self._unseen(1 if last == self.luck.turn + 1 else self.rng.randint(1, 2))
            else:
                self.turn()
        if turns is None:
            self.stage.wait(5)
            self.happenings.append((self.stage.t, "tidying-up"))
            interludes.tidy_up(self.stage, self.colours[0])
        return self.film()

    def turn(self, move: M | None = None, foul: M | None = None, mishap: Mishap | None = None) -> None:
        """One whole turn: the move given or else their own, after a foul if one is given."""
        self._open()
        if mishap:
            self.luck.force(mishap)
        stage, scripted, told = self.stage, move is not None, len(self.truth)
        if not (scripted or stage.scene.flaw) and self.strikes(Mishap.SKIPPED_PLAYER):
            self.position = self.position.after(TurnClaimed(self.position.left_of(self.position.turn)))
            self.let_stand("out-of-turn", self.position.turn)
        player = self.position.turn
        self.begin_turn()
        move = move or self.choices()[0]
        if foul:
            self._foul(foul)
        elif not stage.scene.flaw:
            if slip := not scripted and self._slip(move):
                move = slip
            else:
                self._dither(move)
        before = self.position
        self.act(move)
        # However long the player thought first, a slip shows only with the move.
        self.truth[told:] = [
            {**event, "until": stage.t + SLIP_LASTS} if event.get("stands") else event for event in self.truth[told:]
        ]
        self.book(move, stage.t)
        stage.withdraw(player)
        self._light(Status.WATCHING)
        self.end_turn(before, move)
        self.luck.turn += 1
        if self.position.over:
            stage.leave(player)
            self.truth.append({"event": "end", "t": stage.t, **self.result()})
            self._light(Status.WON)
        elif Mishap.NO_PAUSE not in self.mishaps:
            stage.leave(player)
            stage.wait(self.rng.uniform(0.6, 1.8))

    def suffer(self, mishap: Mishap) -> None:
        """One of the mishaps that come between turns, now."""
        self._open()
        self.happenings.append((self.stage.t, mishap.value))
        interludes.INTERLUDES[mishap](self.stage, self._bystander())

    def film(self) -> Film:
        """All that has happened so far, and a moment of calm after it."""
        self._open()
        for player in self.colours:
            self.stage.leave(player)
        self.stage.wait(3)
        table = {"game": self.game.key, "players": list(self.colours), "options": dict(self.options)}
        return Film(
            self.seed,
            self.new_box,
            self.stage.box,
            tuple(self.stage.scenes),
            table,
            self.zones(),
            tuple(self.truth),
            tuple(self.happenings),
        )

    def book(self, step: Step, t: float) -> None:
        self.truth.append({**self.game.notation(self.position, step), "t": t})
        self.position = self.position.after(step)

    def let_stand(self, kind: str, player: str) -> None:
        """Notes a foul that begins now, and that nobody will mend."""
        t = self.stage.t
        foul = {"event": "foul", "t": t, "player": player, "kind": kind, "start": t, "until": t + SLIP_LASTS}
        self.truth.append({**foul, "stands": True})

    def strikes(self, mishap: Mishap) -> bool:
        if struck := self.luck.strikes(mishap):
            self.happenings.append((self.stage.t, mishap.value))
        return struck

    def _open(self) -> None:
        if self.stage.scenes:
            return
        self._light(Status.WATCHING)
        if Mishap.WRONG_START in self.mishaps:
            self.happenings.append((0.0, Mishap.WRONG_START.value))
            interludes.start_wrongly(self.stage, self.colours[-1])
        self.stage.wait(3)

    def _interlude(self) -> None:
        for player in self.colours:
            self.stage.withdraw(player)
        if self.rng.random() < 0.05:
            self.happenings.append((self.stage.t, "pointing"))
            interludes.point(self.stage, self._bystander())
        for mishap in interludes.INTERLUDES:
            if self.luck.strikes(mishap):
                self.suffer(mishap)

    def _unseen(self, turns: int) -> None:
        self._light(Status.CANT_SEE)
        with interludes.spoilt(self.stage, Flaw.COVERED):
            for _ in range(turns):
                if not self.position.over:
                    self.turn()
        self.stage.wait(0 if Mishap.NO_PAUSE in self.mishaps else 1.5)

    def _slip(self, intended: M) -> M | None:
        """Now and then, a foul that nobody notices."""
        fouls = self.fouls(intended) if self.luck.is_due(Mishap.PLAYING_ON) else []
        if not (fouls := [foul for foul in fouls if not self.position.after(foul).over]):
            return None
        self.strikes(Mishap.PLAYING_ON)
        slip = self.rng.choice(fouls)
        breach = self.position.breach(slip)
        assert breach
        self.let_stand(breach.kind, slip.player)
        return slip

    def _dither(self, move: M) -> None:
        """Whatever a player does before the move that stands."""
        stage, player, before = self.stage, move.player, dict(self.stage.things)
        if self.strikes(Mishap.LONG_THINK):
            self.ponder(move)
            stage.leave(player)
            stage.wait(self.rng.uniform(15, 30))
        elif self.luck.is_due(Mishap.FOUL) and (fouls := self.fouls(move)) and self.strikes(Mishap.FOUL):
            self._foul(self.rng.choice(fouls))
        for mishap in (Mishap.TAKE_BACK, Mishap.SECOND_THOUGHTS):
            if before == stage.things and self.luck.is_due(mishap) and (others := self.rivals(move, mishap)):
                self.strikes(mishap)
                self.act(self.rng.choice(others))
                stage.leave(player)
                stage.wait(self.rng.uniform(2, 4))
                if mishap is Mishap.TAKE_BACK:
                    stage.restore(player, before)
                    stage.leave(player)
                    stage.wait(self.rng.uniform(1.5, 3))
                return

    def ponder(self, move: M) -> None:
        """As much of a move as is done before a long think."""

    def rivals(self, move: M, mishap: Mishap) -> list[M]:
        """Legal moves that might be tried first. None ends the game, after which it would be too late."""
        return [other for other in self.choices()[:40] if other != move and not self.position.after(other).over]

    def _foul(self, move: M) -> None:
        breach, stage, start = self.position.breach(move), self.stage, self.stage.t
        if breach is None:
            raise ValueError(f"{move} is no foul")
        self.act(move)
        stage.leave(move.player)
        foul: dict[str, Any] = {
            "event": "foul",
            "t": stage.t,
            "player": move.player,
            "kind": breach.kind,
            "start": start,
        }
        stage.wait(3)
        self._light(Status.FOUL)
        stage.wait(FOUL_LIES - 3)
        # It lies a little longer, until the hand has come to it.
        self.truth.append({**foul, "until": round(stage.t + 1.2, 1)})

    def _light(self, status: Status) -> None:
        if Mishap.LEDS in self.mishaps:
            # A frame lasts two beats of a pattern.
            levels = (round(level, 1) for level in LIGHT[status][::2])
            self.stage.blinking = tuple((self.position.turn, blend("black", "#ffb060", level)) for level in levels)

    def _bystander(self) -> str:
        return self.rng.choice([player for player in self.colours if player != self.position.turn])

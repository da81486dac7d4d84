"""A game as it is retold: the scenes of its replay, its moments, and the lines of its chart."""

import math
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from companion.games.game import Position
from companion.games.story import Moment, changes_of_lead
from companion.table.view import MatchView, Told
from companion.words import Listed, Phrase, Player

LEFT, RIGHT, TOP, BOTTOM = 44, 470, 16, 224
"""The plot within a chart of 500 by 240."""
MOST_TICKS = 5
BADGE = 22
"""The size of the badge at each line's end."""


def headline(match: MatchView) -> Phrase:
    if match.over and not match.decided:
        return Phrase("The result is still open")
    winners = tuple(map(Player, match.winners))
    if len(winners) > 1:
        return Phrase("{players} shared the win", {"players": Listed(winners, either=False)})
    return Phrase("{player} won", {"player": winners[0]}) if winners else Phrase("The story so far")


@dataclass(frozen=True)
class ReplayScene:
    words: Phrase
    position: Position


@dataclass(frozen=True)
class Story:
    scenes: list[ReplayScene]
    """The start, and then one after each step."""
    moments: list[tuple[int, Moment]]
    """Each with the number of its scene."""
    irregular: list[tuple[int, Told]]
    """The fouls that stood, and what the referee could not account for, each with the number of its scene."""

    @classmethod
    def of(cls, match: MatchView) -> Self | None:
        """None while the past is a secret."""
        if match.record is None:
            return None
        steps = match.story
        words = [Phrase("The game begins."), *(told.words for told in steps)]
        scenes = [*map(ReplayScene, words, [*(told.before for told in steps), match.position])]
        moments = sorted([*match.game.moments(match.record), *changes_of_lead(match.record)], key=lambda one: one.step)
        irregular = [(scene, told) for scene, told in enumerate(steps, 1) if told.foul or told.unexplained]
        indices = [told.index for told in steps]
        return cls(scenes, [(bisect_right(indices, moment.step), moment) for moment in moments], irregular)

    @cached_property
    def ticks(self) -> range:
        """Round values that span the chart."""
        values = [0, 1, *(value for scene in self.scenes for value in scene.position.progress.values())]
        rough = (max(values) - min(values)) / MOST_TICKS
        step = next(size * 10**power for power in range(9) for size in (1, 2, 5) if size * 10**power >= rough)
        return range(min(values) // step * step, math.ceil(max(values) / step) * step + 1, step)

    def x(self, scene: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * scene / max(len(self.scenes) - 1, 1), 1)

    def y(self, value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 1)

    def line(self, player: str) -> str:
        """It spans only the scenes in which the player is at the table, with a score that is known."""
        points = ((number, scene.position.progress.get(player)) for number, scene in enumerate(self.scenes))
        return " ".join(f"{self.x(number)},{self.y(value)}" for number, value in points if value is not None)

    @property
    def players(self) -> list[str]:
        """Also those who have left."""
        return list(dict.fromkeys(player for scene in self.scenes for player in scene.position.players))

    @property
    def badges(self) -> dict[str, float]:
        """The height of each line's badge. Those of a close finish are moved apart."""
        heights, free = {}, -math.inf
        for player, value in sorted(self.scenes[-1].position.progress.items(), key=lambda each: -each[1]):
            heights[player] = max(self.y(value), free)
            free = heights[player] + BADGE
        return {player: height - max(free - BADGE - BOTTOM, 0) for player, height in heights.items()}

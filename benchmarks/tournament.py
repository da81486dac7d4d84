"""Plays the computer's levels against one another and against a greedy player, and prints who wins how often."""

import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean

import click
from rich import box
from rich.console import Console
from rich.table import Table

from benchmarks.dealt_games import DealtCafe, DealtGame, DealtRace
from companion.games.game import Move
from companion.games.levels import LEVELS

SEATS = ("red", "blue")
VARIANTS: Mapping[str, Callable[[int], DealtGame]] = {
    "savannah": partial(DealtRace, SEATS, {}),
    "savannah-memory": partial(DealtRace, SEATS, {"memory": True}),
    "cafe-simple": partial(DealtCafe, SEATS, {"rules": "simple"}),
    "cafe-published": partial(DealtCafe, SEATS, {"rules": "published"}),
}
PAIRINGS = ("strong-greedy", "steady-greedy", "gentle-greedy", "strong-steady", "strong-gentle", "steady-gentle")
THIEF = "strong-thief"
"""Only in Savannah Café can a rival take from the computer's open hand."""
Z_95 = 1.96


@dataclass
class Results:
    """Of the first player of a pairing."""

    wins: list[float] = field(default_factory=list)
    """For each game. A shared win is half of one."""
    seconds: list[float] = field(default_factory=list)
    """Of CPU, for each move, with the choice of how to draw."""


@click.command()
@click.option("--seed", type=int, help="Of the first deal; each further deal takes the next. Default: a fresh one.")
@click.option("--deals", type=click.IntRange(min=1), default=50, show_default=True, help="Each is played twice.")
@click.option("--variant", "variants", type=click.Choice(list(VARIANTS)), multiple=True, help="Default: all.")
@click.option("--pairing", "pairings", type=click.Choice([*PAIRINGS, THIEF]), multiple=True, help="Default: all.")
def tournament(seed: int | None, deals: int, variants: tuple[str, ...], pairings: tuple[str, ...]) -> None:
    """Play two-player games, each deal once from either seat."""
    first = secrets.randbelow(1_000_000) if seed is None else seed
    console = Console(width=140, highlight=False)
    console.print(f"Seed {first}. The figures are those of a pairing's first player.")
    for variant in variants or VARIANTS:
        figures = Table("pairing", title=variant, box=box.SIMPLE)
        for heading in ("games", "won", "95% interval", "CPU s a move", "slowest"):
            figures.add_column(heading, justify="right")
        for pairing in pairings or (*PAIRINGS, THIEF):
            if pairing == THIEF and not variant.startswith("savannah"):
                continue
            results = played(variant, pairing, range(first, first + deals))
            games, rate, seconds = len(results.wins), fmean(results.wins), results.seconds
            low, high = interval(rate, games)
            rates = f"{rate:.1%}", f"{low:.1%} to {high:.1%}"
            figures.add_row(pairing, str(games), *rates, f"{fmean(seconds):.4f}", f"{max(seconds):.3f}")
        console.print(figures)


def played(variant: str, pairing: str, seeds: range) -> Results:
    results = Results()
    for seed in seeds:
        for seats in (SEATS, SEATS[::-1]):
            game, luck = VARIANTS[variant](seed), Random(f"players {seed}")
            players = dict(zip(seats, pairing.split("-"), strict=True))
            while not game.position.over:
                player, start = game.position.turn, time.process_time()
                _take_turn(game, players[player], luck)
                if player == seats[0]:
                    results.seconds.append(time.process_time() - start)
            winners = game.position.winners
            results.wins.append((seats[0] in winners) / len(winners))
    return results


def _take_turn(game: DealtGame, player: str, luck: Random) -> None:
    choice = None
    while not isinstance(choice, Move):
        if player == "greedy":
            choice = game.greedy(luck)
        elif player == "thief":
            assert isinstance(game, DealtRace)
            choice = game.thief(luck)
        else:
            suggestion = game.computer.suggestion(game.position, game.in_view(), LEVELS[player], luck.getrandbits(32))
            assert suggestion
            choice = suggestion.choice
        if isinstance(choice, Move) and (breach := game.position.breach(choice)):
            raise AssertionError(f"{player} played {choice}: {breach.words}")
        game.play(choice)


def interval(rate: float, games: int) -> tuple[float, float]:
    """Wilson's score interval."""
    middle = rate + Z_95**2 / (2 * games)
    spread = Z_95 * sqrt(rate * (1 - rate) / games + Z_95**2 / (4 * games**2))
    return (middle - spread) / (1 + Z_95**2 / games), (middle + spread) / (1 + Z_95**2 / games)


if __name__ == "__main__":
    tournament()

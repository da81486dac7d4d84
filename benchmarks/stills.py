"""Reads rendered stills, and marks the reader's three answers apart: python -m benchmarks.stills"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from random import Random

import click
import cv2
from rich.console import Console
from rich.table import Table

from companion.games.game import Layout
from companion.practice.box import Box
from companion.practice.catalogue import PLAYERS
from companion.practice.mishaps import Mishap, Mishaps, mishaps_named
from companion.practice.optics.photographer import Photographer
from companion.practice.room import room_for
from companion.practice.scene import Gesture
from companion.practice.stage import Stage
from companion.practice.teaching import lesson
from vision.edition import Edition
from vision.errors import UnreadableError
from vision.image.pictures import Picture
from vision.sight import Spot
from vision.still import read_photo
from vision.teaching.taps import Taps
from vision.teaching.teach import teach

KINDS = {
    "discs": ("savannah-cafe", "stacked-discs"),
    "discs, hard": ("savannah-cafe", "glare,poor-camera,drifted-colours"),
    "upright pawns": ("savannah-cafe", "upright-pawns,fallen-pawn"),
    "wooden animals": ("savannah-cafe", "wooden-animals,fallen-pawn"),
    "tiles": ("cafe-international", "calm"),
    "tiles, hard": ("cafe-international", "glare,poor-camera,cream-on-white"),
}
COLUMNS = {
    "covered: hands noticed": ("noticed", "hands"),
    "clear places hidden": ("hidden", "places"),
    "present: pieces found": ("found", "pieces"),
    "invented": ("invented", None),
    "which: named right": ("named", "found"),
    "or among rivals": ("among rivals", "found"),
}
BANDS = (0.25, 0.5, 0.75, 0.9, 0.99)
FALLEN = 0.15


@dataclass(frozen=True)
class Still:
    picture: Picture
    layout: Layout
    under_hand: str | None


class Counts:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self.claims: list[tuple[float, bool]] = []
        """Each reading's sureness, and whether that very piece lay there."""

    def mark(self, still: Still, places: Mapping[str, Spot]) -> None:
        """A still with a hand in it counts only for the place under the hand."""
        if still.under_hand:
            self.counts.update(hands=1, noticed=places[still.under_hand].hidden)
            return
        for place, spot in places.items():
            there = Counter(still.layout.get(place, ()))
            found = min(len(spot.pieces), there.total())
            named = (Counter(spot.names) & there).total()
            among = sum(any(name in seen.chances for seen in spot.pieces) for name in there.elements())
            self.counts.update(places=1, hidden=spot.hidden, pieces=there.total(), found=found, named=named)
            self.counts.update({"invented": len(spot.pieces) - found, "among rivals": min(among, found)})
            for seen in sorted(spot.pieces, key=lambda seen: -seen.sureness):
                self.claims.append((seen.sureness, there[seen.piece] > 0))
                there[seen.piece] -= 1


def photographed(kind: str, seed: int, count: int) -> tuple[Edition, list[Still]]:
    """One box, taught, and stills of it in another room. Every fourth has a hand in it."""
    game, words = KINDS[kind]
    mishaps, rng = mishaps_named(words), Random(f"stills {seed}")
    new = PLAYERS[game].box(seed, mishaps)
    shown, box = lesson(new, seed), new.worn(mishaps, rng)
    photographer, taken = Photographer(box, seed), []
    for number in range(count):
        stage = Stage(box, room_for(box, seed, mishaps), seed=seed + number)
        layout = _laid_out(stage, mishaps, rng)
        under_hand = rng.choice(list(box.places)) if number % 4 == 3 else None
        if under_hand:
            stage.reach("red", stage.middle(under_hand).at(0, -60).point, Gesture.FLAT)
        stage.wait()
        taken.append(Still(photographer.shoot(stage.scenes[-1]), layout, under_hand))
    return teach(Taps.model_validate(shown.taps), shown.photos), taken


def _laid_out(stage: Stage, mishaps: Mishaps, rng: Random) -> Layout:
    layout: dict[str, tuple[str, ...]] = {}
    for place, name in _pieces(stage.box, rng):
        token = stage.put(name, stage.spot(place, name))
        if Mishap.FALLEN_PAWN in mishaps and rng.random() < FALLEN:
            stage.drop(token, replace(stage.things[token], fallen=True))
        layout[place] = (*layout.get(place, ()), name)
    return layout


def _pieces(box: Box, rng: Random) -> Iterator[tuple[str, str]]:
    """Pawns crowd a track's spaces by chance, as in a game."""
    names = [name for name, piece in box.pieces.items() if not piece.card]
    places = (rng.sample if box.grid else rng.choices)(list(box.places), k=len(names))
    return zip(places, names, strict=True)


def _places(edition: Edition, still: Still) -> Mapping[str, Spot]:
    try:
        return read_photo(edition, still.picture).places
    except UnreadableError:
        return dict.fromkeys(edition.kit.board.places, Spot(hidden=True))


def answers(tallies: Mapping[str, Counts]) -> Table:
    table = Table("box", *COLUMNS, title="The three answers")
    for kind, tally in tallies.items():
        counts = tally.counts
        table.add_row(kind, *(f"{counts[n]}/{counts[of]}" if of else str(counts[n]) for n, of in COLUMNS.values()))
    return table


def reliability(claims: list[tuple[float, bool]]) -> Table:
    table = Table("sureness", "readings", "mean sureness", "share right", title="Reliability")
    for band, (low, high) in enumerate(zip((0, *BANDS), (*BANDS, 1), strict=True)):
        if these := [claim for claim in claims if bisect(BANDS, claim[0]) == band]:
            means = (f"{sum(column) / len(these):.3f}" for column in zip(*these, strict=True))
            table.add_row(f"{low} to {high}", str(len(these)), *means)
    return table


@click.command()
@click.option("--seed", default=0, show_default=True, help="Of the first box; each further box takes the next.")
@click.option("--boxes", type=click.IntRange(min=1), default=2, show_default=True, help="Of each kind.")
@click.option("--stills", type=click.IntRange(min=1), default=8, show_default=True, help="Of each box.")
def bench(seed: int, boxes: int, stills: int) -> None:
    """Teach simulated boxes of each kind, and read stills of them with no rules and no memory."""
    cv2.setNumThreads(1)
    tallies = {kind: Counts() for kind in KINDS}
    for number, kind in enumerate([*KINDS] * boxes, seed):
        edition, taken = photographed(kind, number, stills)
        for still in taken:
            tallies[kind].mark(still, _places(edition, still))
    claims = [claim for tally in tallies.values() for claim in tally.claims]
    Console(width=140, highlight=False).print(answers(tallies), reliability(claims))


if __name__ == "__main__":
    bench()

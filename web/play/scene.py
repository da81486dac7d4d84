"""The board as the screen draws it, and the things around it that can be tapped."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.games.description import Game
from companion.games.game import Layout, Position, Resynced
from companion.games.hint import Hint
from companion.games.touch import Offer, Tap
from companion.table.view import Told
from companion.words import Phrase, Value
from web.play.picks import Attributes


class Button(NamedTuple):
    words: Value
    action: Attributes
    pressed: bool = False


class Transfer(NamedTuple):
    """A piece to be moved. None stands for off the board."""

    piece: str
    origin: str | None
    goal: str | None


@dataclass(frozen=True)
class PlayScene:
    position: Position
    layout: Layout
    """The position's, with whatever has been moved since."""
    held: tuple[str, ...] = ()
    """The pieces that have been turned over or picked up."""
    latest: Told | None = None
    """The move that has just been made, until the next one begins."""
    marked: Collection[str] = ()
    """The places of the latest move, or of the one that is proposed."""
    wanted: Collection[str] = ()
    """Where something is to be put right, with nobody to blame."""
    wrong: Collection[str] = ()
    hints: tuple[Hint, ...] = ()
    letters: Collection[tuple[str, str]] = ()
    """Places, each with the letter of a listed move that leads there."""
    ghosts: Mapping[str, str] = field(default_factory=dict)
    """By place, the pieces that the computer asks to have put there."""
    prompt: Phrase | None = None
    pieces: Mapping[str, Button] = field(default_factory=dict)
    places: Mapping[str, Button] = field(default_factory=dict)
    buttons: tuple[Button, ...] = ()
    anywhere: bool = False
    """Every place can be tapped, so none is lit for that."""


def offered(game: Game[Any], position: Position, offer: Offer, action: Callable[[Tap], Attributes]) -> PlayScene:
    def button(tap: Tap) -> Button:
        words = tap.words or (game.words(position, tap.step) if tap.step else "")
        return Button(words, action(tap))

    return PlayScene(
        position,
        with_pieces(position, position.layout, offer.placed),
        held=offer.chosen,
        marked=[place for place, _ in offer.placed],
        prompt=offer.prompt,
        pieces={
            piece: Button(game.touch.piece_words(position, piece), action(tap), piece in offer.chosen)
            for piece, tap in offer.pieces.items()
        },
        places={
            place: Button(game.touch.place_words(position, place), action(tap)) for place, tap in offer.places.items()
        },
        buttons=tuple(map(button, offer.buttons)),
    )


def pairs(layout: Layout) -> list[tuple[str, str]]:
    return [(place, piece) for place, pieces in layout.items() for piece in pieces]


def with_pieces(position: Position, layout: Layout, put: Iterable[tuple[str, str]]) -> Layout:
    """The game decides what putting a piece down means: a pawn leaves its old space, a tile ousts another."""
    pieces = pairs(layout)
    for place, piece in put:
        pieces = [*pieces, (place, piece)] if piece else [pair for pair in pieces if pair[0] != place]
    if pieces == pairs(position.layout):
        return position.layout
    return position.after(Resynced(tuple(pieces), position.turn)).layout


def differences(before: Layout, after: Layout) -> list[Transfer]:
    old, new = set(pairs(before)), set(pairs(after))
    return changes(sorted(old - new), sorted(new - old))


def changes(off: Iterable[tuple[str, str]], on: Iterable[tuple[str, str]]) -> list[Transfer]:
    """A piece that comes off one place and goes onto another makes one change, not two."""
    arriving, found = list(on), []
    for origin, piece in off:
        goal = next((pair for pair in arriving if pair[1] == piece), None)
        if goal:
            arriving.remove(goal)
        found.append(Transfer(piece, origin, goal[0] if goal else None))
    return [*found, *(Transfer(piece, None, place) for place, piece in arriving)]

"""Words for several moves that are offered side by side."""

from collections.abc import Sequence
from typing import Any

from companion.games.description import Game
from companion.games.game import Move, Position, Step
from companion.words import Listed, Phrase, Value


def distinctions(game: Game[Any], position: Position, steps: Sequence[Step]) -> list[Value]:
    """For each step that reads like another, what sets it apart: its places, or else its card or tile. Or nothing."""
    words = [game.words(position, step) for step in steps]
    found: list[Value] = []
    for step, own in zip(steps, words, strict=True):
        twins = [other for other, told in zip(steps, words, strict=True) if told == own and other != step]
        found.append(_distinction(game, position, step, twins) if twins and isinstance(step, Move) else "")
    return found


def distinct_words(game: Game[Any], position: Position, steps: Sequence[Step]) -> list[Phrase]:
    words = [game.words(position, step) for step in steps]
    return [
        Phrase("{move} ({difference})", {"move": told, "difference": difference}) if difference else told
        for told, difference in zip(words, distinctions(game, position, steps), strict=True)
    ]


def _distinction(game: Game[Any], position: Position, move: Move, twins: Sequence[Step]) -> Value:
    touch = game.touch
    if places := [place for place in touch.places_of(move) if any(place not in touch.places_of(one) for one in twins)]:
        return Listed(tuple(touch.place_words(position, place) for place in places), either=False)
    return next((touch.piece_words(position, piece) for piece in touch.taps_of(move)), "")

"""Advice for a player who has asked for it."""

from dataclasses import dataclass

from companion.games.game import Move
from companion.words import Phrase


@dataclass(frozen=True)
class Hint:
    words: Phrase
    places: tuple[str, ...] = ()
    """Where the page should point."""
    move: Move | None = None
    """The turn that it recommends. Without one it only observes."""
    piece: str | None = None
    """The piece that it is about."""
    brief: bool = False
    """The piece and the number of places say it all, so the page shows those for the words."""

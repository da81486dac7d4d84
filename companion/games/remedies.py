"""How the page says a remedy to people who are looking at their board, and where it draws the arrow."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from companion.games.following import Errand, Foul
from companion.games.game import Layout, Position
from companion.words import Phrase

P = TypeVar("P", bound=Position)


class Arrow(NamedTuple):
    piece: str
    origin: str
    goal: str


@dataclass(frozen=True)
class Remedy:
    words: Phrase
    arrows: tuple[Arrow, ...] = ()


class Remedies(Generic[P]):
    """As it stands, this keeps the referee's words and only adds the arrows."""

    def for_foul(self, position: P, foul: Foul) -> Remedy:
        return Remedy(foul.breach.remedy)

    def for_errand(self, position: P, errand: Errand, seen: Layout) -> Remedy:
        """There is an arrow if the piece that is wanted is seen on one place where it does not belong."""
        piece = errand.piece or ""
        strays = [
            place for place, there in seen.items() if piece in there and piece not in position.layout.get(place, ())
        ]
        if len(strays) != 1 or strays[0] == errand.place:
            return Remedy(errand.words)
        arrow = Arrow(piece, strays[0], errand.place)
        return Remedy(self.arrow_words(arrow) or errand.words, (arrow,))

    def arrow_words(self, arrow: Arrow) -> Phrase | None:
        return None

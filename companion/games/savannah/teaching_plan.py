"""Teaching a box of Savannah Café: its pawns along the track, then its cards across the board."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, takewhile
from typing import Any

from companion.errors import BadInputError
from companion.games.description import COLOURS
from companion.games.savannah.rules.box import SavannahBox
from companion.games.savannah.rules.pieces import BACKS, ROAR, Animal, Pawn
from companion.games.teaching_plan import Form, Spread, TeachingPlan, rectangle, whole_number
from companion.words import Phrase, Value
from vision.sight import Point

PAWNS = [Pawn(colour, animal).name for colour in COLOURS for animal in Animal]
CARD_SPOTS = [(x, y) for y in (0.19, 0.5, 0.81) for x in (0.2, 0.5, 0.8)]
BACK_WORDS = (Phrase("Back of a gazelle card"), Phrase("Back of a lion card"), Phrase("Back of a hippo card"))


class SavannahTeachingPlan(TeachingPlan[SavannahBox]):
    def spreads(self) -> list[Spread]:
        return [*self._pawn_spreads(), *self._card_spreads()]

    def _pawn_spreads(self) -> Iterator[Spread]:
        """One to a space, so a short track takes several photos."""
        advice = Phrase(
            "Put each pawn on a space. Any spaces will do, if each colour goes gazelle, lion, hippo. "
            "Lay wooden animals on their sides."
        )
        for key, pawns in _batches("pieces", PAWNS, self.box.cafe):
            lay = {pawn: str(space) for space, pawn in enumerate(pawns, 1)}
            yield Spread(key, Phrase("Pawns"), advice, lay, colours={pawn: Pawn.named(pawn).colour for pawn in pawns})

    def _card_spreads(self) -> Iterator[Spread]:
        advice = Phrase(
            "Clear the board. Lay one card of each kind on it, in rows and in this order, so that none touch."
        )
        for key, cards in _batches("cards", [*self.box.cards, *BACKS], len(CARD_SPOTS)):
            yield Spread(key, Phrase("Cards"), advice, dict(zip(cards, CARD_SPOTS, strict=False)))

    def words(self, piece: str) -> Value:
        if piece in BACKS:
            return BACK_WORDS[BACKS.index(piece)]
        return Pawn.named(piece).words if piece in PAWNS else self.box.cards[piece].words

    def corrected(self, form: Form) -> dict[str, Any]:
        deck = Counter[str]()
        for row in takewhile(lambda row: f"copies.{row}" in form, count()):
            if copies := whole_number(form, f"copies.{row}"):
                least, most = whole_number(form, f"least.{row}"), whole_number(form, f"most.{row}")
                if not (0 < least <= most or least == most == 0):
                    raise BadInputError(Phrase("A card's fewest steps must lie between 1 and its most, or both be 0."))
                deck[f"{form.get(f'animal.{row}')}-{least}" + f"-{most}" * (most != least)] += copies
        if roars := whole_number(form, "roars"):
            deck[ROAR] = roars
        return {
            **{field: whole_number(form, field) for field in ("cafe", "longest_roar", "hand")},
            "starts": {animal: whole_number(form, f"start.{animal}") for animal in Animal},
            "deck": dict(deck),
        }

    def zones(self, players: Sequence[str]) -> Mapping[str, tuple[Point, ...]]:
        return {"discards": rectangle(1.03, 0.28, 1.27, 0.72)}


def _batches(key: str, pieces: list[str], most: int) -> Iterator[tuple[str, list[str]]]:
    for number, first in enumerate(range(0, len(pieces), most), 1):
        yield key if number == 1 else f"{key}-{number}", pieces[first : first + most]

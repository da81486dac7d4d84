"""Remedies counted in spaces from where a pawn stands, since few tracks are numbered."""

from companion.games.following import Errand, Foul
from companion.games.game import Layout
from companion.games.remedies import Arrow, Remedies, Remedy
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Pawn
from companion.games.savannah.rules.position import Race
from companion.words import Listed, Phrase, Value


class SavannahRemedies(Remedies[Race]):
    def for_foul(self, position: Race, foul: Foul) -> Remedy:
        move = foul.move
        if not isinstance(move, Play) or position.untimely(move) or not position.breach(move):
            return super().for_foul(position, foul)
        reach = position.reach(move.player, move.card)
        if move.pawn is None or move.to == position.spaces[move.pawn]:
            return _owed(position, reach) if reach else super().for_foul(position, foul)
        if move.pawn in reach:
            return _carry(move.pawn, move.to, min(reach[move.pawn], key=lambda space: abs(space - move.to)))
        back = _carry(move.pawn, move.to, position.spaces[move.pawn])
        if not reach:
            return back
        then = _owed(position, reach)
        return Remedy(Phrase("{first} {then}", {"first": back.words, "then": then.words}), back.arrows + then.arrows)

    def for_errand(self, position: Race, errand: Errand, seen: Layout) -> Remedy:
        remedy = super().for_errand(position, errand, seen)
        pawn = next((pawn for pawn in position.spaces if pawn.name == errand.piece), None)
        if pawn and not remedy.arrows and errand.place == str(position.box.starts[pawn.animal]):
            return Remedy(Phrase("Put {pawn} on its starting space.", {"pawn": pawn.words}))
        return remedy

    def arrow_words(self, arrow: Arrow) -> Phrase | None:
        return _carry(Pawn.named(arrow.piece), int(arrow.origin), int(arrow.goal)).words


def _carry(pawn: Pawn, origin: int, goal: int) -> Remedy:
    gaps: dict[str, Value] = {"pawn": pawn.words, "count": abs(goal - origin)}
    match goal - origin:
        case 1:
            words = Phrase("Move {pawn} one space forward.", gaps)
        case -1:
            words = Phrase("Move {pawn} one space back.", gaps)
        case steps if steps > 0:
            words = Phrase("Move {pawn} {count} spaces forward.", gaps)
        case _:
            words = Phrase("Move {pawn} {count} spaces back.", gaps)
    return Remedy(words, (Arrow(pawn.name, str(origin), str(goal)),))


def _owed(race: Race, reach: dict[Pawn, range]) -> Remedy:
    """The move that the card asks for. Where the player has a choice, no arrow makes it for them."""
    if len(reach) > 1:
        return Remedy(Phrase("Send back {lions}.", {"lions": Listed(tuple(lion.words for lion in reach))}))
    [(pawn, spaces)] = reach.items()
    at = race.spaces[pawn]
    if len(spaces) == 1:
        return _carry(pawn, at, spaces[0])
    least, most = sorted(abs(space - at) for space in (spaces[0], spaces[-1]))
    gaps: dict[str, Value] = {"pawn": pawn.words, "least": least, "most": most}
    if spaces[0] > at:
        return Remedy(Phrase("Move {pawn} {least} to {most} spaces forward.", gaps))
    return Remedy(Phrase("Move {pawn} {least} to {most} spaces back.", gaps))

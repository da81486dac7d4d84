"""The ways in which a pawn can be moved wrongly for its card, each with its remedy."""

from companion.games.game import Breach
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Animal, Card, Pawn
from companion.games.savannah.rules.track import Track
from companion.words import Listed, Phrase, Value

Fault = tuple[str, Phrase]
"""A kind of foul, and the rule in words."""

LONGEST_LIST = 4
"""More spaces than this are easier to read as a range."""


def breach_of(track: Track, move: Play) -> Breach | None:
    reach = track.reach(move.player, move.card)
    if move.to in reach.get(move.pawn, ()) if move.pawn else not reach:
        return None
    card = track.box.cards[move.card]
    kind, rule = _roar_fault(track, move, card) if card.roars else _walk_fault(track, move, card)
    return Breach(kind, rule, _remedy(track, move, reach), (str(move.to),) if move.pawn else ())


def _walk_fault(track: Track, move: Play, card: Card) -> Fault:
    own = Pawn(move.player, card.animal)
    if card.grazes:
        return "grazing", Phrase("A grazing card moves nothing.")
    if move.pawn and move.pawn.colour != move.player:
        return "wrong-colour", Phrase("Only a roar moves another player's animal.")
    if move.pawn and move.pawn != own:
        return "wrong-animal", Phrase("This card moves {pawn}.", {"pawn": own.words})
    steps = move.to - track.spaces[own] if move.pawn else 0
    if steps < 0:
        return "backwards", Phrase("Animals move forward, towards the café.")
    if steps == 0:
        return "no-move", Phrase("With this card, {pawn} must move.", {"pawn": own.words})
    if steps > card.most:
        return "too-far", _at_most(card)
    if move.to > track.box.cafe:
        return "past-the-cafe", Phrase("No animal goes past the café.")
    return "too-short", Phrase("This card moves its animal at least {least} spaces.", {"least": card.least})


def _at_most(card: Card) -> Phrase:
    if card.most == 1:
        return Phrase("This card moves its animal one space only.")
    gaps: dict[str, Value] = {"numbers": card.label, "most": card.most}
    return {
        Animal.GAZELLE: Phrase("A {numbers} card moves a gazelle at most {most} spaces.", gaps),
        Animal.LION: Phrase("A {numbers} card moves a lion at most {most} spaces.", gaps),
        Animal.HIPPO: Phrase("A {numbers} card moves a hippo at most {most} spaces.", gaps),
    }[card.animal]


def _roar_fault(track: Track, move: Play, card: Card) -> Fault:
    if move.pawn is None or move.to == track.spaces[move.pawn]:
        return "no-move", Phrase("A roar must send an opponent's lion back.")
    if move.pawn.animal is not Animal.LION:
        return "wrong-animal", Phrase("A roar moves only a lion, and the hippo stays.")
    if move.pawn.colour == move.player:
        return "own-lion", Phrase("A roar sends back an opponent's lion, never your own.")
    if move.to > track.spaces[move.pawn]:
        return "forwards", Phrase("A roar sends a lion back, not forward.")
    if track.spaces[move.pawn] - move.to > card.most:
        return "too-far", Phrase("A roar sends a lion back at most {most} spaces.", {"most": card.most})
    den = track.box.starts[Animal.LION]
    return "too-far", Phrase("A roar sends a lion no further back than space {space}.", {"space": den})


def _remedy(track: Track, move: Play, reach: dict[Pawn, range]) -> Phrase:
    if move.pawn is None:
        return _put(reach)
    if move.pawn in reach:
        return _put({move.pawn: reach[move.pawn]})
    back = Phrase("Put {pawn} back on {space}.", {"pawn": move.pawn.words, "space": track.spaces[move.pawn]})
    return Phrase("{first} {then}", {"first": back, "then": _put(reach)}) if reach else back


def _put(reach: dict[Pawn, range]) -> Phrase:
    if len(reach) > 1:
        return Phrase("Send back {lions}.", {"lions": Listed(tuple(lion.words for lion in reach))})
    [(pawn, spaces)] = reach.items()
    if len(spaces) > LONGEST_LIST:
        gaps: dict[str, Value] = {"pawn": pawn.words, "first": spaces[0], "last": spaces[-1]}
        return Phrase("Put {pawn} on a space from {first} to {last}.", gaps)
    return Phrase("Put {pawn} on {spaces}.", {"pawn": pawn.words, "spaces": Listed(tuple(spaces))})

"""Why a card is taken or played so, in one sentence that the board bears out."""

from collections.abc import Iterable

from companion.games.computer import Draw
from companion.games.savannah.computer.danger import hunters, is_safe, stalked
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Animal, Pawn
from companion.games.savannah.rules.position import Race
from companion.words import Listed, Phrase, Player, Value


def named(pawns: Iterable[Pawn]) -> Listed:
    return Listed(tuple(pawn.words for pawn in pawns), either=False)


def reason_to_draw(race: Race, draw: Draw) -> Phrase:
    """It never names a card that is only remembered: that would give the deck away."""
    if draw.rival is None:
        return Phrase("No swap looks better.")
    rival = {"rival": Player(draw.rival)}
    if race.progress[draw.rival] > race.progress[race.turn]:
        return Phrase("{rival} is ahead, and may miss that card.", rival)
    return Phrase("That card may be of more use than the deck's.")


def reason_to_play(race: Race, play: Play, hand: Iterable[str]) -> Phrase:
    if play.pawn is None:
        if any(race.reach(play.player, card) for card in hand):
            return Phrase("The other cards can wait.")
        return Phrase("No card in the hand moves an animal.")
    if play.to == race.box.cafe:
        return Phrase("That wins the race.")
    if eaten := race.eaten_by(play):
        return Phrase("That sends {eaten} back to the start.", {"eaten": named(eaten)})
    gazelle = Pawn(play.player, Animal.GAZELLE)
    gaps: dict[str, Value] = {"pawn": play.pawn.words, "gazelle": gazelle.words}
    if race.box.cards[play.card].roars:
        if hunters(race, gazelle) and is_safe(race, play):
            return Phrase("Then no lion can reach {gazelle}.", gaps)
        if play.to > race.reach(play.player, play.card)[play.pawn][0]:
            return Phrase("From further back it could reach {gazelle}.", gaps)
        return Phrase("That keeps {pawn} away from the café.", gaps)
    if play.pawn == gazelle and is_safe(race, play):
        return Phrase("No lion can reach it there.")
    if prey := stalked(race, play):
        return Phrase("From there it can reach {gazelle}.", {"gazelle": named(prey)})
    if play.to == race.reach(play.player, play.card)[play.pawn][-1]:
        return Phrase("That is as far as the card goes.")
    return Phrase("That brings {pawn} closer to the café.", gaps)

"""Which lions can reach which gazelles."""

from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Animal, Pawn
from companion.games.savannah.rules.position import Race


def hunters(race: Race, pawn: Pawn) -> list[Pawn]:
    """The lions that some card of this game would let eat the pawn."""
    cards = [card for card in race.box.in_play(race.options) if race.box.cards[card].animal is Animal.LION]
    space = race.spaces[pawn]
    pounces = (
        Play(player, card, lion, space)
        for player in race.players
        for card in cards
        for lion, spaces in race.reach(player, card).items()
        if space in spaces
    )
    return list(dict.fromkeys(play.pawn for play in pounces if play.pawn and pawn in race.eaten_by(play)))


def is_safe(race: Race, play: Play) -> bool:
    """Whether the player's gazelle is out of every lion's reach after the play."""
    return not hunters(race.after(play), Pawn(play.player, Animal.GAZELLE))


def stalked(race: Race, play: Play) -> list[Pawn]:
    """The gazelles within reach of the pawn that the play has moved."""
    after = race.after(play)
    return [pawn for pawn in after.spaces if pawn.animal is Animal.GAZELLE and play.pawn in hunters(after, pawn)]

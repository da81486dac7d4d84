"""Why a turn is played, in one sentence that the board and the open hands bear out."""

from companion.games.international.computer.floor import Floor
from companion.games.international.rules.moves import Bar, Pass, Swap, Turn, tiles_of
from companion.games.international.rules.position import Cafe
from companion.words import Phrase, Player


def reason_for(cafe: Cafe, turn: Turn, most_points: int) -> Phrase:
    """`most_points` is what the best-paid turn of the hand would score."""
    after, receipt = cafe.after(turn), cafe.receipt(turn)
    if isinstance(turn, Pass):
        return Phrase("No tile in the hand can be played.")
    if after.over and after.settled and after.winners == (turn.player,):
        return Phrase("That wins the game.")
    if isinstance(turn, Swap):
        return Phrase("A joker can sit at any nation's table.")
    if receipt.shrinks:
        return Phrase("That fills a table with one nation.")
    if isinstance(turn, Bar) and not any(cafe.room.openers(cafe.hands[turn.player].known, first_turn=cafe.first_turn)):
        return Phrase("No guest in the hand can be seated.")
    if receipt.points >= most_points and receipt.points > 0:
        return Phrase("No other turn scores more.")
    return _for_later(cafe, after, turn)


def _for_later(cafe: Cafe, after: Cafe, turn: Turn) -> Phrase:
    theirs = cafe.hands[after.turn].known
    if _best_chair(after, theirs) < _best_chair(cafe, theirs):
        return Phrase("That takes a good chair away from {rival}.", {"rival": Player(after.turn)})
    kept = cafe.hands[turn.player].without(tiles_of(turn)).known
    if _best_chair(after, kept) > _best_chair(cafe, kept):
        return Phrase("That prepares a good chair for another guest in the hand.")
    if cafe.receipt(turn).points > 0:
        return Phrase("That scores, and the other tiles can wait.")
    return Phrase("That makes room in the hand for a new tile.")


def _best_chair(cafe: Cafe, tiles: tuple[str, ...]) -> int:
    return max((points for points, _ in Floor.of(cafe.room).offers(tiles)), default=0)

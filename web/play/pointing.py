"""What the players are asked to move, in words and as arrows on the board."""

from companion.games.remedies import Arrow, Remedy
from companion.table.view import MatchView, Mode
from companion.words import Phrase
from web.play.scene import Transfer, changes, differences


def foul_remedy(match: MatchView) -> Remedy | None:
    return match.game.remedies.for_foul(match.position, match.foul) if match.foul else None


def errand_remedies(match: MatchView) -> list[Remedy]:
    return [match.game.remedies.for_errand(match.position, errand, match.seen) for errand in match.errands]


def change_words(match: MatchView, change: Transfer) -> Phrase | None:
    """As people say it, where the game has words for carrying a piece from one place to another."""
    piece, origin, goal = change
    return match.game.remedies.arrow_words(Arrow(piece, origin, goal)) if origin and goal else None


def suggested_changes(match: MatchView) -> list[Transfer]:
    """What is left to do on the board for the move that the computer asks for."""
    turn = match.computer
    if turn is None or turn.move is None or match.foul or match.mode in (Mode.WAITING, Mode.LOST, Mode.PAUSED):
        return []
    order = {place: number for number, place in enumerate(match.game.touch.places_of(turn.move))}
    left = differences(match.position.layout, turn.goal)
    return sorted(left, key=lambda change: order.get(change.goal or "", len(order)))


def arrows(match: MatchView) -> list[Arrow]:
    if match.undone and not (match.errands or match.foul):
        moved = changes(match.undone.take_off, match.undone.put_on)
        return [Arrow(piece, origin, goal) for piece, origin, goal in moved if origin and goal]
    asked = [Arrow(piece, origin, goal) for piece, origin, goal in suggested_changes(match) if origin and goal]
    remedies = (foul_remedy(match), *errand_remedies(match))
    return [*(arrow for remedy in remedies if remedy for arrow in remedy.arrows), *asked]

"""What the players are asked to move, in words and as arrows on the board."""

from companion.games.remedies import Arrow, Remedy
from companion.table.view import MatchView
from companion.words import Phrase
from web.play.scene import Change, changes


def foul_remedy(match: MatchView) -> Remedy | None:
    return match.game.remedies.for_foul(match.position, match.foul) if match.foul else None


def errand_remedies(match: MatchView) -> list[Remedy]:
    return [match.game.remedies.for_errand(match.position, errand, match.seen) for errand in match.errands]


def change_words(match: MatchView, change: Change) -> Phrase | None:
    """As people say it, where the game has words for carrying a piece from one place to another."""
    piece, origin, goal = change
    return match.game.remedies.arrow_words(Arrow(piece, origin, goal)) if origin and goal else None


def arrows(match: MatchView) -> list[Arrow]:
    if match.undone and not (match.errands or match.foul):
        moved = changes(match.undone.take_off, match.undone.put_on)
        return [Arrow(piece, origin, goal) for piece, origin, goal in moved if origin and goal]
    return [arrow for remedy in (foul_remedy(match), *errand_remedies(match)) if remedy for arrow in remedy.arrows]

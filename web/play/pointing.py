"""What the players are asked to move, in words and as arrows on the board."""

from companion.games.remedies import Arrow, Remedy
from companion.table.view import MatchView
from web.play.scene import changes


def foul_remedy(match: MatchView) -> Remedy | None:
    return match.game.remedies.for_foul(match.position, match.foul) if match.foul else None


def errand_remedies(match: MatchView) -> list[Remedy]:
    return [match.game.remedies.for_errand(match.position, errand, match.seen) for errand in match.errands]


def arrows(match: MatchView) -> list[Arrow]:
    if match.undone and not (match.errands or match.foul):
        moved = changes(match.undone.take_off, match.undone.put_on)
        return [Arrow(piece, origin, goal) for piece, origin, goal in moved if origin and goal]
    return [arrow for remedy in (foul_remedy(match), *errand_remedies(match)) if remedy for arrow in remedy.arrows]

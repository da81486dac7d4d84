"""Setting a row of cards or tiles right: a tap on one leaves a gap, which the next choice fills."""

from dataclasses import dataclass

from companion.table.view import MatchView
from companion.words import Phrase
from web.play.picks import Attributes, Picks, entering
from web.play.scene import Button, PlayScene

GAP = ""


@dataclass(frozen=True)
class Arrangement:
    title: Phrase
    pieces: list[tuple[str, Button]]
    scene: PlayScene
    picks: Picks
    """With the pieces as they lie now, for a drag to change."""
    accept: Attributes


def arrangement(match: MatchView, picks: Picks) -> Arrangement | None:
    """None unless a row is picked that the game has, and that gives no secret away."""
    position, touch = match.position, match.game.touch
    row = touch.rows(position).get(picks.row or "")
    if row is None or (match.record is None and row.chore(row.pieces).tells_the_past):
        return None
    pieces = tuple(one for one in (row.pieces if picks.pieces is None else picks.pieces) if one in (*row.choices, GAP))
    kept = tuple(one for one in pieces if one != GAP)

    def replacing(index: int, *new: str) -> Attributes:
        return picks.but(pieces=(*pieces[:index], *new, *pieces[index + 1 :]))

    def taking(index: int, piece: str) -> Button:
        if piece == GAP:
            return Button(Phrase("Close the gap"), replacing(index))
        return Button(
            Phrase("Take away: {piece}", {"piece": touch.piece_words(position, piece)}), replacing(index, GAP)
        )

    free = pieces.index(GAP) if GAP in pieces else len(pieces)
    choices = {piece: Button(touch.piece_words(position, piece), replacing(free, piece)) for piece in row.choices}
    room = len(kept) < row.most
    return Arrangement(
        row.title,
        [(piece, taking(index, piece)) for index, piece in enumerate(pieces)],
        PlayScene(position, position.layout, prompt=Phrase("Add:") if room else None, pieces=choices if room else {}),
        picks.model_copy(update={"pieces": pieces}),
        entering(match, row.chore(kept)),
    )

"""Correcting the board: tap a place, then what lies there."""

from dataclasses import dataclass, replace

from companion.table.view import MatchView
from companion.validation import validated
from companion.words import Phrase
from web.play.picks import Attributes, Picks, sending
from web.play.scene import Button, PlayScene, pairs, with_pieces


@dataclass(frozen=True)
class Mending:
    scene: PlayScene
    turn: str
    joins: bool
    accept: Attributes


def mendable(match: MatchView, picks: Picks, scene: PlayScene) -> PlayScene:
    """Unless a turn is being tapped in, a tap on any place begins to correct it."""
    if picks.taps or scene.places or match.position.over:
        return scene
    return replace(scene, places=_places(match, picks), anywhere=True)


def _places(match: MatchView, picks: Picks) -> dict[str, Button]:
    game = match.game
    return {
        place: Button(game.touch.place_words(match.position, place), picks.but(mending=True, place=place))
        for place in game.places(validated(game.box, match.setup.box, "box"))
    }


def mending(match: MatchView, picks: Picks) -> Mending:
    """It starts from the board that the camera sees, or without one from the record's."""
    game, position = match.game, match.position
    box = validated(game.box, match.setup.box, "box")
    places, pieces = _places(match, picks), game.pieces(box, position.players)
    put = [*pairs(match.seen or position.layout), *picks.edits]
    layout = with_pieces(position, {}, [(at, piece) for at, piece in put if at in places and piece in (*pieces, "")])
    place = picks.place if picks.place in places else None

    def putting(piece: str) -> Attributes:
        return picks.but(mending=True, place=None, edits=(*picks.edits, (place, piece)))

    def lies(piece: str) -> tuple[str, ...]:
        return with_pieces(position, layout, [(place, piece)]).get(place, ()) if place else ()

    scene = PlayScene(
        position,
        layout,
        marked=[place] if place else [],
        wanted=[at for at in places if set(layout.get(at, ())) != set(position.layout.get(at, ()))],
        prompt=Phrase("Tap what lies there.") if place else Phrase("Tap any place that is wrong."),
        pieces={
            piece: Button(game.touch.piece_words(position, piece), putting(piece))
            for piece in pieces
            if piece in lies(piece)
        },
        places=places,
        buttons=(Button(Phrase("Nothing"), putting("")),) if place in layout and not lies("") else (),
        anywhere=True,
    )
    turn = picks.turn if picks.turn and picks.turn in position.players else position.turn
    joins = picks.joining and match.may_be_joined
    return Mending(scene, turn, joins, sending("resync", board=layout, turn=turn, joined=joins))

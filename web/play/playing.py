"""The scene while the game is being played, under the camera or by touch."""

from dataclasses import replace
from string import ascii_uppercase
from typing import Any

from companion.games.computer import Computer
from companion.games.game import Move
from companion.games.touch import Offer, Tap
from companion.table.opponent import ComputerTurn
from companion.table.view import MatchView, Mode
from web.play.picks import Attributes, Picks, entering
from web.play.pointing import suggested_changes
from web.play.scene import PlayScene, offered, pairs, with_pieces


def watched(match: MatchView) -> PlayScene:
    """The table as the referee sees it."""
    position, touch = match.position, match.game.touch
    scene = PlayScene(position, position.layout)
    if foul := match.foul:
        scene = replace(scene, wrong=foul.breach.places)
        if foul.move:
            return replace(scene, layout=position.after(foul.move).layout, held=touch.taps_of(foul.move)[:1])
    if begun := match.begun:
        layout = with_pieces(position, position.layout, pairs(begun.pieces))
        scene = replace(scene, layout=layout, held=(begun.card,) if begun.card else (), marked=list(begun.pieces))
    scene = replace(scene, wanted=[errand.place for errand in match.errands])
    scene = scene if scene.held or scene.marked or scene.wanted or foul else _with_latest(match, scene)
    return _with_suggestion(match, scene)


def _with_suggestion(match: MatchView, scene: PlayScene) -> PlayScene:
    if not (asked := suggested_changes(match)):
        return scene
    ghosts = {goal: piece for piece, origin, goal in asked if goal and not origin}
    wanted = [*scene.wanted, *(goal for _, _, goal in asked if goal)]
    letters = list(zip(ghosts, ascii_uppercase, strict=False))
    return replace(
        scene, latest=None if ghosts else scene.latest, marked=(), wanted=wanted, ghosts=ghosts, letters=letters
    )


def for_the_computer(match: MatchView, picks: Picks, turn: ComputerTurn, computer: Computer[Any]) -> PlayScene:
    """Until it has chosen a move, what it holds can be tapped in, whether or not the camera sees that too."""
    scene, draw = watched(match), turn.suggestion.choice if turn.suggestion else None
    if turn.thinking or isinstance(draw, Move) or (turn.hand is not None and draw is None):
        return scene
    asked = _tappable(match, picks, computer.asking(match.position, turn.in_view, draw, picks.taps))
    return replace(scene, prompt=asked.prompt, pieces=asked.pieces, held=asked.held)


def _with_latest(match: MatchView, scene: PlayScene) -> PlayScene:
    if match.undone:
        return replace(scene, wanted=[place for place, _ in (*match.undone.take_off, *match.undone.put_on)])
    told = next(reversed(match.story), None)
    if told is None or not isinstance(told.step, Move):
        return scene
    return replace(scene, latest=told, marked=match.game.touch.places_of(told.step))


def touched(match: MatchView, picks: Picks) -> PlayScene:
    scene = _tappable(match, picks, match.game.touch.offer(match.position, picks.taps))
    return scene if picks.taps else _with_latest(match, scene)


def _tappable(match: MatchView, picks: Picks, offer: Offer) -> PlayScene:
    def action(tap: Tap) -> Attributes:
        return picks.but(taps=tap.taps) if tap.step is None else entering(match, tap.step)

    return offered(match.game, match.position, offer, action)


def with_hints(match: MatchView, scene: PlayScene) -> PlayScene:
    in_play = match.mode in (Mode.WATCHING, Mode.TOUCH) or scene.pieces
    mid_turn = match.foul or scene.layout != match.position.layout or match.turn != match.position.turn
    if match.turn not in match.setup.hints or match.computer or mid_turn or not in_play:
        return scene
    hints = match.game.hints(match.position, next(iter(scene.held), None))
    advised = zip(ascii_uppercase, (hint for hint in hints if hint.move), strict=False)
    return replace(scene, hints=hints, letters=[(place, letter) for letter, hint in advised for place in hint.places])


def may_say_done(match: MatchView) -> bool:
    if match.begun is None or match.begun.player:
        return match.begun is not None
    move = match.game.finished(match.position, match.begun)
    return move is not None and match.position.breach(move) is None

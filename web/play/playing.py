"""The scene while the game is being played, under the camera or by touch."""

from dataclasses import replace
from string import ascii_uppercase

from companion.games.game import Move
from companion.games.touch import Tap
from companion.table.view import MatchView, Mode
from web.play.picks import Attributes, Picks, entering
from web.play.scene import Scene, offered, pairs, with_pieces


def watched(match: MatchView) -> Scene:
    """The table as the referee sees it."""
    position, touch = match.position, match.game.touch
    scene = Scene(position, position.layout)
    if foul := match.foul:
        scene = replace(scene, wrong=foul.breach.places)
        if foul.move:
            return replace(scene, layout=position.after(foul.move).layout, held=touch.taps_of(foul.move)[:1])
    if begun := match.begun:
        layout = with_pieces(position, position.layout, pairs(begun.pieces))
        scene = replace(scene, layout=layout, held=(begun.card,) if begun.card else (), marked=list(begun.pieces))
    scene = replace(scene, wanted=[errand.place for errand in match.errands])
    return scene if scene.held or scene.marked or scene.wanted or foul else _with_latest(match, scene)


def _with_latest(match: MatchView, scene: Scene) -> Scene:
    if match.undone:
        return replace(scene, wanted=[place for place, _ in (*match.undone.take_off, *match.undone.put_on)])
    told = next(reversed(match.story), None)
    if told is None or not isinstance(told.step, Move):
        return scene
    return replace(scene, latest=told, marked=match.game.touch.places_of(told.step))


def touched(match: MatchView, picks: Picks) -> Scene:
    position, game = match.position, match.game

    def action(tap: Tap) -> Attributes:
        return picks.but(taps=tap.taps) if tap.step is None else entering(match, tap.step)

    scene = offered(game, position, game.touch.offer(position, picks.taps), action)
    return scene if picks.taps else _with_latest(match, scene)


def with_hints(match: MatchView, scene: Scene) -> Scene:
    in_play = match.mode in (Mode.WATCHING, Mode.TOUCH) or scene.pieces
    mid_turn = match.foul or scene.layout != match.position.layout or match.turn != match.position.turn
    if match.turn not in match.setup.hints or mid_turn or not in_play:
        return scene
    hints = match.game.hints(match.position, next(iter(scene.held), None))
    advised = zip(ascii_uppercase, (hint for hint in hints if hint.move), strict=False)
    return replace(scene, hints=hints, letters=[(place, letter) for letter, hint in advised for place in hint.places])


def may_say_done(match: MatchView) -> bool:
    if match.begun is None or match.begun.player:
        return match.begun is not None
    move = match.game.finished(match.position, match.begun)
    return move is not None and match.position.breach(move) is None

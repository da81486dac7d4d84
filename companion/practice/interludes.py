"""What happens between turns, in any game. None of it is a move."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from companion.practice.box import Piece
from companion.practice.canvas import Canvas, oval
from companion.practice.geometry import Point, Pose
from companion.practice.mishaps import Mishap
from companion.practice.room import DAYLIGHT, WARM, FilmedRoom
from companion.practice.scene import Flaw, Gesture, Thing
from companion.practice.stage import Stage


def point(stage: Stage, player: str) -> None:
    for _ in range(2):
        stage.reach(player, _somewhere(stage), Gesture.POINT, z=40)
        stage.wait(0.6)
    stage.leave(player)


def rest_hand(stage: Stage, player: str) -> None:
    """It stays until its owner needs it, or someone needs what is under it."""
    depth = min(stage.box.size) / 2
    to = stage.seats[player].at(stage.rng.uniform(-0.7, 0.7) * depth, stage.rng.uniform(0.2, 0.7) * depth)
    stage.reach(player, to.point, Gesture.FLAT)
    stage.wait(2)


def straighten(stage: Stage, player: str) -> None:
    if tokens := stage.on_board():
        token = stage.rng.choice([token for token in tokens if stage.things[token].fallen] or tokens)
        stage.carry(player, token, stage.things[token].pose.roughly(stage.rng, 2, 12 if stage.box.grid else 90))
        stage.leave(player)


def put_down_a_mug(stage: Stage, player: str) -> None:
    """On the board, unless there is no room. It stays until it is in the way."""
    if "mug" in (stage.names[token] for token in stage.things):
        stage.take_away(player, stage.find("mug"))
    coffee = Canvas(72, 72, "#cfc8bd", 3)
    coffee.shape(oval((0, 1.5), 64), "#3b2314", "#8a6240", 1.5)
    glaze = stage.rng.choice(("#e9e5dc", "#c8552f", "#2f6d8a"))
    mug = Piece(coffee.cut(oval((0, 0), 71)), (72, 72), 92, glaze, ((0, 34), (8, 39), (92, 40)), handle=True)
    corner = (stage.box.size[0] / 2 + 60, stage.box.size[1] / 2 + 60)
    free = (spot for spot in (_somewhere(stage) for _ in range(60)) if stage.distance_to_nearest(spot) > 62)
    pose = Pose(*next(free, corner), stage.rng.uniform(0, 360))
    stage.bring(player, stage.new("mug"), Thing(mug, pose))
    stage.leave(player)


def bump_board(stage: Stage, player: str) -> None:
    start = stage.scene.board
    # From where it first lay, so that bump after bump does not push it over the zones.
    end = Pose(angle=stage.rng.uniform(0, 360)).at(stage.rng.uniform(7, 12), 0)
    end = replace(end, angle=stage.rng.uniform(-2.5, 2.5))
    stage.reach(player, stage.seats[player].at(140, min(stage.box.size) / 2).point, Gesture.FLAT)
    for share in (0.7, 1):
        stage.shift_board(start.towards(end, share))
        stage.wait()
    stage.leave(player)


def knock_camera(stage: Stage, player: str) -> None:
    """The mount swings, and settles a little off."""
    lens, push = stage.scene.room.lens, Pose(angle=stage.rng.uniform(0, 360))
    turn = stage.rng.uniform(-3, 3)
    for swing, flaw in ((45, Flaw.BLURRED), (-12, Flaw.BLURRED), (22, None), (15, None)):
        x, y = push.at(swing, 0).point
        knocked = replace(lens, aim=(lens.aim[0] + x, lens.aim[1] + y), roll=lens.roll + turn)
        stage.scene = replace(stage.scene, room=replace(stage.scene.room, lens=knocked), flaw=flaw)
        stage.wait()


def switch_on_a_lamp(stage: Stage, player: str) -> None:
    """Brighter, of another colour, and from the other side, so that every shadow moves."""
    room, lamp = stage.scene.room, stage.scene.room.lamp
    x, y, height = lamp.position
    colour = DAYLIGHT if lamp.colour[0] < (DAYLIGHT[0] + WARM[0]) / 2 else WARM
    lamp = replace(lamp, position=(-y, x, height), colour=colour, strength=lamp.strength * stage.rng.uniform(1.3, 1.5))
    stage.scene = replace(stage.scene, room=replace(room, lamp=lamp))


def break_in_the_dark(stage: Stage, player: str) -> None:
    for seated in stage.seats:
        stage.leave(seated)
    room = stage.scene.room
    with spoilt(stage, room=replace(room, lamp=replace(room.lamp, strength=0.03), noise=2 * room.noise)):
        stage.wait(60)
    stage.wait(2)


def spoil_frames(stage: Stage, player: str) -> None:
    """Black, blurred or torn ones, and then some with half the board out of the picture."""
    for flaw in stage.rng.sample((Flaw.BLACK, Flaw.BLURRED, Flaw.TORN), 2):
        with spoilt(stage, flaw):
            stage.wait(stage.rng.choice((0.2, 0.4, 1.6)))
        stage.wait(0.6)
    room = stage.scene.room
    edge = room.lens.survey(32)[:, stage.rng.choice((0, -1))].mean(axis=0)
    with spoilt(stage, room=replace(room, lens=replace(room.lens, aim=(float(edge[0]), float(edge[1]))))):
        stage.wait(stage.rng.choice((0.4, 2)))


def scatter(stage: Stage, player: str) -> None:
    """A sleeve sweeps the board. After a while the pieces are put back, one by one."""
    if not (tokens := stage.on_board()):
        return
    before, struck = dict(stage.things), stage.things[stage.rng.choice(tokens)].pose
    stage.reach(player, struck.point, Gesture.FLAT)
    sweep = math.degrees(math.atan2(-struck.y, -struck.x))
    for token in sorted(tokens, key=lambda token: math.dist(before[token].pose.point, struck.point))[:7]:
        thing = before[token]
        flung = Pose(*thing.pose.point, sweep + stage.rng.uniform(-50, 50)).at(stage.rng.uniform(25, 110), 0)
        stage.remove(token)
        stage.drop(
            token, Thing(thing.piece, flung.at(0, 0, stage.rng.uniform(0, 360)), fallen=bool(thing.piece.profile))
        )
    stage.leave(player)
    stage.wait(12)
    stage.restore(player, before)
    stage.leave(player)
    stage.wait(2)


def start_wrongly(stage: Stage, player: str) -> None:
    """A piece stands on the wrong place, or is left over from the last game, until someone notices."""
    before, free = dict(stage.things), stage.rng.choice([place for place in stage.box.places if not stage.on(place)])
    if tokens := stage.on_board():
        token = stage.rng.choice(tokens)
        stage.drop(token, Thing(before[token].piece, stage.spot(free, stage.names[token])))
        stage.wait(8)
        stage.restore(player, before)
    else:
        name = stage.rng.choice([name for name, piece in stage.box.pieces.items() if not piece.card])
        token = stage.put(name, stage.spot(free, name))
        stage.wait(8)
        stage.take_away(player, token)
    stage.leave(player)


def tidy_up(stage: Stage, player: str) -> None:
    for token in stage.on_board()[:4]:
        if token in stage.things:
            stage.take_away(player, token)
    stage.leave(player)


@contextmanager
def spoilt(stage: Stage, flaw: Flaw | None = None, room: FilmedRoom | None = None) -> Iterator[None]:
    usual = stage.scene.room
    stage.scene = replace(stage.scene, flaw=flaw, room=room or usual)
    yield
    stage.scene = replace(stage.scene, flaw=None, room=usual)


def _somewhere(stage: Stage) -> Point:
    return stage.scene.board.at(*(stage.rng.uniform(-0.4, 0.4) * side for side in stage.box.size)).point


INTERLUDES: Mapping[Mishap, Callable[[Stage, str], None]] = {
    Mishap.STRAIGHTENING: straighten,
    Mishap.MUG: put_down_a_mug,
    Mishap.BUMPED_BOARD: bump_board,
    Mishap.KNOCKED_CAMERA: knock_camera,
    Mishap.LAMP: switch_on_a_lamp,
    Mishap.LIGHTS_OFF: break_in_the_dark,
    Mishap.BAD_FRAMES: spoil_frames,
    Mishap.SCATTERED: scatter,
    Mishap.RESTING_HAND: rest_hand,
}

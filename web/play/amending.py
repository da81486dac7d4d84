"""Correcting an earlier move, inserting a missed one or removing one, with a preview."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from companion.errors import BadInputError
from companion.games.game import Move, PlayersChanged, Position, Resynced, TurnClaimed
from companion.games.offers import distinctions
from companion.games.touch import Offer, Tap, Touch
from companion.table.commands import Amend
from companion.table.preview import Preview
from companion.table.view import MatchView, Mode, Told
from companion.words import Phrase, Value
from web.play.picks import Attributes, Picks, sending
from web.play.scene import PlayScene, Transfer, differences, offered

LETTERS = "ABCDEFGHIJKL"
"""One for each ready-made move. A piece with more moves than this, such as a joker, is quicker placed on the board."""


@dataclass(frozen=True)
class Proposal:
    """A whole amendment, one tap from being made."""

    words: Phrase | None
    place: str | None
    """Where its last piece goes."""
    preview: Preview
    changes: list[Transfer]
    confirm: Attributes
    may_pass_along: bool
    """Some later move would then belong to another player, if play went round in order."""
    distinction: Value = ""
    """What sets it apart from the other proposals with the same words."""


@dataclass(frozen=True)
class Amendment:
    told: Told
    scene: PlayScene
    ready: Mapping[str, Proposal] = field(default_factory=dict)
    """Each move that the piece in hand can make, by its letter on the board."""
    chosen: Proposal | None = None
    problem: Phrase | str = ""
    passes_along: bool = False

    @property
    def changes_players(self) -> bool:
        """Such a step stays, since the later moves depend on it."""
        return isinstance(self.told.step, PlayersChanged)

    @property
    def may_pass_along(self) -> bool:
        return any(one.may_pass_along for one in (*self.ready.values(), self.chosen) if one)


def amendment(match: MatchView, picks: Picks, preview: Callable[[Amend], Preview]) -> Amendment | None:
    """None unless a step of the story is picked. While the past is secret there is no story."""
    told = next((told for told in match.story if told.index == picks.step), None)
    if told is None:
        return None
    game, before = match.game, _before(told, picks)
    # By touch the turn was only taken for granted. The camera has mostly seen who played.
    passes_along = match.mode is Mode.TOUCH or not match.setup.edition if picks.pass_along is None else picks.pass_along
    command = Amend(step=told.index, insert=picks.insert, claim_turn=before is not told.before, pass_along=passes_along)
    old = told.step if isinstance(told.step, Move) and not picks.insert else None
    taps = picks.taps or (game.touch.taps_of(old) if old and not picks.afresh else ())
    # A board that was taken as it lay may stand for a move. Any other chore can only go.
    takes_a_move = picks.insert or isinstance(told.step, Move | Resynced)
    offer = game.touch.offer(before, taps) if takes_a_move and not picks.remove else Offer()
    offer = replace(offer, buttons=tuple(tap for tap in offer.buttons if isinstance(tap.step, Move | None)))

    def action(tap: Tap) -> Attributes:
        return picks.but(taps=tap.taps, move=tap.step and game.fields(before, tap.step))

    def proposed(move: Move | None) -> Proposal:
        return _proposal(match, before, move, command, preview)

    scene = offered(game, before, offer, action)
    try:
        if picks.remove:
            return Amendment(told, scene, chosen=proposed(None), passes_along=passes_along)
        if picks.move:
            move = game.read(before, "move", picks.move)
            assert isinstance(move, Move)
            scene = replace(scene, layout=before.after(move).layout, marked=game.touch.places_of(move))
            return Amendment(told, scene, chosen=proposed(move), passes_along=passes_along)
        moves = _few(move for move in _whole_moves(game.touch, before, offer) if move != old)
        ready = _ready([*map(proposed, moves)], distinctions(game, before, moves))
    except BadInputError as error:
        return Amendment(told, scene, problem=error.words)
    scene = replace(
        scene,
        marked=[*scene.marked, *(game.touch.places_of(old) if old else ())],
        letters=[(one.place, letter) for letter, one in ready.items() if one.place],
        prompt=Phrase("Tap the right move.") if ready else scene.prompt,
    )
    return Amendment(told, scene, ready, passes_along=passes_along)


def _before(told: Told, picks: Picks) -> Position:
    """The position in which the new move is made, with the turn of the player who is said to have made it."""
    before = told.before
    claims = picks.insert and picks.whose in before.players and picks.whose != before.turn
    return before.after(TurnClaimed(picks.whose)) if claims and picks.whose else before


def _whole_moves(touch: Touch[Any], position: Position, offer: Offer) -> Iterator[Move]:
    """The moves that need no further piece. Some lie a tap deeper: behind whose lion, or behind Done."""
    if not (offer.chosen or offer.placed):
        return
    deeper = (touch.offer(position, tap.taps) for tap in offer.places.values() or offer.buttons if tap.step is None)
    for one in chain([offer], deeper):
        yield from (tap.step for tap in (*one.places.values(), *one.buttons) if isinstance(tap.step, Move))


def _few(moves: Iterator[Move]) -> list[Move]:
    """All of them, or none if there are too many to list."""
    few = list(islice(moves, len(LETTERS)))
    return [] if next(moves, None) else few


def _ready(proposals: list[Proposal], apart: list[Value]) -> dict[str, Proposal]:
    """The likeliest come first: those that leave the later moves legal."""
    proposals = [replace(one, distinction=distinction) for one, distinction in zip(proposals, apart, strict=True)]
    proposals.sort(key=lambda one: len(one.preview.breaches) + len(one.preview.dropped))
    return dict(zip(LETTERS, proposals, strict=False))


def _proposal(
    match: MatchView, before: Position, move: Move | None, command: Amend, preview: Callable[[Amend], Preview]
) -> Proposal:
    overruled = move is not None and before.breach(move) is not None
    fields = match.game.fields(before, move) if move else None
    shifts_turns = command.insert or move is None
    pass_along = command.pass_along and shifts_turns
    command = command.model_copy(update={"move": fields, "allow": overruled, "pass_along": pass_along})
    seen = preview(command)
    otherwise = preview(command.model_copy(update={"pass_along": not pass_along})) if shifts_turns else seen
    return Proposal(
        match.game.words(before, move) if move else None,
        next(reversed([*match.game.touch.places_of(move)]), None) if move else None,
        seen,
        differences(match.position.layout, seen.position.layout),
        sending("amend", **command.model_dump(exclude_defaults=True)),
        otherwise != seen,
    )

"""The moves that a card may have been played for: those that were seen, and those that could have gone unseen."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from companion.games.explaining import GUESS, UNUSUAL, USUAL
from companion.games.savannah.pawns_seen import Stop
from companion.games.savannah.pile_seen import Laid
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Pawn
from companion.games.savannah.rules.position import Race
from companion.games.savannah.timeline import (
    LAYING,
    LEFT_STANDING,
    ONE_TURN,
    QUICKEST_TURN,
    Story,
    Timeline,
    could_hide_turns,
)


class Sighting(NamedTuple):
    play: Play
    stop: Stop | None
    cost: float
    """Of believing it."""
    far_fetched: bool = False
    """The pawn showed there only before the last card, or came from nowhere well after the next."""


def seen_plays(timeline: Timeline, story: Story, card: str, laid: Laid) -> list[Sighting]:
    race = story.record.position
    reach = race.reach(race.turn, card)
    if not reach:
        return [Sighting(Play(race.turn, card), None, 0)]
    fitting = {
        stop: Play(race.turn, card, stop.pawn, stop.space)
        for stop in timeline.stops
        if stop.space in reach.get(stop.pawn, ()) and stop not in story.sources
    }
    timely = {stop: play for stop, play in fitting.items() if timeline.opened(laid) <= stop.t < timeline.closed(laid)}
    # Once the next player has acted, a turn that was seen is closed. One that was not may still come to light.
    if not timely:
        return list(_untimely(timeline, laid, fitting))
    return [*_accepted_later(timeline, laid, fitting), *_timely(timeline, story, laid, timely)]


def _accepted_later(timeline: Timeline, laid: Laid, plays: dict[Stop, Play]) -> Iterator[Sighting]:
    """Whatever else was seen, a turn may have ended on a hidden space, if the players go on from there."""
    closed = timeline.closed(laid)
    for stop, play in plays.items():
        if stop.unseen_from < closed <= stop.t and len(timeline.cards_between(stop.t, inf)) > 1:
            yield Sighting(play, stop, GUESS, far_fetched=True)


def _timely(timeline: Timeline, story: Story, laid: Laid, plays: dict[Stop, Play]) -> Iterator[Sighting]:
    spaces = story.record.position.spaces
    for stop, play in plays.items():
        onward = timeline.stops_of(stop.pawn, stop.t, timeline.closed(laid))
        start = spaces[stop.pawn]
        undone = any(later.space == start and later.t < laid.t - LAYING for later in onward)
        if undone:
            continue
        if onward and onward[-1] in plays and _overrules(timeline, story, play, onward[-1]):
            if onward[0].t > stop.t + LEFT_STANDING and _moved_next(story, play):
                # The next player may have moved it wrongly, ahead of the card.
                yield Sighting(play, stop, GUESS, far_fetched=True)
        else:
            early = USUAL * (stop.t < laid.t) + UNUSUAL / 2 * (stop.t < laid.t - 2 * ONE_TURN)
            # A lion that is roared back and counted forward again has changed hands where it turned round.
            furthest = max(abs(other.space - start) for other in plays if other.pawn == stop.pawn)
            left_again = 2 * USUAL if abs(stop.space - start) == furthest else 2.5 * USUAL
            astray = UNUSUAL * _stood_astray(timeline, story, stop.pawn, timeline.opened(laid))
            yield Sighting(play, stop, early + left_again * bool(onward) + astray)


def _stood_astray(timeline: Timeline, story: Story, pawn: Pawn, before: float) -> bool:
    """Whether a pawn plainly stood on a space that no turn of the story had put it on."""
    return any(
        stop not in story.sources
        and stop.space != story.record.position.spaces[pawn]
        and timeline.pawns.stood_plainly_on(pawn, stop.space)
        for stop in timeline.stops_of(pawn, before=before)[-1:]
    )


def _overrules(timeline: Timeline, story: Story, play: Play, later: Stop) -> bool:
    """Whether a later stop makes a play a mere step on the way, since the next card cannot account for it."""
    following = story.left[0] if story.left else None
    if not isinstance(following, Laid) or could_hide_turns(following):
        return False
    if not timeline.pawns.stood_plainly_on(later.pawn, later.space):
        return False
    return later.space not in _moved_next(story, play)


def _moved_next(story: Story, play: Play) -> set[int]:
    """The spaces to which the next card could take the same pawn."""
    following, race = story.left[0] if story.left else None, story.record.position.after(play)
    cards = (following.card, *following.rivals) if isinstance(following, Laid) else ()
    reaches = (race.reach(race.turn, card) for card in cards if card in race.box.cards)
    return {space for reach in reaches for pawn, spaces in reach.items() if pawn == play.pawn for space in spaces}


def _untimely(timeline: Timeline, laid: Laid, plays: dict[Stop, Play]) -> Iterator[Sighting]:
    opened, closed = timeline.opened(laid), timeline.closed(laid)
    for stop, play in plays.items():
        if stop.t >= closed:
            # Its space was hidden. Or the move was forgotten and made late, but hardly several turns late.
            forgotten = stop.after > closed + ONE_TURN / 2
            cost = 3 * USUAL + forgotten * (UNUSUAL + GUESS * len(timeline.cards_between(closed, stop.after)))
            yield Sighting(play, stop, cost, stop.after < closed + LAYING < stop.unseen_from)
        elif not timeline.stops_of(stop.pawn, stop.t):
            sat_there = timeline.pawns.last_seen_at(stop) > opened > stop.t + QUICKEST_TURN
            yield Sighting(play, stop, UNUSUAL + GUESS * sat_there, stop.t < opened - LAYING)


def unseen_plays(timeline: Timeline, race: Race, card: str, laid: Laid) -> Iterator[Sighting]:
    """For a card whose turn closed with no move seen."""
    pawns, closed = timeline.pawns, timeline.closed(laid)
    for play in race.plays(card):
        assert play.pawn
        left_later = any(stop.after > closed + LAYING for stop in timeline.stops_of(play.pawn, closed)[:1])
        stayed = left_later or pawns.has_stayed(play.pawn, race.spaces[play.pawn], laid.t)
        stops = timeline.stops_of(play.pawn, before=closed)
        wrongly_moved = any(stop.t >= laid.t and pawns.stood_plainly_on(stop.pawn, stop.space) for stop in stops)
        if not (stayed or wrongly_moved) and play.to < race.box.cafe:
            cost = GUESS + UNUSUAL * ((not pawns.could_hide(play.to)) + (play.pawn not in pawns.lifted))
            stirred = pawns.changed_between(play.to, laid.t, closed + LAYING)
            # A space that is out of sight all along explains a vanished pawn better than a heap that stirred does.
            blind = pawns.hidden_since(play.to, laid.t - ONE_TURN)
            yield Sighting(play, None, cost - 2 * UNUSUAL * (stirred or blind) - USUAL * blind)


def plays_past(timeline: Timeline, race: Race, card: str, laid: Laid, stop: Stop) -> Iterator[Sighting]:
    """A pawn that was out of sight again before the next card came may only have been counted past that stop."""
    if timeline.pawns.last_seen_at(stop) < timeline.closed(laid) - LAYING:
        for play in race.plays(card):
            if play.pawn == stop.pawn and stop.space != play.to < race.box.cafe:
                yield Sighting(play, stop, GUESS + UNUSUAL * (not timeline.pawns.could_hide(play.to)))

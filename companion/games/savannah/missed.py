"""Whole turns whose card the camera never saw. Each is a guess."""

from collections.abc import Iterator

from companion.games.explaining import GUESS, UNUSUAL
from companion.games.savannah.pawns_seen import Stop
from companion.games.savannah.pile_seen import DISCARDS, Gathered, Laid
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Animal, Pawn
from companion.games.savannah.timeline import LAYING, ONE_TURN, QUICKEST_TURN, Story, Timeline, could_hide_turns


def turns_before(timeline: Timeline, story: Story, event: Laid | Gathered) -> Iterator[Story]:
    """Each turn that may have come just before this card was laid, or the pile was gathered."""
    race = story.record.position
    missed = sum(step >= story.sources[event] for step in story.guesses)
    if missed >= len(race.players) or (isinstance(event, Gathered) and not race.cards.deck):
        return
    guess = story.then(*race.chores_due).guessing(DISCARDS)
    if could_hide_turns(event, missed + 1):
        yield from _out_of_sight(timeline, guess, event)
    elif isinstance(event, Gathered) and not missed:
        # The last card may be swept up before it has lain still, but then its move must have shown.
        stops = [stop for stop in timeline.stops if _began(event) < stop.t < event.t + LAYING]
        yield from _ending_on(stops, guess)
    elif event.unwatched >= QUICKEST_TURN and not missed:
        # A turn that moves no pawn is over sooner.
        yield from (guess.then(play).costing(cost) for play, cost in _likely_plays(guess) if play.pawn is None)
    if isinstance(event, Laid) and event.shifted_at is not None and not missed:
        yield from _twin(timeline, story.guessing(DISCARDS), event.shifted_at, event.t)


def win_without_a_card(story: Story, winner: Pawn) -> Iterator[Story]:
    """A winner may wave the card about and never lay it, and no later card will come to settle which it was."""
    story = story.then(*story.record.position.chores_due)
    race = story.record.position
    for play in race.legal_moves():
        if play.pawn == winner and play.to == race.box.cafe:
            yield story.guessing(DISCARDS).then(play).costing(UNUSUAL / (2 + race.unseen[play.card]))


def _began(event: Laid | Gathered) -> float:
    """A pawn may have been moved in plain view, just ahead of a card that was not."""
    return event.t - event.unwatched - ONE_TURN


def _out_of_sight(timeline: Timeline, story: Story, event: Laid | Gathered) -> Iterator[Story]:
    stops = [stop for stop in timeline.stops if stop.t > _began(event) and stop.after < event.t + LAYING]
    yield from _ending_on(stops, story)
    # A pawn that is moved ahead of its card may wait for it through a long think.
    waiting = {stop.pawn: stop for stop in timeline.stops if timeline.opened(event) < stop.t <= _began(event)}
    yield from _ending_on([*waiting.values()], story.costing(UNUSUAL))
    lions = {stop.pawn for stop in stops if stop not in story.sources and stop.pawn.animal is Animal.LION}
    for play, cost in _likely_plays(story):
        if play.pawn is None:
            yield story.then(play).costing(cost)
        elif play.pawn in lions and play.to < story.record.position.box.cafe and not _stop_for(play, stops, story):
            # A lion can be moved in two turns running, since one of them may be a roar.
            yield story.then(play).costing(cost + UNUSUAL)


def _ending_on(stops: list[Stop], story: Story) -> Iterator[Story]:
    for play, cost in _likely_plays(story):
        if stop := _stop_for(play, stops, story):
            yield story.taking(stop).then(play).costing(cost)


def _twin(timeline: Timeline, story: Story, shifted: float, closed: float) -> Iterator[Story]:
    """The card was laid so neatly on its twin that it passed for that one."""
    race = story.record.position
    stops = [stop for stop in timeline.stops if shifted - ONE_TURN < stop.t < closed]
    for play in race.plays(race.cards.top) if race.cards.top else ():
        if (stop := _stop_for(play, stops, story)) or play.pawn is None:
            yield story.taking(stop).then(play).costing(GUESS - UNUSUAL)


def _likely_plays(story: Story) -> Iterator[tuple[Play, float]]:
    """Each with its cost, which is less the more such cards are still about."""
    race = story.record.position
    for card, copies in race.unseen.items():
        plays = race.plays(card)
        yield from ((play, GUESS / 2 + UNUSUAL / (1 + copies / len(plays))) for play in plays)


def _stop_for(play: Play, stops: list[Stop], story: Story) -> Stop | None:
    """The latest that fits, unless another turn has claimed it."""
    stop = next((stop for stop in reversed(stops) if (stop.pawn, stop.space) == (play.pawn, play.to)), None)
    return None if stop in story.sources else stop

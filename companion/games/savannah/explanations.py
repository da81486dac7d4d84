"""Every way in which the cards that were laid and the pawns that were moved could make a game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.games.explaining import FOUL, GUESS, UNUSUAL
from companion.games.following import Begun
from companion.games.savannah.moves import Play, Recycled
from companion.games.savannah.pawns_seen import Stop
from companion.games.savannah.pieces import Animal, Pawn
from companion.games.savannah.pile_seen import Gathered, Laid
from companion.games.savannah.sightings import Sighting, plays_past, seen_plays, unseen_plays
from companion.games.savannah.strays import ending, foul, fouls, strays
from companion.games.savannah.timeline import LAYING, ONE_TURN, Story, Timeline, could_hide_turns

DISCARDS = "discards"


class Explainer:
    def __init__(self, timeline: Timeline, winner: Pawn | None) -> None:
        """`winner` has been left in the café."""
        self._timeline, self._winner = timeline, winner

    def further(self, story: Story) -> Iterator[Story]:
        if not story.left or story.record.position.over:
            yield ending(self._timeline, story.costing(2 * GUESS * bool(story.left)))
            yield from self._win_without_a_card(story)
            return
        event = story.left[0]
        if isinstance(event, Gathered):
            yield story.taking(event).then(Recycled())
            return
        taken = story.taking(event) if event not in story.sources else replace(story, left=story.left[1:])
        race = story.record.position
        cards = [card for card in (event.card, *event.rivals) if card in race.box.cards]
        if not cards:
            yield taken.straining(UNUSUAL)
        elif event.card == race.cards.top:
            yield self._nudged(taken, event)
        yield from self._turn(taken.then(*race.chores_due), event, cards)
        yield from self._missed_turn(replace(taken, left=story.left), event)
        if event not in story.sources:
            yield from self._twin(replace(taken, left=story.left), event)

    def _turn(self, story: Story, laid: Laid, cards: list[str]) -> Iterator[Story]:
        timeline, race = self._timeline, story.record.position
        seen = {card: seen_plays(timeline, story, card, laid) for card in cards}
        unsure = sum(map(bool, seen.values())) > 1
        for card, sightings in seen.items():
            reading = story.costing(0 if card == laid.card else UNUSUAL / 4)
            for play, stop, cost, far_fetched in sightings:
                played = reading.guessing(DISCARDS) if unsure else reading
                played = played.guessing(str(play.to)).straining(UNUSUAL) if far_fetched else played
                yield played.taking(stop).then(play).costing(cost)
            if race.reach(race.turn, card):
                yield from self._otherwise(reading, card, laid, sightings[-1].stop if sightings else None)
            yield from fouls(timeline, reading, card, laid, [each.stop for each in sightings if each.stop])

    def _otherwise(self, story: Story, card: str, laid: Laid, stop: Stop | None) -> Iterator[Story]:
        """What else may have become of a card that must move a pawn. `stop` is the last that would do for it."""
        timeline, race = self._timeline, story.record.position
        closed = timeline.closed(laid)
        if timeline.is_latest(laid):
            yield ending(timeline, replace(story, begun=Begun(card)).costing(UNUSUAL / 2))
        elif stop is None:
            # The move was hidden, or it was forgotten.
            yield from _guessed(story, unseen_plays(timeline, race, card, laid))
            if not any(timeline.stops_of(pawn, laid.t, closed) for pawn in race.reach(race.turn, card)):
                yield foul(timeline, story.costing(UNUSUAL / 2), Play(race.turn, card), laid)
            if any(later.pawn.colour == race.turn and later.t >= closed for later in timeline.stops):
                # Or the player thought better of it, and laid another card in its place.
                yield story.straining(GUESS + UNUSUAL)
        elif [each.space for each in timeline.stops_of(stop.pawn, before=closed)][-1:] == [race.spaces[stop.pawn]]:
            # The turn was taken back, though the card under it never showed.
            yield story.straining(2 * UNUSUAL)
        else:
            yield from _guessed(story, plays_past(timeline, race, card, laid, stop))

    def _nudged(self, story: Story, laid: Laid) -> Story:
        """The same face again may be no new card, but the pile pushed straight."""
        timeline, race = self._timeline, story.record.position
        latest = timeline.is_latest(laid)
        cost = (UNUSUAL if latest else UNUSUAL / 4) if laid.barely_moved else 2 * UNUSUAL
        if not (reach := race.reach(race.turn, laid.card)):
            # Such a card moves nothing, so only later turns can tell; and dropping it would excuse many a real foul.
            return story.costing(cost if laid.barely_moved else FOUL + UNUSUAL / 2)
        if latest:
            astray = strays(timeline, story)
            moves = (stop for stop in timeline.stops if stop.t >= laid.t or astray.get(stop.pawn) == stop.space)
            return story.costing(cost + FOUL * any(abs(stop.t - laid.t) < ONE_TURN for stop in moves))
        # A move that this card would allow may have been made early for the next one, but not long before it.
        closed, following = timeline.closed(laid), next(event for event in story.left or () if isinstance(event, Laid))
        early = race.reach(race.turn, following.card) if following.card in race.box.cards else {}
        moves = (
            stop for stop in timeline.stops if laid.t <= stop.t < closed and stop.space in reach.get(stop.pawn, ())
        )
        doubts = [UNUSUAL * (stop.t < closed - ONE_TURN) if stop.pawn in early else FOUL for stop in moves]
        return story.costing(cost + max(doubts, default=0))

    def _missed_turn(self, story: Story, laid: Laid) -> Iterator[Story]:
        """A whole turn before this card, while the pile was out of sight."""
        missed = sum(step >= story.sources[laid] for step in story.guesses)
        if not could_hide_turns(laid, missed + 1) or missed >= len(story.record.position.players):
            return
        story = story.then(*story.record.position.chores_due).guessing(DISCARDS)
        race, unseen = story.record.position, story.record.position.unseen
        blind = [s for s in self._timeline.stops if s.t > laid.t - laid.unwatched and s.after < laid.t + LAYING]
        stops = {(stop.pawn, stop.space): stop for stop in blind}
        moved = {stop.pawn for stop in blind if stop not in story.sources}
        for card in unseen:
            plays = race.plays(card)
            for play in plays:
                stop = stops.get((play.pawn, play.to)) if play.pawn else None
                cost = GUESS / 2 + UNUSUAL / (1 + unseen[card] / len(plays))
                if play.pawn is None or (stop and stop not in story.sources):
                    yield story.taking(stop).then(play).costing(cost)
                elif play.pawn in moved and play.pawn.animal is Animal.LION and play.to < race.box.cafe:
                    # A lion can be moved in two turns running, since one of them may be a roar.
                    yield story.then(play).costing(cost + UNUSUAL)

    def _twin(self, story: Story, laid: Laid) -> Iterator[Story]:
        """A turn before this card, with a card that was laid so neatly on its twin that it passed for that one."""
        race, shifted = story.record.position, laid.shifted_at
        if shifted is None or race.cards.top is None:
            return
        meanwhile = (stop for stop in self._timeline.stops if shifted - ONE_TURN < stop.t < laid.t)
        stops = {(stop.pawn, stop.space): stop for stop in meanwhile if stop not in story.sources}
        for play in race.plays(race.cards.top):
            stop = stops.get((play.pawn, play.to)) if play.pawn else None
            if stop or play.pawn is None:
                yield story.guessing(DISCARDS).taking(stop).then(play).costing(GUESS - UNUSUAL)

    def _win_without_a_card(self, story: Story) -> Iterator[Story]:
        """A winner may wave the card about and never lay it, and no later card will come to settle which it was."""
        if self._winner and not story.record.position.over:
            story = story.then(*story.record.position.chores_due)
            race = story.record.position
            for play in race.legal_moves():
                if play.pawn == self._winner and play.to == race.box.cafe:
                    yield story.guessing(DISCARDS).then(play).costing(UNUSUAL / (2 + race.unseen[play.card]))


def _guessed(story: Story, sightings: Iterable[Sighting]) -> Iterator[Story]:
    for play, stop, cost, _ in sightings:
        yield story.taking(stop).guessing(str(play.to)).then(play).costing(cost)

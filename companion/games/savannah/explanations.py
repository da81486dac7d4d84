"""Every way in which the cards that were laid and the pawns that were moved could make a game."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.games.explaining import FOUL, GUESS, UNUSUAL
from companion.games.following import Begun
from companion.games.savannah.missed import turns_before, win_without_a_card
from companion.games.savannah.pawns_seen import Stop
from companion.games.savannah.pile_seen import DISCARDS, Gathered, Laid
from companion.games.savannah.rules.moves import Play, Recycled
from companion.games.savannah.rules.pieces import Pawn
from companion.games.savannah.rules.position import Race
from companion.games.savannah.sightings import Sighting, plays_past, seen_plays, unseen_plays
from companion.games.savannah.strays import ending, foul, fouls, strays
from companion.games.savannah.timeline import ONE_TURN, Story, Timeline


class Explainer:
    def __init__(self, timeline: Timeline, winner: Pawn | None) -> None:
        """`winner` has been left in the café."""
        self._timeline, self._winner = timeline, winner

    def further(self, story: Story) -> Iterator[Story]:
        if not story.left or story.record.position.over:
            yield ending(self._timeline, story.costing(2 * GUESS * bool(story.left)))
            if self._winner and not story.record.position.over:
                yield from win_without_a_card(story, self._winner)
            return
        event = story.left[0]
        taken = story.taking(event) if event not in story.sources else replace(story, left=story.left[1:])
        yield from [taken.then(Recycled())] if isinstance(event, Gathered) else self._card(taken, event)
        yield from turns_before(self._timeline, replace(taken, left=story.left), event)

    def _card(self, story: Story, laid: Laid) -> Iterator[Story]:
        race = story.record.position
        cards = [card for card in (laid.card, *laid.rivals) if card in race.box.cards]
        if not cards:
            yield story.straining(UNUSUAL)
        elif laid.card == race.cards.top:
            yield self._nudged(story, laid)
        story = story.then(*race.chores_due)
        yield from self._turn(story, laid, cards)
        if cards and not laid.plain:
            yield from self._misread(story, laid, cards)

    def _misread(self, story: Story, laid: Laid, read: list[str]) -> Iterator[Story]:
        """A move that would be right for another card of that animal tells more than a poor look at the number."""
        race = story.record.position
        for card in race.box.in_play(race.options):
            if card not in read and race.box.cards[card].animal is race.box.cards[read[0]].animal:
                for play, stop, cost, far_fetched in seen_plays(self._timeline, story, card, laid):
                    if not far_fetched:
                        yield story.guessing(DISCARDS).taking(stop).then(play).costing(cost + GUESS)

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
            reach = race.reach(race.turn, card)
            if not any(timeline.stops_of(pawn, laid.t, closed) for pawn in reach):
                # A pawn that has been missed meanwhile may have moved unseen, and been sent back.
                was_away = not timeline.pawns.missed_since(laid.t).isdisjoint(reach)
                yield foul(timeline, story.costing(UNUSUAL / 2, strained=was_away), Play(race.turn, card), laid)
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
        story = story.costing(cost + max(doubts, default=0))
        # Dropping a real card would hand every later turn to the wrong player.
        return story.straining(GUESS + UNUSUAL) if self._went_out_of_sight(race, laid) else story

    def _went_out_of_sight(self, race: Race, laid: Laid) -> bool:
        """Whether the pawn that this card would move has gone, and could be on a hidden space within its reach."""
        pawns = self._timeline.pawns
        return any(
            pawns.is_hidden(play.to)
            and play.pawn in (pawns.lifted if laid.barely_moved else pawns.missed_since(laid.t))
            for play, *_ in unseen_plays(self._timeline, race, laid.card, laid)
        )


def _guessed(story: Story, sightings: Iterable[Sighting]) -> Iterator[Story]:
    for play, stop, cost, _ in sightings:
        yield story.taking(stop).guessing(str(play.to)).then(play).costing(cost)

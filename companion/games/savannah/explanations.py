"""Every way in which the cards that were laid and the pawns that were moved could make a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from companion.games.explaining import FOUL, GUESS, UNUSUAL, USUAL, Explanation
from companion.games.following import Begun, Foul
from companion.games.record import Record
from companion.games.savannah.moves import Play, Recycled
from companion.games.savannah.pawns_seen import PawnsSeen, Stop
from companion.games.savannah.pieces import Animal, Pawn
from companion.games.savannah.pile_seen import Gathered, Laid
from companion.games.savannah.position import Race

DISCARDS = "discards"
LAYING, QUICKEST_TURN = 1.0, 2.5
"""Seconds for which the pile is out of sight as a card is laid, and at least for each turn that is missed."""
ONE_TURN = 6.0
"""Seconds. If a pawn and the top card move within this time, that card was played, not nudged."""

Story = Explanation[Race]


class Explainer:
    def __init__(self, events: Sequence[Laid | Gathered], since: float, pawns: PawnsSeen, winner: Pawn | None) -> None:
        """`since` is when the card before these events was laid. `winner` has been left in the café."""
        self._pawns, self._winner = pawns, winner
        self._times = [since, *(event.t for event in events if isinstance(event, Laid)), inf]
        self._stops = [stop for stop in pawns.stops if stop.t >= since]

    def further(self, story: Story) -> Iterator[Story]:
        if not story.left or story.record.position.over:
            yield self._ending(story.costing(2 * GUESS * bool(story.left)))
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

    def _win_without_a_card(self, story: Story) -> Iterator[Story]:
        """A winner may wave the card about and never lay it, and no later card will come to settle which it was."""
        if self._winner and not story.record.position.over:
            story = story.then(*story.record.position.chores_due)
            race = story.record.position
            for play in race.legal_moves():
                if play.pawn == self._winner and play.to == race.box.cafe:
                    yield story.guessing(DISCARDS).then(play).costing(UNUSUAL / (2 + race.unseen[play.card]))

    def _nudged(self, story: Story, laid: Laid) -> Story:
        """The same face again may be no new card, but the pile pushed straight."""
        race, latest = story.record.position, self._next(laid) == inf
        cost = (UNUSUAL if latest else UNUSUAL / 4) if laid.barely_moved else 2 * UNUSUAL
        if not (reach := race.reach(race.turn, laid.card)):
            # Such a card moves nothing, so only later turns can tell; and dropping it would excuse many a real foul.
            return story.costing(cost if laid.barely_moved else FOUL + UNUSUAL / 2)
        displaced = self._displaced(story)
        moves = (stop for stop in self._stops if stop.t >= laid.t or displaced.get(stop.pawn) == stop.space)
        played = latest and any(abs(stop.t - laid.t) < ONE_TURN for stop in moves)
        # So long before the next card, a move was hardly made for that one.
        turn = (stop for stop in self._stops if laid.t <= stop.t < self._next(laid) - ONE_TURN)
        answered = not latest and any(stop.space in reach.get(stop.pawn, ()) for stop in turn)
        return story.costing(cost + FOUL * played + UNUSUAL * answered)

    def _missed_turn(self, story: Story, laid: Laid) -> Iterator[Story]:
        """A whole turn before this card, while the pile was out of sight."""
        missed = sum(step >= story.sources[laid] for step in story.guesses)
        if laid.unwatched < LAYING + QUICKEST_TURN * (missed + 1) or missed >= len(story.record.position.players):
            return
        story = story.then(*story.record.position.chores_due).guessing(DISCARDS)
        race, unseen = story.record.position, story.record.position.unseen
        blind = [stop for stop in self._stops if stop.t > laid.t - laid.unwatched and stop.after < laid.t + LAYING]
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

    def _turn(self, story: Story, laid: Laid, cards: list[str]) -> Iterator[Story]:
        plays = {card: list(self._plays(story, card, laid)) for card in cards}
        unsure = sum(map(bool, plays.values())) > 1
        race = story.record.position
        for card in cards:
            reading = story.costing(0 if card == laid.card else UNUSUAL / 4)
            for play, stop, cost in plays[card]:
                played = reading.guessing(DISCARDS) if unsure else reading
                if stop and self._is_far_fetched(stop, laid):
                    played = played.guessing(str(play.to)).straining(UNUSUAL)
                yield played.taking(stop).then(play).costing(cost)
            if race.reach(race.turn, card):
                if self._next(laid) == inf:
                    yield self._ending(replace(reading, begun=Begun(card)).costing(UNUSUAL / 2))
                elif not plays[card]:
                    yield from self._unseen_moves(reading, card, laid)
                elif self._went_back(race, plays[card][-1][0], laid):
                    # The turn was taken back, though the card under it never showed.
                    yield reading.straining(2 * UNUSUAL)
                elif stop := plays[card][-1][1]:
                    yield from self._went_on_unseen(reading, card, laid, stop)
            yield from self._fouls(reading, card, laid, [play for play, _, _ in plays[card]])

    def _plays(self, story: Story, card: str, laid: Laid) -> Iterator[tuple[Play, Stop | None, float]]:
        """The legal moves for a card that were seen, each with the sighting of it and what it costs to believe."""
        race, closed = story.record.position, self._next(laid)
        reach = race.reach(race.turn, card)
        if not reach:
            yield Play(race.turn, card), None, 0
        fitting = [stop for stop in self._stops if stop.space in reach.get(stop.pawn, ()) and stop not in story.sources]
        timely = [stop for stop in fitting if self._previous(laid) <= stop.t < closed]
        for stop in timely:
            play = Play(race.turn, card, stop.pawn, stop.space)
            onward = [later for later in self._stops if later.pawn == stop.pawn and stop.t < later.t < closed]
            undone = any(later.space == race.spaces[stop.pawn] and later.t < laid.t - LAYING for later in onward)
            if undone or (onward and onward[-1] in timely and self._overrules(story, play, onward[-1])):
                continue
            early = USUAL * (stop.t < laid.t) + UNUSUAL / 2 * (stop.t < laid.t - 2 * ONE_TURN)
            yield play, stop, early + 2 * USUAL * bool(onward)
        if not timely:
            # Once the next player has acted, a turn that was seen is closed. One that was not may still come to light.
            for stop in fitting:
                play = Play(race.turn, card, stop.pawn, stop.space)
                if stop.t >= closed:
                    # Or it was forgotten and made late, but hardly several turns late.
                    forgotten = stop.after > closed + ONE_TURN / 2
                    turns_late = sum(closed < t < stop.after for t in self._times)
                    yield play, stop, 3 * USUAL + forgotten * (UNUSUAL + GUESS * turns_late)
                elif not any(later.pawn == stop.pawn and later.t > stop.t for later in self._stops):
                    sat_there = self._pawns.last_seen_at(stop) > self._previous(laid) > stop.t + QUICKEST_TURN
                    yield play, stop, UNUSUAL + GUESS * sat_there

    def _is_far_fetched(self, stop: Stop, laid: Laid) -> bool:
        """Whether the pawn showed there only before the last card, or came from nowhere well after the next."""
        closed = self._next(laid) + LAYING
        return stop.t < self._previous(laid) - LAYING or stop.after < closed < stop.unseen_from

    def _overrules(self, story: Story, play: Play, later: Stop) -> bool:
        """Whether a later stop makes a play a mere step on the way, since the next card cannot account for it."""
        following = next((event for event in story.left or () if isinstance(event, Laid)), None)
        if following is None or not self._pawns.stood_plainly_on(later.pawn, later.space):
            return False
        race = story.record.position.after(play)
        cards = (card for card in (following.card, *following.rivals) if card in race.box.cards)
        missed_turn = following.unwatched >= LAYING + QUICKEST_TURN
        return not (
            missed_turn or any(later.space in race.reach(race.turn, card).get(later.pawn, ()) for card in cards)
        )

    def _went_back(self, race: Race, play: Play, laid: Laid) -> bool:
        stops = [stop.space for stop in self._stops if stop.pawn == play.pawn and stop.t < self._next(laid)]
        return play.pawn is not None and stops[-1:] == [race.spaces[play.pawn]]

    def _went_on_unseen(self, story: Story, card: str, laid: Laid, stop: Stop) -> Iterator[Story]:
        """A pawn that was out of sight again before the next card came may only have been counted past that stop."""
        race = story.record.position
        if self._pawns.last_seen_at(stop) < self._next(laid) - LAYING:
            for play in race.plays(card):
                if play.pawn == stop.pawn and stop.space != play.to < race.box.cafe:
                    cost = GUESS + UNUSUAL * (not self._pawns.could_hide(play.to))
                    yield story.taking(stop).guessing(str(play.to)).then(play).costing(cost)

    def _unseen_moves(self, story: Story, card: str, laid: Laid) -> Iterator[Story]:
        """The next card has come, and no move was seen for this one: it was hidden, or it was forgotten."""
        race, pawns = story.record.position, self._pawns
        for play in race.plays(card):
            assert play.pawn
            stayed = pawns.has_stayed(play.pawn, race.spaces[play.pawn], laid.t)
            wrongly_moved = any(stop.pawn == play.pawn and laid.t <= stop.t < self._next(laid) for stop in self._stops)
            if not (stayed or wrongly_moved) and play.to < race.box.cafe:
                cost = GUESS + UNUSUAL * ((not pawns.could_hide(play.to)) + (play.pawn not in pawns.lifted))
                cost -= 2 * UNUSUAL * pawns.changed_between(play.to, laid.t, self._next(laid) + LAYING)
                yield story.guessing(str(play.to)).then(play).costing(cost)
        yield self._foul(story.costing(UNUSUAL / 2), Play(race.turn, card), laid)
        if any(stop.pawn.colour == race.turn and stop.t >= self._next(laid) for stop in self._stops):
            # Or the player thought better of it, and laid another card in its place.
            yield story.straining(GUESS + UNUSUAL)

    def _fouls(self, story: Story, card: str, laid: Laid, plays: list[Play]) -> Iterator[Story]:
        """Each pawn out of place that can be blamed on this card, given its legal `plays` that were seen."""
        race = story.record.position
        reach = race.reach(race.turn, card)
        played_on = self._next(laid) < inf
        made = {play.pawn for play in plays if play.pawn and (played_on or self._pawns.spaces[play.pawn] == play.to)}
        for pawn, space in self._displaced(story).items():
            play = Play(race.turn, card, pawn, space)
            moved = self._moved_at(pawn)
            in_turn = laid.t - ONE_TURN < moved < (self._next(laid) if reach else laid.t + ONE_TURN)
            done = not reach or (space > race.spaces[pawn] and any(each.pawn == pawn for each in plays))
            next_players = done and pawn.colour == race.left_of(race.turn)
            # A hand that lays a card and moves a pawn may uncover the pawn first.
            before_next = moved < self._next(laid) - LAYING
            at_fault = made <= {pawn} if pawn in reach else in_turn and not made
            if before_next and at_fault and not next_players and race.breach(play):
                yield self._foul(story.costing(2 * UNUSUAL * (moved < laid.t - LAYING)), play, laid)

    def _foul(self, story: Story, play: Play, laid: Laid) -> Story:
        """Nothing is booked beyond a foul, even if the players go on."""
        race = story.record.position
        breach, reach = race.breach(play), race.reach(race.turn, play.card)
        assert breach
        later = sum(laid.t < t < inf for t in self._times)
        others = self._displaced(story).keys() - {play.pawn, *race.eaten_by(play), *reach}
        # What was moved while the camera was blind may have been moved in a turn that it missed.
        since = [stop for stop in self._stops if stop.pawn == play.pawn and stop.t > laid.t + LAYING / 2]
        unwatched = laid.unwatched >= LAYING + QUICKEST_TURN and not since
        unexplained = max(len(others) - later, later - 2, int(unwatched))
        return replace(
            story.costing(FOUL + UNUSUAL * later + GUESS * unexplained),
            left=None,
            begun=Begun(play.card),
            foul=Foul(race.turn, breach, play),
            unexplained=unexplained,
            settled=self._pawns.beyond_doubt.issuperset([play.pawn] if play.pawn else reach),
        )

    def _ending(self, story: Story) -> Story:
        """What is still out of place may be the next move, made before its card is turned."""
        race, displaced = story.record.position, self._displaced(story)
        # A glimpse needs no explaining, but of two guesses the one that does explain it is the better.
        glimpses = sum(race.spaces[pawn] != self._pawns.spaces[pawn] for pawn in self._pawns.faint)
        story = replace(story, left=None).costing(4 * USUAL * glimpses)
        if not displaced or race.over:
            return story
        card = story.begun and story.begun.card
        home = race.box.starts[Animal.GAZELLE]
        for play in race.plays(card) if card else race.legal_moves():
            eaten = dict.fromkeys(race.eaten_by(play), home)
            if displaced.items() <= eaten.items():
                return story.costing(UNUSUAL)
            if play.pawn and not card and displaced.items() <= (eaten | {play.pawn: play.to}).items():
                # The next card to come should have been its own.
                moved = self._moved_at(play.pawn)
                overtaken = sum(
                    UNUSUAL if t < moved + QUICKEST_TURN else GUESS + UNUSUAL for t in self._times[1:-1] if t > moved
                )
                begun = Begun(pieces={str(play.to): (play.pawn.name,)})
                if overtaken < FOUL:
                    return replace(story, begun=begun).costing(UNUSUAL + overtaken)
        # With no card to blame, it is likelier a sleeve than a foul.
        cost = FOUL + 3 * UNUSUAL + GUESS * (len(displaced) - 1)
        return replace(story.costing(cost), unexplained=len(displaced))

    def _displaced(self, story: Story) -> dict[Pawn, int]:
        """The pawns that were seen somewhere else than the record has them, with no excuse."""
        record = story.record
        return {
            pawn: space
            for pawn, space in self._pawns.spaces.items()
            if not self._pawns.may_be_on(pawn, record.position.spaces[pawn])
            and not awaits_sending_home(record, pawn, self._pawns)
            and not self._last_seen_long_ago(story, pawn, space)
        }

    def _last_seen_long_ago(self, story: Story, pawn: Pawn, space: int) -> bool:
        """A pawn whose move was guessed may not have been seen since."""
        record, came = story.record, self._pawns.arrival(pawn, space)
        if came in self._stops and came not in story.sources:
            return False
        arrived = any(stop.pawn == pawn and stop.space == record.position.spaces[pawn] for stop in self._stops)
        stood_there = any(race.spaces[pawn] == space for race in record.positions)
        return stood_there and not arrived and pawn not in self._pawns.in_view

    def _moved_at(self, pawn: Pawn) -> float:
        return max((stop.t for stop in self._stops if stop.pawn == pawn), default=-inf)

    def _previous(self, laid: Laid) -> float:
        return max(t for t in self._times if t < laid.t)

    def _next(self, laid: Laid) -> float:
        return min(t for t in self._times if t > laid.t)


def awaits_sending_home(record: Record[Race], pawn: Pawn, pawns: PawnsSeen) -> bool:
    """Whether a gazelle still lies where it was eaten, and has not been home and come back."""
    home, space = record.position.box.starts[Animal.GAZELLE], pawns.spaces[pawn]
    if pawn.animal is not Animal.GAZELLE or record.position.spaces[pawn] != home or space == home:
        return False
    history = zip(reversed(record.positions[:-1]), reversed(record.steps), strict=True)
    race, meal = next(((race, step) for race, step in history if race.spaces[pawn] != home), (None, None))
    if race is None or race.spaces[pawn] != space:
        return False
    came, eaten = pawns.arrival(pawn, space), isinstance(meal, Play) and meal.pawn and pawns.arrival(meal.pawn, space)
    return not (came and eaten and came.after > eaten.t + ONE_TURN)

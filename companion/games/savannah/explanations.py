"""Every way in which the cards that were laid and the pawns that were moved could make a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from companion.games.explaining import FOUL, GUESS, UNUSUAL, USUAL, Explanation
from companion.games.following import Begun, Foul
from companion.games.game import Breach
from companion.games.record import Record
from companion.games.savannah.moves import Play, Recycled
from companion.games.savannah.pawns_seen import PawnsSeen, Stop
from companion.games.savannah.pieces import Animal, Pawn
from companion.games.savannah.pile_seen import Gathered, Laid
from companion.games.savannah.position import Race
from companion.words import Phrase

DISCARDS = "discards"
QUICKEST_TURN = 1.5
"""Seconds. The pile must be out of sight for this long, on top of one card's laying, for each turn that is missed."""

Story = Explanation[Race]


class Explainer:
    def __init__(self, events: Sequence[Laid | Gathered], since: float, pawns: PawnsSeen, *, pile_shows: bool) -> None:
        """`since` is when the card before these events was laid."""
        self._events, self._pawns, self._pile_shows = events, pawns, pile_shows
        self._times = [since, *(event.t for event in events if isinstance(event, Laid)), inf]
        self._stops = [stop for stop in pawns.stops if stop.t >= since]
        self._best = inf

    def explain(self, story: Story, index: int = 0) -> Iterator[Story]:
        if story.cost > self._best + GUESS:
            return
        if index == len(self._events) or story.record.position.over:
            yield self._ending(story)
            return
        event = self._events[index]
        story = story.taking(event)
        if isinstance(event, Gathered):
            yield from self.explain(replace(story, record=story.record.then(Recycled())), index + 1)
            return
        yield from self._turn(story, event, index)
        if event.card == story.record.position.cards.top:
            # The pile was only pushed straight.
            yield from self.explain(story.costing(2 * UNUSUAL), index + 1)
        missed = min(int(event.unwatched / QUICKEST_TURN - 0.3), len(story.record.position.players))
        yield from self._after_missed_turns(story, event, index, missed)

    def _after_missed_turns(self, story: Story, laid: Laid, index: int, most: int) -> Iterator[Story]:
        if most < 1 or story.cost > self._best:
            return
        story = _dealt(story)
        race, unwatched = story.record.position, laid.t - laid.unwatched
        stops = {(stop.pawn, stop.space) for stop in self._stops if stop.t > unwatched and stop not in story.sources}
        for card, unseen in race.unseen.items():
            for play in race.plays(card):
                if play.pawn is None or (play.pawn, play.to) in stops:
                    likelihood = unseen / len(race.plays(card))
                    missed = _played(story.guessing(DISCARDS), play).costing(0.75 * GUESS + UNUSUAL / (1 + likelihood))
                    if not missed.record.position.over:
                        yield from self._turn(missed, laid, index)
                        yield from self._after_missed_turns(missed, laid, index, most - 1)

    def _turn(self, story: Story, laid: Laid, index: int) -> Iterator[Story]:
        story = _dealt(story)
        race = story.record.position
        cards = [card for card in (laid.card, *laid.rivals) if card in race.box.cards]
        if not cards:
            yield from self.explain(story.costing(UNUSUAL), index + 1)
        plays = {card: list(self._plays(story, card, laid)) for card in cards}
        for card in cards:
            reading = story.costing(0 if card == laid.card else UNUSUAL / 2)
            for play, stop, cost in plays[card]:
                unsure = sum(bool(others) for others in plays.values()) > 1
                turn = reading.guessing(DISCARDS) if unsure else reading
                yield from self.explain(_played(turn.taking(stop), play).costing(cost), index + 1)
            if not plays[card]:
                yield from self._unmoved(reading, card, laid, index)
            elif self._next(laid) == inf and race.reach(race.turn, card):
                yield self._ending(replace(reading, begun=Begun(card)).costing(UNUSUAL / 2))
            yield from self._fouls(reading, card, laid)

    def _plays(self, story: Story, card: str, laid: Laid) -> Iterator[tuple[Play, Stop | None, float]]:
        """The legal moves for a card that were seen, each with the sighting of it and what it costs to believe."""
        race, closed = story.record.position, self._next(laid)
        reach = race.reach(race.turn, card)
        if not reach:
            yield Play(race.turn, card), None, 0
        earliest = max(t for t in self._times if t < laid.t)
        fitting = [stop for stop in self._stops if stop.space in reach.get(stop.pawn, ()) and stop not in story.sources]
        timely = [stop for stop in fitting if earliest <= stop.t < closed]
        for stop in timely:
            moved_on = any(later.pawn == stop.pawn and stop.t < later.t < closed for later in self._stops)
            yield Play(race.turn, card, stop.pawn, stop.space), stop, USUAL * ((stop.t < laid.t) + 2 * moved_on)
        if not timely:
            # Once the next player has acted, a turn that was seen is closed. One that was not may still come to light.
            for stop in fitting:
                if stop.t >= closed or self._pawns.spaces[stop.pawn] == stop.space:
                    yield Play(race.turn, card, stop.pawn, stop.space), stop, 3 * USUAL

    def _unmoved(self, story: Story, card: str, laid: Laid, index: int) -> Iterator[Story]:
        """A card for which no move was seen: it is still to come, or it was hidden, or it was forgotten."""
        race = story.record.position
        if self._next(laid) == inf:
            yield self._ending(replace(story, begun=Begun(card)).costing(UNUSUAL / 2))
            return
        for play in race.plays(card):
            assert play.pawn
            if play.pawn not in self._pawns.in_view and self._pawns.spaces[play.pawn] == race.spaces[play.pawn]:
                cost = (
                    GUESS
                    + UNUSUAL * (not self._pawns.could_hide(play.to))
                    + UNUSUAL * (play.pawn not in self._pawns.lifted)
                )
                if play.to < race.box.cafe:
                    yield from self.explain(_played(story.guessing(str(play.to)), play).costing(cost), index + 1)
        yield self._foul(story, Play(race.turn, card), laid)

    def _fouls(self, story: Story, card: str, laid: Laid) -> Iterator[Story]:
        race = story.record.position
        for pawn, space in self._displaced(story).items():
            play = Play(race.turn, card, pawn, space)
            moved = max((stop.t for stop in self._stops if stop.pawn == pawn), default=-inf)
            if race.breach(play) and moved < self._next(laid):
                yield self._foul(story.costing(2 * UNUSUAL * (moved < laid.t)), play, laid)

    def _foul(self, story: Story, play: Play, laid: Laid) -> Story:
        race = story.record.position
        breach = race.breach(play)
        assert breach
        later = sum(laid.t < t < inf for t in self._times)
        others = (
            self._displaced(story).keys() - {play.pawn, *race.eaten_by(play)} - race.reach(race.turn, play.card).keys()
        )
        unexplained = max(len(others) - later, 0)
        suspects = [play.pawn] if play.pawn else race.reach(race.turn, play.card)
        return self._done(
            replace(
                story.costing(FOUL + UNUSUAL * later + GUESS * unexplained),
                begun=Begun(play.card),
                foul=Foul(race.turn, breach, play),
                unexplained=unexplained,
                settled=self._pawns.in_view.issuperset(suspects),
            )
        )

    def _ending(self, story: Story) -> Story:
        """What is still out of place may be the next move, made before its card is turned."""
        race, displaced = story.record.position, self._displaced(story)
        if not displaced or race.over:
            return self._done(story)
        for play in [] if story.begun else race.legal_moves():
            if (
                play.pawn
                and displaced.get(play.pawn) == play.to
                and displaced.keys() <= {play.pawn, *race.eaten_by(play)}
            ):
                return self._done(
                    replace(story, begun=Begun(pieces={str(play.to): (play.pawn.name,)})).costing(UNUSUAL)
                )
        pawn, space = min(displaced.items())
        remedy = Phrase("Put {pawn} back on {space}.", {"pawn": pawn.words, "space": race.spaces[pawn]})
        breach = Breach("no-card", Phrase("No card allows that move."), remedy, (str(space),))
        return self._done(
            replace(
                story.costing(FOUL + UNUSUAL + GUESS * (len(displaced) - 1)),
                foul=Foul(race.turn, breach),
                unexplained=len(displaced) - 1,
                settled=self._pile_shows and pawn in self._pawns.in_view,
            )
        )

    def _done(self, story: Story) -> Story:
        self._best = min(self._best, story.cost)
        return story

    def _displaced(self, story: Story) -> dict[Pawn, int]:
        """The pawns that were seen somewhere else than the record has them, with no excuse."""
        record = story.record
        elsewhere = {pawn: at for pawn, at in self._pawns.spaces.items() if at != record.position.spaces[pawn]}
        return {pawn: at for pawn, at in elsewhere.items() if not self._left_behind(record, pawn, at)}

    def _left_behind(self, record: Record[Race], pawn: Pawn, space: int) -> bool:
        """An eaten gazelle may go home late, and a pawn whose move was guessed may not have been seen since."""
        if not awaits_sending_home(record, pawn, space):
            return (
                pawn not in self._pawns.in_view
                and any(race.spaces[pawn] == space for race in record.positions[-8:])
                and not any(stop.pawn == pawn and stop.space == record.position.spaces[pawn] for stop in self._stops)
            )
        return True

    def _next(self, laid: Laid) -> float:
        return min(t for t in self._times if t > laid.t)


def awaits_sending_home(record: Record[Race], pawn: Pawn, space: int) -> bool:
    home = record.position.box.starts[Animal.GAZELLE]
    if pawn.animal is not Animal.GAZELLE or record.position.spaces[pawn] != home:
        return False
    return space == next((race.spaces[pawn] for race in reversed(record.positions) if race.spaces[pawn] != home), None)


def _dealt(story: Story) -> Story:
    """With the pile turned over, if it must have been for anyone to draw."""
    due = story.record.position.chores_due
    return replace(story, record=story.record.then(*due)) if due else story


def _played(story: Story, play: Play) -> Story:
    return replace(story, record=story.record.then(play))

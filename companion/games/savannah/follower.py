"""Follows a race through the camera."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from companion.games.explaining import Explanation, cheapest
from companion.games.following import Doubt, Errand, Follower, Reading
from companion.games.game import Step
from companion.games.record import Record
from companion.games.savannah.explanations import Explainer
from companion.games.savannah.pawns_seen import PawnsSeen
from companion.games.savannah.pile_seen import DISCARDS, Gathered, Laid, PileSeen
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Pawn
from companion.games.savannah.rules.position import Race
from companion.games.savannah.strays import awaits_sending_home
from companion.games.savannah.timeline import Story, Timeline
from companion.words import Phrase, Value
from vision.sight import Sight, Spot

OPEN_CARDS = 4
"""How many of the latest cards may still be explained anew. A nudged pile shows for what it was within a round."""
LAST_CARD_SECONDS = 7.0
"""How long a pawn in the café waits for its card to be laid."""


class SavannahFollower(Follower):
    def __init__(self, record: Record[Race], zones: Collection[str]) -> None:
        self._start = self._record = record
        self._pawns, self._pile = PawnsSeen(record.position.spaces), PileSeen()
        self._steps_before: dict[float, int] = {}
        """By the time of each event of the pile."""
        self._guessed: dict[int, Doubt] = {}
        self._places: object = None
        self._evidence: object = None
        self._reading = Reading(record)

    def errands(self, sight: Sight) -> tuple[Errand, ...]:
        self._watch_pawns(sight)
        race, pile, misplaced = self._record.position, _pile(sight), self._misplaced()
        errands = [_put(pawn, race) for pawn in misplaced]
        if self._reading.lost and self._pile.is_mislaid(sight.t):
            # Until the top card shows, there is no telling which pawns are wrong.
            return (Errand(Phrase("Put the discards back in their place, and keep them in view."), DISCARDS),)
        if self._record is not self._start or (self._reading.lost and self._pile.known):
            return tuple(errands)
        if self._pile.known:
            self._pile.observe(pile, sight.t, race)
            plainly_wrong = (self._pawns.in_view | self._pawns.lifted).intersection(misplaced)
            if self._pile.events and len(plainly_wrong) <= len(race.spaces) / 2:
                # They have begun, whatever we were waiting for. The first player's arm may cover all the pawns.
                return ()
        if self._pile.events or not self._pile.known:
            self._pile = PileSeen()
            self._pile.match(pile, race.cards.top)
        if not self._pile.known:
            return (*errands, _mend_pile(race))
        if not errands:
            self._pawns.restart()
        return tuple(errands)

    def read(self, sight: Sight) -> Reading:
        self._watch_pawns(sight)
        pawns, pile = self._pawns, _pile(sight)
        self._pile.observe(pile, sight.t, self._record.position)
        winner = pawns.left_on(self._start.position.box.cafe, sight.t - LAST_CARD_SECONDS)
        awaited = pile.hidden and not self._pile.is_mislaid(sight.t)
        blind_from = self._pile.unseen_since(sight.t)
        evidence = (
            tuple(self._pile.events[-OPEN_CARDS:]),
            len(pawns.stops),
            len(pawns.faint),
            pawns.in_view,
            pawns.beyond_doubt,
            pawns.lifted,
            pawns.elsewhere_too,
            awaited,
            blind_from,
            winner,
        )
        if evidence != self._evidence:
            self._evidence, self._reading = evidence, self._explained(winner, blind_from, pile_awaited=awaited)
        return self._reading

    def _watch_pawns(self, sight: Sight) -> None:
        if sight.places is not self._places:
            self._places = sight.places
            self._pawns.observe(sight.places, sight.t)

    def _explained(self, winner: Pawn | None, blind_from: float, *, pile_awaited: bool) -> Reading:
        best, doubts = self._story(self._pile.events, winner)
        if best.unexplained and (events := self._pile.without_the_take_back()):
            other, guesses = self._story(events, winner)
            if not (guesses or other.unexplained or other.strained or other.begun):
                self._pile.deny_the_take_back()
                best, doubts = other, guesses
        events, first = self._pile.events, self._first_open(self._pile.events)
        swept = len(self._pawns.lifted) > len(self._pawns.spaces) / 2
        if (best.unexplained or swept) and not events and not self._start.moves:
            return Reading(self._record, setting_up=True)
        self._guessed |= {doubt.step: doubt for doubt in doubts}
        if best.unexplained or self._unfounded(best, blind_from) or (swept and not best.record.position.over):
            return Reading(self._record, lost=True, settled=not pile_awaited)
        if best.record.steps != self._record.steps:
            self._record = best.record
        self._steps_before = {
            event.t: self._steps_before[event.t] for event in events[:first] if event.t in self._steps_before
        }
        self._steps_before |= {event.t: best.sources[event] for event in events[first:] if event in best.sources}
        reminders = tuple(self._reminders())
        return Reading(
            self._record, best.begun, best.foul, doubts, reminders, strained=best.strained, settled=best.settled
        )

    def _first_open(self, events: Sequence[Laid | Gathered]) -> int:
        first = max(len(events) - OPEN_CARDS, 0)
        while first and events[first].t not in self._steps_before:
            first -= 1
        return first

    def _story(self, events: Sequence[Laid | Gathered], winner: Pawn | None) -> tuple[Story, tuple[Doubt, ...]]:
        first = self._first_open(events)
        if len(events) - first > 3 * OPEN_CARDS:
            # The players have gone on for rounds past what could not be explained. Only they can say how it stands.
            return Explanation(self._record, None, unexplained=1), ()
        record = self._record.first(self._steps_before[events[first].t]) if first else self._start
        since = max((event.t for event in events[:first] if isinstance(event, Laid)), default=-1.0)
        explainer = Explainer(Timeline(events[first:], since, self._pawns), winner)
        return cheapest(Explanation(record, tuple(events[first:])), explainer.further, self._record)

    def _unfounded(self, story: Story, blind_from: float) -> bool:
        """Nobody is accused in a poor view, soon after a guess, or over a pawn that a guess or a glimpse placed."""
        if story.foul is None or not isinstance(play := story.foul.move, Play):
            return False
        steps, race = story.record.steps, story.record.position
        if len(self._pawns.in_view - self._pawns.beyond_doubt) > len(race.spaces) / 3:
            return True
        if any(stop.pawn == play.pawn and stop.t > blind_from for stop in self._pawns.stops):
            # It may have been moved for a card that has yet to show.
            return True
        reach = race.reach(play.player, play.card)
        pawns = {play.pawn, *reach}
        if pawns & self._pawns.elsewhere_too or (reach.keys() - {play.pawn}) & self._pawns.lifted:
            # The right pawn may have been moved rightly, to where the camera cannot make it out.
            return True
        blamed = [play.pawn] if play.pawn else reach
        if not all(self._pawns.stood_plainly_on(pawn, race.spaces[pawn]) for pawn in blamed):
            return True
        guesses = [doubt for step, doubt in self._guessed.items() if steps[step : step + 1] == doubt.choices[:1]]
        # After a wrong guess, the next move of that pawn is counted from the wrong space too.
        placings = {number for pawn in pawns if pawn for number in _moves_of(pawn, steps)[-2:]}
        recent = len(steps) - len(race.players) * (1 if play.pawn else 2)
        return any(doubt.step >= recent or (doubt.step in placings and self._moved_unseen(doubt)) for doubt in guesses)

    def _moved_unseen(self, doubt: Doubt) -> bool:
        """False if only the card was guessed, and the pawn plainly showed where the record puts it."""
        play, pawns = doubt.choices[0], self._pawns
        assert isinstance(play, Play)
        assert play.pawn
        showed = pawns.arrival(play.pawn, play.to) and pawns.stood_plainly_on(play.pawn, play.to)
        return not (doubt.place == DISCARDS and showed)

    def _reminders(self) -> Iterator[Errand]:
        race = self._record.position
        for pawn in self._pawns.in_view:
            if awaits_sending_home(self._record, pawn, self._pawns) and not race.over:
                gaps: dict[str, Value] = {"pawn": pawn.words, "space": race.spaces[pawn]}
                yield replace(_put(pawn, race), words=Phrase("Send {pawn} home to {space}.", gaps))

    def _misplaced(self) -> list[Pawn]:
        """A pawn that does not show may lie under another, as long as most do show."""
        pawns, spaces = self._pawns, self._record.position.spaces
        unseen = spaces.keys() - pawns.in_view
        missing = pawns.lifted if len(unseen) <= len(spaces) / 3 else unseen
        return [pawn for pawn, space in spaces.items() if pawn in missing or pawns.spaces[pawn] != space]


def _moves_of(pawn: Pawn, steps: Sequence[Step]) -> list[int]:
    return [number for number, step in enumerate(steps) if isinstance(step, Play) and step.pawn == pawn]


def _pile(sight: Sight) -> Spot:
    return sight.zones.get(DISCARDS, Spot(hidden=True))


def _put(pawn: Pawn, race: Race) -> Errand:
    space = race.spaces[pawn]
    return Errand(Phrase("Put {pawn} on {space}.", {"pawn": pawn.words, "space": space}), str(space), pawn.name)


def _mend_pile(race: Race) -> Errand:
    if top := race.cards.top:
        return Errand(Phrase("The top discard should be {card}.", {"card": race.box.cards[top].words}), DISCARDS, top)
    return Errand(Phrase("Clear the place for the discards."), DISCARDS)

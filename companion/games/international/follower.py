"""Follows the café through the camera."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import inf

from companion.games.explaining import Explanation, cheapest
from companion.games.following import Begun, Errand, Follower, Reading
from companion.games.international.explanations import Explainer
from companion.games.international.guests_seen import GuestsSeen, Key, Placed
from companion.games.international.hands_seen import LAG, PLAY_AND_DRAW, OpenHand, was_given
from companion.games.international.rules.moves import HandsSeen, Seat
from companion.games.international.rules.position import Cafe, Ending
from companion.games.international.rules.tiles import is_joker, tile_words
from companion.games.international.unseen import BlindSpots, tick_off, with_unseen_jokers
from companion.games.record import Record
from companion.words import Phrase
from vision.sight import Sight, Spot

OPEN_TILES = 6
"""How many of the latest tiles may still be explained anew, as the hands come back into view."""
REARRANGING = 3.0
"""Extra seconds before a foul is called after a guest has changed chairs, since their companion may be next."""
LAST_DRAW_SECONDS = 20.0
"""How long the end waits for the hands to add up. After that, the players are asked for their leftover tiles."""


class CafeFollower(Follower):
    def __init__(self, record: Record[Cafe], zones: Collection[str]) -> None:
        self._start = self._record = record
        self._hands = {player: OpenHand() for player in record.position.players if f"hands.{player}" in zones}
        self._guests = self._first_guests()
        self._steps_before: dict[Key, int] = {}
        self._closed: set[Key] = set()
        self._places: object = None
        self._watched_at = inf
        self._hidden = frozenset[str]()
        self._evidence: object = None
        self._reading = Reading(record)

    def _first_guests(self) -> GuestsSeen:
        """A lone guest whose player was not seen to draw may still get a second, so that turn is opened again."""
        record = self._record
        moves = [(step, move) for step, move in enumerate(record.steps) if not isinstance(move, HandsSeen)]
        step, last = moves[-1] if moves else (0, None)
        placed = []
        undrawn = [player for player in self._hands if record.position.hands[player].unknown]
        if isinstance(last, Seat) and last.player in undrawn and self._is_single(last):
            self._start = record.first(step)
            placed = [Placed(last.guests[0].chair, -1, last.guests[0].tile, unseen_from=-1, owner=last.player)]
        return GuestsSeen(self._start.position.layout, placed, lambda new: was_given(self._hands.values(), new))

    def errands(self, sight: Sight) -> tuple[Errand, ...]:
        self._watch_hands(sight)
        if sum(spot.hidden for spot in sight.places.values()) > len(sight.places) / 2:
            return (Errand(Phrase("Keep the board in view for a moment."), next(iter(sight.places))),)
        return tuple(self._mismatches(sight))

    def read(self, sight: Sight) -> Reading:
        self._watch_hands(sight)
        self._watch_board(sight)
        guests = self._guests
        last = guests.placed[-1].t if guests.placed else 0.0
        waited = sight.t - last > LAST_DRAW_SECONDS
        hands = [(hand.tiles, hand.shows, hand.seen_at > last + LAG) for hand in self._hands.values()]
        missing = guests.astray.keys() | guests.wrongly_guessed(self._record.position.layout)
        evidence = (tuple(guests.placed), missing, hands, waited, self._hidden_of_note())
        if evidence != self._evidence:
            self._evidence, self._reading = evidence, self._explained(last, waited=waited)
        shifted = any(each.moved_at and sight.t - each.moved_at < REARRANGING for each in guests.placed[-2:])
        belied = self._reading.foul and (shifted or guests.may_have_been_exchanged or self._lacks_a_guest(sight))
        too_soon = guests.may_be_under_a_hand or belied
        return replace(self._reading, settled=False) if too_soon else self._reading

    def _lacks_a_guest(self, sight: Sight) -> bool:
        """Whether the board belies the record, as when a mug is lifted off a wrong guess."""
        missing = (errand for errand in self._mismatches(sight) if errand.piece and not is_joker(errand.piece))
        return any(errand.place not in self._hidden for errand in missing)

    def _watch_board(self, sight: Sight) -> None:
        guests, watched_at, self._watched_at = self._guests, self._watched_at, sight.t
        if sight.t - watched_at > PLAY_AND_DRAW:
            # The lights were off, or the board was out of the picture.
            guests.observe(dict.fromkeys(sight.places, Spot(hidden=True)), self._closed, watched_at)
        elif sight.places is self._places and not guests.astray:
            return
        self._places = sight.places
        self._hidden = frozenset(place for place, spot in sight.places.items() if spot.hidden)
        guests.observe(sight.places, self._closed, sight.t)
        if self._reading.lost and not guests.astray and self._hidden >= {e.place for e in self._mismatches(sight)}:
            guests.forget_all_but(self._record.position.layout)

    def _hidden_of_note(self) -> frozenset[str]:
        """An arm that passes over the board matters only to a foul, or to the latest tiles."""
        return self._hidden if self._reading.foul else self._hidden & {each.place for each in self._guests.placed[-3:]}

    def _watch_hands(self, sight: Sight) -> None:
        for player, hand in self._hands.items():
            if spot := sight.zones.get(f"hands.{player}"):
                hand.observe(spot, sight.t)

    def _explained(self, last: float, *, waited: bool) -> Reading:
        placed = [*with_unseen_jokers(self._guests.placed, self._hands.values())]
        tick_off(placed, self._hands.values())
        older = [self._steps_before[each.key] for each in placed[:-OPEN_TILES] if each.key in self._steps_before]
        keep = max(older, default=len(self._start.steps))
        opened = tuple(each for each in placed if self._steps_before.get(each.key, keep) >= keep)
        if self._guests.scattered or sum(each.key not in self._steps_before for each in opened) > OPEN_TILES:
            return Reading(self._record, lost=True)
        hidden_since = {place: t for place, t in self._guests.hidden_since.items() if place in self._hidden}
        explainer = Explainer(self._record, self._hands, BlindSpots(hidden_since, placed))
        best, doubts = cheapest(Explanation(self._anchor(keep), opened), explainer.further, self._record)
        if best.foul and not best.record.moves and self._from_no_hand(last):
            return Reading(self._record, setting_up=True)
        if best.unexplained or self._guests.wrongly_guessed(best.record.position.layout):
            return Reading(self._record, lost=True)
        self._close_turns(best, opened, keep)
        record = best.record if best.foul or best.begun else self._with_hands(best.record, last)
        if record.steps != self._record.steps:
            self._record = record
        begun = best.begun or (None if best.foul else self._may_go_on(last))
        settled = best.settled and (waited or not record.position.over or (self._has_drawn(last) and not begun))
        return Reading(self._record, begun, best.foul, doubts, strained=best.strained, settled=settled)

    def _from_no_hand(self, last: float) -> bool:
        """Whether the latest tile was left on the board or spilt there, since every hand is plainly untouched."""
        hands = self._hands.values()
        return bool(hands) and all(hand.shows and hand.seen_at > last + LAG and not hand.lost for hand in hands)

    def _close_turns(self, story: Explanation[Cafe], opened: tuple[Placed, ...], keep: int) -> None:
        """Every tile that was booked before the latest turn has to stay where it is."""
        sources = {each: story.sources[each] for each in opened if each in story.sources}
        self._steps_before = {key: steps for key, steps in self._steps_before.items() if steps < keep}
        self._steps_before |= {each.key: steps for each, steps in sources.items()}
        latest = max((steps for each, steps in sources.items() if not each.lifted), default=keep)
        seated = story.record.position.layout
        self._closed = {key for key, steps in self._steps_before.items() if steps < latest and key[0] in seated}

    def _anchor(self, keep: int) -> Record[Cafe]:
        """The closed turns, with the hands that were seen after them."""
        steps = self._record.steps
        while keep < len(steps) and isinstance(steps[keep], HandsSeen):
            keep += 1
        return self._record.first(keep)

    def _with_hands(self, record: Record[Cafe], last: float) -> Record[Cafe]:
        """A hand counts once it adds up, or once its player has left it so while the next one played."""
        cafe, mover = record.position, record.moves[-1].player if record.moves else None
        news = {}
        for player, hand in self._hands.items():
            counted = cafe.hands[player]
            if hand.shows and hand.tiles is not None and (counted.unknown or hand.tiles != counted.known):
                left_so = mover not in (None, player) and hand.since < last - 4 * LAG and hand.tiles
                if len(hand.tiles) == counted.count or left_so:
                    news[player] = hand.tiles
        return record.then(HandsSeen.of(news)) if news else record

    def _may_go_on(self, last: float) -> Begun | None:
        """With two guests a turn, one guest is a whole turn only once the player draws or the next one plays."""
        record = self._record
        cafe, move = record.position, record.moves[-1] if len(record.moves) > len(self._start.moves) else None
        if not (isinstance(move, Seat) and self._is_single(move)):
            return None
        done = move.player in self._hands and self._has_drawn(last)
        return None if done or cafe.ending in (Ending.CHAIRS, Ending.HAND) else Begun(player=move.player)

    def _has_drawn(self, last: float) -> bool:
        """Whether the latest player's draw is over. One tile of theirs that cannot be read must not hold it up."""
        moves = self._record.moves
        hand = self._hands.get(moves[-1].player) if moves else None
        if hand is None:
            return True
        adds_up = hand.tiles is not None and len(hand.tiles) == self._record.position.hands[moves[-1].player].count
        return hand.shows and (adds_up or hand.drew_after(last))

    def _is_single(self, move: Seat) -> bool:
        return self._record.position.options.two_guests and len(move.guests) == 1

    def _mismatches(self, sight: Sight) -> Iterator[Errand]:
        layout = self._record.position.layout
        for place, spot in sight.places.items():
            tile, seen = layout.get(place, (None,))[0], spot.pieces[0] if spot.pieces else None
            if seen and (tile in (seen.piece, *seen.rivals) or not seen.is_a_piece):
                continue
            if tile and (seen or not spot.hidden):
                yield Errand(Phrase("Put {tile} on the marked place.", {"tile": tile_words(tile)}), place, tile)
            elif seen:
                yield Errand(Phrase("Take {tile} off the board.", {"tile": tile_words(seen.piece)}), place)

"""Every way in which the tiles that came onto the board could make turns."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from math import inf

from companion.games.explaining import FOUL, GUESS, UNUSUAL, USUAL, Explanation
from companion.games.following import Begun, Foul
from companion.games.game import Breach, Move
from companion.games.international.guests_seen import Placed
from companion.games.international.hands_seen import LAG, OpenHand, is_from_no_hand, was_given
from companion.games.international.rules.moves import Bar, Guest, Pass, Seat, Swap, Turn
from companion.games.international.rules.position import Cafe
from companion.games.international.unseen import BlindSpots
from companion.games.record import Record

Story = Explanation[Cafe]
Tiles = Sequence[Placed]

TOGETHER = 0.5
"""Seconds. Tiles that show within this time of each other were uncovered together, in no known order."""


class Explainer:
    def __init__(self, record: Record[Cafe], hands: Mapping[str, OpenHand], blind: BlindSpots) -> None:
        self._record, self._hands, self._blind = record, hands, blind
        self._hidden = frozenset(blind.hidden_since)

    def further(self, story: Story) -> Iterator[Story]:
        passed = self._passed(story)
        yield from self._next(passed)
        if story.left and passed is not story:
            # No pass is ever seen, and the hand that seems to force one may already show the joker of a swap.
            yield from self._next(story.costing(UNUSUAL))

    def _next(self, story: Story) -> Iterator[Story]:
        left: Tiles = story.left or ()
        if not left or story.record.position.over:
            yield replace(story.costing(2 * GUESS * sum(not each.lifted for each in left)), left=None)
            return
        if story.record.position.layout.get(left[0].place) == (left[0].tile,):
            # It was guessed to be there, and has come into view.
            yield story.taking(left[0])
            return
        yield from self._unseen_turn(story, left[0])
        if left[0].lifted:
            yield story.taking(left[0]).costing(1.5 * UNUSUAL * _replaced(left[0], left))
        elif not (left[0].sure or self._is_vouched_for(left[0])):
            yield story.taking(left[0]).costing(GUESS - UNUSUAL / 2)
        elif left[0].place in self._hidden and any(each.tile == left[0].tile for each in left[1:3]):
            # It may have been moved, with a hand still over the chair that it left.
            yield story.taking(left[0]).costing(GUESS - UNUSUAL / 2)
        elif not left[0].plain and self._is_from_no_hand(story.record.position, left[0]):
            # The handle of a mug can look a fair bit like a tile. It is the last resort before giving up.
            yield story.taking(left[0]).costing(GUESS + UNUSUAL)
        for chosen in _next_tiles(story.record.position, left):
            skipped = left.index(chosen[-1]) + 1 - len(chosen)
            taken = story.taking(*chosen).costing(USUAL * skipped)
            pairs = [*self._with_unseen_guest(taken, chosen[0])] if len(chosen) == 1 else []
            yield from pairs
            yield from self._turn(taken.costing(GUESS * bool(pairs)), chosen)

    def _unseen_turn(self, story: Story, before: Placed) -> Iterator[Story]:
        """A tile that has left the hand of the player whose turn it was may lie behind a mug."""
        cafe = story.record.position
        for loss, placed in self._blind.guesses(self._hands.get(cafe.turn, OpenHand()), before.t):
            if loss not in story.sources and placed.place in (*cafe.box.chairs, cafe.next_stool):
                yield from self._guessed(story.taking(loss), [placed])

    def _with_unseen_guest(self, story: Story, seen: Placed) -> Iterator[Story]:
        """So may one of two guests, if both left the hand ahead of one draw."""
        cafe = story.record.position
        hand, closed = self._hands.get(cafe.turn), min((each.t for each in story.left or ()), default=inf)
        if not (hand and cafe.options.two_guests and _free_chair(cafe, seen) and hand.gave(seen.tile, seen)):
            return
        for loss, placed in self._blind.guesses(hand, closed):
            if hand.left_with(loss, seen) and placed.place != seen.place and _free_chair(cafe, placed):
                yield from self._guessed(story.taking(loss), [seen, placed])

    def _guessed(self, story: Story, tiles: Tiles) -> Iterator[Story]:
        """These tiles as the next turn, if that is legal. The last of them never showed."""
        cafe = story.record.position
        move = _move(cafe, cafe.turn, tiles, tuple(each.tile for each in tiles))
        if not _breach(cafe, move):
            yield self._played(story.guessing(tiles[-1].place).straining(GUESS / 2), move)

    def _turn(self, story: Story, chosen: Tiles) -> Iterator[Story]:
        """These tiles as the next turn, in each way that their faces can be read."""
        cafe = story.record.position
        together = any(abs(each.t - chosen[-1].t) < TOGETHER for each in story.left or ())
        # Of tiles that showed together, the fewer turns they took the likelier.
        story = story.costing(UNUSUAL * self._stops_short(story, chosen) + USUAL * together)
        player = self._intruder(cafe, chosen) or cafe.turn
        readings = []
        for faces in product(*((each.tile, *each.rivals) for each in chosen)):
            move = _move(cafe, player, chosen, faces)
            readings.append((self._cost(player, chosen, faces), move, _breach(cafe, move)))
        legal = sorted(cost for cost, _, breach in readings if not breach)
        unsure = len(legal) > 1 and legal[1] - legal[0] < UNUSUAL / 2
        if player not in self._hands and together:
            # With no hands to go by, nothing tells which of the tiles that showed together was whose.
            unsure = True
        for cost, move, breach in readings:
            strained = cost >= GUESS and self._hands_say_otherwise(player, chosen)
            reading = story.costing(cost, strained=strained)
            if breach is None:
                yield self._played(reading.guessing(chosen[0].place) if unsure or strained else reading, move)
            elif (
                breach.kind == "alone"
                and all(each.lifted for each in story.left or ())
                and _waits_for_company(cafe, move)
            ):
                yield replace(reading, left=None, begun=Begun(pieces={chosen[0].place: (chosen[0].tile,)}))
            else:
                yield self._foul(reading, chosen, move, breach)

    def _foul(self, story: Story, chosen: Tiles, move: Turn, breach: Breach) -> Story:
        """Nothing is booked beyond a foul, even if the players go on."""
        later = sum(not each.lifted for each in story.left or ())
        watched = [each.place for each in chosen]
        second_guest = breach.kind in ("gender", "alone")
        excuses = _could_excuse(story.record.position, move, breach)
        if not (second_guest and self._hands.get(move.player, OpenHand()).gave_only(chosen)):
            watched += excuses
        overlooked = bool(excuses) and any(hand.spent for hand in self._hands.values())
        plain = all(each.plain or self._is_vouched_for(each) for each in chosen)
        # A tile that no hand gave may be an old one that has only now shown, and then the turn has not moved on.
        miscounted = breach.kind == "out-of-turn" and story.cost >= GUESS
        return replace(
            story.costing(FOUL + UNUSUAL * later, strained=miscounted or overlooked),
            left=None,
            foul=Foul(move.player, breach, move),
            settled=plain and self._hidden.isdisjoint(watched),
            unexplained=max(later - 2, int(self._is_no_ones_fault(story, chosen, move))),
        )

    def _is_no_ones_fault(self, story: Story, chosen: Tiles, move: Turn) -> bool:
        turn = story.record.position.turn
        hand = self._hands.get(turn, OpenHand())
        if move.player == turn:
            if hand.tiles and any(self._is_not_from(hand, each) for each in chosen):
                return True
            # A guest who shifts after the draw was more likely brushed by a sleeve than played again.
            return any(each.moved_at and hand.drew_after(each.t + LAG, each.moved_at - 2 * LAG) for each in chosen)
        # The player who seems to have been skipped may have laid a tile that the camera missed.
        before = [each.unseen_from for each in story.sources if isinstance(each, Placed) and each not in chosen]
        return hand.played_after(max(before, default=-1.0))

    def _is_not_from(self, hand: OpenHand, placed: Placed) -> bool:
        """Whether the hand plainly did not give this tile, or hardly did while another may have."""
        doubt = min(hand.doubt(face, placed) for face in (placed.tile, *placed.rivals))
        others = (other.doubt(placed.tile, placed) for other in self._hands.values() if other is not hand)
        return doubt >= GUESS or doubt > UNUSUAL >= min(others, default=inf)

    def _is_from_no_hand(self, cafe: Cafe, placed: Placed) -> bool:
        return is_from_no_hand((self._hands.get(player, OpenHand()) for player in cafe.players), placed)

    def _cost(self, player: str, chosen: Tiles, faces: tuple[str, ...]) -> float:
        """Of believing that this player laid these faces, given the hands."""
        hand, cost = self._hands.get(player, OpenHand()), 0.0
        for number, (placed, face) in enumerate(zip(chosen, faces, strict=True)):
            copies = faces[: number + 1].count(face) + self._laid_elsewhere(hand, face, placed, chosen)
            cost += hand.doubt(face, placed, copies) + 3 * USUAL * (face != placed.tile)
        return cost + GUESS * (len(chosen) == 2 and hand.drew_between(chosen[0].t, chosen[1].unseen_from))

    def _is_vouched_for(self, faint: Placed) -> bool:
        """Whether a hand has lost such a tile that has not shown elsewhere, so that it is no trick of the light."""
        return any(
            hand.gave(face, faint) > self._laid_elsewhere(hand, face, faint, ())
            for hand in self._hands.values()
            for face in (faint.tile, *faint.rivals)
        )

    def _laid_elsewhere(self, hand: OpenHand, tile: str, placed: Placed, chosen: Tiles) -> int:
        """How many of the losses that would explain this tile have shown as earlier tiles already."""
        others = [other for other in self._hands.values() if other is not hand]
        return sum(
            twin.t < placed.t - TOGETHER and hand.may_confuse(placed, twin) and not was_given(others, twin)
            for twin in self._blind.placed
            if twin.tile == tile and not (twin in chosen or twin.lifted or twin.place in self._hidden)
        )

    def _hands_say_otherwise(self, player: str, chosen: Tiles) -> bool:
        """Whether another player gave one of these tiles. One that no hand showed proves nothing."""
        hand = self._hands.get(player, OpenHand())
        missing = (each for each in chosen if not hand.gave(each.tile, each))
        return any(other.gave(each.tile, each) for each in missing for other in self._hands.values())

    def _stops_short(self, story: Story, chosen: Tiles) -> bool:
        """A turn that could have had a second guest usually ends with the refill."""
        cafe = story.record.position
        seats_one = cafe.options.two_guests and len(chosen) == 1 and _free_chair(cafe, chosen[0])
        a_round_later = (story.left or ())[len(cafe.players) - 1 :]
        until = a_round_later[0].t if a_round_later else inf
        drew = self._hands.get(cafe.turn, OpenHand()).drew_after(chosen[0].unseen_from, until)
        return seats_one and bool(story.left) and not drew

    def _intruder(self, cafe: Cafe, chosen: Tiles) -> str | None:
        """Who played out of turn, if the hands leave no doubt of it."""
        placed, hand = chosen[0], self._hands.get(cafe.turn)
        if len(chosen) > 1 or hand is None or hand.doubt(placed.tile, placed) < GUESS or not placed.sure:
            return None
        if any(change.before > placed.unseen_from - 2 * TOGETHER for change in hand.lost):
            return None
        return next((player for player, other in self._hands.items() if other.gave(placed.tile, placed)), None)

    def _played(self, story: Story, move: Turn) -> Story:
        """Where the record agrees already, it is kept, with what it knows of the hands."""
        old, count = self._record, len(story.record.steps)
        if old.steps[count : count + 1] == (move,) and story.record.position is old.positions[count]:
            end = next((n for n in range(count + 1, len(old.steps)) if isinstance(old.steps[n], Move)), len(old.steps))
            return replace(story, record=old.first(end))
        return story.then(move)

    def _passed(self, story: Story) -> Story:
        """A pass shows nothing: it is made for a player who is seen to have no other turn."""
        while not (cafe := story.record.position).over:
            if cafe.hands[cafe.turn].unknown or cafe.breach(Pass(cafe.turn)):
                break
            story = self._played(story, Pass(cafe.turn))
        return story


def _next_tiles(cafe: Cafe, left: Tiles) -> Iterator[Tiles]:
    """Each tile or pair that could have come before all the others."""
    standing = [each for each in left[:5] if not each.lifted or _replaced(each, left)]
    pairs = combinations([each for each in standing if _free_chair(cafe, each)], 2) if cafe.options.two_guests else ()
    for chosen in (*((each,) for each in standing), *pairs):
        sooner = [each for each in standing[: standing.index(chosen[-1])] if each not in chosen]
        in_time = all(each.unseen_from < other.t + TOGETHER for each in chosen for other in sooner if other.t <= each.t)
        if in_time and len({each.place for each in (*chosen, *sooner)}) == len(chosen) + len(sooner):
            yield chosen


def _replaced(joker: Placed, left: Tiles) -> bool:
    return any(each.place == joker.place and each.t > joker.t for each in left)


def _free_chair(cafe: Cafe, placed: Placed) -> bool:
    return placed.place not in cafe.box.stool_points and placed.place not in cafe.room.seated


def _move(cafe: Cafe, player: str, chosen: Tiles, faces: tuple[str, ...]) -> Turn:
    place = chosen[0].place
    if place in cafe.box.stool_points:
        return Bar(player, faces[0], place)
    if place in cafe.room.seated:
        return Swap(player, place, faces[0])
    guests = tuple(Guest(placed.place, face) for placed, face in zip(chosen, faces, strict=True))
    seen, other_way = Seat(player, guests), Seat(player, guests[::-1])
    if len(guests) == 1 or _breach(cafe, other_way):
        return seen
    if _breach(cafe, seen):
        return other_way
    in_order = chosen[1].unseen_from > chosen[0].t or chosen[1].t - chosen[0].t >= TOGETHER
    return seen if in_order else max(seen, other_way, key=lambda move: cafe.receipt(move).points)


def _breach(cafe: Cafe, move: Turn) -> Breach | None:
    """A tile that was not seen in the hand is far more likely a misread hand than a cheat."""
    breach = cafe.breach(move)
    return None if breach and breach.kind == "not-in-hand" else breach


def _waits_for_company(cafe: Cafe, move: Turn) -> bool:
    return isinstance(move, Seat) and len(move.guests) == 1 and cafe.may_begin(move.guests[0])


def _could_excuse(cafe: Cafe, move: Turn, breach: Breach) -> list[str]:
    """The free places where a tile that nobody has seen yet would make this move legal."""
    if breach.kind == "out-of-turn":
        return [place for place in (*cafe.box.chairs, cafe.next_stool or "") if place not in cafe.room.seated]
    if breach.kind == "stool-order":
        return list(breach.places)
    if isinstance(move, Seat) and breach.kind in ("gender", "alone"):
        return [
            near for chair, _ in move.guests for near in cafe.room.neighbours(chair) if near not in cafe.room.seated
        ]
    return []

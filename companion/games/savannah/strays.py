"""Pawns that are not where a story has them: moved ahead of their card, moved wrongly, or a mystery."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from companion.games.explaining import FOUL, GUESS, UNUSUAL, USUAL
from companion.games.following import Begun, Foul
from companion.games.record import Record
from companion.games.savannah.pawns_seen import PawnsSeen, Stop
from companion.games.savannah.pile_seen import Laid
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Animal, Pawn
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


def strays(timeline: Timeline, story: Story) -> dict[Pawn, int]:
    """The pawns that were seen somewhere else than the record has them, with no excuse."""
    record, pawns = story.record, timeline.pawns
    return {
        pawn: space
        for pawn, space in pawns.spaces.items()
        if not pawns.may_be_on(pawn, record.position.spaces[pawn])
        and not awaits_sending_home(record, pawn, pawns)
        and not any(_last_seen_long_ago(timeline, story, pawn, each) for each in (space, *pawns.faint.get(pawn, ())))
    }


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


def _last_seen_long_ago(timeline: Timeline, story: Story, pawn: Pawn, space: int) -> bool:
    """A pawn whose move was guessed may not have been seen since, or only as a glimpse that was something else."""
    record, pawns = story.record, timeline.pawns
    came = pawns.arrival(pawn, space)
    if came in timeline.stops and came not in story.sources:
        return False
    arrived = any(stop.space == record.position.spaces[pawn] for stop in timeline.stops_of(pawn))
    stood_there = any(race.spaces[pawn] == space for race in record.positions)
    return stood_there and not arrived and not (pawn in pawns.in_view and pawns.spaces[pawn] == space)


def ending(timeline: Timeline, story: Story) -> Story:
    """Finishes a story with no foul. What is still out of place may be the next move, made before its card."""
    race, astray, pawns = story.record.position, strays(timeline, story), timeline.pawns
    # A glimpse needs no explaining, but of two guesses the one that does explain it is the better.
    glimpsed = [race.spaces[pawn] for pawn in pawns.faint if race.spaces[pawn] != pawns.spaces[pawn]]
    story = replace(story, left=None).costing(sum(4 * USUAL if pawns.could_hide(at) else UNUSUAL for at in glimpsed))
    if not astray or race.over:
        return story
    card = story.begun and story.begun.card
    for play in race.plays(card) if card else race.legal_moves():
        eaten = dict.fromkeys(race.eaten_by(play), race.box.starts[Animal.GAZELLE])
        if astray.items() <= eaten.items():
            return story.costing(UNUSUAL)
        if play.pawn and not card and astray.items() <= (eaten | {play.pawn: play.to}).items():
            # The next card to come should have been its own.
            moved = timeline.moved_at(play.pawn)
            overtaken = sum(UNUSUAL + GUESS * (t >= moved + QUICKEST_TURN) for t in timeline.cards_between(moved, inf))
            if overtaken < FOUL:
                return replace(story, begun=Begun(pieces={str(play.to): (play.pawn.name,)})).costing(
                    UNUSUAL + overtaken
                )
    # With no card to blame, it is likelier a sleeve than a foul.
    return replace(story.costing(FOUL + 3 * UNUSUAL + GUESS * (len(astray) - 1)), unexplained=len(astray))


def fouls(timeline: Timeline, story: Story, card: str, laid: Laid, legal: list[Stop]) -> Iterator[Story]:
    """Each stray that can be blamed on this card, given the `legal` stops that were seen for it."""
    race, closed, spaces = story.record.position, timeline.closed(laid), timeline.pawns.spaces
    reach = race.reach(race.turn, card)
    made = {stop.pawn for stop in legal if closed < inf or spaces[stop.pawn] == stop.space}
    finished = max([laid.t, *(stop.t for stop in legal)]) if legal or not reach else inf
    for pawn, space in strays(timeline, story).items():
        play, moved = Play(race.turn, card, pawn, space), timeline.moved_at(pawn)
        at_fault = (
            made <= {pawn} if pawn in reach else moved > min(laid.t - ONE_TURN, timeline.opened(laid)) and not made
        )
        # Once the turn is done, it may be the next player who moves a pawn before showing a card.
        done = not reach or (space > race.spaces[pawn] and any(stop.pawn == pawn and stop.t < moved for stop in legal))
        next_players = moved - finished > LEFT_STANDING or (done and pawn.colour == race.left_of(race.turn))
        next_players = next_players or not (reach or _could_be_meant(race, card, pawn))
        # A hand that lays a card and moves a pawn may uncover the pawn first.
        if moved < closed - LAYING and at_fault and not next_players and race.breach(play):
            cost = 2 * UNUSUAL * (moved < laid.t - LAYING) + GUESS * _is_two_slips(race, play)
            # Another pawn, moved long before the card, is too little to accuse on, but may clear someone else.
            far_fetched = pawn not in reach and moved <= laid.t - ONE_TURN
            yield foul(timeline, story.costing(cost, strained=far_fetched), play, laid)


def _is_two_slips(race: Race, play: Play) -> bool:
    """Whether another player's pawn was moved, and in a way that the card would not have allowed its owner either."""
    if play.pawn is None or play.pawn.colour == play.player or race.box.cards[play.card].roars:
        return False
    return play.to not in race.reach(play.pawn.colour, play.card).get(play.pawn, ())


def _could_be_meant(race: Race, card: str, pawn: Pawn) -> bool:
    """Whether one slip would do to move this pawn for the card: of the animal or of the colour, but not of both."""
    face = race.box.cards[card]
    return pawn.colour == race.turn or pawn.animal is (Animal.LION if face.roars else face.animal)


def foul(timeline: Timeline, story: Story, play: Play, laid: Laid) -> Story:
    """Nothing is booked beyond a foul, even if the players go on."""
    race = story.record.position
    breach, reach = race.breach(play), race.reach(race.turn, play.card)
    assert breach
    later = len(timeline.cards_between(laid.t, inf))
    swept = timeline.pawns.swept_off(timeline.moved_at(play.pawn)) if play.pawn else set()
    others = (strays(timeline, story).keys() | swept) - {play.pawn, *race.eaten_by(play), *reach}
    # What was moved while the camera was blind may have been moved in a turn that it missed.
    unwatched = could_hide_turns(laid) and (later > 0 or not timeline.stops_of(play.pawn, laid.t + LAYING / 2))
    unexplained = max(len(others) - later, later - 2, int(unwatched))
    return replace(
        story.costing(FOUL + UNUSUAL * later + GUESS * unexplained),
        left=None,
        begun=Begun(play.card),
        foul=Foul(race.turn, breach, play),
        unexplained=unexplained,
        settled=timeline.pawns.beyond_doubt.issuperset([play.pawn] if play.pawn else reach),
    )

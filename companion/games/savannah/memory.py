"""What there is to remember in the memory variant: the order of the deck, and the sprints that have gone."""

from collections.abc import Collection, Iterator

from companion.games.coach import ComingDraw, Memory, Question, Quiz
from companion.games.game import PlayersChanged, Resynced
from companion.games.record import Record
from companion.games.savannah.rules.moves import DiscardsSet, Play, Recycled
from companion.games.savannah.rules.pieces import Animal
from companion.games.savannah.rules.position import Race
from companion.words import Phrase, Value

FEWEST_TO_COUNT = 4
"""Discards. With fewer, counting the sprints among them takes no memory."""


class SavannahMemory(Memory[Race]):
    def coming_draws(self, record: Record[Race], guessed: Collection[int]) -> list[ComingDraw]:
        return _deck_and_pile(record.then(*record.position.chores_due), guessed)[0]

    def quizzes(self, record: Record[Race], guessed: Collection[int]) -> list[Quiz]:
        race = record.position
        deck, pile = _deck_and_pile(record, guessed)
        # A player who has drawn already would take "next" to mean the card in their hand.
        return [] if not deck or race.cards.drawn else [*_what_comes_next(race, deck[0]), *_sprints_gone(race, pile)]


def _deck_and_pile(record: Record[Race], guessed: Collection[int]) -> tuple[list[ComingDraw], list[ComingDraw]]:
    """The pile is the latest discards, and a deck that was turned over unshuffled is those before them."""
    race = record.position
    if not race.options.memory or not any(isinstance(step, Recycled) for step in record.steps):
        return [], []
    # After a game was joined or the discards were set, more cards may lie there than the record has moves.
    discards = [ComingDraw(-1, None)] * (len(race.cards.deck) + len(race.cards.pile)) + _discards(record, guessed)
    turned_at = len(discards) - len(race.cards.pile)
    return discards[turned_at - len(race.cards.deck) : turned_at], discards[turned_at:]


def _discards(record: Record[Race], guessed: Collection[int]) -> list[ComingDraw]:
    """After a correction the moves no longer tell where each card lies, so nothing is sure until a new pile begins."""
    steps = record.steps
    sure_from = 0
    unsettling = Resynced | DiscardsSet | PlayersChanged
    if corrections := [index for index, step in enumerate(steps) if isinstance(step, unsettling)]:
        later = range(corrections[-1], len(steps))
        sure_from = next((index for index in later if isinstance(steps[index], Recycled)), len(steps))
    return [
        ComingDraw(index, None if index in guessed or index < sure_from else step.card)
        for index, step in enumerate(steps)
        if isinstance(step, Play)
    ]


def _what_comes_next(race: Race, draw: ComingDraw) -> Iterator[Quiz]:
    choices: dict[str, Value] = {name: race.box.cards[name].words for name in race.box.in_play(race.options)}
    if draw.card in choices:
        question = Question("next-card", Phrase("Which card comes off the deck in this turn?"), choices, of_pieces=True)
        yield Quiz(question, draw.card, Phrase('It is "{card}".', {"card": choices[draw.card]}), draw)


def _sprints_gone(race: Race, pile: list[ComingDraw]) -> Iterator[Quiz]:
    """A sprint is the gazelle's longest card."""
    copies, cards = race.box.in_play(race.options), race.box.cards
    runs = [name for name in copies if cards[name].animal is Animal.GAZELLE and not cards[name].grazes]
    if not runs or len(pile) < FEWEST_TO_COUNT or not all(discard.card for discard in pile):
        return
    sprint = max(runs, key=lambda name: cards[name].most)
    gone = sum(discard.card == sprint for discard in pile)
    if gone <= copies[sprint]:
        words = Phrase('How many sprints ("{card}") lie in the discards now?', {"card": cards[sprint].words})
        question = Question("sprints-gone", words, {str(count): count for count in range(copies[sprint] + 1)})
        yield Quiz(question, str(gone), Phrase("Sprints in the discards: {count}.", {"count": gone}))

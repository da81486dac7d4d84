"""Where the cards have got to that the referee only guessed."""

from collections.abc import Collection
from dataclasses import replace

from companion.games.record import Record
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.position import Race

GUESS = "?"


def guessed_cards(record: Record[Race], doubtful: Collection[int]) -> dict[str, list[int]]:
    """Their indices among the discards and the coming draws, found by playing again with those cards marked."""
    first = min(doubtful, default=len(record.steps))
    race = record.positions[first]
    for index, step in enumerate(record.steps[first:], first):
        race = race.after(replace(step, card=GUESS) if index in doubtful and isinstance(step, Play) else step)
    runs = {"pile": race.cards.pile, "coming": race.coming_draws}
    return {run: [index for index, card in enumerate(cards) if card == GUESS] for run, cards in runs.items()}

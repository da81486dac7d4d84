"""Moves as programs write them, and as players say them."""

from typing import Any

from pydantic import Field, StrictInt

from companion.errors import BadInputError
from companion.games.description import Data, seated_player
from companion.games.game import Notation
from companion.games.savannah.rules.moves import CardsShown, DiscardsSet, Play
from companion.games.savannah.rules.pieces import Animal, Pawn
from companion.games.savannah.rules.position import Race
from companion.validation import validated
from companion.words import Listed, Phrase, Player, Value


class WrittenPlay(Data):
    player: str
    card: str
    steps: StrictInt = Field(0, ge=-99, le=99)
    """Forward, or for a roar backwards."""
    target: str | None = None
    """Whose pawn moved, if not the player's own."""
    animal: Animal | None = None
    """Which animal moved, if not the one that the card moves: only a foul needs this."""


class WrittenDiscards(Data):
    pile: tuple[str, ...]


class WrittenCards(Data):
    hands: dict[str, tuple[str, ...]] = Field(min_length=1)


def read_hands(race: Race, fields: Notation) -> CardsShown:
    hands = validated(WrittenCards, fields, "hands").hands
    if any(len(hand) - race.box.hand not in (0, 1) for hand in hands.values()):
        sizes = {"count": race.box.hand, "more": race.box.hand + 1}
        raise BadInputError(Phrase("A hand has {count} cards, or {more} after its draw. Name them all.", sizes))
    return CardsShown.of({seated_player(race, who): [_card(race, name) for name in hands[who]] for who in hands})


def read_discards(race: Race, fields: Notation) -> DiscardsSet:
    pile = validated(WrittenDiscards, fields, "discards").pile
    if len(pile) > (most := len(race.cards.deck) + len(race.cards.pile)):
        raise BadInputError(Phrase("At most {count} cards can lie on the discards. Take some off.", {"count": most}))
    return DiscardsSet(tuple(_card(race, name) for name in pile))


def _card(race: Race, name: str) -> str:
    if name not in race.box.cards:
        gaps: dict[str, Value] = {"card": name, "cards": Listed(tuple(race.box.cards))}
        raise BadInputError(Phrase('The deck has no "{card}". Play {cards}.', gaps))
    return name


def read_play(race: Race, fields: Notation) -> Play:
    written = validated(WrittenPlay, fields, "move")
    player = seated_player(race, written.player)
    colour = seated_player(race, written.target or player)
    card = race.box.cards[_card(race, written.card)]
    if not written.steps:
        return Play(player, written.card)
    if card.roars and written.target is None:
        raise BadInputError(Phrase("A roar that moves a lion needs a target: the player whose lion goes back."))
    pawn = Pawn(colour, written.animal or (Animal.LION if card.roars else card.animal))
    return Play(player, written.card, pawn, race.spaces[pawn] + (-written.steps if card.roars else written.steps))


def write_play(before: Race, move: Play) -> Notation:
    fields: dict[str, Any] = {"player": move.player, "card": move.card, "steps": 0}
    if move.pawn:
        card = before.box.cards[move.card]
        forward = move.to - before.spaces[move.pawn]
        fields["steps"] = -forward if card.roars else forward
        if card.roars or move.pawn.colour != move.player:
            fields["target"] = move.pawn.colour
        if move.pawn.animal is not (Animal.LION if card.roars else card.animal):
            fields["animal"] = move.pawn.animal.value
    return fields


def tell_play(before: Race, move: Play) -> Phrase:
    card = before.box.cards[move.card]
    gaps: dict[str, Value] = {"player": Player(move.player)}
    if move.pawn is None:
        if card.roars:
            return Phrase("{player}'s hippo roars, but no lion goes back.", gaps)
        return Phrase("{player}'s gazelle grazes.", gaps) if card.grazes else Phrase("{player} moves nothing.", gaps)
    gaps |= {"pawn": move.pawn.words, "start": before.spaces[move.pawn], "end": move.to}
    if move.to >= before.box.cafe:
        return Phrase("{pawn} reaches the café!", gaps)
    if eaten := before.eaten_by(move):
        gaps["eaten"] = Listed(tuple(gazelle.words for gazelle in eaten), either=False)
        return Phrase("{pawn} goes from {start} to {end} and eats {eaten}.", gaps)
    if card.roars:
        return Phrase("{player}'s hippo roars {pawn} back from {start} to {end}.", gaps)
    return Phrase("{pawn} goes from {start} to {end}.", gaps)

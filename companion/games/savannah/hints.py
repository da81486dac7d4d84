"""Hints from the pawns and the card just turned over. They never look at the deck or under the top discard."""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.computer import InView
from companion.games.hint import Hint, advised
from companion.games.savannah.computer.danger import hunters
from companion.games.savannah.computer.decisions import WhichPlay
from companion.games.savannah.computer.reasons import named, reason_to_play
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.position import Race
from companion.words import Phrase, Value


def hints(race: Race, card: str | None) -> Iterator[Hint]:
    if race.over:
        return
    if card and card in race.box.cards and race.reach(race.turn, card):
        veiled = replace(race, cards=race.cards.veiled())
        play = advised(WhichPlay(veiled, InView({race.turn: (card,)})))[0]
        yield Hint(_recommending(race, play), (str(play.to),), play, card)
    hunted = {gazelle: lions for gazelle in race.spaces if (lions := hunters(race, gazelle))}
    for gazelle in sorted(hunted, key=lambda gazelle: gazelle.colour != race.turn):
        gaps: dict[str, Value] = {"gazelle": gazelle.words, "lions": named(hunted[gazelle])}
        words = Phrase("{gazelle} is within reach of {lions}.", gaps)
        yield Hint(words, (str(race.spaces[gazelle]),), piece=gazelle.name)
    if not hunted and not card:
        yield Hint(Phrase("No gazelle is within a lion's reach."))


def _recommending(race: Race, play: Play) -> Phrase:
    if play.to == race.box.cafe:
        return Phrase("Go all the way to the café, and win!")
    if eaten := race.eaten_by(play):
        return Phrase("Stop on {space}, and eat {eaten}.", {"space": play.to, "eaten": named(eaten)})
    gaps: dict[str, Value] = {"space": play.to, "reason": reason_to_play(race, play, [play.card])}
    if play.pawn and race.box.cards[play.card].roars:
        return Phrase("Send {lion} back to {space}. {reason}", {**gaps, "lion": play.pawn.words})
    return Phrase("Stop on {space}. {reason}", gaps)

"""The computer's seat at Savannah Café."""

from dataclasses import replace
from random import Random

from companion.games.computer import Computer, Draw, InView, Suggestion
from companion.games.levels import Level, chosen
from companion.games.savannah.computer.decisions import WhichDraw, WhichPlay
from companion.games.savannah.computer.reasons import reason_to_draw, reason_to_play
from companion.games.savannah.notation import tell_play
from companion.games.savannah.rules.position import Race
from companion.words import Phrase, Player, Value

BACK_WORDS = {
    "back-gazelle": Phrase("a gazelle card"),
    "back-lion": Phrase("a lion card"),
    "back-hippo": Phrase("a hippo card"),
}


class SavannahComputer(Computer[Race]):
    def suggestion(self, position: Race, in_view: InView, level: Level, seed: int) -> Suggestion | None:
        """With the hand as it lies between turns, a `Draw`; with one card more, a `Play`."""
        hand = in_view.hands.get(position.turn, ())
        extra = len(hand) - position.box.hand
        if position.over or extra not in (0, 1) or not set(hand) <= position.box.cards.keys():
            return None
        race = position if level.remembers else replace(position, cards=position.cards.veiled())
        if extra:
            play = chosen(WhichPlay(race, in_view), race, level, Random(seed))
            return Suggestion(play, tell_play(race, play), reason_to_play(race, play, hand))
        draw = chosen(WhichDraw(race, in_view), race, level, Random(seed))
        return Suggestion(draw, _tell_draw(race, draw), reason_to_draw(race, draw))


def _tell_draw(race: Race, draw: Draw) -> Phrase:
    gaps: dict[str, Value] = {"player": Player(race.turn)}
    if draw.rival is None:
        return Phrase("{player} keeps the deck's card.", gaps)
    gaps["rival"] = Player(draw.rival)
    if draw.card in race.box.cards:
        gaps["card"] = Phrase('the card "{card}"', {"card": race.box.cards[draw.card].words})
    else:
        gaps["card"] = BACK_WORDS.get(draw.card or "", Phrase("any card"))
    return Phrase("{player} gives the deck's card to {rival}, and takes {card} for it.", gaps)

"""The computer's seat at Savannah Café."""

from dataclasses import replace
from random import Random

from companion.games.computer import Computer, Draw, InView, Suggestion
from companion.games.levels import Level, chosen
from companion.games.savannah.computer.decisions import WhichDraw, WhichPlay
from companion.games.savannah.computer.reasons import reason_to_draw, reason_to_play
from companion.games.savannah.rules.moves import CardsShown, Play
from companion.games.savannah.rules.pieces import BACK_WORDS
from companion.games.savannah.rules.position import Race
from companion.games.touch import Offer, Tap, Taps
from companion.words import Phrase, Player, Value


class SavannahComputer(Computer[Race]):
    def hand(self, position: Race, player: str) -> tuple[str, ...] | None:
        return position.open_hands.get(player)

    def asking(self, position: Race, in_view: InView, draw: Draw | None, taps: Taps) -> Offer:
        player, kinds = position.turn, position.box.in_play(position.options)
        gaps: dict[str, Value] = {"player": Player(player)}
        if draw:
            held, size = in_view.hands[player], position.box.hand + 1
            prompt = Phrase("Lay the new card face up beside the others. Which is it?")
            if draw.rival and draw.card and draw.card in position.open_hands.get(draw.rival, ()):
                return _swapping_open_cards(position, held, draw.rival, draw.card)
        else:
            size = max(position.box.hand, 1)
            held = tuple(card for card in taps if card in kinds)[: size - 1]
            gaps |= {"number": len(held) + 1, "count": size}
            prompt = Phrase("Lay {player}'s cards face up, in a row. Which is card {number} of {count}?", gaps)
        is_last = len(held) + 1 == size
        cards = {
            card: Tap((*held, card), CardsShown.of({player: (*held, card)}) if is_last else None) for card in kinds
        }
        return Offer(prompt, cards, chosen=() if draw else held)

    def suggestion(self, position: Race, in_view: InView, level: Level, seed: int) -> Suggestion | None:
        """With the hand as it lies between turns, a `Draw`; with one card more, a `Play`."""
        hand = in_view.hands.get(position.turn, ())
        extra = len(hand) - position.box.hand
        if position.over or extra not in (0, 1) or not set(hand) <= position.box.cards.keys():
            return None
        race = position if level.remembers else replace(position, cards=position.cards.veiled())
        if extra:
            play = chosen(WhichPlay(race, in_view), race, level, Random(seed))
            return Suggestion(play, _tell_play(race, play), reason_to_play(race, play, hand))
        draw = chosen(WhichDraw(race, in_view), race, level, Random(seed))
        return Suggestion(draw, _tell_draw(race, draw), reason_to_draw(race, draw))


def _swapping_open_cards(race: Race, held: tuple[str, ...], rival: str, taken: str) -> Offer:
    """The card that is taken is known, so what is left to tell is the one that the rival gets for it."""
    kept = [*race.open_hands[rival]]
    kept.remove(taken)
    cards = {
        card: Tap(step=CardsShown.of({race.turn: (*held, taken), rival: (*kept, card)}))
        for card in race.box.in_play(race.options)
    }
    return Offer(Phrase("Which card does {rival} get from the deck?", {"rival": Player(rival)}), cards)


def _tell_play(race: Race, play: Play) -> Phrase:
    gaps: dict[str, Value] = {"player": Player(play.player), "card": race.box.cards[play.card].words}
    return Phrase('{player} plays "{card}".', gaps)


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

"""A turn by touch: the card, for a roar the lion, then the space."""

from collections.abc import Collection, Mapping

from companion.games.savannah.rules.moves import CardsShown, DiscardsSet, Play, Recycled
from companion.games.savannah.rules.pieces import BACK_WORDS, Pawn
from companion.games.savannah.rules.position import Race
from companion.games.touch import Offer, Row, Tap, Taps, Touch, hand_row
from companion.words import Phrase, Player, Value


class SavannahTouch(Touch[Race]):
    def offer(self, position: Race, taps: Taps) -> Offer:
        if position.over:
            return Offer()
        cards = {card: _turning(position, card) for card in position.box.in_play(position.options)}
        if not taps or taps[0] not in cards:
            early = position.cards.may_recycle and not position.cards.must_recycle
            buttons = (Tap(step=Recycled(), words=Phrase("We have turned the pile over")),) if early else ()
            return Offer(Phrase("Tap the card that you turned over."), cards, buttons=buttons)
        card = taps[0]
        pawns = list(position.reach(position.turn, card))
        lions = tuple(Tap((card, pawn.name), words=pawn.words) for pawn in pawns) if len(pawns) > 1 else ()
        pawn = next((pawn for pawn in pawns if not lions or pawn.name in taps), None)
        if pawn is None:
            prompt = Phrase("Whose lion goes back?") if lions else None
            return Offer(prompt, cards, buttons=lions, chosen=(card,))
        places = {str(play.to): Tap(taps, play) for play in position.plays(card) if play.pawn == pawn}
        return Offer(Phrase("Tap where {pawn} stops.", {"pawn": pawn.words}), cards, places, lions, (card,))

    def rows(self, position: Race) -> Mapping[str, Row]:
        cards, kinds = position.cards, position.box.in_play(position.options)
        pile, most = tuple(filter(None, cards.pile)), len(cards.deck) + len(cards.pile)
        hands = {hand_row(player): _hand(position, player) for player in position.players}
        return {"discards": Row(Phrase("Discards, oldest first"), pile, kinds, most, DiscardsSet), **hands}

    def taps_of(self, move: Play) -> Taps:
        return (move.card, move.pawn.name) if move.pawn else (move.card,)

    def places_of(self, move: Play) -> Collection[str]:
        return (str(move.to),) if move.pawn else ()

    def piece_words(self, position: Race, piece: str) -> Value:
        if piece in BACK_WORDS:
            return BACK_WORDS[piece]
        return position.box.cards[piece].words if piece in position.box.cards else Pawn.named(piece).words

    def place_words(self, position: Race, place: str) -> Value:
        return Phrase("The café") if place == str(position.box.cafe) else Phrase("Space {space}", {"space": place})


def _hand(race: Race, player: str) -> Row:
    title, kinds = Phrase("{player}'s cards", {"player": Player(player)}), race.box.in_play(race.options)
    held = race.open_hands.get(player, ())
    return Row(title, held, kinds, race.box.hand + 1, lambda cards: CardsShown.of({player: cards}))


def _turning(race: Race, card: str) -> Tap:
    """A card that leaves no choice is the whole turn."""
    plays = race.plays(card)
    return Tap((card,), plays[0] if len(plays) == 1 else None)

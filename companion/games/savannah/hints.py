"""Hints from the pawns and the card just turned over. They never look at the deck or the discards."""

from collections.abc import Iterator

from companion.games.hint import Hint
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Animal, Pawn
from companion.games.savannah.rules.position import Race
from companion.words import Listed, Phrase, Value


def hints(race: Race, card: str | None) -> Iterator[Hint]:
    if race.over:
        return
    if card and card in race.box.cards and race.reach(race.turn, card):
        play, why = _best(race, card)
        yield Hint(why, (str(play.to),), play, card)
    hunted = {gazelle: lions for gazelle in race.spaces if (lions := hunters(race, gazelle))}
    for gazelle in sorted(hunted, key=lambda gazelle: gazelle.colour != race.turn):
        lions_words = Listed(tuple(lion.words for lion in hunted[gazelle]), either=False)
        words = Phrase("{gazelle} is within reach of {lions}.", {"gazelle": gazelle.words, "lions": lions_words})
        yield Hint(words, (str(race.spaces[gazelle]),), piece=gazelle.name)
    if not hunted and not card:
        yield Hint(Phrase("No gazelle is within a lion's reach."))


def hunters(race: Race, pawn: Pawn) -> list[Pawn]:
    """The lions that some card of this game would let eat the pawn."""
    cards = [card for card in race.box.in_play(race.options) if race.box.cards[card].animal is Animal.LION]
    plays = (
        Play(player, card, lion, space)
        for player in race.players
        for card in cards
        for lion, spaces in race.reach(player, card).items()
        for space in spaces
    )
    return list(dict.fromkeys(play.pawn for play in plays if play.pawn and pawn in race.eaten_by(play)))


def _best(race: Race, card: str) -> tuple[Play, Phrase]:
    plays = race.plays(card)
    if race.box.cards[card].roars:
        return _best_roar(race, plays)
    furthest = plays[-1]
    if furthest.to == race.box.cafe:
        return furthest, Phrase("Go all the way to the café, and win!")
    if meals := [play for play in plays if race.eaten_by(play)]:
        meal = max(meals, key=lambda play: play.to * len(race.eaten_by(play)))
        eaten = Listed(tuple(gazelle.words for gazelle in race.eaten_by(meal)), either=False)
        return meal, Phrase("Stop on {space}, and eat {eaten}.", {"space": meal.to, "eaten": eaten})
    if race.box.cards[card].animal is Animal.GAZELLE and (safe := [play for play in plays if _is_safe(race, play)]):
        return safe[-1], Phrase("Stop on {space}: the furthest that no lion can reach.", {"space": safe[-1].to})
    return furthest, Phrase("Stop on {space}: as far as this card goes.", {"space": furthest.to})


def _best_roar(race: Race, plays: list[Play]) -> tuple[Play, Phrase]:
    def worth(play: Play) -> tuple[bool, int, int]:
        assert play.pawn
        return _is_safe(race, play), race.spaces[play.pawn], -play.to

    best = max(plays, key=worth)
    assert best.pawn
    gaps: dict[str, Value] = {"lion": best.pawn.words, "space": best.to}
    if _is_safe(race, best) and hunters(race, Pawn(race.turn, Animal.GAZELLE)):
        return best, Phrase("Send {lion} back to {space}: your gazelle is then out of reach.", gaps)
    if best != max(plays, key=lambda play: worth(play)[1:]):
        return best, Phrase("Send {lion} back to {space}: your gazelle stays out of reach.", gaps)
    return best, Phrase("Send {lion} back to {space}: no rival's lion is further ahead.", gaps)


def _is_safe(race: Race, play: Play) -> bool:
    return not hunters(race.after(play), Pawn(play.player, Animal.GAZELLE))

"""The players' corrections, as the story tells them."""

from collections.abc import Iterable
from functools import reduce

from companion.games.game import PlayersChanged, Position, Resynced, ScoresSet
from companion.words import Listed, Phrase, Player, Value


def correction_words(before: Position, step: Resynced | ScoresSet | PlayersChanged) -> Phrase:
    if isinstance(step, PlayersChanged):
        return _lineup_words(before.players, step.players)
    if isinstance(step, ScoresSet):
        return Phrase("The players set the scores: {scores}.", {"scores": _each(step.scores)})
    if gains := [(player, f"{points:+}") for player, points in step.earned if points]:
        return Phrase("The players correct the board, which scores: {gains}.", {"gains": _each(gains)})
    return Phrase("The players correct the board.")


def _each(points: Iterable[tuple[str, Value]]) -> Listed:
    pairs = (Phrase("{first} {then}", {"first": Player(player), "then": number}) for player, number in points)
    return Listed(tuple(pairs), either=False)


def _lineup_words(old: tuple[str, ...], new: tuple[str, ...]) -> Phrase:
    news = [Phrase("{player} leaves the game.", {"player": Player(one)}) for one in old if one not in new]
    news += [Phrase("{player} joins the game.", {"player": Player(one)}) for one in new if one not in old]
    if [one for one in old if one in new] != [one for one in new if one in old]:
        news.append(Phrase("The order is now {players}.", {"players": Listed(tuple(map(Player, new)), either=False)}))
    return reduce(lambda first, then: Phrase("{first} {then}", {"first": first, "then": then}), news)

"""The games that can be played. This is the only shared module that names one."""

from typing import Any

from companion.errors import BadInputError
from companion.games.description import Game
from companion.games.international.game import CafeInternational
from companion.games.savannah.game import SavannahCafe
from companion.words import Listed, Phrase

GAMES: dict[str, Game[Any]] = {game.key: game for game in (SavannahCafe(), CafeInternational())}


def game_called(key: str) -> Game[Any]:
    if key not in GAMES:
        raise BadInputError(
            Phrase('There is no game called "{key}". Choose {games}.', {"key": key, "games": Listed(tuple(GAMES))})
        )
    return GAMES[key]

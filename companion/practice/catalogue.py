"""The games that have a practice box. This is the only shared module of the simulator that names one."""

from typing import Any

from companion.practice.international.players import CafePlayers
from companion.practice.players import Players
from companion.practice.savannah.players import SavannahPlayers

_ALL: tuple[type[Players[Any, Any]], ...] = (SavannahPlayers, CafePlayers)
PLAYERS = {players.game.key: players for players in _ALL}

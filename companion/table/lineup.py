"""Changing who plays, in what order and under what names, while a game is on."""

from companion.errors import BadInputError
from companion.games.description import check_players, seated_player
from companion.games.game import PlayersChanged, is_aside
from companion.storage.match import Event, Match
from companion.table.commands import ChangePlayers
from companion.words import Phrase


def players_changed(match: Match, command: ChangePlayers) -> list[Event]:
    players = match.position.players if command.players is None else command.players
    events = _reseated(match, players) if players != match.position.players else []
    names = {player: name for player, name in command.names.items() if name != match.setup.names.get(player, "")}
    events += [Event("renamed", {"names": names})] if names else []
    if (seats := _computers_seats(match, command, players)) != match.chosen.computer:
        events.append(Event("setup", {"computer": seats}))
    changed = match.after(events)
    for player in (*command.names, *command.computer):
        seated_player(changed.position, player)
    changed.present_setup.checked(None).check_new()
    return events


def _computers_seats(match: Match, command: ChangePlayers, players: tuple[str, ...]) -> dict[str, str]:
    """A seat that it has left is kept in mind, in case that is undone. A late-comer to that seat is a person."""
    newcomers = dict.fromkeys(set(players) - set(match.position.players), "")
    return {player: level for player, level in (match.chosen.computer | newcomers | command.computer).items() if level}


def _reseated(match: Match, players: tuple[str, ...]) -> list[Event]:
    check_players(players)
    if match.position.over:
        raise BadInputError(Phrase("The game is over, so only the names can change."))
    if all(map(is_aside, match.record.steps)):
        return [Event("setup", {"players": list(players)})]
    if not match.game.players_may_change:
        raise BadInputError(Phrase("In this game, the players cannot change once it has begun."))
    step = PlayersChanged(players)
    if match.position.after(step).over:
        raise BadInputError(Phrase("Too little is left to deal to one more player. Let them join the next game."))
    return match.played(step)

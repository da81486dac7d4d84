"""The players say how things stand: the board, a game that is joined in the middle, or the scores."""

from collections.abc import Mapping
from dataclasses import replace

from companion.errors import BadInputError
from companion.games.description import seated_player
from companion.games.game import Adopted, Joined, Layout, Position, Resynced, ScoresSet
from companion.storage.match import Event, Match
from companion.table.commands import Resync, SetScores
from companion.validation import validated
from companion.words import Phrase


def resynced(match: Match, command: Resync, seen: Layout) -> Resynced:
    """`seen` is the board as the camera has it, if it differs from the record."""
    position = match.position
    turn = seated_player(position, command.turn or position.turn)
    if command.board is None and not (command.joined and seen):
        raise BadInputError(Phrase("Say what lies on the board."))
    if command.card and not command.joined:
        raise BadInputError(Phrase("A top card can only be given when a game is joined."))
    board = position.after(Resynced(_pieces(seen), turn)).layout if command.board is None else command.board
    step = Resynced(_pieces(board), turn)
    _check_board(match, step)
    if command.joined:
        return _joined(match, step, command.card)
    if command.adopted:
        return Adopted(step.pieces, turn)
    earned = match.game.points_missed(position, board, command.turn) if command.earned is None else command.earned
    return replace(step, earned=_points(position, earned) if earned else ())


def scores_set(match: Match, command: SetScores) -> list[Event]:
    step = ScoresSet(_points(match.position, command.scores))
    return match.played(step) if match.position.after(step) != match.position else []


def lying(position: Position) -> set[tuple[str, str]]:
    """Each piece on the board, as its place and its name."""
    return set(_pieces(position.layout))


def _pieces(board: Layout) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((place, piece) for place, there in board.items() for piece in there))


def _points(position: Position, points: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    if position.scores is None:
        raise BadInputError(Phrase("This game has no scores."))
    return tuple((seated_player(position, player), number) for player, number in points.items())


def _check_board(match: Match, step: Resynced) -> None:
    game, box = match.game, validated(match.game.box, match.setup.box, "box")
    for place, piece in step.pieces:
        if place not in game.places(box) or piece not in game.pieces(box, match.setup.players):
            gaps = {"piece": piece, "place": place}
            raise BadInputError(Phrase('In this game "{piece}" cannot lie on "{place}". Correct the board.', gaps))
    corrected = match.position.after(step)
    if not corrected.possible:
        raise BadInputError(Phrase("No game can come to that board. Correct it."))
    if _pieces(corrected.layout) != step.pieces:
        raise BadInputError(Phrase("That board cannot be: a piece is missing, there twice, or on top of another."))


def _joined(match: Match, board: Resynced, card: str | None) -> Joined:
    if not match.may_be_joined:
        raise BadInputError(Phrase("This game has begun already. Correct the board instead, or start a new game."))
    if card and card not in match.game.appearance.odds(match.position):
        raise BadInputError(Phrase('This game has no card "{card}".', {"card": card}))
    return Joined(board.pieces, board.turn, card or None)

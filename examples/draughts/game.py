"""Draughts as the companion needs it: how a move shows on the table, and how it is written and told."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from companion.games.appearance import Appearance, Arrival
from companion.games.description import Data, Game, no_such_event, seated_player
from companion.games.game import Notation, Step
from companion.validation import validated
from companion.words import Phrase, Player, Value
from examples.draughts.rules import DARK_SQUARES, Advance, Board, Square

Place = Annotated[str, Field(pattern=r"^r[0-7]c[0-7]$")]


class BoardAppearance(Appearance[Board]):
    def pieces(self, position: Board) -> tuple[str, ...]:
        return position.players

    def moves(self, position: Board, player: str, card: str | None, arrivals: Sequence[Arrival]) -> list[Advance]:
        """A disc that shows on a square may have come from any of its owner's."""
        [arrival] = arrivals
        starts = [square for square, disc in position.discs.items() if disc.owner == player == arrival.piece]
        return [move for start in starts for move in advances(position, player, start, Square.named(arrival.place))]

    def put(self, position: Board, piece: str, place: str) -> Phrase:
        return Phrase("Put one of {player}'s discs on the marked square.", {"player": Player(piece)})


def advances(board: Board, player: str, start: Square, end: Square) -> list[Advance]:
    """The legal ways between two squares, or else the foul of going straight there."""
    legal = [move for move in board.legal_moves() if (move.player, move.start, move.end) == (player, start, end)]
    return legal or [Advance(player, start, end)]


class Written(Data):
    player: str
    start: Place = Field(alias="from")
    end: Place = Field(alias="to")


class Draughts(Game[Board]):
    key = "draughts"
    title = "Draughts"
    steps: ClassVar = {"advance": Advance}
    appearance = BoardAppearance()

    def start(self, players: tuple[str, ...], options: Data, box: Data) -> Board:
        return Board.start(players)

    def places(self, box: Data) -> list[str]:
        return [square.name for square in DARK_SQUARES]

    def pieces(self, box: Data, players: Sequence[str]) -> Sequence[str]:
        return players

    def read(self, position: Board, event: str, fields: Notation) -> Step:
        if event != "move":
            raise no_such_event(event)
        written = validated(Written, fields, "move")
        player = seated_player(position, written.player)
        return advances(position, player, Square.named(written.start), Square.named(written.end))[0]

    def write(self, before: Board, step: Advance) -> Notation:
        return {"event": "move", "player": step.player, "from": step.start.name, "to": step.end.name}

    def tell(self, before: Board, step: Advance) -> Phrase:
        gaps: dict[str, Value] = {"player": Player(step.player), "start": step.start.name, "end": step.end.name}
        gaps["taken"] = len(step.taken)
        if step.taken:
            return Phrase("{player} jumps from {start} to {end}, and takes {taken}.", gaps)
        return Phrase("{player} moves from {start} to {end}.", gaps)

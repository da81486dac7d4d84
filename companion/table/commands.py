"""What players can ask of the table. docs/http.md gives the route of each."""

from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt

from companion.games.description import Data
from companion.storage.setup import Corners, Name, Setup

Count = Annotated[StrictInt, Field(ge=0, lt=2**63)]
Points = Annotated[StrictInt, Field(ge=-9999, le=9999)]


class Command(Data):
    revision: Count | None = None
    """The one that the sender saw. If the game has changed since, the command is refused."""


class NewGame(Command):
    """The game that is on the table is kept, and can be reopened."""

    setup: Setup


class Rematch(Command):
    pass


class Reopen(Command):
    id: Count


class DeleteGame(Command):
    id: Count


class DismissNotices(Command):
    pass


class Enter(Command):
    """A move or a chore by touch, in the public notation."""

    event: str = "move"
    fields: dict[str, Any] = Field(default_factory=dict)
    allow: StrictBool = False
    """Book it even if it is a foul."""


class Done(Command):
    """The turn that the camera sees is all that the player will do."""


class Undo(Command):
    pass


class Redo(Command):
    pass


class AllowFoul(Command):
    pass


class PutBack(Command):
    """Leave the foul that was called, and list what to put where."""


class Answer(Command):
    choice: Count


class Amend(Command):
    """Replace the step with this index by a move, or with no move remove it; or insert a move before it."""

    step: Count
    move: dict[str, Any] | None = None
    insert: StrictBool = False
    allow: StrictBool = False
    pass_along: StrictBool = False
    """Give each later move to the player whose turn it then is."""
    claim_turn: StrictBool = False
    """If it was not the turn of the move's player, it becomes theirs first."""


class Resync(Command):
    """Take this as the board."""

    board: dict[str, tuple[str, ...]] | None = None
    turn: str | None = None
    earned: dict[str, Points] | None = None
    """What the new pieces were worth. Left out, it is worked out as far as can be."""
    joined: StrictBool = False
    """The game is under way, and what went before is unknown. The board and the card default to those seen."""
    card: str | None = None
    adopted: StrictBool = False
    """As the referee does when it carries on by itself, so that an export can be posted back."""


class SetScores(Command):
    scores: dict[str, Points] = Field(min_length=1)


class ChangePlayers(Command):
    players: tuple[str, ...] | None = None
    names: dict[str, Name] = Field(default_factory=dict)
    """Only those that change. An empty one goes back to the colour."""
    computer: dict[str, str] = Field(default_factory=dict)
    """Only the seats that change, each with its level. An empty one goes back to a person."""


class SetRule(Command):
    """Take up one of the game's house rules, or decline it."""

    option: str
    adopt: StrictBool = True


class MergeNames(Command):
    """In every stored game, one name becomes another."""

    name: Annotated[str, Field(max_length=100)]
    into: Name


class ClaimTurn(Command):
    player: str


class Pause(Command):
    paused: StrictBool = True


class UseCamera(Command):
    on: StrictBool


class KeepSecret(Command):
    secret: StrictBool


class GiveHints(Command):
    players: tuple[str, ...]


class TakePeek(Command):
    """The player on turn spends a peek at the coming draws."""


class AnswerCoach(Command):
    kind: str
    """That of the question that the player saw."""
    answer: str | StrictInt


class Aim(Command):
    """Move the zones, or take another edition. With neither, load the edition again after it was taught anew."""

    zones: dict[str, Corners] | None = None
    zones_in_pixels: StrictBool = False
    edition: str | None = None


class Confirm(Command):
    """The panel's button: carry on after a pause, agree with a question's first choice, or be done."""

"""What one device has tapped so far. The page sends it along with each refresh, so the server keeps nothing."""

import json
from typing import Any, Self

from pydantic import Field, ValidationError

from companion.games.description import Data
from companion.games.game import Move, Step
from companion.table.commands import Count
from companion.table.view import MatchView
from web.api.routes import route_of

Attributes = dict[str, str]
"""Those that make an element do something when it is tapped."""


class Picks(Data):
    game: int | None = None
    revision: int | None = None
    taps: tuple[str, ...] = Field(default=(), max_length=20)
    overruling: bool = False
    """Another move is tapped in than the one that the computer asks for."""

    step: Count | None = None
    """The index of the step that is being corrected, or before which one is inserted."""
    past: int | None = None
    """That step's checksum among the view's `pasts` when it was picked."""
    lapsed: bool = False
    """A correction was open, but its move has been changed or moved since."""
    insert: bool = False
    remove: bool = False
    afresh: bool = False
    """The correction does not start from the move as it stands."""
    move: dict[str, Any] | None = None
    """The correction that is being previewed."""
    whose: str | None = None
    """The player of the move that is inserted, if not the one whose turn it was."""
    pass_along: bool | None = None
    """Whether the later moves go to the players whose turns they become. None until someone has said."""

    row: str | None = None
    """The name of the row of cards or tiles that is being set right."""
    pieces: tuple[str, ...] | None = Field(default=None, max_length=200)
    """What it has become so far, with "" for a gap."""

    mending: bool = False
    """The board is being corrected."""
    joining: bool = False
    """And it is that of a game that was under way before the referee came."""
    edits: tuple[tuple[str, str], ...] = Field(default=(), max_length=200)
    """Places, each with the piece that is put there, or with "" if it is cleared."""
    place: str | None = None
    turn: str | None = None

    @classmethod
    def still_valid(cls, sent: str, match: MatchView, revision: int) -> Self:
        """Half a turn lapses when the game moves on. A correction outlasts that, since the others may play on."""
        fresh = cls(game=match.id, revision=revision)
        try:
            picks = cls.model_validate_json(sent)
        except ValidationError:
            return fresh
        if picks.game != match.id:
            return fresh
        if picks.step is None:
            return picks if picks.mending or picks.revision == revision else fresh
        past = match.pasts[picks.step] if picks.step < len(match.pasts) else None
        if picks.revision == revision or (past is not None and past == picks.past):
            return picks.model_copy(update={"past": past})
        return fresh.model_copy(update={"lapsed": True})

    def but(self, **changes: object) -> Attributes:
        return {
            "data-pick": self.model_copy(update={"lapsed": False, **changes}).model_dump_json(exclude_defaults=True)
        }

    def only(self, **picks: object) -> Attributes:
        return Picks(game=self.game, revision=self.revision).but(**picks)


def sending(route: str, **fields: object) -> Attributes:
    return {"data-send": f"/api/{route}", "data-fields": json.dumps(fields)}


def entering(match: MatchView, step: Step) -> Attributes:
    """A game offers a foul only where the players overrule what the camera read, so that is sent as allowed."""
    fields = dict(match.game.notation(match.position, step))
    overruled = isinstance(step, Move) and match.position.breach(step) is not None
    return sending(route_of(fields.pop("event")), **fields, allow=overruled)

"""Where the guests are: at the tables, at the bar, or in a hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.games.international.rules.box import CafeBox
from companion.games.international.rules.hand import Hand
from companion.games.international.rules.options import CafeOptions
from companion.games.international.rules.room import Room


@dataclass(frozen=True, kw_only=True)
class Guests:
    room: Room
    hands: Mapping[str, Hand]
    bar: Mapping[str, str] = field(default_factory=dict)
    """The tile on each stool that is taken."""
    seated_by: Mapping[str, str] = field(default_factory=dict)
    first_turn: bool = True

    @property
    def box(self) -> CafeBox:
        return self.room.box

    @property
    def options(self) -> CafeOptions:
        return self.room.options

    @property
    def next_stool(self) -> str | None:
        return next((stool.place for stool in self.box.stools if stool.place not in self.bar), None)

"""The two rule sets, and the single rules in which they differ, since families mix them."""

from collections.abc import Mapping
from typing import Literal

from pydantic import model_validator

from companion.games.description import Data

PUBLISHED = (
    "two_guests",
    "must_score",
    "joker_gender",
    "joker_one_nation",
    "always_double",
    "shrink_per_table",
    "costly_joker",
)
"""The rules that are on in the published set and off in the simple one."""


class CafeOptions(Data):
    rules: Literal["simple", "published"] = "simple"
    two_guests: bool = False
    must_score: bool = False
    joker_gender: bool = False
    joker_one_nation: bool = False
    always_double: bool = False
    shrink_per_table: bool = False
    costly_joker: bool = False
    last_resort: bool = False

    @model_validator(mode="before")
    @classmethod
    def _follow_the_set(cls, chosen: object) -> object:
        if isinstance(chosen, Mapping) and chosen.get("rules") == "published":
            return {**dict.fromkeys(PUBLISHED, True), **chosen}
        return chosen

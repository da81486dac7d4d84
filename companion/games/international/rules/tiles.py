"""The guests. A tile is its name: `IT-m`, `IT-w`, `joker-m`."""

from companion.words import Country, Phrase, Value

JOKER = "joker"
MAN, WOMAN = "m", "w"

NATIONS = {
    "CF": Phrase("Central African Republic"),
    "CN": Phrase("China"),
    "CU": Phrase("Cuba"),
    "DE": Phrase("Germany"),
    "ES": Phrase("Spain"),
    "FR": Phrase("France"),
    "GB": Phrase("United Kingdom"),
    "IN": Phrase("India"),
    "IT": Phrase("Italy"),
    "RU": Phrase("Russia"),
    "TR": Phrase("Turkey"),
    "US": Phrase("United States"),
}


def nation_of(tile: str) -> str:
    return tile[:-2]


def gender_of(tile: str) -> str:
    return tile[-1]


def is_joker(tile: str) -> bool:
    return nation_of(tile) == JOKER


def nation_words(nation: str) -> Value:
    """A family's box may have a nation that ours has not."""
    return NATIONS.get(nation) or Country(nation)


def tile_words(tile: str) -> Phrase:
    if is_joker(tile):
        return Phrase("a joker")
    nation = {"nation": nation_words(nation_of(tile))}
    return Phrase("a man ({nation})", nation) if gender_of(tile) == MAN else Phrase("a woman ({nation})", nation)

"""Everything that can go wrong in an evening. Each can be switched on alone."""

from enum import StrEnum
from random import Random

from companion.errors import BadInputError


class Mishap(StrEnum):
    # Of the box and the room: these last the whole game.
    UPRIGHT_PAWNS = "upright-pawns"
    WOODEN_ANIMALS = "wooden-animals"
    DRIFTED_COLOURS = "drifted-colours"
    CREAM_ON_WHITE = "cream-on-white"
    FOLD = "fold"
    SHINING_SLEEVES = "shining-sleeves"
    DARK_ON_DARK = "dark-on-dark"
    POOR_CAMERA = "poor-camera"
    FLICKER = "flicker"
    GLARE = "glare"
    LEDS = "leds"
    NO_PAUSE = "no-pause"
    CREEPING_PILE = "creeping-pile"
    # A family's habits, which last too.
    CARD_IN_FRONT = "card-in-front"
    NEAT_PILE = "neat-pile"
    LATE_DRAW = "late-draw"
    # Of a turn.
    FOUL = "foul"
    PLAYING_ON = "playing-on"
    SKIPPED_PLAYER = "skipped-player"
    SPARED_GAZELLE = "spared-gazelle"
    TOYING = "toying"
    TAKE_BACK = "take-back"
    SECOND_THOUGHTS = "second-thoughts"
    LONG_THINK = "long-think"
    COUNTING = "counting"
    PAWN_BEFORE_CARD = "pawn-before-card"
    LATE_GAZELLE = "late-gazelle"
    STACKED_DISCS = "stacked-discs"
    FALLEN_PAWN = "fallen-pawn"
    HIDDEN_TURNS = "hidden-turns"
    # Between turns.
    WRONG_START = "wrong-start"
    RESTING_HAND = "resting-hand"
    STRAIGHTENING = "straightening"
    MUG = "mug"
    BUMPED_BOARD = "bumped-board"
    KNOCKED_CAMERA = "knocked-camera"
    LAMP = "lamp"
    LIGHTS_OFF = "lights-off"
    BAD_FRAMES = "bad-frames"
    SCATTERED = "scattered"


Mishaps = frozenset[Mishap]

CALM: Mishaps = frozenset()
FAMILY: Mishaps = frozenset(
    {
        Mishap.FOUL,
        Mishap.TAKE_BACK,
        Mishap.SECOND_THOUGHTS,
        Mishap.LONG_THINK,
        Mishap.COUNTING,
        Mishap.PAWN_BEFORE_CARD,
        Mishap.LATE_GAZELLE,
        Mishap.STACKED_DISCS,
        Mishap.RESTING_HAND,
        Mishap.STRAIGHTENING,
        Mishap.MUG,
        Mishap.BUMPED_BOARD,
        Mishap.LAMP,
    }
)
EVENING: Mishaps = frozenset(Mishap) - {Mishap.WOODEN_ANIMALS}
"""A box has one kind of pawn, so wooden animals are asked for by name."""
LASTING: Mishaps = frozenset(list(Mishap)[: list(Mishap).index(Mishap.FOUL)]) | {Mishap.FALLEN_PAWN}
"""Of the box, the room and the family. A pawn can only fall in a box of upright ones."""
HABITS: Mishaps = frozenset(
    {
        Mishap.CARD_IN_FRONT,
        Mishap.NEAT_PILE,
        Mishap.LATE_DRAW,
        Mishap.PLAYING_ON,
        Mishap.SKIPPED_PLAYER,
        Mishap.SPARED_GAZELLE,
        Mishap.TOYING,
    }
)
PRESETS = {"calm": CALM, "family": FAMILY, "habits": HABITS, "evening": EVENING}


def mishaps_named(words: str) -> Mishaps:
    """Reads presets and single mishaps, as in "family,glare". A minus takes one away: "evening,-upright-pawns"."""
    known = PRESETS | {mishap.value: frozenset({mishap}) for mishap in Mishap}
    chosen = CALM
    for word in words.lower().replace(",", " ").split():
        if (named := known.get(word.removeprefix("-"))) is None:
            raise BadInputError(f"There is no mishap called {word!r}. Choose from: {', '.join(known)}.")
        chosen = chosen - named if word.startswith("-") else chosen | named
    return chosen


def some_of(mishaps: Mishaps, seed: int) -> Mishaps:
    """Few homes have every fault at once: each lasting one is kept one time in three."""
    rng = Random(f"mishaps {seed}")
    return mishaps - {mishap for mishap in sorted(LASTING) if rng.random() > 1 / 3}

"""Who plays what, with which box, and where the zones lie."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Self
from unicodedata import normalize

from pydantic import AfterValidator, Field, FiniteFloat, StringConstraints

from companion.errors import BadInputError
from companion.games.catalogue import game_called
from companion.games.description import Data, Game, seated_player
from companion.games.game import Position
from companion.games.levels import LEVELS
from companion.validation import validated
from companion.words import Listed, Phrase, Value, Voice
from vision.edition import Edition
from vision.sight import Holds, Point, Zone

LONGEST_NAME = 40
COMPUTER = "Computer"
MOST_NAMED = 5
"""Missing pieces or places that one message lists."""


def _on_one_line(name: str) -> str:
    if any(letter < " " or "\x7f" <= letter <= "\x9f" for letter in name):
        raise ValueError(Phrase("A name is one line of text."))
    return name


def person(name: str) -> str:
    """What two spellings of one name have in common, whatever their case, spacing and Unicode form."""
    return " ".join(normalize("NFKC", normalize("NFKC", name).casefold()).split())


def _encloses_something(corners: tuple[Point, ...]) -> tuple[Point, ...]:
    """Round a four-sided patch, every turn is to the same side."""
    sides = [(x - u, y - v) for (u, v), (x, y) in zip(corners, (*corners[1:], corners[0]), strict=True)]
    turns = [u * y - v * x for (u, v), (x, y) in zip(sides, (*sides[1:], sides[0]), strict=True)]
    if not (min(turns) > 0 or max(turns) < 0):
        raise ValueError("These corners enclose no patch of the table. Give four different ones, going round it")
    return corners


Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_NAME), AfterValidator(_on_one_line)]
Coordinate = Annotated[FiniteFloat, Field(ge=-100_000, le=100_000)]
Corners = Annotated[
    tuple[tuple[Coordinate, Coordinate], ...], Field(min_length=4, max_length=4), AfterValidator(_encloses_something)
]


class Setup(Data):
    game: str
    players: tuple[str, ...]
    """Colours, in turn order from the one who starts."""
    options: dict[str, Any] = Field(default_factory=dict)
    names: dict[str, Name] = Field(default_factory=dict)
    secret: bool = False
    """Until the end, withhold whatever gives away the order of the cards."""
    hints: tuple[str, ...] = ()
    """The players who get hints."""
    computer: dict[str, str] = Field(default_factory=dict)
    """The seats that the computer takes, each with its level."""
    coach: bool = False
    """While the tracker is secret, the players get a few peeks and questions."""
    youngest: str | None = None
    """Gets more peeks. Left out, it is the first person to play."""
    edition: str | None = None
    """Its id on the shelf. Without one the game is played by touch."""
    box: dict[str, Any] = Field(default_factory=dict)
    """Copied from the edition at the start, so that a stored game outlives changes to it."""
    zones: dict[str, Corners] = Field(default_factory=dict)
    zones_in_pixels: bool = False
    """Of the first frame, until the board is found. Otherwise the board's corners are (0, 0) and (1, 1)."""

    @property
    def rules(self) -> Game[Any]:
        return game_called(self.game)

    def start(self) -> Position:
        position: Position = self.rules.begin(self.players, self.options, self.box)
        return position

    def name_of(self, player: str) -> str:
        return self.names.get(player) or player.capitalize()

    def recorded_name(self, player: str) -> str:
        """The computer's wins must not go to whoever else plays its colour without giving a name."""
        return COMPUTER if player in self.computer and not self.names.get(player) else self.name_of(player)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player not in self.computer)

    @property
    def voice(self) -> Voice:
        return Voice(self.names)

    @property
    def camera_zones(self) -> dict[str, Zone]:
        """A pile that nobody has marked has no corners, and the camera finds it."""
        return {
            name: Zone(holds, self.zones.get(name, ()), not self.zones_in_pixels)
            for name, holds in self.rules.zones(self.players).items()
            if name in self.zones or holds is Holds.PILE
        }

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def for_players(self, players: tuple[str, ...]) -> Self:
        """With nothing that belongs to anyone else."""
        zones = self.rules.zones(players)
        return self.changed(
            players=players,
            names={player: name for player, name in self.names.items() if player in players},
            hints=tuple(player for player in self.hints if player in players),
            computer={player: level for player, level in self.computer.items() if player in players},
            youngest=self.youngest if self.youngest in players else None,
            zones={name: corners for name, corners in self.zones.items() if name in zones},
        )

    def checked(self, edition: Edition | None) -> Self:
        """Ready to be stored, with every option spelt out; or a `BadInputError` if the parts do not fit together."""
        rules, position = self.rules, self.start()
        for player in (*self.names, *self.hints, *self.computer, *filter(None, [self.youngest])):
            seated_player(position, player)
        self._check_computer()
        options = validated(rules.options, self.options, "options")
        wanted = rules.zones(self.players)
        if stray := [name for name in self.zones if name not in wanted]:
            gaps: dict[str, Value] = {"zone": stray[0], "zones": Listed(tuple(wanted), either=False)}
            raise BadInputError(Phrase('This game has no zone "{zone}". Its zones are: {zones}.', gaps))
        if edition:
            self._check_taught(edition)
        secret = self.secret and rules.can_be_secret(options)
        coach = self.coach and rules.can_be_secret(options) and rules.memory is not None
        return self.changed(options=options.model_dump(mode="json"), secret=secret, coach=coach)

    def check_new(self) -> None:
        """What a new game must meet besides. A stored game that does not is played on all the same."""
        if fault := self.start().options_fault:
            raise BadInputError(fault)
        names = [self.name_of(player) for player in self.players]
        for seat, name in enumerate(names):
            if person(name) in map(person, names[:seat]):
                raise BadInputError(Phrase('Two players are called "{name}". Give one another name.', {"name": name}))

    def _check_computer(self) -> None:
        if self.computer and self.rules.computer is None:
            raise BadInputError(Phrase("The computer cannot play this game."))
        if unknown := [level for level in self.computer.values() if level not in LEVELS]:
            gaps: dict[str, Value] = {"level": unknown[0], "levels": Listed(tuple(LEVELS))}
            raise BadInputError(Phrase('The computer has no level "{level}". Choose {levels}.', gaps))

    def _check_taught(self, edition: Edition) -> None:
        rules = self.rules
        if edition.game != self.game:
            raise BadInputError(
                Phrase("This edition is not one of {title}. Choose or teach one that is.", {"title": rules.title})
            )
        box = validated(rules.box, self.box, "box")
        teaching_plan = rules.teaching_plan(box) if rules.teaching_plan else None
        piece_words, place_words = (teaching_plan.words, teaching_plan.place_words) if teaching_plan else (str, str)
        if missing := _lacking(rules.pieces(box, self.players), edition.taps.piece_names, piece_words):
            raise BadInputError(Phrase("This edition has not been taught {missing}. Teach it again.", missing))
        if missing := _lacking(rules.places(box), edition.taps.place_names, place_words):
            raise BadInputError(Phrase("This edition's board lacks {missing}. Teach it again.", missing))


def _lacking(needed: Iterable[str], present: Iterable[str], words: Callable[[str], Value]) -> Mapping[str, Value]:
    there = set(present)
    missing = [name for name in needed if name not in there]
    others = [Phrase("more")] if len(missing) > MOST_NAMED else []
    return {"missing": Listed((*map(words, missing[:MOST_NAMED]), *others), either=False)} if missing else {}

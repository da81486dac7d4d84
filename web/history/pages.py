"""The family's record, and the story of each game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from babel.dates import format_date
from flask import Blueprint, abort, render_template, request, url_for

from companion.games.catalogue import GAMES
from companion.games.description import COLOURS
from companion.storage.log import NO_ID
from companion.storage.results import EVERYONE, Summary, Tally
from companion.storage.setup import COMPUTER, person
from companion.table.errors import SecretError
from companion.table.view import MatchView
from companion.words import Phrase, Player
from web.answers import table, voice
from web.history.bg_stats import bg_stats_link
from web.history.story import Story, headline
from web.language import language
from web.play.picks import Picks

routes = Blueprint("history", __name__)

PAGE = 20
"""Games."""
MOST_DUELS = 6
"""Shown at once for each game. The others are a tap away."""
MOST_RECALLS = 8
"""Coached games that are shown for each person."""


@dataclass(frozen=True)
class Standings:
    players: list[Tally]
    """Most wins first."""
    duels: list[tuple[Tally, Tally]]
    """Each pair of rivals once, the one who is ahead first; those who have met most often first."""


def standings(tallies: Iterable[Tally]) -> Mapping[str, Standings]:
    by_pair = {(tally.game, tally.name, tally.rival): tally for tally in tallies}
    games: dict[str, Standings] = {}
    for (game, name, rival), tally in by_pair.items():
        found = games.setdefault(game, Standings([], []))
        if rival == EVERYONE:
            found.players.append(tally)
        elif (other := by_pair.get((game, rival, name))) and (tally.won, rival) > (other.won, name):
            found.duels.append((tally, other))
    for found in games.values():
        found.duels.sort(key=lambda duel: -duel[0].played)
    return games


def progress(games: Sequence[Summary]) -> Mapping[str, list[list[int]]]:
    """For each person, the right answers and all the answers of their latest coached games, the oldest first."""
    spellings: dict[str, str] = {}
    recalls: dict[str, list[list[int]]] = {}
    for game in reversed(games):
        for player, recall in game.recall.items():
            name = spellings.setdefault(person(game.names[player]), game.names[player])
            recalls[name] = [*recalls.get(name, ()), recall][-MOST_RECALLS:]
    return recalls


@routes.app_template_filter()
def day(started: str) -> str:
    """By the Pi's own time zone."""
    return format_date(datetime.fromisoformat(started).astimezone(), "long", language())


@routes.app_template_filter()
def recorded_name(name: str) -> str:
    """A player who gave no name is recorded under their colour's, in English. So is the computer."""
    if name.partition(" (")[0] == COMPUTER:
        return name.replace(COMPUTER, voice().say(Phrase("Computer")), 1)
    return voice({}).say(Player(name.lower())) if name in map(str.capitalize, COLOURS) else name


@routes.app_template_global()
def correction_address(match: MatchView, step: int) -> str:
    """The play screen, with this step open for correction."""
    picks = Picks(game=match.id, step=step, past=match.pasts[step])
    return url_for("play.screen", picks=picks.model_dump_json(exclude_defaults=True))


@routes.get("/history")
def page() -> str:
    log, ended = table().log, "unfinished" not in request.args
    before = request.args.get("before", NO_ID, int)
    games = log.summaries(ended=ended, before=max(before, 0), limit=PAGE + 1)
    tallies = log.tallies() if ended and before == NO_ID else []
    return render_template(
        "history.html",
        titles={key: game.title for key, game in GAMES.items()},
        standings=standings(tallies),
        people=sorted({tally.name for tally in tallies}, key=str.casefold),
        progress=progress(log.coached(len(COLOURS) * MOST_RECALLS)) if tallies else {},
        most_duels=MOST_DUELS,
        ended=ended,
        games=games[:PAGE],
        older=games[PAGE - 1].id if len(games) > PAGE else None,
        has_unfinished=bool(log.summaries(ended=False, limit=1)),
    )


@routes.get("/games/<int:number>")
def story(number: int) -> str:
    match = table().stored(number)
    names = table().log.recorded_names(match.setup)
    link = bg_stats_link(match, voice(match.setup.names), names) if match.decided else None
    return render_template("story.html", match=match, headline=headline(match), story=Story.of(match), bg_stats=link)


@routes.get("/games/<int:number>/after/<int:steps>")
def scene(number: int, steps: int) -> str:
    """What the replay shows at one stop of its slider."""
    match = table().stored(number)
    if (told := Story.of(match)) is None:
        raise SecretError
    if steps >= len(told.scenes):
        abort(404)
    return render_template("scene.html", match=match, scene=told.scenes[steps])

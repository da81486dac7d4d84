"""What the family retells of a race: gazelles eaten, roars, and who reached the café."""

from collections.abc import Iterator

from companion.games.record import Record
from companion.games.savannah.notation import tell_play
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.position import Race
from companion.games.story import Moment


def moments(record: Record[Race]) -> Iterator[Moment]:
    for index, (race, step) in enumerate(zip(record.positions, record.steps, strict=False)):
        if isinstance(step, Play) and (emoji := _emoji(race, step)):
            yield Moment(index, step.player, emoji, tell_play(race, step))


def _emoji(race: Race, play: Play) -> str | None:
    if play.pawn is None:
        return None
    if play.to >= race.box.cafe:
        return "2615"
    if race.eaten_by(play):
        return "1F981"
    return "1F99B" if race.box.cards[play.card].roars else None

"""What the family retells of an evening in the café: the best table, the best turn, and the jokers won."""

from collections import Counter
from collections.abc import Iterator

from companion.games.international.notation import tell_turn
from companion.games.international.rules.box import CafeTable
from companion.games.international.rules.moves import Seat, Swap
from companion.games.international.rules.position import Cafe
from companion.games.international.rules.tiles import nation_words
from companion.games.record import Record
from companion.games.story import Moment
from companion.words import Phrase, Player, Value


def moments(record: Record[Cafe]) -> Iterator[Moment]:
    paid, last_guest = Counter[CafeTable](), dict[CafeTable, tuple[int, str]]()
    turns = Counter[tuple[int, str]]()
    for index, (cafe, step) in enumerate(zip(record.positions, record.steps, strict=False)):
        if isinstance(step, Swap):
            yield Moment(index, step.player, "1F0CF", tell_turn(cafe, step))
        elif isinstance(step, Seat):
            for payment in cafe.receipt(step).payments:
                paid[payment.table] += payment.points
                turns[index, step.player] += payment.points
                last_guest[payment.table] = index, step.player
    gaps: dict[str, Value]
    for (index, player), points in (+turns).most_common(1):
        gaps = {"player": Player(player), "points": points}
        yield Moment(index, player, "2B50", Phrase("The best turn: {player} scores {points}.", gaps))
    for table, points in (+paid).most_common(1):
        gaps = {"nation": nation_words(table.nation), "points": points}
        yield Moment(*last_guest[table], "2615", Phrase("The best table ({nation}) has paid {points} in all.", gaps))

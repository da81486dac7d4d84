"""What the table keeps from one sight to the next: the referee with its verdict, and the pictures for its questions."""

from dataclasses import dataclass, field

from companion.capture.messages import FrameNews
from companion.storage.match import Match
from companion.table.steady_list import SteadyList
from companion.tracking.referee import Referee
from companion.tracking.verdict import Phase, Verdict
from vision.sight import Sight


@dataclass
class Refereeing:
    referee: Referee
    verdict: Verdict
    """The latest that has been stored and shown."""
    errands: SteadyList = field(default_factory=SteadyList)
    card: str | None = None
    """On top of the pile, as last seen while the table is not at the start."""

    def judge(self, match: Match, sight: Sight) -> Verdict:
        """The verdict to show, which becomes `verdict` only once the table has stored it."""
        verdict = self.errands.shown(self.referee.judge(sight), self.verdict, sight.t)
        if verdict.phase is Phase.WAITING and (pile := match.game.appearance.pile) and _shows(sight, pile):
            cards = match.game.appearance.odds(match.position)
            self.card = next((name for name in sight.zones[pile].names if name in cards), None)
        return verdict


class QuestionPictures(dict[int, bytes]):
    """By step. Each question gets the first picture in which nothing covers its place."""

    def take(self, verdict: Verdict, before: Verdict, news: FrameNews) -> None:
        for doubt in verdict.doubts:
            if all(doubt.step != earlier.step for earlier in before.doubts):
                self.pop(doubt.step, None)
            if doubt.step not in self and _shows(news.sight, doubt.place) and (crop := news.crop(doubt.place)):
                self[doubt.step] = crop


def _shows(sight: Sight, region: str) -> bool:
    spot = sight.places.get(region) or sight.zones.get(region)
    return spot is not None and not (spot.hidden or sight.trouble)

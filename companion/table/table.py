"""The table: the one place where the game changes. It commits, and only then publishes a whole view."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from companion.capture.messages import Assignment, CameraNews, FrameNews
from companion.errors import BadInputError
from companion.games.game import Layout
from companion.storage.errors import CannotSaveError
from companion.storage.log import Log
from companion.storage.match import Event, Match, closed, concluded
from companion.storage.match_store import MatchStore
from companion.storage.setup import Setup
from companion.table import commands as ask
from companion.table.decisions import after_command, after_verdict, after_zones, open_question
from companion.table.errors import NoGameError, StaleError
from companion.table.messages import Damage, EditionDeleted, Notice, PicturesForgotten, Upkeep
from companion.table.opponent import Opponent, Solved, Task
from companion.table.refereeing import QuestionPictures, Refereeing
from companion.table.seating import Holdings, Seating
from companion.table.undoing import Undone
from companion.table.view import CameraState, Mode, View, match_view
from companion.tracking.referee import Referee
from companion.tracking.verdict import Phase, Verdict
from companion.words import Phrase
from vision.edition import Edition
from vision.errors import UnreadableError

Message = ask.Command | FrameNews | CameraNews | Notice | Damage | Upkeep | EditionDeleted | PicturesForgotten | Solved

NO_EDITION = Phrase("This game's edition is missing or damaged, so it goes on by touch. Choose another for the camera.")


class Table:
    """Has no threads, and opens no devices: whoever calls `handle`, one message at a time, is its one writer."""

    def __init__(
        self,
        log: Log,
        editions: Callable[[str], Edition],
        *,
        camera: bool = False,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self.assignment: Assignment | None = None
        """What the camera should watch."""
        self.crops = QuestionPictures()
        self.listeners: list[Callable[[View], None]] = []
        self._store = MatchStore(log)
        self._editions, self._now = editions, now
        self._camera = CameraState(present=camera)
        self._refereeing: Refereeing | None = None
        self._undone: Undone | None = None
        self._opponent = Opponent()
        self._seating: Seating | None = None
        self._holdings = Holdings()
        self._lay_out()
        self.view = self._view()

    @property
    def match(self) -> Match | None:
        """With its secrets, unlike the view."""
        return self._store.match

    @property
    def referee(self) -> Referee | None:
        return self._refereeing.referee if self._refereeing else None

    @property
    def task(self) -> Task | None:
        """What the computer has to think about. The table never does that itself, but waits to be handed it solved."""
        return self._opponent.task

    def handle(self, message: Message) -> View:
        """A refused command raises `BadInputError`, and changes nothing."""
        if isinstance(message, FrameNews):
            self._see(message)
            return self.view
        try:
            match message:
                case CameraNews(fault, start_afresh, present):
                    self._camera = CameraState(present, fault)
                    if start_afresh:
                        self._lay_out()
                case Notice(words):
                    self._store.notify(words)
                case Damage():
                    self._store.recover()
                case Upkeep():
                    self._tend()
                case EditionDeleted(key):
                    if self.assignment and self._playing().setup.edition == key:
                        self._lay_out()
                case Solved():
                    self._opponent.hear(message)
                case PicturesForgotten():
                    self.crops.clear()
                case _:
                    self._obey(message)
        finally:
            self._publish()
        return self.view

    def _tend(self) -> None:
        match = self.match
        self._store.tend()
        if self.match is not match:
            self._lay_out()

    def _see(self, news: FrameNews) -> None:
        match, refereeing = self.match, self._refereeing
        if match is None or refereeing is None or news.assignment is not self.assignment:
            return
        shown = refereeing.verdict, refereeing.card, len(self.crops), self._holdings
        verdict = refereeing.judge(match, self._seating.observe(news.sight) if self._seating else news.sight)
        if self._seating:
            self._holdings = self._seating.holdings(verdict.record, news.sight.t)
        self.crops.take(verdict, refereeing.verdict, news)
        if shown == (verdict, refereeing.card, len(self.crops), self._holdings) and not news.zones:
            return
        try:
            self._store.keep(after_verdict(match, refereeing.verdict, verdict))
            refereeing.verdict = verdict
            if verdict.phase is Phase.WATCHING:
                self._undone = None
            if news.zones and (match.setup.zones_in_pixels or verdict.phase is Phase.WATCHING):
                self._store.keep(after_zones(self._playing(), news.zones), quietly=True)
        except CannotSaveError:
            pass  # The notice is up, and the next sight tries again.
        self._publish()

    def _obey(self, command: ask.Command) -> None:
        if self._store.log.database.read_only:
            self._tend()
        if command.revision is not None and command.revision != self._store.revision:
            raise StaleError
        match command:
            case ask.NewGame(setup=setup):
                self._begin(setup)
            case ask.Rematch():
                self._begin(self._still_playable(self._playing().setup_to_repeat))
            case ask.Reopen(id=number):
                self._store.keep(concluded(self._store.stored(number)))
                self._lay_out()
            case ask.DeleteGame(id=number):
                self._delete(number)
            case ask.MergeNames(name=name, into=into):
                self._store.merge_names(name, into)
            case ask.DismissNotices():
                self._store.dismiss()
            case ask.Aim():
                self._aim(command)
            case ask.Confirm():
                self._obey(_confirming(self._playing()))
            case ask.Answer(choice=choice) if self._referee_takes(choice):
                pass
            case _:
                self._play(self._with_card_seen(command))

    def _delete(self, number: int) -> None:
        self._store.delete(number)
        if self.match is None:
            self._lay_out()

    def _with_card_seen(self, command: ask.Command) -> ask.Command:
        joins = isinstance(command, ask.Resync) and command.joined and "card" not in command.model_fields_set
        return command.model_copy(update={"card": self._refereeing.card}) if joins and self._refereeing else command

    def _referee_takes(self, choice: int) -> bool:
        """The referee knows what else follows from an answer, for as long as it keeps that rival in mind."""
        match, refereeing = self._playing(), self._refereeing
        question = open_question(match)
        if refereeing is None or question is None or choice >= len(question.choices):
            return False
        verdict = refereeing.referee.answer(question.step, question.choices[choice])
        if verdict is None:
            return False
        self._store.keep(after_verdict(match, refereeing.verdict, verdict))
        refereeing.verdict = verdict
        return True

    def _play(self, command: ask.Command) -> None:
        match = self._playing()
        changed = after_command(match, self._refereeing.verdict if self._refereeing else None, command)
        reseated = changed.setup.players != match.setup.players
        if reseated and isinstance(command, ask.ChangePlayers):
            changed.present_setup.checked(self._edition_of(changed.setup))
        self._store.keep(changed)
        if reseated or changed.setup.computer != match.setup.computer or isinstance(command, ask.UseCamera):
            self._lay_out()
        elif not (
            isinstance(command, ask.KeepSecret | ask.GiveHints | ask.TakePeek | ask.AnswerCoach) or _agrees(command)
        ):
            self._new_referee(after_a_break=isinstance(command, ask.Pause | ask.AllowFoul))
        if changed.record.steps != match.record.steps:
            self._undone = Undone.between(match, changed) if isinstance(command, ask.Undo) else None

    def _begin(self, setup: Setup) -> None:
        edition = self._editions(setup.edition) if setup.edition else None
        setup = setup.changed(secret=setup.secret or setup.coach)
        setup = (setup.changed(box=dict(edition.box)) if edition else setup).checked(edition)
        setup.check_new()
        started = self._now().astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._store.keep(Match.begun(self._store.next_id(), setup, started))
        self._lay_out()

    def _still_playable(self, setup: Setup) -> Setup:
        return setup if self._edition_of(setup) else setup.changed(edition=None)

    def _aim(self, command: ask.Aim) -> None:
        match = closed(self._playing())
        changes = command.model_dump(mode="json", exclude={"revision"}, exclude_none=True)
        if command.zones is None:
            del changes["zones_in_pixels"]
        match = concluded(match.after([Event("setup", changes)]))
        match.present_setup.changed(zones=command.zones or {}).checked(
            self._editions(match.setup.edition) if match.setup.edition else None
        )
        self._store.keep(match)
        self._lay_out()

    def _playing(self) -> Match:
        if self.match is None:
            raise NoGameError
        return self.match

    def _edition_of(self, setup: Setup) -> Edition | None:
        try:
            return self._editions(setup.edition) if setup.edition else None
        except (BadInputError, UnreadableError):
            self._store.notify(NO_EDITION)
            return None

    def _lay_out(self) -> None:
        """Point the camera at the game that is now on the table, if it can be of use."""
        match = self.match
        self.assignment, self._undone, self.crops = None, None, QuestionPictures()
        if match and self._camera.present and not match.by_touch:
            edition = self._edition_of(match.setup)
            self.assignment = Assignment(edition, match.setup.camera_zones, self._confirmed) if edition else None
        self._opponent, self._seating, self._holdings = Opponent(), None, Holdings()
        if match and self.assignment and (held := match.game.cards_held(match.position)):
            self._seating = Seating(match.setup.players, match.setup.computer, held)
        self._new_referee(after_a_break=True)

    def _confirmed(self) -> Layout:
        """The record's pieces, but for those in doubt. The camera's thread calls it."""
        match, refereeing = self.match, self._refereeing
        doubted = {doubt.place for doubt in refereeing.verdict.doubts} if refereeing else set()
        return {place: on for place, on in match.position.layout.items() if place not in doubted} if match else {}

    def _new_referee(self, *, after_a_break: bool) -> None:
        """It waits for the table to match the record. Only after a break may it find that play has gone on."""
        match, self._refereeing = self.match, None
        if match and self.assignment and not (match.paused or match.ended):
            played_on = after_a_break and match.was_played_on
            referee = Referee(match.game.appearance, match.record, self.assignment.zones, after_a_break=played_on)
            self._refereeing = Refereeing(referee, Verdict(Phase.WAITING, match.record))

    def _view(self) -> View:
        verdict = self._refereeing.verdict if self._refereeing else None
        match = match_view(self.match, verdict, self._undone, blind=bool(self._camera.fault)) if self.match else None
        if match and self._refereeing:
            match = replace(match, seen_card=self._refereeing.card if match.seen else None)
        if match and match.question:
            match = replace(match, question_pictured=match.question.step in self.crops)
        if match and self.match:
            holdings = self._holdings if match.mode in (Mode.WAITING, Mode.WATCHING) else Holdings()
            self._opponent.follow(self.match, holdings)
            computer, overruled = self._opponent.shown(self.match, match.begun)
            match = replace(match, holdings=holdings, computer=computer, overruled=overruled)
        return View(self._store.revision, match, self._camera, self._store.notices)

    def _publish(self) -> None:
        if (view := self._view()) != self.view:
            self.view = view
            for listener in self.listeners:
                listener(view)


def _confirming(match: Match) -> ask.Command:
    if match.paused:
        return ask.Pause(paused=False)
    return ask.Answer(choice=0) if open_question(match) else ask.Done()


def _agrees(command: ask.Command) -> bool:
    return isinstance(command, ask.Answer) and command.choice == 0

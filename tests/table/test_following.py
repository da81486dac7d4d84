"""What the table logs, shows and tells of the referee's verdicts."""

from companion.capture.messages import CameraNews, FrameNews
from companion.games.following import Begun, Doubt, Foul
from companion.games.game import Adopted
from companion.games.savannah.rules.moves import Recycled
from companion.table import commands as ask
from companion.table.commentary import Commentary
from companion.table.view import Mode, PanelLights
from companion.words import Phrase, Player
from hardware.signals import Status
from tests.games.playing import play, race, seat
from tests.table.scripted import CAFE, PUT_BACK, RACE, SQUARE
from vision.sight import Holds, Sight, Zone

TO_3, TO_4, TO_9 = (play("lion-1-4", "red-lion", space) for space in (3, 4, 9))
GRAZE = play("gazelle-0", player="blue")
TOO_FAR = Foul("red", race().breach(TO_9), TO_9)
DOUBT = Doubt(0, Phrase("Where is {player}'s lion?", {"player": Player("red")}), "3", (TO_3, TO_4))
WIN = play("gazelle-1-9", "red-gazelle", 22)


def test_a_move_is_shown_at_once_and_passes_the_light_on(evening):
    shown = evening(RACE).see(TO_3)
    assert (shown.moves, shown.lights) == (1, PanelLights("blue", Status.WATCHING))


def test_a_pawn_counted_along_the_track_leaves_one_move_in_the_history(evening):
    tonight = evening(RACE)
    for steps in ((TO_3,), (), (TO_4,), (TO_4, GRAZE)):
        tonight.see(*steps)
    assert tonight.kinds == ["started", "played"]
    assert tonight.shown.record.steps == (TO_4, GRAZE)


def test_a_draft_that_was_shown_survives_a_kill_and_play_resumes_once_the_table_matches(evening):
    evening(RACE).see(TO_3)
    restarted = evening()
    assert (restarted.shown.record.steps, restarted.shown.mode) == ((TO_3,), Mode.WAITING)
    assert restarted.see().errands == (PUT_BACK,)
    assert restarted.see(TO_3).mode is Mode.WATCHING


def test_a_move_made_during_a_restart_is_found_but_an_undone_one_is_not_booked_again(evening):
    evening(RACE).see(TO_3)
    restarted = evening()
    assert restarted.see(TO_3, GRAZE).moves == 2
    restarted.do(ask.Undo())
    assert evening().see(TO_3, GRAZE, seconds=30).moves == 1


def test_a_closed_turn_that_is_taken_back_on_the_table_is_logged_as_such(evening):
    tonight = evening(RACE)
    tonight.see(TO_3, GRAZE)
    assert tonight.see(TO_4).record.steps == evening().shown.record.steps == (TO_4,)
    assert tonight.kinds == ["started", "played", "taken-back"]


def test_a_still_table_publishes_and_stores_nothing(evening):
    tonight = evening(RACE)
    tonight.see(TO_3)
    view = tonight.table.view
    tonight.see(TO_3, seconds=60)
    assert tonight.table.view is view


def test_a_foul_is_called_lit_and_cleared(evening):
    tonight = evening(RACE)
    assert tonight.see(foul=TOO_FAR, seconds=9).lights == PanelLights("red", Status.FOUL)
    assert tonight.see(TO_4).foul is None
    assert tonight.kinds == ["started", "foul", "cleared"]


def test_a_foul_that_is_allowed_is_booked(evening):
    tonight = evening(RACE)
    tonight.see(foul=TOO_FAR, seconds=9)
    shown = tonight.do(ask.AllowFoul())
    assert (shown.record.steps, shown.foul, shown.turn) == ((TO_9,), None, "blue")


def test_putting_a_foul_back_lists_what_goes_where(evening):
    tonight = evening(RACE)
    tonight.see(foul=TOO_FAR, seconds=9)
    assert tonight.do(ask.PutBack()).foul is None
    assert (tonight.see(TO_9).errands, tonight.shown.moves) == ((PUT_BACK,), 0)


def test_undo_waits_for_the_table_and_does_not_book_the_move_again(evening):
    tonight = evening(RACE)
    tonight.see(TO_3)
    undone = tonight.do(ask.Undo()).undone
    assert (undone.take_off, undone.put_on) == ((("3", "red-lion"),), (("2", "red-lion"),))
    assert (tonight.see(TO_3, seconds=30).moves, tonight.shown.mode) == (0, Mode.WAITING)
    assert (tonight.see().mode, tonight.shown.undone) == (Mode.WATCHING, None)


def test_a_question_stays_open_through_later_moves_and_a_restart_until_it_is_answered(evening):
    tonight = evening(RACE)
    tonight.see(TO_3, doubts=(DOUBT,), seconds=2)
    assert (tonight.see(TO_3, GRAZE).question, tonight.table.crops) == (DOUBT, {0: b"3"})
    restarted = evening()
    assert restarted.shown.question == DOUBT
    shown = restarted.do(ask.Answer(choice=1))
    assert (shown.record.steps, shown.question) == ((TO_4, GRAZE), None)


def test_the_confirm_button_agrees_with_the_guess_and_play_goes_on(evening):
    tonight = evening(RACE)
    tonight.see(TO_3, doubts=(DOUBT,), seconds=2)
    shown = tonight.do(ask.Confirm())
    assert (shown.question, shown.record.steps, shown.mode) == (None, (TO_3,), Mode.WATCHING)


def test_a_question_goes_when_its_move_is_revised(evening):
    tonight = evening(RACE)
    tonight.see(TO_3, doubts=(DOUBT,), seconds=2)
    assert tonight.see(TO_4).question is None


def test_a_finishing_turn_ends_the_game_after_stillness_and_only_undo_reopens_it(evening):
    tonight = evening(RACE)
    assert not tonight.see(WIN).over
    assert tonight.see(WIN, seconds=9).lights == PanelLights("red", Status.WON)
    assert tonight.see(seconds=60).winners == ("red",)
    assert tonight.do(ask.Undo()).mode is Mode.WAITING
    assert tonight.log.tallies() == []


def test_a_game_killed_just_after_its_finishing_turn_is_over_at_the_restart(evening):
    evening(RACE).see(WIN)
    assert evening().shown.winners == ("red",)


def test_done_books_a_single_tile_when_a_second_might_have_followed(evening):
    tonight = evening(CAFE.changed(options={"two_guests": True}))
    tonight.see(begun=Begun(pieces={"r0c3": ("IT-m",)}))
    assert tonight.do(ask.Done()).record.steps == (seat("r0c3 IT-m"),)


def test_a_player_who_may_add_to_their_move_keeps_the_light_until_done(evening):
    tonight = evening(CAFE.changed(options={"two_guests": True}))
    assert tonight.see(seat("r0c3 IT-m"), begun=Begun(player="red")).lights.turn == "red"
    assert (tonight.do(ask.Done()).lights.turn, tonight.shown.moves) == ("blue", 1)


def test_nothing_is_booked_during_a_pause(evening):
    tonight = evening(RACE)
    tonight.do(ask.Pause())
    assert (tonight.see(TO_3).moves, evening().shown.mode) == (0, Mode.PAUSED)
    assert tonight.do(ask.Pause(paused=False)).mode is Mode.WAITING


def test_play_goes_on_by_touch_without_the_camera_and_back_again(evening):
    tonight = evening(RACE)
    old = tonight.table.assignment
    assert tonight.do(ask.UseCamera(on=False)).mode is Mode.TOUCH
    tonight.touch("lion-1-4", 1)
    tonight.do(ask.UseCamera(on=True))
    assert tonight.table.handle(FrameNews(old, Sight(0))).match.errands == ()
    tonight.see(TO_3)
    assert tonight.see(TO_3, GRAZE).moves == 2


def test_a_camera_fault_never_looks_like_a_foul(evening):
    tonight = evening(RACE)
    tonight.see(foul=TOO_FAR, seconds=9)
    view = tonight.table.handle(CameraNews(Phrase("Unplugged.")))
    assert (view.lights.status, view.match.foul, str(view.camera.fault)) == (Status.CANT_SEE, None, "Unplugged.")


def test_zones_are_kept_relative_to_the_board_for_the_restart_and_the_rematch(evening):
    in_pixels = tuple((x * 500, y * 500) for x, y in SQUARE)
    tonight = evening(RACE.changed(zones={"discards": in_pixels}, zones_in_pixels=True))
    revision, relative = tonight.table.view.revision, {"discards": Zone(Holds.PILE, SQUARE, relative=True)}
    assert not tonight.table.assignment.zones["discards"].relative
    tonight.see(zones=relative)
    assert (tonight.table.view.revision, tonight.kinds) == (revision, ["started", "setup"])
    assert evening().table.assignment.zones == relative
    assert tonight.do(ask.Rematch()).setup.zones == tonight.log.remembered().zones == {"discards": SQUARE}


def commentary(tonight):
    teller, lines = Commentary(tonight.shown), []
    tonight.table.listeners.append(lambda view: lines.extend(teller.news(view.match)))
    return lines


def test_replay_tells_fouls_revisions_doubts_and_the_end(evening):
    tonight = evening(RACE)
    lines = commentary(tonight)
    tonight.see(foul=TOO_FAR, seconds=9)
    tonight.see(TO_3, doubts=(DOUBT,), seconds=2)
    tonight.see(WIN, seconds=9)
    assert [line["event"] for line in lines] == ["foul", "cleared", "move", "takeback", "move", "end"]
    assert lines[2] == {"event": "move", "player": "red", "card": "lion-1-4", "steps": 1, "unsure": True}
    assert lines[-1] == {"event": "end", "winners": ["red"]}


def test_a_recycle_that_is_noticed_late_takes_no_move_back(evening):
    tonight = evening(RACE)
    tonight.see(TO_3, GRAZE)
    lines = commentary(tonight)
    tonight.see(TO_3, Recycled(), GRAZE)
    assert lines == [{"event": "recycle", "cards": ["lion-1-4"]}]


def test_a_board_that_is_adopted_late_takes_no_recycle_back(evening):
    tonight = evening(RACE)
    tonight.see(TO_3, Recycled(), GRAZE)
    lines = commentary(tonight)
    tonight.see(TO_3, Adopted((("5", "blue-gazelle"),), "blue"), Recycled(), GRAZE)
    assert [line["event"] for line in lines] == ["resync"]


def test_the_fouls_that_stood_are_not_counted_again_while_the_record_is_the_same(evening, monkeypatch):
    tonight, first, counted = evening(CAFE), seat("r0c3 IT-m"), []
    tonight.see(first)
    monkeypatch.setattr("companion.storage.match.rule_to_offer", lambda record, changes: counted.append(record.steps))
    assert tonight.see(first, begun=Begun(pieces={"r1c4": ("IT-w",)})).begun
    tonight.see(first, second := seat("r1c4 IT-w", "blue"))
    assert counted == [(first, second)]

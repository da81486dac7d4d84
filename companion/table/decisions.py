"""What each command and each verdict adds to a game's log. Pure: the table commits and shows the result."""

from dataclasses import replace
from itertools import takewhile

from companion.errors import BadInputError
from companion.games.amendment import Amended, amended
from companion.games.description import seated_player
from companion.games.following import Doubt, Foul
from companion.games.game import Chore, Move, Position, Resynced, Step, TurnClaimed
from companion.storage.match import Event, Match, closed, concluded
from companion.table import commands as ask
from companion.table.errors import IllegalError, SecretError
from companion.tracking.verdict import Phase, Verdict
from companion.validation import validated
from companion.words import Phrase, to_json


def after_verdict(match: Match, before: Verdict, verdict: Verdict) -> Match:
    """A verdict is a whole state, so this logs what differs. If nothing does, the same match comes back."""
    events = _foul_events(before.foul, verdict.foul)
    if verdict.record.steps != match.record.steps:
        match = _following(match, verdict.record.steps)
    settled = {doubt.step for doubt in before.doubts} - {doubt.step for doubt in verdict.doubts}
    events += [Event("answered", {"step": step}) for step in sorted(settled & match.doubts.keys())]
    events += [_asked(match, doubt) for doubt in verdict.doubts if doubt not in before.doubts]
    match = match.after(events)
    return concluded(closed(match)) if verdict.phase is Phase.ENDED else match


def _following(match: Match, steps: tuple[Step, ...]) -> Match:
    """The latest move, and the chores after it, stay a draft."""
    logged = match.closed.steps
    same = len([*takewhile(lambda pair: pair[0] == pair[1], zip(logged, steps, strict=False))])
    sure = max([same, *(index for index, step in enumerate(steps) if isinstance(step, Move))])
    withdrawn = [Event("taken-back", {"keep": same})] if same < len(logged) else []
    return replace(match.after([*withdrawn, *match.played(*steps[same:sure])]), draft=steps[sure:])


def _foul_events(before: Foul | None, foul: Foul | None) -> list[Event]:
    if foul == before:
        return []
    return [Event("foul", {"player": foul.player, "kind": foul.breach.kind}) if foul else Event("cleared", {})]


def _asked(match: Match, doubt: Doubt) -> Event:
    choices = [match.game.stored(choice) for choice in doubt.choices]
    return Event("asked", {"step": doubt.step, "words": to_json(doubt.words), "place": doubt.place, "choices": choices})


def after_command(match: Match, verdict: Verdict | None, command: ask.Command) -> Match:
    """The game after a command of the players, or a `BadInputError`."""
    if (events := _settings(match, command)) is not None:
        return match.after(events)
    match = closed(match)
    return concluded(match.after(_play(match, verdict, command)))


def open_question(match: Match) -> Doubt | None:
    """One at a time. While the past is secret, a question about it waits."""
    steps = match.record.steps
    for doubt in match.questions:
        if not (match.withheld and any(isinstance(step, Move) for step in steps[doubt.step + 1 :])):
            return doubt
    return None


def _settings(match: Match, command: ask.Command) -> list[Event] | None:
    """The commands that leave the open turn open."""
    match command:
        case ask.KeepSecret(secret=secret):
            return [Event("setup", {"secret": match.setup.changed(secret=secret).checked(None).secret})]
        case ask.GiveHints(players=players):
            return [Event("setup", {"hints": [seated_player(match.position, who) for who in dict.fromkeys(players)]})]
        case ask.Answer(choice=0) if question := open_question(match):
            return [Event("answered", {"step": question.step})]
    return None


def _play(match: Match, verdict: Verdict | None, command: ask.Command) -> list[Event]:
    match command:
        case ask.Enter():
            return _entered(match, command)
        case ask.Done():
            begun = verdict and verdict.begun
            move = match.game.finished(match.position, begun) if begun and not begun.player else None
            return [*_allowance(match.position, move, allow=False), *match.played(move)] if move else []
        case ask.ClaimTurn(player=player):
            _still_on(match.position)
            return match.played(TurnClaimed(seated_player(match.position, player)))
        case ask.Pause(paused=paused):
            return [Event("paused", {"paused": paused})]
        case ask.UseCamera(on=on):
            return [Event("camera", {"on": on})]
    return _correction(match, verdict.foul if verdict else None, command)


def _correction(match: Match, foul: Foul | None, command: ask.Command) -> list[Event]:
    match command:
        case ask.Undo() if not match.may_undo:
            raise SecretError
        case ask.Undo():
            return [Event("taken-back", {"keep": undone_step(match)})]
        case ask.AllowFoul() if foul and foul.move:
            return [Event("allowed", {"kind": foul.breach.kind}), *match.played(foul.move)]
        case ask.AllowFoul():
            raise BadInputError(Phrase("There is no move to allow. If the board is right as it lies, accept it."))
        case ask.PutBack():
            return _foul_events(foul, None)
        case ask.Answer(choice=choice):
            return _answered(match, choice)
        case ask.Amend():
            allowance, change = amendment(match, command)
            return [*allowance, *_rewritten(match, command.step, change)]
        case ask.Resync():
            return match.played(_resynced(match, command))
    raise TypeError(f"The table has no {command!r}")


def undone_step(match: Match) -> int:
    """The index of the step that Undo withdraws, together with the asides after it."""
    for index, step in reversed(list(enumerate(match.record.steps))):
        if not (isinstance(step, Chore) and step.aside):
            return index
    raise BadInputError(Phrase("There is nothing to undo."))


def _entered(match: Match, command: ask.Enter) -> list[Event]:
    due = match.position.chores_due if command.event == "move" else ()
    position = match.record.then(*due).position
    step = match.game.read(position, command.event, command.fields)
    if isinstance(step, Move):
        return [*match.played(*due), *_allowance(position, step, allow=command.allow), *match.played(step)]
    if not step.aside:
        _still_on(position)
    return match.played(step) if position.after(step) != position else []


def _still_on(position: Position) -> None:
    if breach := position.untimely(Move(position.turn)):
        raise IllegalError(breach)


def _allowance(position: Position, move: Move, *, allow: bool) -> list[Event]:
    """Nothing for a legal move; a foul is refused, or noted as allowed."""
    _still_on(position)
    breach = position.breach(move)
    if breach and not allow:
        raise IllegalError(breach)
    return [Event("allowed", {"kind": breach.kind})] if breach else []


def _answered(match: Match, choice: int) -> list[Event]:
    question = open_question(match)
    if question is None or choice >= len(question.choices):
        raise BadInputError(Phrase("No open question has that choice."))
    return _rewritten(match, question.step, amended(match.record, question.step, 1, question.choices[choice]))


def amendment(match: Match, command: ask.Amend) -> tuple[list[Event], Amended[Position]]:
    """The allowance that the new move needs, if any, and the record as it would be."""
    if match.withheld:
        raise SecretError
    replaces = 0 if command.insert else 1
    if command.step + replaces > len(match.record.steps):
        raise BadInputError(Phrase("The game has no such move. Choose one from its list."))
    if command.move is None:
        if command.insert:
            raise BadInputError(Phrase("Say which move to insert."))
        return [], amended(match.record, command.step, 1, None)
    position = match.record.positions[command.step]
    move = match.game.read(position, "move", command.move)
    assert isinstance(move, Move)
    return _allowance(position, move, allow=command.allow), amended(match.record, command.step, replaces, move)


def _rewritten(match: Match, index: int, change: Amended[Position]) -> list[Event]:
    """The log gets every step from `index` on as it now is, so that reading it back needs nothing worked out."""
    steps = [match.game.stored(step) for step in change.record.steps[index:]]
    still_open = [
        replace(doubt, step=change.moved[doubt.step]) for doubt in match.questions if doubt.step in change.moved
    ]
    rewritten = Event("amended", {"step": index, "replaces": len(match.record.steps) - index, "steps": steps})
    return [rewritten, *(_asked(match, doubt) for doubt in still_open)]


def _resynced(match: Match, command: ask.Resync) -> Resynced:
    _still_on(match.position)
    game, box = match.game, validated(match.game.box, match.setup.box, "box")
    pieces = tuple(sorted((place, piece) for place, there in command.board.items() for piece in there))
    for place, piece in pieces:
        if place not in game.places(box) or piece not in game.pieces(box, match.setup.players):
            gaps = {"piece": piece, "place": place}
            raise BadInputError(Phrase('In this game "{piece}" cannot lie on "{place}". Correct the board.', gaps))
    step = Resynced(pieces, seated_player(match.position, command.turn or match.position.turn))
    corrected = match.position.after(step)
    if not corrected.possible:
        raise BadInputError(Phrase("No game can come to that board. Correct it."))
    if tuple(sorted(lying(corrected))) != pieces:
        raise BadInputError(Phrase("That board cannot be: a piece is missing, there twice, or on top of another."))
    return step


def lying(position: Position) -> set[tuple[str, str]]:
    """Each piece on the board, as its place and its name."""
    return {(place, piece) for place, pieces in position.layout.items() for piece in pieces}

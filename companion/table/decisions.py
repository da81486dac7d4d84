"""What each command and each verdict adds to a game's log. Pure: the table commits and shows the result."""

from collections.abc import Mapping
from dataclasses import replace

from companion.errors import BadInputError
from companion.games.amendment import Amended, amended
from companion.games.description import seated_player
from companion.games.following import Doubt, Foul
from companion.games.game import Move, PlayersChanged, Position, RuleChanged, Step, TurnClaimed
from companion.games.record import common_start
from companion.storage.match import Event, Match, closed, concluded
from companion.table import commands as ask
from companion.table.coaching import peeked, replied
from companion.table.errors import IllegalError, SecretError
from companion.table.lineup import players_changed
from companion.table.resyncing import resynced, scores_set
from companion.table.undoing import redo, rewritten, undo
from companion.tracking.verdict import Phase, Verdict
from companion.words import Phrase
from vision.sight import Zone

ZONE_DRIFT = 0.03
"""Of the board's width. Zones that have moved less against the board are not worth storing again."""
ASKED_FOR_MOVES = 6
"""After so many further moves nobody remembers. The move stays marked as a guess."""


def after_verdict(match: Match, before: Verdict, verdict: Verdict) -> Match:
    """A verdict is a whole state, so this logs what differs. If nothing does, the same match comes back."""
    events = _foul_events(before.foul, verdict.foul)
    if verdict.record.steps != match.record.steps:
        match = _following(match, verdict.record.steps)
    settled = {doubt.step for doubt in before.doubts} - {doubt.step for doubt in verdict.doubts}
    events += [Event("answered", {"step": step}) for step in sorted(settled & match.doubts.keys())]
    events += [match.asked(doubt) for doubt in verdict.doubts if doubt not in before.doubts]
    match = match.after(events)
    return concluded(closed(match)) if verdict.phase is Phase.ENDED else match


def _following(match: Match, steps: tuple[Step, ...]) -> Match:
    """The latest move, and the chores after it, stay a draft."""
    logged = match.closed.steps
    same = common_start(logged, steps)
    sure = max([same, *(index for index, step in enumerate(steps) if isinstance(step, Move))])
    withdrawn = [Event("taken-back", {"keep": same})] if same < len(logged) else []
    return replace(match.after([*withdrawn, *match.played(*steps[same:sure])]), draft=steps[sure:])


def after_zones(match: Match, zones: Mapping[str, Zone]) -> Match:
    """They are kept relative to the board, since tomorrow the camera stands somewhere else."""
    corners = {name: [[round(x, 4), round(y, 4)] for x, y in zone.corners] for name, zone in zones.items()}
    moved = match.setup.zones_in_pixels or any(
        abs(x - u) + abs(y - v) > ZONE_DRIFT
        for name, old in match.setup.zones.items()
        for (x, y), (u, v) in zip(old, corners[name], strict=True)
    )
    return match.after([Event("setup", {"zones": corners, "zones_in_pixels": False})]) if moved else match


def _foul_events(before: Foul | None, foul: Foul | None) -> list[Event]:
    if foul == before:
        return []
    return [Event("foul", {"player": foul.player, "kind": foul.breach.kind}) if foul else Event("cleared", {})]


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
        since = sum(isinstance(step, Move) for step in steps[doubt.step + 1 :])
        if since < (1 if match.withheld else ASKED_FOR_MOVES):
            return doubt
    return None


def _settings(match: Match, command: ask.Command) -> list[Event] | None:
    """The commands that leave the open turn open."""
    match command:
        case ask.KeepSecret(secret=secret):
            return [Event("setup", {"secret": match.present_setup.changed(secret=secret).checked(None).secret})]
        case ask.GiveHints(players=players):
            return [Event("setup", {"hints": [seated_player(match.position, who) for who in dict.fromkeys(players)]})]
        case ask.TakePeek():
            return [peeked(match)]
        case ask.AnswerCoach():
            return [replied(match, command)]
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
        case ask.ChangePlayers():
            return players_changed(match, command)
        case ask.SetRule():
            _still_on(match.position)
            return _rule_set(match, command)
        case ask.SetScores():
            return scores_set(match, command)
        case ask.Resync():
            _still_on(match.position)
            return match.played(resynced(match, command, verdict.seen if verdict else {}))
        case ask.Pause(paused=paused):
            return [Event("paused", {"paused": paused})]
        case ask.UseCamera(on=on):
            return [Event("camera", {"on": on})]
    return _correction(match, verdict.foul if verdict else None, command)


def _correction(match: Match, foul: Foul | None, command: ask.Command) -> list[Event]:
    match command:
        case ask.Undo():
            return undo(match)
        case ask.Redo():
            return redo(match)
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
            return [*allowance, *_rewritten(match, change)]
    raise TypeError(f"The table has no {command!r}")


def _entered(match: Match, command: ask.Enter) -> list[Event]:
    due = match.position.chores_due if command.event == "move" else ()
    position = match.record.then(*due).position
    step = match.game.read(position, command.event, command.fields)
    if isinstance(step, Move):
        return [*match.played(*due), *_allowance(position, step, allow=command.allow), *match.played(step)]
    if step.tells_the_past and match.withheld:
        raise SecretError
    if not step.aside:
        _still_on(position)
    if position.after(step) == position:
        return []
    # What is entered after the end is a correction, so that Undo withdraws it and leaves the last move.
    return rewritten(match, (*match.record.steps, step), ()) if position.over else match.played(step)


def _rule_set(match: Match, command: ask.SetRule) -> list[Event]:
    if (rule := match.game.house_rules.get(command.option)) is None:
        raise BadInputError(Phrase('"{option}" cannot be changed while this game is on.', {"option": command.option}))
    changes = command.adopt and match.setup.options.get(command.option) != rule.value
    offered = Event("offered", {"option": command.option})
    return [offered, *(match.played(RuleChanged(command.option, rule.value)) if changes else ())]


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
    return _rewritten(match, amended(match.record, question.step, 1, question.choices[choice]))


def amendment(match: Match, command: ask.Amend) -> tuple[list[Event], Amended[Position]]:
    """The allowance that the new move needs, if any, and the record as it would be."""
    if match.withheld:
        raise SecretError
    replaces = 0 if command.insert else 1
    if command.step + replaces > len(match.record.steps):
        raise BadInputError(Phrase("The game has no such move. Choose one from its list."))
    if replaces and isinstance(match.record.steps[command.step], PlayersChanged):
        raise BadInputError(Phrase("The later moves depend on who plays. Change the players again instead."))
    if command.move is None:
        if command.insert:
            raise BadInputError(Phrase("Say which move to insert."))
        return [], amended(match.record, command.step, 1, None, pass_along=command.pass_along)
    position = match.record.positions[command.step]
    move = match.game.read(position, "move", command.move)
    assert isinstance(move, Move)
    claimed = position.after(TurnClaimed(move.player)) if command.claim_turn else position
    change = amended(
        match.record, command.step, replaces, move, pass_along=command.pass_along, claim_turn=command.claim_turn
    )
    return _allowance(claimed, move, allow=command.allow), change


def _rewritten(match: Match, change: Amended[Position]) -> list[Event]:
    still_open = [
        replace(doubt, step=change.moved[doubt.step]) for doubt in match.questions if doubt.step in change.moved
    ]
    return rewritten(match, change.record.steps, still_open)

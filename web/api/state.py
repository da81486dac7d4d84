"""The view as JSON. docs/http.md describes each field."""

from dataclasses import asdict
from typing import Any

from companion.games.coach import Recall
from companion.games.computer import Draw
from companion.games.following import Foul
from companion.table.coaching import Coaching
from companion.table.opponent import ComputerTurn
from companion.table.seating import Holdings
from companion.table.view import MatchView, View
from companion.words import Voice

NO_GAME: dict[str, Any] = {"id": None, "game": None, "turn": None, "moves": 0, "over": False, "winners": []}


def state(view: View, voice: Voice) -> dict[str, Any]:
    return {
        "revision": view.revision,
        **(game_state(view.match, voice) if view.match else NO_GAME),
        "lights": {"turn": view.lights.turn, "status": view.lights.status},
        "camera": {"present": view.camera.present, "fault": view.camera.fault and voice.say(view.camera.fault)},
        "notices": [voice.say(notice) for notice in view.notices],
    }


def game_state(match: MatchView, voice: Voice) -> dict[str, Any]:
    position, setup, story = match.position, match.setup, match.story
    return {
        "id": match.id,
        "game": setup.game,
        "players": setup.players,
        "names": setup.names,
        "options": setup.options,
        "secret": match.record is None,
        "mode": match.mode,
        "turn": match.turn,
        "moves": match.moves,
        "over": match.over,
        "winners": match.winners,
        "settled": position.settled,
        **({} if position.scores is None else _scores(match)),
        "board": position.layout,
        **match.game.facts(position),
        **({"guessed": match.guessed} if match.guessed else {}),
        "last": voice.say(story[-1].words) if story else None,
        "begun": match.begun and {"card": match.begun.card, "pieces": match.begun.pieces},
        "foul": match.foul and _foul(match.foul, voice),
        "question": _question(match, voice),
        "errands": [voice.say(errand.words) for errand in match.errands],
        "seen": match.seen,
        "seen_card": match.seen_card,
        "rule_offer": match.rule_offer,
        "can_redo": match.can_redo,
        "computer": setup.computer,
        "computer_turn": match.computer and _computer_turn(match.computer, voice),
        "suggestion": _suggestion(match),
        "overruled": match.overruled and _computer_turn(match.overruled, voice),
        "coach": match.coaching and _coaching(match.coaching, voice),
        **({"recall": {one.player: _recall(one) for one in match.recall}} if match.recall else {}),
        **({"in_view": _in_view(match.holdings)} if match.game.cards_held(position) else {}),
        "undone": match.undone and voice.say(match.undone.words),
    }


def _scores(match: MatchView) -> dict[str, Any]:
    position = match.position
    unchecked = [player for player in position.players if player in position.unchecked_scores]
    return {"scores": match.scores, "scores_known": position.scores_known, "scores_to_check": unchecked}


def _foul(foul: Foul, voice: Voice) -> dict[str, Any]:
    breach = foul.breach
    words = voice.say(breach.words)
    return {
        "player": foul.player,
        "culprit_known": foul.culprit_known,
        "kind": breach.kind,
        "words": words,
        "places": breach.places,
        "allowable": bool(foul.move),
    }


def _question(match: MatchView, voice: Voice) -> dict[str, Any] | None:
    if match.question is None:
        return None
    choices = [*map(voice.say, match.question_choices)]
    return {"words": voice.say(match.question.words), "choices": choices}


def _computer_turn(turn: ComputerTurn, voice: Voice) -> dict[str, Any]:
    said = turn.suggestion
    return {
        "player": turn.player,
        "hand": turn.hand,
        "thinking": turn.thinking,
        "draw": asdict(said.choice) if said and isinstance(said.choice, Draw) else None,
        "words": said and voice.say(said.words),
        "reason": said and voice.say(said.reason),
    }


def _suggestion(match: MatchView) -> dict[str, Any] | None:
    move = match.computer.move if match.computer else None
    if move is None or match.turn != match.position.turn:
        return None
    return match.game.fields(match.position, move)


def _coaching(coaching: Coaching, voice: Voice) -> dict[str, Any]:
    question, reply = coaching.question, coaching.reply
    return {
        "player": coaching.player,
        "peeks_left": coaching.peeks_left,
        "may_peek": coaching.may_peek,
        "peek": coaching.peek,
        "question": question
        and {"kind": question.kind, "words": voice.say(question.words), "choices": list(question.choices)},
        "reply": reply and {"right": reply.right, "words": voice.say(reply.words)},
    }


def _in_view(holdings: Holdings) -> dict[str, Any]:
    return {"hands": holdings.hands, "deck_top": holdings.deck_top, "miscounted": holdings.miscounted}


def _recall(recall: Recall) -> dict[str, int]:
    return {"right": recall.right, "answered": recall.answered, "peeks": recall.peeks}

"""The link that hands a finished game to the app Board Game Stats. The table itself never opens it."""

import json
from collections.abc import Mapping
from datetime import datetime
from urllib.parse import quote

from companion.storage.setup import COMPUTER
from companion.table.view import MatchView
from companion.words import Phrase, Player, Voice

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_link(match: MatchView, voice: Voice, recorded_names: Mapping[str, str]) -> str:
    scores = match.position.final_scores
    players = [
        {
            "name": voice.say(Phrase("Computer") if recorded_names[colour] == COMPUTER else Player(colour)),
            # By name, so that the app knows a player again in another colour.
            "sourcePlayerId": recorded_names[colour],
            **({"score": scores[colour]} if scores else {}),
            "winner": colour in match.winners,
            "startPlayer": seat == 0,
        }
        for seat, colour in enumerate(match.setup.players)
    ]
    play = {
        "sourceName": "Table Companion",
        # Numbers begin at 1 on every table, and again after a fresh install.
        "sourcePlayId": f"{match.started}-{match.id}",
        "playDate": f"{datetime.fromisoformat(match.started):%Y-%m-%d %H:%M:%S}",
        "game": {"name": match.game.title, "sourceGameId": match.game.key, "highestWins": True, "noPoints": not scores},
        "players": players,
    }
    return ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")

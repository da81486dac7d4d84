"""Plays at random on the data folder that it is given, and prints each move once the table has shown it."""

import json
import random
import sys
from pathlib import Path

from companion.storage.setup import Setup
from companion.table.commands import Enter, NewGame
from companion.table.running import RunningTable

if __name__ == "__main__":
    table, luck = RunningTable(Path(sys.argv[1])), random.Random(sys.argv[2])
    while True:
        match = table.view.match
        if match is None or match.over:
            match = table.ask(NewGame(setup=Setup(game="savannah-cafe", players=("red", "blue")))).match
        move = luck.choice(list(match.position.legal_moves()))
        fields = dict(match.game.notation(match.position, move))
        match = table.ask(Enter(event=fields.pop("event"), fields=fields)).match
        print(json.dumps([match.id, match.moves - 1, match.game.stored(move)]), flush=True)

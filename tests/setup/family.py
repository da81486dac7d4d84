"""Uses the set-up pages as their scripts do, with uploaded photos."""

import io
import json
from functools import cache
from itertools import islice
from random import Random

from companion.games.catalogue import GAMES
from companion.practice.teaching import lesson
from companion.storage.setup import Setup
from companion.table.commands import Enter, NewGame
from tests.practice.helpers import SAVANNAH, box_of
from vision.teaching.taps import Taps
from vision.teaching.teach import teach
from web.app import create_app

PAGE = {"Accept": "text/html"}
USUAL_BOX = {
    **{"cafe": 22, "start.gazelle": 1, "start.lion": 2, "start.hippo": 3, "roars": 3, "longest_roar": 8, "hand": 3},
    **{"animal.0": "gazelle", "least.0": 1, "most.0": 9, "copies.0": 20},
}


@cache
def lesson_of(game=SAVANNAH):
    return lesson(box_of(game))


@cache
def edition_of(game=SAVANNAH):
    return teach(Taps(**lesson_of(game).taps), lesson_of(game).photos, "Ours")


def play(table, game, names, seed=0, moves=None, **setup):
    """Random moves by touch, to the end unless `moves` says how many. Gives the game's view."""
    rng, view = Random(seed), table.ask(NewGame(setup=Setup(game=game, players=tuple(names), names=names, **setup)))
    while not view.match.over and view.match.moves != moves:
        position = view.match.position
        move = dict(GAMES[game].notation(position, rng.choice(list(islice(position.legal_moves(), 300)))))
        view = table.ask(Enter(event=move.pop("event"), fields=move))
    if view.match.over and not view.match.position.settled:
        unseen, hands = view.match.position.unseen.elements(), view.match.position.hands
        left = {player: [*hand.known, *islice(unseen, hand.unknown)] for player, hand in hands.items()}
        view = table.ask(Enter(event="hands", fields={"hands": left}))
    return view.match


class Family:
    def __init__(self, table):
        self.table, self.app = table, create_app(table)
        self.client = self.app.test_client()

    @property
    def draft(self):
        return self.app.extensions["desk"].find()

    @property
    def stored(self):
        """Every file of the teaching and of the shelf."""
        folders = (self.table.folder / name for name in ("teaching", "editions"))
        return {path: path.read_bytes() for folder in folders for path in folder.glob("*")}

    def page(self, address):
        return self.client.get(address, headers=PAGE, follow_redirects=True)

    def post(self, address, **fields):
        files = {name: (io.BytesIO(value), "upload") for name, value in fields.items() if isinstance(value, bytes)}
        return self.client.post(address, data={**fields, **files})

    def do(self, address, **fields):
        """Gives the page that it leads to."""
        answer = self.post(address, **fields)
        assert answer.status_code == 200, answer.json
        return answer.json.get("next")

    def refused(self, address, **fields):
        """Gives the reason, having checked that nothing changed."""
        before, answer = self.stored, self.post(address, **fields)
        assert answer.status_code in (404, 422), answer.text
        assert self.stored == before
        return answer.json["error"]

    def marks(self, step, marks):
        shot = self.draft.shots.get(step)
        return {"photo": (shot.photo if shot else self.draft.empty).id, "marks": json.dumps(marks)}

    def confirm(self, step, marks):
        return self.do(f"/setup/{step}/marks", **self.marks(step, marks))

    def reopen(self, game=SAVANNAH):
        """Gives the id of an edition that is on the shelf, and open to be changed."""
        key = self.table.shelf.add(edition_of(game))
        assert self.do("/setup", edition=key) == "/setup/check"
        return key

"""Café International, as the catalogue lists it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import ClassVar

from companion.games.description import Game, HouseRule, no_such_event
from companion.games.following import Begun
from companion.games.game import Layout, Notation, Step
from companion.games.hint import Hint
from companion.games.international.appearance import CafeAppearance
from companion.games.international.computer.player import CafeComputer
from companion.games.international.hints import hints
from companion.games.international.missed_points import missed_points
from companion.games.international.moments import moments
from companion.games.international.notation import read_hands, read_turn, tell_turn, write_turn
from companion.games.international.rules.box import CafeBox
from companion.games.international.rules.moves import Bar, Guest, HandsSeen, Pass, Seat, Swap, Turn
from companion.games.international.rules.options import CafeOptions
from companion.games.international.rules.position import Cafe
from companion.games.international.teaching_plan import CafeTeachingPlan
from companion.games.international.touch import CafeTouch
from companion.games.record import Record
from companion.games.story import Moment
from companion.words import Listed, Phrase, Player
from vision.sight import Holds


class CafeInternational(Game[Cafe]):
    key = "cafe-international"
    title = "Café International"
    options = CafeOptions
    box = CafeBox
    teaching_plan = CafeTeachingPlan
    steps: ClassVar = {"seat": Seat, "bar": Bar, "swap": Swap, "pass": Pass, "hands-seen": HandsSeen}
    chores = ("hands",)
    house_rules: ClassVar = {
        "two_guests": HouseRule(True, Phrase("A turn seats one or two guests.")),
        "must_score": HouseRule(False, Phrase("A guest may sit alone.")),
        "joker_gender": HouseRule(False, Phrase("A joker counts as a man or a woman, as needed.")),
        "last_resort": HouseRule(False, Phrase("The bar and the jokers are open at any time.")),
    }
    players_may_change = True
    appearance = CafeAppearance()
    computer = CafeComputer()
    touch = CafeTouch()

    def start(self, players: tuple[str, ...], options: CafeOptions, box: CafeBox) -> Cafe:
        return Cafe.start(players, options, box)

    def places(self, box: CafeBox) -> Collection[str]:
        return [*box.chairs, *box.stool_points]

    def pieces(self, box: CafeBox, players: Sequence[str]) -> Collection[str]:
        return list(box.tiles)

    def zones(self, players: Sequence[str]) -> Mapping[str, Holds]:
        return {f"hands.{player}": Holds.TILES for player in players}

    def read(self, position: Cafe, event: str, fields: Notation) -> Step:
        match event:
            case "move":
                return read_turn(position, fields)
            case "hands":
                return read_hands(position, fields)
        raise no_such_event(event)

    def write(self, before: Cafe, step: Turn | HandsSeen) -> Notation:
        if isinstance(step, HandsSeen):
            hands = {player: list(tiles) for player, tiles in step.hands}
            return {"event": "hands", "hands": hands} | ({"full": True} if step.full else {})
        return {"event": "move", **write_turn(before, step)}

    def tell(self, before: Cafe, step: Turn | HandsSeen) -> Phrase:
        if isinstance(step, HandsSeen):
            players = Listed(tuple(Player(player) for player, _ in step.hands), either=False)
            return Phrase("The tiles of {players} are noted.", {"players": players})
        return tell_turn(before, step)

    def finished(self, position: Cafe, begun: Begun) -> Seat | None:
        guests = [
            Guest(chair, tiles[0]) for chair, tiles in begun.pieces.items() if tiles and chair in position.box.chairs
        ]
        return position.best_order(position.turn, guests) if guests else None

    def points_missed(self, position: Cafe, board: Layout, turn: str | None) -> Mapping[str, int]:
        return missed_points(position, board, turn)

    def moments(self, record: Record[Cafe]) -> Iterable[Moment]:
        return moments(record)

    def hints(self, position: Cafe, piece: str | None) -> tuple[Hint, ...]:
        return tuple(hints(position, piece))

    def facts(self, position: Cafe) -> Notation:
        has_sheet = position.over and position.scores_known
        return {
            "bag": position.bag,
            "hands": {player: asdict(hand) for player, hand in position.hands.items()},
            "next_stool": position.next_stool,
            "ending": position.ending,
            "sheet": {player: asdict(line) for player, line in position.sheet.items()} if has_sheet else None,
        }

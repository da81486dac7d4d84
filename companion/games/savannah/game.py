"""Savannah Café, as the catalogue lists it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from companion.games.description import Game, no_such_event
from companion.games.game import Notation, Step
from companion.games.hint import Hint
from companion.games.record import Record
from companion.games.savannah.appearance import DISCARDS, RaceAppearance
from companion.games.savannah.computer.player import SavannahComputer
from companion.games.savannah.guesses import guessed_cards
from companion.games.savannah.hints import hints
from companion.games.savannah.memory import SavannahMemory
from companion.games.savannah.moments import moments
from companion.games.savannah.notation import read_discards, read_hands, read_play, tell_play, write_play
from companion.games.savannah.remedies import SavannahRemedies
from companion.games.savannah.rules.box import SavannahBox, SavannahOptions
from companion.games.savannah.rules.moves import CardsShown, DiscardsSet, Play, Recycled
from companion.games.savannah.rules.pieces import Animal, Pawn
from companion.games.savannah.rules.position import Race
from companion.games.savannah.teaching_plan import SavannahTeachingPlan
from companion.games.savannah.touch import SavannahTouch
from companion.games.story import Moment
from companion.words import Listed, Phrase, Player, Value
from vision.sight import Holds


class SavannahCafe(Game[Race]):
    key = "savannah-cafe"
    title = "Savannah Café"
    options = SavannahOptions
    box = SavannahBox
    teaching_plan = SavannahTeachingPlan
    steps: ClassVar = {"play": Play, "recycled": Recycled, "discards-set": DiscardsSet, "cards-shown": CardsShown}
    chores = ("recycle", "discards", "hands")
    players_may_change = True
    appearance = RaceAppearance()
    computer = SavannahComputer()
    memory = SavannahMemory()
    touch = SavannahTouch()
    remedies = SavannahRemedies()

    def start(self, players: tuple[str, ...], options: SavannahOptions, box: SavannahBox) -> Race:
        return Race.start(players, options, box)

    def places(self, box: SavannahBox) -> Collection[str]:
        return [str(space) for space in range(1, box.cafe + 1)]

    def pieces(self, box: SavannahBox, players: Sequence[str]) -> Collection[str]:
        return [*(Pawn(colour, animal).name for colour in players for animal in Animal), *box.cards]

    def zones(self, players: Sequence[str]) -> Mapping[str, Holds]:
        return {DISCARDS: Holds.PILE}

    def read(self, position: Race, event: str, fields: Notation) -> Step:
        match event:
            case "move":
                return read_play(position, fields)
            case "recycle":
                return Recycled()
            case "discards":
                return read_discards(position, fields)
            case "hands":
                return read_hands(position, fields)
        raise no_such_event(event)

    def write(self, before: Race, step: Play | Recycled | DiscardsSet | CardsShown) -> Notation:
        if isinstance(step, CardsShown):
            return {"event": "hands", "hands": {player: list(cards) for player, cards in step.hands}}
        if isinstance(step, DiscardsSet):
            return {"event": "discards", "pile": list(step.pile)}
        if isinstance(step, Recycled):
            return {"event": "recycle", "cards": list(before.cards.pile)}
        return {"event": "move", **write_play(before, step)}

    def tell(self, before: Race, step: Play | Recycled | DiscardsSet | CardsShown) -> Phrase:
        if isinstance(step, CardsShown):
            players = Listed(tuple(Player(player) for player, _ in step.hands), either=False)
            return Phrase("The cards of {players} are noted.", {"players": players})
        if isinstance(step, DiscardsSet):
            return Phrase("The players set the discards right.")
        return Phrase("The discards become the deck.") if isinstance(step, Recycled) else tell_play(before, step)

    def tell_adopted(self, before: Race, after: Race) -> Phrase:
        moved = [pawn for pawn, space in after.spaces.items() if space != before.spaces[pawn]]
        if len(moved) != 1:
            return super().tell_adopted(before, after)
        gaps: dict[str, Value] = {"pawn": moved[0].words, "space": after.spaces[moved[0]]}
        gaps["home"] = before.spaces[moved[0]]
        return Phrase("{pawn} belonged on {home}, but play went on with it on {space}.", gaps)

    def cards_held(self, position: Race) -> int:
        return position.box.hand

    def moments(self, record: Record[Race]) -> Iterable[Moment]:
        return moments(record)

    def guessed(self, record: Record[Race], doubtful: Collection[int]) -> Mapping[str, list[int]]:
        return guessed_cards(record, doubtful)

    def facts(self, position: Race) -> Notation:
        facts = {"top_card": position.cards.top, "deck": len(position.cards.deck), "counted": position.cards.counted}
        if not position.cards.counted:
            return facts | {"deck": None}
        if position.cards.secret:
            return facts
        return facts | {"pile": position.cards.pile, "unseen": position.unseen, "coming": position.coming_draws}

    def hints(self, position: Race, piece: str | None) -> tuple[Hint, ...]:
        return tuple(hints(position, piece))

    def can_be_secret(self, options: SavannahOptions) -> bool:
        return options.memory

    def veiled(self, position: Race) -> Race:
        return replace(position, cards=position.cards.veiled())

"""The two decisions of a turn: how to take a card, and what to play."""

from collections.abc import Iterator
from itertools import groupby, islice
from random import Random

from companion.games.computer import Draw, InView
from companion.games.savannah.computer.danger import is_safe, stalked
from companion.games.savannah.computer.dealing import Deal, Dealer
from companion.games.savannah.computer.playout import Playout, Spaces, spaces_of
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Animal
from companion.games.savannah.rules.position import Race
from companion.games.search import Candidate, Decision

HEAD_START = 0.05
"""As a chance of winning: about the error of a search's estimate."""


class WhichDraw(Decision[Draw, Deal]):
    playouts = 120
    head_start = 2 * HEAD_START

    def __init__(self, race: Race, in_view: InView) -> None:
        self._race = race
        self._shown = {player: sorted(in_view.hands.get(player, ())) for player in race.players}
        self._dealer = Dealer(race, in_view, has_drawn=False)
        self._playout = Playout(race, robbed=in_view.robbed)
        self._spaces = spaces_of(race)

    def candidates(self) -> list[Candidate[Draw]]:
        rivals = [player for player in self._race.players if player != self._race.turn and self._race.box.hand]
        swaps = [Draw(rival, card) for rival in rivals for card in dict.fromkeys(self._shown[rival])]
        swaps += [Draw(rival) for rival in rivals if not self._shown[rival]]
        return [Candidate(Draw()), *(Candidate(swap, victims=(swap.rival,)) for swap in swaps if swap.rival)]

    def deal(self, luck: Random) -> Deal:
        return self._dealer.deal(luck)

    def outcome(self, choice: Draw, deal: Deal) -> float:
        seat_of = self._race.players.index
        hands = [hand.copy() for hand in deal.hands]
        card, *draws = deal.draws
        if choice.rival:
            theirs = hands[seat_of(choice.rival)]
            index = self._shown[choice.rival].index(choice.card) if choice.card else 0
            theirs[index], card = card, theirs[index]
        hands[seat_of(self._race.turn)].append(card)
        return self._playout.outcome([row.copy() for row in self._spaces], hands, draws, to_play=True)


class WhichPlay(Decision[Play, Deal]):
    """Among the player's cards that are in view: the computer's whole hand, or the one card that a hint is for."""

    playouts = 300
    head_start = HEAD_START

    def __init__(self, race: Race, in_view: InView) -> None:
        self._race = race
        self._held = sorted(set(in_view.hands[race.turn]))
        self._dealer = Dealer(race, in_view, has_drawn=True)
        self._playout = Playout(race, robbed=in_view.robbed)
        plays = (play for card in self._held for play in _worth_a_look(race, card))
        self._spaces_after: dict[Play, Spaces] = {play: spaces_of(race.after(play)) for play in plays}

    def candidates(self) -> list[Candidate[Play]]:
        race = self._race
        _, card, owner, stop = self._playout.habit(race.players.index(race.turn), self._held, spaces_of(race))

        def is_habit(play: Play) -> bool:
            return play.card == card and (not play.pawn or (play.pawn.colour, play.to) == (race.players[owner], stop))

        candidates = map(self._candidate, self._spaces_after)
        return sorted(candidates, key=lambda candidate: (not is_habit(candidate.choice), -candidate.gain))

    def _candidate(self, play: Play) -> Candidate[Play]:
        race = self._race
        if play.pawn is None:
            return Candidate(play, pieces=(play.card,))
        eaten = race.eaten_by(play)
        lost = sum(race.spaces[gazelle] - race.box.starts[Animal.GAZELLE] for gazelle in eaten)
        victims = tuple(pawn.colour for pawn in (play.pawn, *eaten) if pawn.colour != play.player)
        gain = abs(play.to - race.spaces[play.pawn]) + lost
        return Candidate(play, gain, (play.card,), victims, wins=play.to == race.box.cafe)

    def deal(self, luck: Random) -> Deal:
        return self._dealer.deal(luck)

    def outcome(self, choice: Play, deal: Deal) -> float:
        hands = [hand.copy() for hand in deal.hands]
        hands[self._race.players.index(choice.player)].remove(choice.card)
        spaces = [row.copy() for row in self._spaces_after[choice]]
        return self._playout.outcome(spaces, hands, [*deal.draws, choice.card], to_play=False)


def _worth_a_look(race: Race, name: str) -> Iterator[Play]:
    """A pawn goes as far as it can unless stopping short eats, spares, stalks or saves a gazelle."""
    card = race.box.cards[name]
    for pawn, group in groupby(race.plays(name), key=lambda play: play.pawn):
        plays = sorted(group, key=lambda play: play.to, reverse=not card.roars)
        yield plays[0]
        if pawn and (card.roars or card.animal is Animal.GAZELLE):
            yield from islice((play for play in plays if is_safe(race, play)), 1)
        elif card.animal is Animal.LION:
            yield from (play for play in plays if race.eaten_by(play))
            yield from islice((play for play in plays if not race.eaten_by(play)), 1)
            yield from islice((play for play in plays if stalked(race, play)), 1)

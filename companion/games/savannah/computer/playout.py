"""A race played on quickly by rules of thumb, on plain lists. Players are their seats, counted from 0."""

from statistics import fmean

from companion.games.savannah.rules.pieces import Animal
from companion.games.savannah.rules.position import Race

GAZELLE, LION, HIPPO, ROAR = range(4)
_KINDS = {Animal.GAZELLE: GAZELLE, Animal.LION: LION, Animal.HIPPO: HIPPO}

ROUNDS = 12
"""Most races are decided within this many more rounds."""
LEAD_WORTH = 0.5
"""What a lead of the whole track adds to a win's 1. It tells a narrow result from a clear one, and so saves deals."""
HIPPO_WORTH = 0.3
"""Of a hippo's step, beside a lion's or a gazelle's: hippos seldom win."""
PATIENCE = 0.85
"""The share of its length that a sprint or a roar is worth if it is kept for a better moment."""
DANGER = 0.5
"""The chance that a gazelle within a lion's reach gets eaten."""

Spaces = list[list[int]]
"""By animal, then by seat."""
Habit = tuple[float, str, int, int]
"""What a play is worth in spaces, its card, whose pawn moves, and where that stops."""


def spaces_of(race: Race) -> Spaces:
    spaces = [[0] * len(race.players) for _ in _KINDS]
    for pawn, space in race.spaces.items():
        spaces[_KINDS[pawn.animal]][race.players.index(pawn.colour)] = space
    return spaces


class Playout:
    def __init__(self, race: Race, *, robbed: bool) -> None:
        """It judges for the player on turn. If they are `robbed`, the rivals take their good face-up cards."""
        box, in_play = race.box, list(race.box.in_play(race.options).elements())
        self._seat, self._robbed = race.players.index(race.turn), robbed
        self._cafe, self._home, self._den = box.cafe, box.starts[Animal.GAZELLE], box.starts[Animal.LION]
        self._cards = {
            name: (ROAR if card.roars else _KINDS[card.animal], card.least, card.most)
            for name, card in box.cards.items()
        }
        self._pounce = max((self._cards[name][2] for name in in_play if self._cards[name][0] == LION), default=0)
        seats = range(len(race.players))
        self._rivals = [[other for other in seats if other != seat] for seat in seats]
        self._stride = {name: 0 if card.roars else card.most for name, card in box.cards.items()}
        self._stride_by_back = {
            name: fmean([self._stride[other] for other in in_play if box.cards[other].animal is card.animal] or [0])
            for name, card in box.cards.items()
        }
        """How far a card goes on average, for someone who sees only its back."""

    def outcome(self, spaces: Spaces, hands: list[list[str]], draws: list[str], *, to_play: bool) -> float:
        """Plays on, using up the lists. With `to_play` the player has drawn and has yet to play a card."""
        seat, seats, stride = self._seat, len(hands), self._stride
        tempting = hands[seat] if self._robbed else []
        if to_play and self._play(seat, hands[seat], spaces, draws):
            return 1 + self._lead(spaces)
        for turn in range(ROUNDS * seats - 1):
            seat = (seat + 1) % seats
            card = draws[turn]
            if tempting and seat != self._seat:
                best = max(tempting, key=stride.__getitem__)
                if stride[best] > self._stride_by_back[card]:
                    tempting[tempting.index(best)], card = card, best
            hands[seat].append(card)
            if self._play(seat, hands[seat], spaces, draws):
                return (seat == self._seat) + self._lead(spaces)
        return 1 / seats + self._lead(spaces)

    def _lead(self, spaces: Spaces) -> float:
        leaders: list[int] = [max(animals) for animals in zip(*spaces, strict=True)]
        own = leaders.pop(self._seat)
        return LEAD_WORTH * (own - max(leaders)) / self._cafe

    def _play(self, seat: int, hand: list[str], spaces: Spaces, draws: list[str]) -> bool:
        """True if the play wins."""
        _, card, owner, stop = self.habit(seat, hand, spaces)
        kind = self._cards[card][0]
        hand.remove(card)
        draws.append(card)
        if kind == LION and stop > spaces[LION][seat]:
            for rival in self._rivals[seat]:
                if spaces[GAZELLE][rival] == stop:
                    spaces[GAZELLE][rival] = self._home
        spaces[LION if kind == ROAR else kind][owner] = stop
        return stop == self._cafe

    def habit(self, seat: int, hand: list[str], spaces: Spaces) -> Habit:
        """The play that a practised player makes without thinking."""
        best: Habit = (-self._cafe * self._cafe, "", seat, 0)
        for card in hand:
            kind, least, most = self._cards[card]
            if kind == ROAR:
                habit = self._roar(seat, card, most, spaces)
            elif (start := spaces[kind][seat]) + most >= self._cafe:
                return self._cafe, card, seat, self._cafe
            elif kind == HIPPO or not most:
                habit = HIPPO_WORTH * most, card, seat, start + most
            elif kind == LION:
                habit = self._hunt(seat, card, least, most, spaces)
            else:
                habit = self._sprint(seat, card, least, most, spaces)
            if habit[0] > best[0]:
                best = habit
        return best

    def _hunt(self, seat: int, card: str, least: int, most: int, spaces: Spaces) -> Habit:
        start = spaces[LION][seat]
        best: Habit = most, card, seat, start + most
        for rival in self._rivals[seat]:
            prey = spaces[GAZELLE][rival]
            if least <= prey - start <= most:
                best = max(best, (prey - start + prey - self._home, card, seat, prey))
        return best

    def _sprint(self, seat: int, card: str, least: int, most: int, spaces: Spaces) -> Habit:
        """As far as it goes, or level with a lion that would otherwise have it in reach."""
        start, lions = spaces[GAZELLE][seat], [spaces[LION][rival] for rival in self._rivals[seat]]
        kept = 0 if self._robbed and seat == self._seat else PATIENCE * most
        stops = [start + most, *(lion for lion in lions if start + least <= lion < start + most)]
        worth, stop = max((self._safe_part(stop, lions), stop) for stop in stops)
        return worth - self._safe_part(start, lions) - kept, card, seat, stop

    def _safe_part(self, gazelle: int, lions: list[int]) -> float:
        for lion in lions:
            if 0 < gazelle - lion <= self._pounce:
                return (1 - DANGER) * gazelle
        return gazelle

    def _roar(self, seat: int, card: str, most: int, spaces: Spaces) -> Habit:
        """At the lion that is furthest ahead."""
        lions, gazelle = spaces[LION], spaces[GAZELLE][seat]
        rival = max(self._rivals[seat], key=lions.__getitem__)
        start = lions[rival]
        stop = max(start - most, min(self._den, start))
        saved = (0 < gazelle - start <= self._pounce) - (0 < gazelle - stop <= self._pounce)
        return start - stop + saved * DANGER * gazelle - PATIENCE * most, card, rival, stop

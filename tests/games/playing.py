"""Short ways to set up positions, and to play a game at random."""

import random
from dataclasses import replace
from itertools import islice

from companion.games.catalogue import GAMES
from companion.games.international.rules.hand import Hand
from companion.games.international.rules.moves import Guest, Seat
from companion.games.record import Record
from companion.games.savannah.rules.moves import Play
from companion.games.savannah.rules.pieces import Pawn

SAVANNAH, CAFE = GAMES["savannah-cafe"], GAMES["cafe-international"]


def race(players=("red", "blue"), options=None, box=None, **spaces):
    start = SAVANNAH.begin(players, options or {}, box or {})
    moved = {Pawn.named(name.replace("_", "-")): space for name, space in spaces.items()}
    return replace(start, spaces={**start.spaces, **moved})


def play(card, pawn=None, to=0, player="red"):
    return Play(player, card, pawn and Pawn.named(pawn), to)


def guests(text):
    """ "r0c1 CF-m, r1c0 CF-w" """
    return tuple(Guest(*guest.split()) for guest in text.split(",") if guest)


def cafe(seated="", hand=None, players=("red", "blue"), box=None, **options):
    start = CAFE.begin(players, options, box or {})
    hands = {**start.hands, "red": Hand(5, tuple(hand.split()))} if hand is not None else start.hands
    return replace(start, room=replace(start.room, seated=dict(guests(seated))), first_turn=not seated, hands=hands)


def seat(text, player="red"):
    return Seat(player, guests(text))


def foul(position, move):
    breach = position.breach(move)
    return breach and breach.kind


def random_game(start, seed, most_steps=2000):
    luck, record = random.Random(seed), Record((start,))
    while not record.position.over and len(record.steps) < most_steps:
        record = record.then(*record.position.chores_due)
        record = record.then(luck.choice(list(islice(record.position.legal_moves(), 120))))
    return record

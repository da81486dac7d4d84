from collections import Counter
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.dealt_games import DealtCafe, DealtRace
from benchmarks.tournament import interval, played
from companion.games.computer import Draw, InView
from companion.games.international.computer.decision import plans_with, turn_of
from companion.games.international.computer.floor import Floor
from companion.games.international.computer.playout import CafeDeal, CafePlayout
from companion.games.international.rules.hand import Hand
from companion.games.international.rules.moves import Pass
from companion.games.international.rules.options import PUBLISHED
from companion.games.levels import LEVELS
from companion.games.savannah.computer.dealing import Dealer
from companion.games.savannah.rules.cards import Cards
from companion.games.savannah.rules.pieces import back_of
from companion.games.search import Candidate, Decision, ranked
from tests.games.playing import cafe, race

SEEDS = st.integers(0, 10_000)
PLAYERS = st.integers(2, 4).map(lambda count: ("red", "blue", "green", "yellow")[:count])
ANY_LEVEL = st.sampled_from(list(LEVELS.values()))
RACE_OPTIONS = st.fixed_dictionaries({"memory": st.booleans(), "short_deck": st.booleans()})
CAFE_OPTIONS = st.fixed_dictionaries(dict.fromkeys((*PUBLISHED, "last_resort"), st.booleans()))
GRAZING = ("gazelle-0",) * 3


def suggested(game, level, seed):
    return game.computer.suggestion(game.position, game.in_view(), level, seed)


def after_gentle_play(game, seed, choices):
    """It stops short of the end, and every choice on the way must be legal."""
    for number in range(choices):
        choice = suggested(game, LEVELS["gentle"], seed + number).choice
        if not isinstance(choice, Draw):
            assert game.position.breach(choice) is None
            if game.position.after(choice).over:
                break
        game.play(choice)
    return game


def with_hidden_cards_changed(game, luck):
    """Face-down cards change places with others of the same back. A deck that was turned over is not hidden."""
    other, position = deepcopy(game), game.position
    heaps = [hand for player, hand in other.hands.items() if player != position.turn]
    heaps += [] if position.coming_draws else [other.deck]
    places = [(heap, index) for heap in heaps for index in range(len(heap))]
    for heap, index in places:
        animal = position.box.cards[heap[index]].animal
        there, at = luck.choice([(h, i) for h, i in places if position.box.cards[h[i]].animal is animal])
        heap[index], there[at] = there[at], heap[index]
    for hand in other.hands.values():
        luck.shuffle(hand)
    return other


@settings(max_examples=40)
@given(PLAYERS, RACE_OPTIONS, SEEDS, st.integers(0, 70), ANY_LEVEL)
def test_a_races_suggestion_is_legal_and_the_same_whatever_lies_face_down(players, options, seed, choices, level):
    game = after_gentle_play(DealtRace(players, options, seed), seed, choices)
    position, suggestion = game.position, suggested(game, level, seed)
    assert suggestion == suggested(with_hidden_cards_changed(game, Random(seed)), level, seed)
    if not level.remembers:
        assert suggestion == game.computer.suggestion(
            replace(position, cards=position.cards.veiled()), game.in_view(), level, seed
        )
    choice, hand = suggestion.choice, game.hands[position.turn]
    if len(hand) == 3:
        swaps = [
            Draw(rival, back) for rival in players if rival != position.turn for back in game.in_view().hands[rival]
        ]
        assert choice in [Draw(), *swaps]
    else:
        assert choice.card in hand
        assert position.breach(choice) is None
    assert str(suggestion.reason).endswith(".")


@settings(max_examples=20)
@given(PLAYERS, CAFE_OPTIONS, SEEDS, st.integers(0, 80), ANY_LEVEL)
def test_a_cafes_suggestion_is_legal_and_the_same_whatever_the_bags_order(players, options, seed, choices, level):
    game = after_gentle_play(DealtCafe(players, options, seed), seed, choices)
    suggestion = suggested(game, level, seed)
    assert game.position.breach(suggestion.choice) is None
    assert str(suggestion.reason).endswith(".")
    Random(seed).shuffle(game.bag)
    assert suggested(game, level, seed) == suggestion


@settings(max_examples=20)
@given(CAFE_OPTIONS, SEEDS, st.integers(0, 60), st.booleans())
def test_the_quick_model_of_the_cafe_has_the_turns_and_points_of_the_rules(options, seed, choices, joker):
    position = after_gentle_play(DealtCafe(("red", "blue"), options, seed), seed, choices).position
    tiles = [*position.hands[position.turn].known[:2], *["joker-w"] * joker]
    position = replace(position, hands={**position.hands, position.turn: Hand(5, tuple(tiles))})
    quick = {}
    for plan in sorted(plans_with(position, Floor.of(position.room), tiles), key=lambda plan: plan.points):
        if not position.breach(turn := turn_of(position, plan)):
            quick[turn] = plan.points
    assert quick == {turn: position.receipt(turn).points for turn in position.turns_with(tiles)}


def test_a_playout_ends_with_the_last_tile_and_charges_the_rivals_hand():
    position = cafe("r0c1 CF-m, r1c0 CF-w, r2c1 CF-m", "CF-w")
    position = replace(position, hands={"red": Hand(1, ("CF-w",)), "blue": Hand(2, ("US-m", "US-w"))})
    floor = Floor.of(position.room)
    plan = max(plans_with(position, floor, ["CF-w"]), key=lambda plan: plan.points)
    assert position.after(turn_of(position, plan)).final_scores == {"red": 8, "blue": -10}
    assert CafePlayout(position, floor, CafeDeal([["CF-w"], ["US-m", "US-w"]], ["IT-m"] * 9)).outcome(plan) == 18 + 10


@given(PLAYERS, RACE_OPTIONS, SEEDS, st.integers(0, 70))
def test_a_sampled_deal_has_the_backs_in_view_and_no_card_too_many(players, options, seed, choices):
    game = after_gentle_play(DealtRace(players, options, seed), seed, choices)
    position, view = game.position, game.in_view()
    deal = Dealer(position, view, has_drawn=len(view.hands[position.turn]) == 4).deal(Random(seed))
    deck, backs = deal.draws[: len(game.deck)], {name: back_of(card) for name, card in position.box.cards.items()}
    dealt = Counter([*(card for hand in deal.hands for card in hand), *deck, *position.cards.pile])
    assert dealt == position.box.in_play(position.options)
    assert [sorted(map(backs.get, hand)) for hand in deal.hands] == [
        sorted(map(backs.get, hand)) for hand in game.hands.values()
    ]
    assert deck == game.deck if position.coming_draws else not deck or backs[deck[0]] == view.deck_top


class Dice(Decision):
    playouts = 90
    spent = 0

    def candidates(self):
        return [Candidate(bonus) for bonus in (2, 0, 4, 1, 3)]

    def deal(self, luck):
        return 100 * luck.random()

    def outcome(self, choice, deal):
        self.spent += 1
        return deal + choice


def test_the_search_sees_a_small_edge_through_much_luck_within_its_budget():
    dice = Dice()
    assert [candidate.choice for candidate in ranked(dice, dice.candidates(), 1, Random(1))] == [4, 3, 2, 1, 0]
    assert 80 < dice.spent <= 90


def in_a_race(position, hand, level="strong", seed=0, **view):
    shown = InView({"red": hand, **view.pop("hands", {})}, **view)
    return DealtRace.computer.suggestion(position, shown, LEVELS[level], seed)


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_misses_a_win(level):
    for seed in range(10):
        suggestion = in_a_race(race(red_hippo=21), ("lion-1-4", "gazelle-1-9", "lion-1", "hippo-1-2"), level, seed)
        assert (suggestion.choice.to, str(suggestion.reason)) == (22, "That wins the race.")


def test_gentle_eats_and_roars_at_a_leader_but_never_at_whoever_is_last():
    def harmed(**spaces):
        position = race(blue_gazelle=6, blue_lion=9, **spaces)
        hand = ("lion-1-4", "hippo-roar", "lion-1", "gazelle-0")
        afters = [position.after(in_a_race(position, hand, "gentle", seed).choice) for seed in range(30)]
        moved = {pawn for after in afters for pawn, space in after.spaces.items() if space < position.spaces[pawn]}
        return {pawn.name for pawn in moved}

    assert harmed() == {"blue-gazelle", "blue-lion"}
    assert harmed(red_hippo=12) == set()


def test_gentle_overlooks_a_good_chair_now_and_then_but_never_pays_the_bar_for_it():
    position = cafe("r0c1 CF-m, r1c0 CF-w", "CF-m US-m", must_score=True)
    position = replace(position, bar=dict.fromkeys(list(position.box.stool_points)[:5], "RU-m"))

    def points(position):
        choices = (DealtCafe.computer.suggestion(position, InView(), LEVELS["gentle"], seed) for seed in range(20))
        return {position.receipt(suggestion.choice).points for suggestion in choices}

    assert points(position) == {3}
    assert points(replace(position, bar={})) == {1, 3}


def test_strong_swaps_a_card_that_it_remembers_as_useless_for_one_that_wins():
    position = race(options={"memory": True}, red_hippo=21, blue_gazelle=15)
    position = replace(position, cards=Cards(("gazelle-0", "gazelle-1-9")))
    backs = {"blue": ("back-lion", "back-hippo", "back-gazelle")}
    suggestion = in_a_race(position, GRAZING, hands=backs, deck_top="back-gazelle")
    assert str(suggestion.words) == "Red gives the deck's card to Blue, and takes a hippo card for it."


def test_with_no_backs_in_view_it_keeps_the_decks_card_or_takes_any():
    assert in_a_race(race(), GRAZING).choice in (Draw(), Draw("blue"))


def test_once_robbed_it_leaves_no_sprint_lying_face_up():
    position, hand = race(blue_lion=6, red_gazelle=1, blue_gazelle=14), (*GRAZING[:2], "hippo-1-2", "gazelle-1-9")
    assert in_a_race(position, hand).choice.card == "hippo-1-2"
    assert in_a_race(position, hand, robbed=True).choice.card == "gazelle-1-9"


def test_it_says_nothing_until_its_hand_is_known():
    assert in_a_race(race(), GRAZING[:2]) is None
    assert in_a_race(race(), (*GRAZING, "back-lion")) is None
    assert DealtCafe.computer.suggestion(cafe(), InView(), LEVELS["strong"], 0) is None


def test_more_copies_of_a_card_than_the_box_has_do_not_stop_it():
    position = replace(race(), cards=Cards((None,) * 9, ("lion-1-4",) * 12))
    assert in_a_race(position, ("lion-1",) * 4, hands={"blue": ("back-lion",) * 3}).choice.card == "lion-1"


def test_it_passes_with_only_a_joker_that_would_sit_alone():
    position = replace(cafe(hand="joker-m", must_score=True), first_turn=False)
    assert DealtCafe.computer.suggestion(position, InView(), LEVELS["strong"], 0).choice == Pass("red")


def test_strong_does_not_open_a_table_for_the_rivals_guests():
    position = cafe("r0c1 CF-m, r1c0 CF-w, r12c9 US-m", "CF-m US-w")
    position = replace(position, hands={**position.hands, "blue": Hand(5, ("CF-w",) * 3 + ("RU-m",) * 2)})
    choice = DealtCafe.computer.suggestion(position, InView(), LEVELS["strong"], 0).choice
    after = position.after(choice)
    assert max(after.receipt(turn).points for turn in after.turns_with(["CF-w"])) < 8


def test_the_tournament_plays_each_deal_from_both_seats():
    assert played("savannah", "greedy-greedy", range(5)).wins.count(1) == 5
    assert interval(0.6, 30) == pytest.approx((0.423, 0.754), abs=0.001)

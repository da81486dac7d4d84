"""What `replay --explain` prints."""

from companion.tracking.explain import explanation
from tests.tracking.fake_race import after_a_round


def test_the_explanation_gives_the_best_account_its_rival_and_what_each_costs():
    race = after_a_round()
    race.play("red lion-1 9")
    race.wait()
    best, costs, rival, left_open, rival_costs = explanation(race.referee, race.game.words, shown=2)
    assert best.endswith("Red's lion goes from 6 to 9. [too-far]")
    assert costs.split() == ["costs:", "foul", "4.0"]
    assert rival.startswith("  + 5.0")
    assert "red-lion extra on 9" in left_open
    assert "stray piece 7.0" in rival_costs

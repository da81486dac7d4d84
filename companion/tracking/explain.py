"""Why the referee believes what it does, for `replay --explain`."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from companion.games.game import Position, Step, is_aside
from companion.tracking.evidence import Evidence
from companion.tracking.hypothesis import Hypothesis
from companion.tracking.referee import Referee

SHOWN = 4
"""Hypotheses."""
RECENT = 20.0
"""Seconds. Costs that were paid before that are summed as one."""


def explanation(referee: Referee, tell: Callable[[Position, Step], object], shown: int = SHOWN) -> Iterator[str]:
    """The leading hypotheses: how far each is behind the best, its latest steps, what it leaves open, its costs."""
    lowest = referee.beam.ranked[0].total
    for total, hypothesis in referee.beam.ranked[:shown]:
        yield f"  +{total - lowest:4.1f}  {' '.join(_steps(hypothesis, tell)) or 'No move yet.'}"
        if left := ", ".join(_left_open(hypothesis)):
            yield f"         open: {left}"
        costs = _costs(referee.evidence, hypothesis)
        costs["earlier"] = total - sum(costs.values())
        if named := ", ".join(f"{name} {nats:.1f}" for name, nats in costs.items() if abs(nats) >= 0.05):
            yield f"         costs: {named}"


def _costs(evidence: Evidence, hypothesis: Hypothesis) -> dict[str, float]:
    paid = hypothesis.ledger.back() if hypothesis.ledger else ()
    recent = (entry.cost for entry in takewhile(lambda entry: entry.t > evidence.t - RECENT, paid))
    costs = defaultdict[str, float](float)
    for cost in (*recent, *evidence.open_costs(hypothesis)):
        costs[cost.name] += cost.nats
    return costs


def _steps(hypothesis: Hypothesis, tell: Callable[[Position, Step], object]) -> list[str]:
    lines = (line for line in hypothesis.line.back() if line.step and not is_aside(line.step))
    return [
        f"{tell(line.parent.position, line.step)}{f' [{line.breach.kind}]' if line.breach else ''}"
        for line in reversed([*islice(lines, 3)])
        if line.parent and line.step
    ]


def _left_open(hypothesis: Hypothesis) -> Iterator[str]:
    for laid in hypothesis.cards:
        yield "pile gathered" if laid.gathered else laid.face or "an unseen card"
    for each in hypothesis.mismatches:
        yield f"{each.piece} {each.kind.value} on {each.place}"

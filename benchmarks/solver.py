"""Time the solver on seeded random deals, and the bridge solver DDS in the same run.

Run `python benchmarks/solver.py`, or choose: `python benchmarks/solver.py 5x10 --deals 50`.
Times are CPU time on one core, and every deal starts from an empty table.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from endplay.dds.solve import SolveMode, solve_board
from endplay.types import Deal, Denom, Player

from ohhell_tutor import Position, Rules, SearchLimitError, forcible_bids, most_tricks
from ohhell_tutor._engine.cards import Suit
from ohhell_tutor._solver.searches import current_search, search_budget

STRAINS = [*Suit, None]
RULES = {
    "classic": Rules(),
    "must_trump": Rules(must_trump=True),
    "broken": Rules(trump_lead="broken"),
    "not_first": Rules(trump_lead="not_first"),
    "stripped": Rules(lowest_rank=7),
}
TARGETS = {
    **{"4x8": 0.25, "3x10": 0.25},
    **{"4x10": 2, "4x13": 2, "3x13": 2, "5x10": 2, "6x8": 2, "7x7": 4, "3x17": None},
    **{"2x17": None, "8x6": None, "10x5": None},
}
"""For each size, the most DDS units that the 95th percentile of `forcible_bids` should take."""

# A fresh process, so that nothing else has touched its memory.
MEMORY_PROGRAM = """
import random, sys, psutil
import ohhell_tutor as oh
from ohhell_tutor._engine.cards import DECK, Suit
from ohhell_tutor._solver.aims import Aim
from ohhell_tutor._solver.aims import best_line
from ohhell_tutor._solver.searches import current_search

players, cards, deals = map(int, sys.argv[1:])
process, most, bids = psutil.Process(), 0, [2] + [0] * (players - 1)
before = process.memory_info().rss
for seed in range(deals):
    dealt = random.Random(seed).sample(DECK, players * cards)
    hands = [dealt[seat::players] for seat in range(players)]
    deal = oh.Position.from_hands(hands, trump=[*Suit, None][seed % 5], bids=bids)
    current_search().forget()
    for seat in range(players):
        oh.forcible_bids(deal, seat)
    oh.safe_cards(deal)
    best_line(deal, Aim(0))
    most = max(most, process.memory_info().rss - before)
print(most)
"""


class Run(NamedTuple):
    """One timed call. Its answer is None if it ran out of budget."""

    ms: float
    nodes: int
    answer: object


def random_deal(players: int, cards: int, seed: int, rules: Rules = RULES["classic"]) -> Position:
    """The five strains take turns."""
    dealt = random.Random(seed).sample(rules.deck, players * cards)
    hands = [dealt[seat::players] for seat in range(players)]
    return Position.from_hands(hands, trump=STRAINS[seed % len(STRAINS)], rules=rules)


def run_ours(ask: Callable[[], object], nodes: int | None = None) -> Run:
    """Time a whole public call, Python included."""
    current_search().forget()
    start = time.process_time()
    with search_budget(nodes) as budget:
        try:
            answer = ask()
        except SearchLimitError:
            answer = None
    return Run(1000 * (time.process_time() - start), budget.spent, answer)


def run_dds(position: Position) -> Run:
    """Time DDS's cheapest call for the leader's best score: one card, on one thread."""
    deal = Deal(first=Player.north)
    deal.trump = Denom.nt if position.trump is None else Denom.find(position.trump.name)
    for player, hand in zip(Player, position.hands, strict=True):
        for card in hand:
            deal[player].add(card.code[::-1])
    start = time.process_time()
    solved = solve_board(deal, SolveMode.OptimalOne)
    ms = 1000 * (time.process_time() - start)
    return Run(ms, solved._data.nodes, solved._data.score[0])


def spread(values: Sequence[float]) -> tuple[float, float, float]:
    """The median, the 95th percentile and the maximum."""
    ordered = sorted(values)
    return statistics.median(ordered), ordered[-(-95 * len(ordered) // 100) - 1], ordered[-1]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def against_dds(seeds: range) -> float:
    """Solve the same bridge deals by turns, and give the unit: DDS's mean time in ms."""
    run_dds(random_deal(4, 13, -1))  # It allocates its table on the first call.
    ours, theirs = [], []
    for seed in seeds:
        deal = random_deal(4, 13, seed)
        theirs.append(run_dds(deal))
        ours.append(run_ours(partial(most_tricks, deal, (0, 2))))
        if ours[-1].answer != theirs[-1].answer:
            sys.exit(f"Seed {seed}: we say {ours[-1].answer}, and DDS says {theirs[-1].answer}.")
    unit = statistics.mean(run.ms for run in theirs)
    heading("Solver", "Mean ms", "Median", "95th percentile", "Slowest", "Mean nodes", "Units")
    for name, runs in (("`most_tricks`", ours), ("DDS", theirs)):
        times = [run.ms for run in runs]
        mean, nodes = statistics.mean(times), statistics.mean(run.nodes for run in runs)
        cells = [f"{ms:.1f}" for ms in (mean, *spread(times))]
        row(name, *cells, f"{nodes:,.0f}", f"{mean / unit:.2f}")
    print(f"\nThe answers agree on all {len(seeds):,} deals. DDS counts only leads as nodes.")
    return unit


def bids_at_each_size(
    sizes: Sequence[str], seeds: range, unit: float, nodes: int | None, rules: Rules
) -> None:
    """Time `forcible_bids`, for each seat and strain in turn."""
    heading(
        *("Players x cards", "Median ms", "95th percentile", "Slowest"),
        *("Nodes, 95th", "Units, 95th", "Target", "Out of budget"),
    )
    for size in sizes:
        players, cards = map(int, size.split("x"))
        if cards > rules.most_cards(players):
            continue
        runs = [
            run_ours(
                partial(
                    forcible_bids, random_deal(players, cards, seed, rules), seed // 5 % players
                ),
                nodes,
            )
            for seed in seeds
        ]
        times, tried = spread([run.ms for run in runs]), spread([run.nodes for run in runs])
        gave_up = sum(run.answer is None for run in runs) / len(runs)
        row(
            *(size, *(f"{ms:.1f}" for ms in times), f"{tried[1]:,}"),
            *(f"{times[1] / unit:.2f}", TARGETS.get(size) or "none", f"{gave_up:.1%}"),
        )


def puzzle_memory(deals: int) -> None:
    """The most that the process grows by, for every bid, every card's verdict and the best line."""
    heading("Players x cards", "Most MB added by one puzzle")
    for players in range(3, 8):
        command = [sys.executable, "-c", MEMORY_PROGRAM, str(players), "6", str(deals)]
        row(f"{players}x6", f"{int(subprocess.check_output(command)) / 1e6:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=list(TARGETS), help="such as 4x8")
    parser.add_argument("--bridge", type=int, default=1000, help="deals against DDS")
    parser.add_argument("--deals", type=int, default=200, help="deals of each size")
    parser.add_argument("--puzzles", type=int, default=20, help="deals for each memory figure")
    parser.add_argument("--budget", type=int, help="nodes for one `forcible_bids`")
    parser.add_argument("--seed", type=int, default=0, help="the first deal's seed")
    parser.add_argument("--rules", choices=RULES, default="classic", help="for `forcible_bids`")
    asked = parser.parse_args()
    print(f"The {current_search().NAME} search")
    unit = against_dds(range(asked.seed, asked.seed + asked.bridge))
    seeds = range(asked.seed, asked.seed + asked.deals)
    bids_at_each_size(asked.sizes, seeds, unit, asked.budget, RULES[asked.rules])
    if asked.puzzles:
        puzzle_memory(asked.puzzles)


if __name__ == "__main__":
    main()

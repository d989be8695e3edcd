"""Time the first answer in a fresh Python, and every card's verdict without a compiler.

Run `python benchmarks/first_answer.py`. It takes other sizes too, such as `5x5 3x8`.
"""

import argparse
import os
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial, reduce
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import process_time

from ohhell_tutor import Position, Rules, SearchLimitError, Suit, explain, forcible_bids, safe_cards
from ohhell_tutor._engine.cards import DECK
from ohhell_tutor._solver import plain
from ohhell_tutor._solver.searches import KERNEL

STARTS = 21
FIRST_SOLVE = """
import time
import ohhell_tutor as oh
deal = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="spades")
assert oh.forcible_bids(deal, seat=0) == (1, 3)
print(1000 * time.process_time())
"""


def fresh_starts(search: str) -> list[float]:
    """The milliseconds of CPU from the start of a process to its first answer."""
    with TemporaryDirectory() as bytecode:
        # pip compiles what it installs. Here an untimed first run does so.
        settings = {
            "OHHELL_TUTOR_SEARCH": search,
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": bytecode,
        }
        command, env = [sys.executable, "-c", FIRST_SOLVE], os.environ | settings
        return [float(subprocess.check_output(command, env=env)) for _ in range(1 + STARTS)][1:]


def first_trick(players: int, cards: int, seed: int) -> Position:
    """Some turn in the first trick, as in a puzzle: the mover's bid can still be forced.

    Most random bids are lost, and a proof that a bid holds is the longer search.
    """
    chance = random.Random(f"{players}x{cards} {seed}")
    while True:
        dealt = chance.sample(DECK, players * cards)
        hands = [dealt[seat::players] for seat in range(players)]
        trump, seat = chance.choice([*Suit, None]), seed % players
        deal = partial(Position.from_hands, hands, trump=trump, rules=Rules(hook="off"))
        position = deal(bids=[0] * players)
        for _ in range(seat):
            position = position.after_play(chance.choice(position.legal_cards))
        if len(position.legal_cards) > 1 and (forcible := forcible_bids(position, seat)):
            bidden = deal(bids=[chance.choice(forcible)] * players)
            return reduce(Position.after_play, position.trick, bidden)


def explain_all(position: Position) -> None:
    for card in position.legal_cards:
        explain(position, card)


def cold(ask: Callable[[Position], object], position: Position) -> tuple[float, bool]:
    """The milliseconds of CPU from an empty table, and whether the budget ran out."""
    plain.forget()
    start, gave_up = process_time(), False
    try:
        ask(position)
    except SearchLimitError:
        gave_up = True
    return 1000 * (process_time() - start), gave_up


def figures(times: Sequence[float]) -> str:
    high = quantiles(times, n=20, method="inclusive")[-1]
    return " | ".join(f"{ms:,.0f}" for ms in (median(times), high, max(times)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", default=["3x6", "4x6"], metavar="PLAYERSxCARDS")
    parser.add_argument("--positions", type=int, default=300, metavar="N", help="of each size")
    asked = parser.parse_args()
    positions = {
        size: [first_trick(*map(int, size.split("x")), seed) for seed in range(asked.positions)]
        for size in asked.sizes
    }

    print("| Milliseconds of CPU | Median | 95th percentile | Slowest | Out of budget |")
    print("|---|---|---|---|---|")
    for search in ("kernel", "plain") if KERNEL else ("plain",):
        print(
            f"| Start Python, import and solve 3x3, {search} | {figures(fresh_starts(search))} | |"
        )
    os.environ["OHHELL_TUTOR_SEARCH"] = "plain"
    for label, ask in (("`safe_cards`", safe_cards), ("`explain` for every card", explain_all)):
        for size, found in positions.items():
            times, gave_up = zip(*(cold(ask, position) for position in found), strict=True)
            print(f"| {label}, {size}, plain | {figures(times)} | {sum(gave_up)} |")


if __name__ == "__main__":
    main()

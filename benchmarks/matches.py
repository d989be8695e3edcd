"""Time `oh.match` against a loop written by hand, on two jobs, and as the deals grow.

Run `python benchmarks/matches.py`. The bots always take their first legal choice, at 4x5.
With `tournament`, time that command once instead, on 30 files and 1,000 deals.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import ohhell_tutor as oh

TURNS = 5
STUDENT = """
def bot(view):
    if view.is_bidding:
        count = sum(card.suit == view.trump or card.rank > {high} for card in view.hand)
        return min(view.legal_bids, key=lambda bid: abs(bid - count * {hope}))
    wanting = view.tricks_won[view.seat] < view.bids[view.seat]
    return (max if wanting else min)(view.legal_cards, key=lambda card: card.rank)
"""


def first(view):
    return (view.legal_bids or view.legal_cards)[0]


def by_hand(deals):
    total = 0
    for seed in range(deals):
        start = oh.deal(4, 5, seed)
        for _ in range(2):
            now = start
            while not now.is_over:
                choice = first(now.view(now.to_move))
                now = now.after_bid(choice) if now.is_bidding else now.after_play(choice)
            total += sum(now.scores)
    return total


def matched(deals, jobs=1):
    return oh.match({"one": first, "other": first}, deals=deals, jobs=jobs).gap("one", "other")


def pbn(boards):
    hands = "N:AKQ2.J54.T98.763 J54.T98.763.AKQ2 T98.763.AKQ2.J54 763.AKQ2.J54.T98"
    return "".join(f'[Board "{n}"]\n[Dealer "W"]\n[Deal "{hands}"]\n\n' for n in range(boards))


def seconds(function, *arguments):
    start = time.perf_counter()
    try:
        function(*arguments)
    except oh.OhHellError as error:
        print(error)
    return time.perf_counter() - start


def tournament():
    with TemporaryDirectory() as folder:
        for number in range(30):
            code = STUDENT.format(high=10 + number % 5, hope=0.5 + number // 5 / 10)
            Path(folder, f"student {number}.py").write_text(code)
        command = [sys.executable, "-m", "ohhell_tutor", "tournament", folder, "--deals", "1000"]
        start = time.perf_counter()
        subprocess.run(command, check=True)
    used = os.times()
    processor = used.children_user + used.children_system
    print(f"{time.perf_counter() - start:.0f} s, and {processor:.0f} s of processor time")


if __name__ == "__main__" and sys.argv[1:] == ["tournament"]:
    tournament()
elif __name__ == "__main__":
    matched(100, 2)  # Starts the other processes.
    cases = {
        "By hand, 2,000 deals": (by_hand, 2000),
        "Match, 2,000 deals": (matched, 2000),
        "Match, 8,000 deals": (matched, 8000),
        "The same, two jobs": (matched, 8000, 2),
        "PBN, 1,000 boards": (oh.read_deals, pbn(1000)),
        "PBN, 10,000 boards": (oh.read_deals, pbn(10_000)),
        "PBN, 100,000 boards": (oh.read_deals, pbn(100_000)),
    }
    turns = [{name: seconds(*call) for name, call in cases.items()} for _ in range(TURNS)]
    for name in cases:
        print(f"| {name} | {statistics.median(turn[name] for turn in turns):.2f} |")

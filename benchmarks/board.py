"""Time the analysis board's clicks on the biggest deals, with the kernel and without it.

Run: python benchmarks/board.py [DEALS]
"""

import os
import random
import sys
import time

from ohhell_tutor import Rules
from ohhell_tutor._activities.board.board_screens import Board
from ohhell_tutor._engine.game import deal
from ohhell_tutor._scene.scene import Click
from ohhell_tutor._solver.searches import KERNEL, current_search

SIZES = ((4, 8), (3, 17), (7, 7))


def timed(step, *arguments):
    """The next board, and the CPU seconds that it and its scene took."""
    start = time.process_time()
    board = step(*arguments)
    board.scene()
    return board, time.process_time() - start


def visit(players, cards, seed):
    """Open a deal, make the last bid, play a trick and ask to save. Give each click's time."""
    chance = random.Random(seed)
    position = deal(Rules(), players, cards, seed, 1)
    for _ in range(players - 1):
        position = position.after_bid(cards // players)
    current_search().forget()
    board, seconds = timed(Board.start, position)
    times, whole = [seconds], board.study.proofs.complete
    for _ in range(players + 1):
        now = board.study.now
        choice = chance.choice(now.legal_bids or now.legal_cards)
        board, seconds = timed(board.after, Click("bid" if now.is_bidding else "play", str(choice)))
        times.append(seconds)
    times += [timed(board.after, Click(action))[1] for action in ("save", "try")]
    return times, whole


def main():
    deals = int(sys.argv[1]) if sys.argv[1:] else 5
    print("| Search | Players x cards | Median, s | Slowest, s | Opened fully proved |")
    print("|---|---|---|---|---|")
    for search in ("kernel", "plain") if KERNEL else ("plain",):
        os.environ["OHHELL_TUTOR_SEARCH"] = search
        for players, cards in SIZES:
            visits = [visit(players, cards, seed) for seed in range(deals)]
            times = sorted(seconds for each, _ in visits for seconds in each)
            whole = sum(whole for _, whole in visits)
            figures = f"{times[len(times) // 2]:.2f} | {times[-1]:.2f} | {whole} of {deals}"
            print(f"| {search} | {players}x{cards} | {figures} |", flush=True)


if __name__ == "__main__":
    main()

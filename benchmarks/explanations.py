"""How long the library's explanations are, and how soon they and their plans come.

Run with `python -m benchmarks.explanations`. With `--every 10` it takes each tenth puzzle.
It also counts the ideas told of wrong cards and bids on fresh deals, and `--show` prints some.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from statistics import median, quantiles
from time import process_time
from typing import TypeVar

import ohhell_tutor as oh
from ohhell_tutor._activities.puzzle.solver_judge import SolverJudge
from ohhell_tutor._activities.puzzle.table import DecisionTable
from ohhell_tutor._coach.drawings import all_drawings, as_text
from ohhell_tutor._coach.proof.card_facts import choices
from ohhell_tutor._engine.cards import DECK, Choice
from ohhell_tutor._puzzles.referee import Verdict, referee_for
from ohhell_tutor._scene.activity import as_step
from ohhell_tutor._scene.scene import Click
from ohhell_tutor._solver.searches import current_search
from tests.open_mistakes import GROUPS, drawn

LONG = 60
BIG_DEALS = ((4, 13), (5, 10), (7, 7))
Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """The result and its CPU milliseconds, with nothing remembered from earlier searches."""
    current_search().forget()
    start = process_time()
    return work(), 1000 * (process_time() - start)


def click(solving: DecisionTable, choice: Choice) -> DecisionTable:
    """Make a choice and draw the scene."""
    made = Click("bid", choice) if isinstance(choice, int) else Click("play", choice.code)
    (then := as_step(solving.after(made)).state).scene()
    return then


def answers(puzzle: oh.Puzzle) -> Iterator[tuple[Verdict, float]]:
    """Solve a puzzle against the defence, and try every wrong choice on the way."""
    solving = DecisionTable.at(puzzle)
    while solving.outcome == "playing" and not solving.judge.is_won:
        now = solving.now
        right = referee_for(puzzle).right(now)
        offered: Sequence[Choice] = now.legal_bids or choices(now)
        for choice in (*(each for each in offered if each not in right), right[0]):
            then, milliseconds = timed(partial(click, solving, choice))
            assert isinstance(then.judge, SolverJudge)
            yield then.judge.moves[-1].verdict, milliseconds
        solving = then


def whole_plan(puzzle: oh.Puzzle) -> str:
    """Find a plan and write all of it out."""
    return str(oh.plan(puzzle.position, target=puzzle.target))


def big_deal(seed: int, players: int, cards: int) -> oh.Position:
    """A first lead, with a bid for each player's high trumps and aces."""
    dealt = random.Random(seed).sample(DECK, players * cards)
    hands = [dealt[seat::players] for seat in range(players)]
    deal = oh.Position.from_hands(hands, trump="spades", rules={"hook": "off"})
    bids = (sum(c.rank > (9 if c.suit is deal.trump else 13) for c in hand) for hand in hands)
    return reduce(oh.Position.after_bid, bids, deal)


def verdict_time(now: oh.Position) -> float:
    """The milliseconds to explain the first card, or to give up."""

    def attempt() -> object:
        with suppress(oh.SearchLimitError):
            return oh.explain(now, now.legal_cards[0])
        return None

    return timed(attempt)[1]


def row(label: str, figures: Sequence[float]) -> str:
    """A line of the table."""
    summary = (median(figures), quantiles(figures, n=20, method="inclusive")[-1], max(figures))
    return f"| {label} | {len(figures):,} | " + " | ".join(f"{x:,.0f}" for x in summary) + " |"


def fresh(group: str, size: int, seed: int, shown: int) -> None:
    """Count the ideas and the short texts, and print the first few for a grader."""
    found = [oh.explain(*mistake) for mistake in drawn(group, size, seed)]
    for told in found[:shown]:
        twins = as_text(all_drawings(told.picture, told.voice))
        print(told.voice.names, repr(told.before), f"[{told.idea}] {told}", *twins, "", sep="\n")
    ideas = sum(told.idea is not None for told in found) / size
    short = sum(len(str(told).split()) <= LONG for told in found) / size
    print(f"{size} fresh wrong {group}: {ideas:.1%} have an idea, {short:.1%} are within {LONG}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take each Nth puzzle")
    parser.add_argument("--big", type=int, default=20, metavar="N", help="big deals of each size")
    parser.add_argument("--seed", type=int, default=0, help="the first of the fresh deals")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N of each group")
    options = parser.parse_args()
    for group in GROUPS:
        fresh(group, 200, options.seed, options.show)
    puzzles = oh.load_puzzles()[:: options.every]
    clicks = [answer for puzzle in puzzles for answer in answers(puzzle)]
    words = [len(f"{told.headline} {told.reason}".split()) for told, _ in clicks]

    print(f"{len(puzzles):,} puzzles, {current_search().NAME} search")
    print(f"{sum(count <= LONG for count in words) / len(words):.1%} are within {LONG} words\n")
    print("| Measure | Count | Median | 95th percentile | Most |")
    print(row("Words", words))
    print(row("Click, ms", [milliseconds for _, milliseconds in clicks]))
    print(row("Whole plan, ms", [timed(partial(whole_plan, each))[1] for each in puzzles]))
    for players, cards in BIG_DEALS if options.big else ():
        deals = (big_deal(seed, players, cards) for seed in range(options.big))
        print(row(f"Verdict at {players}x{cards}, ms", [*map(verdict_time, deals)]))


if __name__ == "__main__":
    main()

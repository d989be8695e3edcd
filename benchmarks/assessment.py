"""Measure `oh.assess`: what the bots give up, and how surely a planted flaw is found.

Run `python -m benchmarks.assessment bots` or `leaks`. The first prints `BOTS`, for
`_coach/assessment.py`. Grading is slow, so the second draws its histories from one pool of graded
rounds for each player, and they overlap.
"""

import argparse
from collections import Counter
from functools import cache
from random import Random

import numpy as np

from ohhell_tutor._coach.assessment import assessment_of
from ohhell_tutor._coach.gaps import graded_round
from tests.flaws import FLAWS, flawed, played

TRIAL = ((4, 5), (4, 8), (5, 7))
TABLES = ((3, 2), (4, 1), (4, 2), (4, 3), (6, 1), (6, 3), (3, 5), *TRIAL, (3, 11))
QUICK_GAME = (7, 6, 5, 4, 3, 2, 1)
SHARE, DRAWS = 0.6, 1000


@cache
def pool(player, sizes, players=4, seed=0, rules=None):
    """Graded rounds of a bot, or of the expert with this flaw."""
    bot = flawed(player, SHARE, seed) if player in FLAWS else player
    return [graded_round(*pair) for pair in played(bot, sizes, players, seed + 1, rules)]


def assessed(rounds):
    return assessment_of({str(number): each for number, each in enumerate(rounds)}, None)


def fitted(rounds):
    """The a, b and c of a * cards**b * (players / 4)**c, by Poisson regression."""
    terms = np.array([[1, np.log(each.cards), np.log(each.players / 4)] for each in rounds])
    losses, weights = np.array([each.loss() for each in rounds]), np.zeros(3)
    for _ in range(50):
        means = np.exp(terms @ weights)
        step = np.linalg.solve(terms.T * means @ terms, terms.T @ (losses - means))
        weights += step.clip(-0.3, 0.3)
    return tuple(round(float(each), 2) for each in (np.exp(weights[0]), *weights[1:]))


def bots(count, seed):
    draw = Random(seed)
    # The beginner's loss varies more.
    for bot, each_table in (("club", count), ("beginner", count * 3 // 2)):
        by_table = {(p, c): pool(bot, (c,) * each_table, p, seed + 20 * p + c) for p, c in TABLES}
        print(bot, fitted([each for rounds in by_table.values() for each in rounds]))
        for (players, cards), rounds in by_table.items():
            report = assessed(rounds)
            print(f"  {players}x{cards}: {report.loss}, stored {report.bots[bot]:.2f}")
        usual = [each for table in TRIAL for each in by_table[table]]
        levels = Counter(assessed(draw.choices(usual, k=26)).level for _ in range(DRAWS))
        rough = sum(assessed(draw.choices(usual, k=4)).seems_beginner for _ in range(DRAWS))
        print(f"  At {TRIAL}: {assessed(usual).loss}. Levels from 26 rounds: {dict(levels)}.")
        print(f"  Seems a beginner from 4 rounds: {rough / DRAWS:.0%}", flush=True)


def leaks(count, seed):
    draw, sizes = Random(seed), (5, 6, 7, 8) * (count // 4)
    expert = pool("expert", sizes, seed=seed + len(FLAWS))
    clean = sum(not assessed(draw.choices(expert, k=26)).leaks for _ in range(DRAWS))
    print(f"The expert gives up {assessed(expert).loss}, and has no leak in {clean / DRAWS:.1%}.")
    print("| Flaw | Cost | First, from 26 rounds | Wrongly closed | Closed, 14 rounds each way |")
    for number, flaw in enumerate(FLAWS):
        rounds, tally = pool(flaw, sizes, seed=seed + number), Counter()
        for _ in range(DRAWS):
            report = assessed(draw.choices(rounds, k=26))
            tally["first"] += [leak.kind for leak in report.leaks[:1]] == [flaw]
            tally["wrong"] += any(leak.kind == flaw for leak in report.closed)
            before, after = draw.choices(rounds, k=14), draw.choices(expert, k=14)
            if any(leak.kind == flaw for leak in assessed(before).leaks):
                tally["told"] += 1
                tally["closed"] += any(e.kind == flaw for e in assessed(before + after).closed)
        cost = sum(each.loss(flaw) for each in rounds) / len(rounds)
        shares = tally["first"] / DRAWS, tally["wrong"] / DRAWS, tally["closed"] / tally["told"]
        print(f"| {flaw} | {cost:.1f} |", " | ".join(f"{each:.0%}" for each in shares), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["bots", "leaks"])
    parser.add_argument("--rounds", type=int, metavar="N", help="for each table or flaw")
    parser.add_argument("--seed", type=int, default=0, help="another seed is another draw")
    options = parser.parse_args()
    measure, usual = (bots, 36) if options.measure == "bots" else (leaks, 80)
    measure(options.rounds or usual, options.seed)


if __name__ == "__main__":
    main()

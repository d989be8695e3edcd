"""Measure `oh.assess`: what the bots give up, and how surely a planted flaw is found.

Run `python -m benchmarks.assessment bots`, `games` or `leaks`. The first prints `BOTS`, for
`_coach/assessment.py`. Grading is slow, so the last draws its histories from one pool of graded
rounds for each player, and they overlap.
"""

import argparse
from collections import Counter
from functools import cache
from random import Random

import numpy as np

from ohhell_tutor import deal, play_round
from ohhell_tutor._coach.assessment import assessment_of
from ohhell_tutor._coach.gaps import graded_round
from ohhell_tutor._engine.deal_checks import with_totals
from tests.flaws import FLAWS, flawed, played

TRIAL = ((4, 5), (4, 8), (5, 7))
TABLES = ((3, 2), (4, 1), (4, 2), (4, 3), (6, 1), (6, 3), (3, 5), *TRIAL, (3, 11))
SHORT_GAME = (4, 5, 6, 6, 5, 4)
SHARE, DRAWS = 0.6, 1000


@cache
def pool(player, sizes, players=4, seed=0, rules=None):
    """Graded rounds of a bot, or of the expert with this flaw."""
    bot = flawed(player, SHARE, seed) if player in FLAWS else player
    return [graded_round(*pair) for pair in played(bot, sizes, players, seed + 1, rules)]


def assessed(rounds):
    return assessment_of({str(number): each for number, each in enumerate(rounds)}, None)


def fitted(rounds):
    """The a, b and c of a * (cards + 3)**b * (players / 4)**c, by Poisson regression."""
    terms = np.array([[1, np.log(each.cards + 3), np.log(each.players / 4)] for each in rounds])
    losses, weights = np.array([each.loss() for each in rounds]), np.zeros(3)
    for _ in range(50):
        means = np.exp(terms @ weights)
        step = np.linalg.solve(terms.T * means @ terms, terms.T @ (losses - means))
        weights += step.clip(-0.3, 0.3)
    return tuple(round(float(each), 3) for each in (np.exp(weights[0]), *weights[1:]))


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
        print(f"  At {TRIAL}: {assessed(usual).loss}. Levels from 26 rounds: {dict(levels)}.")


def short_game(bot, seed):
    """One player's graded rounds in a whole game against club bots, with its totals."""
    rounds, totals = [], [0] * 4
    for number, cards in enumerate(SHORT_GAME):
        turn, later = number % 4, SHORT_GAME[number + 1 :]
        start = with_totals(
            deal(4, cards, 100 * seed + number), totals[turn:] + totals[:turn], later
        )
        seat = (seed - turn) % 4
        finished = play_round(start, [bot if at == seat else "club" for at in range(4)], seed)
        totals = [total + finished.scores[(at - turn) % 4] for at, total in enumerate(totals)]
        rounds.append(graded_round(finished, seat))
    return rounds


def games(count, seed):
    for bot in ("club", "beginner"):
        every = [short_game(bot, count * seed + number) for number in range(count)]
        report = assessed([each for rounds in every for each in rounds])
        rough = sum(assessed(rounds).seems_beginner for rounds in every)
        print(f"{bot}: {report.loss}, stored {report.bots[bot]:.2f}.", end=" ")
        print(f"Seems a beginner in {rough} of {count} games.", flush=True)


def leaks(count, seed):
    draw, sizes = Random(seed), (5, 6, 7, 8) * (count // 4)
    expert = [each for at in (0, 1) for each in pool("expert", sizes, seed=seed + len(FLAWS) + at)]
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


MEASURES = {"bots": (bots, 36), "games": (games, 30), "leaks": (leaks, 80)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=MEASURES)
    parser.add_argument("--count", type=int, metavar="N", help="rounds in a pool, or games")
    parser.add_argument("--seed", type=int, default=0, help="another seed is another draw")
    options = parser.parse_args()
    measure, usual = MEASURES[options.measure]
    measure(options.count or usual, options.seed)


if __name__ == "__main__":
    main()

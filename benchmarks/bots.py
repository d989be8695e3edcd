"""Measure the bots and the coach on seeded deals.

Run `python -m benchmarks.bots [MEASURE[=DEALS] ...]`, such as `time=3`.
Every margin is two standard errors, with the deal as the unit.
"""

import argparse
import json
import re
import time
from functools import partial
from itertools import product

import numpy as np
from joblib import Parallel, delayed

import ohhell_tutor as oh
from ohhell_tutor._coach.advice import outlooks
from ohhell_tutor._coach.bots import expert_pick
from ohhell_tutor._coach.margins import estimate_of
from ohhell_tutor._shipped import notebooks_folder
from tests.forecasts import ALLOWED, ENOUGH, bands, forecasts

MIXED_SIZES = [(4, 5), (3, 4), (5, 3), (4, 3), (3, 7), (4, 8), (6, 4), (4, 2)]
ONE_CARD = [(players, 1) for players in range(3, 8)]
VARIANTS = [
    {"scoring": "tricks"},
    {"hook": "off", "scoring": "penalty"},
    {"hook": "overbid", "scoring": "squares"},
    {"bidding": "simultaneous"},
    {"trump": "none", "zero_bonus": "by_cards"},
    {"scoring": {"made": 2, "per_bid": 10}},
]
IN_HAND = [*VARIANTS, {"trump": "dealer_card"}]
FOREHEADS = [rules | {"forehead": True} for rules in VARIANTS]
TIMED_SIZES = [(4, 5), (4, 8), (4, 13), (5, 10), (7, 7)]
HOUSES = {
    "must-trump": ((4, 4), {"must_trump": True}),
    "broken": ((4, 4), {"trump_lead": "broken"}),
    "not-first": ((4, 4), {"trump_lead": "not_first"}),
    "from-nine": ((4, 4), {"lowest_rank": 9}),
    "two": ((2, 5), {}),
    "eight": ((8, 4), {}),
    "ten": ((10, 4), {}),
}


def played(size, seed, choose):
    return oh.play_round(oh.deal(*size, seed, "american"), [choose] * size[0])


def player(name):
    if name == "ismcts":
        from benchmarks.ismcts import Ismcts

        return Ismcts()
    if name == "student":
        return student()
    return name


def student():
    """The bot of lab 3, with its five rules and without its matches."""
    names = {"__name__": "lab"}
    for cell in json.loads((notebooks_folder() / "lab-3-bot.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code" and "student" not in names:
            exec(re.sub(r"deals=\d+", "deals=1", "".join(cell["source"])), names)
    return names["student"]


def match(names, cards, rules, jobs, deals):
    """Two against two. Each deal is played again with the seats swapped."""
    entrants = {name: player(name) for name in names}
    result = oh.match(entrants, cards=cards, deals=deals, seed=100, rules=rules, jobs=jobs)
    print(result)


def by_deal(measure, report, jobs, deals):
    report(Parallel(jobs)(map(delayed(measure), range(deals))))


def odds(levels, sizes, rule_sets, deals):
    """The coach's chances against each level, in bands of ten points. A * marks one that is out."""
    cases = list(product(rule_sets, sizes))
    print("| Rivals | Stated | Choices | Mean stated | Made less stated |\n|---|---|---|---|---|")
    for level in levels:
        drawn = ((*cases[seed % len(cases)], seed) for seed in range(deals))
        tasks = (delayed(forecasts)(level, size, rules, seed) for rules, size, seed in drawn)
        report_bands(level, Parallel(-1)(tasks))


def report_bands(level, results):
    allowed = ALLOWED.get(level, ALLOWED["expert"])
    for low, choices, stated, error, margin in bands(results):
        out = " *" * bool(choices >= ENOUGH and abs(error) - margin > allowed)
        figures = f"{choices} | {stated:.1f} | {error:+.1f} ± {margin:.1f}{out}"
        print(f"| {level} | {low}-{low + 10}% | {figures} |", flush=True)


def in_one_seat(size, rules, seed):
    """Among club bots: what the expert gains over a club bot in its seat, and its forecasts."""
    start, seat, stated = oh.deal(*size, seed, rules), seed % size[0], []

    def expert(view):
        ranked = outlooks(view, seed)
        choice = expert_pick(view, *ranked)
        stated.extend(each.chance(view) for each in ranked if each.choice == choice)
        return choice

    clubs = ["club"] * size[0]
    usual = oh.play_round(start, clubs, seed)
    end = oh.play_round(start, [*clubs[:seat], expert, *clubs[seat + 1 :]], seed)
    is_made = end.bids[seat] == end.tricks_won[seat]
    return end.scores[seat] - usual.scores[seat], [(chance, is_made) for chance in stated]


def report_house(results):
    gains, stated = zip(*results, strict=True)
    print(f"The expert gains {estimate_of(gains, stake=11)} points a round.")
    report_bands("club", stated)


def timings(seed):
    """For each size, the ms of CPU for advice at every real choice."""
    found = []

    def choose(view):
        start = time.process_time()
        best = oh.advise(view)[0]
        found[-1].append(1000 * (time.process_time() - start))
        return best.choice

    for size in TIMED_SIZES:
        found.append([])
        played(size, seed, choose)
    return found


def report_timings(results):
    print("| Players x cards | Choices | Mean | Median | 95th percentile |\n|---|---|---|---|---|")
    for place, (players, cards) in enumerate(TIMED_SIZES):
        times = np.array([ms for each in results for ms in each[place]])
        figures = (times.mean(), *np.percentile(times, [50, 95]))
        cells = " | ".join(f"{ms:.0f}" for ms in figures)
        print(f"| {players}x{cards} | {len(times)} | {cells} |")


MEASURES = {
    "ismcts-4x5": (partial(match, ("expert", "ismcts"), 5, "american", 1), 100),
    "expert-club": (partial(match, ("expert", "club"), 5, "american", -1), 300),
    "club-beginner": (partial(match, ("club", "beginner"), 5, "american", -1), 2000),
    "student-club": (partial(match, ("student", "club"), 5, "classic", 1), 4000),
    **{
        f"odds-{level}": (partial(odds, [level], MIXED_SIZES, ["american"]), 2000)
        for level in (*ALLOWED, "coach")
    },
    "odds-one-card": (partial(odds, ALLOWED, ONE_CARD, IN_HAND), 1200),
    "odds-forehead": (partial(odds, ALLOWED, ONE_CARD, FOREHEADS), 1200),
    **{
        name: (partial(by_deal, partial(in_one_seat, *house), report_house, 1), 1000)
        for name, house in HOUSES.items()
    },
    "time": (partial(by_deal, timings, report_timings, 1), 3),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", default=MEASURES, help=", ".join(MEASURES))
    for measure in parser.parse_args().measures:
        name, _, number = measure.partition("=")
        if name not in MEASURES or not (number or "0").isdecimal():
            parser.error(f"{measure} is not a measure, such as time or time=3")
        run, usual = MEASURES[name]
        print(f"\n{name}", flush=True)
        run(int(number or usual))


if __name__ == "__main__":
    main()

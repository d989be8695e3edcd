"""Measure play for the win. Run `python -m benchmarks.standings wins 800`, or `model 200`.

`wins` plays the last three rounds twice, from the same close totals and on the same deals, among
two club bots: once as the expert, and once as an expert who is not shown the totals.
Each set of deals gets ten standings, and is the unit of the margin.
`model` checks the stated chance of finishing first, before each round of whole club games.
"""

import sys
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from random import Random
from statistics import fmean, stdev

import numpy as np

import ohhell_tutor as oh
from ohhell_tutor._coach.advice import outlooks
from ohhell_tutor._coach.bots import expert_pick
from ohhell_tutor._coach.estimate.standings import firsts, ranked_for_the_win
from ohhell_tutor._engine.game import GameSoFar

EXPERT, CLUB = oh.Bot("expert"), oh.Bot("club")
ENDGAME, PLAYERS, SPREAD, STANDINGS = oh.Rules(hand_sizes=(1, 2, 3)), 3, 10, 10

# Neither the club bot nor the expert's samples depend on the totals, so all standings share them.
club = lru_cache(1000)(CLUB.choose)
sampled = lru_cache(200)(lambda view: outlooks(view, EXPERT.seed))


def alone(view):
    return replace(view, totals=None, rounds_to_come=())


def for_points(view):
    return expert_pick(view, *sampled(alone(view)))


def for_the_win(view):
    return expert_pick(view, *ranked_for_the_win(view, sampled(alone(view))))


def firsts_of(game, start, choosers):
    """Whether place 0 ends first, for each way to choose. They share play until they differ."""
    while not game.is_over:
        game = game.next_round() if game.now.is_over else game
        view, places = game.now.view(game.now.to_move), game.places(game.index)
        if game.to_move or len(view.legal_bids or view.legal_cards) == 1:
            game = game.after(club(alone(view)))
            continue
        totals = tuple(start[at] + total for at, total in zip(places, view.totals, strict=True))
        choices = [choose(view := replace(view, totals=totals)) for choose in choosers]
        if game.seed == 0 and len(choosers) == 2:
            assert choices == [EXPERT.choose(view), EXPERT.choose(alone(view))]
        if len(set(choices)) > 1:
            forks = zip(choices, choosers, strict=True)
            return [firsts_of(game.after(choice), start, [own])[0] for choice, own in forks]
        game = game.after(choices[0])
    totals = np.add(start, game.totals())
    return [int(totals[0] == totals.max())] * len(choosers)


def estimate(values):
    return f"{100 * fmean(values):.1f}±{200 * stdev(values) / sqrt(len(values)):.1f}"


def wins(deals):
    results = []
    for seed in range(deals):
        random, game = Random(seed), GameSoFar.start(ENDGAME, PLAYERS, seed)
        starts = (random.choices(range(SPREAD + 1), k=PLAYERS) for _ in range(STANDINGS))
        results.append(np.mean([firsts_of(game, s, [for_the_win, for_points]) for s in starts], 0))
        if len(results) % 50 == 0 or len(results) == deals:
            ours, theirs = np.transpose(results)
            figures = (estimate(each.tolist()) for each in (ours, theirs, ours - theirs))
            print(f"| {len(results):,} | {' | '.join(figures)} |", flush=True)


def model(games):
    bands = defaultdict(lambda: defaultdict(list))
    for seed in range(games):
        rules = oh.Rules(max_cards=5, scoring=("exact", "tricks", "penalty", "squares")[seed % 4])
        game = GameSoFar.start(rules, 3 + seed % 3, seed)
        while not game.is_over:
            game = game.next_round() if game.now.is_over else game
            game = game.after(CLUB.choose(game.now.view(game.now.to_move)))
        for index, now in enumerate(game.rounds[1:], start=1):
            ahead = replace(now, rounds_to_come=game.schedule[index:])
            for seat, place in enumerate(game.places(index)):
                (stated,) = firsts(ahead.view(seat), np.zeros((now.players, 1)))
                bands[min(int(5 * stated), 4)][seed].append((place in game.leaders()) - stated)
    for band, by_game in sorted(bands.items()):
        sums, counts = np.array([(sum(each), len(each)) for each in by_game.values()]).T
        error = sums.sum() / counts.sum()
        margin = 2 * np.linalg.norm(sums - error * counts) / counts.sum()
        print(f"| {20 * band}-{20 * band + 20} | {100 * error:+.1f}±{100 * margin:.1f} |")


if __name__ == "__main__":
    {"wins": wins, "model": model}[sys.argv[1]](int(sys.argv[2]))

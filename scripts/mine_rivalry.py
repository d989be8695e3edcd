"""Mine hidden-hand puzzles under the themes `spoil` and `scoreboard`.

Run `python -m scripts.mine_rivalry FILE THEME COUNT`, and give the file to `rebuild_hidden`.
A scoreboard puzzle is a last round, with close totals under which the choice for points is wrong.
"""

import argparse
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from random import Random

import numpy as np

import ohhell_tutor as oh
from ohhell_tutor._coach.estimate.card_policy import greedy_cards
from ohhell_tutor._coach.estimate.masks import hands_in
from ohhell_tutor._coach.estimate.motives import is_lost_in
from ohhell_tutor._coach.estimate.outlook import Outlook
from ohhell_tutor._coach.estimate.rivalry import spoiling_motive, winning_motive
from ohhell_tutor._coach.estimate.rollouts import played_out
from ohhell_tutor._coach.estimate.standings import endings_of, firsts
from ohhell_tutor._engine.cards import Choice
from ohhell_tutor._engine.position import mover
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles
from ohhell_tutor._puzzles.mining.decisions import blind_guesses
from ohhell_tutor._puzzles.mining.hidden_puzzle import _makes, _rating, _sampled
from ohhell_tutor._puzzles.puzzle import ChoiceOdds, make_puzzle

CLOSE, FAR, ROBUST = 1, 13, 3
HARM = 1.3
GLANCE, LAYOUTS, OTHER_RIVALS = 150, 1200, 300
STANDINGS = 40
"""Sets of totals to try on each decision. They share one sample, so they are cheap."""


def mined(theme: str, seed: int = 0) -> Iterator[oh.Puzzle]:
    """Puzzles without end, and no two from one deal. A third of the scoreboard's are bids."""
    found = 0
    for number in count():
        random = Random(f"{theme} {seed} {number}")
        deal = oh.deal(random.choice((3, 4, 4, 5, 6)), random.randint(3, 6), random.getrandbits(48))
        moments = [now for now in played_out(deal) if len(now.legal_bids or now.legal_cards) > 1]
        for now in random.sample(moments, len(moments)):
            is_bid = theme == "scoreboard" and found % 3 == 0
            if (is_lost_in(now.view(mover(now))), now.is_bidding) != (theme == "spoil", is_bid):
                continue
            if puzzle := (_spoil(now) if theme == "spoil" else _scoreboard(now, random)):
                found += 1
                yield puzzle
                break


def _spoil(now: oh.Position) -> oh.Puzzle | None:
    view = now.view(mover(now))
    glance = _sampled(view, 0, GLANCE)
    rivals = [seat for seat in range(view.players) if seat != view.seat]
    spreads = {seat: np.ptp([*_makes(view, glance, seat).values()]) for seat in rivals}
    rival = max(spreads, key=spreads.__getitem__)
    return _posed(now, rival) if _lead(_makes(view, glance, rival)) >= FAR else None


def _scoreboard(now: oh.Position, random: Random) -> oh.Puzzle | None:
    seat = mover(now)
    glance = _sampled(now.view(seat), 0, GLANCE)
    richest, base = max(glance, key=lambda each: each.points).choice, random.randrange(55, 110)
    for _ in range(STANDINGS):
        totals = [base - random.randrange(2, 30) for _ in range(now.players)]
        totals[random.randrange(now.players)], totals[seat] = base, base + random.randint(-11, 11)
        game = replace(now, totals=tuple(totals))
        wins = _makes(game.view(seat), glance)
        if max(wins.values()) - wins[richest] >= FAR and _lead(wins) >= FAR:
            return _posed(game, None)
    return None


def _lead(makes: Mapping[Choice, int]) -> int:
    """From the best to the best of those that are not close to it."""
    most = max(makes.values())
    return min((most - each for each in makes.values() if most - each > CLOSE), default=0)


def _harm(outlooks: Mapping[Choice, Outlook], right: Sequence[Choice]) -> float:
    """The least that a right card costs the rivals together, against any other."""
    spared = min(each.rival_points for choice, each in outlooks.items() if choice not in right)
    return spared - max(outlooks[choice].rival_points for choice in right)


def _posed(now: oh.Position, rival: int | None) -> oh.Puzzle | None:
    """The question, if its answer is clear, tempts a weaker player, and is the coach's too."""
    view, theme = now.view(mover(now)), "scoreboard" if now.totals else "spoil"
    guesses, outlooks = blind_guesses(view), {e.choice: e for e in _sampled(view, 2, LAYOUTS)}
    makes = _makes(view, [*outlooks.values()], rival)
    best, *_ = order = sorted(makes, key=lambda choice: -makes[choice])
    right = [choice for choice in order if makes[best] - makes[choice] <= CLOSE]
    wrong = sorted((c for c in order if c not in right), key=lambda c: -outlooks[c].points)
    if _lead(makes) < FAR or set(guesses) <= set(right):
        return None
    if now.totals and outlooks[wrong[0]].points < max(outlooks[c].points for c in right) + 0.3:
        return None
    if not now.totals and _harm(outlooks, right) < HARM:
        return None
    others = _makes(view, _sampled(view, 4, OTHER_RIVALS, greedy_cards), rival)
    if min(others[c] for c in right) - max(others[c] for c in wrong) < ROBUST:
        return None
    for coach, *_ in (oh.advise(view, seed) for seed in range(3)):
        if coach.choice not in right or coach.idea != theme:
            return None
    odds = [ChoiceOdds(choice, makes[choice]) for choice in right]
    for choice in wrong:
        pair = outlooks[best], outlooks[choice]
        motive = (
            winning_motive(view, *pair) if rival is None else spoiling_motive(view, rival, *pair)
        )
        odds.append(ChoiceOdds(choice, makes[choice], motive=motive))
    if _is_vague(odds[len(right)]) or not (
        hands := _telling_layout(view, rival, [outlooks[c] for c in (*right, wrong[0])])
    ):
        return None
    rating = _rating(view, odds, *(guess not in right for guess in guesses))
    return make_puzzle(replace(now, hands=hands), themes=[theme], rating=rating, odds=tuple(odds))


def _is_vague(odds: ChoiceOdds) -> bool:
    """Whether a card's reason would say whom to spoil, and not how the card does it."""
    assert odds.motive
    return isinstance(odds.choice, oh.Card) and odds.motive.way in ("over", "under")


def _telling_layout(
    view: oh.View, rival: int | None, outlooks: Sequence[Outlook]
) -> tuple[tuple[oh.Card, ...], ...]:
    """A likely deal on which all of these choices succeed but the last."""
    ends = [endings_of(view, each) for each in outlooks]
    *right, wrong = (firsts(view, e.scores) if rival is None else e.over[rival] != 0 for e in ends)
    fits = np.prod([*right, 1 - wrong, *(each.weights > 0 for each in ends)], 0) * ends[0].weights
    assert outlooks[0].trials
    return hands_in(outlooks[0].trials.hands[:, fits.argmax()]) if fits.any() else ()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("theme", choices=("spoil", "scoreboard"))
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    puzzles = []
    for each in islice(mined(options.theme, options.seed), options.count):
        puzzles.append(each)
        options.file.write_text(dump_puzzles(puzzles), "utf-8")

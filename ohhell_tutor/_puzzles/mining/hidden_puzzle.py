"""Turn one decision into a puzzle with the hands hidden, if its answer is clear."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import log2

from numpy.random import default_rng

from ..._coach.advice import seed_for
from ..._coach.bots import Bot
from ..._coach.estimate.card_policy import greedy_cards
from ..._coach.estimate.contrast import Comparison, in_100
from ..._coach.estimate.outlook import Outlook
from ..._coach.estimate.rollouts import Policy, sampled_outlooks
from ..._coach.estimate.themes import hidden_themes_of
from ..._coach.estimate.trials import Trials
from ..._engine.cards import DECK, Choice, Hand
from ..._engine.errors import SearchLimitError
from ..._engine.position import Position, mover
from ..._engine.view import View
from ..._solver.sure import sure_cards
from ..odds import CERTAIN, CLEARLY_WORSE, Odds, accepted, best_of
from ..puzzle import Puzzle, make_puzzle, odds_of

LAYOUTS = 1200
_SCREENS = ((80, 3), (300, 1))
"""Smaller samples that come first, each with the points of noise that it is allowed."""
_OTHER_RIVALS = 300
_CLOSE, _FAR = 1, 13
"""Tighter than the 3 and 10 that the library promises, to leave room for sampling noise."""
_NEARLY_SURE = 95
_GLANCE, _PROOF_BUDGET = 1_000, 10_000
_NOISE = 8
"""Two honest estimates of one chance seldom differ by more points than this."""


def posed(now: Position, *, proved: bool = False) -> Puzzle | None:
    """A puzzle for the library: no choice is a near miss, and a weaker bot goes wrong."""
    view = now.view(mover(now))
    guesses = [Bot(level).choose(view) for level in ("club", "beginner")]
    if proved and not ((sure := _sure(view, _GLANCE)) and set(guesses) - set(sure)):
        return None
    # Each sample is bigger and stricter than the last, and only the last gives the figures.
    for draw, (count, slack) in enumerate((*_SCREENS, (LAYOUTS, 0))):
        outlooks = _sampled(view, draw, count)
        odds = _odds(view, outlooks, _PROOF_BUDGET if proved or not slack else 0)
        right, most = accepted(odds), best_of(odds).makes
        gaps = {each.choice: most - each.makes for each in odds}
        close, far = (0, CERTAIN - _NEARLY_SURE) if most == CERTAIN else (_CLOSE, _FAR)
        if max(map(gaps.__getitem__, guesses)) < far or _NEARLY_SURE + slack <= most < CERTAIN:
            return None
        if any(close + slack < gap < far - slack for gap in gaps.values()):
            return None
    if not _holds_up(view, outlooks, right):
        return None
    fooled = [guess not in right for guess in guesses]
    puzzle = _puzzle(now, outlooks, odds, guesses[fooled.index(True)])
    return puzzle and replace(puzzle, rating=_rating(view, odds_of(puzzle), *fooled))


def disagree(one: Position, other: Position) -> bool:
    """At a glance, is each position's best choice legal but clearly wrong in the other?"""
    views = [now.view(mover(now)) for now in (one, other)]
    first = _makes(views[0], _sampled(views[0], 0, _SCREENS[0][0]))
    if max(first.values()) - min(first.values()) < _FAR:
        return False
    second = _makes(views[1], _sampled(views[1], 0, _SCREENS[0][0]))
    return all(
        max(own.values()) - own.get(max(rival, key=rival.__getitem__), CERTAIN) >= _FAR
        for own, rival in ((first, second), (second, first))
    )


def posed_mistake(now: Position, mistake: Choice) -> Puzzle | None:
    """A puzzle from a real game, if the choice that was made there is clearly worse."""
    view = now.view(mover(now))
    rough = _makes(view, _sampled(view, 0, _SCREENS[0][0]))
    if max(rough.values()) - rough[mistake] < CLEARLY_WORSE:
        return None
    outlooks = _sampled(view, 1, LAYOUTS // 2)
    odds, makes = _odds(view, outlooks, _PROOF_BUDGET), _makes(view, outlooks)
    best = max(outlooks, key=lambda each: each.points).choice
    if max(makes.values()) - makes[mistake] < _FAR or best not in accepted(odds):
        return None
    return None if mistake in accepted(odds) else _puzzle(now, outlooks, odds, mistake)


def why_doubtful(puzzle: Puzzle) -> str | None:
    """Work a puzzle's figures out again on fresh samples, and say where they disagree."""
    view, stored = puzzle.position.view(puzzle.learner), odds_of(puzzle)
    if puzzle.proved and sure_cards(view) != puzzle.right:
        return "The cards that are given 100 are not the sure ones."
    fresh = _makes(view, _sampled(view, 3, LAYOUTS))
    for choice, makes, _ in stored:
        if makes < CERTAIN and abs(makes - fresh[choice]) > _NOISE + 2 * view.is_bidding:
            return f"It gives {choice} a chance of {makes}, and fresh samples {fresh[choice]}."
    if not puzzle.proved and (best := max(fresh, key=fresh.__getitem__)) not in puzzle.right:
        return f"On fresh samples the best choice is {best}, which it does not accept."
    return None


def _sampled(view: View, draw: int, count: int, rivals: Policy | None = None) -> list[Outlook]:
    """Each `draw` is a sample of its own, apart from those behind the coach's advice."""
    return sampled_outlooks(view, default_rng([seed_for(view, 0), draw]), count, rivals)


def _makes(view: View, outlooks: Sequence[Outlook]) -> dict[Choice, int]:
    return {each.choice: in_100(each.chance(view)) for each in outlooks}


def _sure(view: View, budget: int) -> Hand:
    with suppress(SearchLimitError):
        return sure_cards(view, budget) if view.legal_cards else ()
    return ()


def _odds(view: View, outlooks: Sequence[Outlook], budget: int) -> list[Odds]:
    makes = _makes(view, outlooks)
    if budget and max(makes.values()) >= _NEARLY_SURE - CLEARLY_WORSE:
        makes.update((card, CERTAIN) for card in _sure(view, budget))
    return sorted((Odds(*each) for each in makes.items()), key=lambda each: -each.makes)


def _holds_up(view: View, outlooks: Sequence[Outlook], right: Sequence[Choice]) -> bool:
    """Is every right choice ahead on points too, and against rivals of another kind?"""

    def lead(values: dict[Choice, float]) -> float:
        wrong = (value for choice, value in values.items() if choice not in right)
        return min(map(values.__getitem__, right)) - max(wrong)

    if lead({each.choice: each.points for each in outlooks}) <= 0:
        return False
    others = _sampled(view, 4, _OTHER_RIVALS, greedy_cards)
    return lead({each.choice: each.chance(view) for each in others}) >= 0.03


def _puzzle(
    now: Position, outlooks: Sequence[Outlook], odds: Sequence[Odds], tempting: Choice
) -> Puzzle | None:
    trials, right, best = outlooks[0].trials, accepted(odds), best_of(odds)
    assert trials
    told = [
        each._replace(contrast=trials.contrast(best.choice, each.choice))
        for each in sorted(odds, key=lambda each: each.choice != tempting)
        if each.choice not in right
    ]
    _, makes, contrast = told[0]
    assert contrast
    if not (contrast.card and (hands := _telling_layout(trials, right, told))):
        return None
    themes = hidden_themes_of(
        trials.view, Comparison(best.choice, tempting, (best.makes, makes), contrast)
    )
    stored = (*(each for each in odds if each.choice in right), *told)
    return make_puzzle(replace(now, hands=hands), themes=themes, odds=stored)


def _telling_layout(
    trials: Trials, right: Sequence[Choice], wrong: Sequence[Odds]
) -> tuple[Hand, ...]:
    """A likely deal on which the right choices work, and the tempting one fails as it tends to."""
    tempting, _, contrast = wrong[0]
    assert contrast
    weights = trials.weights[trials.row(tempting)]
    side = 1 if contrast.miss == "over" else -1
    fits = weights * (side * trials.over(tempting) > 0)
    for choice in right:
        fits = fits * (trials.over(choice) == 0)
    for other, _, _ in wrong[1:]:
        fits = fits * (1 + 9 * (trials.over(other) != 0))
    masks = trials.hands[:, fits.argmax()].tolist() if fits.any() else ()
    return tuple(tuple(card for card in DECK if mask >> card.index & 1) for mask in masks)


def _rating(view: View, odds: Sequence[Odds], fools_club: bool, fools_beginner: bool) -> int:
    right = accepted(odds)
    gap = best_of(odds).makes - max(each.makes for each in odds if each.choice not in right)
    rating = 650 + 400 * fools_club + 100 * fools_beginner + 45 * len(view.hand)
    rating += round(150 * log2(len(odds) / len(right)) - 12 * (min(gap, 45) - 25))
    return min(max(round(rating, -1), 600), 2400)

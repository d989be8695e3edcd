"""Mine puzzles with the hands hidden, and their twins: decisions that have a clear answer."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import log2
from random import Random

from numpy.random import default_rng

from ..._coach.advice import advise, seed_for
from ..._coach.estimate.card_policy import greedy_cards
from ..._coach.estimate.hand_facts import Holding
from ..._coach.estimate.ideas import Idea, themes_of
from ..._coach.estimate.masks import hands_in
from ..._coach.estimate.outlook import Outlook, in_100
from ..._coach.estimate.rollouts import Policy, Trials, played_out, sampled_outlooks, unread_chances
from ..._coach.estimate.standings import endings_of, firsts
from ..._coach.estimate.what_ifs import contrast_of
from ..._engine.cards import DECK, Choice, Hand
from ..._engine.errors import SearchLimitError
from ..._engine.game import deal
from ..._engine.position import Position, mover
from ..._engine.rules import Rules
from ..._engine.view import View
from ..._solver.sure import sure_cards
from ..puzzle import (
    CERTAIN,
    CLEARLY_WORSE,
    ChoiceOdds,
    Puzzle,
    accepted,
    best_of,
    make_puzzle,
    motive_of,
    odds_of,
)
from .decisions import blind_guesses, on_the_scale
from .filters import MOST_CARDS, Wanted

_SORTS = ("bid", "lead", "card", "proved") * 4 + ("twins",) * 2
"""What each number looks for in turn, so that the easiest sort to find does not fill a library."""
_BID_THEMES = ("bid-less", "bid-more", "read-the-bids", "trump-length", "telltale")
_SORT_OF_THEME = dict.fromkeys(_BID_THEMES, "bid")
_SORT_OF_THEME["sure-thing"] = "proved"
_PLAYERS = (3, 3, 4, 4, 4, 4, 5, 5, 6, 7)
_CARDS = (3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 10)
_NO_TRUMP = 0.08
_CREDIBLE = 2
"""The most tricks by which the bids of a twin pass or miss their share."""
_ROUNDS, _TRIES = 12, 4

_LAYOUTS = 1200
_SCREENS = ((80, 3), (300, 1))
"""Smaller samples that come first, each with the points of noise that it is allowed."""
_OTHER_RIVALS = 300
_CLOSE, _FAR = 1, 13
"""Tighter than the 3 and 10 that the library promises, to leave room for sampling noise."""
_AS_GOOD, _NEARLY_SURE = 3, 95
_GLANCE, _PROOF_BUDGET = 1_000, 10_000
_TELLING = 0.03
"""What a bid or a void reveals must put the answer this far ahead, from this far behind."""
_NOISE = 8
"""Two honest estimates of one chance seldom differ by more points than this."""


def mine_hidden(seed: int, number: int, wanted: Wanted) -> tuple[Puzzle, ...]:
    """One puzzle of the sort wanted or a pair of twins, or else none after a few rounds."""
    random, sort = Random(f"hidden {seed} {number}"), _SORTS[number % len(_SORTS)]
    if wanted.theme:
        sort = _SORT_OF_THEME.get(wanted.theme) or random.choice(("lead", "card"))
    for _ in range(_ROUNDS):
        moments = [now for now in played_out(_dealt(random, wanted)) if _is_of(now, sort, wanted)]
        for now in random.sample(moments, len(moments))[: None if sort == "proved" else _TRIES]:
            found = (
                _twins(now, random) if sort == "twins" else [_posed(now, proved=sort == "proved")]
            )
            puzzles = tuple(each for each in found if each and wanted.accepts(each))
            if puzzles and len(puzzles) == len(found):
                return puzzles
    return ()


def _dealt(random: Random, wanted: Wanted) -> Position:
    players = random.choice([each for each in _PLAYERS if each in wanted.tables] or wanted.tables)
    cards = min(
        max(random.choice(_CARDS), wanted.cards or 0), wanted.most_cards(players), MOST_CARDS
    )
    if wanted.rules != Rules():
        return deal(wanted.rules, players, cards, random.getrandbits(48), random.randrange(1, 100))
    *dealt, turned = random.sample(DECK, players * cards + 1)
    hands = [dealt[seat::players] for seat in range(players)]
    if random.random() < _NO_TRUMP:
        return Position.from_hands(hands, trump=None, rules={"trump": "none"})
    return Position.from_hands(hands, turned=turned)


def _is_of(now: Position, sort: str, wanted: Wanted) -> bool:
    if len(now.legal_bids or now.legal_cards) < 2:
        return False
    seat = mover(now)
    left = len(now.hands[seat])
    if wanted.cards not in (None, left):
        return False
    if now.is_bidding:
        return sort == "bid" or (sort == "twins" and seat > 1)
    if not (0 <= now.bids[seat] - now.tricks_won[seat] <= left and left >= (wanted.cards or 3)):
        return False
    sorts = {"proved": left <= 4, "card": bool(now.trick)}
    return sorts.get(sort, sort != "bid" and not now.trick)


def _twins(now: Position, random: Random) -> list[Puzzle | None]:
    """Two puzzles that differ only in the rivals' bids, and have different answers."""
    one, other = (_other_bids(now, step, random) for step in (1, -1))
    if one != other and _disagree(one, other) and (first := _posed(one)):
        second = _posed(other)
        return [first, second] if second and set(first.right).isdisjoint(second.right) else []
    return []


def _other_bids(now: Position, step: int, random: Random) -> Position:
    """The same moment after the rivals have bid as high, or as low, as is credible."""
    bids, share = list(now.bids), len(now.bids) * now.cards / now.players
    rivals = [seat for seat in range(len(bids)) if seat != now.to_move]
    for seat in 2 * random.sample(rivals, len(rivals)):
        if 0 <= bids[seat] + step <= now.cards and step * (sum(bids) + step - share) <= _CREDIBLE:
            bids[seat] += step
    is_hooked = not now.is_bidding and sum(bids) == now.cards
    return now if is_hooked else replace(now, bids=tuple(bids))


def _posed(now: Position, *, proved: bool = False) -> Puzzle | None:
    """A puzzle for the library: no choice is a near miss, and a weaker player goes wrong."""
    view = now.view(mover(now))
    guesses = blind_guesses(view)
    if proved and not ((sure := _sure(view, _GLANCE)) and set(guesses) - set(sure)):
        return None
    # Each sample is bigger and stricter than the last, and only the last gives the figures.
    for draw, (count, slack) in enumerate((*_SCREENS, (_LAYOUTS, 0))):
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


def _disagree(one: Position, other: Position) -> bool:
    """At a glance, is each position's best choice legal but clearly wrong in the other?"""
    first = _at_a_glance(one)
    if max(first.values()) - min(first.values()) < _FAR:
        return False
    second = _at_a_glance(other)
    return all(
        max(own.values()) - own.get(max(rival, key=rival.__getitem__), CERTAIN) >= _FAR
        for own, rival in ((first, second), (second, first))
    )


def posed_mistake(now: Position, mistake: Choice) -> Puzzle | None:
    """A puzzle from a real game, if the choice that was made there is clearly worse."""
    in_game, now = now.view(mover(now)), replace(now, totals=None, rounds_to_come=())
    view, rough = now.view(mover(now)), _at_a_glance(now)
    if max(rough.values()) - rough[mistake] < CLEARLY_WORSE:
        return None
    if in_game.totals and any(e.choice == mistake and e.as_good_as_best for e in advise(in_game)):
        return None
    outlooks = _sampled(view, 1, _LAYOUTS // 2)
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
    motive = None if view.totals else motive_of(stored)
    fresh = _makes(view, _sampled(view, 3, _LAYOUTS), motive.rival if motive else None)
    for choice, makes, *_ in stored:
        if makes < CERTAIN and abs(makes - fresh[choice]) > _NOISE + 2 * view.is_bidding:
            return f"It gives {choice} a chance of {makes}, and fresh samples {fresh[choice]}."
    if not puzzle.proved and (best := max(fresh, key=fresh.__getitem__)) not in puzzle.right:
        return f"On fresh samples the best choice is {best}, which it does not accept."
    return None


def _sampled(view: View, draw: int, count: int, rivals: Policy | None = None) -> list[Outlook]:
    """Each `draw` is a sample of its own, apart from those behind the coach's advice."""
    return sampled_outlooks(view, default_rng([seed_for(view, 0), draw]), count, rivals)


def _makes(view: View, outlooks: Sequence[Outlook], rival: int | None = None) -> dict[Choice, int]:
    """The deals in 100 in which a rival misses, or else the game is won, or else the bid made."""

    def chance(outlook: Outlook) -> float:
        ends = endings_of(view, outlook)
        if rival is not None:
            return float(1 - ends.made[rival])
        return float(
            firsts(view, ends.scores) @ ends.weights if view.totals else outlook.chance(view)
        )

    return {each.choice: in_100(chance(each)) for each in outlooks}


def _at_a_glance(now: Position) -> dict[Choice, int]:
    view = now.view(mover(now))
    return _makes(view, _sampled(view, 0, _SCREENS[0][0]))


def _sure(view: View, budget: int) -> Hand:
    with suppress(SearchLimitError):
        return sure_cards(view, budget) if view.legal_cards else ()
    return ()


def _odds(view: View, outlooks: Sequence[Outlook], budget: int) -> list[ChoiceOdds]:
    makes = _makes(view, outlooks)
    if budget and max(makes.values()) >= _NEARLY_SURE - CLEARLY_WORSE:
        makes.update((card, CERTAIN) for card in _sure(view, budget))
    return sorted((ChoiceOdds(*each) for each in makes.items()), key=lambda each: -each.makes)


def _holds_up(view: View, outlooks: Sequence[Outlook], right: Sequence[Choice]) -> bool:
    """Is every right choice ahead on points too, and against rivals of another kind?"""

    def lead(values: dict[Choice, float]) -> float:
        wrong = (value for choice, value in values.items() if choice not in right)
        return min(map(values.__getitem__, right)) - max(wrong)

    if lead({each.choice: each.points for each in outlooks}) <= 0:
        return False
    others = _sampled(view, 4, _OTHER_RIVALS, greedy_cards)
    return lead({each.choice: each.chance(view) for each in others}) >= 0.03


def retold(puzzle: Puzzle) -> Puzzle:
    """The same puzzle, with its figures, reasons and themes worked out afresh.

    Where fresh figures leave its answer in doubt, it keeps the old ones, and gets no theme.
    """
    view, stored, right = puzzle.position.view(puzzle.learner), odds_of(puzzle), puzzle.right
    outlooks = _sampled(view, len(_SCREENS), _LAYOUTS)
    makes = _makes(view, outlooks) | {card: CERTAIN for card in right if puzzle.proved}
    odds = tuple(ChoiceOdds(each.choice, makes[each.choice]) for each in stored)
    most, far = max(makes.values()), CERTAIN - _NEARLY_SURE if puzzle.proved else CLEARLY_WORSE + 1
    holds = all(most - n < _AS_GOOD if c in right else most - n >= far for c, n in makes.items())
    tempting = next(each.choice for each in stored if each.choice not in right)
    told, themes = _told(outlooks, odds if holds else stored, tempting)
    return replace(puzzle, themes=tuple(themes) if holds else (), _odds=told)


def is_telltale(view: View, right: Sequence[Choice], seed: int = 0) -> bool:
    """Would a wrong choice be the best, but for what the rivals' bids or voids reveal?"""
    choices = view.legal_bids or view.legal_cards
    is_right = [choice in right for choice in choices]

    def lead(count: int, *, voids: bool = False) -> float:
        chances = unread_chances(view, choices, count, seed, voids=voids)
        return float(chances[is_right].max() - chances[[not each for each in is_right]].max())

    bars = ((_SCREENS[0][0], 2 * _TELLING), (_LAYOUTS, -_TELLING), (4 * _LAYOUTS, -_TELLING))
    if not view.bids or any(lead(count) > bar for count, bar in bars):
        return False
    # Once cards have been played, the voids alone must put it right.
    return not view.plays or lead(_LAYOUTS, voids=True) >= _TELLING


def _puzzle(
    now: Position, outlooks: Sequence[Outlook], odds: Sequence[ChoiceOdds], tempting: Choice
) -> Puzzle | None:
    trials, right = outlooks[0].trials, accepted(odds)
    assert trials
    told, themes = _told(outlooks, odds, tempting)
    if not (themes and (hands := _telling_layout(trials, right, told[len(right)]))):
        return None
    return make_puzzle(replace(now, hands=hands), themes=themes, odds=told)


def _told(
    outlooks: Sequence[Outlook], odds: Sequence[ChoiceOdds], tempting: Choice
) -> tuple[tuple[ChoiceOdds, ...], list[str]]:
    """The odds with the facts for each reason, and the themes: none if the tempting has no idea."""
    trials, right, best = outlooks[0].trials, accepted(odds), best_of(odds)
    assert trials
    view, told = trials.view, []
    overs = {each.choice: round(100 * each.bar(view).over) for each in outlooks}
    order = sorted(odds, key=lambda each: (each.choice not in right, each.choice != tempting))
    for choice, makes, *_ in order:
        contrast = None if choice in right else contrast_of(trials, best.choice, choice)
        told.append(ChoiceOdds(choice, makes, contrast, min(overs[choice], CERTAIN - makes)))
    contrast = told[len(right)].contrast
    assert contrast
    themes = themes_of(Idea(Holding.of(view), best.choice, tempting, contrast))
    themes = ["sure-thing"] * (best.makes == CERTAIN) + themes
    return tuple(told), themes and themes + ["telltale"] * is_telltale(view, right)


def _telling_layout(trials: Trials, right: Sequence[Choice], wrong: ChoiceOdds) -> tuple[Hand, ...]:
    """A likely deal on which the right choices work, and the tempting one fails as it tends to."""
    side = 1 if wrong.contrast and wrong.contrast.miss == "over" else -1
    fits = trials.weights[trials.rows[wrong.choice]] * (side * trials.over(wrong.choice) > 0)
    for choice in trials.rows:
        is_made = trials.over(choice) == 0
        fits = fits * (is_made if choice in right else 10 - 9 * is_made)
    return hands_in(trials.hands[:, fits.argmax()]) if fits.any() else ()


def _rating(view: View, odds: Sequence[ChoiceOdds], fools_club: bool, fools_beginner: bool) -> int:
    """It rises as the bots go wrong, with cards and wrong choices, and as the gap narrows."""
    right = accepted(odds)
    gap = best_of(odds).makes - max(each.makes for each in odds if each.choice not in right)
    rating = 650 + 400 * fools_club + 100 * fools_beginner + 45 * len(view.hand)
    rating += round(150 * log2(len(odds) / len(right)) - 12 * (min(gap, 45) - 25))
    return on_the_scale(rating)

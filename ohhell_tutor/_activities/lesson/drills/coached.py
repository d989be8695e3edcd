"""Drills that the coach grades: a bid or a card, with the other hands hidden."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count, islice
from random import Random

from ...._coach.advice import advise
from ...._coach.estimate.outlook import TRIVIAL
from ...._coach.trick_count import likely_tricks
from ...._engine.rules import Rules
from ...._engine.view import View
from ...._puzzles import library
from ...._text.words import counted
from ...puzzle.judges import CoachJudge
from .basics import dealt

_CLEAR = 1.0
"""The points by which the best bid must beat the next, so that no answer rests on a whisker."""
_SEARCH = 6
"""How many deals to weigh in search of a telling one, before any clear one will do."""
_PATIENCE = 700
"""The search stops after this many hands, over the square of their size."""
_SCORINGS = {
    "tricks": "each trick scores 1, made or not, and an exact bid scores 10 more",
    "penalty": "an exact bid scores 5 plus the bid, and a miss loses 1 for each trick you are off",
    "squares": "an exact bid scores 10 plus its square, and a miss loses the square of the gap",
}


def one_card(chance: Random, _size: int | None = None) -> CoachJudge:
    """Bid a one-card hand that could go either way. Each answer is right as often as the other."""
    wanted = chance.randrange(2)
    while True:
        players = chance.randint(3, 6)
        seat = chance.choice((0, chance.randrange(players - 1)))
        view = dealt(chance, players, 1, seat).view(seat)
        best, other = advise(view)
        if best.choice == wanted and best.chance < 0.9 and best.points - other.points >= _CLEAR:
            break
    turn = "You bid first, and you lead." if seat == 0 else "Someone else leads."
    return CoachJudge.start(view, f"One card each for {players} players. {turn} What do you bid?")


def bid(chance: Random, size: int | None = None) -> CoachJudge:
    """Bid a short hand from the first or second seat. It always has something to count."""

    def draw() -> View | None:
        seat = chance.randrange(2)
        players, cards = chance.choice((3, 4, 4)), size or chance.randint(3, 5)
        view = dealt(chance, players, cards, seat).view(seat)
        return view if likely_tricks(view) >= 0.8 else None

    return CoachJudge.start(_clear(draw), "Count your tricks. What do you bid?")


def table(chance: Random, size: int | None = None) -> CoachJudge:
    """Bid last, at a table that has bid high or low, or with the natural bid barred."""
    case = chance.choice(("over", "under", "hooked"))

    def draw() -> View | None:
        view = dealt(chance, 4, size or chance.randint(4, 5), 3).view(3)
        tricks, left = likely_tricks(view), view.cards - sum(view.bids)
        gap = round(tricks) - left
        fits = {"over": gap >= 1, "under": gap <= -2, "hooked": gap == 0}[case]
        return view if fits and tricks >= 0.6 else None

    view = _clear(draw)
    question = (
        f"The others have bid for {counted(sum(view.bids), 'trick')}, and there are {view.cards}. "
        "What do you bid?"
    )
    return CoachJudge.start(view, question)


def scoring(chance: Random, size: int | None = None) -> CoachJudge:
    """Bid under a house scoring: if one turns up soon, a hand that the scoring changes."""
    name = chance.choice(tuple(_SCORINGS))

    def draw() -> View | None:
        view = dealt(chance, 4, size or chance.randint(3, 4), 0, Rules(scoring=name)).view(0)
        return view if likely_tricks(view) >= 1.2 else None

    drawn = islice(filter(None, (draw() for _ in count())), _SEARCH)
    view = next(filter(_turns_on_scoring, drawn), None) or _clear(draw)
    classic = advise(replace(view, rules=Rules()))[0].choice
    too = " too" if classic == advise(view)[0].choice else ""
    afterword = f"With classic scoring, the coach would bid {classic} on this hand{too}."
    return CoachJudge.start(view, f"At this table {_SCORINGS[name]}. What do you bid?", afterword)


def _turns_on_scoring(view: View) -> bool:
    """Whether the bid that these chances favour in the classic game is a poor one here."""
    advice = advise(view)
    usual = max(advice, key=lambda each: (10 + view.legal_bids.index(each.choice)) * each.chance)
    return advice[0].points - usual.points >= max(TRIVIAL, 2 * usual.margin)


def _clear(draw: Callable[[], View | None]) -> View:
    """A hand with a clear best bid. Among long hands, the clearest of a few will do."""
    leads: dict[View, float] = {}
    for view in filter(None, (draw() for _ in count())):
        best, second, *_ = advise(view)
        leads[view] = best.points - second.points - max(_CLEAR, 2 * second.margin)
        if leads[view] >= 0 or len(leads) * view.cards**2 >= _PATIENCE:
            break
    return max(leads, key=leads.__getitem__)


_THEMES = (
    *("shed-it-early", "stay-out", "plan-to-lose"),
    *("take-your-chance", "wait-for-it", "prepare-a-winner"),
)


def play(chance: Random, size: int | None = None) -> CoachJudge:
    """A lead or a later card from the hidden-hand library. Each idea comes as often as the rest."""
    by_theme = (
        [each for each in library.select(theme=key) if size in (None, each.cards)]
        for key in _THEMES
    )
    listing = chance.choice(chance.choice([listings for listings in by_theme if listings]))
    return CoachJudge.start(library.find(listing.id).position)

"""Measure what a round's choices gave up, as a few figures that can be stored and added."""

from collections.abc import Sequence
from typing import NamedTuple

from .._engine.cards import Card, Choice, beats, winning_card
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.view import View
from .advice import Advice, advice_for, cost_of
from .review import GradedChoice, moments_of

_APART = 1 << 40
"""Added to seeds, so that neither sample is one that a bot or a hint has seen."""


class Gap(NamedTuple):
    """How far one choice fell short of the coach's."""

    step: int
    """As in `GradedChoice`."""
    kind: str
    """The kind of leak that it belongs to, or "" where the coach agrees."""
    points: float
    """Noise and all, so it may be below 0. Over many gaps the noise cancels."""
    when: tuple[str, ...]
    """The task, which is "bid", "lead" or "follow", and then the circumstances."""


class GradedRound(NamedTuple):
    """One seat's round. It is plain JSON, and needs no position to be added up."""

    players: int
    cards: int
    scale: float
    """What hangs on a bid under its scoring, where the usual scoring has 1."""
    gaps: tuple[Gap, ...]

    @classmethod
    def of(cls, finished: Position, gaps: Sequence[Gap]) -> "GradedRound":
        """Given a gap for each of `steps_to_grade`."""
        scale = _stake(finished.rules, finished) / _stake(Rules(), finished)
        return cls(finished.players, finished.cards, round(scale, 2), tuple(gaps))

    def loss(self, kind: str | None = None) -> float:
        """The points given up, in all or in one kind of leak."""
        return sum(gap.points for gap in self.gaps if kind in (None, gap.kind))


def steps_to_grade(finished: Position, seat: int) -> tuple[int, ...]:
    """The steps at which this seat had a choice."""
    return tuple(
        step
        for step, now in enumerate(moments_of(finished), 1)
        if now.to_move == seat and len(now.legal_bids or now.legal_cards) > 1
    )


def gap_at(finished: Position, step: int, seed: int = 0) -> Gap:
    """Grade one decision, with the same work on every host.

    The best of a noisy sample is flattered, so it is picked on one and measured on another.
    """
    picked = graded_at(finished, step, seed)
    view = picked.before.view(picked.before.to_move or 0)
    if picked.gap <= 0:
        return Gap(step, "", 0.0, _circumstances(view))
    again = {each.choice: each for each in _sample(view, 2 * seed + 1)}
    points = cost_of(again[picked.choice], again[picked.best])
    kind = kind_of(view, picked.choice, picked.best)
    return Gap(step, kind, round(points, 2), _circumstances(view))


def graded_round(finished: Position, seat: int, seed: int = 0) -> GradedRound:
    """Grade all of a seat's decisions at once."""
    gaps = [gap_at(finished, step, seed) for step in steps_to_grade(finished, seat)]
    return GradedRound.of(finished, gaps)


def graded_at(finished: Position, step: int, seed: int, cost: float = 0.0) -> GradedChoice:
    """A decision, with the advice from which its best choice is picked."""
    before = moments_of(finished)[step - 1]
    choice = (*finished.bids, *(play.card for play in finished.plays))[step - 1]
    advice = _sample(before.view(before.to_move or 0), 2 * seed)
    chosen = next(each for each in advice if each.choice == choice)
    return GradedChoice(step, before, chosen, advice, cost)


def kind_of(view: View, choice: Choice, best: Choice) -> str:
    """The kind of leak that this choice belongs to, if the other is better."""
    if not (isinstance(choice, Card) and isinstance(best, Card)):
        return (
            "overbid" if view.legal_bids.index(choice) > view.legal_bids.index(best) else "underbid"
        )
    if not view.trick:
        return "lead"
    ahead = winning_card(view.trick, view.trump)
    tries, should = (beats(card, ahead, view.trump) for card in (choice, best))
    return "wrong-card" if tries == should else "grab" if tries else "duck"


def _sample(view: View, seed: int) -> tuple[Advice, ...]:
    return advice_for(view, _APART + seed)


def _circumstances(view: View) -> tuple[str, ...]:
    """`wording/leaks.py` has the words for each."""
    if view.is_bidding:
        excess = sum(view.bids) - len(view.bids) * view.cards / view.players
        trumps = sum(card.suit is view.trump for card in view.hand)
        task, holds = (
            "bid",
            {
                "one-card": view.cards == 1,
                "high-bids": excess > 0,
                "low-bids": excess < 0,
                "first": not view.bids,
                "last": len(view.bids) == view.players - 1,
                "many-trumps": trumps > max(1, view.cards / 4),
            },
        )
    else:
        wanted = view.bids[view.seat] - view.tricks_won[view.seat]
        task, holds = (
            "follow" if view.trick else "lead",
            {
                "full": wanted == 0,
                "short": wanted > 0,
                "last": len(view.trick) == view.players - 1,
                "void": bool(view.trick)
                and all(c.suit is not view.trick[0].suit for c in view.hand),
            },
        )
    holds["no-trump"] = view.trump is None
    return (task, *filter(holds.get, holds))


def _stake(rules: Rules, finished: Position) -> float:
    """The points between making an average bid and missing it by one."""
    bid = max(1, round(finished.cards / finished.players))
    under, made, over = (rules.score(bid, bid + off, bid + 1) for off in (-1, 0, 1))
    return max(made - (under + over) / 2, 0.5)  # A scoring may pay well for a trick over.

"""Grade a finished round: what each choice cost, given what its player could see."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from .._engine.cards import Card
from .._engine.errors import OhHellError, SearchLimitError, quoted
from .._engine.notation import check_names
from .._engine.position import Position, check_seat, moments_up_to, mover
from .._solver.answers import can_keep
from .._solver.searches import search_budget
from .._text.words import seat_names
from .advice import Advice, advise
from .estimate.outlook import TRIVIAL

SERIOUS = 2.0
"""From this cost up, a slip is called a mistake."""
FALSE_ALARMS = 0.05
"""The share of rounds in which sampling noise alone may be allowed to mark a choice."""
MARGIN_IN_ERRORS = 2.0
"""How many standard errors make up the `margin` of a piece of advice."""
PROOF_BUDGET = 500_000
"""The cards that the solver may try in one round, in looking for a bid thrown away."""


@dataclass(frozen=True, slots=True, repr=False)
class GradedChoice:
    """A bid or card for which there was an alternative."""

    step: int
    """How many bids and cards the round had seen, counting this one."""
    before: Position
    chosen: Advice
    advice: tuple[Advice, ...]
    """Every choice that was open, best first."""
    cost: float
    """The expected points given up, to one place: 0 where the gap is within noise or trivial."""

    @property
    def coach(self) -> Advice:
        """The advice on the coach's first choice."""
        return self.advice[0]

    @property
    def choice(self) -> Card | int:
        """What the player chose."""
        return self.chosen.choice

    @property
    def best(self) -> Card | int:
        """What the coach would have chosen."""
        return self.coach.choice

    @property
    def grade(self) -> str:
        """One of "best", "fine", "slip" and "mistake"."""
        if self.cost:
            return "mistake" if self.cost >= SERIOUS else "slip"
        return "best" if self.chosen is self.coach else "fine"

    def __repr__(self) -> str:
        return f"<{self.choice}: {self.grade}, best {self.best}, cost {self.cost}>"

    @property
    def gap(self) -> float:
        """The measured difference from the best choice, noise and all."""
        return self.coach.points - self.chosen.points


@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """One seat's round. `worth`, `choices` and `luck` add up to `score`."""

    finished: Position
    names: tuple[str, ...]
    seat: int
    decisions: tuple[GradedChoice, ...]
    made: bool
    score: float
    worth: float
    """The points that the best bid was worth, before any card was played."""
    chance: float
    """The chance that the bid had when it was made."""

    @property
    def mistakes(self) -> tuple[GradedChoice, ...]:
        """The decisions that cost something."""
        return tuple(decision for decision in self.decisions if decision.cost)

    @property
    def cost(self) -> float:
        """The expected points that the mistakes gave up."""
        return sum(decision.cost for decision in self.decisions)

    @property
    def choices(self) -> float:
        """The same, as a loss: zero or less."""
        return 0.0 - self.cost

    @property
    def doubt(self) -> float:
        """The sum of the gaps that were too small or too noisy to count on their own."""
        return sum(decision.gap for decision in self.decisions if not decision.cost)

    @property
    def luck(self) -> float:
        """What choices do not explain: how the cards lay, and how the others played them."""
        return self.score - (self.worth - self.cost)

    def __repr__(self) -> str:
        from .round_summary import review_text

        return review_text(self)

    def _repr_html_(self) -> str:
        from .round_summary import review_html

        return review_html(self)


def moments_of(finished: Position) -> tuple[Position, ...]:
    """The deal, and then the position after each bid and each card."""
    if not isinstance(finished, Position):
        raise OhHellError(
            f"{quoted(finished)} is not a round. Get one from oh.play_round or oh.read_deals."
        )
    if not finished.is_over:
        raise OhHellError("A round can be reviewed only when its last trick has been played.")
    return moments_up_to(finished)


def review(
    finished: Position, seat: int = 0, seed: int = 0, *, names: Sequence[str] | None = None
) -> Review:
    """Weigh each of this seat's choices against the others that it had. Forced ones are skipped."""
    from statistics import NormalDist  # Slow to import, in a browser.

    moments, seat = moments_of(finished), check_seat(finished, seat)
    names = seat_names(finished.players, seat) if names is None else names
    names = check_names(names, finished.players)
    choices: tuple[Card | int, ...] = (*finished.bids, *(play.card for play in finished.plays))
    weighed = []
    for step, (before, choice) in enumerate(zip(moments, choices, strict=False), 1):
        if before.to_move == seat and (before.is_bidding or len(before.legal_cards) > 1):
            advice = advise(before.view(seat), seed=seed)
            chosen = next(each for each in advice if each.choice == choice)
            weighed.append(GradedChoice(step, before, chosen, advice, cost=0.0))
    # The best of many noisy figures is flattered, and a round has many decisions. So the bar rises
    # with the number of alternatives in the whole round (Bonferroni's correction).
    alternatives = max(1, sum(len(decision.advice) - 1 for decision in weighed))
    bar = max(1.0, NormalDist().inv_cdf(1 - FALSE_ALARMS / alternatives) / MARGIN_IN_ERRORS)
    bid, won = finished.bids[seat], finished.tricks_won[seat]
    return Review(
        finished=finished,
        names=names,
        seat=seat,
        decisions=tuple(_costed(each, bar) for each in weighed if len(each.advice) > 1),
        made=bid == won,
        score=finished.rules.score(bid, won, finished.cards),
        worth=weighed[0].coach.points,
        chance=weighed[0].chosen.chance,
    )


def thrown_away(
    finished: Position, seat: int, *, budget: int = PROOF_BUDGET
) -> tuple[Position, ...]:
    """The positions in which this seat's bid was forced, and the card it played let that go.

    This is a proof, with all hands face up. Where the budget runs out, nothing is claimed.
    """
    seat = check_seat(finished, seat)
    moments, bid = moments_of(finished), finished.bids[seat]
    found = []
    # Late positions are the cheap ones, so they get the budget first.
    with suppress(SearchLimitError), search_budget(budget):
        for step in reversed(range(len(moments) - 1)):
            before, after = moments[step : step + 2]
            if (
                before.to_move == seat
                and len(before.legal_cards) > 1
                and can_keep(before, [seat], [seat], bid, bid)
                and not can_keep(after, [seat], [seat], bid, bid)
            ):
                found.append(before)
    return tuple(reversed(found))


def keeps_forced(before: Position, card: Card | int) -> bool | None:
    """Is the mover's bid forced after this card? None where that is too hard to prove."""
    seat = mover(before)
    if isinstance(card, Card):
        bid = before.bids[seat]
        with suppress(SearchLimitError):
            return can_keep(before.after_play(card), [seat], [seat], bid, bid, budget=PROOF_BUDGET)
    return None


def _costed(decision: GradedChoice, bar: float) -> GradedChoice:
    chosen = decision.chosen
    is_real = not chosen.as_good_as_best and decision.gap > bar * chosen.margin
    if is_real and decision.gap >= TRIVIAL:
        return replace(decision, cost=round(decision.gap, 1))
    return decision

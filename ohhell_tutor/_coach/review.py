"""Review a finished round: what each choice cost, given what its player could see."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from html import escape
from itertools import pairwise
from typing import Literal, NamedTuple

from .._engine.card_pictures import grid_html, titled_html
from .._engine.cards import Choice
from .._engine.columns import columns
from .._engine.errors import OhHellError, SearchLimitError, quoted
from .._engine.position import Position, after_choice, check_seat, moments_up_to, mover
from .._engine.round import Round
from .._solver.aims import Aim, is_forced
from .._solver.searches import search_budget
from .._text.words import counted, in_columns, in_points
from .advice import Advice, advise, cost_of, drawings_of, is_sure, reason_with, wins_less
from .drawings import Drawing, as_text, drawings_html
from .estimate.outlook import TRIVIAL
from .voice import Voice, how_often, number, voice_for

SERIOUS = 2.0
"""From this cost up, a slip is called a mistake."""
FALSE_ALARMS = 0.05
"""The share of rounds in which sampling noise alone may be allowed to mark a choice."""
MARGIN_IN_ERRORS = 2.0
"""How many standard errors make up the `margin` of a piece of advice."""
PROOF_BUDGET = 500_000
"""The cards that the solver may try in one round, in looking for a bid thrown away."""

_GOOD_CHANCE = 0.5
_MUCH_DOUBT = 1.0
"""With this many points in doubt, a round is not praised, nor its miss put down to luck."""


@columns("choice", "best", "cost", "grade")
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
    """The expected points given up, to one place: 0 where the gap is within noise or trivial,
    or the choice is as good as the best for the win."""
    risks_the_win: bool = False
    """Whether another choice was clearly better for the win, whatever the points."""

    @property
    def coach(self) -> Advice:
        """The advice on the coach's first choice."""
        return self.advice[0]

    @property
    def choice(self) -> Choice:
        """What the player chose."""
        return self.chosen.choice

    @property
    def best(self) -> Choice:
        """What the coach would have chosen."""
        return self.coach.choice

    @property
    def is_faulted(self) -> bool:
        """Whether it cost points, or some of the chance of the win."""
        return bool(self.cost) or self.risks_the_win

    @property
    def grade(self) -> str:
        """One of "best", "fine", "slip" and "mistake"."""
        if self.is_faulted:
            return "mistake" if self.cost >= SERIOUS else "slip"
        return "best" if self.chosen is self.coach else "fine"

    def __repr__(self) -> str:
        return f"<{self.choice}: {self.grade}, best {self.best}, cost {self.cost}>"

    def __str__(self) -> str:
        verdict = f"{self.grade}, costing {in_points(self.cost)}" if self.cost else self.grade
        return f"{self.choice}: {verdict}. The coach's choice: {self.best}."

    def _repr_html_(self) -> str:
        return titled_html(str(self), "", self.chosen._repr_html_())

    @property
    def gap(self) -> float:
        """The measured difference from the best choice, noise and all."""
        return cost_of(self.chosen, self.coach)


@columns("worth", "choices", "luck", "score")
@dataclass(frozen=True, slots=True, repr=False)
class Review:
    """One seat's round. `worth`, `choices` and `luck` add up to `score`."""

    finished: Position
    voice: Voice
    seat: int
    decisions: tuple[GradedChoice, ...]
    made: bool
    score: float
    worth: float
    """The points that the best bid was worth, before any card was played. A bid that was as good
    for the win stands in for the best."""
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
        _, headline, text = summary(self)
        table = in_columns(_rows(self)) if self.decisions else []
        lines = [headline, text, *table, _ledger(self)]
        for when, reason, drawings in _lessons(self):
            lines += ["", f"{when}: {reason}", *as_text(drawings)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        _, headline, text = summary(self)
        opening = f'<p style="margin:.4em 0">{escape(text)}</p>'
        lessons = (titled_html(when, why, drawings_html(own)) for when, why, own in _lessons(self))
        return grid_html(headline, _rows(self), _ledger(self), picture=opening) + "".join(lessons)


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
    voice = voice_for(seat, finished.players, names)
    choices: tuple[Choice, ...] = (*finished.bids, *(play.card for play in finished.plays))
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
        voice=voice,
        seat=seat,
        decisions=tuple(_costed(each, bar) for each in weighed if len(each.advice) > 1),
        made=bid == won,
        score=finished.rules.score(bid, won, finished.cards),
        worth=(weighed[0].coach if weighed[0].gap else weighed[0].chosen).points,
        chance=weighed[0].chosen.chance,
    )


def thrown_away(
    finished: Position, seat: int, *, budget: int = PROOF_BUDGET
) -> tuple[Position, ...]:
    """The positions in which this seat's bid was forced, and the card it played let that go.

    This is a proof, with all hands face up. Where the budget runs out, nothing is claimed.
    """
    aim, found = Aim(seat), []
    # Late positions are the cheap ones, so they get the budget first.
    with suppress(SearchLimitError), search_budget(budget):
        for after, before in pairwise(reversed(moments_of(finished))):
            had_choice = before.to_move == seat and len(before.legal_cards) > 1
            if had_choice and is_forced(before, aim) and not is_forced(after, aim):
                found.append(before)
    return tuple(reversed(found))


def keeps_forced(before: Position, card: Choice) -> bool | None:
    """Is the mover's bid forced after this card? None where that is too hard to prove."""
    with suppress(SearchLimitError), search_budget(PROOF_BUDGET):
        return is_forced(after_choice(before, card), Aim(mover(before)))
    return None


def _costed(decision: GradedChoice, bar: float) -> GradedChoice:
    chosen, coach = decision.chosen, decision.coach
    lost = (coach.wins or 0) - (chosen.wins or 0)
    if wins_less(chosen) and lost > bar * (chosen.wins_margin or 0):
        decision = replace(decision, risks_the_win=True)
    is_real = not chosen.as_good_as_best and decision.gap > bar * chosen.margin
    if is_real and decision.gap >= TRIVIAL:
        return replace(decision, cost=round(decision.gap, 1))
    return decision


class RoundSummary(NamedTuple):
    """The first thing that a review says."""

    tone: Literal["plain", "good"]
    headline: str
    text: str


def summary(report: Review) -> RoundSummary:
    """Judge the choices first and the result second."""
    mistakes, seat, voice = report.mistakes, report.seat, report.voice
    result = bid_and_taken(report.finished, seat, voice.names)
    if mistakes:
        worst = max(mistakes, key=lambda decision: decision.cost)
        cost = f"about {in_points(report.cost)} points"
        when = "" if worst.before.is_bidding else f" in {moment_name(worst).lower()}"
        which = choice_in_words(worst.choice) + when
        play = f"{which} cost {cost}"
        if len(mistakes) > 1:
            play = f"{number(len(mistakes))} choices cost {cost} in all, and {which} cost the most"
        if report.made:
            headline = "Made, with points put at risk."
        elif -report.luck > report.cost:
            headline = "Missed: partly the play, mostly the cards."
        else:
            headline = "Missed, and better choices were there."
        return RoundSummary("plain", headline, f"{result} {voice.sentences(play)}")
    if risks := [each for each in report.decisions if each.risks_the_win]:
        better = f"{choice_in_words(risks[0].best)} would have won the game more often"
        text = f"{result} {moment_name(risks[0])}: {better}."
        return RoundSummary("plain", "Good for points, but not for the win.", text)
    if not report.made and (passed := list(filter(passes_up_proof, report.decisions))):
        text = f"{result} {moment_name(passed[-1])}: {was_certain(passed[-1])}."
        return RoundSummary("plain", "Missed, and a sure card was there.", text)
    play = f"the coach finds no mistake in {voice.whose(seat)} choices"
    if not report.decisions:
        play = f"{voice.does(seat, 'have')} no choice to review"
    odds = f"a bid like this is made {how_often(report.chance)}"
    if report.doubt >= _MUCH_DOUBT:
        doubt = (
            "no one choice was clearly wrong, but the coach leans another way more than once, "
            f"by about {in_points(report.doubt)} points in all"
        )
        if sum(decision.gap > 0 for decision in report.decisions) == 1:
            doubt = "the coach leans another way once, but is not sure enough to call it wrong"
        headline = f"{'Made' if report.made else 'Missed'}, with no clear mistake."
        return RoundSummary("plain", headline, f"{result} {voice.sentences(doubt)}")
    bid = report.finished.bids[seat]
    if report.score > report.finished.rules.score(bid, bid, report.finished.cards):
        headline = "Missed, and better off."
        odds = "under this scoring, that pays more than the bid"
    elif not report.made:
        headline = "Bad luck, not bad play."
    elif report.chance < _GOOD_CHANCE:
        headline = "Well played, and the cards were kind."
    else:
        headline = "Well played."
    return RoundSummary("good", headline, f"{result} {voice.sentences(play, odds)}")


def ledger_lines(report: Review) -> list[tuple[str, str]]:
    """Split the score into the hand, the choices and luck. The rounded figures add up."""
    worth, cost = round(report.worth, 1), round(report.cost, 1)
    luck = report.score - worth + cost
    return [
        ("The hand was worth", in_points(worth)),
        ("Choices", in_points(-cost)),
        ("Luck", ("+" if luck >= 0.05 else "") + in_points(luck)),
        ("Scored", in_points(report.score).removesuffix(".0")),
    ]


def _rows(report: Review) -> list[list[str]]:
    rows = [["When", "Choice", "Grade", "Better", "Cost"]]
    for each in report.decisions:
        better = [str(each.best), in_points(each.cost)] if each.is_faulted else ["", ""]
        rows.append([moment_name(each), str(each.choice), each.grade.title(), *better])
    return rows


def _ledger(report: Review) -> str:
    return " ".join(f"{name}: {points}." for name, points in ledger_lines(report))


def _lessons(report: Review) -> Iterator[tuple[str, str, list[Drawing]]]:
    """For each mistake: when it was, the reason and the picture."""
    for each in (each for each in report.decisions if each.is_faulted):
        drawings = drawings_of(each.chosen, [each.coach], report.voice)
        yield moment_name(each), reason_with(each.chosen, report.voice.names), drawings


def bid_and_taken(now: Round, seat: int, names: Sequence[str]) -> str:
    """Compare a player's tricks with their bid, once the round is over."""
    bid, won = now.bids[seat], now.tricks_won[seat]
    if bid == won:
        return f"{names[seat]} bid {bid} and took exactly {won}."
    gap = f"{counted(abs(won - bid), 'trick')} too {'many' if won > bid else 'few'}"
    return f"{names[seat]} bid {bid} and took {won}: {gap}."


def passes_up_proof(decision: GradedChoice) -> bool:
    """Whether a sure card was there, and another was played."""
    return is_sure(decision.coach) and not is_sure(decision.chosen)


def was_certain(decision: GradedChoice) -> str:
    """Name the sure card that was passed up."""
    return f"the {decision.coach.choice} would have made the bid certain"


def moment_name(decision: GradedChoice) -> str:
    """Such as "Bid" or "Trick 2"."""
    return "Bid" if decision.before.is_bidding else f"Trick {decision.before.trick_number}"


def choice_in_words(choice: Choice) -> str:
    """A bid or a card, as a sentence has it."""
    return f"the bid of {choice}" if isinstance(choice, int) else f"the {choice}"

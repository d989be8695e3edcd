"""Where a puzzle is judged: which choices are right, why, and how the others reply."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import accumulate

from .._coach import wording
from .._coach.estimate.hand_facts import Holding
from .._coach.estimate.ideas import Idea
from .._coach.estimate.motives import motivated
from .._coach.estimate.outlook import Contrast
from .._coach.estimate.reasons import AsGood, Focus, Tally, compared
from .._coach.explanation import Line, explanation_of, hints
from .._coach.plan import Plan
from .._coach.proof.strategy import Strategy, in_time, later_bids
from .._coach.reason import Picture, Reason
from .._coach.voice import Voice, voice_for
from .._engine.cards import Choice
from .._engine.position import Position, after_choice
from .._engine.view import View
from .._solver.aims import Aim, best_defence, best_line, no_decision_left
from .puzzle import CERTAIN, ChoiceOdds, Puzzle, accepted, aim_of, best_of, forcing, odds_of


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a choice works, and why."""

    works: bool
    headline: str
    reason: str
    remedy: str = ""
    """The end of the reason, which advises a right choice after a wrong one."""
    lines: tuple[Line, ...] = ()
    """The lines that the reason tells of, starting with the choice's own."""
    picture: Picture = field(default_factory=Picture)

    @property
    def told(self) -> str:
        """The whole verdict in words."""
        return f"{self.headline} {self.reason}"

    @property
    def line(self) -> tuple[Choice, ...]:
        """The choice, then every later bid and card as the reason has them."""
        return self.lines[0].choices if self.lines else ()


def referee_for(puzzle: Puzzle) -> "OpenHandReferee | HiddenHandReferee":
    """The referee who suits this puzzle."""
    if view := puzzle.view:
        return HiddenHandReferee(view, odds_of(puzzle), puzzle.names)
    return OpenHandReferee(aim_of(puzzle), puzzle.names)


@dataclass(frozen=True, slots=True)
class OpenHandReferee:
    """With every hand face up, the solver proves each verdict and plays the best defence."""

    aim: Aim
    names: tuple[str, ...]

    def right(self, now: Position) -> tuple[Choice, ...]:
        """Every bid or card that is accepted here."""
        return forcing(now, self.aim)

    def judge(self, now: Position, choice: Choice, end: Position | None = None) -> Verdict:
        """Say whether a legal choice is right, and why. A right one may bring its line's `end`."""
        if now.is_bidding and self.aim.target is not None:
            reason = "Your own bid does not count in this puzzle."
            return Verdict(True, f"You bid {choice}.", reason)
        told = explanation_of(now, choice, self.aim, self._voice, end)
        words = told.headline, told.reason, told.remedy
        return Verdict(told.works, *words, told.lines, told.picture)

    def hints(self, now: Position) -> tuple[str, str]:
        """The count and the threat, where some choice is right."""
        return hints(now, self.right(now)[0], self.aim, self._voice)

    def plan(self, now: Position, choice: Choice, end: Position) -> Plan | None:
        """The solution round the line from a right choice to `end`, unless it is too big."""
        strategy = in_time(Strategy(now, self.aim, choice, end))
        return Plan(strategy, self._voice) if strategy else None

    def other_defence(
        self, now: Position, choice: Choice, met: Collection[Position]
    ) -> tuple[Choice, ...]:
        """Replies to a right choice that set a problem unlike any of the turns `met`, if any do."""
        if strategy := in_time(Strategy(now, self.aim, choice)):
            for case in strategy.cases:
                turns = [turn.position for turn in case.turns]
                if not (any(turn in met for turn in turns) or self.is_won(turns[0])):
                    return strategy.replies(case)
        return ()

    def replies(self, now: Position) -> tuple[Position, ...]:
        """This position, then each reply until it is the learner's turn or the round is over."""
        moments = list(along(now, later_bids(now)))
        while (now := moments[-1]).to_move not in (self.aim.seat, None):
            moments.append(now.after_play(best_defence(now, self.aim)))
        return tuple(moments)

    def is_won(self, now: Position) -> bool:
        """Whether nothing can go wrong any more."""
        return not now.is_bidding and no_decision_left(now, self.aim)

    def played_out(self, now: Position) -> tuple[Position, ...]:
        """This position, then every later one along best play."""
        bids = later_bids(now)
        return along(now, (*bids, *best_line(along(now, bids)[-1], self.aim)))

    @property
    def _voice(self) -> Voice:
        return voice_for(self.aim.seat, len(self.names), self.names)


@dataclass(frozen=True, slots=True)
class HiddenHandReferee:
    """With the hands hidden there is one choice to make, and the stored figures judge it."""

    view: View
    odds: tuple[ChoiceOdds, ...]
    names: tuple[str, ...]

    def right(self, now: Position) -> tuple[Choice, ...]:
        is_asked = self._choice_in(now) is None
        return accepted(self.odds) if is_asked else now.legal_bids or now.legal_cards

    def judge(self, now: Position, choice: Choice, end: Position | None = None) -> Verdict:
        works, best = choice in accepted(self.odds), best_of(self.odds)
        named = f"bid {choice}" if self.view.is_bidding else f"the {choice}"
        headline = f"Yes, {named}." if works else f"Not {named.removeprefix('bid ')}."
        own = next(each for each in self.odds if each.choice == choice)
        if (worse := self._tempting if works else own) is None:
            return Verdict(True, headline, "Every choice here is about as good.")
        reason = self._reason(worse)
        # A contrast speaks of the best choice, so another right one is only likened to that.
        likened = [AsGood(choice, best.choice)] if works and own != best else []
        text = wording.told((*likened, *reason.why, *reason.remedy), self._voice)
        return Verdict(works, headline, text, picture=reason.picture)

    def hints(self, now: Position) -> tuple[str, str]:
        idea = self._idea(worse := self._tempting or self.odds[0])
        first, second = self._reason(worse).why if worse.motive else (Tally(idea), Focus(idea))
        return wording.told([first], self._voice), wording.told([second], self._voice)

    def replies(self, now: Position) -> tuple[Position, ...]:
        return (now,)

    def is_won(self, now: Position) -> bool:
        return self._choice_in(now) in accepted(self.odds)

    def played_out(self, now: Position) -> tuple[Position, ...]:
        from .._coach.estimate.rollouts import played_out  # Loads numpy, which judging does not.

        return played_out(now)

    @property
    def _tempting(self) -> ChoiceOdds | None:
        return next((each for each in self.odds if each.choice not in accepted(self.odds)), None)

    @property
    def _voice(self) -> Voice:
        return voice_for(self.view.seat, self.view.players, self.names)

    def _reason(self, worse: ChoiceOdds) -> Reason:
        best = best_of(self.odds)
        if worse.motive:
            ranked = sorted(self.odds, key=lambda each: -each.makes)
            chances = {each.choice: each.makes / CERTAIN for each in ranked}
            return motivated(self.view, worse.motive, (best.choice, worse.choice), chances)
        bars = tuple(each.bar for each in (best, worse) if each.over is not None)
        return compared(self._idea(worse), bars, is_sure=best.makes == CERTAIN)

    def _idea(self, worse: ChoiceOdds) -> Idea:
        contrast = worse.contrast or Contrast("over")
        return Idea(Holding.of(self.view), best_of(self.odds).choice, worse.choice, contrast)

    def _choice_in(self, now: Position) -> Choice | None:
        view = self.view
        if view.is_bidding:
            return now.bids[view.seat] if len(now.bids) > view.seat else None
        return now.plays[len(view.plays)].card if len(now.plays) > len(view.plays) else None


def along(now: Position, line: tuple[Choice, ...]) -> tuple[Position, ...]:
    """This position, then the one after each bid and card of a line."""
    return tuple(accumulate(line, after_choice, initial=now))


def choices_between(start: Position, now: Position) -> tuple[Choice, ...]:
    """The bids and cards that lead from one position to a later one."""
    return (*now.bids[len(start.bids) :], *(play.card for play in now.plays[len(start.plays) :]))

"""Where a player would go wrong in a puzzle, and so how good and how hard it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import log2
from statistics import fmean

from ..._coach.bots import Bot
from ..._coach.proof.card_facts import choices
from ..._coach.trick_count import likely_tricks, sensible_bid
from ..._engine.cached import cached_property
from ..._engine.cards import Choice
from ..._engine.position import Position, after_choice, mover
from ..._engine.view import View
from ..._solver.aims import Aim, best_defence, good_cards, is_forced, no_decision_left
from ..._solver.answers import forcible_bids
from ..._solver.question import tricks_left
from ..library import HARD_FROM
from .good_player import SIGHT, favourite, habits

_MOST_RIGHT = 1 / 3

_EASIEST, _HARDEST = 600, 2400
_TRUST = 0.6
_BASE, _PER_DOUBLING, _PER_TRAP, _FOR_BREAKING, _FOR_HARD = 730, 350, 100, 100, 200
_FEWEST_CHOICES, _FEWEST_INSIGHTS = 4, 2


@dataclass(frozen=True)
class Decision:
    """A turn of the learner's, and what weaker players would make of it."""

    position: Position
    aim: Aim

    @cached_property
    def right(self) -> tuple[Choice, ...]:
        """The choices that keep the aim forced."""
        now = self.position
        if not now.is_bidding:
            return good_cards(now, self.aim)
        return tuple(bid for bid in forcible_bids(now, self.aim.seat) if bid in now.legal_bids)

    @cached_property
    def guesses(self) -> tuple[Choice, ...]:
        """What the club bot and the beginner bot would choose."""
        now, seat, target = self.position, self.aim.seat, self.aim.target
        if target is not None:
            # A bot knows only its own bid. So it is told to grab every trick while the target
            # wants more, and otherwise to take none.
            bids = list(now.bids)
            is_hungry = now.tricks_won[target] < bids[target]
            bids[seat] = now.tricks_won[seat] + is_hungry * len(now.hands[seat])
            now = replace(now, bids=tuple(bids))
        return blind_guesses(now.view(seat))

    @property
    def fools_both(self) -> bool:
        """Whether both guesses fail."""
        return self.tempting == self.guesses

    @cached_property
    def trap(self) -> Choice | None:
        """A good player's mistake: both guesses fail, and a look ahead finds nothing better."""
        now = self.position
        # The last trick plays itself, so with one more than `SIGHT` everything is in sight.
        if not self.fools_both or tricks_left(now) <= SIGHT + 1:
            return None
        tries = (*self.guesses, *self.right, *(now.legal_bids or choices(now)))
        choice = favourite(now, self.aim, dict.fromkeys(tries))
        return None if choice in self.right else choice

    @property
    def defies_habit(self) -> bool:
        """Whether one card among many is right, and every rule of thumb picks another."""
        now = self.position
        usual = set() if now.is_bidding or len(choices(now)) < _FEWEST_CHOICES else habits(now)
        return bool(usual) and usual.isdisjoint(self.right) and sum(self.works) == 1

    @property
    def is_deceptive(self) -> bool:
        """Whether the trap looks better than every right choice, and not merely as good."""
        trap = self.trap
        return trap is not None and favourite(self.position, self.aim, (*self.right, trap)) == trap

    @property
    def likely(self) -> tuple[Choice, ...]:
        """The choices that a learner may well make, right or wrong, the most natural first."""
        return *(() if self.trap is None else (self.trap,)), *self.guesses, *self.right

    @property
    def tempting(self) -> tuple[Choice, ...]:
        """The guesses that fail."""
        return tuple(guess for guess in self.guesses if guess not in self.right)

    @property
    def works(self) -> list[bool]:
        """Whether each different choice is right. Equal cards are one choice."""
        now = self.position
        return [choice in self.right for choice in now.legal_bids or choices(now)]


def decisions(now: Position, aim: Aim) -> Iterator[Decision]:
    """Each turn at which a faultless learner could go wrong. There are none if the aim is lost."""
    while now.is_bidding or not no_decision_left(now, aim):
        if now.to_move == aim.seat:
            decision = Decision(now, aim)
            if not decision.right:
                return
            if not all(decision.works):
                yield decision
            natural = (each for each in decision.guesses if each in decision.right)
            now = after_choice(now, next(natural, decision.right[0]))
        elif now.is_bidding:
            now = now.after_bid(sensible_bid(now.view(mover(now))))
        else:
            now = now.after_play(best_defence(now, aim))


def blind_guesses(view: View) -> tuple[Choice, Choice]:
    """The choices of the club bot and the beginner bot."""
    return Bot("club").choose(view), Bot("beginner").choose(view)


def opens_well(first: Decision) -> bool:
    """Do few choices work, and does a natural one fail?

    Few is at most half. With equal cards counted as one, it is a single choice or at most a third.
    """
    now, aim, works = first.position, first.aim, first.works
    is_few = 0 < 2 * len(first.right) <= len(now.legal_bids or now.legal_cards)
    if not (is_few and sum(works) <= max(1, _MOST_RIGHT * len(works)) and first.tempting):
        return False
    if now.is_bidding:
        count = likely_tricks(now.view(aim.seat))
        return _is_plausible(first.right, count) and _is_plausible(first.tempting, count)
    # After a tempting card, the target must be able to make the bid with no help from anyone.
    afters = (after_choice(now, card) for card in sorted(set(first.tempting)))
    return aim.target is None or any(is_forced(after, Aim(aim.target)) for after in afters)


def _is_plausible(bids: tuple[Choice, ...], count: float) -> bool:
    """Might a player who counts this many tricks make one of these bids?"""
    return any(isinstance(bid, int) and abs(bid - count) < 1 for bid in bids)


def _surprise(decision: Decision) -> float:
    """How unlikely a learner is to find a right choice, in bits."""
    guessed = 1 - len(decision.tempting) / len(decision.guesses)
    return -log2(_TRUST * guessed + (1 - _TRUST) * fmean(decision.works))


def rate(line: Sequence[Decision]) -> int:
    """Rate a puzzle from the decisions along its solution, of which there is at least one."""
    hardest, *rest = sorted(map(_surprise, line), reverse=True)
    bits = hardest + sum(rest) / 2
    # A card that tempts at one turn after another is a single mistake.
    traps = len({decision.trap for decision in line} - {None})
    is_breaking = line[0].aim.target is not None
    rating = _BASE + _PER_DOUBLING * log2(bits) + _PER_TRAP * traps + _FOR_BREAKING * is_breaking
    hard, not_hard = max(rating + _FOR_HARD, HARD_FROM), min(rating, HARD_FROM - 10)
    return on_the_scale(hard if is_hard(line) else not_hard)


def is_hard(line: Sequence[Decision]) -> bool:
    """Does every natural player fail the question, and does one insight leave more to find?"""
    first, mistakes = line[0], {each.guesses[0] for each in line if each.fools_both}
    if not first.defies_habit or first.trap is None or len(mistakes) < 2:
        return False
    # A trap takes one insight, and another if the right choice looks worse.
    traps = {each.trap for each in line} - {None}
    insights = len(traps) + len({each.trap for each in line if each.is_deceptive})
    return insights >= _FEWEST_INSIGHTS and any(sum(each.works) == 1 for each in line[1:])


def on_the_scale(rating: float) -> int:
    """A rating as it is stored. No human results stand behind these numbers."""
    return min(max(10 * round(rating / 10), _EASIEST), _HARDEST)

"""Where a weaker player would go wrong in a puzzle, and so how good and how hard it is."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import log2

from ..._coach.bots import Bot
from ..._coach.proof.card_facts import goes_ahead, seats_behind
from ..._coach.trick_count import likely_tricks, sensible_bid
from ..._engine.cards import Card, Choice, beats
from ..._engine.position import Position, after_choice, mover
from ..._engine.round import playable
from ..._solver.aims import Aim, best_defence, good_cards, is_forced, no_decision_left
from ..._solver.answers import forcible_bids, runs_of_equals

_BEGINNER, _CLUB = Bot("beginner"), Bot("club")

_MOST_RIGHT = 1 / 3

_EASIEST, _HARDEST = 600, 2400
_TRUST = 0.6
_BASE, _PER_BIT, _PER_DOUBLING, _FOR_BREAKING = 380, 280, 220, 100


@dataclass(frozen=True, slots=True)
class Decision:
    """A turn of the learner's at which some choices work and some fail."""

    position: Position
    right: tuple[Choice, ...]
    guesses: tuple[Choice, ...]
    """What the beginner bot, the club bot and a rule of thumb would choose."""

    @property
    def tempting(self) -> tuple[Choice, ...]:
        """The guesses that fail."""
        return tuple(guess for guess in self.guesses if guess not in self.right)

    @property
    def options(self) -> tuple[Choice, ...]:
        """The different choices: every legal bid, or one card from each run of equals."""
        return self.position.legal_bids or tuple(run[0] for run in runs_of_equals(self.position))

    @property
    def share_right(self) -> float:
        """The chance that a blind pick among the options works."""
        options = self.options
        return sum(option in self.right for option in options) / len(options)


def decision_at(now: Position, aim: Aim) -> Decision | None:
    """The decision in front of the learner, unless every choice works or none does."""
    return _decision(now, aim, _right(now, aim))


def decisions(now: Position, aim: Aim) -> Iterator[Decision]:
    """Each decision of a learner who makes no mistake. There are none if the aim is lost."""
    while now.is_bidding or not no_decision_left(now, aim):
        if now.to_move == aim.seat:
            right = _right(now, aim)
            if not right:
                return
            if decision := _decision(now, aim, right):
                yield decision
            now = after_choice(now, right[0])
        elif now.is_bidding:
            now = now.after_bid(sensible_bid(now.view(mover(now))))
        else:
            now = now.after_play(best_defence(now, aim))


def _right(now: Position, aim: Aim) -> tuple[Choice, ...]:
    if not now.is_bidding:
        return good_cards(now, aim)
    return tuple(bid for bid in forcible_bids(now, aim.seat) if bid in now.legal_bids)


def _decision(now: Position, aim: Aim, right: tuple[Choice, ...]) -> Decision | None:
    if not 0 < len(right) < len(now.legal_bids or now.legal_cards):
        return None
    return Decision(now, right, _guesses(now, aim))


def _guesses(now: Position, aim: Aim) -> tuple[Choice, ...]:
    if aim.target is not None:
        # A bot knows only its own bid. So it is told to grab every trick while the target wants
        # more, and otherwise to take none.
        bids = list(now.bids)
        is_hungry = now.tricks_won[aim.target] < bids[aim.target]
        bids[aim.seat] = now.tricks_won[aim.seat] + is_hungry * len(now.hands[aim.seat])
        now = replace(now, bids=tuple(bids))
    view = now.view(aim.seat)
    by_eye = _bid_by_eye(now) if now.is_bidding else _card_by_eye(now)
    return _BEGINNER.choose(view), _CLUB.choose(view), by_eye


def _bid_by_eye(now: Position) -> int:
    """With the cards face up, count those that no rival could beat if they were led now."""
    hand = now.hands[mover(now)]
    rivals = [held for held in now.hands if held != hand]
    tops = sum(
        not any(
            beats(other, card, now.trump)
            for held in rivals
            for other in playable(now, held, [card])
        )
        for card in hand
    )
    return min(now.legal_bids, key=lambda bid: abs(bid - tops))


def _card_by_eye(now: Position) -> Card:
    """Win as cheaply as looks safe while tricks are wanted, and then shed the highest loser."""
    seat, trump = mover(now), now.trump
    to_come = [card for rival in seats_behind(now, seat) for card in now.hands[rival]]

    def looks_a_winner(card: Card) -> bool:
        return goes_ahead(now, card) and not any(beats(other, card, None) for other in to_come)

    cards = sorted(now.legal_cards, key=lambda card: (card.suit is trump, card.rank))
    need = now.bids[seat] - now.tricks_won[seat]
    if need > 0:
        cheapest = next(filter(looks_a_winner, cards), cards[0])
        if not now.trick and need == len(cards):  # With no trick to spare, it saves the top card.
            return next(card for card in cards if card.suit is cheapest.suit)
        return cheapest
    losers = [card for card in cards if now.trick and not looks_a_winner(card)]
    return losers[-1] if losers else cards[0]


def opens_well(first: Decision, aim: Aim) -> bool:
    """Do few choices work, and does a natural one fail?"""
    now = first.position
    if not first.tempting or 2 * len(first.right) > len(now.legal_bids or now.legal_cards):
        return False
    if first.share_right > max(1 / len(first.options), _MOST_RIGHT):
        return False
    if now.is_bidding:
        count = likely_tricks(now.view(aim.seat))
        return _is_plausible(first.right, count) and _is_plausible(first.tempting, count)
    return aim.target is None or _is_in_doubt(first, aim.target)


def _is_plausible(bids: tuple[Choice, ...], count: float) -> bool:
    """Might a player who counts this many tricks make one of these bids?"""
    return any(isinstance(bid, int) and abs(bid - count) < 1 for bid in bids)


def _is_in_doubt(first: Decision, target: int) -> bool:
    """After a tempting card, can the target make the bid with no help from anyone?"""
    cards = {card for card in first.tempting if isinstance(card, Card)}
    return any(is_forced(first.position.after_play(card), Aim(target)) for card in sorted(cards))


def _surprise(decision: Decision) -> float:
    """How unlikely a learner is to find a right choice, in bits."""
    guessed = 1 - len(decision.tempting) / len(decision.guesses)
    return -log2(_TRUST * guessed + (1 - _TRUST) * decision.share_right)


def rate(line: Sequence[Decision], *, breaking: bool) -> int:
    """Rate a puzzle from the decisions along its solution, of which there is at least one."""
    hardest, *rest = sorted(map(_surprise, line), reverse=True)
    bits = hardest + sum(rest) / 2
    start = line[0].position
    to_read = sum(map(len, start.hands)) + len(start.trick)
    rating = _BASE + _PER_BIT * bits + _PER_DOUBLING * log2(to_read / 6) + _FOR_BREAKING * breaking
    return on_the_scale(rating)


def on_the_scale(rating: float) -> int:
    """A rating as it is stored. No human results stand behind these numbers."""
    return min(max(10 * round(rating / 10), _EASIEST), _HARDEST)

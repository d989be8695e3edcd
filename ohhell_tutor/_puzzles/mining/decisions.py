"""Play a puzzle through against best defence, and note where a weaker player would go wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..._coach.bots import Bot
from ..._coach.trick_count import sensible_bid
from ..._engine.cards import Card, Choice, beats, winning_card
from ..._engine.position import Position, after_choice, mover
from ..._engine.round import playable
from ..._solver.aims import Aim, best_defence, good_cards, no_decision_left
from ..._solver.answers import forcible_bids, runs_of_equals

_BEGINNER, _CLUB = Bot("beginner"), Bot("club")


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
    later = [(seat + step) % now.players for step in range(1, now.players - len(now.trick))]
    to_come = [card for rival in later for card in now.hands[rival]]

    def looks_a_winner(card: Card) -> bool:
        is_ahead = winning_card((*now.trick, card), trump) == card
        return is_ahead and not any(beats(other, card, None) for other in to_come)

    cards = sorted(now.legal_cards, key=lambda card: (card.suit is trump, card.rank))
    need = now.bids[seat] - now.tricks_won[seat]
    if need > 0:
        cheapest = next(filter(looks_a_winner, cards), cards[0])
        if not now.trick and need == len(cards):  # With no trick to spare, it saves the top card.
            return next(card for card in cards if card.suit is cheapest.suit)
        return cheapest
    losers = [card for card in cards if now.trick and not looks_a_winner(card)]
    return losers[-1] if losers else cards[0]

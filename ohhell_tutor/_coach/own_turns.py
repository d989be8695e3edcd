"""Go back to each choice that a player faced, knowing only what they knew then."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from .._engine.cards import Choice
from .._engine.deal_checks import told_trump
from .._engine.errors import OhHellError, reading
from .._engine.rules import Rules, check_players
from .._engine.view import View, keywords_of
from .._engine.view_checks import bidder, seat_called
from .._text.words import listed
from .advice import Advice, advise, wins_less

SEED = 0
"""Fixed, so that the page and the command give one answer for one hand."""


@dataclass(frozen=True, slots=True)
class OwnTurn:
    """A player's turn, and what they chose if it is past."""

    view: View
    chosen: Choice | None

    @property
    def trick(self) -> int | None:
        """The trick's number, from 1. None for the bid."""
        return None if self.view.is_bidding else self.view.trick_number

    @property
    def advice(self) -> Sequence[Advice]:
        """Every choice that was open, best first."""
        return _advice(self.view)

    @property
    def taken(self) -> Advice | None:
        """The advice on what the player chose."""
        return next((each for each in self.advice if each.choice == self.chosen), None)

    @property
    def question(self) -> str:
        """What the player wants to know."""
        if self.chosen is None:
            return f"What should I {'play now' if self.trick else 'bid'}?"
        return f"What should I have {f'played in trick {self.trick}' if self.trick else 'bid'}?"

    @property
    def verdict(self) -> str:
        """The answer in a sentence. A gap within sampling noise is not called a mistake."""
        best, taken = self.advice[0], self.taken
        choice = f"the {best.choice}" if self.trick else str(best.choice)
        if len(self.advice) == 1:
            return f"You {'had' if taken else 'have'} no choice but {choice}."
        if taken is None:
            return f"{'Play' if self.trick else 'Bid'} {choice}."
        yours = f"Your {taken.choice}" if self.trick else f"Your bid of {taken.choice}"
        if taken.choice == best.choice:
            return f"{yours} is the coach's choice too."
        if taken.as_good_as_best:
            return f"{yours} was fine: the coach cannot tell it from {choice}."
        loss = f"{best.points - taken.points:.1f}"
        cost = "under 0.1" if loss == "0.0" else f"about {loss}"
        would = f"The coach would have {'played' if self.trick else 'bid'} {choice}."
        if wins_less(taken):
            return f"{would} {yours} wins the game less often."
        return f"{would} {yours} gave up {cost} points on average."


def told_view(typed: Mapping[str, Any], rules: Rules) -> View:
    """The round that a player tells of in text, under the keywords of `View.from_hand`.

    `turned` may name the trump instead, and `seat` says when they bid.
    """
    with reading("players"):
        players = check_players(typed["players"])
    turned, trump = told_trump(rules, typed["turned"])
    return View.from_hand(
        typed["hand"],
        players=players,
        seat=seat_called(typed["seat"], players),
        trump=trump,
        turned=turned,
        bids=typed["bids"],
        played=[line for line in typed["played"].splitlines() if line.strip()],
        cards=typed["cards"].strip() or None,
        foreheads=typed["foreheads"],
        rules=rules,
    )


def decisions(now: View) -> tuple[OwnTurn, ...]:
    """The player's bid, each card that they have played, and their turn now if it has come."""
    if now.to_move == now.seat and now.is_bidding:
        return (OwnTurn(now, None),)
    if len(now.bids) <= now.seat:
        with reading("bids"):
            raise OhHellError(_bids_wanted(now))
    in_turn = now.rules.bidding == "in_turn"
    found = [OwnTurn(_earlier(now, now.seat * in_turn, 0), now.bids[now.seat])]
    for place, (seat, card) in enumerate(now.plays):
        if seat == now.seat:
            found.append(OwnTurn(_earlier(now, now.players, place), card))
    if now.to_move == now.seat:
        found.append(OwnTurn(now, None))
    return tuple(found)


def who_is_who(view: View, names: Sequence[str]) -> str:
    """Tie the names that the coach uses to the people at the real table."""
    others = [(view.seat + step) % view.players for step in range(1, view.players)]
    deals = "You deal" if view.seat == view.players - 1 else f"{names[-1]} deals"
    if view.players == 2:
        return f"Your opponent is called {names[others[0]]}. {deals}."
    return f"Clockwise from your left sit {listed(names[seat] for seat in others)}. {deals}."


@lru_cache(maxsize=64)
def _advice(view: View) -> Sequence[Advice]:
    return advise(view, seed=SEED)


def _bids_wanted(now: View) -> str:
    if now.rules.bidding == "simultaneous":
        return f"The bids are shown all at once, so give all {now.players} or none."
    missing = listed(bidder(seat, now.players) for seat in range(len(now.bids), now.seat))
    return f"The bids before yours matter. Add what {missing} said."


def _earlier(now: View, bids: int, plays: int) -> View:
    """The view when only so many bids and cards were known."""
    dealt = [*now.hand, *(card for seat, card in now.plays if seat == now.seat)]
    then = keywords_of(now)
    then.update(bids=now.bids[:bids], played=[card for _, card in now.plays[:plays]])
    return View.from_hand(dealt, rules=now.rules, **then)

"""Who holds what: the deals that fit a view, and what they say of each rival's hand.

numpy is imported where it is used, so that a program which never asks never loads it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from typing import TYPE_CHECKING

from .._engine.bits import SUIT_MASKS, mask_of, suit_number
from .._engine.card_pictures import grid_html
from .._engine.cards import Choice, Hand, Suit
from .._engine.errors import OhHellError
from .._engine.notation import parse_number
from .._engine.position import Position, after_choice, mover
from .._engine.round import Round, showings
from .._engine.view import View
from .._text.words import counted, in_columns, seat_names
from .advice import check_view, seed_for
from .estimate.reasons import Shift
from .reason import Rival

if TYPE_CHECKING:
    from numpy.random import Generator

    from .estimate.masks import Array

_MOST, _SHOWN = 100_000, 10
_BATCH = 1000
"""The layouts that are weighed at a time."""
_SHIFT = 0.15
"""A bid or a card must move a rival's trumps or top cards by this many, on average, to be named."""


class Layouts(tuple[Position, ...]):
    """Deals that fit one view. It is a plain tuple that can draw itself."""

    view: View

    def __str__(self) -> str:
        return "\n".join([self._title, *in_columns(self._rows)])

    def _repr_html_(self) -> str:
        return grid_html(self._title, self._rows, picture=f"<div>{self.view._repr_html_()}</div>")

    @property
    def _title(self) -> str:
        first = f", of which these are the first {_SHOWN}" * (len(self) > _SHOWN)
        return f"{counted(len(self), 'layout')} of the cards still held{first}:"

    @property
    def _rows(self) -> list[list[str]]:
        rows = [[" ".join(map(str, hand[::-1])) for hand in each.hands] for each in self[:_SHOWN]]
        return [list(seat_names(self.view.players, self.view.seat)), *rows]


def layouts(view: View, count: int = 100, seed: int = 0) -> tuple[Position, ...]:
    """Positions that fit a view, each drawn as often as the coach thinks it likely.

    Secret bids that have been made are filled in as the simulated players would make them.

    >>> view = View.from_hand("AS 4H", players=3, seat=1, turned="7S", bids="2")
    >>> {layout.view(1) for layout in layouts(view, count=5)} == {view}
    True
    """
    from .estimate.inference import copies, weighed_layouts
    from .estimate.masks import hands_in
    from .estimate.rollouts import favourite

    random = _chance(check_view(view), parse_number(seed, "a seed"))
    if not 1 <= (count := parse_number(count, "a number of layouts")) <= _MOST:
        raise OhHellError(f"Ask for 1 to {_MOST:,} layouts, not {count}.")
    public = {each.name: getattr(view, each.name) for each in fields(Round)}
    if view.is_bidding:
        public["to_move"] = len(view.bids)
    found: list[Position] = []
    while wanted := min(count - len(found), _BATCH // 2):
        hands, weights = weighed_layouts(view, _BATCH, random)
        for place in random.permutation(copies(weights, wanted, random)):
            now = Position(**public, hands=hands_in(hands[:, place]))
            while now.to_move != view.to_move:
                now = after_choice(now, favourite(now.view(mover(now))))
            found.append(now)
    drawn = Layouts(found)
    drawn.view = view
    return drawn


def who_holds_what(view: View) -> tuple[Rival, ...]:
    """Each rival's likely trumps and top cards, clockwise from the player's left."""
    import numpy as np

    from .estimate.inference import weighed_layouts

    random, tops = _chance(view, 0), _top_cards(view)
    hands, weights = weighed_layouts(view, _BATCH, random)
    rivals = []
    for seat in ((view.seat + step) % view.players for step in range(1, view.players)):
        trumps, *held = _counts(view, hands[seat], tops)
        lengths = tuple(np.bincount(trumps, weights).tolist()) if view.trump else ()
        chances = {card: min(float(weights @ has), 1) for card, has in zip(tops, held, strict=True)}
        shifts = _shifts(view, seat, tops, random) if view.hidden_cards(seat) else ()
        _, shift = max(shifts, key=lambda each: each[0], default=(0, None))
        rivals.append(Rival(seat, lengths, chances, shift))
    return tuple(rivals)


def _chance(view: View, seed: int) -> Generator:
    from numpy.random import default_rng

    return default_rng(seed_for(view, seed))


def _top_cards(view: View) -> Hand:
    """The two highest unseen trumps, and the highest unseen card of each other suit."""
    unseen = () if view.is_on_foreheads else view.unseen[::-1]
    suits = sorted(Suit, key=lambda suit: suit is not view.trump)
    by_suit = ([c for c in unseen if c.suit is suit][: 1 + (suit is view.trump)] for suit in suits)
    return tuple(card for cards in by_suit for card in cards)


def _counts(view: View, hand: Array, tops: Hand) -> list[Array]:
    """By layout, a hand's trumps, and then whether it holds each top card."""
    from .estimate.masks import SIZE, holding

    trumps = SIZE.take(holding(hand, suit_number(view.trump)))
    return [trumps, *(hand >> card.index & 1 for card in tops)]


def _shifts(view: View, seat: int, tops: Hand, random: Generator) -> Iterator[tuple[float, Shift]]:
    """Leave out each of a rival's choices in turn, and see how far their hand seems to change."""
    import numpy as np

    from .estimate.inference import effective_count, evidence
    from .estimate.layouts import deal_again

    hands = np.repeat([[mask_of(hand)] for hand in view.hands], 2 * _BATCH, axis=1).astype(np.int64)
    deal_again(view, hands, [seat], random)  # With no heed of voids, so that one can be left out.
    fits, shown = dict(evidence(view, seat, hands[seat])), dict(_shown_out(view, seat))
    for card, suits in shown.items():
        fits[card] = fits[card] * (hands[seat] & sum(SUIT_MASKS[s.value] for s in suits) == 0)
    if not fits or not (known := np.prod([*fits.values()], axis=0)).any():
        return
    trumps, *held = _counts(view, hands[seat], tops)
    for choice in fits:
        rest = np.prod([known * 0 + 1, *(fits[c] for c in fits if c != choice)], axis=0)
        change = known / known.sum() - rest / rest.sum()
        for trump, counts in ((view.trump, trumps), (None, sum(held, 0 * trumps))):
            moved, noise = float(change @ counts), counts.std() / effective_count(known) ** 0.5
            if abs(moved) >= _SHIFT + noise:
                yield abs(moved), Shift(seat, choice, trump, moved > 0, shown.get(choice, ()))


def _shown_out(view: View, seat: int) -> Iterator[tuple[Choice, tuple[Suit, ...]]]:
    """Each card with which a seat first showed out of some suits."""
    known: set[Suit] = set()
    for (by, card), lacking in showings(view):
        if by == seat and (new := tuple(suit for suit in lacking if suit not in known)):
            known.update(new)
            yield card, new

"""Every choice played out on the same layouts, and what tells two of them apart."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from ..._engine.bits import mask_of
from ..._engine.cards import Card, Choice, Hand
from ..._engine.round import shown_voids
from ..._engine.view import View
from .masks import SIZE, SUITS, Array, holding
from .outlook import FATES, WAYS_TO_WIN, Contrast, Fate, Miss, Split

_NOTABLE = 8
"""A card's wins must differ by this many deals in 100 for it to be named."""
_LEAST_GAP, _MOST_OF_THE_GAP = 0.12, 0.75
_SPLIT_SHARES = (0.08, 0.55)
"""A split marks out neither a rarity nor most of the deals."""


@dataclass(frozen=True, eq=False)
class Trials:
    """Equal cards share a row. In every array, the last axis is the layout."""

    view: View
    tried: tuple[Choice, ...]
    stand_ins: Mapping[Choice, Choice]
    """For each legal choice, the one that was tried in its place."""
    hands: Array
    """By seat."""
    weights: Array
    """By choice. Each row adds up to 1, and is 0 for the layouts that the choice was spared."""
    won: Array
    """By choice, the player's tricks in the whole round."""
    fates: Array
    """By card in the player's hand and by choice, the card's place in `FATES`."""

    def row(self, choice: Choice) -> int:
        """Where a choice's results are."""
        return self.tried.index(self.stand_ins[choice])

    def over(self, choice: Choice) -> Array:
        """The tricks taken beyond the bid, in each layout."""
        bid = choice if isinstance(choice, int) else self.view.bids[self.view.seat]
        over: Array = self.won[self.row(choice)] - bid
        return over

    def contrast(self, better: Choice, worse: Choice) -> Contrast:
        """Find the side on which the worse choice fails, the card to blame, and the deals.

        Equal cards get one story, with their names swapped.
        """
        found = self._contrast(self.stand_ins[better], self.stand_ins[worse])
        names: dict[Choice, Card] = {}
        for choice in (better, worse):
            if isinstance(choice, Card) and isinstance(equal := self.stand_ins[choice], Card):
                names |= {choice: equal, equal: choice}
        card = found.card and names.get(found.card, found.card)
        hopes = sorted((names.get(hope, hope) for hope in found.hopes), key=_as_held)
        split = found.split._replace(card=card) if found.split and card else None
        return found._replace(hopes=tuple(hopes), card=card, split=split)

    def _contrast(self, better: Choice, worse: Choice) -> Contrast:
        good, bad = self.over(better), self.over(worse)
        weights = self.weights[self.row(worse)]
        is_over = weights @ ((bad > 0) * 1 - (good > 0)) > weights @ ((bad < 0) * 1 - (good < 0))
        miss: Miss = "over" if is_over else "under"
        missed = bad > 0 if is_over else bad < 0
        stories = [self._stories(choice, (better, worse)) for choice in (better, worse)]
        before, after = map(self._wins, (better, worse), stories)
        hopes = _best_first(before)[: max(self._wanted(better), 0)]
        found = Contrast(miss, round(100 * (weights @ missed)), hopes)
        if isinstance(worse, int):
            card = _marginal(hopes, max(self._wanted(worse), 0), _best_first(after))
        else:
            assert isinstance(better, Card)
            gaps = {c: (after[c] - before[c]) * (1 if is_over else -1) for c in self.view.hand}
            card = _deciding_card(better, worse, hopes, gaps, is_over=is_over)
        if card is None:
            return found
        wins = self._wanted(worse) < len(hopes) if isinstance(worse, int) else is_over
        fate = _usual_fate(stories[1][card], weights, wins=wins)
        # The better bid counts on a card that a low one cannot lose, and sheds a high one's hope.
        counts = wins if isinstance(worse, int) else not wins
        cure = _usual_fate(stories[0][card], self.weights[self.row(better)], wins=counts)
        gap = weights * ((good == 0) * 1 - (bad == 0))
        split = None if isinstance(worse, int) else self._split(card, miss, gap, weights)
        return Contrast(
            miss, found.misses, hopes, card, (before[card], after[card]), fate, cure, split
        )

    def _wanted(self, choice: Choice) -> int:
        view = self.view
        bid = choice if isinstance(choice, int) else view.bids[view.seat]
        return bid - view.tricks_won[view.seat]

    def _stories(self, choice: Choice, fixed: tuple[Choice, ...]) -> dict[Card, Array]:
        """Each card's fates. Among equals that are not `fixed`, the highest wins most often."""
        view = self.view
        stories = dict(zip(view.hand, self.fates[:, self.row(choice)], strict=True))
        live, wins = mask_of((*view.live, *view.trick)), self._wins(choice, stories)
        free = (card for card in view.hand if card not in fixed)
        for _, equals in groupby(free, key=lambda c: (c.suit, (live >> c.index).bit_count())):
            run = list(equals)
            stories |= zip(
                run, [stories[c] for c in sorted(run, key=wins.__getitem__)], strict=True
            )
        return stories

    def _wins(self, choice: Choice, stories: Mapping[Card, Array]) -> dict[Card, int]:
        weights = self.weights[self.row(choice)]
        return {c: round(100 * (weights @ (fates < WAYS_TO_WIN))) for c, fates in stories.items()}

    def _split(self, card: Card, miss: Miss, gap: Array, weights: Array) -> Split | None:
        """Of the facts that hold most of the gap, the one that stands out furthest."""
        best, found, (least, most) = 0.0, None, _SPLIT_SHARES
        for split, holds in self._facts(card, miss) if gap.sum() >= _LEAST_GAP else ():
            share, part = weights @ holds, gap @ holds / gap.sum()
            if least <= share <= most and part >= _MOST_OF_THE_GAP and part - share > best:
                best, found = part - share, split._replace(deals=round(100 * share))
        return found

    def _facts(self, card: Card, miss: Miss) -> Iterator[tuple[Split, Array]]:
        """What would make this card too strong, or too weak, and where it is so."""
        view, suit = self.view, card.suit.value
        rivals = [seat for seat in range(view.players) if seat != view.seat]
        hands, voids = self.hands[rivals], shown_voids(view)
        held = np.bitwise_or.reduce(hands, axis=0)
        higher = (held & SUITS[suit]) >> card.index != 0
        yield Split("no-higher" if miss == "over" else "higher", card, 0), higher ^ (miss == "over")
        if card.suit is view.trump:
            trumps = SIZE.take(holding(held, suit))
            for count in range(int(trumps.max())):
                if miss == "over":
                    yield Split("few-trumps", card, 0, count), trumps <= count
                else:
                    yield Split("trumps", card, 0, count + 1), trumps > count
        elif miss == "under" and view.trump:
            # One who has followed to this trick had a card that their hand no longer shows.
            is_played = any(each.suit is card.suit for each in view.trick)
            if not (is_played or any(card.suit in voids[seat] for seat in rivals)):
                yield Split("void", card, 0), (holding(hands, suit) == 0).any(axis=0)


def _deciding_card(
    better: Card, worse: Card, hopes: Hand, gaps: Mapping[Card, int], *, is_over: bool
) -> Card | None:
    """The card whose wins differ most in the direction of the miss, of those that make sense."""
    # The two cards in question explain more than a third that changes as much.
    weights = {card: 1 for card in gaps if (card in hopes) != is_over} | {better: 2, worse: 3}
    if is_over and better.suit is worse.suit and better < worse:
        del weights[better]  # To play the lower of two sheds no danger.
    notable = (card for card in weights if gaps[card] >= _NOTABLE)
    return max(notable, key=lambda card: gaps[card] * weights[card], default=None)


def _marginal(hopes: Hand, wanted: int, ranked: Hand) -> Card | None:
    """The card that a high bid wrongly counts on, or that a low one wrongly means to lose."""
    if wanted > len(hopes):
        return next((card for card in ranked[:wanted][::-1] if card not in hopes), None)
    return next((card for card in ranked[wanted:] if card in hopes), None)


def _usual_fate(fates: Array, weights: Array, *, wins: bool) -> Fate | None:
    """The commonest way in which a card wins, or loses, if one has a clear majority."""
    shares = np.bincount(fates, weights, len(FATES))
    shares[(np.arange(len(FATES)) < WAYS_TO_WIN) != wins] = 0
    return FATES[shares.argmax()] if shares.max() > 0.55 * shares.sum() else None


def _best_first(wins: Mapping[Card, int]) -> Hand:
    return tuple(sorted(wins, key=lambda card: (wins[card], card.rank), reverse=True))


def _as_held(card: Card) -> tuple[int, int]:
    return card.suit.value, -card.rank

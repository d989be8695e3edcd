"""Find what parts two choices: the cards whose tricks account for at least half of the gap.

Both were played out on the same layouts. Leave out those in which some cards fared differently
after the two, and if half of the gap goes with them, those cards are the reason.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from ..._engine.cards import Card, Choice, Hand
from ..._engine.heavy import heavy
from .hand_facts import Holding
from .ideas import Idea, is_telling
from .masks import Array
from .outlook import FATES, WAYS_TO_WIN, Contrast, Fate, Miss
from .rollouts import Trials, unread_chances

_HALF = 0.5
_NOTABLE = 0.06
"""Some cards' tricks must differ by this much, on average, for them to be blamed."""
_KEEPS = 0.75
"""A card that wins this often, whether it is played now or kept, is said to keep."""
_UNREAD = 0.6
"""The share of the layouts that is dealt again, to see what the earlier bids told."""


@lru_cache(maxsize=2)  # The best choice and the next are told the same contrast.
def contrast_of(trials: Trials, better: Choice, worse: Choice) -> Contrast:
    """The best account of the gap that makes a telling idea. With none, it names no cards."""
    holding = Holding.of(trials.view)
    pair = _Pair(trials, holding, better, worse)
    if isinstance(better, Card) and isinstance(worse, Card):
        found = pair.of_cards(better, worse)
    elif isinstance(better, int) and isinstance(worse, int):
        found = pair.of_bids(better, worse)
    named = (each for each in found if is_telling(Idea(holding, better, worse, each)))
    return next(named, Contrast(pair.miss))


class _Pair:
    """Two choices, layout by layout. Whatever comes in twos has the better choice's first."""

    def __init__(self, trials: Trials, holding: Holding, better: Choice, worse: Choice) -> None:
        self._trials, self._holding, self._choices = trials, holding, (better, worse)
        weights = trials.weights[[trials.rows[better], trials.rows[worse]]]
        self._weights = weights[1] * (weights[0] > 0) / (weights[1] @ (weights[0] > 0))
        self._over = np.array([trials.over(better), trials.over(worse)])
        self._gains = self._weights * -np.diff((self._over == 0) * 1, axis=0)[0]
        over, under = (np.diff(side @ self._weights) for side in (self._over > 0, self._over < 0))
        self.miss: Miss = "over" if over > under else "under"

    def of_cards(self, better: Card, worse: Card) -> Iterator[Contrast]:
        """Every account of two cards that passes, the plainest first."""
        always = np.asarray(self._tricks((worse,)).all(axis=0))
        it_keeps = always @ self._weights >= _KEEPS and self._share(always) >= _HALF
        kept = Contrast(self.miss, (worse,), keeps=True)
        helped = self._holding.suit_of(Idea(self._holding, better, worse, kept).other_hope)
        helps = self.miss == "over" or self._share(np.greater(*self._tricks(helped))) >= _HALF
        keeps = [kept] if it_keeps and helps else []
        yield from self._swings(better, worse)
        yield from () if self._holding.is_ahead(better) else keeps
        for _, cards, extra in sorted(self._culprits(better, worse), key=lambda each: -each[0]):
            suit = tuple(card for card in cards if card.suit is cards[-1].suit)
            yield Contrast(self.miss, cards, self._way(suit, extra, 1), self._way(suit, extra, -1))
        yield from keeps

    def _culprits(self, better: Card, worse: Card) -> Iterator[tuple[float, Hand, Array]]:
        """Each group of cards that passes: its merit, and the tricks that it is out by."""
        holding, hand = self._holding, self._holding.view.hand
        sign = 1 if self.miss == "over" else -1
        extras = {card: sign * np.diff(self._tricks((card,)), axis=0)[0] for card in hand}
        blame = {c: extras[c] @ self._weights * (1 + (c in self._choices)) for c in hand}
        trumps = tuple(card for card in hand if card.suit is holding.view.trump)
        equals = [*map(holding.equals, hand)]
        wider = (trumps, holding.suit_of(worse), holding.suit_of(better), (better, worse))
        for group in filter(None, dict.fromkeys((*equals, *wider))):
            extra = np.sum([extras[card] for card in group], axis=0)
            if extra @ self._weights >= _NOTABLE and (share := self._share(extra != 0)) >= _HALF:
                # One card explains more than several, and one of the two more than a third.
                cards = tuple(sorted(group, key=blame.__getitem__))
                merit = min(share, 1) + (group in equals) / 2 + (cards[-1] in self._choices) / 4
                yield merit, cards, extra

    def _swings(self, better: Card, worse: Card) -> Iterator[Contrast]:
        """Each card that makes up for the better one, whether that wins or loses."""
        weights = self._weights
        wins, settled = self._tricks((better,))[0] == 1, self._tricks((worse,))[1] @ weights
        if not 0.2 <= wins @ weights <= 0.8 or 0.2 < settled < 0.8:
            return
        sides = [weights * side / (weights @ side) for side in (wins, ~wins)]
        for card in self._holding.likeliest[::-1]:
            is_one = self._tricks((better, card)) == 1
            works = is_one[0] & (self._over[0] == 0)
            adapts = card != better and min(works @ side for side in sides) >= _HALF
            if adapts and self._share(is_one[0] != is_one[1]) >= _HALF:
                results = [(row == 0, row > 0) for row in self._over]
                shares = [side @ each for side in sides for result in results for each in result]
                split = tuple(round(100 * share) for share in (wins @ weights, *shares))
                yield Contrast(self.miss, (card,), split=split)

    def of_bids(self, better: int, worse: int) -> Iterator[Contrast]:
        """The same for two bids. They part where the worse one's count of the hand stops."""
        holding, view, weights = self._holding, self._holding.view, self._weights
        order, count, is_high = holding.likeliest, holding.count, worse > better
        wanted = worse - view.tricks_won[view.seat]
        if not is_high <= wanted < len(order) + is_high or is_high == (self.miss == "over"):
            return
        card, counted, rest = order[wanted - is_high], order[:wanted], order[wanted:]
        item = holding.suit_of(card) if card.suit is view.trump else holding.equals(card)
        spare = [each for each in rest[:3] if each == card or count[each] != "loser"]
        few = [each for each in counted if count[each] != "sure"][-3:] if is_high else spare
        for group in filter(None, (item, few if is_high else few[:2], few)):
            cards = tuple(sorted(group, key=lambda each: each == card))
            extra = self._tricks(cards) - sum(each in counted for each in cards)
            as_hoped, upset = extra < 0 if is_high else extra > 0
            # What the better bid asks of these cards must be easier than what the worse one does.
            if self._share(upset) >= _HALF and as_hoped @ weights > ~upset @ weights:
                ways = FATES[WAYS_TO_WIN:] if is_high else FATES[:WAYS_TO_WIN]
                fared = {way: upset & (self._fared(cards, way)[1] > 0) for way in ways}
                usual = max(ways, key=lambda way: fared[way] @ weights)
                is_usual = fared[usual] @ weights > upset @ weights / 2
                fate = usual if is_usual and self._share(fared[usual]) >= _HALF else None
                yield Contrast(self.miss, cards, fate, is_read=self._is_read(better, worse))

    def _is_read(self, better: int, worse: int) -> bool:
        holding = self._holding
        if holding.table_strength != (1 if worse > better else -1) or abs(worse - better) > 2:
            return False
        count = int(_UNREAD * len(self._weights))
        unread = heavy(unread_chances, holding.view, (better, worse), count)
        return bool(unread[0] - unread[1] <= _HALF * self._gains.sum())

    def _share(self, layouts: Array) -> float:
        """The share of the gap that lies in these layouts."""
        gap = self._gains.sum()
        return float(self._gains @ layouts / gap) if gap > 0 else 0

    def _way(self, cards: Hand, extra: Array, side: int) -> Fate | None:
        """How these cards fare after the worse choice, or for -1 the better, in half of the gap."""
        more = {fate: side * np.diff(self._fared(cards, fate), axis=0)[0] > 0 for fate in FATES}
        shares = {fate: self._share((extra > 0) & more[fate] | (extra < 0)) for fate in FATES}
        wins = (side > 0) == (self.miss == "over")
        usual = max(FATES[:WAYS_TO_WIN] if wins else FATES[WAYS_TO_WIN:], key=shares.__getitem__)
        return usual if shares[usual] >= _HALF else None

    def _fates(self, cards: Hand) -> Array:
        """By card, choice and layout. Of some equal cards the lowest was tried, so those swap."""
        trials, by_choice = self._trials, []
        for choice in self._choices:
            names = {choice: self._holding.equals(choice)[0]} if isinstance(choice, Card) else {}
            names |= {tried: named for named, tried in names.items()}
            places = [trials.view.hand.index(names.get(card, card)) for card in cards]
            by_choice.append(trials.fates[places, trials.rows[choice]])
        return np.stack(by_choice, axis=1)

    def _tricks(self, cards: Hand) -> Array:
        return np.asarray((self._fates(cards) < WAYS_TO_WIN).sum(axis=0))

    def _fared(self, cards: Hand, fate: Fate) -> Array:
        return np.asarray((self._fates(cards) == FATES.index(fate)).sum(axis=0))

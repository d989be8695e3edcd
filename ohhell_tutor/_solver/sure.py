"""Cards that make the bid for certain, with the other hands hidden.

Solving each layout apart would let the player see it. So one game is played instead, in which a
rival may play any unseen card, so long as some layout still fits every card and void shown.
Every rule of play comes down to voids: a card is legal just when its player lacks what it reveals.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .._engine.bits import NO_SUIT, SUIT_MASKS, law_of, suit_number, suits_mask
from .._engine.cancelling import check_cancelled
from .._engine.cards import Card, Hand, Suit, winning_card
from .._engine.errors import OhHellError, SearchLimitError
from .._engine.round import shown_voids, tricks_of, trumps_locked, winning_play
from .._engine.view import View
from .searches import search_budget

DEFAULT_BUDGET = 150_000
"""A few seconds' worth. A card costs several times as much here as with the hands open."""
_MOST_KNOWN = 400_000
"""The moments remembered, whatever the budget."""

Gaps = tuple[tuple[int, ...], ...]
"""By suit, how many unseen cards lie below, between and above the player's own."""
Place = tuple[int, int]
"""A suit and a height in it. Gap `n` is at height `2n`, and the card above it at `2n + 1`."""


class _Moment(NamedTuple):
    """All that the rest of the round depends on. The player is seat 0."""

    gaps: Gaps
    voids: tuple[int, ...]
    """By seat, with one bit for each suit."""
    need: int
    left: int
    """The tricks left, with this one."""
    seat: int
    played: int = 0
    led: int = NO_SUIT
    best: Place = (-1, -1)
    winner: int = -1
    spent: tuple[Place, ...] = ()
    """Cards on the table that part two gaps until the trick ends."""
    shown: Place | None = None
    """The dealer's turned card, while it is held. It parts two gaps, as the player's cards do."""
    locked: bool = False
    """Whether `trump_lead` limits the next lead."""


def sure_cards(view: View, budget: int = DEFAULT_BUDGET) -> Hand:
    """The cards after which the player can make the bid on every layout, whatever the others play.

    `budget` is the most cards to try before giving up with `SearchLimitError`.

    >>> table = {"players": 5, "seat": 4, "turned": "7S", "bids": "1 1 0 0 1"}
    >>> sure_cards(View.from_hand("AS 2D", played="6H 3H 5H 2H", **table))
    (Card('2D'),)
    """
    search = SureSearch(view, budget)
    return tuple(card for card in view.legal_cards if search.is_sure(card))


class SureSearch:
    """The search from one view. Its cards share one budget and one memory."""

    def __init__(self, view: View, budget: int) -> None:
        if not view.legal_cards:
            raise OhHellError("Only the player whose turn it is to play can have a sure card.")
        with search_budget(budget) as allowance:
            self._nodes = allowance.nodes
        self._view, self._players = view, view.players
        self._trump = suit_number(view.trump)
        self._law = law_of(view.rules, view.trump)
        # A trump that is led while they are locked shows that its player has no other suit.
        self._locked_lead = tuple(15 ^ 1 << at if at == self._trump else 0 for at in range(4))
        self._dealer = view.players - 1 - view.seat
        self._known: dict[tuple[_Moment, bool], bool] = {}
        self._start, self._places = _moment_of(view)

    def is_sure(self, card: Card) -> bool:
        """Whether this legal card is sure."""
        view = self._view
        if view.is_on_foreheads:
            trick = [*view.trick, *(each for hand in view.hands for each in hand)]
            return (winning_card(trick, view.trump) == card) == self._start.need
        now = self._after_known(self._start, self._places[card])
        # Rivals who get their losing cards back can do all that real ones can, and have far fewer
        # lines: under any rules, as more unseen cards only let more layouts fit the same voids.
        # Beating them is a quick proof, but losing to them proves nothing.
        return self._holds(now, generous=True) or self._holds(now, generous=False)

    def _holds(self, now: _Moment, *, generous: bool) -> bool:
        check_cancelled()
        self._nodes -= 1
        if self._nodes < 0:
            raise SearchLimitError(
                "The search for a sure card ran out of budget, so the answer is unknown. "
                "Try a position with fewer cards left, or give it a larger budget."
            )
        if now.played == self._players:
            now = self._next_trick(now)
        if (settled := self._by_counting(now)) is not None:
            return settled
        if (known := self._known.get((now, generous))) is None:
            if now.seat == 0:
                moments = (self._after_known(now, place) for place in self._own_cards(now))
                known = any(self._holds(after, generous=generous) for after in moments)
            else:
                replies = self._replies(now, generous=generous)
                known = all(self._holds(after, generous=generous) for after in replies)
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            self._known[now, generous] = known
        return known

    def _by_counting(self, now: _Moment) -> bool | None:
        """Settle it by the tricks left and the top trumps. Some layout always fits a moment."""
        least, most = 0, now.left
        if now.played:
            most -= now.winner != 0 and self._has_played(now, 0)
        elif self._trump != NO_SUIT:
            # Each higher trump can beat only one of the player's, whoever may lead or must trump.
            lead = 0
            for gap, above in reversed(list(enumerate(now.gaps[self._trump]))[1:]):
                lead += (-1 if now.shown == (self._trump, 2 * gap - 1) else 1) - above
                least = max(least, lead)
        if not least <= now.need <= most:
            return False
        return True if least == most else None

    def _has_played(self, now: _Moment, seat: int) -> bool:
        return 0 < (now.seat - seat) % self._players <= now.played

    def _replies(self, now: _Moment, *, generous: bool) -> Iterator[_Moment]:
        """What a rival can do, with the likeliest ways to spoil the bid first."""
        seat, found = now.seat, []
        sizes = [now.left - self._has_played(now, each) for each in range(self._players)]
        sizes[0], sizes[seat] = 0, sizes[seat] - 1
        is_showing = now.shown is not None and seat == self._dealer
        if now.shown and is_showing:  # The dealer plays the turned card, if some layout allows it.
            voids = self._voids_after(now, now.shown[0])
            if _some_layout_fits(tuple(map(sum, now.gaps)), voids, tuple(sizes)):
                yield self._after_known(now._replace(shown=None, voids=voids), now.shown)
        sizes[self._dealer] -= now.shown is not None
        for suit, gaps in enumerate(now.gaps):
            if now.voids[seat] >> suit & 1 or not any(gaps):
                continue
            voids = self._voids_after(now, suit)
            if is_showing and (sizes[seat] < 0 or voids[seat] >> self._trump & 1):
                continue  # The card on show is a trump, so the dealer cannot be out of them.
            lengths = tuple(sum(each) - (at == suit) for at, each in enumerate(now.gaps))
            if _some_layout_fits(lengths, voids, tuple(sizes)):
                for gap in (gap for gap, count in enumerate(gaps) if count):
                    place = (suit, 2 * gap)
                    # Of two cards from one gap, either may be the higher.
                    ways = (True, False) if place == now.best else (self._beats(now, place),)
                    found += [(ahead, place, voids) for ahead in ways]
        found.sort(key=lambda reply: (reply[0], reply[1][1]), reverse=2 * now.need > now.left)
        tried = set()
        for ahead, place, voids in found:
            (suit, height), pool = place, now.gaps
            if ahead or not generous:
                fewer = tuple(n - (2 * gap == height) for gap, n in enumerate(pool[suit]))
                pool = (*pool[:suit], fewer, *pool[suit + 1 :])
            after = self._after(now, place, pool, voids, ahead=ahead)
            if after not in tried:
                tried.add(after)
                yield after

    def _beats(self, now: _Moment, place: Place) -> bool:
        if place[0] == now.best[0]:
            return place > now.best
        return not now.played or place[0] == self._trump

    def _after_known(self, now: _Moment, place: Place) -> _Moment:
        """The player's own card is played, or the dealer's shown one. Neither comes from a gap."""
        return self._after(now, place, now.gaps, now.voids, ahead=self._beats(now, place))

    def _after(
        self, now: _Moment, place: Place, gaps: Gaps, voids: tuple[int, ...], *, ahead: bool
    ) -> _Moment:
        spent = (*now.spent, place) if place[1] % 2 else now.spent
        best, winner = (place, now.seat) if ahead else (now.best, now.winner)
        seat, led = (now.seat + 1) % self._players, now.led if now.played else place[0]
        locked = now.locked and not self._law.unlocking & SUIT_MASKS[place[0]]
        trick = (seat, now.played + 1, led, best, winner, spent)
        return _Moment(gaps, voids, now.need, now.left, *trick, now.shown, locked)

    def _next_trick(self, now: _Moment) -> _Moment:
        gaps = [list(each) for each in now.gaps]
        shown = now.shown
        for suit, height in sorted(now.spent, reverse=True):
            if shown and shown[0] == suit and shown[1] > height:
                shown = (suit, shown[1] - 2)
            gaps[suit][height // 2] += gaps[suit].pop(height // 2 + 1)
        # A gap with as many cards as the rivals hold cannot run out, so more make no difference.
        held = (now.left - 1) * (self._players - 1)
        capped = tuple(tuple([min(count, held) for count in each]) for each in gaps)
        need, left = now.need - (now.winner == 0), now.left - 1
        return _Moment(capped, now.voids, need, left, now.winner, shown=shown, locked=now.locked)

    def _reveals(self, now: _Moment) -> tuple[int, ...]:
        """By the suit that the mover plays, the suits that they cannot hold."""
        return self._locked_lead if now.locked and not now.played else self._law.reveals[now.led]

    def _voids_after(self, now: _Moment, suit: int) -> tuple[int, ...]:
        """Once the mover has played a card of this suit."""
        seat, voids = now.seat, now.voids
        if lacking := self._reveals(now)[suit]:
            return (*voids[:seat], voids[seat] | lacking, *voids[seat + 1 :])
        return voids

    def _own_cards(self, now: _Moment) -> list[Place]:
        """The player's legal cards. Of two with an empty gap between them, one stands for both."""
        theirs, best, reveals = (now.shown, *now.spent), now.best, self._reveals(now)
        own = [
            (suit, 2 * gap + 1)
            for suit, gaps in enumerate(now.gaps)
            for gap in range(len(gaps) - 1)
            # A rival's card on the table may have been the last of its gap, and still parts two.
            if gap == 0 or gaps[gap] or best == (suit, 2 * gap) or (suit, 2 * gap - 1) in theirs
            if (suit, 2 * gap + 1) not in theirs
        ]
        if not any(reveals):
            return own
        held = sum({1 << suit for suit, _ in own})
        return [place for place in own if not reveals[place[0]] & held]


@lru_cache(maxsize=4096)
def _some_layout_fits(
    lengths: tuple[int, ...], voids: tuple[int, ...], sizes: tuple[int, ...]
) -> bool:
    """Hall's condition: each set of suits has cards enough for the hands that hold no others."""
    if sum(sizes) <= min(lengths):
        return not any(size and void == 15 for size, void in zip(sizes, voids, strict=True))
    return all(
        sum(size for size, void in zip(sizes, voids, strict=True) if suits | void == 15)
        <= sum(length for suit, length in enumerate(lengths) if suits >> suit & 1)
        for suits in range(16)
    )


def _moment_of(view: View) -> tuple[_Moment, dict[Card, Place]]:
    """Set out a view, and give the place of each of the player's cards."""
    ahead = [winning_play(tricks_of(view)[-1], view.trump)] if view.trick else []
    on_show = view.dealers_card if view.seat != view.players - 1 else None
    marks = {*view.hand, *(play.card for play in ahead), *([on_show] if on_show else [])}
    unseen = set(view.unseen)
    gaps, places = [[0] for _ in Suit], {}
    for card in sorted((*marks, *unseen)):
        suit = card.suit.value
        if card in unseen:
            gaps[suit][-1] += 1
        else:
            places[card] = (suit, 2 * len(gaps[suit]) - 1)
            gaps[suit].append(0)
    shown, left = shown_voids(view), len(view.hand)
    seats = [(view.seat + step) % view.players for step in range(view.players)]
    voids = (0, *(suits_mask(shown[seat]) for seat in seats[1:]))
    need = view.bids[view.seat] - view.tricks_won[view.seat]
    now = _Moment(tuple(map(tuple, gaps)), voids, need, left, seat=0, locked=trumps_locked(view))
    now = now._replace(shown=places[on_show] if on_show else None)
    for seat, card in ahead:
        now = now._replace(
            played=len(view.trick),
            led=view.trick[0].suit.value,
            best=places[card],
            winner=seats.index(seat),
            spent=(places[card],),
        )
    return now, places

"""The plain search: try a card, try every answer to it, and so on to the end of the round.

The keepers need just one card that works. Against anyone else, every card has to work.
Four shortcuts make that quick enough, and none can change an answer: try only one of several equal
cards, try the likeliest card first, count the sure trumps, and remember what has been worked out.
"""

from collections.abc import Iterable

from .._engine.bits import NO_SUIT, SUIT_MASKS
from .._engine.cancelling import check_cancelled
from .._engine.cards import DECK, SUIT_SPAN
from .question import FREE, UNTIL_BROKEN, TrickQuestion

NAME = "plain"
DEFAULT_BUDGET = 2_000_000
_NODES_BETWEEN_CHECKS = 4096
TABLE_LIMIT = 150_000

_table: dict[tuple[object, ...], list[tuple[int, int, bool]]] = {}


def solve(question: TrickQuestion, nodes: int) -> tuple[bool | None, int]:
    """Give the answer, or None if it takes more than `nodes` cards to find, and the cards tried."""
    search = _Search(question, nodes)
    try:
        answer = search.start()
    except _OutOfNodesError:
        answer = None
    return answer, search.tried


def forget() -> None:
    """Empty the table."""
    _table.clear()


def table_entries() -> int:
    """How many positions the table holds."""
    return len(_table)


class _OutOfNodesError(Exception):
    """Leaves the search at once, so that nothing half worked out is remembered."""


class _Search:
    def __init__(self, question: TrickQuestion, nodes: int) -> None:
        self.question = question
        self.nodes = nodes
        self.tried = 0
        self.hands = list(question.hands)
        self.players = len(self.hands)
        self.trumps = SUIT_MASKS[question.trump]
        self.forced = self.trumps if question.must_trump else 0
        # Playing any of these ends the lock. A first trump, led or not, always breaks trumps.
        self.unlocking = sum(self.hands)
        if question.trump_lock == UNTIL_BROKEN:
            self.unlocking &= self.trumps
        self.deck = [
            (1 << card, card // SUIT_SPAN * self.players + seat)
            for card in range(len(DECK))
            for seat, hand in enumerate(self.hands)
            if hand >> card & 1
        ]

    def start(self) -> bool:
        asked = self.question
        if not asked.trick:
            return self.new_trick(asked.leader, asked.low, asked.high)
        best = self.best_of(asked.trick[0], asked.trick)
        winner = (asked.leader + asked.trick.index(best)) % self.players
        led = asked.trick[0] // SUIT_SPAN
        return self.turn(asked.leader, len(asked.trick), led, best, winner, asked.low, asked.high)

    def new_trick(self, leader: int, low: int, high: int) -> bool:
        """Between tricks: can the counted seats be kept to `low`..`high` more?"""
        left = self.hands[leader].bit_count()
        fewest, most = self.bounds(leader, left)
        low, high = max(low, fewest), min(high, most)
        if low > high:
            return False
        if low == fewest and high == most:
            return True
        # Only the order of the cards matters: once the ace has gone, the king is an ace.
        held = sum(self.hands)
        layout = bytes([suit_and_seat for bit, suit_and_seat in self.deck if held & bit])
        asked = self.question
        # Every question shares the table, so the key holds the rules as they now stand.
        rules = (self.players, asked.trump, asked.must_trump, self.lock_now())
        key = (layout, *rules, asked.keepers, asked.counted, leader)
        # If a range can be kept, so can any wider one. If it cannot, nor can any narrower one.
        for old_low, old_high, kept in _table.get(key, ()):
            if kept and low <= old_low and old_high <= high:
                return True
            if not kept and old_low <= low and high <= old_high:
                return False
        kept = self.turn(leader, 0, NO_SUIT, -1, leader, low, high)
        if len(_table) >= TABLE_LIMIT:
            _table.clear()
        _table.setdefault(key, []).append((low, high, kept))
        return kept

    def lock_now(self) -> int:
        """Between tricks: the question's `trump_lock`, unless play has ended it."""
        lock = self.question.trump_lock
        return FREE if lock == FREE or self.unlocking & ~sum(self.hands) else lock

    def bounds(self, leader: int, left: int) -> tuple[int, int]:
        """The counted seats take no fewer and no more tricks than this, however anyone plays."""
        counted = self.question.counted
        if left == 1:  # Nobody has a choice.
            cards = [hand.bit_length() - 1 for hand in self.hands]
            taken = counted >> cards.index(self.best_of(cards[leader], cards)) & 1
            return taken, taken
        trumps = [0, 0]
        for seat, hand in enumerate(self.hands):
            trumps[counted >> seat & 1] |= hand & self.trumps
        # A trump above all the other side's wins for its side. One hand's fall on different tricks.
        # That is so of every play that follows suit, and the other rules only take plays away.
        beaten = min(trumps).bit_length()
        sure = max([((hand & self.trumps) >> beaten).bit_count() for hand in self.hands])
        return (sure, left) if trumps[1] > trumps[0] else (0, left - sure)

    def turn(
        self, leader: int, played: int, led: int, best: int, winner: int, low: int, high: int
    ) -> bool:
        """Within a trick: `played` cards are down, and `winner` is ahead with the card `best`."""
        if played == self.players:
            taken = self.question.counted >> winner & 1
            return self.new_trick(winner, low - taken, high - taken)
        seat = (leader + played) % self.players
        is_keeper = bool(self.question.keepers >> seat & 1)
        cards = self.choices(seat, led, best)
        if played and len(cards) > 1:
            self.put_likeliest_first(cards, seat, best, winner, wants_more=is_keeper == (low > 0))
        for card in cards:
            if self.tried >= self.nodes:
                raise _OutOfNodesError
            self.tried += 1
            if not self.tried % _NODES_BETWEEN_CHECKS:
                check_cancelled()
            self.hands[seat] ^= 1 << card
            if not played:
                kept = self.turn(leader, 1, card // SUIT_SPAN, card, seat, low, high)
            elif self.beats(card, best):
                kept = self.turn(leader, played + 1, led, card, seat, low, high)
            else:
                kept = self.turn(leader, played + 1, led, best, winner, low, high)
            self.hands[seat] ^= 1 << card
            if kept == is_keeper:
                return kept
        return not is_keeper

    def beats(self, card: int, best: int) -> bool:
        suit = card // SUIT_SPAN
        return card > best if suit == best // SUIT_SPAN else suit == self.question.trump

    def best_of(self, lead: int, cards: Iterable[int]) -> int:
        """The card that wins, or is ahead in, a trick that began with `lead`."""
        best = lead
        for card in cards:
            best = card if self.beats(card, best) else best
        return best

    def choices(self, seat: int, led: int, best: int) -> list[int]:
        """The highest card of each run of equals that this seat may play."""
        hand = self.hands[seat]
        if led != NO_SUIT:
            rest = hand & SUIT_MASKS[led] or hand & self.forced or hand
        else:
            rest = hand if self.lock_now() == FREE else hand & ~self.trumps or hand
        # Every rule allows or bars a suit whole, so equals stay equal under all of them.
        # The card that is ahead splits a run: the king beats a queen, and the jack ducks it.
        others = sum(self.hands) - hand + (1 << best if best >= 0 else 0)
        cards = []
        while rest:
            card = rest.bit_length() - 1
            cards.append(card)
            next_rival = (others & (1 << card) - 1).bit_length()
            rest &= (1 << max(next_rival, card // SUIT_SPAN * SUIT_SPAN)) - 1
        return cards

    def put_likeliest_first(
        self, cards: list[int], seat: int, best: int, winner: int, wants_more: bool
    ) -> None:
        """Win cheaply if the trick is wanted, and otherwise shed the highest card that ducks."""
        counted = self.question.counted
        on_our_side = counted >> winner & 1 == counted >> seat & 1
        if wants_more == bool(counted >> seat & 1):
            cards.sort(key=lambda card: (self.beats(card, best) == on_our_side, card % SUIT_SPAN))
        else:
            cards.sort(key=lambda card: (self.beats(card, best), -(card % SUIT_SPAN)))

# cython: language_level=3
"""Quick tricks: what the side on lead can take at once, whatever the others do.

A check that succeeds adds the cards whose ranks it relied on to `mattered`. See bounds.pxd.

Cashing is a plan, so each of its cards must be legal. While trump leads are locked, it leads only
side suits, which are never barred. Under a duty to trump, an ally with a trump cannot discard, so
the plan stops before any such hand runs out of the suit, as it does for an opponent.
"""

from .state cimport (
    MOST_TRICKS, Cards, Deal, as_cards, lock_now, count, highest, is_counted, is_keeper,
    up_to_highest, without_lowest,
)


cdef inline int cash(
    const Deal* deal, int leader, int suit, int limit, Cards* mattered
) noexcept nogil:
    """How many rounds of a suit, up to `limit`, the leader wins from the top if nobody ruffs."""
    cdef unsigned mine = deal.hand[leader][suit]
    cdef unsigned tops = mine & ~up_to_highest(deal.held[suit] ^ mine)
    cdef int seat, winners = count(tops), longest = 0, rounds
    if winners == 0 or limit == 0:
        return 0
    for seat in range(deal.players):
        if seat != leader:
            longest = max(longest, count(deal.hand[seat][suit]))
    # Once everyone else has run out, the small cards win too.
    rounds = min(limit, count(mine) if winners >= longest else winners)
    mattered[0] |= as_cards(suit, without_lowest(tops, winners - min(rounds, longest)))
    return rounds


cdef inline int cash_trumps(const Deal* deal, int seat, int limit, Cards* mattered) noexcept nogil:
    return 0 if lock_now(deal) else cash(deal, seat, deal.trump, limit, mattered)


cdef inline int allies_of(const Deal* deal, int seat) noexcept nogil:
    """The seats that want what this one wants, and whose tricks count the same way."""
    cdef int counted = deal.counted if is_counted(deal, seat) else ~deal.counted
    return counted & (deal.keepers if is_keeper(deal, seat) else ~deal.keepers)


cdef inline bint has_top(const Deal* deal, int seat, int suit) noexcept nogil:
    return deal.hand[seat][suit] > deal.held[suit] ^ deal.hand[seat][suit]


cdef inline int unruffed(const Deal* deal, int allies, int suit, int drawn) noexcept nogil:
    """How many rounds of a side suit nobody will ruff, after `drawn` rounds of trumps."""
    # Whoever still has a trump has followed suit throughout, so their lengths are unchanged.
    cdef int seat, rounds = MOST_TRICKS, harmless = 0 if deal.must_trump else allies
    if count(deal.held[deal.trump]) > drawn:
        for seat in range(deal.players):
            if not harmless >> seat & 1 and count(deal.hand[seat][deal.trump]) > drawn:
                rounds = min(rounds, count(deal.hand[seat][suit]))
    return rounds


cdef inline int cash_side_suits(
    const Deal* deal, int allies, int seat, int drawn, int limit, Cards* mattered
) noexcept nogil:
    cdef int suit, rounds, tricks = 0
    for suit in range(4):
        if suit != deal.trump and has_top(deal, seat, suit):
            rounds = min(limit - tricks, unruffed(deal, allies, suit, drawn))
            tricks += cash(deal, seat, suit, rounds, mattered)
    return tricks


cdef inline int entry(
    const Deal* deal, int allies, int leader, int partner, int drawn
) noexcept nogil:
    """A suit in which the leader can put this partner on lead, or -1."""
    cdef int suit, may_lead_trumps = not lock_now(deal)
    for suit in range(4):
        if deal.hand[leader][suit] and has_top(deal, partner, suit):
            if unruffed(deal, allies, suit, drawn) if suit != deal.trump else may_lead_trumps:
                return suit
    return -1


cdef inline bint has_quick_tricks(
    const Deal* deal, int leader, int needed, Cards* mattered
) noexcept nogil:
    """Can the leader cash this many tricks at once, alone or by then crossing to one partner?"""
    # Each cashes top trumps first. A suit has one top card, so the two never cash the same suit:
    # the leader keeps the card to cross with, and the partner has enough others to throw.
    cdef Cards used = 0, crossed
    cdef int allies = allies_of(deal, leader), left = deal.tricks_left
    cdef int trump = deal.trump, drawn = cash_trumps(deal, leader, needed, &used)
    cdef int seat, suit, tricks, more, room = left
    needed -= drawn
    # An ally need not ruff, until it has nothing but trumps. That leaves `room` for side suits.
    for seat in range(deal.players):
        if allies >> seat & 1 and count(deal.hand[seat][trump]) > drawn:
            room = min(room, left - count(deal.hand[seat][trump]))
    tricks = cash_side_suits(deal, allies, leader, drawn, min(needed, room), &used)
    needed, room = needed - tricks, room - tricks
    if needed == 0:
        mattered[0] |= used
        return True
    for seat in range(deal.players):
        if seat == leader or not allies >> seat & 1:
            continue
        suit = entry(deal, allies, leader, seat, drawn)
        if suit < 0 or (room == 0 and suit != trump):
            continue
        crossed = used | as_cards(suit, highest(deal.held[suit]))
        more = cash_trumps(deal, seat, needed, &crossed)
        tricks = min(needed - more, room)
        if more + cash_side_suits(deal, allies, seat, drawn + more, tricks, &crossed) == needed:
            mattered[0] |= crossed
            return True
    return False

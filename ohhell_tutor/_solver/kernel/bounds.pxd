# cython: language_level=3
"""What happens however anyone plays.

Each check that succeeds adds the cards whose ranks it relied on to `mattered`, and as few as it
can. Suit lengths may be relied on freely. See search.pyx.

These suppose only that everyone follows suit. A duty to trump or a lock on trump leads takes some
plays away and adds none, so what holds for every play still holds.
"""

from .state cimport Cards, Deal, Trick, as_cards, can_beat, count, highest, is_counted, next_seat


cdef inline bint has_sure_trumps(
    const Deal* deal, bint side, int needed, int waiting, Cards* mattered
) noexcept nogil:
    """Do the counted seats (or the rest) take this many tricks however anyone plays?

    The trumps of the `waiting` seats may fall on an unfinished trick, so they are not relied on.
    """
    # One hand's trumps fall on different tricks, and a higher trump of the other side can
    # capture only one of them. Partners' trumps may fall together, so they are never added up.
    cdef unsigned theirs = deal.side[not side][deal.trump], mine, rest, bit
    cdef int seat, sure, captors, spare
    if count(deal.side[side][deal.trump]) < needed:
        return False
    for seat in range(deal.players):
        mine = deal.hand[seat][deal.trump]
        if is_counted(deal, seat) != side or waiting >> seat & 1 or count(mine) < needed:
            continue
        # Look from the top down, and suppose the worst of the cards not yet seen.
        rest, bit, sure, captors = mine | theirs, 0, 0, 0
        spare = count(mine) - count(theirs)
        while rest & mine and sure < needed and spare < needed:
            bit = highest(rest)
            rest ^= bit
            if bit & theirs:
                captors += 1
            elif captors:
                captors -= 1
            else:
                sure += 1
        if sure >= needed or spare >= needed:
            mattered[0] |= as_cards(deal.trump, bit)
            return True
    return False


cdef inline bint is_decided(const Deal* deal, const Trick* trick, Cards* mattered) noexcept nogil:
    """Must this unfinished trick go to the side that is ahead, the counted seats or the rest?"""
    cdef int seat = trick.seat, _later
    cdef bint by_rank = trick.by_rank
    for _later in range(deal.players - trick.played):
        if is_counted(deal, seat) != is_counted(deal, trick.winner):
            if can_beat(deal, seat, trick.led, trick.best):
                return False
            by_rank |= deal.hand[seat][trick.best.suit] != 0
        seat = next_seat(deal, seat)
    if by_rank:
        mattered[0] |= as_cards(trick.best.suit, trick.best.bit)
    return True


cdef inline int may_yet_trump(const Deal* deal, const Trick* trick) noexcept nogil:
    """The seats that have still to play to this trick, unless they must follow in a side suit."""
    cdef int seat = trick.seat, seats = 0, _later
    for _later in range(deal.players - trick.played):
        if trick.led == deal.trump or not deal.hand[seat][trick.led]:
            seats |= 1 << seat
        seat = next_seat(deal, seat)
    return seats


cdef inline bint counted_take_last(const Deal* deal, int leader, Cards* mattered) noexcept nogil:
    """Does a counted seat take the last trick, in which nobody has a choice?"""
    cdef int suit = deal.trump
    if not deal.held[suit]:
        suit = 0
        while not deal.hand[leader][suit]:
            suit += 1
    if deal.side[False][suit] and deal.side[True][suit]:
        mattered[0] |= as_cards(suit, highest(deal.held[suit]))
    return deal.side[True][suit] > deal.side[False][suit]

# cython: language_level=3
"""Sure ducks: a hand that can lose every trick, whatever the others do.

A check that succeeds adds the cards whose ranks it relied on to `mattered`. See bounds.pxd.

The hand has no trump and never leads, so neither a duty to trump nor a lock on trump leads can
bind it. They only take plays away from the others.
"""

from .state cimport MOST_TRICKS, Cards, Deal, as_cards, count, lowest


cdef inline int leads_under(const Deal* deal, int seat, int suit, unsigned bit) noexcept nogil:
    """The most rounds of a suit in which the others can lead a card lower than this one."""
    # Everyone follows suit, so after any number of rounds only longer hands can lead it again.
    cdef int other, rounds = 0, most = MOST_TRICKS, later = 1
    while later and rounds < most:
        later = 0
        for other in range(deal.players):
            if other != seat and count(deal.hand[other][suit]) > rounds:
                later += count(deal.hand[other][suit] & (bit - 1))
        most = min(most, rounds + later)
        rounds += 1
    return most


cdef inline bint can_duck_everything(const Deal* deal, int seat, Cards* mattered) noexcept nogil:
    """Can this seat, which must not be on lead, lose every trick that is left?

    The answer also holds if the others hold fewer cards, so they may have a trick to finish.
    """
    # It always plays its highest card under the lead. To be stuck with its third lowest card, say,
    # it must meet three leads lower than that. A trump would spoil this, since a hand with
    # nothing else has to ruff.
    cdef unsigned mine, theirs, bit
    cdef Cards used = 0
    cdef int suit, spare
    if deal.hand[seat][deal.trump]:
        return False
    for suit in range(4):
        mine = deal.hand[seat][suit]
        if mine and deal.held[suit] & (lowest(mine) - 1):
            return False
    for suit in range(4):
        mine = deal.hand[seat][suit]
        theirs = deal.held[suit] ^ mine
        if mine:
            used |= as_cards(suit, theirs)
        spare = 0
        while mine:
            bit = lowest(mine)
            if count(theirs & (bit - 1)) > spare and leads_under(deal, seat, suit, bit) > spare:
                return False
            mine, spare = mine ^ bit, spare + 1
    mattered[0] |= used
    return True

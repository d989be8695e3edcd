# cython: language_level=3
"""Describe a choice of card by clues, each a small number, for ordering.pxd to weigh.

"We" are the side of the seat to play: the counted seats or the rest. The other side are "foes".
After any change here, run benchmarks/fit_ordering.py.
"""

from .state cimport (
    Deal, Move, Trick, View, count, highest, is_counted, is_keeper, lowest, next_seat,
)

cdef enum:
    SITUATIONS = 21  # See `situation`.
    TURN_CLUES = 7
    SUIT_CLUES = 8
    CARD_CLUES = 5
    ROWS = 309  # The values of all the clues together.

# Each value of each clue has its own row of weights.
cdef struct Clues:
    int* rows  # Where to write the next clue's row.
    int first  # The next clue's first row.

# The cards that could yet be played to this trick, as strengths: a higher number beats a lower.
cdef struct Threats:
    unsigned foes_can
    unsigned foes_must
    unsigned friends_can
    unsigned friends_must


cdef inline void note(Clues* clues, int value, int values) noexcept nogil:
    clues.rows[0] = clues.first + min(value, values - 1)
    clues.rows += 1
    clues.first += values


cdef inline void note_pair(Clues* clues, int one, int ones, int other, int others) noexcept nogil:
    note(clues, min(one, ones - 1) * others + min(other, others - 1), ones * others)


cdef inline int situation(const Deal* deal, const Trick* trick, int low, int high) noexcept nogil:
    """Tell apart who is alone, what we want, and whether we lead, follow suit or cannot."""
    cdef bint side = is_counted(deal, trick.seat)
    cdef int ours = deal.counted_seats if side else deal.players - deal.counted_seats
    cdef int play = 0 if trick.played == 0 else 1 if deal.hand[trick.seat][trick.led] else 2
    cdef int aim  # To win tricks, to lose them, or to hit or miss a total.
    if low > 0 and high < deal.tricks_left:
        aim = 2
    else:
        aim = ((low > 0) == is_keeper(deal, trick.seat)) != side
    if aim == 0 and 1 < ours < deal.players - 1:
        return 18 + play
    return 9 * (ours > 1) + 3 * aim + play


cdef inline unsigned strength(const Deal* deal, int led, int suit, unsigned ranks) noexcept nogil:
    return ranks << 16 if suit == deal.trump else ranks if suit == led else 0


cdef inline Threats threats_to(
    const Deal* deal, const Trick* trick, const View* view, int led
) noexcept nogil:
    cdef Threats threats = Threats(0, 0, 0, 0)
    cdef int seat = view.seat, _later
    cdef unsigned can, must
    for _later in range(deal.players - trick.played - 1):
        seat = next_seat(deal, seat)
        can = strength(deal, led, led, deal.hand[seat][led])
        must = lowest(can)
        if not can:
            can = deal.hand[seat][deal.trump] << 16
            must = lowest(can) if deal.must_trump or count(can >> 16) == deal.tricks_left else 0
        if is_counted(deal, seat) == view.side:
            threats.friends_can |= can
            threats.friends_must = max(threats.friends_must, must)
        else:
            threats.foes_can |= can
            threats.foes_must = max(threats.foes_must, must)
    return threats


cdef inline int top_owner(
    unsigned mine, unsigned friends, unsigned foe, unsigned others
) noexcept nogil:
    """Which of four holdings has the highest card?"""
    if (mine | friends) > (foe | others):
        return friends > mine
    return 2 + (others > foe)


cdef inline void turn_clues(
    Clues* clues, const Deal* deal, const Trick* trick, const View* view, int low, int high
) noexcept nogil:
    """What all the choices have in common: the goal, the trick so far and the trumps."""
    cdef int trump = deal.trump, left = deal.tricks_left
    cdef unsigned mine = deal.hand[view.seat][trump], foes = deal.side[not view.side][trump]
    cdef unsigned friends = deal.side[view.side][trump] ^ mine
    cdef unsigned foe = deal.hand[view.next_foe][trump]
    cdef int ahead = is_counted(deal, trick.winner) == view.side
    cdef int least = low if low > 0 else high + 1  # The tricks that would change the question.
    if not view.side and not (low > 0 and high < left) and 1 < deal.counted_seats:
        least = left + 1 - least
    note_pair(clues, max(deal.players - 3, 0), 3, deal.players - trick.played - 1, 4)
    note_pair(clues, ahead, 2, (trick.led == trump) + 2 * (trick.best.suit == trump), 4)
    note(clues, least, 7)
    note(clues, max(left - least, 0), 9)
    note_pair(clues, count(mine), 4, count(friends), 4)
    note_pair(clues, count(foe), 4, count(foes ^ foe), 3)
    note_pair(
        clues, is_keeper(deal, view.seat) == view.side, 2,
        top_owner(mine, friends, foe, foes ^ foe) if deal.held[trump] else 4, 5,
    )


cdef inline int first_danger(unsigned ducker, unsigned others) noexcept nogil:
    """The first round of a suit that this holding could fail to duck, or 0."""
    cdef int rounds = 1
    while ducker and others:
        if lowest(ducker) > lowest(others):
            return rounds
        ducker, others, rounds = ducker & (ducker - 1), others & (others - 1), rounds + 1
    return 0


cdef inline void suit_clues(
    Clues* clues, const Deal* deal, const View* view, int suit, const Threats* threats
) noexcept nogil:
    """Who is long, who can ruff, and who holds the top and the bottom of the suit."""
    cdef unsigned mine = deal.hand[view.seat][suit], foes = deal.side[not view.side][suit]
    cdef unsigned friends = deal.side[view.side][suit] ^ mine, foe = deal.hand[view.next_foe][suit]
    cdef unsigned held = deal.held[suit], cards, bit
    cdef int seat, longest = 0, shortest = 13, ruffs = 0, blockers = 0, tops = 0, _each
    cdef bint is_friend
    for seat in range(deal.players):
        cards = deal.hand[seat][suit]
        is_friend = is_counted(deal, seat) == view.side
        ruffs |= ((cards == 0) & (deal.hand[seat][deal.trump] != 0)) << is_friend
        if is_friend and seat != view.seat:
            longest, shortest = max(longest, count(cards)), min(shortest, count(cards))
            blockers += lowest(cards) > lowest(foes)
    for _each in range(3):
        bit = highest(held)
        held ^= bit
        tops = 4 * tops + 2 * (bit & foes != 0) + (bit & (friends | foes ^ foe) != 0)
    note_pair(clues, suit == deal.trump, 2, count(mine) - 1, 5)
    note_pair(clues, count(foe), 5, count(deal.hand[view.last_foe][suit]), 4)
    note_pair(clues, longest, 5, shortest, 3)
    note(clues, ruffs, 4)
    note(clues, tops, 64)
    note(clues, blockers, 3)
    note_pair(clues, first_danger(mine, friends | foes), 3, first_danger(foe, mine | friends), 4)
    note(
        clues,
        (threats.friends_can > threats.foes_can)
        + 2 * (threats.friends_must > threats.foes_must)
        + 4 * (threats.friends_can > threats.foes_must)
        + 8 * (threats.friends_must > threats.foes_can),
        16,
    )


cdef inline void note_around(Clues* clues, unsigned cards, Move card, int most) noexcept nogil:
    cdef int below = count(cards & (card.bit - 1))
    note_pair(clues, count(cards) - below, most, below, most)


cdef inline void card_clues(
    Clues* clues, const Deal* deal, const Trick* trick, const View* view, Move card,
    const Threats* threats,
) noexcept nogil:
    """Where the card stands in its suit, and what may become of the trick."""
    cdef int led = trick.led if trick.played else card.suit
    cdef unsigned mine = deal.hand[view.seat][card.suit], foe = deal.hand[view.next_foe][card.suit]
    cdef unsigned power = strength(deal, led, card.suit, card.bit)
    cdef unsigned best = strength(deal, led, trick.best.suit, trick.best.bit)
    cdef bint leads = power > best
    best = max(best, power)
    note_around(clues, deal.side[not view.side][card.suit], card, 5)
    note_around(clues, deal.side[view.side][card.suit] ^ mine, card, 4)
    note_around(clues, mine ^ card.run, card, 3)
    note_pair(clues, count(card.run) - 1, 3, count(foe & ~(card.bit - 1)), 3)
    note(
        clues,
        leads + 2 * (best > threats.foes_can) + 4 * (best > threats.foes_must)
        + 8 * (best > threats.friends_can) + 16 * (best > threats.friends_must),
        32,
    )

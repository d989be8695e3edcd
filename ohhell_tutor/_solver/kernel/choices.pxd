# cython: language_level=3
"""The cards that a seat may play, one from each run of equals.

They are kept as bits, and listed only to be weighed, since most turns need just one of them.
Every rule allows or bars a suit whole, so equals stay equal under all of them.
"""

from .state cimport MOST_TRICKS, Cards, Deal, Move, Trick, as_cards, lock_now, in_suit, lowest

cdef struct Choices:
    Cards legal
    Cards others  # The cards that split a run, and a bit above each ace so that suits stay apart.
    Cards waiting  # The lowest card of each run that has still to be tried.
    int listed  # How many of `moves` are in use: all that are waiting, or none.
    Move moves[MOST_TRICKS]


cdef inline Cards all_suits(const unsigned* suits) noexcept nogil:
    return suits[0] | as_cards(1, suits[1]) | as_cards(2, suits[2]) | as_cards(3, suits[3])


cdef inline void find_choices(
    Choices* choices, const Deal* deal, const Trick* trick
) noexcept nogil:
    cdef unsigned follows = deal.hand[trick.seat][trick.led]
    cdef Cards legal = all_suits(deal.hand[trick.seat])
    cdef Cards live = all_suits(deal.held) | 0x8000800080008000ULL
    if trick.played:
        # Of the cards on the table only the best splits a run: the rest have already lost.
        live |= as_cards(trick.best.suit, trick.best.bit)
        if follows:
            legal = as_cards(trick.led, follows)
        elif deal.must_trump and deal.hand[trick.seat][deal.trump]:
            legal = as_cards(deal.trump, deal.hand[trick.seat][deal.trump])
    elif lock_now(deal):
        legal = legal & ~as_cards(deal.trump, 0xFFFF) or legal
    choices.legal, choices.others, choices.listed = legal, live ^ legal, 0
    # The sum carries each legal card up across any gap to the next live one, which starts no run.
    choices.waiting = legal & ~((legal << 1) + ~live)


cdef inline bint has_choice(const Choices* choices) noexcept nogil:
    return choices.waiting & (choices.waiting - 1) != 0


cdef inline Move run_from(const Choices* choices, int suit, unsigned bit) noexcept nogil:
    cdef unsigned end = lowest(in_suit(choices.others, suit) & ~(bit - 1))
    return Move(suit, bit, in_suit(choices.legal, suit) & (end - bit), 0)


cdef inline Move first_run(const Choices* choices, Cards cards) noexcept nogil:
    """The run that starts from the first of these cards."""
    cdef Cards card = cards & (~cards + 1)
    cdef int suit = (card >> 16 != 0) + (card >> 32 != 0) + (card >> 48 != 0)
    return run_from(choices, suit, in_suit(card, suit))


cdef inline void list_choices(Choices* choices) noexcept nogil:
    cdef Cards rest = choices.waiting
    while rest:
        choices.moves[choices.listed] = first_run(choices, rest)
        choices.listed += 1
        rest &= rest - 1

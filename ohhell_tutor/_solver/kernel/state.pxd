# cython: language_level=3
"""The cards as bits. Within a suit the 2 is bit 0 and the ace is bit 12."""

from libc.stdint cimport int16_t, uint16_t, uint64_t

cdef extern from *:
    """
    #define COUNTS_2(n) n, n + 1, n + 1, n + 2
    #define COUNTS_4(n) COUNTS_2(n), COUNTS_2(n + 1), COUNTS_2(n + 1), COUNTS_2(n + 2)
    #define COUNTS_6(n) COUNTS_4(n), COUNTS_4(n + 1), COUNTS_4(n + 1), COUNTS_4(n + 2)
    #define COUNTS_8(n) COUNTS_6(n), COUNTS_6(n + 1), COUNTS_6(n + 1), COUNTS_6(n + 2)
    #define COUNTS_10(n) COUNTS_8(n), COUNTS_8(n + 1), COUNTS_8(n + 1), COUNTS_8(n + 2)
    #define COUNTS_12(n) COUNTS_10(n), COUNTS_10(n + 1), COUNTS_10(n + 1), COUNTS_10(n + 2)
    static const unsigned char COUNTS[] = {COUNTS_12(0), COUNTS_12(1)};

    #if defined(__GNUC__)
    static inline int BIT_LENGTH(unsigned n) { return 31 - __builtin_clz(2 * n + 1); }
    #else
    static int BIT_LENGTH(unsigned n) {
        n |= n >> 1; n |= n >> 2; n |= n >> 4;
        return COUNTS[n | n >> 8];
    }
    #endif
    """
    const unsigned char COUNTS[]  # How many bits are set in each number of 13 bits.
    int BIT_LENGTH(unsigned ranks) noexcept nogil

cdef enum:
    MOST_PLAYERS = 10
    SEAT_BITS = 4
    MOST_TRICKS = 17
    NO_TRUMP = 4  # A fifth suit that nobody holds, so that no trump needs no special case.

cdef enum:
    NO = 0
    YES = 1
    UNKNOWN = 2

cdef enum:  # How long a trump may not be led, as in question.py.
    FREE = 0
    UNTIL_BROKEN = 1
    THIS_TRICK = 2

ctypedef uint64_t Cards  # Any set of cards, with 16 bits for each suit.

# The hands with the ranks renumbered. Played cards leave no gap, so once the ace has gone the
# king is an ace, and deals that differ only in played cards have the same layout.
cdef struct Layout:
    Cards owners[SEAT_BITS]  # For each renumbered card, the bits of the seat that holds it.
    uint64_t lengths[2]  # Of each suit of each hand: see `one_card_long`.

# The table as one seat sees it. Its side is the counted seats or the rest, and the others are foes.
cdef struct View:
    int seat
    bint side
    int next_seat
    int next_foe  # With no foes, this and the next are the seat itself.
    int last_foe

cdef struct Deal:
    int players
    int trump
    int keepers  # One bit for each seat, as is `counted`.
    int counted
    int counted_seats  # How many there are.
    int tricks_left
    bint must_trump
    int trump_lock  # As it stood when the search began: see `lock_now`.
    unsigned first_trumps  # The trumps held then, and the tricks left.
    int first_tricks
    uint64_t context  # The part of the table's key that play does not change.
    unsigned hand[MOST_PLAYERS][5]
    unsigned held[5]  # All the hands together.
    unsigned side[2][5]  # The hands of the rest together, and those of the counted seats.
    Layout layout
    uint64_t length_steps[MOST_PLAYERS][4]
    View views[MOST_PLAYERS]

cdef struct Move:
    uint16_t suit
    uint16_t bit
    uint16_t run  # The card and its equals.
    int16_t promise  # Higher is tried sooner.

cdef struct Trick:
    int played
    int seat  # Whose turn it is.
    int waiting  # The seats that have still to play, one bit for each.
    int led
    int winner  # Who is ahead so far, with the card `best`.
    Move best
    bint by_rank  # Does `best` have to beat another card of its own suit?
    bint decided  # Is it already known whether a counted seat takes the trick?


cdef inline int count(unsigned cards) noexcept nogil:
    """Count the cards of one suit, with no instruction that an older processor lacks."""
    return COUNTS[cards]


cdef inline unsigned lowest(unsigned cards) noexcept nogil:
    return cards & (~cards + 1)


cdef inline unsigned up_to_highest(unsigned cards) noexcept nogil:
    """Every rank from the 2 up to the highest of these cards."""
    return (1 << BIT_LENGTH(cards)) - 1


cdef inline unsigned highest(unsigned cards) noexcept nogil:
    return <unsigned>1 << BIT_LENGTH(cards) >> 1


cdef inline unsigned without_lowest(unsigned cards, int how_many) noexcept nogil:
    cdef int _each
    for _each in range(how_many):
        cards &= cards - 1
    return cards


cdef inline Cards as_cards(int suit, unsigned ranks) noexcept nogil:
    return <Cards>ranks << 16 * suit


cdef inline unsigned in_suit(Cards cards, int suit) noexcept nogil:
    return cards >> 16 * suit & 0xFFFF


cdef inline unsigned small_ranks(Cards mattered, int suit) noexcept nogil:
    """The ranks of a suit below every card that mattered: all of them if none did."""
    return (lowest(in_suit(mattered, suit)) - 1) & 0xFFFF


cdef inline bint is_counted(const Deal* deal, int seat) noexcept nogil:
    return deal.counted >> seat & 1


cdef inline bint is_keeper(const Deal* deal, int seat) noexcept nogil:
    return deal.keepers >> seat & 1


cdef inline int next_seat(const Deal* deal, int seat) noexcept nogil:
    return deal.views[seat].next_seat


cdef inline int lock_now(const Deal* deal) noexcept nogil:
    """Between tricks: how long from now a hand with a side card may not lead a trump."""
    if deal.trump_lock == FREE:
        return FREE
    if deal.trump_lock == THIS_TRICK:
        return THIS_TRICK if deal.tricks_left == deal.first_tricks else FREE
    # Any trump breaks them, since the first is either a forced lead or played to a side suit.
    return UNTIL_BROKEN if deal.held[deal.trump] == deal.first_trumps else FREE


cdef inline View view_from(const Deal* deal, int seat) noexcept nogil:
    cdef View view = View(seat, is_counted(deal, seat), (seat + 1) % deal.players, seat, seat)
    cdef int step, other
    for step in range(1, deal.players):
        other = (seat + step) % deal.players
        if is_counted(deal, other) != view.side:
            view.last_foe = other
            if view.next_foe == seat:
                view.next_foe = other
    return view


cdef inline bint beats(const Deal* deal, Move card, Move best) noexcept nogil:
    return card.bit > best.bit if card.suit == best.suit else card.suit == deal.trump


cdef inline bint can_beat(const Deal* deal, int seat, int led, Move best) noexcept nogil:
    # A hand's cards taken as a number beat a single bit just when its highest card does.
    if deal.hand[seat][led]:
        return best.suit == led and deal.hand[seat][led] > best.bit
    return deal.hand[seat][deal.trump] > (best.bit if best.suit == deal.trump else 0)


cdef inline Trick empty_trick(int leader) noexcept nogil:
    cdef Trick trick
    trick.played = 0
    trick.seat = trick.winner = leader
    trick.led = trick.best.suit = NO_TRUMP
    trick.best.bit = trick.best.run = trick.best.promise = 0
    trick.by_rank = trick.decided = False
    trick.waiting = -1
    return trick


cdef inline Trick with_card(const Deal* deal, const Trick* before, Move card) noexcept nogil:
    cdef Trick trick = before[0]
    if before.played == 0:
        trick.led = card.suit
    if before.played == 0 or beats(deal, card, before.best):
        trick.best = card
        trick.winner = before.seat
        trick.by_rank = False
    if card.suit == before.best.suit:
        trick.by_rank = True
    trick.played += 1
    trick.waiting ^= 1 << before.seat
    trick.seat = next_seat(deal, before.seat)
    return trick


cdef inline uint64_t one_card_long(int players, int seat, int suit) noexcept nogil:
    """What one card adds to this seat's word of `lengths`. Odd and even seats have a word each."""
    # Four bits hold any length. Nine or ten players have at most five cards, so three bits do.
    return <uint64_t>1 << (4 if players <= 8 else 3) * (4 * (seat >> 1) + suit)


cdef inline void deal_card(Deal* deal, int seat, int suit, unsigned bit) noexcept nogil:
    """Add a card, which must be higher than any of its suit so far."""
    cdef int plane
    for plane in range(SEAT_BITS):
        deal.layout.owners[plane] |= as_cards(suit, (seat >> plane & 1) << count(deal.held[suit]))
    deal.length_steps[seat][suit] = one_card_long(deal.players, seat, suit)
    deal.layout.lengths[seat & 1] += deal.length_steps[seat][suit]
    deal.hand[seat][suit] |= bit
    deal.held[suit] |= bit
    deal.side[is_counted(deal, seat)][suit] |= bit


cdef inline void take_card(Deal* deal, int seat, Move card) noexcept nogil:
    cdef int plane, place = count(deal.held[card.suit] & (card.bit - 1))
    cdef Cards shifted = as_cards(card.suit, 0x7FFF >> place << place), owners
    for plane in range(SEAT_BITS):
        owners = deal.layout.owners[plane]
        deal.layout.owners[plane] = (owners & ~shifted) | (owners >> 1 & shifted)
    deal.layout.lengths[seat & 1] -= deal.length_steps[seat][card.suit]
    deal.hand[seat][card.suit] ^= card.bit
    deal.held[card.suit] ^= card.bit
    deal.side[is_counted(deal, seat)][card.suit] ^= card.bit


cdef inline void put_back(Deal* deal, int seat, Move card, const Layout* before) noexcept nogil:
    deal.layout = before[0]
    deal.hand[seat][card.suit] ^= card.bit
    deal.held[card.suit] ^= card.bit
    deal.side[is_counted(deal, seat)][card.suit] ^= card.bit

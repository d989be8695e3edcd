# cython: language_level=3
"""Remember answers between tricks, in a table that starts small and doubles up to a cap.

A fact holds for every deal with the same suit lengths and the same owners of the top cards that
mattered. Facts with the same lengths share a shelf, which is read from the newest or most
useful. Keys are stored whole, so two positions are never mistaken for each other. One table serves
every question, so a key holds the rules too, as they stand: once trumps are broken, or the first
trick is over, the game is the one with a free lead and shares its facts.
"""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from .state cimport (
    MOST_PLAYERS, SEAT_BITS, UNKNOWN, YES, Cards, Deal, as_cards, lock_now, count, in_suit,
    small_ranks, without_lowest,
)

cdef enum:
    FIRST_SIZE = 1024
    LONGEST_SHELF = 512  # A power of two, and no more than FIRST_SIZE.

cdef struct Fact:
    Cards owners[SEAT_BITS]  # All set where anyone may hold the card. No seat has the top two.
    uint32_t totals  # The range asked about, with one bit for each number of tricks.
    uint32_t answer

cdef struct Shelf:
    uint64_t lengths[2]
    uint64_t context  # Everything else that the answer depends on. It is 0 in an unused shelf.
    uint32_t start  # Where its facts begin in the table's.
    uint16_t used
    uint16_t size

cdef struct Table:
    Shelf* shelves
    size_t shelves_size
    size_t shelves_used
    Fact* facts
    size_t facts_size
    size_t facts_used
    size_t most_facts


cdef inline bint open_table(Table* table, size_t most_facts) noexcept nogil:
    """A fact takes 40 bytes, and the shelves at most 16 more for each."""
    table.most_facts = most_facts
    table.shelves = <Shelf*>calloc(FIRST_SIZE, sizeof(Shelf))
    table.facts = <Fact*>calloc(FIRST_SIZE, sizeof(Fact))
    table.shelves_size = table.facts_size = FIRST_SIZE
    table.shelves_used = table.facts_used = 0
    return table.shelves != NULL and table.facts != NULL


cdef inline void close_table(Table* table) noexcept nogil:
    free(table.shelves)
    free(table.facts)


cdef inline void clear_table(Table* table) noexcept nogil:
    if table.shelves_used:
        memset(table.shelves, 0, table.shelves_size * sizeof(Shelf))
    table.shelves_used = table.facts_used = 0


cdef inline uint64_t fixed_context(const Deal* deal) noexcept nogil:
    cdef uint64_t context = (deal.players << MOST_PLAYERS | deal.keepers) << MOST_PLAYERS
    return ((context | deal.counted) << 4 | deal.trump << 1 | deal.must_trump) << 2 + SEAT_BITS


cdef inline uint64_t context_of(const Deal* deal, int leader) noexcept nogil:
    return deal.context | lock_now(deal) << SEAT_BITS | leader


cdef inline uint32_t totals_of(int low, int high) noexcept nogil:
    return (2 << high) - (1 << low)


cdef inline Shelf* shelf_for(
    const Table* table, const uint64_t* lengths, uint64_t context
) noexcept nogil:
    """The shelf with this key, or else the unused one where it belongs."""
    cdef uint64_t slot = (lengths[0] + context) * 0x9E3779B97F4A7C15ULL
    cdef Shelf* shelf
    slot = (slot ^ slot >> 29 ^ lengths[1]) * 0x9E3779B97F4A7C15ULL
    slot = (slot ^ slot >> 32) * 0x9E3779B97F4A7C15ULL >> 32
    while True:
        shelf = table.shelves + (slot & (table.shelves_size - 1))
        if shelf.context == 0 or (
            shelf.context == context
            and shelf.lengths[0] == lengths[0]
            and shelf.lengths[1] == lengths[1]
        ):
            return shelf
        slot += 1


cdef inline int recall(
    Table* table, const Deal* deal, int leader, int low, int high, Cards* mattered
) noexcept nogil:
    cdef const Shelf* shelf = shelf_for(table, deal.layout.lengths, context_of(deal, leader))
    cdef Fact* oldest = table.facts + shelf.start
    cdef Fact* end = oldest + shelf.used
    cdef Fact* fact = end
    cdef Fact* sooner
    cdef uint32_t totals = totals_of(low, high)
    cdef const Cards* owners = &deal.layout.owners[0]
    cdef Cards fixed
    cdef int suit, small
    while fact != oldest:
        fact -= 1
        fixed = ~(fact.owners[2] & fact.owners[3])
        # The low bits of the seats tell most deals apart, so they are tried first.
        if fixed & (fact.owners[0] ^ owners[0] | fact.owners[1] ^ owners[1]):
            continue
        if fixed & (fact.owners[2] ^ owners[2] | fact.owners[3] ^ owners[3]):
            continue
        # A range that can be kept answers for any wider one, and a lost one for any narrower.
        if (fact.totals & ~totals) if fact.answer == YES else (totals & ~fact.totals):
            continue
        for suit in range(4):
            small = count(deal.held[suit]) - count(in_suit(fixed, suit))
            mattered[0] |= as_cards(suit, without_lowest(deal.held[suit], small))
        sooner = fact + (end - fact >> 1)  # A useful fact moves halfway to the front.
        fact[0], sooner[0] = sooner[0], fact[0]
        return sooner.answer
    return UNKNOWN


cdef inline bint add_shelves(Table* table) noexcept nogil:
    cdef Shelf* old = table.shelves
    cdef size_t slot, size = table.shelves_size
    cdef Shelf* shelves = NULL
    if 4 * size <= table.most_facts:
        shelves = <Shelf*>calloc(2 * size, sizeof(Shelf))
    if shelves == NULL:
        return False
    table.shelves, table.shelves_size = shelves, 2 * size
    for slot in range(size):
        if old[slot].context:
            shelf_for(table, old[slot].lengths, old[slot].context)[0] = old[slot]
    free(old)
    return True


cdef inline bint add_facts(Table* table) noexcept nogil:
    cdef size_t size = 2 * table.facts_size
    cdef Fact* facts = NULL
    # A browser never gets back the smaller copies, while pages that are not touched cost nothing.
    if 16 * size > table.most_facts > size:
        size = table.most_facts
    if size <= table.most_facts:
        facts = <Fact*>realloc(table.facts, size * sizeof(Fact))
    if facts == NULL:
        return False
    table.facts, table.facts_size = facts, size
    return True


cdef inline void make_room(Table* table) noexcept nogil:
    """Make sure of one more shelf of any size. At the cap, or out of memory, start afresh."""
    if (
        (2 * table.shelves_used >= table.shelves_size and not add_shelves(table))
        or (table.facts_used + LONGEST_SHELF > table.facts_size and not add_facts(table))
    ):
        clear_table(table)


cdef inline Fact* next_fact(Table* table, Shelf* shelf) noexcept nogil:
    """A full shelf moves to a place twice the size or, at the longest, drops its older half."""
    cdef Fact* facts = table.facts + shelf.start
    if shelf.used == LONGEST_SHELF:
        shelf.used = LONGEST_SHELF >> 1
        memcpy(facts, facts + shelf.used, shelf.used * sizeof(Fact))
    elif shelf.used == shelf.size:
        memcpy(table.facts + table.facts_used, facts, shelf.used * sizeof(Fact))
        shelf.start, shelf.size = table.facts_used, max(1, 2 * shelf.size)
        table.facts_used += shelf.size
    shelf.used += 1
    return table.facts + shelf.start + shelf.used - 1


cdef inline void remember(
    Table* table, const Deal* deal, int leader, int low, int high, int answer, Cards mattered
) noexcept nogil:
    cdef uint64_t context = context_of(deal, leader)
    cdef Cards fixed = 0
    cdef int suit, plane, small
    make_room(table)
    cdef Shelf* shelf = shelf_for(table, deal.layout.lengths, context)
    if shelf.context == 0:
        shelf.context = context
        shelf.lengths[0], shelf.lengths[1] = deal.layout.lengths[0], deal.layout.lengths[1]
        table.shelves_used += 1
    cdef Fact* fact = next_fact(table, shelf)
    fact.totals, fact.answer = totals_of(low, high), answer
    for suit in range(4):
        small = count(deal.held[suit] & small_ranks(mattered, suit))
        fixed |= as_cards(suit, (1 << count(deal.held[suit])) - (1 << small))
    for plane in range(SEAT_BITS):
        fact.owners[plane] = deal.layout.owners[plane] | ~fixed

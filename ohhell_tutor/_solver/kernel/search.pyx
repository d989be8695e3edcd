# cython: language_level=3, boundscheck=False, wraparound=False, auto_pickle=False, cdivision=True
"""The same search as plain.py, on bits, with sharper shortcuts and without the interpreter.

The sharpest is partition search. Along with its answer, each step reports the cards whose rank
`mattered`, which are those that won a trick by beating a card of their own suit. A card below all
of those in its suit is small. Shuffling the small cards of a suit among their places changes no
legal play and no winner anywhere in the proof, so the answer holds for all such deals.
That is so under every rule: what is legal, and whether trumps are broken, depend only on the suits
held and played, and never on a rank.
"""

from pathlib import Path

from ..._engine.cancelling import check_cancelled

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from .bounds cimport counted_take_last, has_sure_trumps, is_decided, may_yet_trump
from .cashing cimport has_quick_tricks
from .choices cimport Choices, find_choices, first_run, has_choice, list_choices
from .ducking cimport can_duck_everything
from .habits cimport Habits, form_habit, has_habit, spot_of
from .ordering cimport Network, favour, load_network, take_likeliest, weigh
from .state cimport (
    FREE, MOST_PLAYERS, MOST_TRICKS, NO, NO_TRUMP, THIS_TRICK, UNKNOWN, YES, Cards, Deal, Layout,
    Move, Trick, as_cards, beats, count, deal_card, empty_trick, highest, in_suit, is_counted,
    is_keeper, lowest, put_back, small_ranks, take_card, view_from, with_card,
)
from .table cimport Table, close_table, fixed_context, open_table, recall, remember

cdef extern from *:
    const uint32_t KERNEL_CHECKSUM  # Defined by setup.py.

NAME = "kernel"
DEFAULT_BUDGET = 100_000_000
TABLE_LIMIT = 2**20
SOURCE_CHECKSUM = KERNEL_CHECKSUM

cdef enum:
    NODES_BETWEEN_SIGNALS = 262144
    WORTH_SHARING = 1000  # Fewer nodes than this are not shared out among the leads.

cdef Network network  # Searches only read it, so threads can share it.
WEIGHTS = Path(__file__).with_name("ordering.bin")
load_network(&network, WEIGHTS.read_bytes())

cdef struct Search:
    Deal deal
    Table* table
    Habits* habits
    int64_t tried
    int64_t stop  # The count of cards tried at which this part of the search gives up.
    void* examples  # Only while the ordering is being fitted: see examples.pxi.
    int lone_seat  # The counted seat if there is just one, or else -1.
    Move last_lead[MOST_TRICKS + 1][MOST_PLAYERS]  # The last that worked, by tricks left and seat.


cdef int by_counting(
    const Deal* deal, int left, int waiting, int* low, int* high, Cards* mattered
) noexcept nogil:
    """Settle the question from the tricks left and the sure trumps, or else simplify its range."""
    if high[0] < 0 or low[0] > left:
        return NO
    low[0], high[0] = max(low[0], 0), min(high[0], left)
    if deal.held[deal.trump]:
        if high[0] < left and has_sure_trumps(deal, True, high[0] + 1, waiting, mattered):
            return NO
        if low[0] > 0 and has_sure_trumps(deal, False, left - low[0] + 1, waiting, mattered):
            return NO
        # An end of the range that cannot be passed is dropped, so that more questions look alike.
        if low[0] > 0 and has_sure_trumps(deal, True, low[0], waiting, mattered):
            low[0] = 0
        if high[0] < left and has_sure_trumps(deal, False, left - high[0], waiting, mattered):
            high[0] = left
    return YES if low[0] == 0 and high[0] == left else UNKNOWN


cdef inline int by_cashing(
    const Deal* deal, int leader, int low, int high, Cards* mattered
) noexcept nogil:
    """Settle the question if the leader's side can do so by cashing winners."""
    cdef int needed, left = deal.tricks_left
    if not is_keeper(deal, leader):
        needed = high + 1 if is_counted(deal, leader) else left - low + 1
    elif is_counted(deal, leader):
        needed = low if high == left else left + 1
    else:
        needed = left - high if low == 0 else left + 1
    if needed <= left and has_quick_tricks(deal, leader, needed, mattered):
        return YES if is_keeper(deal, leader) else NO
    return UNKNOWN


cdef inline int by_ducking(const Search* search, int low, Cards* mattered) noexcept nogil:
    """Settle the question if a lone counted seat, off lead, can do so by losing all the rest."""
    cdef int lone = search.lone_seat
    if lone >= 0 and is_keeper(&search.deal, lone) == (low <= 0):
        if can_duck_everything(&search.deal, lone, mattered):
            return YES if low <= 0 else NO
    return UNKNOWN


cdef int new_trick(Search* search, int leader, int low, int high, Cards* mattered) except -1 nogil:
    """Between tricks: can the counted seats be kept to `low`..`high` more?"""
    cdef Deal* deal = &search.deal
    cdef Cards trumps = 0, below = 0
    cdef int left = deal.tricks_left, answer
    cdef Trick trick
    if left == 1 and (low == 1 or high == 0):
        return YES if low <= counted_take_last(deal, leader, mattered) <= high else NO
    answer = by_counting(deal, left, 0, &low, &high, &trumps)
    if answer != UNKNOWN:
        mattered[0] |= trumps
        return answer
    answer = recall(search.table, deal, leader, low, high, &below)
    if answer == UNKNOWN:
        answer = by_cashing(deal, leader, low, high, &below)
    if answer == UNKNOWN and leader != search.lone_seat:
        answer = by_ducking(search, low, &below)
    if answer == UNKNOWN:
        trick = empty_trick(leader)
        answer = turn(search, &trick, low, high, &below)
        if answer != UNKNOWN:  # A search that was cut short has proved nothing.
            remember(search.table, deal, leader, low, high, answer, below)
    # If even the wider range is lost, the trumps that widened it were not needed.
    mattered[0] |= (below | trumps) if answer == YES else below
    return answer


cdef int after_card(
    Search* search, Trick* trick, int low, int high, Cards* mattered
) except -1 nogil:
    """Go on to the next trick or the next player, unless this trick has settled the question."""
    cdef Deal* deal = &search.deal
    cdef int taken = is_counted(deal, trick.winner), answer
    cdef int later_low = low - taken, later_high = high - taken
    cdef Cards used = 0
    if trick.played == deal.players:
        if trick.by_rank:
            mattered[0] |= as_cards(trick.best.suit, trick.best.bit)
        deal.tricks_left -= 1
        answer = new_trick(search, trick.winner, later_low, later_high, mattered)
        deal.tricks_left += 1
        return answer
    if not trick.decided and is_decided(deal, trick, &used):
        trick.decided = True
        answer = by_counting(
            deal, deal.tricks_left - 1, may_yet_trump(deal, trick), &later_low, &later_high, &used
        )
        if answer != UNKNOWN:
            mattered[0] |= used
            return answer
    if trick.decided and not taken and not trick.waiting & deal.counted:  # They have ducked.
        used = 0
        answer = by_ducking(search, low, &used)
        if answer != UNKNOWN:
            mattered[0] |= used
            is_decided(deal, trick, mattered)  # For the rank that decided it.
            return answer
    return turn(search, trick, low, high, mattered)


cdef inline int play(
    Search* search, const Trick* trick, Move card, int low, int high, Cards* mattered
) except -1 nogil:
    """Play a card, answer the question from there, and take the card back."""
    cdef Layout layout = search.deal.layout
    cdef Trick after = with_card(&search.deal, trick, card)
    take_card(&search.deal, trick.seat, card)
    cdef int answer = after_card(search, &after, low, high, mattered)
    put_back(&search.deal, trick.seat, card, &layout)
    return answer


cdef inline Move next_card(
    const Search* search, const Trick* trick, int low, int high, Choices* choices, bint by_weight
) noexcept nogil:
    """The likeliest of the waiting cards or, if they are not worth weighing, the first."""
    if by_weight and not choices.listed and has_choice(choices):
        list_choices(choices)
        weigh(&network, &search.deal, trick, low, high, choices.moves, choices.listed, NULL)
        if trick.played == 0:
            favour(
                choices.moves, choices.listed, search.last_lead[search.deal.tricks_left][trick.seat]
            )
    if not choices.listed:
        return first_run(choices, choices.waiting)
    choices.listed -= 1
    return take_likeliest(choices.moves, choices.listed + 1)


cdef int turn(
    Search* search, const Trick* trick, int low, int high, Cards* mattered
) except -1 nogil:
    """Within a trick: a keeper needs one card that works, and anyone else one that does not."""
    cdef Deal* deal = &search.deal
    cdef int answer, wanted = YES if is_keeper(deal, trick.seat) else NO
    cdef Cards below, in_failures = 0, failed = 0, put_off = 0
    cdef int64_t tried_before = search.tried, stop = search.stop
    cdef uint32_t spot = 0, small
    cdef Choices choices
    cdef Move card
    find_choices(&choices, deal, trick)
    cdef bint is_choice = has_choice(&choices)
    if is_choice:
        spot = spot_of(deal, trick, low, high, &choices)
        if not has_habit(search.habits, spot, &choices, &card):
            card = next_card(search, trick, low, high, &choices, True)
            form_habit(search.habits, spot, card)
    else:
        card = first_run(&choices, choices.waiting)
    while True:
        choices.waiting ^= as_cards(card.suit, card.bit)
        small = in_suit(failed, card.suit)
        if not card.bit & small:
            if search.tried >= stop:
                return UNKNOWN
            count_node(search)
            # One lead can cost a thousand times more than another, so a third of the nodes is
            # kept back for the others. The table saves the work of a lead that is cut short.
            if trick.played == 0 and (choices.waiting or put_off):
                if stop - search.tried > WORTH_SHARING:
                    search.stop -= (stop - search.tried) // 3
            # Of equal cards, the highest takes the trick with the fewest ranks mattering.
            if card.run != card.bit and (trick.played == 0 or beats(deal, card, trick.best)):
                card.bit = highest(card.run)
            below = 0
            answer = play(search, trick, card, low, high, &below)
            search.stop = stop
            if answer == wanted:
                if is_choice:
                    learn(search, trick, low, high, spot, card, search.tried - tried_before)
                mattered[0] |= below
                return answer
            if answer == UNKNOWN:  # It has not failed, so it comes round again while nodes last.
                put_off |= as_cards(card.suit, lowest(card.run))
            else:
                in_failures |= below
                # If a card failed as a small card, so would every other small card of its suit.
                small = small_ranks(below, card.suit)
                if card.bit & small:
                    failed |= as_cards(card.suit, small)
        # This card stood for its equals. Unless they are all small, they must stay its equals.
        if card.run & ~small and not card.run & in_suit(put_off, card.suit):
            in_failures |= as_cards(card.suit, lowest(card.run))
        if not choices.waiting:
            if not put_off:
                break
            choices.waiting, put_off = put_off, 0
        # When a habit fails in following suit, the order of the rest does not repay its cost.
        card = next_card(search, trick, low, high, &choices, not deal.hand[trick.seat][trick.led])
    mattered[0] |= in_failures
    return NO if wanted == YES else YES


cdef inline int learn(
    Search* search, const Trick* trick, int low, int high, uint32_t spot, Move card, int64_t cost
) except -1 nogil:
    """This card has worked, so try it early from now on."""
    form_habit(search.habits, spot, card)
    if trick.played == 0:
        search.last_lead[search.deal.tricks_left][trick.seat] = card
    if search.examples != NULL:
        take_example(search, trick, low, high, card, cost)
    return 0


cdef inline int count_node(Search* search) except -1 nogil:
    """Count one more card tried, and now and then give Ctrl-C and Cancel their chance."""
    search.tried += 1
    if search.tried % NODES_BETWEEN_SIGNALS == 0:
        with gil:
            PyErr_CheckSignals()
            check_cancelled()
    return 0


cdef Trick set_up(Search* search, question) except *:
    cdef Deal* deal = &search.deal
    cdef int seat, suit, rank, index
    cdef uint64_t hands[MOST_PLAYERS]
    cdef Move card
    _check(question)
    deal.players = len(question.hands)
    deal.trump = question.trump
    deal.keepers = question.keepers
    deal.counted = question.counted
    deal.tricks_left = deal.first_tricks = question.tricks_left
    deal.must_trump = question.must_trump
    deal.trump_lock = question.trump_lock if deal.trump != NO_TRUMP else FREE
    deal.context = fixed_context(deal)
    deal.counted_seats = count(deal.counted)
    search.lone_seat = -1
    for seat in range(deal.players):
        hands[seat] = question.hands[seat]
        deal.views[seat] = view_from(deal, seat)
        if deal.counted == 1 << seat:
            search.lone_seat = seat
    for suit in range(4):
        for rank in range(13):
            for seat in range(deal.players):
                if hands[seat] >> 13 * suit + rank & 1:
                    deal_card(deal, seat, suit, 1 << rank)
    deal.first_trumps = deal.held[deal.trump]
    cdef Trick trick = empty_trick(question.leader)
    for index in question.trick:
        card.suit, card.bit, card.promise = index // 13, 1 << index % 13, 0
        card.run = card.bit
        trick = with_card(deal, &trick, card)
    return trick


def _check(question):
    """C does not check its indexes, so refuse whatever could overrun an array."""
    players = len(question.hands)
    parts = [*question.hands, *[1 << card for card in question.trick if 0 <= card < 52]]
    if not (
        0 <= question.leader < players <= MOST_PLAYERS
        and 0 <= question.trump <= NO_TRUMP
        and FREE <= question.trump_lock <= THIS_TRICK
        and 0 <= question.tricks_left <= MOST_TRICKS
        and len(question.trick) < players
        and 0 <= question.keepers | question.counted < 1 << players
        and all(0 <= hand < 1 << 52 for hand in question.hands)
        and sum(parts).bit_count() == sum([part.bit_count() for part in parts])  # No card twice.
        and all(0 <= card < 52 for card in question.trick)
        and all(
            hand.bit_count()
            == question.tricks_left - ((seat - question.leader) % players < len(question.trick))
            for seat, hand in enumerate(question.hands)
        )
    ):
        raise ValueError(f"No round of Oh Hell leads to {question}.")


cdef class _Memory:
    """Owns a table and its habits, and frees them when nobody needs them."""

    cdef Table table
    cdef Habits habits

    def __cinit__(self):
        if not open_table(&self.table, TABLE_LIMIT):
            raise MemoryError

    def __dealloc__(self):
        close_table(&self.table)


# A search takes the table away while it works, so a second thread makes one of its own and
# neither needs a lock. Only one table is kept afterwards.
cdef list _idle = []


def solve(question, int64_t nodes):
    """Give the answer, or None if it takes more than `nodes` cards to find, and the cards tried."""
    return _solve(question, nodes, NULL)


cdef tuple _solve(question, int64_t nodes, void* examples):
    cdef Search search
    memset(&search, 0, sizeof(search))
    search.examples = examples
    cdef Trick trick = set_up(&search, question)
    cdef int low = question.low, high = question.high, answer
    cdef Cards mattered = 0
    cdef _Memory memory
    if low > high:
        return False, 0
    try:
        memory = _idle.pop()
    except IndexError:
        memory = _Memory()
    search.table, search.habits, search.stop = &memory.table, &memory.habits, nodes
    try:
        with nogil:
            if trick.played:
                answer = turn(&search, &trick, low, high, &mattered)
            else:
                answer = new_trick(&search, trick.seat, low, high, &mattered)
    finally:
        _idle[:] = [memory]
    return (None if answer == UNKNOWN else answer == YES), search.tried


def forget():
    """Empty the table, and give its memory back."""
    _idle.clear()


def table_entries():
    """How many places for facts the table has taken."""
    return sum([(<_Memory>memory).table.facts_used for memory in _idle])


include "examples.pxi"

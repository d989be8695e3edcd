"""What a seat can force when all the others play together against it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby

from .._engine.card_pictures import table_html
from .._engine.cards import Hand
from .._engine.errors import OhHellError, quoted
from .._engine.position import Position, check_seat
from .._text.words import listed, numbered_seats
from .question import TrickQuestion, question_of, tricks_left
from .searches import Budget, search_budget

_FIRST_LAP = 500


def can_keep(
    position: Position, keepers: Iterable[int], counted: Iterable[int], low: int, high: int
) -> bool:
    """Can the `keepers` hold the round total of the `counted` seats within `low`..`high`?

    The answer holds whatever the other seats do.

    >>> deal = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="spades")
    >>> can_keep(deal, [0], [0], 2, 3), can_keep(deal, [0], [0], 2, 2)
    (True, False)
    """
    question = question_of(position, keepers, counted, low, high)
    if question.low > question.high:
        return False
    has_floor, has_ceiling = question.low > 0, question.high < question.tricks_left
    with search_budget() as budget:
        if has_floor and has_ceiling:
            return _race(question, budget)
        return not (has_floor or has_ceiling) or bool(budget.attempt(question))


def forcible_bids(position: Position, seat: int, *, budget: int | None = None) -> tuple[int, ...]:
    """The round totals that this seat can force exactly, whatever the bids or the hook.

    `budget` is the most cards to try before giving up with `SearchLimitError`.

    >>> deal = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="spades")
    >>> forcible_bids(deal, seat=0)
    (1, 3)
    """
    _check_position(position)
    seat = check_seat(position, seat)
    won = position.tricks_won[seat]
    totals = range(won, won + tricks_left(position) + 1)
    with search_budget(budget):
        return tuple(total for total in totals if can_keep(position, [seat], [seat], total, total))


def safe_cards(position: Position, *, budget: int | None = None) -> Hand:
    """Every card that keeps the bid of the player to move forced; none if the bid is lost.

    `budget` is the most cards to try before giving up with `SearchLimitError`.

    >>> hands = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]
    >>> safe_cards(Position.from_hands(hands, trump="spades", bids=[1, 1, 0]))
    (Card('KD'),)
    """
    _check_position(position)
    if position.is_bidding:
        raise OhHellError(
            "No card can be played until everyone has bid. "
            "Finish the bidding first, or ask for forcible_bids."
        )
    seat = position.to_move
    if seat is None:
        return ()
    bid = position.bids[seat]
    with search_budget(budget):
        return cards_that(position, lambda after: can_keep(after, [seat], [seat], bid, bid))


def most_tricks(position: Position, seats: Iterable[int], *, budget: int | None = None) -> int:
    """The highest round total that these seats can be sure of reaching together.

    `budget` is the most cards to try before giving up with `SearchLimitError`.

    >>> deal = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="spades")
    >>> most_tricks(deal, seats=(0, 2)), most_tricks(deal, seats=(1,))
    (3, 0)
    """
    _check_position(position)
    if isinstance(seats, str) or not isinstance(seats, Iterable):
        raise OhHellError(f"Give the seats as a list, like [0, 2] or [1], not {quoted(seats)}.")
    side = {check_seat(position, seat) for seat in seats}
    sure = sum(position.tricks_won[seat] for seat in side)
    possible = sure + tricks_left(position)
    # Totals near the answer cost the most, so halving the range saves nothing over single steps.
    guess = sure + 1 + tricks_left(position) * len(side) // position.players
    with search_budget(budget):
        while sure < possible:
            guess = min(max(guess, sure + 1), possible)
            if can_keep(position, side, side, guess, position.cards):
                sure = guess
            else:
                possible = guess - 1
    return sure


def _check_position(position: object) -> None:
    if not isinstance(position, Position):
        raise OhHellError(
            f"The solver needs a Position, with every hand known, not {quoted(position)}."
        )


def _race(question: TrickQuestion, budget: Budget) -> bool:
    # "Exactly 3" fails if "at least 3" or "at most 3" does. One of them is often far easier to
    # refute, and we cannot tell which, so they take turns. The table saves each turn's work.
    # When one holds, the exact question takes its place: that too may be the easiest to refute.
    waiting = [question._replace(high=question.tricks_left), question._replace(low=0), question]
    lap = _FIRST_LAP
    while True:
        for runner in waiting[:2]:
            answer = budget.attempt(runner, lap)
            if answer is False or (answer and runner is question):
                return answer
            if answer:
                waiting.remove(runner)
        lap += lap // 3


def runs_of_equals(position: Position) -> tuple[Hand, ...]:
    """Group the mover's legal cards, in order, into runs with no live card between them.

    >>> hands = ["KH JH 2H", "5H 4D 8C", "TH 7D AC"]
    >>> runs_of_equals(Position.from_hands(hands, trump=None, bids=[0, 0, 0]))
    ((Card('2H'),), (Card('JH'), Card('KH')))
    """
    legal = set(position.legal_cards)
    # Cards on the table are live: after a queen is led, the king beats it and the jack ducks it.
    live = sorted(card for cards in (*position.hands, position.trick) for card in cards)
    runs = groupby(live, key=lambda card: card.suit if card in legal else None)
    return tuple(tuple(run) for suit, run in runs if suit is not None)


def cards_that(position: Position, holds_after: Callable[[Position], bool]) -> Hand:
    """The legal cards after which something holds. One card is tried for each run of equals."""
    runs = runs_of_equals(position)
    return tuple(card for run in runs if holds_after(position.after_play(run[0])) for card in run)


@dataclass(frozen=True, slots=True)
class DoubleDummy:
    """Round totals, by seat. Get one from `double_dummy`."""

    forcible: tuple[tuple[int, ...], ...]
    """Those that the seat can force exactly."""
    most: tuple[int, ...]
    """The seat can force at least this many."""
    fewest: tuple[int, ...]
    """The seat can hold itself to at most this many."""

    def _rows(self) -> list[tuple[str, str, str]]:
        spans = map("at least {}, at most {}".format, self.most, self.fewest)
        exact = (f"exactly {listed(totals, 'or') or 'nothing'}" for totals in self.forcible)
        return list(zip(numbered_seats(len(self.most)), spans, exact, strict=True))

    def __str__(self) -> str:
        return "\n".join(f"{seat} can force: {span}, {exact}" for seat, span, exact in self._rows())

    def _repr_html_(self) -> str:
        return table_html("What each seat can force, one goal at a time", self._rows())


def double_dummy(position: Position, *, budget: int | None = None) -> DoubleDummy:
    """Solve a deal for every seat, whatever the bids.

    >>> table = double_dummy(Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S"))
    >>> table.forcible[0], table.most[0], table.fewest[0]
    ((1, 3), 3, 1)
    """

    def fewest(seat: int) -> int:
        totals = range(position.cards + 1)
        return next(total for total in totals if can_keep(position, [seat], [seat], 0, total))

    _check_position(position)
    seats = range(position.players)
    with search_budget(budget):
        return DoubleDummy(
            forcible=tuple(forcible_bids(position, seat) for seat in seats),
            most=tuple(most_tricks(position, [seat]) for seat in seats),
            fewest=tuple(map(fewest, seats)),
        )

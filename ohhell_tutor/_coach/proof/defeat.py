"""How a bid is lost: a line that shows it, the trick that decides it, and its cause."""

from dataclasses import dataclass, replace

from ..._engine.cards import Card, Hand
from ..._engine.position import Position, after_plays
from ..._solver.answers import can_keep
from ..._solver.searches import glance, search_budget, within
from .card_facts import height_of, sure_trumps
from .causes import Cause, Inquiry, WrongCard
from .contest import Contest, Side
from .lines import Fork, Trick, any_losing_line, line_to_fork, losing_line, tricks_in
from .strategy import rest_of


@dataclass(frozen=True, slots=True)
class Defeat:
    """Why the keepers cannot force the bid."""

    start: Position
    side: Side
    """The side on which the line ends."""
    line: Hand
    tricks: tuple[Trick, ...]
    decided: int
    """The place of the trick after which the miss can be counted."""
    is_least: bool
    """Whether the keepers miss by as little as they can. If not, the line is only some defeat."""
    is_stuck: bool = False
    """Whether the deciding trick leaves the bidder on lead with nothing but winners."""
    cause: Cause | None = None
    fork: Fork | None = None
    other: "Defeat | None" = None
    """At a fork, the line that ends short."""

    @property
    def winners(self) -> Hand:
        """The bidder's cards that take a trick, in the order of play."""
        return tuple(trick.card for trick in self.tricks if trick.won)


def hopes_of(before: Position, contest: Contest, success: tuple[Trick, ...]) -> Hand:
    """The cards that the bidder counts on: the winners of a line that works, or the strongest."""
    if success:
        return tuple(trick.card for trick in success if trick.won)
    hand = sorted(before.hands[contest.bidder], key=lambda c: -height_of(before, contest.bidder, c))
    return tuple(hand[: max(contest.need(before), 0)])


def defeat_of(
    before: Position,
    card: Card | None,
    contest: Contest,
    success: tuple[Trick, ...] = (),
    right: Card | None = None,
    sides: tuple[Side, ...] = (),
    end: Position | None = None,
) -> Defeat:
    """Find out why the bid is lost after `card`, or as things stand if there is no card.

    `success` is a line that makes a bid. Give `right` when it starts with the bidder's better card,
    and `sides` to choose among those on which the miss can be forced. The line to `end` is told
    if it misses by as much as best play does.
    """
    played = () if card is None else (card,)
    position = before if card is None else before.after_play(card)
    hopes = hopes_of(before, contest, success)

    def along(way: Hand, start: Position, side: Side) -> Defeat:
        def defeat(rest: Hand, is_least: bool = True) -> Defeat:
            line = (*played, *way, *rest)
            tricks = tricks_in(before, line, contest, len(played))
            decided, is_stuck = _deciding(tricks, contest, side, hopes)
            return Defeat(before, side, line, tricks, decided, is_least, is_stuck)

        def length(rest: Hand) -> tuple[int, bool]:
            found = defeat(rest)
            return found.decided, not found.tricks[found.decided].certain

        least = within(glance(), lambda: losing_line(start, contest, side, length))
        rest = any_losing_line(start, contest, side) if least is None else least
        if end and contest.need(after_plays(start, rest)) == contest.need(end):
            rest = rest_of(end, start) or rest
        return defeat(rest, least is not None)

    if not (sides := sides or contest.evident_sides(position)):
        way, fork = line_to_fork(position, contest)
        over = along((*way, fork.over), fork.position.after_play(fork.over), "over")
        under = along((*way, fork.under), fork.position.after_play(fork.under), "under")
        return replace(over, cause=Cause("dilemma"), fork=fork, other=under)
    choice = WrongCard(before, card, right) if card and right else None
    found = min((along((), position, side) for side in sides), key=lambda each: each.decided)
    inquiry = Inquiry(position, contest, found.side, found.tricks, success if card else (), choice)
    with search_budget(glance()):
        cause = inquiry.cause() if found.is_least else next(inquiry.counted(), None)
    return replace(found, cause=cause)


def _deciding(
    tricks: tuple[Trick, ...], contest: Contest, side: Side, hopes: Hand
) -> tuple[int, bool]:
    """The place of the deciding trick, and whether it leaves the bidder stuck on lead."""
    seat = contest.bidder
    spare = sum(trick.won and trick.card not in hopes for trick in tricks)
    for place, trick in enumerate(tricks):
        after, need, rest = trick.after, contest.need(trick.after), tricks[place + 1 :]
        if side == "under":
            spare -= trick.card in hopes and not trick.won
            if spare < 0 or need > len(rest):
                return place, False
        elif len(sure_trumps(after, seat)) > need:
            return place, False
        elif trick.won and all(later.won for later in rest):
            total = after.tricks_won[seat] + len(rest)
            if can_keep(
                after, [s for s in range(after.players) if s != seat], [seat], total, total
            ):
                return place, True
    return len(tricks) - 1, False

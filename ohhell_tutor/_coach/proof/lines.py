"""Lines of best play, and what becomes of each of the bidder's cards in one.

Among cards that the solver finds equally good, each player takes the one that a person would.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from operator import itemgetter

from ..._engine.cards import Card, Hand
from ..._engine.position import Position, mover
from ..._engine.round import Play, winning_play
from ..._solver.searches import search_budget, within
from .card_facts import (
    cards_above,
    choices,
    fate_of,
    goes_ahead,
    height_of,
    is_settled,
    rivals_of,
    table,
)
from .contest import Contest, Side

_FIRST_LAP = 10_000
_OTHER_WAYS = 6
_Length = Callable[[Hand], tuple[int, ...]]
"""The tricks before the one that decides a line, and then whatever breaks a tie."""

_Test = Callable[[Position], bool]


@dataclass(frozen=True, slots=True)
class Fork:
    """A turn at which a keeper has to give up one side of the bid or the other."""

    position: Position
    over: Card
    """After this card the bidder can be forced over."""
    under: Card
    """After this card the bidder can be held under."""


def losing_line(position: Position, contest: Contest, side: Side, length: _Length) -> Hand:
    """Play out a miss that can be forced on this side. The keepers keep it to the least.

    The breakers try a few other ways, and take the one whose story has the least `length`.
    """
    margin = 1
    while not contest.avoids(position, side, margin):
        margin += 1

    def breaking(now: Position) -> bool:
        return not contest.avoids(now, side, margin - 1)

    def played_out(now: Position) -> Hand:
        keeping = partial(contest.avoids, side=side, slack=margin)
        return _played_out(now, contest, side, keeping=keeping, breaking=breaking)

    line, tries = played_out(position), _OTHER_WAYS
    least = length(line)
    for step in range(len(line)):
        if step >= position.players * least[0] or not tries:
            break
        if position.to_move not in contest.keepers:
            for card in _other_ways(position, line[step]):
                if tries and breaking(then := position.after_play(card)):
                    other, tries = (*line[:step], card, *played_out(then)), tries - 1
                    least, line = min((least, line), (length(other), other), key=itemgetter(0))
        position = position.after_play(line[step])
    return line


def _other_ways(position: Position, played: Card) -> list[Card]:
    """The other leads, or one card that changes who is ahead."""
    others = [card for card in choices(position) if card != played]
    if not position.trick:
        return others
    return [c for c in others if goes_ahead(position, c) != goes_ahead(position, played)][:1]


def any_losing_line(position: Position, contest: Contest, side: Side) -> Hand:
    """Play out a miss on this side, of whatever size. On a big deal this is far less work."""
    return _played_out(position, contest, side, breaking=lambda now: not contest.avoids(now, side))


def making_line(position: Position, contest: Contest, side: Side) -> Hand:
    """Play out a bid that can be forced, while the breakers try for a miss on this side."""
    return _played_out(position, contest, side, keeping=contest.holds)


def line_to_fork(position: Position, contest: Contest) -> tuple[Hand, Fork]:
    """Play up to the fork, in a bid that is lost although either side of it could be kept.

    The breakers cannot open a side by themselves, so a keeper's turn comes when every card does.
    """
    line: list[Card] = []
    while True:
        if position.to_move in contest.keepers:
            sides = {
                card: contest.open_sides(position.after_play(card)) for card in choices(position)
            }
            waiting = [card for card in sides if not sides[card]]
            if not waiting:
                break
            card = waiting[0]
        else:
            card = _first(position, contest, "over", lambda now: not contest.holds(now))
        line.append(card)
        position = position.after_play(card)
    opening = {opened: card for card, opened in sides.items()}
    return tuple(line), Fork(position, opening["over",], opening["under",])


def _any(_: Position) -> bool:
    return True


def _played_out(
    position: Position, contest: Contest, side: Side, keeping: _Test = _any, breaking: _Test = _any
) -> Hand:
    line = []
    while not position.is_over:
        is_good = keeping if position.to_move in contest.keepers else breaking
        line.append(_first(position, contest, side, is_good))
        position = position.after_play(line[-1])
    return tuple(line)


def _first(position: Position, contest: Contest, side: Side, is_good: _Test) -> Card:
    """The most natural of the good cards. There is one, so the last needs no search.

    A card that is hard to judge waits for a longer lap, while the others have their turn.
    """
    if len(waiting := natural_order(position, contest, side)) == 1:
        return waiting[0]
    lap = _FIRST_LAP
    with search_budget():
        while True:
            for card in tuple(waiting):
                good = len(waiting) == 1 or within(lap, partial(is_good, position.after_play(card)))
                if good:
                    return card
                if good is not None:
                    waiting.remove(card)
            lap *= 2


def natural_order(position: Position, contest: Contest, side: Side) -> list[Card]:
    """The mover's choices as a player would try them, while a miss on this side is in the air."""
    if len(cards := list(choices(position))) > 1:
        cards.sort(key=partial(_oddness, position, contest, side))
    return cards


def _oddness(position: Position, contest: Contest, side: Side, card: Card) -> tuple[int, int]:
    seat = mover(position)
    height = height_of(position, seat, card)
    gives_tricks = (side == "under") == (seat in contest.keepers)
    if seat == contest.bidder:
        if side == "under":
            fate = fate_of(position, card)
            if fate == "open" and not position.trick:
                # Try for a trick with the card that has the best chance.
                height += 30 * len(cards_above(position, seat, card))
            return ("wins", "open", "loses").index(fate), height
        loses = fate_of(position, card) == "loses"
        return not loses, -height if loses else height
    if not position.trick:
        # Lead towards the bidder's high cards to give a trick, and over them to deny one.
        held = [own for own in position.hands[contest.bidder] if own.suit is card.suit]
        if gives_tricks:
            return not (held and held[0] > card), height
        return card < rivals_of(position, contest.bidder, card)[-1], -height
    ahead = goes_ahead(position, card)
    has_played = any(play.seat == contest.bidder for play in table(position))
    return (ahead if gives_tricks else has_played and not ahead), height


@dataclass(frozen=True, slots=True)
class Trick:
    """One trick of a line, seen from the bidder's seat."""

    own: Play
    """The bidder's card."""
    trick: tuple[Play, ...]
    winner: Play
    turn: Position | None
    """The position as the bidder played, or None if that was before the line began."""
    after: Position
    is_now: bool
    """Whether this trick had begun when the line did."""
    certain: bool
    """Whether the keepers had no choice, up to the end of this trick."""
    settled: bool
    """Whether it had begun, and nobody could change its winner or the bidder's card in it."""

    @property
    def card(self) -> Card:
        """The bidder's card."""
        return self.own.card

    @property
    def lead(self) -> Play:
        """The first card of the trick."""
        return self.trick[0]

    @property
    def won(self) -> bool:
        """Whether the bidder took the trick."""
        return self.winner == self.own

    @property
    def led(self) -> bool:
        """Whether the bidder led to the trick."""
        return self.lead == self.own

    @property
    def followed(self) -> bool:
        """Whether the bidder's card is of the suit led."""
        return self.card.suit is self.lead.card.suit

    @property
    def discarded(self) -> bool:
        """Whether the bidder's card is neither of the suit led nor a trump."""
        return not self.followed and self.card.suit is not self.after.trump

    @property
    def was_ruffed(self) -> bool:
        """Whether the bidder led or followed suit and lost to a trump from another suit."""
        return self.followed and self.winner.card.suit is not self.card.suit

    @property
    def cornered(self) -> bool:
        """Whether no other card could have changed who was ahead."""
        turn = self.turn
        if turn is None or not turn.trick:
            return False
        if self.won:
            return all(goes_ahead(turn, card) for card in turn.legal_cards)
        return len(turn.legal_cards) == 1

    @property
    def is_forced_win(self) -> bool:
        """Whether it is won, and no other card would have made a later player take it."""
        if not (self.turn and self.won and self.cornered):
            return False
        return all(fate_of(self.turn, card) != "loses" for card in self.turn.legal_cards)

    @property
    def ducker(self) -> Play | None:
        """A player who held a higher card of the suit led and played under the bidder's."""
        for play in self.trick[self.trick.index(self.own) if self.is_now else 1 :]:
            kept = (card for card in self.after.hands[play.seat] if card.suit is self.card.suit)
            if self.followed and play != self.own and any(card > self.card for card in kept):
                return play
        return None


def tricks_in(start: Position, line: Hand, contest: Contest, skip: int = 0) -> tuple[Trick, ...]:
    """Follow a line trick by trick. Its first `skip` cards are given, and are nobody's choice."""
    moments: list[Trick] = []
    position = given = start
    turn = None
    certain = True
    for index, card in enumerate(line):
        seat = mover(position)
        if certain and index >= skip and seat in contest.keepers:
            certain = len(choices(position)) == 1
        if seat == contest.bidder:
            turn = position
        trick = (*table(position), Play(seat, card))
        position = position.after_play(card)
        if index < skip:
            given = position
        if len(trick) == position.players:
            own = next(play for play in trick if play.seat == contest.bidder)
            is_now = not moments and bool(skip or start.trick)
            winner = winning_play(trick, position.trump)
            settled = is_now and (not given.trick or is_settled(given, winner, own))
            moments.append(Trick(own, trick, winner, turn, position, is_now, certain, settled))
    return tuple(moments)

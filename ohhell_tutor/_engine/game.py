"""A whole game: its shuffles, its rounds, its dealers and its score.

A saved game holds its seed in place of its cards, so the shuffle and the deal may never change.
That is why they rest on SHA-256, and not on a library's random numbers, which can.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from hashlib import sha256

from .cards import Choice, Hand
from .deal_checks import check_cards
from .errors import OhHellError
from .notation import parse_number, parse_trump
from .position import Position, after_choice, before_bidding
from .rules import Rules, check_players
from .scoring import whole_if_possible

_TRUMPS = {"rotating": ("spades", "diamonds", "clubs", "hearts"), "spades": ("spades",)}


def lot(*labels: int | str) -> int:
    """A 256-bit number that looks random, and is always the same for the same labels."""
    return int.from_bytes(sha256("/".join(map(str, labels)).encode()).digest(), "big")


def shuffled(rules: Rules, seed: int, number: int) -> Hand:
    """The deck for a round, numbered from 1. Each card draws a lot, and the lowest lies on top."""
    start = f"{seed}/{number}/"  # The order of `lot(seed, number, card.code)`, in half the time.
    return tuple(sorted(rules.deck, key=lambda card: sha256((start + card.code).encode()).digest()))


def deal(rules: Rules, players: int, cards: int, seed: int, number: int) -> Position:
    """Deal a round, numbered from 1: each seat takes its cards from the top, and one is turned."""
    deck = shuffled(rules, seed, number)
    hands = tuple(tuple(sorted(deck[seat * cards : (seat + 1) * cards])) for seat in range(players))
    place = players * cards - (rules.trump == "dealer_card")
    turned = deck[place] if rules.trump in ("turned", "dealer_card") and place < len(deck) else None
    trumps = rules.trump if isinstance(rules.trump, tuple) else _TRUMPS.get(rules.trump, (None,))
    trump = turned.suit if turned else parse_trump(trumps[(number - 1) % len(trumps)])
    return before_bidding(hands, trump, turned, None, rules)


@dataclass(frozen=True, slots=True)
class GameSoFar:
    """A game so far. It never changes: a bid, a card or a new deal gives a new game.

    A player keeps one *place* for the whole game, counted clockwise from 0. Their *seat* counts
    from the dealer's left, and so changes as the deal moves round. Rounds are indexed from 0.

    >>> game = GameSoFar.start(Rules(max_cards=2), players=3, seed=1)
    >>> game.schedule, game.now.cards, game.totals()
    ((1, 2, 1), 1, (0, 0, 0))
    """

    rules: Rules
    seed: int
    schedule: tuple[int, ...]
    rounds: tuple[Position, ...]
    """Every round dealt so far. All but the last are over."""
    first_dealer: int | None = None
    """A place. With None, the seed chooses."""

    @classmethod
    def start(cls, rules: Rules, players: int, seed: int, cards: int | None = None) -> GameSoFar:
        """Deal the first round. With `cards`, the game is one round of that many, for points."""
        players, seed = check_players(players), parse_number(seed, "a seed")
        schedule = rules.schedule(players)
        if cards is not None:
            schedule = (check_cards(rules, cards, players),)
        first = deal(rules, players, schedule[0], seed, 1)
        if cards is None:
            first = replace(first, totals=(0,) * players, rounds_to_come=schedule[1:])
        return cls(rules, seed, schedule, (first,))

    @classmethod
    def prepared(cls, position: Position, seed: int, first_seat: int) -> GameSoFar:
        """One round, from where this position stands. Place 0 sits in `first_seat`."""
        dealer = position.players - 1 - first_seat
        return cls(position.rules, seed, (position.cards,), (position,), dealer)

    @property
    def is_whole(self) -> bool:
        """Whether it follows the rules' own rounds, and is not one round on its own."""
        return self.first_dealer is None and self.schedule == self.rules.schedule(self.players)

    @property
    def now(self) -> Position:
        """The round on the table."""
        return self.rounds[-1]

    @property
    def index(self) -> int:
        """Which round is on the table."""
        return len(self.rounds) - 1

    @property
    def players(self) -> int:
        """The number of players."""
        return self.now.players

    @property
    def is_over(self) -> bool:
        """Whether the last trick of the last round has been played."""
        return self.now.is_over and len(self.rounds) == len(self.schedule)

    @property
    def to_move(self) -> int | None:
        """The place whose turn it is, or None between rounds and at the end."""
        seat = self.now.to_move
        return None if seat is None else self.places(self.index)[seat]

    def places(self, index: int) -> tuple[int, ...]:
        """Who has each seat in a round. The last of them deals."""
        dealer = lot(self.seed, "dealer") if self.first_dealer is None else self.first_dealer
        dealer += index if self.rules.dealer == "rotates" else 0
        players = self.players
        return tuple((dealer + 1 + seat) % players for seat in range(players))

    def seat(self, place: int, index: int) -> int:
        """A player's seat in a round."""
        return self.places(index).index(place)

    def after(self, choice: Choice) -> GameSoFar:
        """The game once the next player has made this bid or played this card."""
        return replace(self, rounds=(*self.rounds[:-1], after_choice(self.now, choice)))

    def next_round(self) -> GameSoFar:
        """Deal again."""
        if not self.now.is_over:
            raise OhHellError("This round must be played out before the next is dealt.")
        if self.is_over:
            raise OhHellError("The game is over: its last round has been played.")
        dealt, by_place = len(self.rounds), self.totals()
        fresh = deal(self.rules, self.players, self.schedule[dealt], self.seed, dealt + 1)
        totals = tuple(by_place[place] for place in self.places(dealt))
        fresh = replace(fresh, totals=totals, rounds_to_come=self.schedule[dealt + 1 :])
        return replace(self, rounds=(*self.rounds, fresh))

    def points(self, index: int) -> tuple[float, ...]:
        """What each place scored in a round. Nobody scores until it is over."""
        played = self.rounds[index]
        scores = played.scores if played.is_over else (0,) * self.players
        places = self.places(index)
        return tuple(scores[places.index(place)] for place in range(len(places)))

    def totals(self, rounds: int | None = None) -> tuple[float, ...]:
        """Each place's score so far, or after this many rounds."""
        by_place = zip(*map(self.points, range(rounds or len(self.rounds))), strict=True)
        return tuple(whole_if_possible(sum(points)) for points in by_place)

    def leaders(self) -> tuple[int, ...]:
        """The places with the highest total. Once the game is over, they share the win."""
        totals = self.totals()
        return tuple(place for place, total in enumerate(totals) if total == max(totals))

"""Bots at play: one round, or a match on the same deals from every seat, with its margins."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from html import escape
from importlib import import_module
from math import inf
from pickle import PicklingError, loads
from typing import Any, NamedTuple

from .._coach.bots import PlayerLike, SeatedBot
from .._coach.margins import Estimate, estimate_of
from .._engine import game
from .._engine.card_pictures import grid_html
from .._engine.errors import OhHellError, placed, quoted
from .._engine.notation import parse_list, parse_number
from .._engine.position import Position
from .._engine.round import playable
from .._engine.rules import Rules, check_players, read_rules
from .._text.words import counted, in_columns, listed

RulesLike = Rules | str | Mapping[str, Any] | None
_MARGINS = "Margins hold about 19 times in 20. A gap within its margin may be luck."
MOST_DEALS = 1_000_000
_BATCHES, _LARGEST_BATCH = 40, 100


def deal(players: int = 4, cards: int = 5, seed: int = 1, rules: RulesLike = None) -> Position:
    """Shuffle and deal a round. The same seed always gives the same cards.

    >>> [len(hand) for hand in deal(players=3, cards=2).hands]
    [2, 2, 2]
    """
    players, rules = check_players(players), read_rules(rules)
    cards, seed = game.check_cards(rules, cards, players), parse_number(seed, "a seed")
    return game.deal(rules, players, cards, seed, 1)


def play_round(position: Position, players: Iterable[PlayerLike], seed: int = 0) -> Position:
    """Play a round to its end, with one player for each seat.

    A player is a level's name, a function from a `View` to a choice, or anything with
    `.choose(view)`. It is asked only when there is more than one legal choice.

    >>> play_round(deal(players=3), ["club", "beginner", "club"]).is_over
    True
    """
    if not isinstance(position, Position):
        raise OhHellError(f"{quoted(position)} is not a position. Get one from oh.deal().")
    seed = parse_number(seed, "a seed")
    seats = parse_list(players, 'a list with a player for each seat, like ["club", "club", mine]')
    if len(seats) != position.players:
        raise OhHellError(
            f"This deal has {position.players} hands, and needs as many players, not {len(seats)}."
        )
    bots = [SeatedBot.of(player, seed) for player in seats]
    with generators_restored():
        seed_generators(seed)
        return played_by(bots, position, f"with seed {seed}")


def played_by(bots: Sequence[SeatedBot], now: Position, occasion: str) -> Position:
    """The end of the round."""
    while (seat := now.to_move) is not None and (bids := now.legal_bids):
        now = now.after_bid(bots[seat].choose(now, bids, occasion))
    while (seat := now.to_move) is not None:
        hand = now.hands[seat]
        cards = playable(now, hand, now.trick) if hand[1:] else hand
        now = now.after_play(bots[seat].choose(now, cards, occasion))
    return now


def seed_generators(seed: int) -> None:
    """Make a bot that uses `random` or `numpy.random` repeat itself."""
    random.seed(seed)
    if "numpy" in sys.modules:
        import_module("numpy.random").seed(seed % 2**32)


@contextmanager
def generators_restored() -> Iterator[None]:
    """Leave the notebook's own random numbers as they were."""
    numpy = import_module("numpy.random") if "numpy" in sys.modules else None
    ours, theirs = random.getstate(), numpy and numpy.get_state()
    try:
        yield
    finally:
        random.setstate(ours)
        if numpy:
            numpy.set_state(theirs)


class MatchRow(NamedTuple):
    """One seat in one round."""

    deal: int
    replay: int
    seat: int
    entrant: str
    bid: int
    won: int
    made: bool
    points: float


@dataclass(frozen=True, repr=False)
class MatchResult:
    """Get one from `match`. Every margin takes the deal as its unit, since replays share luck."""

    entrants: tuple[str, ...]
    players: int
    cards: int
    rows: tuple[MatchRow, ...]
    """`pandas.DataFrame(result.rows)` makes a table of them."""
    _stake: float
    """The points between making a bid of 1 and missing it."""

    @cached_property
    def points(self) -> dict[str, Estimate]:
        """Each entrant's points a round."""
        return {name: estimate_of(means, self._stake) for name, means in self._points.items()}

    @cached_property
    def made(self) -> dict[str, Estimate]:
        """The share of its bids that each entrant made."""
        return {name: _share(means) for name, means in self._by_deal("made").items()}

    def gap(self, first: str, second: str) -> Estimate:
        """By how many points a round the first leads the second, on the same cards."""
        for name in (first, second):
            if name not in self.entrants:
                known = listed(map(quoted, self.entrants), "or")
                raise OhHellError(f"{quoted(name)} was not in this match. Choose {known}.")
        pairs = zip(self._points[first], self._points[second], strict=True)
        return estimate_of([one - other for one, other in pairs], self._stake * (first != second))

    @cached_property
    def _points(self) -> dict[str, list[float]]:
        return self._by_deal("points")

    def _by_deal(self, column: str) -> dict[str, list[float]]:
        sums: dict[str, defaultdict[int, float]] = {n: defaultdict(float) for n in self.entrants}
        for row in self.rows:
            sums[row.entrant][row.deal] += getattr(row, column)
        return {name: [total / self.players for total in sums[name].values()] for name in sums}

    def _table(self) -> tuple[str, list[list[str]]]:
        """The heading, and the rows with the leader first."""
        ranked = sorted(self.entrants, key=lambda name: -self.points[name].mean)
        rows = [["Entrant", "Points a round", "Bids made, %", "Behind the leader"]]
        for name in ranked:
            made = "{:.1f} ± {:.1f}".format(*(100 * each for each in self.made[name]))
            behind = "" if name == ranked[0] else str(self.gap(ranked[0], name))
            rows.append([name, str(self.points[name]), made, behind])
        deals = counted(self.rows[-1].deal + 1, "deal")
        return f"{deals}: {self.players} players, {counted(self.cards, 'card')} each", rows

    def __repr__(self) -> str:
        heading, rows = self._table()
        return "\n".join([heading, *in_columns(rows), _MARGINS])

    def _repr_html_(self) -> str:
        heading, rows = self._table()
        bars = _error_bars({row[0]: self.points[row[0]] for row in rows[1:]})
        return grid_html(heading, rows, _MARGINS, picture=bars)


def _share(values: Sequence[float]) -> Estimate:
    mean, margin = estimate_of(values, stake=1)
    return Estimate(mean, min(margin, max(mean, 1 - mean)))


def _error_bars(points: dict[str, Estimate]) -> str:
    """A dot for each mean, on a line that spans its margin."""
    spans = {name: (m - e, m + e) if e < inf else (m, m) for name, (m, e) in points.items()}
    low, high = min(min(spans.values())), max(end for _, end in spans.values())

    def at(value: float) -> str:
        return f"{100 * (value - low) / (high - low) if high > low else 50:.1f}%"

    rows = "".join(
        f'<div style="overflow-wrap:anywhere">{escape(name)}</div>'
        '<svg width="100%" height="20" style="overflow:visible" stroke="#3584e4" fill="#3584e4">'
        f'<line x1="{at(start)}" x2="{at(end)}" y1="10" y2="10" stroke-width="2"/>'
        + "".join(f'<line x1="{at(x)}" x2="{at(x)}" y1="4" y2="16"/>' for x in (start, end))
        + f'<circle cx="{at(points[name].mean)}" cy="10" r="4"/></svg>'
        for name, (start, end) in spans.items()
    )
    return (
        '<div role="img" aria-label="Points a round, with error bars" style="display:grid;'
        'grid-template-columns:fit-content(40%) 1fr;gap:.2em 1em;max-width:34em;margin:.5em">'
        f'{rows}<div></div><div style="display:flex;justify-content:space-between;'
        f'border-top:1px solid"><span>{low:z.1f}</span>points a round<span>{high:z.1f}</span>'
        "</div></div>"
    )


def match(
    entrants: Mapping[str, PlayerLike],
    players: int = 4,
    cards: int = 5,
    deals: int = 500,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int = 1,
) -> MatchResult:
    """Measure some players, given by name, against each other.

    They fill the seats in turn, and each deal is replayed until each has had every seat once.
    With more entrants than seats, they take turns to sit out. `jobs` is the number of processes,
    or -1 for every core, and does not change the result.

    >>> result = match({"club": "club", "beginner": "beginner"}, cards=2, deals=10)
    >>> len(result.rows)
    80
    """
    from joblib import Parallel, delayed, effective_n_jobs
    from tqdm.auto import tqdm

    players, seed = check_players(players), parse_number(seed, "a seed")
    rules = read_rules(rules)
    cards, bots = game.check_cards(rules, cards, players), _seated(entrants, seed)
    deals, jobs = parse_number(deals, "a number of deals"), parse_number(jobs, "a number of jobs")
    if not 1 <= deals <= MOST_DEALS:
        raise OhHellError(f"A match has from 1 to {MOST_DEALS:,} deals, not {deals}.")
    if jobs < 1 and jobs != -1:
        raise OhHellError(f"jobs is 1 or more, or -1 for every core, not {jobs}.")
    fixture = _Fixture(bots, rules, players, cards, seed)
    size = min(deals // _BATCHES + 1, _LARGEST_BATCH)
    batches = [range(deals)[start : start + size] for start in range(0, deals, size)]
    # Work goes out in waves, so that the bar moves and a fault stops it. Not every backend
    # of joblib can give results one by one.
    wave = 2 * effective_n_jobs(jobs)
    rows: list[MatchRow] = []
    bar = tqdm(total=deals, unit=" deals", leave=False, disable=None, delay=0.5)
    try:
        with bar, Parallel(jobs, batch_size=1) as together:
            for start in range(0, len(batches), wave):
                sent = batches[start : start + wave]
                for outcome in together(map(delayed(fixture.played), sent)):
                    if isinstance(outcome, str):
                        raise OhHellError(outcome)
                    rows += map(MatchRow._make, outcome)
                bar.update(sum(map(len, sent)))
    except PicklingError:
        raise OhHellError(
            "A bot uses something that cannot be sent to another process, such as an open file or "
            "a widget. Take that out of the bot, or use jobs=1."
        ) from None
    stake = fixture.rules.score(1, 1, cards) - fixture.rules.score(1, 0, cards)
    return MatchResult(tuple(bot.name for bot in bots), players, cards, tuple(rows), stake)


@dataclass(frozen=True, slots=True)
class _Fixture:
    """All that another process needs."""

    bots: tuple[SeatedBot, ...]
    rules: Rules
    players: int
    cards: int
    seed: int

    def __reduce__(self) -> tuple[object, ...]:
        from .pickling import packed

        return _unpacked, (packed((self.bots, self.rules, self.players, self.cards, self.seed)),)

    def played(self, numbers: range) -> list[tuple[object, ...]] | str:
        """These deals' rows, or a bot's fault. Raised, it would bring a traceback with it."""
        try:
            with generators_restored():
                return [row for number in numbers for row in self._rows(number)]
        except OhHellError as error:
            return str(error)

    def _rows(self, number: int) -> list[tuple[object, ...]]:
        own_seed = self.seed * MOST_DEALS + number
        start = game.deal(self.rules, self.players, self.cards, own_seed, 1)
        occasion = f"in deal {number} of the match with seed {self.seed}"
        seed_generators(own_seed)
        order = list(self.bots)
        if len(order) > 2:  # Or each would always have the same neighbours.
            order.sort(key=lambda bot: game.lot(own_seed, self.bots.index(bot)))
        rows: list[tuple[object, ...]] = []
        for replay in range(len(order)):
            bots = [order[(seat + replay) % len(order)] for seat in range(self.players)]
            done = played_by(bots, start, occasion)
            seats = zip(bots, done.bids, done.tricks_won, done.scores, strict=True)
            for seat, (bot, bid, won, points) in enumerate(seats):
                rows.append((number, replay, seat, bot.name, bid, won, bid == won, points))
        return rows


def _unpacked(parcel: bytes) -> _Fixture:
    return _Fixture(*loads(parcel))


def _seated(entrants: object, seed: int) -> tuple[SeatedBot, ...]:
    if not isinstance(entrants, Mapping) or not entrants:
        raise OhHellError(
            f'Name the entrants, as in {{"mine": mine, "club": "club"}}, not {quoted(entrants)}.'
        )
    bots = []
    for name, player in entrants.items():
        if not isinstance(name, str) or not name:
            raise OhHellError(f"An entrant's name is text, not {quoted(name)}.")
        with placed(f"The entrant {quoted(name)}"):
            bots.append(SeatedBot.of(player, seed, name))
    return tuple(bots)

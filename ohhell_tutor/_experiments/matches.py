"""A match between bots: the same deals from every seat, on any number of cores."""

from collections.abc import Mapping
from dataclasses import dataclass
from pickle import PicklingError, loads

from .._coach.bots import PlayerLike, SeatedBot
from .._engine import game
from .._engine.errors import OhHellError, placed, quoted
from .._engine.notation import parse_number
from .._engine.rules import Rules, check_players, read_rules
from .match_result import MatchResult, MatchRow
from .rounds import RulesLike, generators_restored, played_by, seed_generators

MOST_DEALS = 1_000_000
_BATCHES, _LARGEST_BATCH = 40, 100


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

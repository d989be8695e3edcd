"""A match: the same deals or games from every seat, on any number of cores."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import product
from numbers import Real
from pickle import PicklingError, loads
from typing import Any, TypeVar

from .._coach.bots import Bot, PlayerLike, SeatedBot
from .._engine import game
from .._engine.cards import Choice
from .._engine.deal_checks import check_cards
from .._engine.errors import OhHellError, placed, quoted
from .._engine.notation import parse_list, parse_number
from .._engine.position import Position, mover
from .._engine.rules import Rules, check_players, read_rules
from .._engine.scoring import whole_if_possible
from .._text.words import counted
from .match_results import Faults, GameRow, MatchResult, MatchRow, Replay
from .rounds import RulesLike, generators_restored, played_by, seed_generators

MOST_DEALS = 1_000_000
_MOST_SECONDS = 3600
_BATCHES, _LARGEST_BATCH = 40, 100
_STAND_IN = SeatedBot.of(Bot("beginner"), 0)
_Choice = TypeVar("_Choice", bound=Choice)


def match(
    entrants: Mapping[str, PlayerLike],
    players: int = 4,
    cards: int = 5,
    deals: int | Iterable[Position] = 500,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int = 1,
    *,
    games: int | None = None,
    forfeit: bool = False,
    seconds: float | None = None,
) -> MatchResult:
    """Measure some players, given by name, against each other.

    They fill the seats in turn, and each deal is replayed until each has had every seat once.
    With more entrants than seats, they take turns to sit out. `jobs` is the number of processes,
    or -1 for every core, and does not change the result.

    `deals` is a number, or positions, which bring their own table and rules. `games` plays whole
    games instead. With `forfeit`, a bot's fault costs it the round and does not stop the match.
    With `seconds`, a limit for each choice, every bot runs in a process of its own.

    >>> result = match({"club": "club", "beginner": "beginner"}, cards=2, deals=10)
    >>> len(result.rows), len(result.rounds)
    (80, 20)
    """
    programme = programme_of(players, cards, deals, games, rules)
    return played_match(entrants, programme, seed, jobs, forfeit, seconds)


def played_match(
    entrants: Mapping[str, PlayerLike],
    programme: "_Programme",
    seed: int,
    jobs: int,
    forfeit: bool,
    seconds: float | None,
    always_shown: bool = False,
) -> MatchResult:
    """Play it. Progress is shown on a terminal or in a notebook, or else only if `always_shown`."""
    from joblib import Parallel, delayed, effective_n_jobs
    from tqdm.auto import tqdm

    seed, jobs = parse_number(seed, "a seed"), parse_number(jobs, "a number of jobs")
    if jobs < 1 and jobs != -1:
        raise OhHellError(f"jobs is 1 or more, or -1 for every core, not {jobs}.")
    if not isinstance(forfeit, bool):
        raise OhHellError(f"forfeit is True or False, not {quoted(forfeit)}.")
    seconds = None if seconds is None else _read_seconds(seconds)
    bots, count, sheet = _seated(entrants, seed), programme.count, _Sheet()
    size = min(count // _BATCHES + 1, _LARGEST_BATCH)
    batches = [range(count)[start : start + size] for start in range(0, count, size)]
    shown: dict[str, Any] = {} if always_shown else {"disable": None, "delay": 0.5}
    try:
        with ExitStack() as stack:
            bar = tqdm(total=count, unit=f" {programme.unit}s", leave=False, **shown)
            stack.enter_context(bar)
            # Work goes out in waves, a batch to each bench of bots, so that the bar moves and a
            # fault stops it. Not every backend of joblib can give results one by one.
            if seconds is None:
                benches, backend = [bots] * 2 * effective_n_jobs(jobs), None
            else:
                from .timed_bots import on_the_clock

                jobs, backend = min(effective_n_jobs(jobs), len(batches)), "threading"
                stack.enter_context(generators_restored())
                clock = on_the_clock(bots, programme.players, seconds, jobs)
                benches = stack.enter_context(clock)
            together = stack.enter_context(Parallel(jobs, backend=backend, batch_size=1))
            for start in range(0, len(batches), len(benches)):
                fixtures = [
                    _Fixture(bench, programme.part(numbers), seed, forfeit, numbers)
                    for bench, numbers in zip(benches, batches[start:], strict=False)
                ]
                for outcome in together(delayed(each.played)() for each in fixtures):
                    if isinstance(outcome, str):
                        raise OhHellError(outcome)
                    sheet.add(outcome)
                bar.update(sum(len(each.numbers) for each in fixtures))
    except PicklingError:
        raise OhHellError(
            "A bot uses something that cannot be sent to another process, such as an open file or "
            "a widget. Take that out of the bot, or use jobs=1 and no seconds."
        ) from None
    row_type: Any = GameRow if programme.unit == "game" else MatchRow
    rows = tuple(map(row_type._make, sheet.rows))
    names, replays = tuple(bot.name for bot in bots), tuple(sheet.replays)
    stake = programme.rules.score(1, 1, programme.sizes[0]) - programme.rules.score(
        1, 0, programme.sizes[0]
    )
    return MatchResult(names, programme.players, rows, sheet.faults, replays, str(programme), stake)


@dataclass(frozen=True, slots=True)
class _Programme:
    """What a match is played on: so many deals, or so many games."""

    count: int
    unit: str
    rules: Rules
    players: int
    sizes: tuple[int, ...]
    """A game's hand sizes in order, or those that the deals have."""
    given: Mapping[int, Position] = field(default_factory=dict)

    def part(self, numbers: range) -> "_Programme":
        """With no more of the given deals than a batch needs."""
        return replace(self, given={n: self.given[n] for n in numbers if n in self.given})

    def rounds(self, number: int, seed: int) -> list[tuple[Position, Sequence[int]]]:
        """The start of each round of one deal or game, and who has each seat in it."""
        rules, players = self.rules, self.players
        if self.unit == "deal":
            start = self.given.get(number) or game.deal(rules, players, self.sizes[0], seed, 1)
            return [(start, range(players))]
        whole = game.GameSoFar.start(rules, players, seed)
        return [
            (game.deal(rules, players, cards, seed, index + 1), whole.places(index))
            for index, cards in enumerate(self.sizes)
        ]

    def __str__(self) -> str:
        least, most = min(self.sizes), max(self.sizes)
        cards = f"{least} to " * (least < most) + counted(most, "card")
        return f"{counted(self.count, self.unit)}: {self.players} players, {cards} each"


def programme_of(
    players: int, cards: int, deals: object, games: int | None, rules: RulesLike
) -> _Programme:
    """Read what `match` is told to play."""
    players, house = check_players(players), read_rules(rules)
    if isinstance(deals, Position | Iterable) and not isinstance(deals, str):
        if games is not None:
            raise OhHellError("Whole games deal their own cards. Give deals or games, not both.")
        given = parse_list(deals, "a list of deals, like [oh.deal(seed=1), oh.deal(seed=2)]")
        return _given(given, None if rules is None else house)
    if games is not None:
        return _Programme(_count(games, "game"), "game", house, players, house.schedule(players))
    sizes = (check_cards(house, cards, players),)
    return _Programme(_count(deals, "deal"), "deal", house, players, sizes)


def _given(deals: list[Any], rules: Rules | None) -> _Programme:
    count = _count(len(deals), "deal")
    for number, each in enumerate(deals):
        with placed(f"deals[{number}]"):
            if not isinstance(each, Position):
                raise OhHellError(f"{quoted(each)} is not a position. Get one from oh.deal().")
            if each.is_over:
                raise OhHellError("This round is over. Give one that has cards left to play.")
            if each.players != deals[0].players:
                raise OhHellError(
                    f"It has {each.players} hands, and the first has {deals[0].players}. "
                    "Play a match for each size of table."
                )
            if rules not in (None, each.rules):
                raise OhHellError("A deal keeps its own rules. Give these rules to oh.deal().")
    sizes = tuple({each.cards for each in deals})
    return _Programme(
        count, "deal", deals[0].rules, deals[0].players, sizes, dict(enumerate(deals))
    )


def _count(typed: object, unit: str) -> int:
    if not 1 <= (count := parse_number(typed, f"a number of {unit}s")) <= MOST_DEALS:
        raise OhHellError(f"A match has from 1 to {MOST_DEALS:,} {unit}s, not {count}.")
    return count


def _read_seconds(typed: Any) -> float:
    if (
        isinstance(typed, bool)
        or not isinstance(typed, Real)
        or not 0 < float(typed) <= _MOST_SECONDS
    ):
        raise OhHellError(f"seconds is above 0, and at most {_MOST_SECONDS}, not {quoted(typed)}.")
    return whole_if_possible(float(typed))


@dataclass(slots=True)
class _Sheet:
    """What has been played so far."""

    rows: list[tuple[object, ...]] = field(default_factory=list)
    replays: list[Replay] = field(default_factory=list)
    faults: dict[str, Faults] = field(default_factory=dict)

    def add(self, later: "_Sheet") -> None:
        self.rows += later.rows
        self.replays += later.replays
        for name, faults in later.faults.items():
            self.blame(name, faults)

    def blame(self, name: str, faults: Faults) -> None:
        first = self.faults.get(name)
        self.faults[name] = replace(first, count=first.count + faults.count) if first else faults


@dataclass(slots=True)
class _Covered:
    """One seat in one round, which the stand-in finishes after a fault."""

    bot: SeatedBot
    fault: Faults | None = None

    @classmethod
    def of(cls, bot: SeatedBot) -> "_Covered":
        why = bot.why_out()
        return cls(bot, Faults(1, f"The bot {quoted(bot.name)} {why}.", None) if why else None)

    def choose(self, now: Position, legal: Sequence[_Choice], occasion: str) -> _Choice:
        if not self.fault:
            try:
                return self.bot.choose(now, legal, occasion)
            except OhHellError as error:
                self.fault = Faults(1, str(error), now.view(mover(now)))
        return _STAND_IN.choose(now, legal, occasion)


@dataclass(frozen=True, slots=True)
class _Fixture:
    """A batch of a match: all that another process needs."""

    bots: tuple[SeatedBot, ...]
    programme: _Programme
    seed: int
    forfeit: bool
    numbers: range

    def __reduce__(self) -> tuple[object, ...]:
        from .pickling import packed

        parts = self.bots, self.programme, self.seed, self.forfeit, self.numbers
        return _unpacked, (packed(parts),)

    def played(self) -> _Sheet | str:
        """These deals' sheet, or a bot's fault. Raised, it would bring a traceback with it."""
        sheet = _Sheet()
        try:
            with generators_restored():
                for number in self.numbers:
                    self._play(number, sheet)
        except OhHellError as error:
            return str(error)
        return sheet

    def _play(self, number: int, sheet: _Sheet) -> None:
        """One deal or game, until each entrant has had every place."""
        programme, own_seed = self.programme, self.seed * MOST_DEALS + number
        rounds = programme.rounds(number, own_seed)
        occasion = f"in {programme.unit} {number} of the match with seed {self.seed}"
        dice = game.lot(
            own_seed, "bots"
        )  # The deal's own seed could be read back from a generator.
        seed_generators(dice)
        order = list(range(len(self.bots)))
        if len(order) > 2:  # Or each would always have the same neighbours.
            order.sort(key=lambda index: game.lot(own_seed, index))
        for replay in range(len(order)):
            table = [self.bots[order[(p + replay) % len(order)]] for p in range(programme.players)]
            table = [bot.at(place, dice) for place, bot in enumerate(table)]
            totals = [0.0] * programme.players
            for index, (start, places) in enumerate(rounds):
                if programme.unit == "game":
                    so_far = tuple(whole_if_possible(totals[place]) for place in places)
                    start = replace(
                        start, totals=so_far, rounds_to_come=programme.sizes[index + 1 :]
                    )
                results = self._round([table[place] for place in places], start, occasion, sheet)
                for seat, (place, result) in enumerate(zip(places, results, strict=True)):
                    row = (number * len(rounds) + index, replay, seat, *result)
                    sheet.rows.append((*row, number, place) if programme.unit == "game" else row)
                    totals[place] += result[-1]

    def _round(
        self, bots: list[SeatedBot], start: Position, occasion: str, sheet: _Sheet
    ) -> list[tuple[str, int, int, bool, float]]:
        """Each seat's entrant, bid, tricks, whether it made the bid, and its points."""
        covered = list(map(_Covered.of, bots)) if self.forfeit else []
        done = played_by(covered or bots, start, occasion)
        cards = bytes([card.index for _, card in done.plays[len(start.plays) :]])
        sheet.replays.append((start, done.bids, cards))
        seats = zip(bots, done.bids, done.tricks_won, done.scores, strict=True)
        results = [(bot.name, bid, won, bid == won, points) for bot, bid, won, points in seats]
        for seat, each in enumerate(covered):
            if each.fault:
                sheet.blame(each.bot.name, each.fault)
                results[seat] = (*results[seat][:3], False, _lowest_score(done.rules, done.cards))
        return results


@cache
def _lowest_score(rules: Rules, cards: int) -> float:
    return min(rules.score(bid, won, cards) for bid, won in product(range(cards + 1), repeat=2))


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

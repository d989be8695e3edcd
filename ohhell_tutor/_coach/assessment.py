"""Assess a player over many rounds: the points given up, their level, and their leaks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import comb, exp, fsum, hypot, inf, sqrt
from typing import NamedTuple

from .._engine.card_pictures import grid_html, titled_html
from .._engine.columns import columns
from .._engine.errors import OhHellError, placed, quoted
from .._engine.notation import parse_number
from .._engine.position import Position, check_seat
from .._engine.view import View
from .._text.words import counted, in_points
from .advice import reason_with
from .estimate.outlook import TRIVIAL
from .gaps import GradedRound, graded_at, graded_round
from .margins import Estimate, estimate_of
from .review import GradedChoice, choice_in_words, moments_of
from .wording.leaks import CIRCUMSTANCES, KINDS

RECENT = 100
"""The dashboard judges a learner by no more rounds than this."""
FOR_A_LEVEL = 25
SMALLEST_LEAK = 0.2
BOTS = {"club": (0.07, 1.182, -0.65), "beginner": (0.071, 1.731, 0.582)}
"""A bot gives up a * (cards + 3)**b * (players / 4)**c. `benchmarks/assessment.py` fits these."""

_SLIP = 2.0
"""The cost of a usual mistake. A few clean rounds do not show that a player makes none."""
_CLEAR = 1.0
"""A slip that costs this much is far outside the noise of the coach's samples."""
_SLIGHT = 0.25
"""Noise often costs this much, but it gains as much just as often."""
_NOISE = 1.75
"""Nearly three standard errors of a round's cost, where the coach would have chosen otherwise."""
_RECURRING = 0.5
"""Nearly one such error: what the other rounds must still show, without the dearest."""
_ABOUT_A_LEAK = 0.15
"""More than this rounds to `SMALLEST_LEAK`. Rare slips are often undercounted in so few rounds."""
_FLUKE = 0.025
"""A clean spell closes a leak only if luck would bring it less often than this."""
_GATHERED = 2.3
"""The standard errors that name a circumstance. It is the best of several, so two will not do."""
_SPELL = 10
"""The fewest rounds that can show a change."""
_MOST_EXAMPLES = 5


class Slip(NamedTuple):
    """Where to find one example of a leak."""

    points: float
    round: str
    step: int


@columns("kind", "cost")
@dataclass(frozen=True, slots=True, repr=False)
class Leak:
    """One kind of mistake that a player keeps making."""

    kind: str
    cost: Estimate
    """In points a round. Where a few dear slips make it up, it may be higher than its margin."""
    circumstance: str
    """Where most of the cost lies, or "" if nowhere in particular."""
    slips: tuple[Slip, ...]
    """The dearest few, worst first."""
    since: Estimate | None = None
    """For a leak that has closed, what it has cost since."""
    examples: tuple[tuple[View, GradedChoice], ...] = ()
    """The same slips in full. Only `assess` has the rounds to fill them in."""

    @property
    def lesson(self) -> str:
        """The number of the lesson that cures it, as an address has it."""
        return CIRCUMSTANCES.get(self.circumstance, ("", ""))[1] or KINDS[self.kind].lesson

    @property
    def themes(self) -> tuple[str, ...]:
        """Those of the hidden-hand puzzles that practise it."""
        return KINDS[self.kind].themes

    @property
    def sentence(self) -> str:
        """The leak and its cost, in words."""
        kind, cost = KINDS[self.kind], f"{in_points(self.cost.mean)} points a round"
        if self.since:
            now = in_points(max(self.since.mean, 0))
            return f"{kind.name}: this leak has closed. It cost {cost}, and now costs {now}."
        where = f", mostly {CIRCUMSTANCES[self.circumstance][0]}" if self.circumstance else ""
        return f"{kind.habit}{where}: {cost}."

    def __repr__(self) -> str:
        return self.sentence

    def _repr_html_(self) -> str:
        view, worst = self.examples[0]
        why = f"Here you chose {choice_in_words(worst.choice)}. {reason_with(worst.chosen, None)}"
        return titled_html(self.sentence, why, view._repr_html_())


@columns("loss", "level", "trend")
@dataclass(frozen=True, slots=True, repr=False)
class Assessment:
    """A player, judged by their choices alone. Get one from `assess`."""

    losses: tuple[float, ...]
    """The points given up in each round, oldest first."""
    in_bids: float
    """How much of the average loss lies in the bidding."""
    bots: Mapping[str, float]
    """What the club and beginner bots give up in a round, at the same tables."""
    leaks: tuple[Leak, ...]
    """Worst first, and only those beyond noise."""
    closed: tuple[Leak, ...]

    @property
    def rounds(self) -> int:
        """How many rounds were counted."""
        return len(self.losses)

    @property
    def loss(self) -> Estimate:
        """The points given up in a round. Under two rounds, its margin is infinite."""
        return _average(self.losses)

    @property
    def trend(self) -> Estimate | None:
        """The loss in the later half of the rounds, less that in the earlier. It takes 20."""
        if (half := self.rounds // 2) < _SPELL:
            return None
        before, after = _average(self.losses[:half]), _average(self.losses[half:])
        return Estimate(after.mean - before.mean, hypot(before.margin, after.margin))

    @property
    def level(self) -> str | None:
        """One of "beginner", "improver", "club" and "expert", once 25 rounds have earned it."""
        if self.rounds < FOR_A_LEVEL:
            return None
        club, span = self.bots["club"], self.bots["beginner"] - self.bots["club"]
        bars = {"expert": club / 3, "club": club + span / 4, "improver": club + span / 2}
        return next((name for name, bar in bars.items() if self.loss.mean <= bar), "beginner")

    @property
    def seems_beginner(self) -> bool:
        """A rough verdict from one short game. Club players misbid too, so bids count a third."""
        return self.loss.mean - self.in_bids * 2 / 3 > self.bots["beginner"] / 4

    def __repr__(self) -> str:
        return "\n".join([*summary(self), *(each.sentence for each in self.leaks + self.closed)])

    def _repr_html_(self) -> str:
        headline, *remarks = summary(self)
        leaks = (leak._repr_html_() for leak in self.leaks + self.closed)
        return grid_html(headline, [[]], *remarks) + "".join(leaks)


def assess(played: Iterable[tuple[Position, int]], seed: int = 0) -> Assessment:
    """Judge a player by their finished rounds, given oldest first as (position, seat) pairs.

    >>> from ohhell_tutor import deal, play_round
    >>> finished = [play_round(deal(4, 1, seed), ["expert"] * 4) for seed in range(30)]
    >>> report = assess([(each, 0) for each in finished])
    >>> report.loss.mean, report.level, report.leaks
    (0.0, 'expert', ())
    """
    pairs, seed = _checked(played), parse_number(seed, "a seed")
    report = assessment_of({key: graded_round(*pair, seed) for key, pair in pairs.items()}, None)

    def example(slip: Slip) -> tuple[View, GradedChoice]:
        finished, seat = pairs[slip.round]
        graded = graded_at(finished, slip.step, seed, round(slip.points, 1))
        return graded.before.view(seat), graded

    def filled(leaks: Sequence[Leak]) -> tuple[Leak, ...]:
        return tuple(replace(each, examples=tuple(map(example, each.slips))) for each in leaks)

    return replace(report, leaks=filled(report.leaks), closed=filled(report.closed))


def assessment_of(graded: Mapping[str, GradedRound], last: int | None = RECENT) -> Assessment:
    """Add up the `last` of these rounds, which are by key, oldest first."""
    rounds = [*graded.items()][-last if last else 0 :]
    bots = {}
    for name, (a, b, c) in BOTS.items():
        pars = [
            each.scale * a * (each.cards + 3) ** b * (each.players / 4) ** c for _, each in rounds
        ]
        bots[name] = _average(pars).mean
    found = filter(None, (_leak(kind, rounds) for kind in KINDS))
    leaks = sorted(found, key=lambda leak: -leak.cost.mean)
    return Assessment(
        tuple(each.loss() for _, each in rounds),
        _average([each.loss("overbid") + each.loss("underbid") for _, each in rounds]).mean,
        bots,
        tuple(leak for leak in leaks if not leak.since),
        tuple(leak for leak in leaks if leak.since),
    )


def summary(report: Assessment) -> list[str]:
    """The number, the level and the trend, and whether there are leaks, a sentence for each."""
    if not report.rounds:
        return ["There is no round to assess yet."]
    loss, rounds = report.loss, counted(report.rounds, "round")
    lines = [f"You give up {with_margin(loss)} points a round, over {rounds}."]
    if loss.margin == inf:
        lines = [f"You gave up {with_margin(loss)} points in one round, which is too few to judge."]
    level = f"A level takes {counted(FOR_A_LEVEL - report.rounds, 'more round')}."
    club, beginner = (in_points(report.bots[name]) for name in BOTS)
    lines.append(
        f"{f'Your level is {report.level}.' if report.level else level} At these tables the expert "
        f"bot gives up next to nothing, the club bot about {club} and the beginner bot {beginner}."
    )
    if (trend := report.trend) and abs(trend.mean) > trend.margin:
        way = "less" if trend.mean < 0 else "more"
        lines.append(f"Lately you give up {in_points(abs(trend.mean))} {way} than before.")
    elif trend:
        lines.append("There is no clear trend.")
    return lines if report.leaks else [*lines, "No leak stands out now."]


def with_margin(loss: Estimate) -> str:
    """A loss to one place. Only noise takes one below 0, so that is shown as 0.

    >>> with_margin(Estimate(0.84, 0.31)), with_margin(Estimate(-0.1, inf))
    ('0.8 ± 0.3', '0.0')
    """
    margin = f" ± {in_points(max(loss.margin, 0.1))}" if loss.margin < inf else ""
    return in_points(max(loss.mean, 0)) + margin


def _checked(played: object) -> dict[str, tuple[Position, int]]:
    """Check every round, before any time is spent on the first."""
    wanted = "a finished round and a seat, as in oh.assess([(position, 0)])"
    if isinstance(played, str | Mapping) or not isinstance(played, Iterable):
        raise OhHellError(f"Give a list of pairs, each {wanted}, not {quoted(played)}.")
    pairs = {}
    for number, pair in enumerate(played, 1):
        with placed(f"Round {number}"):
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise OhHellError(f"Give a pair of {wanted}, not {quoted(pair)}.")
            moments_of(pair[0])
            pairs[str(number)] = pair[0], check_seat(*pair)
    return pairs


def _average(losses: Sequence[float]) -> Estimate:
    return estimate_of(losses, _SLIP) if losses else Estimate(0.0, inf)


def _leaking(costs: Sequence[float]) -> Estimate | None:
    """The average of these rounds' costs, if it is large enough to name and beyond noise."""
    mean, margin = _average(costs)
    if mean >= SMALLEST_LEAK and mean > margin:
        return Estimate(mean, margin)
    # A few dear slips skew the costs, and an even margin then reaches below 0. But noise hardly
    # ever makes a clear slip, so repeats prove the habit. The margin is the one down a log scale.
    slight = sum((cost >= _SLIGHT) - (cost <= -_SLIGHT) for cost in costs)
    is_habit = max(slight, sum(cost >= _CLEAR for cost in costs)) >= 2 + len(costs) // 50
    # Only a round that parts from the coach has noise, and few do so in a grab or a duck.
    is_real = fsum(costs) > _NOISE * sqrt(sum(map(bool, costs)))
    others = sorted(costs)[:-1]  # One blunder, however dear, shows no habit.
    is_real &= fsum(others) > _RECURRING * sqrt(sum(map(bool, others)))
    if is_habit and is_real and mean > _ABOUT_A_LEAK and len(costs) >= 2 * _SPELL:
        return Estimate(mean, mean * (1 - exp(-margin / mean)))
    return None


def _leak(kind: str, rounds: Sequence[tuple[str, GradedRound]]) -> Leak | None:
    costs = [each.loss(kind) for _, each in rounds]
    end = _closing(kind, [each for _, each in rounds])
    if not (cost := _leaking(costs[:end])):
        return None
    gaps = [(key, gap) for key, each in rounds[:end] for gap in each.gaps if gap.kind == kind]
    worst, *others = sorted((Slip(gap.points, key, gap.step) for key, gap in gaps), reverse=True)
    slips = (worst, *(each for each in others[: _MOST_EXAMPLES - 1] if each.points >= TRIVIAL))
    where = _circumstance(kind, [each for _, each in rounds[:end]])
    return Leak(kind, cost, where, slips, _average(costs[end:]) if end else None)


def _closing(kind: str, rounds: Sequence[GradedRound]) -> int | None:
    """The round from which this leak has been closed, if it has."""
    # A round that never set the task cannot show that it is now done well.
    task = KINDS[kind].task
    tests = [at for at, each in enumerate(rounds) if any(gap.when[0] == task for gap in each.gaps)]
    costs = [rounds[at].loss(kind) for at in tests]
    # Slips are counted, since it is the habit that must change, and not the luck of one dear slip.
    slipped = [cost >= TRIVIAL for cost in costs]
    count, slips = len(slipped), sum(slipped)

    def by_chance(split: int) -> float:
        """How often so few slips would come after this round, were the rounds shuffled."""
        lates = range(sum(slipped[split:]) + 1)
        ways = sum(comb(count - split, late) * comb(split, slips - late) for late in lates)
        return ways / comb(count, slips)

    splits = [at + 1 for at, is_slip in enumerate(slipped[:-_SPELL]) if is_slip]
    if not splits or by_chance(split := min(splits, key=by_chance)) > _FLUKE:
        return None
    before, after = _leaking(costs[:split]), _average(costs[split:])
    is_gone = before and after.mean < max(SMALLEST_LEAK, before.mean / 5)
    return tests[split] if is_gone and not _leaking(costs[split:]) else None


def _circumstance(kind: str, rounds: Sequence[GradedRound]) -> str:
    """The one that holds most of a leak's cost, and clearly more than its share."""
    gaps = [gap for each in rounds for gap in each.gaps if gap.when[0] == KINDS[kind].task]
    costs = [(gap.points, gap.when) for gap in gaps if gap.kind == kind and gap.points > 0]
    total = fsum(points for points, _ in costs)
    spread = sqrt(fsum(points**2 for points, _ in costs)) / total
    excess = {"": _GATHERED}
    for key in CIRCUMSTANCES:
        usual = sum(key in gap.when for gap in gaps) / len(gaps)
        share = fsum(points for points, when in costs if key in when) / total
        if share >= 2 / 3 and usual < 1:
            excess[key] = (share - usual) / (spread * sqrt(usual * (1 - usual)))
    return max(excess, key=excess.__getitem__)

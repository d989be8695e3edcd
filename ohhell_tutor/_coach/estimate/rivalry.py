"""Find the motive that parts two choices, from how every seat's round ends after each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..._engine.cards import Card, Choice
from ..._engine.view import View
from ..reason import Reason, Stakes
from .hand_facts import Holding
from .masks import Array
from .motives import Motive, OwnWay, Spoiling, any_miss, is_lost_in, motivated
from .outlook import SLIM, TIE, WAYS_TO_WIN, Endings, Outlook
from .reasons import AsGood, reason_for
from .rollouts import noise_in, takers
from .standings import endings_of, firsts

_NOTABLE, _CROSSED = 0.03, 0.2
"""The least change in a rival's chance to speak of, and the same given that our bid is made."""
_LATE = 3
"""In so many last rounds, the chance of the win is drawn beside any reason."""


def rivalry_reason(view: View, own: Outlook, ranked: Sequence[Outlook]) -> Reason:
    """The reason for a choice: the scoreboard, a bid to spoil, or else the player's own points."""
    wins = {each.choice: each.race.wins for each in ranked if each.race}
    if found := _motivated(view, own, ranked, wins):
        bars = tuple({each.choice: each.bar(view) for each in (ranked[0], own)}.values())
        picture = replace(found.picture, count=Holding.of(view).count, bars=bars)
        return found._replace(picture=picture)
    reason = reason_for(view, own, ranked)
    if len(view.rounds_to_come) < _LATE and wins and np.ptp([*wins.values()]) >= SLIM:
        return reason._replace(picture=replace(reason.picture, stakes=Stakes(None, wins)))
    return reason


def _motivated(
    view: View, own: Outlook, ranked: Sequence[Outlook], wins: Mapping[Choice, float]
) -> Reason | None:
    is_bust, pair = is_lost_in(view), _for_the_win(view, own, ranked)
    if pair:
        better, worse = pair
        is_level = not better.wins_more_than(worse)
        motive = Motive(_chief(view), "level") if is_level else winning_motive(view, better, worse)
        if motive.way != "safe" or better.points < worse.points:  # Else points say the same.
            reason = motivated(view, motive, (better.choice, worse.choice), wins)
            return reason._replace(idea="spoil") if is_bust and motive.spoils else reason
    tied = [each for each in ranked if abs(each.points - ranked[0].points) < TIE]
    return _spoiling(view, own, tied) if is_bust and tied[1:] and own in tied else None


def _for_the_win(view: View, own: Outlook, ranked: Sequence[Outlook]) -> Sequence[Outlook]:
    """A better choice and a worse, where points alone would not have judged this one so."""
    best, is_decider = ranked[0], view.cards == 1 and not view.rounds_to_come
    is_close = best.points - own.points <= own.margin + TIE
    if not own.is_as_good_as(best):
        return (best, own) if (is_close or is_decider) and best.wins_more_than(own) else ()
    for other in sorted(ranked, key=lambda each: -each.points):
        if own.wins_more_than(other) and (is_decider or other.points >= own.points - TIE):
            return own, other
    return () if is_close else (best, own)


def winning_motive(view: View, better: Outlook, worse: Outlook) -> Motive:
    """Split the gap in wins by whether each seat makes its bid, and take the largest part."""
    pair, chief = [endings_of(view, each) for each in (better, worse)], _chief(view)
    wins = [firsts(view, each.scores) for each in pair]
    made = [each.made for each in pair]

    def given(seat: int, is_made: bool, values: Sequence[Array]) -> list[float]:
        """An average after each choice. One that never ends so borrows the other's."""
        shares = [each.weights * ((each.over[seat] == 0) == is_made) for each in pair]
        found = [w @ v / w.sum() for w, v in zip(shares, values, strict=True) if w.any()]
        return [found[0], found[-1]] if found else [0, 0]

    def spoiled(seat: int) -> float:
        drop = made[1][seat] - made[0][seat]
        return float(drop * (given(seat, False, wins)[1] - given(seat, True, wins)[1]))

    gap = wins[0] @ pair[0].weights - wins[1] @ pair[1].weights
    hurt = [seat for seat in _rivals(view) if made[1][seat] - made[0][seat] >= _NOTABLE]
    rival = max(hurt or _rivals(view), key=spoiled)
    if (hurt and spoiled(rival) >= gap / 2) or (is_lost_in(view) and spoiled(rival) > 0):
        return spoiling_motive(view, rival, better, worse)
    me, parts = view.seat, dict[OwnWay, float]()
    crossed = -np.diff(given(me, True, [each.over[chief] != 0 for each in pair]))[0] >= _CROSSED
    parts["safe"] = spoiled(me) * (made[0][me] > made[1][me])
    parts["cross" if crossed else "reach"] = -np.diff(given(me, True, wins))[0] * made[0][me]
    parts["cushion"] = -np.diff(given(me, False, wins))[0] * (1 - made[0][me])
    return Motive(chief, max(parts, key=parts.__getitem__))


def spoiling_motive(view: View, rival: int, better: Outlook, worse: Outlook) -> Motive:
    """How a rival misses more often. A means is named if it holds half of that gap."""
    one, other = (endings_of(view, each) for each in (better, worse))
    is_over = _excess(one, rival) >= (0 if better is worse else _excess(other, rival))
    ways: Sequence[Spoiling] = ("under", "under-now", "under-later")
    ways = ("over", "over-now", "over-later") if is_over else ways
    if not ((trials := better.trials) and isinstance(kept := worse.choice, Card)):
        return Motive(rival, ways[0])
    gains = one.weights * ((other.over[rival] == 0) * 1 - (one.over[rival] == 0))
    takes = np.diff((takers(trials, (kept, better.choice)) == rival) * 1, axis=0)[0]
    fate = trials.fates[view.hand.index(kept), trials.rows[better.choice]]
    is_now = takes == (1 if is_over else -1)
    is_later = (takes == 0) & ((fate < WAYS_TO_WIN) != is_over)
    if gains @ is_now >= gains.sum() / 2 > 0 and (one.weights @ takes > 0) == is_over:
        return Motive(rival, ways[1])
    return Motive(rival, ways[2 if gains @ is_later >= gains.sum() / 2 > 0 else 0])


def _spoiling(view: View, own: Outlook, tied: Sequence[Outlook]) -> Reason | None:
    """Among cards that score alike, the one that costs the rivals most."""
    ends = {each.choice: endings_of(view, each) for each in tied}
    best, kindest = tied[0], max(tied, key=lambda each: each.rival_points)

    def is_kinder(other: Outlook) -> bool:
        """Whether the rivals gain by it, and clearly so together or for one of them."""
        weights, scores, _ = ends[best.choice]
        gaps = ends[other.choice].scores - scores
        gaps = np.vstack([gaps, gaps.sum(axis=0)])
        gains, margins = gaps @ weights, 2 * np.linalg.norm(noise_in(gaps, weights), axis=1)
        return bool(gains[-1] > TIE and (gains > margins + TIE).any())

    worse = own if is_kinder(own) else kindest
    made = ends[worse.choice].made
    drops = made - ends[best.choice].made
    rival = max(_rivals(view), key=drops.__getitem__)
    if not (is_clear := is_kinder(worse) and drops[rival] >= _NOTABLE):
        live = [seat for seat in _rivals(view) if _NOTABLE < made[seat] < 1 - _NOTABLE]
        if not live or any_miss(view) is None:
            return None
        best = worse = own
        rival = max(live, key=made.__getitem__)
    motive = spoiling_motive(view, rival, best, worse)
    fails = {choice: float(1 - each.made[rival]) for choice, each in ends.items()}
    alone = replace(view, totals=None, rounds_to_come=())
    reason = motivated(alone, motive, (best.choice, worse.choice), fails)
    likened = [AsGood(own.choice, best.choice)] * (own is not best and own is not worse)
    return reason._replace(
        idea=reason.idea if is_clear else None, remedy=(*reason.remedy, *likened)
    )


def _excess(endings: Endings, seat: int) -> float:
    """How much likelier a seat is to end over its bid than under it."""
    return float(np.sign(endings.over[seat]) @ endings.weights)


def _rivals(view: View) -> list[int]:
    return [seat for seat in range(view.players) if seat != view.seat]


def _chief(view: View) -> int:
    """The rival with the highest total."""
    return max(_rivals(view), key=(view.totals or view.tricks_won).__getitem__)

"""Mine puzzles from seeded deals. Each numbered deal is judged alone, in any order or process."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from ..._coach.bots import Bot
from ..._coach.explanation import reasoned
from ..._coach.proof.themes import themes_of
from ..._engine.deal_checks import with_bids
from ..._engine.errors import OhHellError, SearchLimitError, quoted
from ..._engine.game import deal, lot
from ..._engine.position import Position, after_choice, before_bidding, mover
from ..._solver.aims import Aim, is_forced
from ..._solver.searches import current_search, search_budget
from ..library import HARD_FROM
from ..puzzle import Puzzle, aim_of, make_puzzle
from .clarity import is_clear
from .decisions import Decision, decisions, opens_well, rate
from .filters import Wanted

# The most cards that the solver may try in a play-through, by the number of players. More would
# keep a learner waiting, and soonest at a big table, where a click has the most replies to find.
_BUDGETS = {2: 20_000, 3: 20_000, 4: 15_000, 5: 8_000, 6: 4_000}
_BUDGETS |= dict.fromkeys(range(7, 11), 3_000)

# Big tables and big hands seldom give a puzzle, so they are dealt more often than they appear.
_KINDS = {"play": 4, "ending": 3, "bid": 2, "break": 2}
_PLAYERS = {3: 4, 4: 6, 5: 4, 6: 3, 7: 3}
_CARDS = {2: 1, 3: 4, 4: 6, 5: 6, 6: 5, 7: 4, 8: 3}
# Nearly every hard puzzle that fits its budget has a small table and a long hand.
_FOR_HARD = {3: 40, 4: 30, 5: 6, 6: 2, 7: 1}, {4: 1, 5: 6, 6: 10, 7: 10, 8: 3}


def mine(seed: int, number: int, wanted: Wanted) -> Puzzle | None:
    """The puzzle in one numbered deal, if it has a good one of the sort wanted."""
    for now, aim in candidates(seed, number, wanted):
        # What the search remembers changes the work it does, and so what fits a budget.
        current_search().forget()
        with suppress(SearchLimitError):
            if _is_good(now, aim, wanted):
                puzzle = relabelled(make_puzzle(now, target=aim.target))
                if wanted.accepts(puzzle) and is_worth_offering(puzzle):
                    return puzzle
    return None


def relabelled(puzzle: Puzzle) -> Puzzle:
    """The same puzzle with its rating and themes computed afresh."""
    line = tuple(decisions(puzzle.position, aim_of(puzzle)))
    if not line:
        raise OhHellError(f"The puzzle {quoted(puzzle.id)} has no decision in it to rate.")
    plays = [decision.position for decision in line if not decision.position.is_bidding]
    themes = themes_of(plays[0], puzzle.target) if plays else ()
    if (first := line[0]).position.is_bidding:  # First comes the idea that a wrong bid overlooks.
        wrong = next(b for b in (*first.likely, *first.position.legal_bids) if b not in first.right)
        idea = reasoned(first.position, wrong, first.aim)[1].idea
        themes = (idea, *themes) if idea else themes
    return replace(puzzle, themes=themes, rating=rate(line))


def is_worth_offering(puzzle: Puzzle) -> bool:
    """Whether a rated puzzle has a theme, and reasons that teach."""
    is_hard = (puzzle.rating or 0) >= HARD_FROM
    return bool(puzzle.themes) and is_clear(puzzle.position, aim_of(puzzle), is_hard=is_hard)


def _is_good(now: Position, aim: Aim, wanted: Wanted) -> bool:
    first = Decision(now, aim)
    with search_budget(_BUDGETS[now.players] // 2):
        is_open = now.is_bidding or (len(now.legal_cards) > 1 and is_forced(now, aim))
        is_open = is_open and (wanted.level != "hard" or first.defies_habit)
        if not (is_open and opens_well(first)):
            return False
    if wanted.theme and not now.is_bidding and wanted.theme not in themes_of(now, aim.target):
        return False
    current_search().forget()
    with search_budget(_BUDGETS[now.players]):
        later = tuple(decisions(now, aim))[1:]
    # After the right bid, the hand must not play itself.
    return not now.is_bidding or any(decision.tempting for decision in later)


def candidates(seed: int, number: int, wanted: Wanted) -> Iterator[tuple[Position, Aim]]:
    """The questions that could be asked of one numbered deal."""
    chance = Random(lot("mining", seed, number))
    tables, hands = _FOR_HARD if wanted.level == "hard" else (_PLAYERS, _CARDS)
    players = _pick(chance, {count: tables.get(count, 1) for count in wanted.tables})
    sizes = {size: share for size, share in hands.items() if size <= wanted.most_cards(players)}
    cards = wanted.cards or _pick(chance, sizes)
    room = min(wanted.rules.most_cards(players, one_aside=True) - cards, 4)
    kinds = [kind for kind in wanted.kinds if room or kind != "ending"]
    kind = chance.choices(kinds, [_KINDS[kind] for kind in kinds])[0]
    is_late = kind == "ending" or (kind == "break" and room and chance.random() < 0.6)
    gone = 1 + int(chance.random() * room) if is_late else 0

    bidding = [deal(wanted.rules, players, cards + gone, seed, number)]
    while bidding[-1].is_bidding:
        bidding.append(_after_club(bidding[-1]))
    now = bidding.pop()
    if not _bids_are_credible(now):
        return
    if kind == "bid":
        moments = bidding
    else:
        for _ in range(gone * players):
            now = _after_club(now)
        if _bids_lost(now) > players // 3:
            return
        moments = [_as_ending(now) if gone else now]
        for _ in range(players - 1):
            moments.append(_after_club(moments[-1]))
    # Taking them in order of play would put most learners on lead.
    for moment in sorted(moments, key=lambda _: chance.random()):
        seat = mover(moment)
        rivals = [(seat + step) % players for step in range(1, players)]
        for target in sorted(rivals, key=lambda _: chance.random()) if kind == "break" else [None]:
            yield moment, Aim(seat, target)


def _pick(chance: Random, shares: dict[int, int]) -> int:
    return chance.choices(list(shares), list(shares.values()))[0]


def _after_club(now: Position) -> Position:
    return after_choice(now, Bot("club").choose(now.view(mover(now))))


def _bids_are_credible(now: Position) -> bool:
    """At a real table the bids add up to within a trick or two of the tricks on offer."""
    return abs(sum(now.bids) - now.cards) <= (1 if now.cards < 4 else 2)


def _bids_lost(now: Position) -> int:
    left = len(now.hands[0])
    return sum(
        not won <= bid <= won + left for bid, won in zip(now.bids, now.tricks_won, strict=True)
    )


def _as_ending(now: Position) -> Position:
    """Forget the finished tricks, and number the seats from the one on lead."""
    seats = [(mover(now) + step) % now.players for step in range(now.players)]
    hands = tuple(now.hands[seat] for seat in seats)
    won = tuple(now.tricks_won[seat] for seat in seats)
    start = before_bidding(hands, now.trump, now.aside, won, now.rules)
    return with_bids(start, [now.bids[seat] for seat in seats])

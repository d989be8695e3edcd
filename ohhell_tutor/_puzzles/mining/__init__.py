"""Mine puzzles from seeded deals. Each numbered deal is judged alone, in any order or process."""

from collections.abc import Sequence
from dataclasses import replace

from ..._coach.proof.themes import themes_of
from ..._engine.errors import OhHellError, SearchLimitError, quoted
from ..._engine.position import Position
from ..._solver.aims import Aim, is_forced
from ..._solver.searches import current_search, search_budget
from ..library import level_of, listing_of
from ..puzzle import Puzzle, make_puzzle
from .candidates import candidates
from .clarity import is_clear
from .decisions import Decision, decision_at, decisions
from .filters import Wanted
from .quality import opens_well
from .rating import rate

# The most cards that the solver may try in a play-through, by the number of players. More would
# keep a learner waiting, and soonest at a big table, where a click has the most replies to find.
_BUDGETS = {3: 20_000, 4: 15_000, 5: 8_000, 6: 4_000, 7: 3_000}


def mine(seed: int, number: int, wanted: Wanted) -> Puzzle | None:
    """The puzzle in one numbered deal, if it has a good one of the sort wanted."""
    for now, aim in candidates(seed, number, wanted):
        # What the search remembers changes the work it does, and so what fits a budget.
        current_search().forget()
        try:
            line = _line_if_good(now, aim, wanted.theme)
        except SearchLimitError:
            continue
        if line:
            puzzle = _labelled(make_puzzle(now, target=aim.target), line)
            level = level_of(listing_of(puzzle).rating)
            if (
                puzzle.themes
                and wanted.theme in (None, *puzzle.themes)
                and wanted.level in (None, level)
            ):
                return puzzle
    return None


def relabelled(puzzle: Puzzle) -> Puzzle:
    """The same puzzle with its rating and themes computed afresh."""
    line = tuple(decisions(puzzle.position, Aim(puzzle.learner, puzzle.target)))
    if not line:
        raise OhHellError(f"The puzzle {quoted(puzzle.id)} has no decision in it to rate.")
    return _labelled(puzzle, line)


def _line_if_good(now: Position, aim: Aim, theme: str | None) -> tuple[Decision, ...]:
    with search_budget(_BUDGETS[now.players] // 2):
        if not now.is_bidding and (len(now.legal_cards) == 1 or not is_forced(now, aim)):
            return ()
        first = decision_at(now, aim)
        if first is None or not opens_well(first, aim):
            return ()
    if not now.is_bidding:
        themes = themes_of(now, aim.target)
        if not themes or theme not in (None, *themes):
            return ()
    if not is_clear(now, aim):
        return ()
    current_search().forget()
    with search_budget(_BUDGETS[now.players]):
        line = tuple(decisions(now, aim))
    # After the right bid, the hand must not play itself.
    return () if now.is_bidding and not any(later.tempting for later in line[1:]) else line


def _labelled(puzzle: Puzzle, line: Sequence[Decision]) -> Puzzle:
    plays = [decision.position for decision in line if not decision.position.is_bidding]
    themes = themes_of(plays[0], puzzle.target) if plays else ()
    return replace(puzzle, themes=themes, rating=rate(line, breaking=puzzle.target is not None))

"""Learn the card game Oh Hell, with a solver that checks every claim."""

from importlib import import_module
from types import ModuleType

from ._coach.advice import Advice, advise
from ._coach.assessment import Assessment, assess
from ._coach.bots import Bot
from ._coach.explanation import Explanation, explain
from ._coach.holdings import layouts
from ._coach.margins import Estimate
from ._coach.plan import Branch, Plan, plan
from ._coach.review import GradedChoice, Review, review
from ._engine.cards import Card, Suit
from ._engine.errors import OhHellError, SearchLimitError
from ._engine.position import Position
from ._engine.rules import Rules
from ._engine.view import View
from ._experiments.match_results import MatchResult
from ._experiments.matches import match
from ._experiments.new_puzzles import generate_puzzles
from ._experiments.rounds import deal, play_round
from ._progress.store.store import history
from ._puzzles.puzzle import Puzzle
from ._puzzles.reader import load_puzzles, read_deals
from ._solver.answers import DoubleDummy, double_dummy, forcible_bids, most_tricks, safe_cards
from ._solver.sure import sure_cards

__version__ = "0.1.0"

__all__ = [
    "Advice",
    "Assessment",
    "Bot",
    "Branch",
    "Card",
    "DoubleDummy",
    "Estimate",
    "Explanation",
    "GradedChoice",
    "MatchResult",
    "OhHellError",
    "Plan",
    "Position",
    "Puzzle",
    "Review",
    "Rules",
    "SearchLimitError",
    "Suit",
    "View",
    "advise",
    "assess",
    "deal",
    "double_dummy",
    "explain",
    "forcible_bids",
    "generate_puzzles",
    "history",
    "layouts",
    "load_puzzles",
    "match",
    "most_tricks",
    "plan",
    "play_round",
    "read_deals",
    "review",
    "safe_cards",
    "sure_cards",
]


def __getattr__(name: str) -> ModuleType:
    # `oh.widgets` loads on first use, so that the engine and the solver never import Jupyter.
    if name == "widgets":
        return import_module(".widgets", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

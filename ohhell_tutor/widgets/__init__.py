"""Card tables and questions for notebooks and the dashboard."""

from ._cells import (
    AnalysisBoard,
    Chart,
    Choice,
    CodeCheck,
    Drill,
    Game,
    Odds,
    PuzzleTable,
    Question,
)
from ._dashboard import Course, Dashboard

__all__ = [
    "AnalysisBoard",
    "Chart",
    "Choice",
    "CodeCheck",
    "Course",
    "Dashboard",
    "Drill",
    "Game",
    "Odds",
    "PuzzleTable",
    "Question",
]

"""What a notebook's cell can show. `oh.widgets` and the lesson page each give these a host."""

from .chart import Chart
from .exercises import AnalysisBoard, Choice, CodeCheck, Drill, Odds, PuzzleTable, Question
from .game import Game

__all__ = [
    "AnalysisBoard",
    "Chart",
    "Choice",
    "CodeCheck",
    "Drill",
    "Game",
    "Odds",
    "PuzzleTable",
    "Question",
]

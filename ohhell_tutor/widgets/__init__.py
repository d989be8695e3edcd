"""Card tables and questions for notebooks. Each takes the arguments of its first base."""

from .._activities import cells
from ._dashboard import Course, Dashboard
from ._view import SceneView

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


class AnalysisBoard(cells.AnalysisBoard, SceneView):
    __doc__ = cells.AnalysisBoard.__doc__


class Chart(cells.Chart, SceneView):
    __doc__ = cells.Chart.__doc__


class Choice(cells.Choice, SceneView):
    __doc__ = cells.Choice.__doc__


class CodeCheck(cells.CodeCheck, SceneView):
    __doc__ = cells.CodeCheck.__doc__


class Drill(cells.Drill, SceneView):
    __doc__ = cells.Drill.__doc__


class Game(cells.Game, SceneView):
    __doc__ = cells.Game.__doc__


class Odds(cells.Odds, SceneView):
    __doc__ = cells.Odds.__doc__


class PuzzleTable(cells.PuzzleTable, SceneView):
    __doc__ = cells.PuzzleTable.__doc__


class Question(cells.Question, SceneView):
    __doc__ = cells.Question.__doc__

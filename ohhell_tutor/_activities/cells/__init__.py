"""What a notebook's cell can show. `oh.widgets` and the lesson page each give these a host."""

from .exercises import Choice, CodeCheck, Drill, Number, PuzzleTable, Question
from .figures import Chart, Odds
from .hosted import PAGE_STORE, Hosted
from .tables import AnalysisBoard, Game, HandPicker, Table

__all__ = ["PAGE_STORE", "AnalysisBoard", "Chart", "Choice", "CodeCheck", "Drill", "Game"]
__all__ += ["HandPicker", "Hosted", "Number", "Odds", "PuzzleTable", "Question", "Table"]

"""The analysis board, for a notebook."""

from ..._puzzles.reader import PuzzleLike
from ..board.board_screens import Board
from .hosted import Hosted


class AnalysisBoard(Hosted):
    """Any deal face up: play every hand, and see the verdict on each card and bid.

    `position` is a position, a puzzle, a library id, a file, a link or typed hands. A round typed
    to its last card opens on its review. With none, the board opens on an example.

    >>> import ohhell_tutor as oh
    >>> board = oh.widgets.AnalysisBoard(oh.deal(players=3, cards=2))
    """

    def __init__(self, position: PuzzleLike | None = None) -> None:
        super().__init__(Board.start(position))

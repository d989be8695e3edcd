"""A teacher's own puzzles: read them as the board would, and say which are too easy."""

from collections.abc import Mapping

from ..._activities.board.deal_editor import DealEditor
from ..._activities.board.deal_form import form_fields
from ..._activities.board.paste_box import opened_text
from ..._activities.board.proofs import share
from ..._activities.board.share_form import first_typed, posed, too_easy
from ..._activities.board.study import Study
from ..._classroom.assignments import check_room_for
from ..._engine.errors import OhHellError
from ..._puzzles.formats.puzzle_files import puzzles_headed
from ..._puzzles.puzzle import Puzzle
from ..._puzzles.reader import names_puzzles, puzzles_in
from ..._solver.searches import search_budget


def own_puzzles(text: str, source: str) -> tuple[Puzzle, ...]:
    """Read a puzzle file, a list of ids and links, or the hands of one deal."""
    check_room_for(puzzles_headed(text))
    if len(text.split(maxsplit=1)) < 2 or names_puzzles(text):
        return puzzles_in(text, source)
    match opened_text(text, source):
        case Study() as study:
            return (posed(study, first_typed(study)),)
        case DealEditor(typed, errors):
            faulty = next(each for each in form_fields(typed, errors) if "error" in each)
            raise OhHellError(f"{source}: {faulty['label']}: {faulty['error']}")
        case several:
            return several.puzzles


def warnings(puzzles: Mapping[int, Puzzle]) -> list[str]:
    """Name each of these puzzles, by its number, that is proved too easy in one click's time."""
    with search_budget(3 * share()):
        found = {
            number: too_easy(puzzle, {}) for number, puzzle in puzzles.items() if not puzzle.view
        }
    return [f"Puzzle {number}: {each['text']}" for number, each in found.items() if each]

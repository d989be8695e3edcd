"""Where the teacher merges the rows of one learner, removes a row, or takes either back."""

from ..._classroom.markbook import Markbook
from ..._classroom.marks import ClassMarks
from ..._engine.errors import OhHellError
from ..._scene.blocks import Block, Button
from ..._scene.clicks import Click
from ..._scene.form import Field, Form
from ..._text.words import counted

ACTIONS = ("report/merge", "report/remove", "report/separate", "report/put_back")
HOW = (
    "A merged row counts the work of both. A removed row stays out of the report and the CSV, "
    "even if that learner works on. You can take either back here."
)
_MERGE = {"row": "Merge this row", "into": "Into this row, whose name stays"}


def corrected(report: ClassMarks, click: Click, book: Markbook) -> Markbook:
    """The markbook after one of the `ACTIONS`."""
    ids = {each.files[0].id: [file.id for file in each.files] for each in report.learners}
    form = _form(_MERGE, {}).filled(click)
    row, into = ids.get(form["row"]), ids.get(form["into"])
    if not row:
        raise OhHellError("Choose a row first.")
    match click.action:
        case "report/merge" if into and into != row:
            return book.merging(row, into)
        case "report/merge":
            raise OhHellError("Choose two different rows.")
        case "report/remove":
            return book.leaving_out(row)
    return book.separating(row) if click.action == "report/separate" else book.putting_back(row)


def blocks(report: ClassMarks) -> list[Block]:
    """The two forms, and a button for each thing that can be taken back."""
    options = {"": "Choose a row"}
    for row, each in zip(report.rows, report.learners, strict=False):
        work = f"{counted(row.solved, 'puzzle')} and {counted(sum(row.exercises), 'exercise')}"
        options[each.files[0].id] = f"{row.name}: {work} done"
    found: list[Block] = [
        _form(asked, options, label).block({"label": label, "action": action, "primary": True})
        for label, action, asked in (
            ("Merge the rows", "report/merge", _MERGE),
            ("Remove the row", "report/remove", {"row": "Or remove this row"}),
        )
    ]
    undo: list[Button] = [
        {
            "label": f"{'Put back' if each.is_left_out else 'Separate'} {each.name}",
            "action": "report/put_back" if each.is_left_out else "report/separate",
            "value": {"row": each.files[0].id},
        }
        for each in report.learners
        if each.is_left_out or sum(bool(file.row) for file in each.files) > 1
    ]
    return [*found, {"kind": "choices", "label": "Take back", "buttons": undo}] if undo else found


def _form(asked: dict[str, str], options: dict[str, str], label: str = "") -> Form:
    return Form(label, tuple(Field(name, words, options=options) for name, words in asked.items()))

"""Where the teacher merges the rows of one learner, removes a row, or takes either back."""

from ..._classroom.markbook import Markbook
from ..._classroom.marks import ClassMarks
from ..._engine.errors import OhHellError
from ..._scene.blocks import Block, Button, FormBlock, select_field
from ..._scene.clicks import Click, form_values
from ..._text.words import counted

ACTIONS = ("report/merge", "report/remove", "report/separate", "report/put_back")
HOW = (
    "A merged row counts the work of both. A removed row stays out of the report and the CSV, "
    "even if that learner works on. You can take either back here."
)


def corrected(report: ClassMarks, click: Click, book: Markbook) -> Markbook:
    """The markbook after one of the `ACTIONS`."""
    ids = {each.files[0].id: [file.id for file in each.files] for each in report.learners}
    chosen = {name: ids.get(str(value), []) for name, value in form_values(click).items()}
    row, into = chosen.get("row"), chosen.get("into")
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
    options = [("", "Choose a row")]
    for row, each in zip(report.rows, report.learners, strict=False):
        work = f"{counted(row.solved, 'puzzle')} and {counted(sum(row.exercises), 'exercise')}"
        options.append((each.files[0].id, f"{row.name}: {work} done"))
    merge = {"row": "Merge this row", "into": "Into this row, whose name stays"}
    found: list[Block] = [
        _form("Merge the rows", "report/merge", merge, options),
        _form("Remove the row", "report/remove", {"row": "Or remove this row"}, options),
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


def _form(
    label: str, action: str, asked: dict[str, str], options: list[tuple[str, str]]
) -> FormBlock:
    fields = [select_field(name, words, "", options) for name, words in asked.items()]
    button: Button = {"label": label, "action": action, "primary": True}
    return {"kind": "form", "label": label, "fields": fields, "buttons": [button]}

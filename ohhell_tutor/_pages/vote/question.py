"""A vote's table and its bars, as both the projector and the learners show them."""

from ..._activities.game import commentary, panels
from ..._activities.hints_and_advice import label
from ..._activities.puzzle import goal_and_hints
from ..._room.vote import Vote
from ..._scene.blocks import Cell, Grid, quiet_note
from ..._scene.scene import Scene
from ..._scene.table import Marks, Seating

KEY = "class"
"""A room has one vote at a time."""
TITLE = "Class vote"


def question(vote: Vote, marks: Marks, *, live: bool) -> Scene:
    """The puzzle as its solver would meet it, with nothing that tells the answer."""
    puzzle, now, view = vote.puzzle, vote.puzzle.position, vote.puzzle.view
    return {
        "title": puzzle.title,
        "subtitle": f"{TITLE}, question {vote.number}",
        "outcome": "playing",
        "goal": commentary.goal(view) if view else goal_and_hints.goal(puzzle, now),
        "table": Seating.at_puzzle(puzzle).table(view or now, live=live, marks=marks),
        "blocks": panels.tricks_so_far(view, puzzle.names) if view else [],
        "footer": [quiet_note(goal_and_hints.opposition(puzzle))],
    }


def bars(vote: Vote, action: str = "", shown: int | None = None) -> Grid:
    """How the class chose. With an action, each row but the one `shown` sends its number."""
    rows = []
    for number, (choice, count) in enumerate(vote.counts.items()):
        name: Cell = {"text": label(choice), "mark": "good" if choice in vote.right else "bad"}
        if action and number != shown:
            name |= {"action": action, "value": number}
        if count or choice in vote.right:
            rows.append([name, Cell(text=str(count), bar=count / (len(vote.ballots) or 1))])
    return {
        "kind": "grid",
        "label": "How the class chose",
        "head": ["Choice", "Votes"],
        "rows": rows,
    }

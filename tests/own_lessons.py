"""A lesson as a teacher might save it."""

import nbformat

NAME = "Week 1 (Zoë)"
PROSE = "# Kings <b>\n\nThe chance is $\\frac{1}{2}$.\n\n```python\nif bid: 'if' # if\n```"
CODE = f"""%pwd
import ohhell_tutor as oh

view = oh.View.from_hand("JD 5D", players=3, seat=2, trump="clubs", bids="1 0 0", played="KD 8D")
oh.widgets.Choice(view, feedback={{"JD": "Just so."}}, name="{NAME}/first")"""


def write_lesson(folder, name=NAME, code=CODE):
    folder.mkdir(exist_ok=True)
    cells = [nbformat.v4.new_markdown_cell(PROSE), nbformat.v4.new_code_cell(code)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / f"{name}.ipynb")
    return folder

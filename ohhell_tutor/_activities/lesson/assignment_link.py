"""The way from a lab back to the assignment that set it. A lesson page has it at the top."""

from pathlib import Path

from ..._classroom.results import taken_up
from ..._configuration import inherited
from ..._progress.record import Record
from ..._scene.blocks import Block, Tile

_DASHBOARD = "dashboard.ipynb"


def list_address() -> str | None:
    """The assignment's list, if this notebook's server has the dashboard, as a hub or Binder has.

    No other server links from the list to a lab, so there the list is still open in its own tab.
    """
    if not Path("..", _DASHBOARD).is_file():
        return None
    base = inherited("JUPYTERHUB_SERVICE_PREFIX") or "/"
    return f"{base}voila/render/{_DASHBOARD}?page=assignment&task=list"


def way_back(address: str, lab: str, record: Record) -> list[Block]:
    """A link to the list, if the learner's present assignment sets this lab."""
    present = next(iter(taken_up(record)), None)
    if present is None or lab not in present.lessons:
        return []
    tile: Tile = {"label": "My assignment", "text": present.title, "href": address}
    return [{"kind": "tiles", "label": "Back to the list", "tiles": [tile]}]

"""Measure the classic game again, and write the results that `notebooks/atlas.ipynb` draws.

Run `python -m scripts.rebuild_atlas` after a change to the club bot or the coach. The code is the
notebook's own: its cells tagged `method`.
"""

import argparse
import json
from pathlib import Path
from typing import Any

NOTEBOOK = Path(__file__).resolve().parent.parent / "notebooks" / "atlas.ipynb"
RESULTS = NOTEBOOK.with_suffix(".json")


def method() -> dict[str, Any]:
    """The names that the notebook measures with."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for cell in json.loads(NOTEBOOK.read_bytes())["cells"]:
        if "method" in cell["metadata"].get("tags", ()):
            exec("".join(cell["source"]), names)
    return names


def dump(atlas: dict[str, Any]) -> str:
    """JSON with a line for each row, so that a rebuild can be read as a diff."""
    return json.dumps(atlas).replace('{"players"', '\n{"players"').replace(" \n", "\n") + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=-1, help="processes; by default, one a core")
    atlas = method()["measure"]("classic", jobs=parser.parse_args().jobs)
    RESULTS.write_text(dump(atlas), "utf-8")


if __name__ == "__main__":
    main()

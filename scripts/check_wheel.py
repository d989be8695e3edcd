"""Check an installed wheel: its kernel loads and solves, and its puzzles and lessons are there.

The kernel is optional at build time, so a wheel whose compilation failed still builds and imports.
Run this with the Python that has the wheel: `python scripts/check_wheel.py`.
"""

import os
import sys
from pathlib import Path

import ohhell_tutor as oh
from ohhell_tutor._puzzles import library
from ohhell_tutor._shipped import notebooks_folder, puzzles_folder
from ohhell_tutor._solver.searches import current_search

PROJECT = Path(__file__).resolve().parent.parent
PACKAGE = Path(oh.__file__).resolve().parent
BUILD_PRODUCTS = (".c", ".pyc", ".pyd", ".so")
SAMPLE = 20


def expect(what: str, found: object, wanted: object) -> None:
    """Stop at a fault. `assert` would not, under `python -O`."""
    if found != wanted:
        sys.exit(f"FAILED {what}: expected {wanted!r}, found {found!r}")
    print(f"ok {what}")


def files_in(folder: Path) -> set[str]:
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path.as_posix()
        for path in found
        if path.suffix not in BUILD_PRODUCTS and not any(p.startswith(".") for p in path.parts)
    }


def bids_by(search: str, puzzles: list[oh.Puzzle]) -> list[tuple[int, ...]]:
    os.environ["OHHELL_TUTOR_SEARCH"] = search
    return [oh.forcible_bids(puzzle.position, puzzle.learner) for puzzle in puzzles]


def main() -> None:
    os.environ.pop("OHHELL_TUTOR_SEARCH", None)
    expect("the package is not the checkout", PACKAGE != PROJECT / "ohhell_tutor", True)
    expect("the search in use", current_search().NAME, "kernel")
    deal = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="spades")
    expect("the forcible bids of a known deal", oh.forcible_bids(deal, seat=0), (1, 3))

    folders = {
        "ohhell_tutor": PACKAGE,
        "puzzles": puzzles_folder(),
        "notebooks": notebooks_folder(),
    }
    for name, installed in folders.items():
        missing = files_in(PROJECT / name) - files_in(installed)
        expect(f"no file of {name}/ is missing", sorted(missing), [])

    small = [listing for listing in library.listings() if listing.cards <= 6]
    puzzles = [library.find(listing.id) for listing in small[:: len(small) // SAMPLE]]
    expect("the two searches agree", bids_by("kernel", puzzles), bids_by("plain", puzzles))


if __name__ == "__main__":
    main()

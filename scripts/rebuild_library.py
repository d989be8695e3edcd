"""Rate and tag the library afresh, and write its packs and index.

Run `python scripts/rebuild_library.py [PATH ...]`. The puzzles in each PATH are added, apart from
those that repeat one of the library's. Seeds 101 to 120, 301 to 335 and 401 to 431 are taken.
The ladder keeps its order, titles and notes: edit those in its pack. Afterwards, run
`python scripts/try_at_a_real_table.py`.
"""

import argparse
import sys
from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from pathlib import Path

from joblib import Parallel, delayed

import ohhell_tutor as oh
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles
from ohhell_tutor._puzzles.index import DEEP, INDEX
from ohhell_tutor._puzzles.library import (
    HEADING,
    KINDS,
    LADDER,
    LEVELS,
    dump_index,
    kind_of,
    level_of,
    listing_of,
)
from ohhell_tutor._puzzles.mining import is_worth_offering, relabelled
from ohhell_tutor._puzzles.mining.filters import shape_of
from ohhell_tutor._puzzles.puzzle import make_puzzle

ROOT = Path(__file__).resolve().parent.parent
UNOFFERED = f"14-{DEEP}"


def distinct(shipped: Sequence[oh.Puzzle], more: Iterable[oh.Puzzle]) -> list[oh.Puzzle]:
    """Every shipped puzzle, then each new one with nothing but its position and target."""
    seen: set[Hashable] = {shape_of(puzzle) for puzzle in shipped}
    kept = list(shipped)
    for puzzle in more:
        if (shape := shape_of(puzzle)) not in seen:
            seen.add(shape)
            kept.append(make_puzzle(puzzle.position, target=puzzle.target))
    return kept


def judged(puzzle: oh.Puzzle) -> tuple[oh.Puzzle, bool]:
    """The puzzle with fresh labels, and whether it belongs in the rated pool."""
    puzzle = relabelled(puzzle)
    return puzzle, is_worth_offering(puzzle)


def packs_of(
    puzzles: Iterable[tuple[oh.Puzzle, bool]], ladder: Sequence[str]
) -> dict[str, list[oh.Puzzle]]:
    """By file name: a pack for each level and kind with the easiest first, the ladder, the rest."""
    names = {
        (level, kind): f"{number:02}-{level}-{kind}.toml"
        for number, (level, kind) in enumerate(product(LEVELS, KINDS), start=1)
    }
    packs: dict[str, list[oh.Puzzle]] = {}
    for puzzle, clear in sorted(puzzles, key=lambda pair: (pair[0].rating, pair[0].id)):
        name = names[level_of(listing_of(puzzle).rating), kind_of(puzzle)] if clear else UNOFFERED
        packs.setdefault(LADDER if puzzle.id in ladder else name, []).append(puzzle)
    packs.get(LADDER, []).sort(key=lambda puzzle: ladder.index(puzzle.id))
    return dict(sorted(packs.items()))


def dump_pack(puzzles: Sequence[oh.Puzzle]) -> str:
    """A puzzle file with every id written out, so that a reader can search for one."""
    top, *tables = dump_puzzles(puzzles).split(HEADING)
    pairs = zip(puzzles, tables, strict=True)
    return top + "".join(f'{HEADING}id = "{puzzle.id}"\n{table}' for puzzle, table in pairs)


def note_ids(root: Path, puzzles: Iterable[oh.Puzzle]) -> None:
    """Add to the ledger. It only grows, so that a test can tell if a puzzle goes or changes."""
    ledger = root / "tests" / "samples" / "library-ids.txt"
    ids = {*ledger.read_text("utf-8").split(), *(puzzle.id for puzzle in puzzles)}
    ledger.write_text("\n".join(sorted(ids)) + "\n", "utf-8", newline="\n")


def write_library(
    root: Path, labelled: Sequence[tuple[oh.Puzzle, bool]], ladder: Sequence[str]
) -> None:
    """Replace the packs and the index of a checkout, and note the ids."""
    folder, packs = root / "puzzles", packs_of(labelled, ladder)
    for name, pack in packs.items():
        (folder / name).write_text(dump_pack(pack), "utf-8", newline="\n")
    for pack_file in sorted(folder.glob("*.toml")):
        if pack_file.name not in packs:
            pack_file.unlink()
    (folder / INDEX).write_text(dump_index(packs), "utf-8", newline="\n")
    note_ids(root, (puzzle for puzzle, _ in labelled))


def rebuild(root: Path, additions: Sequence[str], jobs: int = 1) -> str:
    """Rebuild the library of a checkout, and say what it now holds."""
    folder = root / "puzzles"
    old_packs = sorted(folder.glob("*.toml"))
    rungs = oh.load_puzzles(folder / LADDER) if folder / LADDER in old_packs else ()
    # A puzzle that has been copied to the ladder leaves its old pack.
    every = [*(puzzle for pack in old_packs for puzzle in oh.load_puzzles(pack)), *rungs]
    shipped = list({puzzle.id: puzzle for puzzle in every}.values())
    more = [puzzle for path in additions for puzzle in oh.load_puzzles(path) if not puzzle.view]
    puzzles = distinct(shipped, more)
    labelled = Parallel(jobs)(map(delayed(judged), puzzles))
    write_library(root, labelled, [puzzle.id for puzzle in rungs])
    return f"{len(puzzles)} puzzles, of which {len(puzzles) - len(shipped)} are new."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a puzzle file or folder to add")
    try:
        print(rebuild(ROOT, parser.parse_args().paths, jobs=-1))
    except oh.OhHellError as error:
        sys.exit(str(error))

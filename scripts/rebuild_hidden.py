"""Write the packs, the index and the twins of the hidden-hand library.

Run `python -m scripts.rebuild_hidden [PATH ...]`. The puzzles in each PATH are added, with the
figures that they were mined with.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import ohhell_tutor as oh
from ohhell_tutor._puzzles.index import INDEX
from ohhell_tutor._puzzles.library import LEVELS, TWINS, dump_index, level_of, listing_of
from scripts.rebuild_library import ROOT, dump_pack, note_ids


def twin_key(puzzle: oh.Puzzle) -> object:
    """What twins have in common."""
    now = puzzle.position
    return now.players, now.turned, puzzle.learner, now.hands[puzzle.learner], len(now.plays)


def rebuild(root: Path, additions: Sequence[str]) -> str:
    """Rebuild the hidden-hand library of a checkout, and say what it now holds."""
    folder = root / "puzzles" / "hidden"
    every = (p for path in (*folder.glob("*.toml"), *additions) for p in oh.load_puzzles(path))
    by_view: dict[oh.View, oh.Puzzle] = {}
    for puzzle in every:
        if puzzle.view:
            by_view.setdefault(puzzle.view, puzzle)
    packs: defaultdict[str, list[oh.Puzzle]] = defaultdict(list)
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for puzzle in sorted(by_view.values(), key=lambda each: (each.rating, each.id)):
        level = level_of(listing_of(puzzle).rating)
        packs[f"{LEVELS.index(level) + 1}-{level}.toml"].append(puzzle)
        alike[twin_key(puzzle)].append(puzzle.id)
    pairs = [ids for ids in alike.values() if len(ids) == 2]
    twins = {own: other for ids in pairs for own, other in (ids, ids[::-1])}
    files = {name: dump_pack(pack) for name, pack in packs.items()}
    files |= {INDEX: dump_index(packs), TWINS: json.dumps(twins, indent=0) + "\n"}
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", newline="\n")
    note_ids(root, by_view.values())
    return f"{len(by_view)} puzzles, with {len(pairs)} pairs of twins."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a puzzle file or folder to add")
    try:
        print(rebuild(ROOT, parser.parse_args().paths))
    except oh.OhHellError as error:
        sys.exit(str(error))

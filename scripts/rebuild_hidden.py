"""Write the packs, the index and the twins of the hidden-hand library.

Run `python -m scripts.rebuild_hidden [PATH ...]`. The puzzles in each PATH are added, with the
figures that they were mined with. After a change to the coach's ideas, `--retell` works out every
puzzle's figures, reasons and themes again, but for those from `mine_rivalry`, which have a pack of
their own. Seeds 500 and 501 are taken. `generate` makes no `spoil` or `scoreboard` puzzles.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import ohhell_tutor as oh
from ohhell_tutor._coach.themes import RIVALRY
from ohhell_tutor._puzzles.index import DEEP, INDEX
from ohhell_tutor._puzzles.library import LEVELS, TWINS, dump_index, level_of, listing_of
from ohhell_tutor._puzzles.mining.hidden_puzzle import retold
from scripts.rebuild_library import ROOT, dump_pack, note_ids

MOST_BID_LESS, MOST_OF_A_CARD_THEME = 0.53, 0.33


def twin_key(puzzle: oh.Puzzle) -> object:
    """What twins have in common."""
    now = puzzle.position
    return now.players, now.turned, puzzle.learner, now.hands[puzzle.learner], len(now.plays)


def is_rivalry(puzzle: oh.Puzzle) -> bool:
    """Whether it asks for the win, or for a bid to be spoiled."""
    return any(key in RIVALRY for key in puzzle.themes)


def offered(puzzles: Sequence[oh.Puzzle], twins: dict[str, str]) -> set[str]:
    """The ids of those with an idea to tell, less some of any theme that is too common."""

    def worth(puzzle: oh.Puzzle) -> tuple[object, ...]:
        rare = puzzle.id in twins, "telltale" in puzzle.themes, puzzle.proved
        return any(rare), puzzle.position.players > 5, puzzle.id

    kept: set[str] = set()
    for is_bid, most in ((True, MOST_BID_LESS), (False, MOST_OF_A_CARD_THEME)):
        pool = [each for each in puzzles if each.themes and each.position.is_bidding == is_bid]
        pool.sort(key=worth)
        while pool:
            ((theme, count),) = Counter(key for each in pool for key in each.themes).most_common(1)
            if count <= max(most * len(pool), 1):
                break
            pool.remove(next(each for each in pool if theme in each.themes))
        kept |= {each.id for each in pool}
    return kept


def rebuild(root: Path, additions: Sequence[str], *, retell: bool = False) -> str:
    """Rebuild the hidden-hand library of a checkout, and say what it now holds."""
    folder = root / "puzzles" / "hidden"
    every = (p for path in (*folder.glob("*.toml"), *additions) for p in oh.load_puzzles(path))
    by_view: dict[oh.View, oh.Puzzle] = {}
    for puzzle in every:
        if puzzle.view and puzzle.view not in by_view:
            by_view[puzzle.view] = retold(puzzle) if retell and not is_rivalry(puzzle) else puzzle
    in_order = sorted(by_view.values(), key=lambda each: (each.rating, each.id))
    puzzles = [each for each in in_order if not is_rivalry(each)]
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for puzzle in puzzles:
        alike[twin_key(puzzle)].append(puzzle.id)
    pairs = [ids for ids in alike.values() if len(ids) == 2]
    twins = {own: other for ids in pairs for own, other in (ids, ids[::-1])}
    kept = offered(puzzles, twins)
    packs: defaultdict[str, list[oh.Puzzle]] = defaultdict(list)
    for puzzle in sorted(puzzles, key=lambda each: each.id not in kept):
        level = level_of(listing_of(puzzle).rating)
        pack = f"{LEVELS.index(level) + 1}-{level}.toml" if puzzle.id in kept else f"4-{DEEP}"
        packs[pack].append(puzzle)
    if rivalry := [*filter(is_rivalry, in_order)]:
        packs["5-rivalry.toml"] = rivalry
    files = {name: dump_pack(pack) for name, pack in packs.items()}
    files |= {INDEX: dump_index(packs), TWINS: json.dumps(twins, indent=0) + "\n"}
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", newline="\n")
    note_ids(root, by_view.values())
    dealt = len(kept) + len(rivalry)
    return f"{len(by_view)} puzzles, {dealt} offered, with {len(pairs)} pairs of twins."


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", metavar="PATH", nargs="*", help="a puzzle file or folder to add")
    parser.add_argument("--retell", action="store_true", help="work every reason out again")
    options = parser.parse_args()
    try:
        print(rebuild(ROOT, options.paths, retell=options.retell))
    except oh.OhHellError as error:
        sys.exit(str(error))

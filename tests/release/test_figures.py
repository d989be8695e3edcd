"""The counts in the README, the manual and on the screens are those of what is shipped."""

from collections import Counter

import ohhell_tutor as oh
from ohhell_tutor._progress.course import shipped_lessons
from ohhell_tutor._puzzles import library
from tests.manual_pages import page, rows
from tests.screens import STATES

POOL, LADDER, ALL = library.select(), library.ladder(), library.listings()


def says(name, *phrases):
    text = " ".join(page(name).split())
    assert [phrase for phrase in phrases if phrase not in text] == []


def test_the_readme_counts_the_puzzles_that_a_learner_is_offered():
    offered = (*POOL, *LADDER)
    themes = {theme for each in POOL for theme in each.themes}
    says(
        "../README.md",
        f"**{len(offered):,} proved puzzles** in {len(themes)} themes",
        f"a ladder of {len(LADDER)}",
        f"**{len(library.select(kind=library.HIDDEN)):,} puzzles with the hands hidden**",
    )


def test_there_are_sixteen_lessons_and_three_labs():
    labs = Counter(lesson.is_lab for lesson in shipped_lessons())
    assert (labs[False], labs[True]) == (16, 3)
    says("../README.md", "**Sixteen lessons**", "three labs")
    assert "The three labs need JupyterLab." in str(dict(STATES["teacher"]())["building"].scene())


def test_the_library_page_counts_the_packs():
    for kind, _, *counts in rows(page("library.md"), "Contents"):
        assert counts == [str(len(library.select(kind=kind, level=at))) for at in library.LEVELS]
    themes = Counter(theme for each in ALL for theme in each.themes)
    no_trump = sum(puzzle.position.trump is None for puzzle in oh.load_puzzles())
    seven, nine = (sum(each.cards >= least for each in ALL) for least in (7, 9))
    says(
        "library.md",
        f"The other {len(ALL) - len(POOL) - len(LADDER):,} are **deep**",
        f"Of all {len(ALL):,}, there are {no_trump} at no trump, {seven:,} with seven or more",
        f"{nine} with nine or more. All but {sum(not each.themes for each in ALL)} have a theme",
        f"the commonest is on {max(themes.values())}.",
    )


def test_the_hidden_hands_page_counts_its_library():
    every = oh.load_puzzles(hidden=True)
    puzzles = [puzzle for puzzle in every if puzzle.offered]
    starts = [puzzle.position for puzzle in puzzles]
    bids, follows = sum(now.is_bidding for now in starts), sum(bool(now.trick) for now in starts)
    says(
        "hidden-hands.md",
        f"offers {len(starts):,}: {bids} bids, {len(starts) - bids - follows} leads and {follows} ",
        f"{sum(puzzle.proved for puzzle in puzzles)} are proved",
        f"{sum(now.cards >= 7 for now in starts)} come from rounds of seven or more",
        f"{sum(now.trump is None for now in starts)} are at no trump",
        f"{sum(bool(library.twin_of(puzzle.id)) for puzzle in puzzles)} are twins",
        f"{sum(now.players >= 6 for now in starts)} seat six or seven",
        f"{sum('telltale' in puzzle.themes for puzzle in puzzles)} turn on",
        f"Another {len(every) - len(puzzles)} open only by id",
    )

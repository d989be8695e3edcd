import shutil
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

import ohhell_tutor as oh
from ohhell_tutor._classroom.assignments import pick_puzzles
from ohhell_tutor._coach.proof.themes import BID_THEMES, THEMES
from ohhell_tutor._pages.puzzles.sources import SOURCES
from ohhell_tutor._pages.teacher.assignment_form import Draft
from ohhell_tutor._progress.practice import daily_id
from ohhell_tutor._progress.record import Record
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles
from ohhell_tutor._puzzles.index import INDEX, is_offered
from ohhell_tutor._puzzles.library import KINDS, LEVELS, find, level_of, listing, listings, select
from ohhell_tutor._puzzles.mining.decisions import Decision, decisions
from ohhell_tutor._puzzles.mining.filters import shape_of
from ohhell_tutor._puzzles.puzzle import aim_of, bare, make_puzzle
from ohhell_tutor._puzzles.reader import as_puzzles
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._shipped import puzzles_folder
from scripts.rebuild_library import UNOFFERED, judged, packs_of, rebuild

LIBRARY = oh.load_puzzles()
BY_ID = {puzzle.id: puzzle for puzzle in LIBRARY}
LADDER = [each.id for each in library.ladder()]
LEDGER = Path("tests", "samples", "library-ids.txt")
STALE = "Run python scripts/rebuild_library.py"


def test_every_shipped_puzzle_has_a_right_answer_and_a_wrong_one():
    for puzzle in LIBRARY:
        now = puzzle.position
        right = referee_for(puzzle).right(now)
        assert 0 < len(right) < len(now.legal_bids or now.legal_cards), puzzle.id


def test_there_are_plenty_of_every_sort():
    themes = Counter(theme for puzzle in LIBRARY for theme in puzzle.themes)
    assert len(LIBRARY) >= 4000
    assert sum(bool(puzzle.themes) for puzzle in LIBRARY) >= 0.9 * len(LIBRARY)
    assert max(themes.values()) <= len(LIBRARY) / 4
    assert sum(puzzle.position.trump is None for puzzle in LIBRARY) >= 300
    assert sum(each.cards >= 7 for each in listings()) >= 600
    assert sum(each.cards >= 9 for each in listings()) >= 100


def test_the_rated_pool_has_plenty_for_every_choice_that_is_offered():
    themes = Counter(theme for each in select() for theme in each.themes)
    assert [theme for theme in (*THEMES, *BID_THEMES, *themes) if themes[theme] < 20] == []
    assert min(len(select(players=players)) for players in range(3, 8)) >= 50
    assert min(len(select(kind=kind)) for kind in KINDS) >= 300
    assert min(len(select(level=level)) for level in LEVELS) >= 300
    assert len(select(level="easy")) >= 600
    assert sum(each.cards >= 7 for each in select()) >= 100
    assert all(each.themes for each in select())


def test_no_one_habit_solves_the_bidding_puzzles():
    listed = select(kind="bid")
    firsts = [Decision(BY_ID[each.id].position, aim_of(BY_ID[each.id])) for each in listed]
    answers = Counter(min(first.right[0], 4) for first in firsts)
    assert min(answers[bid] for bid in range(5)) >= 40
    assert max(answers.values()) <= 0.4 * len(listed)
    too_high = [bid > max(first.right) for first in firsts for bid in first.tempting]
    assert 1 / 3 <= sum(too_high) / len(too_high) <= 2 / 3
    assert min(len(select(kind="bid", players=players)) for players in range(3, 8)) >= 50
    assert sum(each.cards >= 5 for each in listed) >= 200


def test_a_hard_puzzle_traps_a_good_player_and_natural_play_fails_more_than_once():
    assert len(select(level="hard")) - len(select(level="hard", kind="bid")) >= 300
    assert len(select(level="hard")) - len(select(level="hard", players=3)) >= 100
    for puzzle in (BY_ID[each.id] for each in select(level="hard")[::25]):
        line = list(decisions(puzzle.position, aim_of(puzzle)))
        assert line[0].trap is not None, puzzle.id
        assert line[0].defies_habit, puzzle.id
        assert any(sum(each.works) == 1 for each in line[1:]), puzzle.id
        assert line[0].is_deceptive or any(each.trap for each in line[1:]), puzzle.id
        assert sum(decision.fools_both for decision in line) > 1, puzzle.id


def test_every_way_of_dealing_keeps_to_the_puzzles_that_are_offered():
    pools = [way(kind).pool(Record()) for way in SOURCES.values() for kind in (None, "hidden")]
    dealt = {each.id for pool in pools for each in pool}
    dealt |= {daily_id(day * 86_400, kind) for day in range(20) for kind in (None, "hidden")}
    assert all(map(is_offered, dealt))
    picked = (*pick_puzzles([], "hard", 20, 0), *pick_puzzles(["hidden"], "easy", 20, 0))
    assert [puzzle.offered for puzzle in (*picked, *Draft.first().puzzles)] == [True] * 44


def test_a_deep_puzzle_keeps_its_rating_and_its_id_but_is_not_offered():
    deep = oh.load_puzzles(puzzles_folder() / UNOFFERED)
    assert all(puzzle.rating for puzzle in deep)
    assert not {puzzle.id for puzzle in deep} & {each.id for each in select()}
    assert find(deep[-1].id) == LIBRARY[-1]


def test_a_puzzle_is_offered_if_the_pool_or_the_ladder_has_it():
    offered = [puzzle.id for puzzle in LIBRARY if puzzle.offered]
    assert offered == [*(each.id for each in select()), *LADDER]
    assert [puzzle.id for puzzle in as_puzzles(None)] == offered
    hidden = {puzzle.id for puzzle in oh.load_puzzles(hidden=True) if puzzle.offered}
    assert hidden == {each.id for each in select(kind="hidden")}


def test_another_deal_is_not_offered_for_borrowing_an_id():
    assert not make_puzzle(LIBRARY[-1].position, id=LADDER[0]).offered


def test_no_two_puzzles_are_alike():
    assert len({shape_of(puzzle) for puzzle in LIBRARY}) == len(LIBRARY)


def test_no_id_ever_shipped_has_gone_or_changed_its_position():
    shipped = (Path(__file__).parents[2] / LEDGER).read_text("utf-8").split()
    assert sorted(bare(each).id for each in (*LIBRARY, *oh.load_puzzles(hidden=True))) == shipped


def test_ids_come_from_the_position_and_only_the_ladder_has_titles_and_notes():
    for puzzle in LIBRARY:
        plain = make_puzzle(puzzle.position, target=puzzle.target)
        assert puzzle.id == plain.id
        assert (puzzle.title != plain.title) == bool(puzzle.note) == (puzzle.id in LADDER)


def test_the_hook_holds_even_in_endings():
    for now in (puzzle.position for puzzle in LIBRARY):
        assert now.is_bidding or sum(now.bids) != now.cards, now


def test_the_index_is_fresh():
    index = (puzzles_folder() / INDEX).read_text("utf-8")
    rated = {each.id for each in select()}
    packs = packs_of(((puzzle, puzzle.id in rated) for puzzle in LIBRARY), LADDER)
    is_fresh = index == library.dump_index(packs)
    assert is_fresh, STALE
    assert all(a == library.listing_of(b) for a, b in zip(listings(), LIBRARY, strict=True))


def test_a_sample_of_ratings_themes_and_places_in_the_pool_is_fresh():
    offered = {each.id for each in select()}
    for puzzle in (each for each in LIBRARY[::100] if each.id not in LADDER):
        assert judged(puzzle) == (puzzle, puzzle.id in offered), STALE


def test_the_rated_pool_comes_first_with_its_easiest_packs_first():
    levels = [LEVELS.index(level_of(puzzle.rating)) for puzzle in LIBRARY[: len(select())]]
    assert all(low <= high for low, high in pairwise(levels))


def test_an_answer_that_is_worse_at_a_real_table_is_known():
    found = library.at_a_real_table("b48e04ac8532")
    assert (found.answer, found.best) == ("6D", "2S")
    assert found.best_makes - found.answer_makes > 30
    assert library.at_a_real_table("dc0d6a5a8d0d") is None


def test_a_puzzle_is_found_by_its_id():
    for puzzle in (*LIBRARY[::25], LIBRARY[-1]):
        assert as_puzzles(puzzle.id) == (find(puzzle.id),) == (puzzle,)
        assert listing(puzzle.id).rating == puzzle.rating


@pytest.mark.parametrize("unknown", ["", "zzz", "../index.json", None, ["a"]])
def test_an_unknown_id_is_refused(unknown):
    assert listing(unknown) is None
    with pytest.raises(oh.OhHellError, match="no puzzle"):
        find(unknown)


def test_filters_combine():
    chosen = select(theme="duck", level="Medium", kind="ending", players=4)
    assert chosen
    for puzzle in (find(each.id) for each in chosen):
        now = puzzle.position
        assert ("duck" in puzzle.themes, now.is_ending, now.players) == (True, True, 4)
        assert 1200 <= puzzle.rating < 1800
    with pytest.raises(oh.OhHellError, match="Did you mean 'ending'"):
        select(kind="endings")


def test_a_pack_survives_windows_line_ends_but_an_edit_is_reported(tmp_path, monkeypatch):
    listings()
    pack = Path(shutil.copy(min(puzzles_folder().glob("*.toml")), tmp_path))
    monkeypatch.setattr(library, "puzzles_folder", lambda _shelf: tmp_path)
    pack.write_text(pack.read_text("utf-8"), "utf-8", newline="\r\n")
    assert find(LIBRARY[1].id) == LIBRARY[1]
    pack.write_text(dump_puzzles(LIBRARY[1:3]), "utf-8")
    for moved in (LIBRARY[1], LIBRARY[5]):
        with pytest.raises(oh.OhHellError, match="has changed"):
            find(moved.id)


def test_a_rebuild_adds_only_what_is_new_and_forgets_no_id(tmp_path):
    (tmp_path / "puzzles").mkdir()
    (tmp_path / LEDGER).parent.mkdir(parents=True)
    (tmp_path / LEDGER).write_text("gone\n")
    (tmp_path / "puzzles" / "old.toml").write_text(dump_puzzles(LIBRARY[:2]))
    (tmp_path / "more.toml").write_text(dump_puzzles(LIBRARY[1:3]))
    assert rebuild(tmp_path, [tmp_path / "more.toml"]) == "3 puzzles, of which 1 are new."
    assert oh.load_puzzles(tmp_path / "puzzles") == LIBRARY[:3]
    assert set((tmp_path / LEDGER).read_text().split()) == {"gone", *(p.id for p in LIBRARY[:3])}

import re
import shlex
from pathlib import Path

import pytest

from ohhell_tutor._classroom.assignments import assignment_from_link, read_assignment
from ohhell_tutor._pages.teacher.assignment_form import Draft
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.reader import read_puzzles
from tests import manual_pages

KINGS = 'trump = "spades"\nhands = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]\nbids = [1, 1, 0]\n'


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(name):
    return read_assignment(Path(name).read_bytes())


def test_a_title_is_enough_and_the_link_matches_the_file(run):
    ran = run("assign", "Week 1/2")
    assignment = written("week-1-2-assignment.toml")
    assert len(assignment.puzzles) == 5
    assert assignment_from_link(ran.out.split()[-1]) == assignment
    assert assignment_from_link(run("assign", "Week 1/2", "--force").out.split()[-1]) == assignment
    run("assign", "Other", "--seed", 1)
    assert written("other-assignment.toml").puzzles != assignment.puzzles


def test_ids_links_files_and_themes_mix(run, typed):
    link = to_link(read_puzzles(KINGS.replace("[1, 1, 0]", "[3, 1, 0]"))[0])
    own = ("--puzzle", "4586c6509e9e", typed(KINGS), f"http://h.test/?deal={link}")
    picked = ("--theme", "Duck", "win high", "--level", "Medium", "--count", 4)
    run("assign", "A", *own, *picked, "--lesson", "1,2", "--folder", "new/term")
    assignment = written("new/term/a-assignment.toml")
    assert assignment.lessons == ("01-tricks", "02-bids-and-scores")
    assert [puzzle.position.bids[0] for puzzle in assignment.puzzles[1:3]] == [1, 3]
    assert sum("duck" in puzzle.themes for puzzle in assignment.puzzles[3:]) == 2
    assert [1200 <= puzzle.rating < 1800 for puzzle in assignment.puzzles[3:]] == [True] * 4


def test_no_file_is_written_if_one_would_be_replaced(run, tmp_path):
    (key := tmp_path / "a-key.html").write_text("mine")
    assert "a-key.html already exists" in run("assign", "A").complaint
    assert (list(tmp_path.iterdir()), key.read_text()) == ([key], "mine")
    assert run("assign", "A", "--force").status == 0
    assert "answer key" in key.read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("--puzzle typed.toml", "cannot be solved"),
        ("--puzzle 000000000000", "no puzzle"),
        ("--lesson 31", "no lesson"),
        ("--theme dock", "no theme"),
        ("--level tough", "not a level"),
        ("--count 0", "from 1 to 100"),
        ("--theme lose-this-one --level hard", "such puzzle"),
        ("--folder typed.toml", "is a file"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(run, typed, tmp_path, words, why):
    file = typed(KINGS.replace("[1, 1, 0]", "[2, 1, 1]"))
    assert why in run("assign", "A", *words.split()).complaint
    assert list(tmp_path.iterdir()) == [file]


def test_the_three_periods_are_as_the_plan_says(run):
    plan = manual_pages.page("teaching.md").split("## Three class periods\n")[1].split("\n## ")[0]
    for command in manual_pages.blocks(plan, "sh")[0].splitlines():
        assert run(*shlex.split(command)[1:]).status == 0
    periods = [written(name) for name in re.findall(r"`(\S+\.toml)`", plan)]
    assert [len(period.puzzles) for period in periods] == [4, 4, 4]
    set_lessons = [int(name[:2]) for period in periods for name in period.lessons]
    assert set_lessons == sorted(map(int, re.findall(r"Lesson (\d+):", plan)))
    assert periods[0] == Draft.first().finished()
    assert {puzzle.position.cards for puzzle in periods[0].puzzles} == {2}


def test_a_link_that_a_hubs_login_may_lose_comes_with_a_warning(run):
    assert "JupyterHub" not in run("assign", "Short", "--count", 100).out
    note = " ".join(str(n**3) for n in range(500))
    assert "hand out the assignment file" in run("assign", "Long", "--note", note).out
    assert (
        "the limit is 6,000"
        in run("assign", "Longer", "--note", f"{7**4000} {3**8000} {note}").complaint
    )


@pytest.mark.parametrize("line", ["lessons = [{}]", "[[puzzle]]\nlibrary = {}"])
@pytest.mark.parametrize("start", ["0x", "0o", "0b", ""])
def test_a_number_of_thousands_of_digits_gets_a_message(run, typed, line, start):
    top = 'kind = "ohhell-tutor assignment"\ntitle = "A"\n'
    file = typed(top + line.format(start + "1" * 20_000))
    assert "far too long" in run("links", "OWNER/NAME", "--assignment", file).complaint

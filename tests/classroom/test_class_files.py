"""The assignment's file and link, and the results file."""

import json
from dataclasses import replace
from urllib.parse import quote

import pytest

from ohhell_tutor import OhHellError, Position
from ohhell_tutor._classroom.assignments import (
    assignment_from_link,
    assignment_link,
    dump_assignment,
    make_assignment,
    read_assignment,
)
from ohhell_tutor._classroom.results import dump_results, read_results
from ohhell_tutor._progress.course import lessons
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.homework import FILE, SAMPLES, WEEK
from tests.manual_pages import blocks, page

TEXT = FILE.read_text("utf-8")
LINK = (SAMPLES / "assignment-link-1.txt").read_text().strip()
RESULTS = (SAMPLES / "results-1.json").read_text()
KINGS = WEEK.puzzles[0]


def test_the_samples_open_and_are_written_the_same():
    assert (WEEK.id, WEEK.title) == ("b3a7e5259086", "Week 1: Zoë's <b>class</b>")
    assert WEEK.puzzles[1] == library.find("147c9750c4c4")
    assert dump_assignment(WEEK) == TEXT.replace("format = 1", "format = 2")
    assert assignment_from_link(LINK) == WEEK
    results = read_results(RESULTS)
    assert (results.name, results.assignment) == ("Zoë 李", WEEK)
    assert [(each.outcome, each.choices, each.hints) for each in results.attempts] == [
        ("missed", ("KH",), 0),
        ("hinted", (), 1),
        ("made", ("KD", "4D", "7D", "2H", "5H", "TH", "AC"), 1),
    ]
    assert read_results(dump_results(results)) == results


def test_the_manuals_example_opens():
    (text,) = blocks(page("class-files.md"), "toml")
    assert read_assignment(text).lessons == ("01-tricks", "05-bidding-zero")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_survive_an_editor(encoding):
    assert read_assignment(TEXT.replace("\n", "\r\n").encode(encoding)) == WEEK
    indented = json.dumps(json.loads(RESULTS), indent=2, sort_keys=True)
    assert read_results(indented.encode(encoding)) == read_results(RESULTS)


def test_a_link_survives_mail_and_binder():
    address = f"voila/render/dashboard.ipynb?page=assignment&assignment={LINK}"
    wrapped = f"> {address[:90]}\n> {address[90:]}. See you"
    for text in (wrapped, LINK.upper(), quote(f"x?urlpath={quote(address, safe='')}")):
        assert assignment_from_link(text) == WEEK


def test_twenty_library_puzzles_make_a_short_link():
    puzzles = [library.find(each.id) for each in library.listings()[:20]]
    names = [each.name for each in lessons()]
    assert len(assignment_link(make_assignment("Week 1", names, puzzles))) < 500


def test_every_lesson_can_be_set_by_name_or_number():
    names = tuple(lesson.name for lesson in lessons())
    assert make_assignment("All", names).lessons == names
    assert make_assignment("A", ["1", "01", "10", "Lab 2"]).lessons == tuple(
        names[place] for place in (0, 9, 17)
    )


def test_own_puzzles_are_named_by_their_deal_and_set_once():
    twice = [replace(KINGS, id="1"), replace(KINGS, id=WEEK.puzzles[1].id)]
    assert make_assignment("A", puzzles=twice).puzzles == (KINGS,)


def test_a_puzzle_that_has_moved_on_from_you_reads_back():
    puzzle = make_puzzle(KINGS.position, names=["West", "You", "East"])
    made = make_assignment("A", puzzles=[puzzle])
    assert made.puzzles[0].names == ("West", "South", "East")
    assert assignment_from_link(assignment_link(made)) == made


def test_an_unsolvable_puzzle_is_refused_by_name():
    deal = Position.from_hands(["AH", "5H", "QH"], trump="S", bids=[0, 0, 0])
    with pytest.raises(OhHellError, match=r"Puzzle 2, 'Lone ace', cannot be solved.*force 1,"):
        make_assignment("A", puzzles=[KINGS, make_puzzle(deal, title="Lone ace")])


def test_an_assignment_too_long_for_a_link_is_refused():
    with pytest.raises(OhHellError, match="too long for a link"):
        make_assignment("A", ["1"], note=" ".join(each.id for each in library.listings()))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (TEXT.replace("format = 1", "format = 3"), "newer release"),
        (TEXT.replace("[1, 1, 0]", "[2, 1, 1]"), "'Two kings', cannot be solved"),
        (TEXT.replace("01-tricks", "31"), "no lesson '31'"),
        (TEXT.replace("lessons", "lesons"), "lesons"),
        (TEXT.replace("147c", "0000"), "puzzle 2: There is no puzzle"),
        (TEXT.replace("KD", "KX"), "puzzle 1 .*hands"),
        (TEXT.replace('title = "Week', '# "Week'), "a title"),
        (TEXT[: TEXT.index("lessons")], "is empty"),
        (TEXT[:-5], "Close the quotes"),
        ((SAMPLES / "format-1.toml").read_text("utf-8"), "not an assignment"),
        (RESULTS, "not an assignment"),
        (b"%PDF-1.4", "a PDF"),
    ],
    ids=range(12),
)
def test_a_bad_assignment_is_named(text, complaint):
    with pytest.raises(OhHellError, match=f"^week.toml.*{complaint}"):
        read_assignment(text, "week.toml")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [(LINK[:-9], "cut short"), (f"a2{LINK[2:]}", "newer"), (to_link(KINGS), "any assignment")],
    ids=range(3),
)
def test_a_bad_link_is_refused(text, complaint):
    with pytest.raises(OhHellError, match=complaint):
        assignment_from_link(text)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (RESULTS.replace('"format": 1', '"format": 2'), "newer release"),
        (RESULTS[:-30], "cut short or changed at line 10"),
        (RESULTS.replace('["KH"]', "[7]"), "Attempt 1 cannot"),
        (json.dumps(json.loads(RESULTS) | {"name": " "}), "name is blank"),
        (json.dumps(json.loads(RESULTS) | {"saved": float("nan")}), '"saved" should be a number'),
        (json.dumps(json.loads(RESULTS) | {"assignment": LINK[:50]}), "assignment .* damaged"),
        (TEXT, "not a results file"),
        (b"", "not a results file"),
        (b"%PDF-1.4", "a PDF"),
    ],
    ids=range(9),
)
def test_bad_results_are_named(text, complaint):
    with pytest.raises(OhHellError, match=f"^ana.json: .*{complaint}"):
        read_results(text, "ana.json")

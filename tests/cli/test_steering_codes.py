"""No code in a user's text steers a terminal or turns a line round, and honest names stay whole."""

import pytest

from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._pages.teacher.handouts import handout
from ohhell_tutor._progress.record import profile_key, read_name
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.handing_in import KINGS, hand_in

REORDERING = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
STEERING = REORDERING + "\x07\x1b\x7f\x9b"
HONEST = ["דוד לוי", "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "Ana 👩\u200d🏫"]


@pytest.fixture
def week():
    names = [f"A{STEERING}na", "Ben", "Cy"]
    puzzle = make_puzzle(
        KINGS, title=f"P{STEERING}", note=f"N{STEERING}n", themes=[f"t{STEERING}"], names=names
    )
    return make_assignment(f"W{STEERING}k", puzzles=[puzzle], note=f"Due{STEERING} soon")


def test_the_terminal_and_the_spreadsheet(run, week, tmp_path):
    for number, name in enumerate([f"Ev{REORDERING}e", "x;\u202e=1+1", *HONEST]):
        file = tmp_path / f"{number}\u202e.json"
        file.write_bytes(hand_in(name, "missed KH", assignment=week))
    _, out, err = run("report", tmp_path, "--csv", marks := tmp_path / "m\u202e.csv")
    for text in (out + err, marks.read_text("utf-8")):
        assert set(text).isdisjoint(STEERING)
        assert all(name in text for name in ("Eve", *HONEST))
    assert "x;'=1+1" in marks.read_text("utf-8")


def test_an_honest_file_name_is_shown_as_it_is(run, tmp_path):
    (tmp_path / f"{HONEST[1]}.json").write_text("{}")
    assert f"{HONEST[1]}.json: " in run("report", tmp_path)[2]


def test_paper_and_notebooks(week):
    pages = [handout(week, kind).text for kind in ("worksheet", "key")]
    assert set("".join([*pages, week.puzzles[0]._repr_html_()])).isdisjoint(STEERING)


def test_keys_and_ids_are_those_of_the_release(week):
    assert week.id == "ca74262bc5be"
    assert profile_key(read_name("Zoe\u202e\u0308")) == "zoe-4cabdb66b968"

import base64
import csv
import json
import random
from itertools import count

import pytest

from ohhell_tutor import Position
from ohhell_tutor._activities.puzzle.playlist import Playlist, Source
from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._classroom.marks import Marker, reports_of
from ohhell_tutor._classroom.results import from_files, from_paths
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.record import Grade
from ohhell_tutor._progress.store.kept import Kept
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._scene.activity import Download
from ohhell_tutor._solver.searches import current_search, search_budget
from tests.clicking import clicked, effect, labels, press
from tests.handing_in import KINGS, WEEK, WON, hand_in, marked, zipped
from tests.homework import ADDRESS, SAMPLES, WIN, WRONG, after, named, results_file, upload

MADE, MISSED = f"made {WON}", "missed KH"


def row_of(*goes):
    ((row,),) = (report.rows for report in marked(hand_in("Ana", *goes)))
    return row


def page_with(*files, page=None):
    page = page or clicked(Router.start(Setting()), "app/go", {"page": "report"})
    sent = [
        {"name": f"{n}.json", "base64": data and base64.b64encode(data).decode()}
        for n, data in enumerate(files, start=1)
    ]
    return clicked(page, "report/upload", sent)


@pytest.mark.parametrize(
    ("goes", "grade"),
    [
        ([MADE], Grade.FIRST_TRY),
        ([MADE, MISSED, "shown", "hinted"], Grade.FIRST_TRY),
        (["made KD 4D 7D 2H"], Grade.FIRST_TRY),
        ([MISSED, MADE], Grade.RETRIED),
        ([MISSED, "hinted", MADE], Grade.HINTED),
        ([MISSED, "shown KH", MADE], Grade.SHOWN),
        (["shown"], Grade.SHOWN),
        (["hinted", MISSED], Grade.UNSOLVED),
        ([], Grade.UNTRIED),
    ],
)
def test_grades(goes, grade):
    row = row_of(*goes)
    assert (row.grades, row.notes) == ((grade,), ())


@pytest.mark.parametrize(
    "line", ["", "KH", "KH 5H TH", "KD", "KD 4D 7D", "KD 8C", "AS", "KD 2H", "1", "??", f"{WON} AC"]
)
def test_an_edited_made_does_not_pass(line):
    row = row_of(f"made {line}")
    assert row.grades == (Grade.UNSOLVED,)
    assert "At puzzle 1, the cards do not bear out" in row.notes[0]


@pytest.mark.parametrize("kind", library.KINDS)
def test_the_replay_agrees_with_the_table(kind):
    chance, clock, seen = random.Random(kind), count(), set()
    for listing in library.select(kind=kind, level="easy")[:6]:
        puzzle = library.find(listing.id)
        sitting = Playlist.at(Source(), Store(), puzzle)
        while not sitting.has_ended:
            now = sitting.table.now
            guess = chance.random() < 0.6
            offered = now.legal_bids or now.legal_cards if guess else referee_for(puzzle).right(now)
            action = "bid" if now.is_bidding else "play"
            sitting = clicked(sitting, action, str(chance.choice(offered)), next(clock))
        grade, slips, is_doubtful = Marker(puzzle, puzzle.position).mark(sitting.written)
        mistake = sitting.table.judge.mistake
        assert (grade, is_doubtful) == (Grade.UNSOLVED if mistake else Grade.FIRST_TRY, False)
        assert [slip[1:3] for slip in slips] == (
            [(mistake.before, mistake.choice)] if mistake else []
        )
        seen.add((grade, len(slips)))
    assert seen == {(Grade.UNSOLVED, 1), (Grade.FIRST_TRY, 0)}


def test_replies_that_this_release_would_not_choose_still_replay():
    deal = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S")
    week = make_assignment("Bids", puzzles=[make_puzzle(deal)])
    files = (hand_in(b, f"made 1 {b} {WON}", assignment=week) for b in ("0 1", "0 0", "2 2"))
    (report,) = marked(*files)
    assert [row.grades for row in report.rows] == [(Grade.FIRST_TRY,)] * 3


def test_equals_count_together_and_each_learner_once():
    hands = ["KH QH 2H AD", "5H 3H 4D 8C", "TH 4H 7D AC"]
    deal = Position.from_hands(hands, trump="S", bids=[0, 0, 0])
    marker = Marker(make_puzzle(deal), deal)
    paths = [marker._end_of([card]).slip.path for card in ("KH", "QH", "AD")]
    assert paths[0] == paths[1] != paths[2]

    hands = ["KH QH 2H AD", "5H 4D 3D 8C", "TH 7D 6D AC"]
    deal = Position.from_hands(hands, trump="S", bids=[1, 0, 0])
    week = make_assignment("Equals", puzzles=[make_puzzle(deal)])
    goes = {"A": ["KH"], "B": ["QH", "KH"], "C": ["QH"], "D": ["2H"] * 5}
    files = (hand_in(n, *(f"missed {c}" for c in own), assignment=week) for n, own in goes.items())
    commonest = marked(*files)[0].tallies[0].commonest
    assert (commonest.words, commonest.learners) == ("Q♥ or K♥ at trick 1", 3)


def test_themes_are_ranked_among_those_who_tried():
    puzzles = [
        make_puzzle(KINGS, themes=["exit"]),
        make_puzzle(KINGS.after_play("KD").after_play("4D").after_play("7D"), themes=["low"]),
    ]
    week = make_assignment("Two", puzzles=puzzles)
    (report,) = marked(
        hand_in("A", MADE, assignment=week),
        hand_in("B", MISSED, MADE, assignment=week),
        hand_in("C", MISSED, assignment=week, puzzle=1),
    )
    assert report.themes == [("low", 1, 1, 0), ("exit", 1, 2, 1)]


def test_one_learners_files_merge_and_namesakes_do_not():
    early, late = hand_in("Ana", MISSED), hand_in("ana", MISSED, MADE, who="Ana")
    (report,) = marked(late, early, early, hand_in("Émile"), hand_in("Émile"), hand_in("Finn"))
    assert [row.name for row in report.rows] == ["ana", "Émile", "Finn"]
    assert (report.rows[0].grades, report.notes) == ((Grade.RETRIED,), [])
    assert report.tallies[0].commonest.learners == 1

    (report,) = marked(early, hand_in("Ana", MADE, who="another"), late)
    assert [(row.name, row.sources, row.grades) for row in report.rows] == [
        ("ana (1)", ("1.json", "3.json"), (Grade.RETRIED,)),
        ("Ana (2)", ("2.json",), (Grade.FIRST_TRY,)),
    ]
    assert "From 2.json. Other results have this name" in report.notes[1]


def test_a_copy_under_another_name_is_pointed_out():
    (report,) = marked(hand_in("Ana", MADE), hand_in("Ben", MADE, who="Ana"), hand_in("Cy", MADE))
    assert [note.split(": a")[0] for note in report.notes] == [
        "Ana: Has the very same attempts as Ben",
        "Ben: Has the very same attempts as Ana",
    ]


def test_assignments_are_kept_apart_even_under_one_title():
    twin = make_assignment("Week 1", puzzles=WEEK.puzzles)
    files = hand_in("Ana", MADE), hand_in("Ana", MISSED, assignment=twin)
    assert {report.title: report.rows[0].grades for report in marked(*files)} == {
        f"Week 1 ({WEEK.id[:6]})": (Grade.FIRST_TRY,),
        f"Week 1 ({twin.id[:6]})": (Grade.UNSOLVED,),
    }
    other = press(page_with(*files), title := f"Week 1 ({twin.id[:6]})")
    assert other.scene()["title"] == title


def test_a_puzzle_too_big_to_prove_is_no_miss():
    pile = from_files([("a.json", hand_in("Ana", MADE))])
    current_search().forget()
    with search_budget(0):
        reports, (why,) = reports_of(pile)
    assert (reports, why.split(" is ")[0]) == ((), "a.json: A puzzle of 'Week 1'")


def test_the_sample_file_is_marked():
    (report,), _ = reports_of(from_paths([SAMPLES / "results-1.json"]))
    assert [row[:2] for row in report.rows] == [("Zoë 李", (Grade.HINTED, Grade.UNTRIED))]


def test_what_the_learners_page_saves_reaches_the_spreadsheet():
    steps = (("app/go", ADDRESS), named("=李"), "Puzzle 1", WRONG, "Retry", *WIN)
    work = results_file(after(Router.start(Setting()), *steps)).text
    work = work.replace('"attempts": [', f'"attempts": [{json.dumps(an_exercise())},')
    page = after(Router.start(Setting()), ("app/go", {"page": "report"}), upload(work))
    (row,) = csv.DictReader(effect(Download, page, "Download CSV").text[1:].splitlines())
    assert (row["Learner"], row["Solved"], row["After retries"]) == ("'=李", "1", "1")
    assert list(row.values())[-5:] == ["after retries", "not tried", "1", "", "work.json"]


def an_exercise():
    name = marked(hand_in("Ana"))[0].lessons[0].exercises[0]
    return ["e", 1, "lesson", name, "lesson", "made", [], 0, None, [], ""]


def test_the_projector_shows_the_refutation_and_no_name():
    files = {"Quentin.json": hand_in("Quentin", MISSED), "Quentin's cat.png": b"\x89"}
    page = page_with(zipped(files), hand_in("Quentina", "made KH"))
    assert "Quentin" in json.dumps(page.scene())
    listed = press(page, "Mistakes and themes")
    table = clicked(listed, "report/project", 1)
    assert table.scene()["subtitle"] == "Puzzle 1: 2 of 2 learners chose K♥ at trick 1"
    assert table.scene()["table"]["trick"] == [{"seat": 0, "code": "KH", "mark": "bad"}]
    assert table.scene()["status"]["headline"] == "What is wrong with the K♥?"
    assert "K♦" not in str(table.scene())
    shown = press(table, "Show me")
    assert "K♦" in str(shown.scene()["blocks"])
    assert shown.scene()["status"]["headline"].startswith("What goes wrong")
    assert press(shown, "All mistakes").scene() == listed.scene()
    assert "Quentin" not in json.dumps([each.scene() for each in (listed, table, shown)])


@pytest.mark.parametrize(
    ("goes", "learners"),
    [([MADE, MISSED], None), ([MISSED, MADE, MISSED], 1), (["shown", MADE, MISSED], None)],
)
def test_only_a_miss_before_the_first_success_is_a_class_mistake(goes, learners):
    commonest = marked(hand_in("Ana", *goes))[0].tallies[0].commonest
    assert (commonest and commonest.learners) == learners


def test_an_upload_that_adds_nothing_says_so_until_the_next_click():
    for files in ([b"{}"], []):
        page = page_with(hand_in("Ana", MADE))
        assert "status" not in page.scene()
        refused = page_with(*files, page=page)
        assert refused.scene()["status"]["headline"] == "Nothing was added."
        assert refused.scene()["goal"] == "Results from 1 learner."
        assert "status" not in page_with(hand_in("Ben", MADE), page=refused).scene()


def test_bad_files_are_named_and_later_ones_add_to_the_rest():
    page = page_with(b"{}", None)
    assert page.scene()["status"]["headline"] == "No results were found."
    page = page_with(hand_in("Ben", MADE), page=page_with(hand_in("Ana", MADE), None, page=page))
    assert page.scene()["goal"] == "Results from 2 learners."
    texts = [block["text"] for block in page.scene()["blocks"][0]["blocks"]]
    assert [text[:20] for text in texts] == ["1.json: This is not ", "2.json: This is too "]
    assert "Download CSV" not in labels(after(page, "Remove the added files", "Yes, delete them"))


@pytest.mark.parametrize(
    "action",
    ["report/project", "report/assignment", "report/view", "report/csv", "report/ask", "play"],
)
@pytest.mark.parametrize("value", [None, 7, -1, "/etc", []])
def test_a_senseless_click_changes_nothing(action, value):
    for page in (page_with(b"{}"), page_with(hand_in("Ana", MISSED))):
        assert clicked(page, action, value) is page


def test_a_merge_takes_in_the_learners_later_files():
    page = page_with(ana := hand_in("Ana", MISSED), annie := hand_in("Annie", MISSED))
    into, row = (each.id for each in from_files([("", ana), ("", annie)]).hand_ins)
    page = page_with(
        hand_in("Annie", MISSED, MADE),
        page=after(page, ("report/merge", {"row": row, "into": into})),
    )
    (only,) = page.started["report"].books.marking(WEEK).report.rows
    assert (only.name, only.grades) == ("Ana", (Grade.RETRIED,))


@pytest.mark.parametrize(("text", "why"), [("[", "damaged"), ('{"format": 2}', "newer release")])
def test_a_markbook_that_cannot_be_read_is_named_and_never_replaced(text, why):
    page = Router.start(Setting())
    page.store.kept.put(thing := Kept(f"markbook/{WEEK.id}", text, version=1))
    page = after(page, ("app/go", {"page": "report"}))
    assert why in str(page.scene()["blocks"])
    assert why in page_with(hand_in("Ana"), page=page).scene()["status"]["text"]
    assert page.store.kept.get(thing.key) == thing

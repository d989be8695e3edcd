from dataclasses import replace
from itertools import count

from ohhell_tutor import Position
from ohhell_tutor._activities.puzzle.playlist import Playlist
from ohhell_tutor._pages.puzzles.sources import FromLink, Given
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_links import from_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.clicking import clicked
from tests.training import playing

# Bid 1 or 3. With a bid of 1, only KD and then 2H works.
DEAL = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S")
PUZZLE = make_puzzle(DEAL, rating=900, themes=["exit"])
BID, WRONG, WIN = ("bid", 1), ("play", "KH"), (("play", "KD"), ("play", "2H"))
CLOCK = count(1)
WON = "1 0 1 KD 4D 7D 2H 5H TH AC"


def after(*clicks, activity=None):
    activity = activity or Playlist.at(FromLink(), Store(), PUZZLE)
    for click in clicks:
        action, value = (click, None) if isinstance(click, str) else click
        activity = clicked(activity, action, value, next(CLOCK))
    return activity


def goes(*clicks):
    return [(a.outcome, " ".join(a.choices), a.hints) for a in after(*clicks).store.record.attempts]


def test_each_go_is_one_attempt_with_everyones_choices_from_the_start():
    assert goes(BID, WRONG, "show", "forward", "undo", *WIN, "finish") == [
        ("missed", "1 0 1 KH", 0),
        ("made", WON, 0),
    ]


def test_a_go_that_is_left_unfinished_is_no_attempt():
    assert goes(BID, "undo", BID, "retry") == []


def test_a_hint_is_written_at_once_and_a_retry_does_not_wash_it_out():
    assert goes("hint") == [("hinted", "", 1)]
    assert goes("hint", "hint", BID, "retry", BID, *WIN)[1:] == [("made", WON, 2)]


def test_opening_the_solution_ends_a_go():
    assert goes(BID, "solution", "forward") == [("shown", "1 0 1", 0)]


def test_a_solution_opened_after_a_miss_is_not_forgotten():
    outcomes = [go[0] for go in goes(BID, WRONG, "solution", "forward", "undo", *WIN)]
    assert outcomes == ["missed", "shown", "made"]


def test_only_a_puzzle_from_outside_the_library_carries_its_deal():
    (attempt,) = after("solution").store.record.attempts
    assert (from_link(attempt.deal), attempt.rating, attempt.themes) == (PUZZLE, 900, ("exit",))
    shipped = library.find(library.listings()[0].id)
    assert Playlist.at(FromLink(), Store(), shipped).address == {"puzzle": shipped.id}
    namesake = Playlist.at(FromLink(), Store(), replace(PUZZLE, id=shipped.id))
    assert (namesake.subject, list(namesake.address)) == (PUZZLE.id, ["deal"])


def test_a_run_keeps_its_attempts_from_puzzle_to_puzzle():
    run = playing(Given((PUZZLE, replace(PUZZLE, id="twin"))))
    record = after("hint", "next", ("bid", 2), activity=run).store.record
    assert [(a.subject, a.outcome) for a in record.attempts] == [
        (PUZZLE.id, "hinted"),
        ("twin", "missed"),
    ]


def test_exploring_a_solved_puzzle_adds_nothing():
    exploring = ("undo", "undo", WRONG, "solution", "retry", "hint", ("bid", 2), "retry", BID, *WIN)
    for clicks in (exploring, ("finish", "solution", "resume", "undo")):
        assert goes(BID, *WIN, *clicks) == [("made", WON, 0)]

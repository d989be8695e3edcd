import pytest
from hypothesis import given
from hypothesis import strategies as st

from ohhell_tutor._progress.practice import DAY, EARLY, reviews
from ohhell_tutor._progress.rating import (
    START,
    Rating,
    after_period,
    rating_history,
    rating_of,
    theme_scores,
)
from ohhell_tutor._progress.record import Attempt, Record
from ohhell_tutor._progress.store.record_files import write_record
from ohhell_tutor._progress.store.store import Store
from tests.attempts import attempt, record_of

NUMBERS = st.lists(st.integers(0, 20))


@given(NUMBERS, NUMBERS)
def test_merging_is_a_union_in_order_of_time(one, other):
    first, second = record_of(one), record_of(other)
    assert first.merged(second).attempts == tuple(map(attempt, sorted({*one, *other})))
    assert first.beyond(second) == tuple(map(attempt, sorted({*one} - {*other})))
    assert first.merged(record_of(one)) is first


@given(NUMBERS)
def test_what_is_derived_does_not_depend_on_how_the_record_grew(numbers):
    def derived(record):
        return rating_history(record), theme_scores(record), reviews(record), record.tried("p2")

    steps = [Record()]
    for n in numbers:
        derived(steps[-1])
        outcome = "made" if n % 3 else "missed"
        steps.append(steps[-1].adding(attempt(n, subject=f"p{n % 7}", outcome=outcome, themes="t")))
    for record in reversed(steps):
        assert derived(record) == derived(Record("", record.attempts))


def test_the_worked_example_in_glickmans_paper():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    rating = after_period(Rating(1500, 200, 0.06), games)
    # The paper rounds at each step, so its last digit can differ by one.
    assert rating[:2] == pytest.approx((1464.06, 151.52), abs=0.01)
    assert rating.volatility == pytest.approx(0.05999, abs=1e-5)


@pytest.mark.parametrize(
    ("changes", "direction"),
    [
        ({}, 1),
        ({"outcome": "missed"}, -1),
        ({"outcome": "shown"}, -1),
        ({"outcome": "missed", "rating": -(10**9)}, -1),
        ({"rating": 10**9}, 1),
        ({"outcome": "hinted"}, 0),
        ({"hints": 1}, 0),
        ({"mode": "theme"}, 0),
        ({"rating": None}, 0),
    ],
)
def test_only_an_unaided_first_attempt_is_rated(changes, direction):
    record = Record("", [attempt(1, **changes), attempt(2, subject="p1")])
    change = rating_of(record).value - START.value
    assert (change > 0) - (change < 0) == direction
    assert [time for time, _ in rating_history(record)] == [attempt(1).time] * abs(direction)


def test_themes_count_first_attempts_outside_games():
    attempts = [
        attempt(1, themes=("duck", "ruff"), mode="daily"),
        attempt(2, themes=("duck",), outcome="hinted"),
        attempt(3, themes=("duck",), subject="p2"),
        attempt(4, themes=("ruff",), mode="game", outcome="missed"),
    ]
    assert theme_scores(Record("", attempts)) == {"duck": (2, 1), "ruff": (1, 1)}


def test_a_miss_comes_back_at_growing_gaps_and_then_retires():
    record = Record("", [attempt(0, time=0, outcome="missed", deal="link")])
    record = record.adding(attempt(1, time=60, subject="p0"))  # Trying again at once is no review.
    now, gaps = 0, []
    while reviews(record):
        ((subject, deal, due, *_),) = reviews(record)
        assert (subject, deal) == ("p0", "link")
        assert [reviews(record)[0].is_due(time) for time in (due - 1, due)] == [False, True]
        gaps.append((due + EARLY - now) / DAY)
        record = record.adding(attempt(due, time=(now := due), subject="p0", deal="link"))
    assert gaps == [1, 3, 7, 21]


def test_a_missed_review_starts_again_and_a_game_is_due_at_once():
    attempts = [
        attempt(0, time=0, outcome="shown"),
        attempt(1, time=DAY, subject="p0"),
        attempt(2, time=5 * DAY, subject="p0", hints=1),
        attempt(3, time=5 * DAY, mode="game", outcome="missed"),
        attempt(4, kind="lesson", outcome="missed"),
    ]
    waiting = [review[:3] for review in reviews(Record("", attempts))]
    assert waiting == [("p3", "", 5 * DAY), ("p0", "", 6 * DAY - EARLY)]


def test_a_damaged_file_does_not_count_an_assignment_as_an_attempt(tmp_path):
    opened = Attempt("a", 1, "assignment", "week", "assignment", "opened")
    made = Attempt("b", 2, "puzzle", "kings", "assignment", "made")
    Store(tmp_path).file.write_text(write_record(Record("", [opened, made])) + "half a li")
    store = Store(tmp_path)
    assert store.record.attempts == (opened, made)
    assert "1 attempt could be read" in store.warning()

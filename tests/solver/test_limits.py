"""Budgets, the size of the table, Ctrl-C and threads."""

import signal
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

from ohhell_tutor._engine.cancelling import Cancelled, cancellable
from ohhell_tutor._engine.errors import OhHellError, SearchLimitError
from ohhell_tutor._engine.position import Position
from ohhell_tutor._solver.aims import Aim, best_defence, best_line, good_cards, is_forced
from ohhell_tutor._solver.answers import forcible_bids, most_tricks, safe_cards
from ohhell_tutor._solver.question import question_of
from ohhell_tutor._solver.searches import search_budget
from tests.deals import random_deal, random_position

NOW = Position.from_hands(
    ["AH JH QD AC", "JS 4S 4H 9D", "8S QH 7D 5C"], trump="diamonds", bids=[2, 2, 1]
)
QUESTIONS = {
    "forcible_bids": lambda: forcible_bids(NOW, 0),
    "safe_cards": lambda: safe_cards(NOW),
    "most_tricks": lambda: most_tricks(NOW.after_play("JH"), [1]),
    "break a bid": lambda: is_forced(NOW, Aim(1, target=0)),
    "good_cards": lambda: good_cards(NOW, Aim(0)),
    "best_defence": lambda: best_defence(NOW.after_play("AC"), Aim(0)),
    "best_line": lambda: best_line(NOW, Aim(0)),
}


def hard_question():
    return question_of(random_deal(4, 3, 17), [0], [0], 7, 17)


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
def test_any_budget_gives_the_right_answer_or_none_and_leaves_no_wrong_one(search, ask):
    with search_budget() as whole:
        right = ask()
    assert whole.spent > 0
    for nodes in range(0, whole.spent, 1 + whole.spent // 12):
        search.forget()
        with pytest.raises(SearchLimitError, match="the answer is unknown"), search_budget(nodes):
            ask()
        assert ask() == right
    search.forget()
    with search_budget(whole.spent):
        assert ask() == right


@pytest.mark.parametrize(
    ("ask", "given"), [(forcible_bids, [0]), (safe_cards, []), (most_tricks, [[1]])]
)
def test_a_public_call_takes_its_own_budget(search, ask, given):
    with pytest.raises(SearchLimitError):
        ask(NOW.after_play("JH"), *given, budget=0)


def test_a_search_stops_at_exactly_its_budget(search):
    assert search.solve(hard_question(), 5000) == (None, 5000)


def test_there_is_a_budget_even_when_none_is_given(search, monkeypatch):
    monkeypatch.setattr(search, "DEFAULT_BUDGET", 3)
    with pytest.raises(SearchLimitError):
        forcible_bids(NOW, 0)


def test_an_inner_budget_cannot_outspend_an_outer_one(search):
    with search_budget(5) as outer, pytest.raises(SearchLimitError):
        forcible_bids(NOW, 0, budget=10**18)
    assert outer.spent == 5
    assert forcible_bids(NOW, 0, budget=10**18) == (2, 4)


@pytest.mark.parametrize("budget", [-1, 2.5, "plenty"])
def test_a_bad_budget_is_not_mistaken_for_running_out(budget):
    with pytest.raises(OhHellError, match="budget") as caught:
        forcible_bids(NOW, 0, budget=budget)
    assert not isinstance(caught.value, SearchLimitError)


def test_a_full_table_stays_within_its_limit_and_changes_no_answer(search, monkeypatch):
    limit, cards = {"plain": (64, 5), "kernel": (2048, 10)}[search.NAME]
    deals = [random_deal(seed, 4, cards) for seed in range(12)]
    answers = [forcible_bids(deal, 0) for deal in deals]
    assert search.table_entries() > 2 * limit
    monkeypatch.setattr(search, "TABLE_LIMIT", limit)
    search.forget()
    for deal, answer in zip(deals, answers, strict=True):
        assert forcible_bids(deal, 0) == answer
        assert search.table_entries() <= limit


def test_cancel_stops_a_search_from_inside_and_spoils_nothing(search):
    with cancellable(lambda: True), pytest.raises(Cancelled):
        search.solve(hard_question(), search.DEFAULT_BUDGET)
    assert forcible_bids(NOW, 0) == (2, 4)


def test_ctrl_c_stops_a_search_from_inside_and_spoils_nothing(search):
    question, start = hard_question(), time.process_time()

    def press_once_it_is_working():
        while time.process_time() < start + 0.05:
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    finger = threading.Thread(target=press_once_it_is_working)
    finger.start()
    try:
        with pytest.raises(KeyboardInterrupt) as caught:  # noqa: PT012
            search.solve(question, search.DEFAULT_BUDGET)
            finger.join()
    finally:
        finger.join()
        signal.signal(signal.SIGINT, before)
    # A search that ignored the key would be interrupted too, but only after it had returned.
    assert any(frame.name.endswith("turn") for frame in traceback.extract_tb(caught.tb))
    assert forcible_bids(NOW, 0) == (2, 4)


def test_threads_share_neither_a_search_nor_a_budget(search):
    cards = {"plain": 4, "kernel": 8}[search.NAME]
    positions = [random_position(seed, 4, cards) for seed in range(12)] * 3
    alone = [forcible_bids(position, 0) for position in positions]

    def solve(position):
        answer = forcible_bids(position, 0)
        search.forget()  # Even while the others are using it.
        return answer

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = pool.map(solve, positions)
            with search_budget(0) as ours:
                assert list(together) == alone
    finally:
        sys.setswitchinterval(interval)
    assert ours.spent == 0

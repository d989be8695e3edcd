"""Today: the newcomer's questions, the day's plan, and the whole promise of a coach."""

import json
from math import ceil

import pytest

import ohhell_tutor as oh
from ohhell_tutor._coach.wording.leaks import KINDS
from ohhell_tutor._engine.errors import OhHellError
from ohhell_tutor._pages.today import plan_for
from ohhell_tutor._progress.course import (
    SHORT_GAME,
    background_of,
    lessons,
    lessons_named,
    notebook_file,
)
from ohhell_tutor._progress.practice import begun_plan, due
from ohhell_tutor._progress.record import Attempt, Record
from ohhell_tutor._progress.rounds import standing_of
from ohhell_tutor._progress.store.record_files import heading, read_copy, write_lines
from ohhell_tutor._puzzles import library
from tests import flaws
from tests.attempts import attempt
from tests.clicking import buttons
from tests.games import graded
from tests.training import DAY, Learner


def answered(played, players, record=None):
    learner = Learner(record).open("today")
    return learner.click("today/answer", {"played": played, "players": str(players)})


def plan(learner):
    tiles = (tile for block in learner.scene["blocks"] for tile in block.get("tiles", []))
    return {tile["label"]: tile["badge"] for tile in tiles}


def main_buttons(learner):
    return [each["label"] for each in buttons(learner.scene) if each.get("primary")]


def play_game(learner, extra=0):
    """Play as the expert would, but bid so many more. The coach then has its idle time."""
    expert = oh.Bot("expert", 0)
    while not (game := learner.app.started["game"].sitting.game).is_over:
        if (now := game.now).is_over:
            learner.press("Next round")
            continue
        choice = expert.choose(now.view(now.to_move))
        if now.is_bidding:
            choice = min(now.legal_bids, key=lambda bid: (abs(bid - choice - extra), -bid))
        learner.choose(choice)
    graded(learner.app.store)
    return learner


def solve_all(learner):
    """Give the puzzles that came."""
    puzzles = []
    while "table" in learner.scene:
        puzzles.append(learner.puzzle)
        learner.solve().press(*main_buttons(learner))
    return puzzles


def test_an_overbidder_is_told_so_practises_bidding_and_sees_the_leak_close():
    learner = Learner().open("home").press("Today")
    learner.click("today/answer", {"played": "yes", "players": "3"})
    assert plan(learner) == {"A short game": "To do"}
    play_game(learner.press("A short game"), extra=1).press("Back to Today")
    assert not learner.open("home").button("Start lesson 1")
    play_game(learner.open("game", start="short"), extra=1)
    for page in ("progress", "home", "today"):
        assert "You bid too high" in learner.open(page).text
    assert list(plan(learner))[:2] == ["Reviews", "Bidding puzzles"]
    puzzles = solve_all(learner.press("Bidding puzzles"))
    assert [(each.position.is_bidding, each.position.players) for each in puzzles] == [
        (True, 3)
    ] * 3
    assert plan(learner)["Bidding puzzles"] == "✓ Done"

    learner.time += DAY
    for _ in range(2):
        play_game(learner.open("game", start="short"))
    assert "Bidding too high: this leak has closed" in learner.open("progress").text
    assert "Bidding puzzles" not in plan(learner.open("today"))
    assert "You bid too high" not in learner.open("home").text


@pytest.mark.parametrize("record", [None, flaws.kept("overbid")], ids=["new", "returning"])
def test_today_is_the_one_main_button_of_home(record):
    assert main_buttons(Learner(record).open("home")) == ["Today"]


def test_a_beginner_gets_the_first_lesson_and_is_then_done_for_today():
    assert main_buttons(Learner().open("today")) == ["Plan my practice"]
    learner, first = answered("no", 4), lessons()[0]
    assert learner.app.store.record.goes == 0
    assert learner.press(*plan(learner)).scene["address"] == {"page": "lesson", "lesson": "01"}
    assert learner.open("home").button("Today")["badge"] == "0 of 1 done"
    made = (Attempt(it, learner.time, "lesson", it, "lesson", "made") for it in first.exercises)
    learner.app.store.add(*made)
    assert learner.open("home").button("Today")["badge"] == "✓ Done for today"
    assert learner.press("Today").scene["goal"].startswith("Done for today.")
    tomorrow = Learner(learner.app.store.record, time=learner.time + DAY).open("today")
    second = {f"Lesson {lessons()[1].label}": "To do"}
    assert plan(tomorrow) == plan(learner.press("Plan ten minutes more")) == second


@pytest.mark.parametrize(
    ("players", "sizes"), [(3, SHORT_GAME), (7, SHORT_GAME), (8, (5, 6, 6, 6, 6, 5))]
)
def test_someone_who_has_played_gets_one_short_game_at_their_table_and_not_lesson_1(players, sizes):
    learner = answered("yes", players).press("A short game")
    game, address = learner.app.started["game"].sitting.game, learner.scene["address"]
    assert (game.now.players, tuple(game.schedule)) == (players, sizes)
    assert learner.open("today").press("A short game").scene["address"] == address
    assert learner.open("home").button("Start lesson 3")
    assert learner.open("lessons").button("Start lesson 3")


def test_only_good_play_skips_the_basics():
    assert answered("yes", 4, flaws.kept("overbid")).open("home").button("Start lesson 3")
    learner = answered("yes", 4, flaws.kept("expert"))
    assert list(plan(learner)) == ["Puzzles", f"Lesson {lessons()[8].label}"]
    learner.time += 2 * DAY
    assert list(plan(learner.open("today"))) == ["Puzzles", "A short game"]


@pytest.mark.parametrize("flaw", KINDS)
@pytest.mark.parametrize("players", [3, 7])
def test_the_puzzles_are_for_the_worst_leak_at_the_learners_table(flaw, players):
    def relabelled(entry):
        task = entry.deal.replace('"bid"', f'"{KINDS[flaw].task}"')
        return entry._replace(deal=task.replace('"overbid"', f'"{flaw}"'))

    learner = answered("yes", players, Record("", map(relabelled, flaws.kept("overbid").attempts)))
    record = learner.app.store.record
    assert standing_of(record).leaks[0].sentence in learner.text
    ids = [task.subject for task in plan_for(record, learner.time).tasks if task.kind == "puzzle"]
    assert len(set(ids)) == 5
    assert set(ids) <= {each.id for each in library.select(kind="hidden", players=players)}
    for puzzle in map(library.find, ids):
        assert set(puzzle.themes) & set(KINDS[flaw].themes)
        assert puzzle.position.is_bidding == (flaw in ("overbid", "underbid"))


def test_the_nearest_size_fills_in_when_too_few_are_left():
    _, _, *seen = library.select(theme="bid-less", players=7)
    tried = (attempt(n, subject=each.id, mode="theme") for n, each in enumerate(seen))
    learner = answered("yes", 7, flaws.kept("overbid").adding(*tried))
    assert "At a table of 6 or 7, as too few new ones are left for 7." in learner.text
    puzzles = solve_all(learner.press("Bidding puzzles"))
    assert [each.position.players for each in puzzles] == [7, 7, 6, 6, 6]


def test_the_plan_outlasts_a_reload_and_an_export_but_not_new_answers():
    misses = [each.id for each in library.select(level="easy")[:4]]
    old = (attempt(n, subject=id, outcome="missed", time=n) for n, id in enumerate(misses))
    broken = attempt(9, mode="game", outcome="missed", deal="cut short", time=-1)
    learner = answered("yes", 5, flaws.kept("overbid").adding(broken, *old))
    assert learner.reloaded().scene == learner.scene
    assert learner.press("Reviews").puzzle.id == misses[0]
    learner.press("Hint").press("Skip").miss()
    assert learner.reloaded().puzzle.id == misses[1]
    record = learner.press("Back to Today").app.store.record
    assert list(plan(learner).values()) == ["1 of 3 done", "0 of 3 done", "To do"]
    copy = Record("", read_copy(heading("") + write_lines(record.attempts), "A file", "").attempts)
    assert Learner(copy, time=learner.time).open("today").scene == learner.scene
    assert len(solve_all(learner.press("Reviews"))) == 5
    learner.click("today/answer", {"played": "yes", "players": "6"})
    assert not begun_plan(learner.app.store.record, learner.time)
    assert learner.press("Bidding puzzles").puzzle.position.players == 6


def minutes(plan):
    """A bid or card takes 10 seconds, and a puzzle 20 more to take in and to read why.

    A lesson is read at 200 words a minute, and each of its exercises takes a minute more. That is
    the pace of the game page's "ten minutes" for 13 rounds, and the course's 10 to 15 for a lesson.
    """

    def seconds(kind, subject, _):
        if kind == "game":
            return 10 * sum(1 + cards for cards in SHORT_GAME)
        if kind == "lesson":
            (lesson,) = lessons_named([subject])
            cells = json.loads(notebook_file(lesson).read_bytes())["cells"]
            words, count = (
                sum(len("".join(c["source"]).split()) for c in cells),
                len(lesson.exercises),
            )
            return ceil(count / 2) * (60 + words / count * 60 / 200)
        listing = library.listing(subject)
        return 20 + 10 * (1 if listing.kind == library.HIDDEN else listing.cards)

    return sum(seconds(*task) for task in plan.tasks) / 60


@pytest.mark.parametrize(
    ("played", "flaw", "reviews", "days", "last"),
    [
        ("no", None, 0, 0, "lesson"),
        ("yes", None, 0, 0, "game"),
        *(("yes", "overbid", n, *day) for n in (0, 50) for day in ((0, "lesson"), (3, "game"))),
    ],
)
def test_a_plan_takes_about_ten_minutes(played, flaw, reviews, days, last):
    missed = enumerate(library.select(level="medium")[:reviews])
    old = (attempt(n, subject=each.id, outcome="missed", time=n) for n, each in missed)
    learner = answered(played, 4, (flaws.kept(flaw) if flaw else Record()).adding(*old))
    record, time = learner.app.store.record, learner.time + days * DAY
    planned = plan_for(record, time)
    assert (len(due(record, time)), planned.tasks[-1].kind) == (reviews, last)
    assert 7 <= round(minutes(planned)) <= 13


def test_half_a_lesson_is_enough_for_a_day_and_the_rest_comes_next():
    learner, first = answered("no", 4), lessons()[0]
    for half in (first.exercises[:4], first.exercises[4:]):
        learner.open("today").press(f"Lesson {first.label}")
        for name in (first.exercises[0], *half):  # One that is done again counts once, on its day.
            assert list(plan(learner.open("today")).values()) == ["To do"]
            learner.app.store.add(
                Attempt(str(learner.time), learner.time, "lesson", name, "lesson", "made")
            )
        assert list(plan(learner.open("today")).values()) == ["✓ Done"]
        learner.time += DAY


def test_a_stale_address_opens_the_plan_and_bad_answers_are_refused():
    learner = answered("no", 5)
    assert plan(learner.open("today", task="yesterday's"))
    for wrong in ({"played": "perhaps"}, {"players": "12"}):
        with pytest.raises(OhHellError, match=r"perhaps|12"):
            learner.click("today/answer", wrong)
    assert background_of(learner.app.store.record) == (False, 5, True)


def test_hidden_hand_dailies_and_streaks_count_on_home():
    learner = Learner().open(mode="daily", kind="hidden").solve().press("Streak").solve()
    assert learner.open("home").button("Daily puzzle")["badge"] == "Solved"
    assert learner.button("Streak")["badge"] == "Best 1"
    assert learner.press("Streak").puzzle.view
    assert not any("rating" in label for label in learner.open("progress").figures)

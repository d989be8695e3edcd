import re
from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest

from ohhell_tutor import Position
from ohhell_tutor._coach.proof.themes import THEMES
from ohhell_tutor._pages.puzzles import sources
from ohhell_tutor._pages.puzzles.sources import Rated, Streaking
from ohhell_tutor._progress.practice import daily_id
from ohhell_tutor._progress.rating import START, rating_of
from ohhell_tutor._progress.record import Attempt, Record
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._scene.scene import Click
from tests.clicking import blocks
from tests.training import DAY, NOON, Learner

OWN = make_puzzle(
    Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids=[1, 1, 0]),
    title="Two kings",
)


def made_up(*outcomes, rating=1500, themes=(), gap=1):
    return Record(
        attempts=[
            Attempt(f"{themes}{n}", n * gap, "puzzle", f"{themes}{n}", "rated", outcome)._replace(
                rating=rating, themes=themes
            )
            for n, outcome in enumerate(outcomes)
        ]
    )


def block(learner, kind):
    return next((each for each in blocks(learner.scene) if each["kind"] == kind), None)


def test_a_newcomer_starts_easy_and_a_strong_player_does_not():
    assert library.level_of(Learner().open().puzzle.rating) == "easy"
    strong = made_up(*["made", "missed"] * 20, rating=1600)
    assert abs(Learner(strong).open().puzzle.rating - rating_of(strong).value) < 200


def test_rated_puzzles_are_new_until_none_is_left():
    *seen, last = (each.id for each in library.select())
    record = Record(attempts=[Attempt(id, 0, "puzzle", id, "link", "made") for id in seen])
    learner = Learner(record).open()
    assert learner.puzzle.id == last
    assert "tried this puzzle before" in learner.solve().press("Next puzzle").text
    assert learner.puzzle.id != last


@pytest.mark.parametrize("end", [Learner.solve, Learner.miss, lambda it: it.press("Solution")])
def test_the_first_go_moves_the_rating_as_the_page_says(end):
    learner = Learner().open()
    assert learner.figures == {}
    before = round(rating_of(end(learner).app.store.record).value)
    assert (before > START.value) == (end is Learner.solve)
    assert learner.press("Next puzzle").figures == {"Your rating": f"{before} provisional"}
    assert not learner.button("Analyse it")
    now = round(rating_of(end(learner).app.store.record).value)
    assert (now > before) == (end is Learner.solve)
    told = {
        "Your rating": f"{now} {now - before:+}".replace("-", "\N{MINUS SIGN}"),
        "Puzzle rating": str(learner.puzzle.rating),
    }
    assert learner.figures == told
    assert learner.press("Retry").solve().figures == told
    assert learner.button("Analyse it")["value"] == {"page": "board", "puzzle": learner.puzzle.id}


def test_a_hint_makes_a_puzzle_unrated_even_after_a_reload():
    learner = Learner().open().press("Hint")
    assert "You took a hint, so this puzzle is unrated." in learner.text
    again = learner.reloaded()
    assert "so it is unrated" in again.text
    assert (
        rating_of(again.solve().app.store.record)
        == rating_of(learner.solve().app.store.record)
        == START
    )


@pytest.mark.parametrize("key", [key for key in THEMES if library.select(theme=key)])
def test_a_theme_is_named_only_once_a_rated_puzzle_is_solved(key, monkeypatch):
    theme, find = THEMES[key], library.find
    # Even a pack whose titles and notes name their themes gives nothing away.
    monkeypatch.setattr(library, "find", lambda id: replace(find(id), title=key, note=theme.name))
    easiest = min(library.select(theme=key), key=lambda each: each.cards)
    learner = Learner().open(mode="rated", puzzle=easiest.id)
    assert not re.search(f"{key}|{theme.name}", learner.text, re.IGNORECASE)
    # The reason for a miss may use a card player's verb, such as "duck".
    assert not re.search(f'"{key}"|"{theme.name}"|Theme:', learner.miss().text)
    assert theme.idea in learner.press("Retry").solve().text
    assert f"Theme: {theme.name}" in learner.text


def test_every_tile_of_the_theme_menu_gives_puzzles_of_its_sort():
    menu = Learner().open(mode="theme").scene
    groups = [each["tiles"] for each in menu["blocks"] if each["kind"] == "tiles"]
    assert len(groups) == 4
    for tile in (tile for group in groups for tile in group):
        sort = {key: value for key, value in tile["value"].items() if key != "page"}
        learner = Learner().open(**sort).press("Skip")
        assert library.listing(learner.puzzle.id) in library.select(**sort)
        assert tile["label"] in learner.scene["subtitle"]


def test_a_theme_keeps_score_and_is_unrated():
    key = next(key for key in THEMES if library.select(theme=key))
    learner = Learner().open(theme=key).solve().press("Themes")
    assert learner.button(THEMES[key].name)["badge"] == "1 of 1 solved"
    assert rating_of(learner.app.store.record) == START


def test_the_daily_puzzle_is_the_same_for_everyone_on_a_date():
    early = Learner(time=NOON - DAY // 2).open(mode="daily")
    late = Learner(made_up("made"), time=NOON + DAY // 2 - 9).open(mode="daily")
    assert (early.puzzle, early.scene["subtitle"]) == (late.puzzle, "Daily puzzle · 15 Jan")
    assert len({daily_id(NOON + day * DAY) for day in range(5)}) == 5
    assert early.solve().open("home").button("Daily puzzle")["badge"] == "Solved"
    early.time += DAY
    assert early.open("home").button("Daily puzzle")["badge"] == "To do"


def test_a_streak_lasts_until_the_first_miss_and_its_best_is_kept():
    learner = Learner().open(mode="streak")
    assert [learner.button(label) for label in ("Hint", "Skip")] == [None, None]
    learner.solve().press("Retry").solve().press("Next puzzle").solve().press("Next puzzle")
    learner = learner.reloaded()
    assert learner.figures == {"Streak": "2 best 2"}
    assert learner.puzzle == learner.press("Rated").press("Streak").puzzle
    assert "That miss ended your streak after 2 puzzles." in learner.miss().text
    assert learner.reloaded().solve().figures["Streak"] == "0 best 2"
    assert learner.press("Retry").solve().press("New streak").figures == {"Streak": "0 best 2"}
    assert learner.open("home").button("Streak")["badge"] == "Best 2"


def test_a_streak_grows_harder_and_repeats_nothing():
    record, met = Record(), []
    for n in range(15):
        met.append(library.listing(Streaking().pick(record, Click("next", seed=n)).puzzle.id))
        record = record.adding(Attempt(str(n), n, "puzzle", met[-1].id, "streak", "made"))
    assert len(set(met)) == 15
    assert max(each.rating for each in met[:3]) < min(each.rating for each in met[-3:])


def test_a_miss_comes_back_on_a_later_day():
    learner = Learner().open(mode="review")
    assert learner.scene["title"] == "Nothing to review"
    missed = learner.press("Solve a puzzle").miss().puzzle
    assert "next review is due in 20 hours" in learner.press("Review").text
    learner.time += DAY
    assert learner.open("home").button("Review my misses")["badge"] == "1 due"
    assert learner.press("Review my misses").puzzle == missed
    assert "due in about 3 days" in learner.solve().press("Next puzzle").text


def test_a_game_position_is_reviewed_and_a_lost_puzzle_is_passed_over():
    lost = Attempt("a", 0, "puzzle", "withdrawn", "rated", "missed")
    thrown = Attempt("b", DAY, "puzzle", "round 3", "game", "missed", deal=to_link(OWN))
    learner = Learner(Record(attempts=[lost, thrown])).open(mode="review").reloaded()
    assert learner.puzzle == OWN
    assert learner.solve().press("Next puzzle").scene["title"] == "You are up to date"


@pytest.mark.parametrize(
    "keys", [{}, {"mode": "daily"}, {"mode": "streak"}, {"kind": "bid"}, {"deal": to_link(OWN)}]
)
def test_a_reload_keeps_the_puzzle_and_mode_and_the_shared_address_only_the_puzzle(keys):
    learner = Learner().open(**keys)
    assert learner.reloaded().scene == learner.scene
    friend = Learner().open(**block(learner, "link")["address"])
    assert (friend.puzzle, friend.scene["subtitle"]) == (learner.puzzle, "Shared puzzle")
    assert rating_of(friend.solve().app.store.record) == START


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"puzzle": "zzz"}, "no puzzle 'zzz'"),
        ({"deal": to_link(OWN)[:-9]}, "cut short"),
        *(({key: "zzz"}, "'zzz'") for key in ("mode", "theme", "kind", "level")),
    ],
)
def test_a_bad_address_is_explained_on_a_page_that_works(keys, cause):
    learner = Learner().open(**keys)
    assert cause in learner.scene["status"]["text"]
    assert "table" in learner.press("Solve a puzzle").scene


@pytest.mark.parametrize("kind", ["", "hidden"])
@pytest.mark.parametrize("mode", ["rated", "daily", "streak"])
def test_a_wrong_card_tried_after_the_solve_is_not_queued_for_review(mode, kind):
    learner = Learner().open(mode=mode, kind=kind).solve()
    record = learner.app.store.record
    assert learner.press("Retry").miss().scene["outcome"] == "missed"
    assert learner.app.store.record.attempts == record.attempts
    learner.time += 2 * DAY
    assert "badge" not in learner.open("home").button("Review my misses")


def test_given_puzzles_come_in_order_and_can_be_shared_with_anyone():
    learner = Learner(puzzles=(OWN, replace(OWN, id="twin", title="Again")))
    assert learner.scene["title"] == "Two kings"
    assert Learner().open(**block(learner, "link")["address"]).puzzle == OWN
    assert learner.solve().press("Next puzzle").scene["title"] == "Again"
    assert learner.open("home").press("Solve a puzzle").scene["subtitle"] == "Rated puzzle"
    assert learner.open(puzzle="twin").scene["title"] == "Again"
    assert learner.app.store.record.tried(OWN.id)


def test_the_home_page_reads_no_pack(monkeypatch):
    monkeypatch.setattr(library, "read_file", None)
    monkeypatch.setattr("ohhell_tutor._puzzles.reader.read_puzzles", None)
    (miss,) = made_up("missed").attempts
    record = Record(attempts=[miss._replace(subject=library.listings()[0].id)])
    assert Learner(record).open("home").button("Review my misses")["badge"] == "1 due"


def test_progress_starts_empty_but_offers_the_import():
    learner = Learner().open("progress")
    assert "Nothing here yet" in learner.text
    assert learner.button("Export or import")["value"] == {"page": "profile"}
    assert block(learner.press("Solve a puzzle").solve().open("progress"), "chart") is None
    assert learner.figures["Solved first time"] == "1 (100%)"


def test_a_long_record_is_thinned_and_ends_at_the_present_rating():
    record = made_up(*["made", "missed", "made"] * 400, gap=3600)
    chart = block(Learner(record).open("progress"), "chart")
    assert (len(chart["steps"]), chart["steps"][0], chart["steps"][-1]) == (120, "1 Jan", "19 Feb")
    assert chart["series"][0]["values"][-1] == round(rating_of(record).value)


def test_a_theme_is_strong_or_weak_only_after_enough_puzzles():
    weak, strong, new = [key for key in THEMES if library.select(theme=key)][:3]
    record = (
        made_up("made", *["missed"] * 4, themes=(weak,))
        .merged(made_up(*["made"] * 5, themes=(strong, "a teacher's own")))
        .merged(made_up(*["missed"] * 4, themes=(new,)))
    )
    learner = Learner(record).open("progress")
    named = {
        each["label"].split()[0]: [tile["value"].get("theme") for tile in each["tiles"]]
        for each in learner.scene["blocks"]
        if each["kind"] == "tiles"
    }
    assert (named["Weak"], named["Strong"]) == ([weak], [strong])
    assert learner.text.count("too few to tell") == 1
    assert weak in learner.press(THEMES[weak].name).puzzle.themes


def test_the_questions_of_a_lesson_do_not_make_the_first_puzzle_harder():
    answered = [Attempt(word, 1, "lesson", f"01-tricks/{word}", "lesson", "made") for word in "abc"]
    for seed in range(5):
        click = Click("next", seed=seed)
        assert Rated().pick(Record("", answered), click) == Rated().pick(Record(), click)


MIDNIGHT = NOON + DAY // 2
TODAY, TOMORROW = "Daily puzzle · 15 Jan", "Daily puzzle · 16 Jan"


def test_a_solved_daily_puzzle_says_so_until_midnight():
    learner = Learner(time=MIDNIGHT - 60).open(mode="daily").solve()
    for again in (learner.reloaded(), learner.open("home").press("Daily puzzle")):
        assert again.scene["subtitle"] == f"{TODAY} · ✓ Solved"
        assert "You have solved this puzzle. A new one comes at midnight" in again.text
    old, learner.time = learner.puzzle, MIDNIGHT - 2
    assert learner.press("Home").button("Daily puzzle")["badge"] == "Solved"
    learner.press("Daily puzzle")  # At midnight exactly, on the home page that was left open.
    assert (learner.scene["subtitle"], learner.puzzle != old) == (TOMORROW, True)
    assert learner.press("Home").button("Daily puzzle")["badge"] == "To do"


def test_a_daily_puzzle_left_open_across_midnight_stays_and_is_not_todays():
    learner = Learner(time=MIDNIGHT - 60).open(mode="daily")
    old, learner.time = learner.puzzle, MIDNIGHT + 60
    assert (learner.solve().puzzle, learner.scene["subtitle"]) == (old, f"{TODAY} · ✓ Solved")
    for page in (learner, learner.reloaded()):
        assert "You have solved this puzzle. Today has a different puzzle" in page.text
    assert learner.press("Home").button("Daily puzzle")["badge"] == "To do"
    assert learner.press("Daily puzzle").scene["subtitle"] == TOMORROW

    untouched = Learner(time=MIDNIGHT - 60).open(mode="daily")
    untouched.time = MIDNIGHT + 60
    assert untouched.press("Daily").puzzle == learner.puzzle != old


def test_a_daily_puzzle_whose_solution_was_opened_is_not_called_solved():
    learner = Learner().open(mode="daily").press("Solution").press("Retry").solve()
    assert learner.scene["subtitle"] == TODAY
    assert learner.press("Home").button("Daily puzzle")["badge"] == "Solution seen"


# One trick or three can be forced, but not two.
HOPELESS = make_puzzle(replace(OWN.position, bids=(2, 1, 1)))


def test_a_puzzle_with_no_solution_is_never_queued():
    learner = Learner().open(deal=to_link(HOPELESS)).miss()
    assert (learner.scene["outcome"], learner.app.store.record.goes) == ("missed", 0)
    assert learner.button("Analyse it")


def test_reviews_that_nobody_could_clear_leave_the_queue():
    def miss(subject, deal):
        return Attempt(subject, 1, "puzzle", subject, "link", "missed", deal=deal)

    stuck = [miss("hopeless", to_link(HOPELESS)), miss("garbled", "p1x"), miss("unknown", "")]
    learner = Learner(Record(attempts=stuck)).open("home")
    assert "badge" not in learner.button("Review my misses")
    assert learner.press("Review my misses").scene["title"] == "Nothing to review"
    learner = Learner(Record(attempts=[*stuck, miss("own", to_link(OWN))])).open(mode="review")
    assert (learner.puzzle, learner.figures) == (OWN, {"Reviews due": "1"})


def test_a_miss_comes_back_after_one_three_seven_and_twenty_one_days():
    learner = Learner().open()
    missed = learner.puzzle
    learner.miss()
    for days in (1, 3, 7, 21):
        since, record = learner.time, learner.app.store.record
        early = Learner(record, time=since + (days - 0.25) * DAY).open(mode="review")
        assert early.scene["title"] == "You are up to date"
        learner = Learner(record, time=since + days * DAY).open(mode="review")
        assert learner.puzzle == missed
        learner.solve()
    much_later = Learner(learner.app.store.record, time=learner.time + 999 * DAY)
    assert "table" not in much_later.open(mode="review").scene


def test_a_miss_that_is_stamped_in_the_future_is_not_hidden():
    ahead = Learner(time=NOON + 365 * DAY).open().miss()
    assert Learner(ahead.app.store.record).open(mode="review").puzzle == ahead.puzzle


def test_the_manuals_new_source_gets_a_tab_an_address_and_a_record(monkeypatch):
    manual = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")
    names = dict(vars(sources))
    exec(dedent(re.search(r"(?s) +class Short.*?(?=```)", manual)[0]), names)
    monkeypatch.setitem(sources.SOURCES, "short", names["Short"])
    learner = Learner().open().press("Short")
    for _ in range(3):
        assert learner.scene["subtitle"] == "Short puzzle"
        assert library.listing(learner.puzzle.id).cards <= 3
        assert learner.reloaded().scene == learner.scene
        learner.solve().press("Next puzzle")
    record = learner.app.store.record
    assert [each.mode for each in record.attempts] == ["short"] * 3
    assert rating_of(record) == START

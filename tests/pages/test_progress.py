"""What the progress page says of the learner's play."""

from ohhell_tutor._progress.record import Record
from ohhell_tutor._progress.rounds import HINT, ROUND, note_entry, standing_of
from tests.flaws import kept
from tests.training import Learner


def test_a_leak_leads_to_the_learners_own_slip_and_to_its_lesson():
    record = kept("overbid")
    learner, report = Learner(record).open("progress"), standing_of(record)
    assert "Nothing here yet" not in learner.text
    assert learner.figures["Points given up in a round"].startswith(f"{report.loss.mean:.1f} ± ")
    assert learner.figures["Towards a level"] == f"{report.rounds} of 25 rounds"
    assert "You bid too high" in learner.text
    (leak,) = report.leaks
    learner.press(f"Example 1: {leak.slips[0].points:.1f} points")
    assert (learner.scene["title"], learner.scene["status"]["tone"]) == ("The review", "bad")
    assert learner.open("progress").button("Lesson 4. Counting your tricks")["value"]["lesson"]


def test_a_cured_leak_is_shown_as_closed_with_a_level_and_a_chart():
    learner = Learner(kept("overbid", "expert")).open("progress")
    assert "Bidding too high: this leak has closed" in learner.text
    assert "You bid too high" not in learner.text
    assert "Level" in learner.figures
    (chart,) = (block for block in learner.scene["blocks"] if block["kind"] == "chart")
    first, *_, last = chart["series"][0]["values"]
    assert first > 1 > last


def test_rounds_that_wait_or_were_hinted_give_no_number_but_are_not_nothing():
    entries = kept("overbid").attempts
    first = next(each for each in entries if each.kind == ROUND)
    waiting = Learner(Record(attempts=[first])).open("progress")
    hint = note_entry(first.subject, 1, HINT, first.time)
    hinted = Learner(Record(attempts=[hint, *entries[:2]])).open("progress")
    assert "1 round still to grade" in waiting.text
    assert "No round counts yet" in hinted.text
    assert waiting.figures == hinted.figures == {}
    assert "Nothing here yet" not in waiting.text + hinted.text

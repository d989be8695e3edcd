"""The class vote, on the projector and on the learners' devices."""

import json
from dataclasses import replace

import pytest

from ohhell_tutor import Card, Position
from ohhell_tutor._progress.record import Record
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests import homework, screens
from tests.handing_in import KINGS
from tests.hidden import BLIND, wrong_in
from tests.in_room import LINK, cards_in, first_move

SPOILT = make_puzzle(KINGS, title="Cash the diamond", themes=["exit"], note="Lead K♦ first.")


@pytest.fixture
def teacher(classroom):
    return classroom.device("teacher").go("vote")


def learners(classroom, *names):
    return [classroom.device(name, Record(name)).go("vote") for name in names]


def answered(teacher):
    return teacher.scene["ask"][0]["figures"][0]["text"]


def votes(teacher):
    rows = teacher.scene["ask"][0]["rows"]
    return [(name["text"], name.get("mark"), count["text"], count["bar"]) for name, count in rows]


def test_a_vote_from_the_question_to_the_play(classroom, teacher):
    ana, ben, cy, dee, eve = learners(classroom, "Anastasia", "Benedict", "Cy", "Dee", "Eve")
    assert "5 devices" in teacher.scene["goal"]
    teacher.go("vote", deal=to_link(SPOILT))
    assert answered(teacher) == "0 of 5"
    ana.do("play", "2H").do("play", "KD")
    for learner in (ben, cy, dee):
        learner.do("play", "KH")
    assert answered(teacher) == "4 of 5"
    assert ana.scene["status"]["headline"] == "The K♦ is your answer."

    teacher.press("Reveal the answer")
    assert votes(teacher) == [("K♥", "bad", "3", 0.75), ("K♦", "good", "1", 0.25)]
    assert teacher.scene["status"]["headline"].startswith("The solution")
    assert "Why" in [block.get("heading") for block in teacher.scene["blocks"]]
    assert [each.scene["outcome"] for each in (ana, ben, eve)] == ["made", "missed", "playing"]
    assert teacher.do("vote/show", 0).scene["status"] == ben.scene["status"]
    eve.do("play", "KD")
    assert len(votes(teacher)) == 2
    assert votes(teacher)[1][2] == "1"
    assert not any(name in json.dumps(teacher.frames) for name in ("Anastasia", "Benedict"))

    assert ben.press("Play it yourself").scene["address"]["page"] == "puzzles"
    teacher.press("Another question")
    assert ana.scene["status"]["headline"] == "There is no question yet."


def test_the_projector_shows_the_whole_way_in_at_every_stage(teacher):
    def large():
        parts = (teacher.scene.get(part, []) for part in ("blocks", "footer"))
        (grid,) = (block for part in parts for block in part if block.get("large"))
        return "http://" + "/".join(row[1]["text"] for row in grid["rows"])

    assert large() == LINK
    teacher.go("vote", deal=to_link(SPOILT))
    assert large() == LINK
    teacher.press("Reveal the answer")
    assert large() == LINK


def test_nothing_early_tells_a_right_answer_from_a_wrong_one(classroom, teacher):
    def frames(right):
        """With the room's own idea of the answer changed, a learner is sent just the same."""
        teacher.go("vote", deal=to_link(SPOILT))
        classroom.room.votes.change("class", lambda vote: replace(vote, number=1, right=right))
        ana, ben = learners(classroom, "Ana", "Ben")
        ana.do("play", "KH")
        heard = len(ana.frames)
        ben.do("play", right[0].code)
        assert len(ana.frames) == heard  # She does not hear even that he has chosen.
        return json.dumps(ana.frames, ensure_ascii=False)

    early = frames((Card("KD"),))
    assert early == frames((Card("KH"),))
    assert not any(word in early for word in ("Cash the", "exit", "K♦ first", SPOILT.id, "deal="))


def test_hidden_hands_stay_hidden_on_every_screen(classroom, teacher):
    (ana,) = learners(classroom, "Ana")
    teacher.go("vote", puzzle=BLIND.id)
    ana.do("play", wrong_in(BLIND).code)
    assert cards_in([ana.frames, teacher.scene]).isdisjoint(BLIND.view.unseen)
    assert BLIND.id not in json.dumps(ana.frames)
    teacher.press("Reveal the answer")
    assert ana.scene["outcome"] == "missed"
    assert "The choices" in teacher.text


def test_only_the_teacher_asks_and_reveals(classroom, teacher):
    (ana,) = learners(classroom, "Ana")
    assert "table" not in ana.go("vote", deal=to_link(SPOILT)).do("vote/pick", {}).scene
    assert "Put it to a vote" not in ana.go("puzzles").labels
    teacher.go("puzzles", puzzle=(id := library.select(level="easy")[0].id))
    teacher.press("Put it to a vote")
    ana.go("vote").do("vote/reveal").do("vote/next")
    vote = classroom.room.votes.get("class")
    assert (vote.is_open, vote.puzzle.position) == (True, library.find(id).position)
    assert ana.send("bid", 99)["problem"]["kind"] == "refused"


def test_a_choice_counts_only_for_the_question_that_was_on_show(classroom, teacher):
    (ana,) = learners(classroom, "Ana")
    teacher.go("vote", deal=to_link(SPOILT))
    turn = ana.session.turn
    teacher.go("vote", deal=to_link(SPOILT))
    ana.send("play", "KD", turn)
    assert answered(teacher) == "0 of 1"


def test_a_reload_keeps_the_ballot_and_the_question(classroom, teacher):
    (ana,) = learners(classroom, "Ana")
    teacher.do("vote/pick", {"theme": "duck", "level": "easy"})
    ana.do(*first_move(ana.scene))
    assert "is your answer" in learners(classroom, "Ana")[0].scene["status"]["headline"]
    assert answered(classroom.device("teacher").go("vote")) == "1 of 1"


def test_the_commonest_mistake_is_offered_without_names(classroom, teacher):
    for name in ("Anastasia", "Benedict"):
        learner = classroom.device(name).go(**homework.ADDRESS).do(*homework.named(name))
        learner.press("Puzzle 1").do(*homework.WRONG)
    teacher.go("vote")
    assert "2 learners went wrong here." in teacher.text
    assert "Anastasia" not in teacher.text
    teacher.press(f"{homework.WEEK.title}, puzzle 1")
    asked = classroom.room.votes.get("class").puzzle.position
    assert asked == homework.WEEK.puzzles[0].position
    teacher.press("Drop this question").go("report").do("report/project", 1).press(
        "Put it to a vote"
    )
    assert classroom.room.votes.get("class").puzzle.position == asked


def test_a_typed_deal_is_asked_and_a_bad_one_is_explained(classroom, teacher):
    assert "error" in teacher.do("vote/paste", {"text": "AS / AS / KS"}).text
    assert "AS / AS / KS" in teacher.text
    hopeless = Position.from_hands(["AS KS", "2H 3H", "4H 5H"], trump="S", bids=[0, 0, 0])
    reply = teacher.send("app/go", {"page": "vote", "deal": to_link(make_puzzle(hopeless))})
    assert "every choice here fails" in reply["problem"]["text"]
    teacher.do("vote/paste", {"text": "KH 2H KD / 5H 4D 8C / TH 7D AC\ntrump: S\nbids: 1 0 1"})
    assert classroom.room.votes.get("class").right == (Card("KD"),)


@pytest.mark.parametrize("page", ["table", "vote"])
def test_outside_a_room_the_page_says_how_to_get_one(page):
    scene = screens.opened(page).scene()
    assert "dashboard --room" in json.dumps(scene)
    assert page not in [tab["value"]["page"] for tab in scene["nav"]]


def test_the_board_asks_about_the_position_on_show(classroom, teacher):
    teacher.go("board", deal=to_link(SPOILT)).do("play", "KD").do("play", "4D").do("play", "7D")
    teacher.press("Put it to a vote")
    assert classroom.room.votes.get("class").puzzle.position.tricks_won == (1, 0, 0)


def test_a_teachers_own_puzzle_goes_from_its_page_to_the_class(classroom):
    teacher = classroom.device("teacher", puzzles=(SPOILT,)).go("puzzles")
    teacher.press("Put it to a vote")
    assert classroom.room.votes.get("class").puzzle.position == KINGS
    assert "Put it to a vote" not in teacher.go("puzzles", mode="theme").labels

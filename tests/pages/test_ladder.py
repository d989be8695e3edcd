import re

from ohhell_tutor._progress.practice import LEVELS, RUNGS
from ohhell_tutor._progress.rating import rating_of
from ohhell_tutor._progress.record import Record
from ohhell_tutor._puzzles import library
from ohhell_tutor._text.words import seat_names
from tests.attempts import attempt
from tests.training import Learner, choices

PUZZLES = [library.find(each.id) for each in library.ladder()]


def climbed(rungs):
    made = (attempt(n, subject=each.id, outcome="made") for n, each in enumerate(PUZZLES[:rungs]))
    return Learner(Record("Ana", made)).open(mode="ladder")


def start(learner):
    return learner.press("Climb on" if learner.button("Climb on") else "Start")


def test_there_are_five_levels_of_twenty_and_no_title_is_used_twice():
    assert len({puzzle.title for puzzle in PUZZLES}) == len(LEVELS) * RUNGS == 100


def test_every_card_and_player_in_a_note_is_at_the_table():
    for puzzle in PUZZLES:
        now, words = puzzle.position, f"{puzzle.title} {puzzle.note}"
        cards = {str(card) for hand in (*now.hands, now.trick) for card in hand}
        names = set(seat_names(now.players, puzzle.learner))
        assert set(re.findall(r"\w+[♠♥♦♣]", words)) <= cards, puzzle.id
        assert set(re.findall(r"(West|North|East|Ana|Ben|Cleo|Dev|Eva|Finn)\b", words)) <= names


def test_a_note_waits_for_the_solve_and_then_the_next_puzzle_opens():
    learner = start(climbed(0))
    assert (learner.puzzle, PUZZLES[0].title in learner.text) == (PUZZLES[0], True)
    assert PUZZLES[0].note not in learner.text
    assert PUZZLES[0].note in learner.solve().text
    assert learner.press("Next puzzle").puzzle == PUZZLES[1]
    assert learner.reloaded().puzzle == PUZZLES[1]


def test_a_miss_opens_nothing_and_no_rating_moves():
    learner = start(climbed(0))
    before = rating_of(learner.app.store.record)
    assert learner.miss().button("Next puzzle") is None
    assert rating_of(learner.press("Retry").solve().app.store.record) == before
    assert "Level 1, puzzle 2 of 20" in learner.open(mode="ladder").text


def test_the_menu_opens_no_rung_above_the_next():
    learner = climbed(3)
    assert learner.press("4").puzzle == PUZZLES[3]
    assert climbed(3).button("5") is None


def test_a_link_opens_any_rung_but_does_not_move_the_learner_up():
    learner = climbed(3).open(mode="ladder", puzzle=PUZZLES[50].id).solve().press("Next puzzle")
    assert "Level 1, puzzle 4 of 20" in learner.text


def test_a_puzzle_that_is_not_on_the_ladder_opens_as_a_plain_link():
    learner = climbed(3).open(mode="ladder", puzzle=library.select()[0].id)
    assert learner.solve().button("More puzzles")


def test_a_solved_puzzle_can_be_played_again():
    assert climbed(3).press("2 ✓").puzzle == PUZZLES[1]


def test_the_level_in_hand_is_the_one_unfolded():
    folds = [block for block in climbed(45).scene["blocks"] if block["kind"] == "fold"]
    assert [fold["open"] for fold in folds] == [False, False, True, False, False]
    assert folds[2]["label"] == "Level 3: The order of play (5 of 20)"


def test_the_top_of_the_ladder_says_so():
    learner = start(climbed(99)).solve().press("Next puzzle")
    assert learner.scene["goal"] == "You have climbed the whole ladder."


def test_the_way_on_never_comes_before_the_note():
    early = 0
    for rung in range(6):
        learner = start(climbed(rung))
        while learner.scene["outcome"] == "playing":
            assert learner.button("Next puzzle") is None
            early += bool(learner.button("Finish the hand"))
            learner.choose(choices(learner.app)[0][0])
        assert PUZZLES[rung].note in learner.text
        assert learner.button("Next puzzle")
    assert early

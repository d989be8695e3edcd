import json
import os
import subprocess
import sys

from ohhell_tutor._solver.searches import search_budget

DEAL = 'trump = "spades"\nhands = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]\n'
LEAD = DEAL + "bids = [1, 1, 0]\n"
LAST_TO_PLAY = 'trump = "none"\nhands = ["5H 2C", "6H 3C", "TH 4H"]\nbids = [2, 1, 0]\n'


def many(*puzzles):
    return "".join(f"[[puzzle]]\n{puzzle}" for puzzle in puzzles)


def flowed(text):
    return " ".join(text.split())


def test_json_has_one_object_for_each_position(run, typed):
    ten_wins = 'trump = "none"\nhands = ["5H", "6H", "TH"]\nbids = [0, 1, 1]\nplayed = "5H 6H"\n'
    ran = run("solve", typed(many(LEAD, DEAL, DEAL + "bids = [2, 0, 0]\n", ten_wins)), "--json")
    assert (ran.status, ran.err) == (0, "")
    assert json.loads(ran.out) == [
        {"to_move": 0, "forcible_bids": [1, 3], "safe_cards": ["K♦"]},
        {"to_move": 0, "forcible_bids": [1, 3], "safe_cards": None},
        {"to_move": 0, "forcible_bids": [1, 3], "safe_cards": []},
        {"to_move": 2, "forcible_bids": [1], "safe_cards": ["10♥"]},
    ]


def test_json_for_one_puzzle_is_still_a_list(run, typed):
    assert len(json.loads(run("solve", "--json", typed(LEAD)).out)) == 1


def test_text_gives_the_answer_a_reason_for_each_card_and_best_play(run, typed):
    ran = run("solve", typed('title = "Two kings"\nnote = "From Friday."\n' + LEAD))
    assert ran.status == 0
    assert ran.out.startswith("1. Two kings\n  Spades are trump.")
    assert "Cards that keep the bid of 1 safe: K♦." in ran.out
    assert all(f"\n  {card}   " in ran.out for card in ("2♥", "K♥", "K♦"))
    assert "Best play, starting with the K♦:" in ran.out
    assert "Note: From Friday." in ran.out


def test_text_for_a_bid(run, typed):
    out = run("solve", typed(DEAL)).out
    assert "Bids that can always be made: 1 and 3." in out
    assert all(f"\n  bid {bid}  " in out for bid in range(4))


def test_a_bid_that_the_hook_bars_is_not_offered(run, typed):
    out = run("solve", typed('trump = "spades"\nhands = ["2H", "3H", "AS"]\nbids = [0, 0]\n')).out
    assert "made: none. Exactly 1 can be forced, but the rules bar that bid." in flowed(out)


def test_text_mid_trick_shows_the_table(run, typed):
    names = 'names = ["Ann", "Bo", "Cy"]\nplayed = "5H 6H"\n'
    out = run("solve", typed(LAST_TO_PLAY + names)).out
    assert "On the table: Ann 5♥, Bo 6♥" in out
    assert "Cards that keep the bid of 0 safe: 4♥." in out


def test_text_for_breaking_a_bid(run, typed):
    names = 'names = ["Ann", "Bo", "Cy"]\nplayed = "5H 6H"\ntarget = "Bo"\n'
    out = run("solve", typed(LAST_TO_PLAY + names)).out
    assert "Cards that always break Bo's bid of 1 trick: 4♥ and 10♥." in out


def test_running_out_of_budget_never_reads_as_no_answer(run, typed):
    path = typed(
        'trump = "clubs"\nbids = [2, 2, 2]\n'
        'hands = ["KH 2H KD 9S 4C", "5H 4D 8C QS 3S", "TH 7D AC JS QD"]\n'
    )
    with search_budget(0):
        text, data = run("solve", path), run("solve", path, "--json")
    assert "unknown" in text.complaint
    assert "none" not in text.out
    assert "unknown" in data.complaint
    (answer,) = json.loads(data.out)
    assert (answer["forcible_bids"], answer["safe_cards"]) == (None, None)
    assert "budget" in answer["error"]


def test_a_file_cannot_send_the_terminal_control_codes(run, typed):
    ran = run("solve", typed('title = "a\\u001b[2Jb"\n' + LEAD))
    assert "\x1b" not in ran.out + ran.err


def test_a_terminal_without_suit_symbols_gets_letters(typed):
    command = [sys.executable, "-m", "ohhell_tutor", "solve", typed(LEAD)]
    out = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert b"safe: KD." in out

"""`ohhell-tutor advise`."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from ohhell_tutor import View
from ohhell_tutor._coach.advice import advise

TOP_TRUMPS = "AS KS --turned 2S --players 3 --seat first"
MIDWAY = (
    "AS 9S KH 4H 3C --turned 7S --players 4 --seat 2nd --bids 1 3 0 2 --played QH KH 2H AH TD JD"
)


@pytest.fixture
def ask(run):
    return lambda line: run("advise", *shlex.split(line))


def test_it_says_what_to_bid_with_figures_and_a_chart(ask):
    ran = ask(TOP_TRUMPS)
    assert (ran.status, ran.err) == (0, "")
    assert "What should I bid?" in ran.out
    rows = [line.split() for line in ran.out.splitlines()]
    assert ["Bid", "2."] in rows
    assert ["Bid", "2", "100%", "12.0", "best"] in rows
    assert ["2", "100%", "#" * 30] in rows


def test_later_play_does_not_change_the_advice_on_the_bid(ask):
    bid, now = json.loads(ask(f"{MIDWAY} --json").out)
    then = View.from_hand("AS 9S KH 4H 3C", players=4, seat=1, turned="7S", bids=[1])
    assert [(each["choice"], each["chance"], each["points"]) for each in bid["advice"]] == [
        (each.choice, each.chance, each.points) for each in advise(then, seed=0)
    ]
    assert (bid["trick"], bid["chosen"], now["trick"], now["chosen"]) == (None, 3, 2, None)
    assert {each["choice"] for each in now["advice"]} == {"A♠", "9♠", "4♥", "3♣"}


def test_review_adds_the_cards_already_played(ask):
    assert "played in trick 1?" not in ask(MIDWAY).out
    told = ask(f"{MIDWAY} --review").out
    assert "played in trick 1?" in told
    assert max(map(len, told.splitlines())) <= 80


def test_rules_take_a_preset_and_options(ask):
    line = "AS KS --trump spades --players 3 --seat last --bids 0 0 --json"
    (hooked,) = json.loads(ask(line).out)
    (free,) = json.loads(ask(f"{line} --rules 'american, hook=off scoring=squares'").out)
    assert 2 not in [each["choice"] for each in hooked["advice"]]
    assert (free["advice"][0]["choice"], free["advice"][0]["points"]) == (2, pytest.approx(14))


def test_suit_symbols_survive_an_ascii_locale(ask):
    line = f"{TOP_TRUMPS} --json"
    command = [sys.executable, "-m", "ohhell_tutor", "advise", *line.replace("S", "♠").split()]
    out = subprocess.check_output(command, env={**os.environ, "LC_ALL": "C"})
    assert json.loads(out) == json.loads(ask(line).out)


def test_a_forehead_round_needs_only_the_cards_on_show(ask):
    line = "--foreheads AS 3H --turned 2S --players 3 --seat first --rules devils_bridge"
    assert "Bid 0." in ask(line).out


@pytest.mark.parametrize(
    ("more", "status", "said"),
    [
        ("--turned AS", 1, "your cards: The A♠ is the turned card"),
        ("--turned 1S", 1, "--turned: '1S' is not a card"),
        ("--bids 2 0 1 --played AS 3S KS", 1, "--played: In trick 1 the K♠"),
        ("--bids 2 0 0", 1, "--bids: The dealer may not bid 0"),
        ("--seat 1", 1, "--seat: '1' does not say when you bid"),
        ("--seat fifth", 1, "Nobody bids fifth among 3"),
        ("--seat last", 1, "--bids: The bids before yours matter"),
        ("--players many", 1, "--players: 'many'"),
        ("--rules amercan", 1, "--rules: 'amercan' is not a preset. Did you mean 'american'?"),
        ("--rules american,british", 1, "preset is given twice"),
        ("--trump hearts", 2, "not allowed with"),
    ],
)
def test_a_mistake_is_one_line_and_no_output(ask, more, status, said):
    ran = ask(f"{TOP_TRUMPS} {more}")
    assert (ran.status, ran.out) == (status, "")
    assert said in ran.complaint

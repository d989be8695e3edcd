"""Every sentence stays true under house rules of play, new scorings, and 2 to 10 players."""

import re
from collections import Counter

import pytest

import ohhell_tutor as oh
from ohhell_tutor._activities.game.commentary import prompt
from ohhell_tutor._activities.puzzle.table import judge_for
from ohhell_tutor._classroom.assignments import make_assignment
from ohhell_tutor._coach.estimate.hand_facts import Holding
from ohhell_tutor._coach.gaps import GradedRound
from ohhell_tutor._coach.proof.what_ifs import LOWEST, shifted, with_lead
from ohhell_tutor._engine.position import after_plays
from ohhell_tutor._engine.round import playable, trumps_locked
from ohhell_tutor._pages.teacher.handouts import handout
from ohhell_tutor._puzzles.mining.filters import Wanted
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.coach import test_narration as narration
from tests.coach.explained import CARD, house, house_round
from tests.coach.test_claims import CLAIMS, NAME, C, Told, check_prose, first_turn, read, takers

PLURAL = r"[Tt]he others|rivals"
NAMES = ("You", "West", "East")


def played(hands, bids, cards="", **rules):
    now = oh.Position.from_hands(hands, trump="S", bids=bids, rules={"hook": "off", **rules})
    return after_plays(now, cards.split())


def own_turns(it):
    """The bidder's turns, in every line."""
    turns = (turn for card in it.before.hands[it.bidder] for turn in it.turns(card))
    return [turn for turn in turns if turn.to_move == it.bidder]


def has_only_trumps(it, card):
    return any(all(c.suit is t.trump for c in t.hands[t.to_move]) for t in it.turns(card))


def must_trump_it(it, card, name):
    turn = first_turn(it, card)
    replies = playable(turn, turn.hands[it.seat(name)], (*turn.trick, card))
    return turn.rules.must_trump and all(c.suit is turn.trump is not card.suit for c in replies)


def cannot_throw(it, suit, card):
    return any(
        barred.suit is not turn.trump is turn.legal_cards[0].suit and card in (None, barred)
        for turn in own_turns(it)
        if turn.trick and turn.trick[0].suit.singular == suit != turn.trump.singular
        for barred in {*turn.hands[it.bidder]} - {*turn.legal_cards}
    )


def cannot_lead_trumps(it, limit):
    leads = (turn for turn in own_turns(it) if not turn.trick)
    is_barred = any(turn.legal_cards != turn.hands[it.bidder] for turn in leads)
    return is_barred and (limit == "until") == (it.before.rules.trump_lead == "broken")


OF_THE_RULES = {
    rf"{C},? (?:which )?must ruff when \w+ leads? a \w+, with only trumps left": has_only_trumps,
    rf"{C}(?: now)?, (?:while|since|which) {NAME} must trump": must_trump_it,
    r"out of \w+ and must trump": lambda it: it.before.rules.must_trump,
    rf"when a (\w+) is led \w+ must trump, and cannot (?:discard|throw the {C})": cannot_throw,
    r"trumps may not be led (until|to)": cannot_lead_trumps,
}


def rare():
    """A ruff from a hand of trumps, and a lead that has to be trumped."""
    ending = {"won": [1, 0], "bids": [2, 2], "rules": {"lowest_rank": 7}}
    stripped = oh.Position.from_hands(["7S 9S 8H QD", "8S JS QS 7D"], trump="S", **ending)
    forcing = played(["JD JH 8S", "QD TS TC"], [1, 2], must_trump=True)
    return oh.explain(stripped, "7S", target=1), oh.explain(forcing, "JD")


def test_a_lead_that_must_be_trumped_builds_up_a_trump():
    assert rare()[1].idea == "promote-a-trump"
    assert "lead the J♥, which North must trump: that builds up your 8♠" in rare()[1].remedy


def test_claims_hold_under_mixed_rules():
    checked = Counter()
    for told in (*house(), *rare()):
        for pattern, claim in (CLAIMS | OF_THE_RULES).items():
            for match in re.finditer(pattern, told.reason, re.IGNORECASE):
                assert claim(Told(told), *map(read, match.groups())), (str(told), told.before)
                checked[pattern] += 1
    assert set(OF_THE_RULES) <= set(checked)
    assert len(checked) > 24


def test_words_match_the_table_under_mixed_rules():
    seen = Counter()
    for told in house():
        lines = [line.choices for line in told.lines]
        bidder = told.contest.bidder
        narration.check(told.before, told.reason, lines, told.voice.names, bidder, seen)
        narration.check_threat(told)
        narration.check_picture(told, seen)
        check_prose(str(told))
        assert told.before.players > 2 or not re.search(PLURAL, told.reason), told.reason
    assert min(seen["the end"], seen["wins"], seen["arrows"]) > 20
    assert seen["is_ruffed"] > 2


def test_a_plan_names_only_legal_cards():
    plans = [oh.plan(now) for seed in range(16) for now in list(house_round(seed))[3:6]]
    assert sum(map(bool, plans)) > 10
    for way in filter(None, plans):
        now = way.strategy.position
        assert now.players > 2 or not re.search(PLURAL, str(way))
        if now.rules.must_trump or now.rules.trump_lead != "free":
            assert "any card" not in str(way)
        for case in way.strategy.cases:
            assert all(case.card in (None, *turn.position.legal_cards) for turn in case.turns)


def test_advice_is_true_under_mixed_rules():
    ideas = 0
    for seed in range(6):
        for now in house_round(seed, [(2, 4), (3, 4), (3, 3), (2, 3), (3, 3), (8, 2)]):
            view = now.view(now.to_move)
            for each in oh.advise(view) if len(now.legal_bids or now.legal_cards) > 1 else ():
                check_advice(now, each.reason)
                ideas += each.idea is not None
    assert ideas > 15


def check_advice(now, text):
    assert not re.search(r"None|  |\.\.|[{}]", text), text
    assert now.players > 2 or not re.search(PLURAL, text), text
    assert {*map(oh.Card, re.findall(CARD, text))} <= {*now.rules.deck}, text
    if now.rules.must_trump:
        assert not re.search("no wish to ruff|and may ruff|discarded on another", text), text
    for name in re.findall(rf"(?:\. |: )(?:Lead|lead|Throw|Play|Ruff with) the ({CARD})", text):
        assert oh.Card(name) in now.legal_cards, text
    for name, claim in re.findall(rf"({CARD})[^.♠♥♦♣]* (is sure to|cannot) (?:win|take)", text):
        if not now.is_bidding and oh.Card(name) in now.legal_cards:
            won = takers(now, oh.Card(name))
            assert now.to_move not in won if claim == "cannot" else won == {now.to_move}, text


def test_a_what_if_does_not_break_trumps():
    now = played(["AH 2H AS", "3H 4H 2S", "5H 6H 3S"], [1, 1, 1], "AH 3H 5H", trump_lead="broken")
    assert trumps_locked(with_lead(now, 1))
    assert trumps_locked(shifted(now.after_play("2H"), [oh.Card("6H")], LOWEST))
    assert not trumps_locked(with_lead(after_plays(now, ["2H", "4H", "6H", "3S", "AS", "2S"]), 1))


def test_no_trump_lead_is_planned_until_trumps_are_broken():
    hands, ace, trump = ["AH AS 2D", "3H 4H 2S", "5H 6H 3S"], oh.Card("AH"), oh.Card("AS")
    for limit, may in (("broken", False), ("not_first", True), ("free", True)):
        holding = Holding.of(played(hands, [1, 1, 1], trump_lead=limit).view(0))
        assert holding.may_lead_after(ace, trump) == may


def test_the_prompt_names_the_rule_that_bars_a_card():
    hands = ["AH 3S", "5S 2D", "4H 9C"]
    locked = played(hands, [1, 1, 0], trump_lead="broken")
    assert "until trumps are broken" in prompt(locked.view(0), NAMES)["text"]
    assert "until trumps are broken" in judge_for(make_puzzle(locked)).ruling().status["text"]
    bound = played(hands, [1, 1, 0], "AH", must_trump=True)
    assert "must-trump rule" in prompt(bound.view(1), NAMES)["text"]
    assert prompt(played(hands, [1, 1, 0]).view(0), NAMES)["text"] == "Lead any card."


@pytest.mark.parametrize(
    ("table", "bid", "words"),
    [
        ({"per_bid_missed": -1, "missed": -10}, 3, "every miss scores -13"),
        ({"per_trick_over": 1, "per_trick_under": -10}, 0, "each trick still scores a point"),
        ({"per_trick_over": 1, "per_trick_under": -10}, 3, "each trick makes the penalty smaller"),
        ({"per_trick_over": -10}, 3, "this miss scores 0 whatever its size"),
        ({"per_trick_over": -2}, 0, "each extra trick costs more points"),
    ],
)
def test_a_lost_bid_is_told_what_its_side_scores(table, bid, words):
    trick = "2H 3H AH 4D 2D 5D 3C 4C" if bid else "AH 2H 3H"
    hand = "2H 2D 8C 9C" if bid else "AH 8D 9D"
    rules = {"scoring": {"made": 10, **table}}
    view = oh.View.from_hand(
        hand, players=3, seat=0, turned="7S", bids=[bid, 1, 1], played=trick, rules=rules
    )
    assert words in oh.advise(view)[0].reason


def test_the_longest_round_can_be_graded():
    assert GradedRound.of(oh.deal(2, 17, 0), ()).scale == 1


@pytest.mark.parametrize(
    ("players", "rules"),
    [(2, {"trump_lead": "broken"}), (3, {"must_trump": True, "lowest_rank": 9}), (8, {})],
)
def test_a_puzzle_is_mined_for_any_table_and_shows_its_rules(players, rules):
    (puzzle,) = oh.generate_puzzles(1, players=players, cards=3, rules=rules)
    assert (puzzle.position.players, puzzle.position.rules) == (players, oh.Rules(**rules))
    sheet = handout(make_assignment("Ours", puzzles=[puzzle]), "worksheet").text
    for text in (judge_for(puzzle).ruling().goal, sheet):
        assert ("must trump" in text) == ("below the 9" in text) == (players == 3)
        assert bool(re.search("may (not )?be led", text)) == (players == 2)


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"theme": "ruff-now", "rules": oh.Rules(must_trump=True)}, "nobody has that choice"),
        ({"theme": "draw-trumps", "no_trump": True}, "needs a trump suit"),
        ({"theme": "trump-length", "rules": oh.Rules(trump="none")}, "needs a trump suit"),
        ({"theme": "throw-in", "players": 2}, "needs two rivals"),
        ({"kind": "ending", "players": 10, "rules": oh.Rules(lowest_rank=9)}, "at most 1 card in"),
        ({"level": "hard", "players": 8, "rules": oh.Rules(lowest_rank=9)}, "this sort needs 4"),
        ({"cards": 8, "rules": oh.Rules(lowest_rank=9)}, "at most 7 cards in hand, not 8"),
    ],
)
def test_a_puzzle_that_cannot_exist_is_refused_at_once(filters, words):
    with pytest.raises(oh.OhHellError, match=words):
        Wanted(**filters)

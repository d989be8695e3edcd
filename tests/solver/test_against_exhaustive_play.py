"""Both searches against an oracle with no shortcuts, and against each other on bigger deals."""

import random
from dataclasses import replace

import pytest

from ohhell_tutor._engine.position import Position
from ohhell_tutor._solver import plain
from ohhell_tutor._solver.answers import can_keep, forcible_bids, most_tricks, safe_cards
from ohhell_tutor._solver.question import question_of
from ohhell_tutor._solver.searches import KERNEL
from tests.deals import (
    ORACLE_CARDS,
    oracle_can_keep,
    oracle_forcible_bids,
    oracle_safe_cards,
    random_position,
    random_rules,
)


def some_seats(chance, players):
    return chance.sample(range(players), chance.choice([1, 1, chance.randint(0, players)]))


def some_question(chance, position):
    counted = some_seats(chance, position.players)
    keepers = chance.choice([counted, some_seats(chance, position.players)])
    if chance.random() < 0.3:
        keepers = [seat for seat in range(position.players) if seat not in keepers]
    low = chance.randint(0, position.cards // 2 + 1)
    return keepers, counted, low, chance.choice([low, low, low + 1, low + 2, position.cards])


@pytest.mark.parametrize(("players", "cards"), ORACLE_CARDS.items())
def test_every_answer_matches_exhaustive_play(search, players, cards):
    for seed in range(12):
        position = random_position(seed, players, cards)
        chance = random.Random(seed)
        for seat in range(players):
            assert forcible_bids(position, seat) == oracle_forcible_bids(position, seat), seed
        for _ in range(12):
            asked = some_question(chance, position)
            assert can_keep(position, *asked) == oracle_can_keep(position, *asked), (seed, asked)
        side = some_seats(chance, players)
        most = most_tricks(position, side)
        assert oracle_can_keep(position, side, side, most, position.cards), seed
        assert not oracle_can_keep(position, side, side, most + 1, position.cards), seed
        if seed < 4:
            assert safe_cards(position) == oracle_safe_cards(position), seed


def answers_under_any_rules(seed, players, cards):
    """Check each search in one position, and again under other rules. Give both lists of answers.

    The tables are not emptied, so a key that leaves out a rule gives a wrong answer.
    """
    chance = random.Random(seed)
    played = chance.choice([0, chance.randrange(players * (cards - 1))])
    rules = random_rules(seed, players, cards)
    position = random_position(seed, players, cards, played=played, law=rules)
    twin = replace(position, rules=random_rules(-1 - seed, players, cards))
    questions = [some_question(chance, position) for _ in range(6)]
    answers = [], []
    for now, found in zip((position, twin), answers, strict=True):
        for asked in questions:
            found.append(oracle_can_keep(now, *asked))
            for each in filter(None, (plain, KERNEL)):
                answer, _ = each.solve(question_of(now, *asked), 10**8)
                assert answer is found[-1], (each.NAME, seed, now.rules, asked)
    return answers


def test_both_searches_match_exhaustive_play_under_any_rules_with_two_to_ten_players():
    sizes = [
        (2, 4),
        (2, 5),
        (3, 3),
        (3, 4),
        (4, 3),
        (5, 3),
        (6, 2),
        (7, 2),
        (8, 2),
        (9, 2),
        (10, 2),
    ]
    results = [answers_under_any_rules(seed, *sizes[seed % len(sizes)]) for seed in range(110)]
    assert sum(first != second for first, second in results) >= 5, "The rules changed too little."


@pytest.mark.parametrize(
    ("hands", "side", "most"),
    [
        # The partner may discard the 2C on a top heart. Made to ruff, they must lead it.
        ("AH KH / 2S 2C / 3H AC", [0, 1], [2, 1, 2, 2]),
        # The AS draws the only other trump. Led first, the AH is ruffed.
        ("AS AH / 2S 2C", [0], [2, 2, 1, 1]),
        # A diamond gets the first trick over, but does not break trumps.
        ("AS AH AD / 2S 2C 2D", [0], [3, 3, 3, 2]),
        # A hand of trumps may lead one.
        ("AS KS / 2S 2C", [0], [2, 2, 2, 2]),
    ],
)
def test_winners_are_cashed_only_as_the_rules_allow(search, hands, side, most):
    laws = [{}, {"must_trump": True}, {"trump_lead": "not_first"}, {"trump_lead": "broken"}]
    deals = [Position.from_hands(hands.split(" / "), trump="spades", rules=law) for law in laws]
    assert [most_tricks(deal, side) for deal in deals] == most


def test_the_table_tells_the_last_seats_from_the_first(search):
    # Seats 1 and 9 differ only in their fourth bit, and swap the ace and the 2 of hearts.
    middle = [f"{rank}H {rank}C" for rank in "456789T"]
    for second, last, most in (("AH 2C", "2H 3C", 1), ("2H 2C", "AH 3C", 0)):
        deal = Position.from_hands(["3H AC", second, *middle, last], trump=None)
        assert can_keep(deal, range(1, 10), [1], 1, 2) is bool(most)


@pytest.mark.skipif(KERNEL is None, reason="The kernel was not built.")
@pytest.mark.parametrize(
    ("players", "cards"), [(2, 8), (3, 6), (4, 5), (5, 4), (6, 4), (7, 3), (8, 3), (10, 3)]
)
def test_the_two_searches_agree_on_bigger_deals(players, cards):
    answers = set()
    for seed in range(60):
        law = "classic" if seed < 40 else random_rules(seed, players, cards)
        position = random_position(seed, players, cards, law=law)
        chance = random.Random(seed)
        for _ in range(8):
            question = question_of(position, *some_question(chance, position))
            answer, _ = plain.solve(question, 10**8)
            assert KERNEL.solve(question, 10**8)[0] is answer, (seed, question)
            answers.add(answer)
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("trump", "seat", "bid", "kept", "lost"),
    [
        pytest.param(
            "diamonds",
            0,
            2,
            "3S 5D 7D AD / 2H 8H 8D TD / JS JD 5C 7C",
            "3S 7D 8D AD / 2H 8H 5D TD / JS JD 5C 7C",
            id="sure trumps",
        ),
        pytest.param(
            "spades",
            2,
            3,
            "5H 6H 8H / 4H 4D 6D / KS 8D QD",
            "5H 6H 8H / 4H 4D 8D / KS 6D QD",
            id="quick tricks",
        ),
    ],
)
def test_a_shortcut_reports_the_ranks_that_it_relied_on(search, trump, seat, bid, kept, lost):
    for hands, answer in ((kept, True), (lost, False)):
        deal = Position.from_hands(hands.split(" / "), trump=trump)
        assert oracle_can_keep(deal, [seat], [seat], bid, bid) is answer
        assert search.solve(question_of(deal, [seat], [seat], bid, bid), 10**6)[0] is answer

"""Each of the kernel's shortcuts against the plain search, on the questions that call on it.

Every position is asked about again with its small cards shuffled, so a shortcut that fails to
report a rank that it relied on leaves a fact in the table that gives a wrong answer.
"""

import random

import pytest

from ohhell_tutor import Position
from ohhell_tutor._solver import plain
from ohhell_tutor._solver.question import question_of
from ohhell_tutor._solver.searches import KERNEL
from tests.deals import random_position, random_rules

pytestmark = pytest.mark.skipif(KERNEL is None, reason="The kernel was not built.")

SIZES = [(3, 4), (3, 5), (4, 3), (4, 4), (5, 3), (6, 3), (7, 2)]


def cashing_with_partners(chance, seats):
    side = chance.sample(seats, chance.randint(2, max(len(seats) - 1, 2)))
    return side, side, "at least"


def cashing_alone(chance, seats):
    side = [chance.choice(seats)]
    return side, side, "at least"


def ducking(chance, seats):
    side = [chance.choice(seats)]
    return side, side, "at most"


def making_a_bid(chance, seats):
    side = [chance.choice(seats)]
    return side, side, "exactly"


def saving_a_bid_from_one_rival(chance, seats):
    rival, bidder = chance.sample(seats, 2)
    return [seat for seat in seats if seat != rival], [bidder], "exactly"


def any_sides(chance, seats):
    keepers, counted = (chance.sample(seats, chance.randint(0, len(seats))) for _ in range(2))
    return keepers, counted, chance.choice(["at least", "at most", "exactly"])


KINDS = [
    cashing_with_partners,
    cashing_alone,
    ducking,
    making_a_bid,
    saving_a_bid_from_one_rival,
    any_sides,
]


def with_small_cards_shuffled(chance, question):
    """The same suit lengths and top cards, so that the kernel's table is tempted to answer."""
    hands = list(question.hands)
    for suit in range(4):
        ranks = range(13 * suit, 13 * suit + chance.randint(0, 13))
        held = [(at, card) for card in ranks for at, hand in enumerate(hands) if hand >> card & 1]
        for (seat, card), (other, _) in zip(held, chance.sample(held, len(held)), strict=True):
            hands[seat] ^= 1 << card
            hands[other] ^= 1 << card
    return question._replace(hands=tuple(hands))


def answers_agreed(kind, seed, players, cards, law="classic"):
    """Ask about every total, in one position and its shuffles, and give each one's answers."""
    chance = random.Random(f"{kind.__name__} {seed}")
    played = chance.choice([0, chance.randrange(players)])
    position = random_position(seed, players, cards, played=played, ending=False, law=law)
    keepers, counted, goal = kind(chance, range(players))
    asked, agreed = question_of(position, keepers, counted, 0, cards), set()
    for _ in range(3):
        shuffled, answers = with_small_cards_shuffled(chance, asked), []
        for total in range(cards + 1):
            low, high = (0 if goal == "at most" else total), cards if goal == "at least" else total
            question = shuffled._replace(low=low, high=high)
            answers.append(plain.solve(question, 10**8)[0])
            assert KERNEL.solve(question, 10**8)[0] is answers[-1], question
        agreed.add(tuple(answers))
    return agreed


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_the_kernel_agrees_with_the_plain_search_and_reuses_only_proofs_that_hold(kind):
    KERNEL.forget()
    results = [answers_agreed(kind, seed, *SIZES[seed % len(SIZES)]) for seed in range(105)]
    assert sum(len(agreed) > 1 for agreed in results) >= 3, "No shuffle changed an answer."


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_the_shortcuts_hold_under_any_rules_at_any_table(kind):
    KERNEL.forget()
    sizes, results = [(2, 6), *SIZES, (8, 2), (9, 2), (10, 3)], []
    for seed in range(110):
        size = sizes[seed % len(sizes)]
        results.append(answers_agreed(kind, seed, *size, random_rules(seed, *size)))
    assert sum(len(agreed) > 1 for agreed in results) >= 3, "No shuffle changed an answer."


def can_take(hands, side, total):
    """Can this side take so many tricks, with spades as trumps? Both searches must agree."""
    position = Position.from_hands(hands, trump="spades", bids=[0] * len(hands))
    question = question_of(position, side, side, total, position.cards)
    answer = KERNEL.solve(question, 10**8)[0]
    assert answer is plain.solve(question, 10**8)[0]
    return answer


def test_winners_cannot_be_cashed_past_a_partner_who_holds_only_trumps():
    # Nobody else can ruff two diamonds. The partner must ruff the first, and is then overruffed.
    hands = ["8D QD KD AD", "7S AS 3D JD", "KS 7H 2D 5D", "JS QS 7D 9D", "4S 6S 8S 9S"]
    hands.append("5H 4D 6D 10D")
    KERNEL.forget()
    assert can_take(hands, [0, 4], 1)
    assert not can_take(hands, [0, 4], 2)


def test_a_proof_that_crosses_to_a_partner_relies_on_the_rank_of_the_entry():
    KERNEL.forget()
    assert can_take(["QS QD AD AC", "JS AS JH JC", "KS QH AH KC"], [0, 1], 4)
    assert not can_take(["QS QD AD KC", "JS AS JH JC", "KS QH AH AC"], [0, 1], 4)


@pytest.fixture
def random_order():
    """Weights that make the kernel work far harder."""
    weights = KERNEL.WEIGHTS.read_bytes()
    KERNEL.use_weights(random.Random(0).randbytes(len(weights)))
    yield
    KERNEL.use_weights(weights)


@pytest.mark.usefixtures("random_order")
def test_leads_that_share_a_small_budget_give_the_answers_of_the_plain_search():
    laps = []
    for seed in range(12):
        position = random_position(seed, 4, 7, played=0, ending=False)
        for total in range(1, 8):
            question = question_of(position, [0, 2], [0, 2], total, 7)
            KERNEL.forget()
            laps.append(1)
            while (answer := KERNEL.solve(question, 1100)[0]) is None:
                laps[-1] += 1
            assert answer is plain.solve(question, 10**8)[0], question
    assert sum(taken > 1 for taken in laps) >= 10, "Too few searches were cut short."


def test_a_lead_that_is_cut_short_is_not_taken_to_have_failed():
    # It takes more deals than the plain search has time for. A vast budget cuts no lead short.
    for seed in range(200):
        position = random_position(seed, 4, 8, played=0, ending=False)
        for total in range(1, 9):
            question = question_of(position, [0, 2], [0, 2], total, 8)
            KERNEL.forget()
            answer, nodes = KERNEL.solve(question, 2**62)
            KERNEL.forget()
            assert KERNEL.solve(question, nodes)[0] in (answer, None), question


@pytest.mark.usefixtures("random_order")
def test_the_order_of_the_cards_changes_the_work_and_no_answer():
    position = random_position(3, 4, 7, played=1, ending=False)
    questions = [question_of(position, [0, 2], [0, 2], total, 7) for total in range(8)]

    def answers_and_nodes():
        KERNEL.forget()
        return zip(*(KERNEL.solve(each, 10**8) for each in questions), strict=True)

    random_answers, random_nodes = answers_and_nodes()
    KERNEL.use_weights(KERNEL.WEIGHTS.read_bytes())
    answers, nodes = answers_and_nodes()
    assert answers == random_answers
    assert sum(nodes) < sum(random_nodes)


def test_weights_of_the_wrong_size_are_refused():
    with pytest.raises(ImportError, match="does not belong"):
        KERNEL.use_weights(bytes(10))

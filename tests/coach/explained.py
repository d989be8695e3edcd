"""Seeded deals with every choice explained: cards, cards against a rival, and bids."""

from functools import cache
from random import Random

from ohhell_tutor import Rules, deal, explain, safe_cards
from tests.deals import random_deal, random_position

CARD = r"(?:10|[2-9JQKA])[♠♥♦♣]"
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
SIZES = [(3, 3), (3, 4), (4, 3), (3, 3), (5, 2), (7, 2)]


def sample(seed):
    return random_position(seed, *SIZES[seed % len(SIZES)])


@cache
def decisions():
    """Positions with a right card and a wrong one."""
    found = (sample(seed) for seed in range(1000))
    return [now for now in found if 0 < len(safe_cards(now)) < len(now.legal_cards)]


@cache
def cards():
    positions = decisions() + [sample(seed) for seed in range(40)]
    return [explain(now, card) for now in positions for card in now.legal_cards]


@cache
def breaks():
    """Each card, played against the next player's bid."""
    return [
        explain(now, card, target=(now.to_move + 1) % now.players)
        for now in decisions()
        for card in now.legal_cards
    ]


@cache
def bids():
    found = []
    for seed in range(120):
        now = random_deal(seed, 3, 3, ending=seed % 5 == 0)
        for _ in range(seed % 3):
            now = now.after_bid(1)
        found += [explain(now, bid) for bid in now.legal_bids]
    return found


HOUSE_SIZES = [(2, 4), (2, 5), (3, 3), (3, 4), (3, 4), (4, 3), (8, 2), (10, 2)]


def house_round(seed, sizes=HOUSE_SIZES):
    """Each turn of a round of random choices, under a random mix of the rules of play."""
    chance, (players, cards) = Random(f"house {seed}"), sizes[seed % len(sizes)]
    rules = Rules(
        must_trump=chance.random() < 0.6,
        trump_lead=chance.choice(["free", "broken", "broken", "not_first"]),
        lowest_rank=chance.choice([2, 7, 9] if players * cards < 24 else [2]),
    )
    now = deal(players, cards, seed, rules)
    while not now.is_over:
        yield now
        if now.is_bidding:
            now = now.after_bid(chance.choice(now.legal_bids[: 2 + cards // players]))
        else:
            now = now.after_play(chance.choice(now.legal_cards))


@cache
def house(seeds=range(160)):
    """Bids, cards, and cards against the next player's bid, in those rounds."""
    found = []
    for seed in seeds:
        for now in house_round(seed):
            if sum(map(len, now.hands)) > 12:  # Too many for the oracle.
                continue
            if now.is_bidding and now.to_move == seed % 3:
                found += [explain(now, bid) for bid in now.legal_bids[:3]]
            elif not now.is_bidding and 0 < len(safe_cards(now)) < len(now.legal_cards):
                targets = (None, (now.to_move + 1) % now.players)
                found += [explain(now, c, target=t) for c in now.legal_cards for t in targets]
    return found


def keeps(now, keepers, bidder, low, high):
    """Minimax by the engine's rules. It stops at the first answer, since few trees recur here."""
    while now.is_bidding:
        now = now.after_bid(now.legal_bids[0])
    won = now.tricks_won[bidder]
    if won > high or won + now.cards - sum(now.tricks_won) < low:
        return False
    if now.is_over:
        return True
    answers = (keeps(now.after_play(c), keepers, bidder, low, high) for c in now.legal_cards)
    return any(answers) if now.to_move in keepers else all(answers)

"""Seeded deals with every choice explained: cards, cards against a rival, and bids."""

from functools import cache

from ohhell_tutor import explain, safe_cards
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

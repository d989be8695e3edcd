"""Seeded random positions, and an oracle that solves them by trying every legal card."""

import random
from functools import lru_cache

from ohhell_tutor._engine.cards import Suit
from ohhell_tutor._engine.position import Position
from ohhell_tutor._engine.rules import CHOICES, LOWEST_RANKS, Rules

ORACLE_CARDS = {3: 4, 4: 3, 5: 3, 6: 2, 7: 2}
"""For each number of players, a hand size that the oracle solves in a moment."""
LAWS = {"classic": Rules(), "stricter": Rules(must_trump=True)}


def random_rules(seed, players, cards):
    """Any mix of the rules of play, with a deck that is large enough."""
    chance = random.Random(f"rules {seed}")
    ranks = [rank for rank in LOWEST_RANKS if Rules(lowest_rank=rank).most_cards(players) >= cards]
    return Rules(
        must_trump=chance.random() < 0.5,
        trump_lead=chance.choice(CHOICES["trump_lead"]),
        lowest_rank=chance.choice(ranks),
    )


def random_deal(seed, players, cards, *, ending=False, rules=LAWS["classic"]):
    """A deal before any bid. One in five has no trump, and half are crowded into fewer suits."""
    chance = random.Random(seed)
    suits = chance.sample(list(Suit), chance.choice([2, 3, 4, 4]))
    deck = [card for card in rules.deck if card.suit in suits]
    dealt = chance.sample(deck if len(deck) >= players * cards else rules.deck, players * cards)
    won = None
    if ending:
        earlier = chance.choices(range(players), k=min(3, rules.most_cards(players) - cards))
        won = [earlier.count(seat) for seat in range(players)]
    hands = [dealt[seat::players] for seat in range(players)]
    return Position.from_hands(hands, trump=chance.choice([*Suit, None]), won=won, rules=rules)


def random_position(seed, players, cards, *, played=None, ending=None, law="classic"):
    """A deal after random bids and `played` random cards: by default, fewer than two tricks.

    `law` is a set of rules, or a name in `LAWS`.
    """
    chance = random.Random(f"play {seed}")
    if ending is None:
        ending = chance.random() < 0.25
    position = random_deal(seed, players, cards, ending=ending, rules=LAWS.get(law, law))
    while position.is_bidding:
        won = position.tricks_won[position.to_move]
        likely = [bid for bid in position.legal_bids if won <= bid <= won + (cards + 1) // 2]
        position = position.after_bid(chance.choice(likely or position.legal_bids))
    if played is None:
        played = chance.randrange(players * min(2, max(cards - 1, 1)))
    for _ in range(played):
        position = position.after_play(chance.choice(position.legal_cards))
    return position


def game_tree(position):
    """Every way to play on, by the engine's rules: (mover, subtrees), or (None, tricks won)."""
    while position.is_bidding:
        position = position.after_bid(position.legal_bids[0])
    return _tree(position)


@lru_cache(maxsize=64)
def _tree(position):
    return _grown(position, {})


def _grown(position, met):
    if position.is_over:
        return None, position.tricks_won
    # Lines that play the same cards to the same effect meet again when a trick ends.
    key = None if position.trick else (position.hands, position.to_move, position.tricks_won)
    if key is None or key not in met:
        seat = position.to_move
        after = (position.after_legal_card(seat, card) for card in position.legal_cards)
        met[key] = seat, frozenset([_grown(child, met) for child in after])
    return met[key]


def oracle_can_keep(position, keepers, counted, low, high):
    """What `can_keep` should say, by minimax over the whole game tree."""

    def kept(tree):
        seat, below = tree
        if seat is None:
            return low <= sum(below[each] for each in counted) <= high
        return (any if seat in keepers else all)(kept(child) for child in below)

    return kept(game_tree(position))


def oracle_forcible_bids(position, seat):
    """What `forcible_bids` should say."""
    totals = range(position.cards + 1)
    return tuple(bid for bid in totals if oracle_can_keep(position, [seat], [seat], bid, bid))


def oracle_safe_cards(position):
    """What `safe_cards` should say."""
    seat = position.to_move
    return tuple(
        card
        for card in position.legal_cards
        if position.bids[seat] in oracle_forcible_bids(position.after_play(card), seat)
    )

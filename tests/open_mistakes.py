"""Wrong cards and bids on fresh deals, with every hand face up. No library puzzle is among them."""

from itertools import count, islice
from random import Random

import ohhell_tutor as oh
from ohhell_tutor._engine.position import after_choice

SIZES = [(4, 5), (4, 6), (4, 7), (4, 8), (3, 7)]
CLUB, BEGINNER = oh.Bot("club"), oh.Bot("beginner")


def _deal(seed):
    players, cards = SIZES[seed % len(SIZES)]
    return oh.deal(players=players, cards=cards, seed=seed)


def wrong_card(seed):
    """At a turn of a round among club bots: a bot's wrong card, or else any."""
    chance, now, turns = Random(seed), _deal(seed), []
    while len(now.hands[now.to_move]) > 2:
        turns += [] if now.is_bidding else [now]
        now = after_choice(now, CLUB.choose(now.view(now.to_move)))
    for now in chance.sample(turns, len(turns)):
        safe = oh.safe_cards(now)
        if safe and (wrong := [card for card in now.legal_cards if card not in safe]):
            tried = (bot.choose(now.view(now.to_move)) for bot in (CLUB, BEGINNER))
            return now, next((card for card in tried if card in wrong), chance.choice(wrong))
    return None


def wrong_bid(seed):
    """Where some bid is safe: the wrong one nearest to the club bot's."""
    chance, now = Random(seed), _deal(seed)
    for _ in range(chance.randrange(now.players)):
        now = now.after_bid(CLUB.choose(now.view(now.to_move)))
    safe, natural = oh.forcible_bids(now, now.to_move), CLUB.choose(now.view(now.to_move))
    wrong = [bid for bid in now.legal_bids if bid not in safe]
    if 0 < len(wrong) < len(now.legal_bids):
        return now, min(wrong, key=lambda bid: (abs(bid - natural), chance.random()))
    return None


GROUPS = {"cards": wrong_card, "bids": wrong_bid}


def drawn(group, size, first_seed=0):
    """So many positions, each with its wrong choice."""
    return list(islice(filter(None, map(GROUPS[group], count(first_seed))), size))

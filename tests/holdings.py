"""Set the chances of who holds what against the true hands. The benchmark uses this too."""

from math import comb
from random import Random

import ohhell_tutor as oh
from ohhell_tutor._coach.holdings import who_holds_what
from ohhell_tutor._engine.position import moments_up_to
from tests.forecasts import bands

SIZES = [(4, 3), (4, 5), (3, 4), (5, 3), (4, 4), (3, 7), (6, 3), (4, 7), (4, 2), (4, 1)]


def claims(seed, level="expert"):
    """From one moment of a deal: the stated chance, a uniform deal's, and whether it is so."""
    players, cards = SIZES[seed % len(SIZES)]
    end = oh.play_round(oh.deal(players, cards, seed), [level] * players, seed)
    now = Random(seed).choice(moments_up_to(end)[1:-players])
    view, found = now.view(now.to_move), []
    unseen = len(view.unseen)
    trumps = sum(card.suit is view.trump for card in view.unseen)
    for rival in who_holds_what(view):
        hand = now.hands[rival.seat]
        found += [(p, len(hand) / unseen, card in hand) for card, p in rival.tops.items()]
        held = sum(card.suit is view.trump for card in hand)
        for count, stated in enumerate((*rival.trumps, *[0] * len(hand))[: len(hand) + 1]):
            ways = comb(trumps, count) * comb(unseen - trumps, len(hand) - count)
            found.append((stated, ways / comb(unseen, len(hand)), count == held))
    return found


def brier_scores(deals):
    """The mean squared error of the stated chances, and of the uniform ones."""
    every = [claim for deal in deals for claim in deal]
    return [sum((each[at] - each[2]) ** 2 for each in every) / len(every) for at in (0, 1)]


def stated_bands(deals):
    return bands([[(stated, is_so) for stated, _, is_so in deal] for deal in deals])

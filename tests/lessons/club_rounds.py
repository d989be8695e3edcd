"""Seeded rounds among club bots, played many at a time, for the figures that lessons quote."""

from functools import cache
from random import Random

import numpy as np

from ohhell_tutor import Bot, Card, Position
from ohhell_tutor._coach.estimate.card_policy import preferred_cards
from ohhell_tutor._coach.estimate.tables import TablesInStep
from ohhell_tutor._engine.bits import mask_of
from ohhell_tutor._engine.cards import DECK

PLAYERS = 4
TURNED = [Card(code) for code in ("3S", "6H", "9D", "QC")]


@cache
def bid_rounds(count, cards, blind=None):
    """Rounds ready to play, in a batch for each turned card. The `blind` seat always bids 1."""
    random = Random(0)

    def deal(turned):
        pack = random.sample([card for card in DECK if card != turned], PLAYERS * cards)
        now = Position.from_hands([pack[seat::PLAYERS] for seat in range(PLAYERS)], turned=turned)
        for seat in range(PLAYERS):
            now = now.after_bid(1 if seat == blind else Bot("club").choose(now.view(seat)))
        return now

    return [[deal(turned) for _ in range(count // len(TURNED))] for turned in TURNED]


def played(batches, choose=preferred_cards, scoring="exact"):
    """The bids and the tricks won, by seat and round. The club bot's card is the default."""
    results = []
    for batch in batches:
        hands = np.array([[mask_of(hand) for hand in now.hands] for now in batch], np.int64).T
        tables = TablesInStep(batch[0], hands, np.array([now.bids for now in batch]).T)
        tables.scoring = scoring
        while tables.left:
            tables.play(choose(tables))
        results.append([tables.bids, tables.won])
    return np.concatenate(results, axis=2)

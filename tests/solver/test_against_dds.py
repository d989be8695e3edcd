"""`most_tricks` for two partners against DDS, the double-dummy solver of bridge programs."""

import os
import random
from importlib.util import find_spec

import pytest

from ohhell_tutor._engine.cards import DECK, Suit
from ohhell_tutor._engine.position import Position
from ohhell_tutor._solver.answers import most_tricks
from ohhell_tutor._solver.searches import current_search

pytestmark = pytest.mark.skipif(
    not os.environ.get("CI")
    and (find_spec("endplay") is None or current_search().NAME != "kernel"),
    reason='It needs the kernel, and endplay for DDS. Run: pip install -e ".[dev]"',
)


def dds_tricks(start, played):
    """The tricks still to come for the side to move, once these cards have been played."""
    from endplay.dds.solve import SolveMode, solve_board
    from endplay.types import Deal, Denom, Player

    deal = Deal(first=Player.north)
    deal.trump = Denom.nt if start.trump is None else Denom.find(start.trump.name)
    for player, hand in zip(Player, start.hands, strict=True):
        for card in hand:
            deal[player].add(card.code[::-1])
    for card in played:
        deal.play(card.code[::-1])
    return max(tricks for _, tricks in solve_board(deal, SolveMode.OptimalAll))


@pytest.mark.parametrize("trump", [*Suit, None], ids=str)
def test_two_partners_take_as_many_tricks_as_dds_says(trump):
    chance = random.Random(f"dds {trump}")
    for cards_played in (8, 13, 14, 15, 16, 18, 21, 24):
        dealt = chance.sample(DECK, 52)
        hands = [dealt[seat::4] for seat in range(4)]
        now = start = Position.from_hands(hands, trump=trump, bids=[3, 3, 3, 3])
        played = []
        for _ in range(cards_played):
            played.append(chance.choice(now.legal_cards))
            now = now.after_play(played[-1])
        side = (now.to_move, (now.to_move + 2) % 4)
        won = sum(now.tricks_won[seat] for seat in side)
        assert most_tricks(now, side) == won + dds_tricks(start, played), (hands, played)

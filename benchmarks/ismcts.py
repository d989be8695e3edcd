"""OpenSpiel's ISMCTS bot as a player of our rounds. It needs `pip install -e ".[bench]"`.

Left to itself the bot never resamples the undealt cards, so it knows which cards are in play.
Here its layouts come from the player's view: all unseen cards, with the voids respected.
"""

from random import Random

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from ohhell_tutor._coach.advice import seed_for
from ohhell_tutor._coach.estimate.layouts import deal_unseen
from ohhell_tutor._coach.estimate.masks import index_of, singles
from ohhell_tutor._engine.bits import mask_of
from ohhell_tutor._engine.cards import DECK

SIMULATIONS, EXPLORATION = 1000, 5
FIRST_BID = 52
ACTIONS = [4 * (card.rank - 2) + "CDSH".index(card.code[1]) for card in DECK]


class RandomRollout:
    """One random playout, as in OpenSpiel's own evaluator but with a faster source of chance."""

    def __init__(self, seed):
        self.random = Random(seed).random

    def evaluate(self, state):
        state = state.clone()
        while actions := state.legal_actions():
            state.apply_action(actions[int(self.random() * len(actions))])
        return state.returns()

    def prior(self, state):
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


class Ismcts:
    """A player with the same `choose` as a `Bot`, for `american` rules."""

    def choose(self, view):
        choices = {FIRST_BID + bid: bid for bid in view.legal_bids}
        choices |= {ACTIONS[card.index]: card for card in view.legal_cards}
        if len(choices) == 1:
            return choices.popitem()[1]
        seed = seed_for(view, 0) % 2**32
        game = pyspiel.load_game(
            "oh_hell", {"players": view.players, "num_tricks_fixed": view.cards}
        )
        states = sampled_states(game, view, seed)
        bot = ISMCTSBot(
            game,
            RandomRollout(seed),
            EXPLORATION,
            SIMULATIONS,
            random_state=np.random.RandomState(seed),
        )
        bot.set_resampler(lambda _state, _player: next(states))
        root = next(states)
        assert root.current_player() == view.seat
        assert set(root.legal_actions()) == set(choices)
        return choices[bot.step(root)]


def sampled_states(game, view, seed):
    """OpenSpiel states that fit the view: one for the root and one for each simulation."""
    hands = deal_unseen(view, SIMULATIONS + 1, np.random.default_rng(seed))
    for seat in range(view.players):
        hands[seat] |= mask_of(card for player, card in view.plays if player == seat)
    deals = np.array(ACTIONS)[index_of(singles(hands, view.cards))].reshape(-1, SIMULATIONS + 1)
    public = [ACTIONS[view.turned.index], *(FIRST_BID + bid for bid in view.bids)]
    public += [ACTIONS[card.index] for _, card in view.plays]
    for deal in deals.T.tolist():
        state = game.new_initial_state()
        for action in (view.cards, view.players - 1, *deal, *public):
            state.apply_action(action)
        yield state

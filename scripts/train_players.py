"""Train the networks that bid and play in the coach's rollouts, by self-play.

Run `python scripts/train_players.py STEPS`. It starts from nothing and rewrites `weights.json`.
With `--house` it starts from those weights, and rewrites `house_weights.json`, which plays with two
or eight to ten players, a short deck, a duty to trump or a limit on trump leads.

Each deal is bid several times, and each bidding is played several times. A bid or a card is
reinforced when its player beats their own average. A bonus for variety keeps near-equal choices
near-equally likely.
"""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from ohhell_tutor import Position, Rules
from ohhell_tutor._coach.estimate.bid_policy import bid_options
from ohhell_tutor._coach.estimate.card_policy import card_options
from ohhell_tutor._coach.estimate.layouts import draw
from ohhell_tutor._coach.estimate.masks import Array
from ohhell_tutor._coach.estimate.network import (
    HOUSE_WEIGHTS,
    WEIGHTS,
    Network,
    Options,
    chances,
    fitted,
)
from ohhell_tutor._coach.estimate.tables import TablesInStep, score_sheet
from ohhell_tutor._coach.trick_count import is_standard_play

HIDDEN = 32
DEALS, BIDDINGS, PLAYS = 64, 3, 3
RATE, HOUSE_RATE = 0.006, 0.003
VARIETY = {"bidding": 0.07, "playing": 0.012}
random = np.random.default_rng(0)


class Pupil:
    """A network, the choices that it has made in this batch, and Adam's running averages."""

    def __init__(self, variety: float, start: Network | None) -> None:
        self.variety, self.start, self.steps = variety, start, 0
        self.weights: list[Array] = []
        self.choices: list[tuple[Array, ...]] = []

    def choose(self, options: Options, seats: Array | int, tables: Array) -> Array:
        """Draw an option at each of these tables, and remember why."""
        if not self.weights:
            self._begin(options)
        first, second = self.network.layers(options.traits, options.setting)
        odds = chances(np.where(options.legal, self.network.output @ second, -np.inf))
        chosen = draw(odds, random)
        place = np.asarray(seats), tables
        self.choices.append((options.traits, options.setting, first, second, odds, chosen, *place))
        return chosen

    def learn(self, advantage: Array, rate: float) -> None:
        """Take one step up the policy gradient. `advantage` is by seat and table."""
        slopes = [np.zeros_like(each) for each in self.weights]
        for traits, setting, first, second, odds, chosen, seats, tables in self.choices:
            picked = np.arange(len(odds))[:, None] == chosen
            surprise = -np.log(odds + 1e-12)
            pull = (picked - odds) * advantage[seats, tables]
            pull += self.variety * odds * (surprise - (odds * surprise).sum(axis=0))
            parts = self._slopes(pull.astype(np.float32), traits, setting, first, second)
            for slope, part in zip(slopes, parts, strict=True):
                slope += part
        self.choices, self.steps = [], self.steps + 1
        for n, slope in enumerate(slopes):
            self.means[n] = 0.9 * self.means[n] + 0.1 * slope
            self.squares[n] = 0.995 * self.squares[n] + 0.005 * slope**2
            scale = np.sqrt(self.squares[n] / (1 - 0.995**self.steps)) + 1e-6
            self.weights[n] += rate * (self.means[n] / scale - 0.005 * self.weights[n])

    def _begin(self, options: Options) -> None:
        spreads = {
            (HIDDEN, options.traits.shape[1]): 0.3,
            (2 * HIDDEN, len(options.setting)): 0.15,
        }
        layers = [*spreads.items(), *(((HIDDEN, HIDDEN), s) for s in (0.2, 0.02)), (HIDDEN, 0.1)]
        self.weights = [random.normal(0, s, shape).astype(np.float32) for shape, s in layers]
        if self.start:  # New inputs come last, and at first count for nothing.
            for own, known in zip(self.weights, vars(self.start).values(), strict=True):
                own[:] = 0
                own[..., : known.shape[-1]] = known
        self.network = Network(*self.weights)
        self.means = [np.zeros_like(each) for each in self.weights]
        self.squares = [np.zeros_like(each) for each in self.weights]

    def _slopes(
        self, pull: Array, traits: Array, setting: Array, first: Array, second: Array
    ) -> tuple[Array, ...]:
        network = self.network
        late = network.output[:, None] * pull[:, None]
        late *= second > 0
        late_sum = late.sum(axis=0)
        early = network.own.T @ late
        early += network.pooled.T @ late_sum
        early *= first > 0
        return (
            (early @ traits.swapaxes(1, 2)).sum(axis=0),
            np.concatenate([early.sum(axis=0), late_sum]) @ setting.T,
            (late @ first.swapaxes(1, 2)).sum(axis=0),
            late_sum @ first.sum(axis=0).T / 4,
            (second @ pull[:, :, None]).sum(axis=0)[:, 0],
        )


def random_round(house: bool) -> tuple[Position, Array]:
    """A round of random size and rules, and many deals for it."""
    players = int(random.choice([3, 3, 4, 4, 4, 4, 4, 5, 5, 6, 7] + [2, 2, 2, 8, 9, 10] * house))
    cards = int(random.choice([2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8, 9, 10, 13] + [2, 3, 4] * house))
    rules = Rules(
        scoring=random.choice(["exact", "tricks", "penalty", "squares"], p=[0.4, 0.5, 0.05, 0.05]),
        hook=random.choice(["total", "off"], p=[0.85, 0.15]),
        bidding=random.choice(["in_turn", "simultaneous"], p=[0.93, 0.07]),
    )
    if house:
        rules = replace(
            rules,
            must_trump=bool(random.random() < 0.35),
            trump_lead=random.choice(["free", "broken", "not_first"], p=[0.65, 0.22, 0.13]),
            lowest_rank=int(random.choice([2] * 12 + [3, 4, 5, 6, 7, 7, 8, 9, 9, 9])),
        )
        if players == 2 and cards == 13:
            cards = int(random.integers(11, 18))
    deck, cards = rules.deck, min(cards, rules.most_cards(players))
    hands = [deck[seat * cards : (seat + 1) * cards] for seat in range(players)]
    round_ = Position.from_hands(hands, trump=None, rules=rules)
    if players * cards < len(deck) and random.random() < 0.9:
        turned = deck[random.integers(len(deck))]
        round_ = replace(round_, turned=turned, trump=turned.suit)
    elif house and random.random() < 0.6:  # A short deck is often dealt out, with a fixed trump.
        round_ = replace(round_, trump=deck[0].suit)
    if house and is_standard_play(round_):
        return random_round(house)
    pack = np.array([1 << card.index for card in deck if card != round_.turned])
    packs = random.permuted(np.tile(pack, (DEALS, 1)), axis=1)[:, : players * cards]
    return round_, packs.reshape(DEALS, players, cards).sum(axis=2).T.repeat(BIDDINGS, axis=1)


def practise(bidder: Pupil, player: Pupil, rate: float, house: bool) -> float:
    """Play one batch, learn from it, and return the share of bids made."""
    round_, hands = random_round(house)
    bids, each = np.zeros_like(hands), np.arange(hands.shape[1])
    for seat in range(round_.players):
        bids[seat] = bidder.choose(bid_options(round_, seat, hands[seat], bids), seat, each)
    tables = TablesInStep(round_, hands.repeat(PLAYS, axis=1), bids.repeat(PLAYS, axis=1))
    while tables.left:
        chosen = tables.playable()
        if len(open_ := np.flatnonzero(chosen & chosen - 1)):
            bits, options = card_options(tables, open_)
            rows = player.choose(options, tables.mover[open_], open_)
            chosen[open_] = bits[rows, np.arange(len(open_))]
        tables.play(chosen)
    points = score_sheet(round_.rules, round_.cards)[tables.bids, tables.won]
    points = points.reshape(round_.players, DEALS, BIDDINGS, PLAYS) * 0.6 / points.std()
    by_bidding = points.mean(axis=3, keepdims=True)
    by_deal = by_bidding.mean(axis=2, keepdims=True)
    bidder.learn((by_bidding - by_deal).reshape(hands.shape), rate)
    player.learn((points - by_bidding).reshape(round_.players, -1), rate)
    return float((tables.needs == 0).mean())


def save(pupils: dict[str, Pupil], path: Path) -> None:
    """Write the weights, a row to a line."""
    weights = {
        name: {key: v.astype(float).round(3).tolist() for key, v in vars(pupil.network).items()}
        for name, pupil in pupils.items()
    }
    path.write_text(json.dumps(weights).replace("], ", "],\n") + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", type=int)
    parser.add_argument("--house", action="store_true", help="train for all but standard play")
    options = parser.parse_args()
    steps, house = options.steps, options.house
    pupils = {
        name: Pupil(variety, fitted(name, is_standard=True) if house else None)
        for name, variety in VARIETY.items()
    }
    made = []
    for step in range(1, steps + 1):
        rate = (HOUSE_RATE if house else RATE) * min(step / 100, 1.01 - step / steps)
        made.append(practise(pupils["bidding"], pupils["playing"], rate, house))
        if step % 1000 == 0 or step == steps:
            print(f"Step {step}: {np.mean(made[-1000:]):.1%} of bids made", flush=True)
            save(pupils, HOUSE_WEIGHTS if house else WEIGHTS)


if __name__ == "__main__":
    main()

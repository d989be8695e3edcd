"""Train the networks that bid and play in the coach's rollouts, by self-play.

Run `python scripts/train_players.py STEPS`. It starts from nothing and rewrites `weights.json`.
Each deal is bid several times, and each bidding is played several times. A bid or a card is
reinforced when its player beats their own average. A bonus for variety keeps near-equal choices
near-equally likely.
"""

import json
import sys
from dataclasses import replace

import numpy as np

from ohhell_tutor import Position, Rules
from ohhell_tutor._coach.estimate.bid_policy import bid_options
from ohhell_tutor._coach.estimate.card_policy import card_options
from ohhell_tutor._coach.estimate.layouts import draw
from ohhell_tutor._coach.estimate.masks import Array
from ohhell_tutor._coach.estimate.network import WEIGHTS, Network, Options, chances
from ohhell_tutor._coach.estimate.tables import TablesInStep, score_sheet
from ohhell_tutor._engine.cards import DECK

HIDDEN = 32
DEALS, BIDDINGS, PLAYS = 64, 3, 3
RATE = 0.006
VARIETY = {"bidding": 0.07, "playing": 0.012}
random = np.random.default_rng(0)


class Pupil:
    """A network, the choices that it has made in this batch, and Adam's running averages."""

    def __init__(self, variety: float) -> None:
        self.variety, self.steps = variety, 0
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


def random_round() -> tuple[Position, Array]:
    """A round of random size and rules, and many deals for it."""
    players = int(random.choice([3, 3, 4, 4, 4, 4, 4, 5, 5, 6, 7]))
    cards = min(int(random.choice([2, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8, 9, 10, 13])), 52 // players)
    rules = Rules(
        scoring=random.choice(["exact", "tricks", "penalty", "squares"], p=[0.4, 0.5, 0.05, 0.05]),
        hook=random.choice(["total", "off"], p=[0.85, 0.15]),
        bidding=random.choice(["in_turn", "simultaneous"], p=[0.93, 0.07]),
    )
    hands = [DECK[seat * cards : (seat + 1) * cards] for seat in range(players)]
    round_ = Position.from_hands(hands, trump=None, rules=rules)
    if players * cards < 52 and random.random() < 0.9:
        turned = DECK[random.integers(52)]
        round_ = replace(round_, turned=turned, trump=turned.suit)
    pack = np.array([1 << card.index for card in DECK if card != round_.turned])
    packs = random.permuted(np.tile(pack, (DEALS, 1)), axis=1)[:, : players * cards]
    return round_, packs.reshape(DEALS, players, cards).sum(axis=2).T.repeat(BIDDINGS, axis=1)


def practise(bidder: Pupil, player: Pupil, rate: float) -> float:
    """Play one batch, learn from it, and return the share of bids made."""
    round_, hands = random_round()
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


def save(pupils: dict[str, Pupil]) -> None:
    """Write the weights, a row to a line."""
    weights = {
        name: {key: v.astype(float).round(3).tolist() for key, v in vars(pupil.network).items()}
        for name, pupil in pupils.items()
    }
    WEIGHTS.write_text(json.dumps(weights).replace("], ", "],\n") + "\n", encoding="utf-8")


def main() -> None:
    steps = int(sys.argv[1])
    pupils = {name: Pupil(variety) for name, variety in VARIETY.items()}
    made = []
    for step in range(1, steps + 1):
        rate = RATE * min(step / 100, 1.01 - step / steps)
        made.append(practise(pupils["bidding"], pupils["playing"], rate))
        if step % 1000 == 0 or step == steps:
            print(f"Step {step}: {np.mean(made[-1000:]):.1%} of bids made", flush=True)
            save(pupils)


if __name__ == "__main__":
    main()

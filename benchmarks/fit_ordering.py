"""Fit the weights by which the kernel guesses which card to try first.

Run `python benchmarks/fit_ordering.py`, and then check the gain with benchmarks/solver.py.
Each round searches random deals with the weights so far, measures what every card would have
cost at some of the choices on the way, and fits the weights to put the cheapest first.
"""

import argparse
import math
import random
from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ohhell_tutor import Position
from ohhell_tutor._engine.cards import DECK, Suit
from ohhell_tutor._solver.kernel import search as kernel
from ohhell_tutor._solver.question import TrickQuestion, question_of

SIZES = [(3, 9), (3, 11), (3, 13), (4, 8), (4, 11), (5, 7), (5, 9), (6, 6), (6, 8), (7, 5), (7, 7)]
SITUATIONS, ROWS, WIDTH = kernel.NETWORK_SHAPE
SIGNS = np.repeat(np.float32([1, -1]), WIDTH // 2)
SCALE = 32  # A stored weight is a whole number of 32nds.
NODES, RATE = 6_000, 0.004  # For one question: its budget, and how often to take an example.
BATCH, EPOCHS, STEP, DECAY = 256, 5, 0.02, 0.05


class Example(NamedTuple):
    """One choice: the rows that each card picks, and what trying it first would waste."""

    rows: bytes
    regrets: bytes


def example_of(rows: bytes, works: list[bool], costs: list[int]) -> Example:
    """Regret is the logarithm of the cost over the least. After a failure comes another card."""
    good = [cost for cost, worked in zip(costs, works, strict=True) if worked]
    least, usual = min(good) + 3, sum(good) / len(good)
    ratios = [
        (cost + 3 + (0 if worked else usual)) / least
        for cost, worked in zip(costs, works, strict=True)
    ]
    picked = np.frombuffer(rows, np.intc).astype(np.int16)
    return Example(picked.tobytes(), array("f", map(math.log, ratios)).tobytes())


def questions(chance: random.Random) -> Iterator[TrickQuestion]:
    """Questions about one deal that close in on its value, since those are the hard ones."""
    kind = chance.choice(
        ["partners"] * 4 + ["more", "fewer", "fewer", "fewer", "exactly", "exactly"]
    )
    players, cards = (4, chance.randint(9, 13)) if kind == "partners" else chance.choice(SIZES)
    if kind == "partners" and chance.random() < 0.1:
        players, cards = chance.choice(SIZES[5:])
    dealt = chance.sample(DECK, players * cards)
    hands = [dealt[seat::players] for seat in range(players)]
    deal = Position.from_hands(hands, trump=chance.choice([*Suit, None]))
    seat = chance.randrange(players)
    counted = keepers = [seat, (seat + 2) % players] if kind == "partners" else [seat]
    if kind == "exactly" and chance.random() < 0.1:  # Can one rival break the bid?
        breaker = (seat + chance.randrange(1, players)) % players
        keepers = [other for other in range(players) if other != breaker]
    total, asked = cards * len(counted) // players, set()
    while total not in asked and 0 <= total <= cards:
        asked.add(total)
        low, high = (0, total) if kind == "fewer" else (total, cards)
        question = question_of(deal, keepers, counted, low, high)
        if kind == "exactly":
            answer, _ = kernel.solve(question, NODES)
            if answer is not False:
                yield question._replace(high=total)
        else:
            yield question
            answer, _ = kernel.solve(question, NODES // 10)
        if answer is None:
            return
        total += 1 if answer != (kind == "fewer") else -1


def collect(examples: dict[int, list[Example]], deals: int, chance: random.Random) -> None:
    for _ in range(deals):
        kernel.forget()
        for question in questions(chance):
            for situation, rows, works, costs in kernel.examples_from(question, NODES, RATE)[1]:
                examples[situation].append(example_of(rows, works, costs))


def slope(weights: np.ndarray, batch: list[Example]) -> tuple[np.ndarray, float]:
    """The gradient of the loss, and the mean regret of the card that would be tried first."""
    regrets = np.frombuffer(b"".join(example.regrets for example in batch), np.float32)
    rows = np.frombuffer(b"".join(example.rows for example in batch), np.int16)
    rows = rows.reshape(len(regrets), -1)
    sizes = np.array([len(example.regrets) // regrets.itemsize for example in batch])
    starts = np.cumsum(sizes) - sizes

    def over_choice(values: np.ndarray, how: np.ufunc = np.add) -> np.ndarray:
        return np.repeat(how.reduceat(values, starts), sizes)

    picked = np.zeros((len(rows), ROWS), np.float32)
    np.put_along_axis(picked, rows, 1, axis=1)
    sums = picked @ weights
    scores = np.maximum(sums, 0) @ SIGNS
    odds = np.exp(scores - over_choice(scores, np.maximum))
    chances = odds / over_choice(odds)
    # The loss is the expected regret, with a little cross-entropy to order the later cards too.
    ideal = np.exp(-3 * regrets)
    pull = chances * (regrets - over_choice(chances * regrets))
    pull += 0.15 * (chances - ideal / over_choice(ideal))
    first = odds == 1
    regret = float((regrets * first / over_choice(first.astype(np.float32))).sum() / len(batch))
    return picked.T @ (pull[:, None] * SIGNS * (sums > 0)) / len(batch), regret


def fit(weights: np.ndarray, examples: list[Example], chance: random.Random) -> np.ndarray:
    """Adam, with weight decay and a falling step."""
    steps = max(EPOCHS * len(examples) // BATCH, 150)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        gradient, _ = slope(weights, chance.choices(examples, k=BATCH))
        mean += 0.1 * (gradient - mean)
        square += 0.01 * (gradient**2 - square)
        move = mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-4) + DECAY * weights
        weights = weights - np.float32(STEP * (1 - step / steps)) * move
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", nargs="*", type=int, default=[1500, 10000], help="by round")
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    chance = random.Random(f"ordering {asked.seed}")
    stored = np.frombuffer(kernel.WEIGHTS.read_bytes(), np.int8).reshape(kernel.NETWORK_SHAPE)
    weights = stored.astype(np.float32) / SCALE
    if asked.afresh:
        weights[:] = np.random.default_rng(asked.seed).normal(0, 0.05, weights.shape)
    examples: dict[int, list[Example]] = defaultdict(list)
    for deals in asked.deals:
        collect(examples, deals, chance)
        for situation, found in sorted(examples.items()):
            split = len(found) - len(found) // 20
            rest, unseen = found[:split], found[split - 1 :]
            before = slope(weights[situation], unseen)[1]
            weights[situation] = fit(weights[situation], rest, chance)
            after = slope(weights[situation], unseen)[1]
            print(f"{situation:2}: {len(found):6} examples, regret {before:.3f} to {after:.3f}")
        stored = np.clip(np.rint(SCALE * weights), -127, 127).astype(np.int8)
        kernel.use_weights(stored.tobytes())
        kernel.WEIGHTS.write_bytes(stored.tobytes())


if __name__ == "__main__":
    main()

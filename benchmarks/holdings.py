"""Whether the chances of who holds what come true, among experts.

Run `python -m benchmarks.holdings [DEALS]`. It fails if a band of 400 or more is over 5 points out,
beyond its margin, or if a uniform guess scores as well.
"""

import argparse
import sys

from tests.forecasts import ALLOWED, ENOUGH
from tests.holdings import brier_scores, claims, stated_bands


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="?", default=1000)
    deals = [claims(seed) for seed in range(parser.parse_args().deals)]
    stated, uniform = brier_scores(deals)
    print(f"Brier score {stated:.4f}, against {uniform:.4f} for a uniform guess\n")
    print("| Stated, % | Claims | True less stated |")
    fails = stated >= uniform
    for low, count, _, error, margin in stated_bands(deals):
        print(f"| {low}-{low + 10} | {count:,} | {error:+.1f}±{margin:.1f} |")
        fails |= count >= ENOUGH and abs(error) - margin > ALLOWED["expert"]
    sys.exit(int(fails))


if __name__ == "__main__":
    main()

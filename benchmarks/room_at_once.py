"""Have a whole class press the same button at one moment, while a bystander solves puzzles.

Run `python -m benchmarks.room_at_once`. It needs the `test` extra, and Linux or macOS.
Every learner has a deal of their own, so no hint, review or board is shared.
"""

import argparse
import asyncio
import random
import time
from collections.abc import Sequence
from itertools import cycle
from statistics import median

import psutil
from tornado.httpclient import AsyncHTTPClient

from benchmarks.room import (
    SETTLING_SECONDS,
    Click,
    Learner,
    cpu_seconds,
    megabytes,
    offers,
    room,
    solution,
)
from ohhell_tutor import Rules
from ohhell_tutor._engine.game import deal
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle

GAME = {"level": "beginner", "max_cards": "8", "shape": "down"}
LESSONS = range(1, 17)
THINKING_SECONDS = 0.25
TOLD_BY_SECONDS = 1
COLUMNS = (
    "All ask for",
    "First answer, s",
    "Last answer, s",
    "Bystander's median / slowest click, s",
    "Told, of those who waited 1 s",
    "Most memory, MB",
    "CPU, s",
)


class Crowd:
    """The class, and one more who goes on solving."""

    def __init__(self, server: psutil.Process, count: int) -> None:
        self.server, self.bystander = server, Learner()
        self.learners = [Learner() for _ in range(count)]
        clicks: list[Click] = []
        for each in random.sample(library.select(), 20):
            clicks += [("app/go", {"page": "puzzles", "puzzle": each.id}), *solution(each.id)]
        self._clicks = cycle(clicks)

    async def at_once(self, name: str, clicks: Sequence[Click]) -> tuple[float, str]:
        """Each makes their click. Give the longest wait, and a row of the table."""
        for learner in self.learners:
            learner.was_told_to_wait = False
        cpu, beside, memory = cpu_seconds(self.server), [], []
        pairs = zip(self.learners, clicks, strict=True)
        asking = asyncio.gather(*(learner.send(*click) for learner, click in pairs))
        while not asking.done():
            beside.append(await self.bystander.send(*next(self._clicks)))
            memory.append(megabytes(self.server))
            await asyncio.wait([asking], timeout=THINKING_SECONDS)
        waits = asking.result()
        kept = zip(self.learners, waits, strict=True)
        told = [learner.was_told_to_wait for learner, wait in kept if wait > TOLD_BY_SECONDS]
        cells = (
            name,
            f"{min(waits):.2f}",
            f"{max(waits):.2f}",
            f"{median(beside):.2f} / {max(beside):.2f}",
            f"{sum(told)} of {len(told)}",
            f"{max(memory):.0f}",
            f"{cpu_seconds(self.server) - cpu:.1f}",
        )
        return max(waits), f"| {' | '.join(cells)} |"

    async def lessons(self) -> None:
        """Print the slowest lesson, and the one that has the slowest drill."""
        rows = {}
        for number in LESSONS:
            click = ("app/go", {"page": "lesson", "lesson": str(number)})
            rows[number] = await self.at_once(f"Lesson {number}", [click] * len(self.learners))
        for number in {12, max(rows, key=rows.__getitem__)}:
            print(rows[number][1], flush=True)

    async def games(self) -> None:
        """A hint for an eight-card bid, and then the review of that round."""
        for learner in self.learners:
            await learner.send("app/go", {"page": "game"})
            await learner.send("start", GAME)
        print((await self.at_once("A hint", [("hint", None)] * len(self.learners)))[1], flush=True)

        async def play_round(learner: Learner) -> Click:
            while not (reviews := offers(learner.scene, "review")):
                await learner.send(*learner.move())
            return "review", reviews[0].get("value")

        clicks = await asyncio.gather(*map(play_round, self.learners))
        print((await self.at_once("A review", clicks))[1], flush=True)

    async def boards(self) -> None:
        """The biggest deal, at its first bid."""
        deals = (deal(Rules(), 3, 17, seed, 1) for seed in range(len(self.learners)))
        addresses = ({"page": "board", "deal": to_link(make_puzzle(each))} for each in deals)
        clicks = [("app/go", address) for address in addresses]
        print((await self.at_once("A 3x17 board", clicks))[1], flush=True)


async def main() -> None:
    """Print the table."""
    parts = ("lessons", "games", "boards")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=40, help="from 1 to 100")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--tree", help="the folder of another version, to measure that")
    options = parser.parse_args()
    random.seed(0)
    AsyncHTTPClient.configure(None, max_clients=options.learners + 1)
    with room(options.tree) as (server, (link, _)):
        ready = time.monotonic() + SETTLING_SECONDS
        crowd = Crowd(server, options.learners)
        for learner in (*crowd.learners, crowd.bystander):
            await learner.arrive(link)
        await asyncio.sleep(ready - time.monotonic())
        print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
        for part in [options.only] if options.only else parts:
            await getattr(crowd, part)()


if __name__ == "__main__":
    asyncio.run(main())

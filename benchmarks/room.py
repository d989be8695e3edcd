"""Put a class in one room, on loopback, for the figures in docs/performance.md.

Run `python -m benchmarks.room`. It needs the `test` extra, Chromium, and Linux or macOS.
The learners are scripts that speak as a page does, with one real browser among them.
"""

import argparse
import asyncio
import json
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from statistics import median, quantiles
from typing import Any

import psutil
from playwright.async_api import Page, async_playwright, expect
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.referee import along, referee_for
from tests.browser.conftest import FLAGS, find_browser
from tests.in_room import teachers_file

OPEN_FILES = 256
ARRIVING_SECONDS, CLICK_SECONDS, PHASE_SECONDS = 10, 3, 90
SETTLING_SECONDS = 8
"""By then a room has started its workers."""
LESSONS = (*range(1, 13), 14, 15, 16)
"""Those that open with a question to answer."""
AGAINST_EXPERTS = 5
EXPERTS = {"level": "expert", "max_cards": "8", "shape": "down"}
Click = tuple[str, Any]


class Learner:
    """One scripted page."""

    def __init__(self) -> None:
        self.scene: dict[str, Any] = {}
        self.replies: list[float] = []
        self.was_told_to_wait = False
        self._turn = self._sent = 0
        self._answers: asyncio.Queue[dict[str, Any]] = asyncio.Queue()

    async def arrive(self, link: str, **address: str) -> float:
        """Seconds from the link to this page's scene, by every step that a browser takes."""
        start, fetch = time.perf_counter(), AsyncHTTPClient().fetch
        door = await fetch(link, follow_redirects=False, raise_error=False)
        cookies = (each.partition(";")[0] for each in door.headers.get_list("Set-Cookie"))
        headers, front = {"Cookie": "; ".join(cookies)}, link.rpartition("/")[0]
        await fetch(f"{front}/", headers=headers)
        request = HTTPRequest(f"ws{front[4:]}/socket", headers=headers)
        self._socket = await websocket_connect(
            request, on_message_callback=self._hear, compression_options={}
        )
        await self._answers.get()
        await self.send("sync", {"meet": []})
        await self.send("app/open", address)
        wait = time.perf_counter() - start
        await self.send("sync", {"tidy": []})
        return wait

    def leave(self) -> None:
        """Close the tab."""
        self._socket.close(1001)

    async def send(self, action: str, value: object = None) -> float:
        """Seconds until the reply."""
        self._sent += 1
        message = {"id": str(self._sent), "turn": self._turn, "action": action, "value": value}
        start = time.perf_counter()
        await self._socket.write_message(json.dumps(message))
        if problem := (await self._answers.get())["problem"]:
            raise RuntimeError(f"{action}: {problem}")
        return time.perf_counter() - start

    async def click(self, action: str, value: object = None) -> None:
        """Click, and think until the next is due."""
        self.replies.append(took := await self.send(action, value))
        await asyncio.sleep(CLICK_SECONDS - took)

    async def solve(self, id: str, clicks: list[Click]) -> bool:
        """Go through a puzzle."""
        await self.click("app/go", {"page": "puzzles", "puzzle": id})
        for click in clicks:
            await self.click(*click)
        return self.scene["outcome"] == "made"

    async def learn(self, lesson: int) -> bool:
        """Try the answers of a lesson's first question until one is right."""
        await self.click("app/go", {"page": "lesson", "lesson": str(lesson)})
        for place, cell in enumerate(self.scene["cells"]):
            for answer in offers(cell.get("scene", {}), "answer"):
                await self.click(f"{cell['prefix']}answer", answer["value"])
                if self.scene["cells"][place]["scene"]["outcome"] == "made":
                    return True
        return False

    def move(self) -> Click | None:
        """Any legal step in a game."""
        table = self.scene["table"]
        bids = [("bid", each["bid"]) for each in table["bids"] if each["enabled"]]
        hand = table["seats"][table["bottom"]]["hand"]
        cards = [("play", card["code"]) for card in hand if card.get("playable")]
        onward = [("deal", None)] if offers(self.scene, "deal") else []
        return random.choice(bids[:3] or cards or onward or [None])

    def _hear(self, text: str | bytes | None) -> None:
        message = json.loads(text or "{}")
        self.was_told_to_wait |= "wait" in message
        if "scene" in message:
            self.scene, self._turn = message["scene"], message["turn"]
        if "tab" in message or "reply_to" in message:
            self._answers.put_nowait(message)


def offers(part: object, action: str) -> list[dict[str, Any]]:
    if isinstance(part, dict) and part.get("action") == action:
        return [part] if part.get("enabled", True) else []
    inner = part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    return [found for each in inner for found in offers(each, action)]


def solution(id: str) -> list[Click]:
    """A wrong choice, for its reason, and then every right one."""

    def click(choice: Any) -> Click:
        return ("bid", choice) if isinstance(choice, int) else ("play", choice.code)

    puzzle = library.find(id)
    now, referee = puzzle.position, referee_for(puzzle)
    wrong = [each for each in now.legal_bids or now.legal_cards if each not in puzzle.right]
    clicks = [click(wrong[0]), ("undo", None)]
    while not now.is_over:
        clicks.append(click(choice := referee.right(now)[0]))
        now = referee.replies(along(now, (choice,))[-1])[-1]
    return clicks


@contextmanager
def room(tree: str | None = None) -> Iterator[tuple[psutil.Process, list[str]]]:
    """As a teacher starts it, but unable to raise its limit on open files. Gives both links.

    `tree` is the folder of another version to run.
    """
    flags = ["--room", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home:
        process = subprocess.Popen(
            [sys.executable, "-m", "ohhell_tutor", "dashboard", *flags],
            env={**os.environ, "OHHELL_TUTOR_HOME": home},
            cwd=tree,
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES,) * 2),
        )
        try:
            link, file = islice((line.strip() for line in process.stdout if "://" in line), 2)
            told = teachers_file(file).read_text() if "file://" in file else file  # Another tree's.
            teachers_link = re.findall(r'http://[^"]+', told)[0]
            yield psutil.Process(process.pid), [link, teachers_link]
        finally:
            process.terminate()
            process.wait()


def megabytes(server: psutil.Process) -> float:
    """Resident, in the room and its workers together."""
    return sum(each.memory_info().rss for each in (server, *server.children())) / 1e6


def cpu_seconds(server: psutil.Process) -> float:
    """Of the room and its workers together."""
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children()))


async def everyone(learners: list[Learner], act: Callable[[int, Learner], Awaitable[Any]]) -> list:
    """Each does this, from a moment of their own."""

    async def after_a_while(number: int, learner: Learner) -> Any:
        await asyncio.sleep(random.uniform(0, ARRIVING_SECONDS))
        return await act(number, learner)

    return await asyncio.gather(*map(after_a_while, range(len(learners)), learners))


def spread(seconds: list[float]) -> str:
    """In milliseconds."""
    figures = (median(seconds), quantiles(seconds, n=20)[-1], max(seconds))
    return " / ".join(f"{1000 * each:,.0f}" for each in figures) + f" ms, of {len(seconds):,}"


async def in_browser(page: Page, link: str, id: str, clicks: list[Click]) -> float:
    """The real page's wait for its table. It then finishes the puzzle and an exercise."""
    await asyncio.sleep(ARRIVING_SECONDS / 2)
    start = time.perf_counter()
    await page.goto(f"{link}?page=puzzles&puzzle={id}", wait_until="commit")
    await page.wait_for_function("document.querySelector('[data-choice]:enabled')", polling=20)
    wait = time.perf_counter() - start
    for action, value in clicks[2:]:
        await asyncio.sleep(CLICK_SECONDS)
        card = f"[data-choice]:enabled:has([data-card='{value}'])"
        bid = page.get_by_role("button", name=f"bid {value}", exact=True)
        await (bid if action == "bid" else page.locator(card)).click()
    await expect(page.locator(".oh-root")).to_have_attribute("data-outcome", "made")
    await page.goto(f"{link}?page=lesson&lesson=7")
    question = page.locator(".oh-cell .oh-root:has([data-action=answer])").first
    await question.wait_for()
    while await question.get_attribute("data-outcome") != "made":
        await question.locator("[data-action=answer]:enabled:not([data-mark])").first.click()
        await asyncio.sleep(CLICK_SECONDS)
    return wait


async def lesson(link: str, learners: list[Learner], page: Page) -> dict[str, str]:
    """Each arrives at a puzzle of their own, does an exercise, and goes on solving or playing."""
    listings = [each.id for each in library.select()]
    puzzles = [(id, solution(id)) for id in random.sample(listings, 5 * len(learners))]
    end, games = time.monotonic() + PHASE_SECONDS, []

    async def work(number: int, learner: Learner) -> tuple[float, bool]:
        wait = await learner.arrive(link, page="puzzles")
        assert "table" in learner.scene
        if number < AGAINST_EXPERTS:  # They play from the start, and do the rest afterwards.
            await learner.click("app/go", {"page": "game"})
            await learner.click("start", EXPERTS)
            while time.monotonic() < end and (move := learner.move()):
                await learner.click(*move)
            games.extend(learner.replies)
        done = await learner.learn(LESSONS[number % len(LESSONS)])
        done &= await learner.solve(*puzzles.pop())
        while time.monotonic() < end and puzzles:
            await learner.solve(*puzzles.pop())
        return wait, done

    real, results = await asyncio.gather(
        in_browser(page, link, *puzzles.pop()), everyone(learners, work)
    )
    return {
        "Wait for a table": spread([wait for wait, _ in results]),
        "The same, in the browser": f"{1000 * real:,.0f} ms",
        "Finished an exercise and a puzzle": f"{sum(done for _, done in results) + 1}",
        "Replies": spread([took for each in learners for took in each.replies]),
        "Replies to the five who play experts": spread(games),
    }


async def tables(teacher: Learner, learners: list[Learner]) -> dict[str, str]:
    """Everyone plays the same deals, four to a table."""
    await teacher.send("app/go", {"page": "table"})
    await teacher.send("table/open", {"copies": str(-(-len(learners) // 4)), "shape": "down"})
    key = teacher.scene["address"]["table"]
    for number, learner in enumerate(learners):
        await learner.send("app/go", {"page": "table", "table": f"{key}-{number // 4 + 1}"})
        await learner.send("table/sit", {"name": f"Learner {number}"})
    await teacher.send("table/start")
    await asyncio.sleep(2)
    end, replies = time.monotonic() + PHASE_SECONDS, []

    async def play(_number: int, learner: Learner) -> None:
        while time.monotonic() < end:
            await asyncio.sleep(random.uniform(0, CLICK_SECONDS))
            if move := learner.move():
                replies.append(await learner.send(*move))

    await everyone(learners, play)
    return {"Replies with everyone at shared tables": spread(replies)}


async def vote(teacher: Learner, learners: list[Learner]) -> dict[str, str]:
    """Everyone answers, and the teacher reveals."""
    await teacher.send("app/go", {"page": "vote"})
    await teacher.send("vote/pick", {"level": "medium"})

    async def answer(_number: int, learner: Learner) -> None:
        await learner.send("app/go", {"page": "vote"})
        await learner.send(*learner.move())

    await everyone(learners, answer)
    start = time.perf_counter()
    await teacher.send("vote/reveal")
    while any(each.scene["outcome"] == "playing" for each in learners):
        await asyncio.sleep(0.01)
    return {"A vote's answer reaches the last device": f"{time.perf_counter() - start:.2f} s"}


async def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=100, help="scripted ones, from 8 to 120")
    parser.add_argument("--tree", help="the folder of another version, to measure that")
    options = parser.parse_args()
    count = options.learners
    random.seed(0)
    AsyncHTTPClient.configure(None, max_clients=count)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_browser(), args=FLAGS)
        page = await (await browser.new_context(reduced_motion="reduce")).new_page()
        with room(options.tree) as (server, (link, teachers_link)):

            async def left_by(learners: list[Learner]) -> str:
                for learner in learners:
                    learner.leave()
                await asyncio.sleep(3)
                files, threads = server.num_fds() - empty[0], server.num_threads() - empty[1]
                return f"{files} files, {threads} threads, {megabytes(server) - empty[2]:.0f} MB"

            async def visit() -> list[Learner]:
                learners = [Learner() for _ in range(count)]
                await everyone(learners, lambda _, each: each.arrive(link, page="puzzles"))
                return learners

            await asyncio.sleep(SETTLING_SECONDS)
            empty = (server.num_fds(), server.num_threads(), megabytes(server))
            learners, teacher = [Learner() for _ in range(count)], Learner()
            rows = await lesson(link, learners, page)
            each = (megabytes(server) - empty[2]) / count
            rows["Memory by then"] = f"{empty[2]:.0f} MB, and {each:.1f} MB a learner"
            await page.goto("about:blank")
            await teacher.arrive(teachers_link)
            rows |= await tables(teacher, learners) | await vote(teacher, learners)
            rows["Left after they go"] = await left_by([teacher, *learners])
            rows["Server's CPU by then"] = f"{(work := cpu_seconds(server)):.1f} s"
            learners = await visit()
            cost = (cpu_seconds(server) - work) / count
            rows["Server's CPU for an arrival"] = f"{1000 * cost:.0f} ms"
            for _ in range(2):
                await left_by(learners)
                learners = await visit()
            rows["Left after three more classes arrive and go"] = await left_by(learners)
    print("| Measure | Result (median / 95th percentile / slowest) |\n|---|---|")
    for measure, result in rows.items():
        print(f"| {measure} | {result} |")


if __name__ == "__main__":
    asyncio.run(main())

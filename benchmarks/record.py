"""Time the dashboard in Chromium with an empty record and with a long one.

Run `python -m benchmarks.record`. It needs the `test` extra, and Chromium on the path.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from operator import sub
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import Page, sync_playwright

from ohhell_tutor._progress.record import Attempt, Record, attempt_id
from ohhell_tutor._progress.rounds import grades_entry, round_entry, rounds_of
from ohhell_tutor._progress.store.record_files import write_record
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles.library import listings
from scripts.hosting import kernels, wait_until
from tests import games
from tests.browser.conftest import FLAGS, find_browser

STORED = """new Promise((done) => indexedDB.open("ohhell-tutor").onsuccess = ({ target }) =>
    target.result.transaction("records").objectStore("records").getAll().onsuccess =
        (event) => done(event.target.result.join("").split("\\n[").length - 1))"""
TIMED_CLICK = """(button) => new Promise((done) => {
    const start = performance.now();
    new MutationObserver(() => done(performance.now() - start))
        .observe(document.querySelector(".oh-root"), { attributeFilter: ["data-turn"] });
    button.click();
})"""


def long_record(count: int) -> Record:
    """Attempts at 2,000 puzzles, one every half hour until now."""
    chance, now, library = random.Random(0), time.time(), listings()
    attempts = []
    for number in range(count):
        when, puzzle = now - 1800 * (count - number), chance.randrange(2000)
        like, subject = library[puzzle % len(library)], f"{puzzle:012x}"
        outcome = chance.choice(("made", "made", "missed"))
        cards = ("KD", "2H", "TS", "9C", "AH", "4S")[: chance.randint(1, 6)]
        facts = (attempt_id(when, number, subject), when, "puzzle", subject, "rated", outcome)
        attempts.append(Attempt(*facts, cards, 0, like.rating, like.themes))
    return Record("Ana", attempts)  # A guest's file would stop to ask whose it is.


def many_rounds(count: int) -> Record:
    """Copies of one graded quick game, a round every five minutes until now."""
    *_, over = games.pages(games.seated(4, max_cards=7))
    played, now = list(rounds_of(games.graded(over.store)).by_id.values()), time.time()
    entries = []
    for number in range(count):
        when, (game, place) = now - 300 * (count - number), divmod(number, len(played))
        entry = round_entry(f"{game:012x}", played[place].played, "solo", when)
        entries += [entry, grades_entry(entry.id, played[place].grades, when + 1)]
    return Record("Ana", entries)


@contextmanager
def dashboard(record: Record, *, shared: bool) -> Iterator[str]:
    """Serve a dashboard that has this record in its file, or else has no files."""
    with tempfile.TemporaryDirectory() as home:
        Store(Path(home, "records")).save(record)
        env = {**os.environ, "OHHELL_TUTOR_HOME": home, "OHHELL_TUTOR_SHARED": str(int(shared))}
        env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package keeps its bytecode.
        command = [sys.executable, "-m", "ohhell_tutor", "dashboard", "--port", "0", "--no-browser"]
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                lines = server.stdout or ()
                yield next(found[0] for line in lines if (found := re.search(r"http\S+", line)))
            finally:
                server.terminate()


def opened(page: Page, url: str) -> float:
    """Milliseconds from the address to a drawn page."""
    start = time.perf_counter()
    page.goto(url, wait_until="commit")
    page.wait_for_function("document.querySelector('.oh-root[data-outcome]')", polling=20)
    return 1000 * (time.perf_counter() - start)


def kernel_time() -> float:
    """The processor time of the open page's kernel, in milliseconds."""
    (kernel,) = kernels(psutil.Process())
    return 1000 * sum(kernel.cpu_times()[:2])


def leave(page: Page) -> None:
    """Wait for the page's kernel to end, so that it takes nothing from the next run."""
    page.goto("about:blank")
    wait_until(lambda: not kernels(psutil.Process()), "the kernel has ended")


def fill_browser(page: Page, url: str, record: Record, *, shared: bool) -> None:
    """Wait until the browser has its copy. With no file, it comes from an import."""
    opened(page, f"{url}&page=profile")
    if shared:
        file = {"name": "a.jsonl", "mimeType": "", "buffer": write_record(record).encode()}
        page.get_by_label("Open a progress file").set_input_files(file)
    wait_until(lambda: page.evaluate(STORED) >= len(record.attempts), "the browser has its copy")


def main() -> None:
    """Print the median times of each case. The cases take turns, so that noise falls on all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attempts", type=int, default=50_000)
    parser.add_argument("--rounds", type=int, help="time Home with this many graded rounds instead")
    parser.add_argument("--runs", type=int, default=15)
    options = parser.parse_args()
    long = many_rounds(options.rounds) if options.rounds else long_record(options.attempts)
    first, label = ("home", "Play") if options.rounds else ("puzzles", "Hint")
    cases = {
        "empty record": (Record(), False),
        "file and browser": (long, False),
        "browser only": (long, True),
    }
    with sync_playwright() as playwright, ExitStack() as servers:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=FLAGS)
        runs = []
        for record, shared in cases.values():
            url = servers.enter_context(dashboard(record, shared=shared))
            # With no graphics card, the loading screen's animation would take up a core.
            page = browser.new_page(reduced_motion="reduce")
            page.set_default_timeout(120_000)
            fill_browser(page, url, record, shared=shared)
            leave(page)
            runs.append((page, url, [], [], []))
        for _ in range(options.runs):
            for page, url, opens, work, clicks in runs:
                opens.append(opened(page, f"{url}&page={first}"))
                work.append(kernel_time())
                page.wait_for_timeout(500)
                button = page.get_by_role("button", name=label, exact=True)
                clicks.append(button.evaluate(TIMED_CLICK))
                leave(page)
        print(f"{len(long.attempts):,} entries, {len(write_record(long)) / 1e6:.1f} MB")
        for name, (_, _, opens, work, clicks) in zip(cases, runs, strict=True):
            low, later, high = quantiles(map(sub, opens, runs[0][2]))
            print(
                f"{name:17} opens in {median(opens):5.0f} ms, "
                f"{later:.0f} ms later (quartiles {low:.0f} and {high:.0f}), "
                f"with {median(work):.0f} ms of kernel time; "
                f"{label} takes {median(clicks):3.0f} ms"
            )


if __name__ == "__main__":
    main()

"""Time the static site beside the Voilà dashboard, in Chromium on loopback.

Run `python -m benchmarks.static_site`, after `bash scripts/get_runtime.sh`. It needs Linux.
Chromium cannot slow a worker, so for a slow phone its pages are paused for 30 ms in every 40.
With `--quick` it leaves out that and the long records.
"""

import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.record import dashboard, long_record
from ohhell_tutor._progress.record import Record
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles import library
from tests.browser.conftest import FLAGS, find_browser
from tests.static_site import READY, RUNTIME, build, served, wait_for_offline_copy

TURNS = 3
PUZZLES = 150  # About two in three are for a card, and are played.
IS_QUICK = "--quick" in sys.argv
PLAYABLE = "[data-choice]:enabled"
TIMED = """([root, control]) => new Promise((done) => {
    const start = performance.now();
    new MutationObserver(() => done(performance.now() - start))
        .observe(document.querySelector(root), { attributeFilter: ["data-turn"] });
    typeof control === "string" ? document.querySelector(control).click() : control.click();
})"""
STORE = """(batches) => new Promise((done) =>
    indexedDB.open("ohhell-tutor").onsuccess = ({ target }) => {
    const saving = target.result.transaction("records", "readwrite");
    for (const [key, text] of Object.entries(batches)) saving.objectStore("records").put(text, key);
    saving.oncomplete = done;
})"""


def seconds_to_puzzle(page, url):
    page.goto("about:blank")
    page.goto(f"{url}{'&' if '?' in url else '?'}page=puzzles", wait_until="commit")
    ready = page.wait_for_function(f"document.querySelector('{PLAYABLE}') && performance.now()")
    return ready.json_value() / 1000


def first_paint(page):
    return (
        page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime") / 1000
    )


def starts(browser, site, voila):
    """The cases take turns, each time in a fresh profile."""
    found = {}
    for _ in range(TURNS):
        with browser.new_context() as context:
            found.setdefault("Voilà, first visit, s", []).append(
                seconds_to_puzzle(page := context.new_page(), voila)
            )
            found.setdefault("Voilà, return visit, s", []).append(seconds_to_puzzle(page, voila))
        time.sleep(3)  # Its kernels end.
        with browser.new_context() as context:
            page, site.sent = context.new_page(), []
            now = {"Site, first visit, s": seconds_to_puzzle(page, site.url)}
            folder = site.RequestHandlerClass.keywords["directory"]
            files = (
                Path(folder, path.lstrip("/") + "index.html" * path.endswith("/"))
                for path in site.sent
            )
            now["Sent before the puzzle, MB"] = sum(file.stat().st_size for file in files) / 1e6
            now["First paint, s"] = first_paint(page)
            wait_for_offline_copy(page)
            now["Site, return visit, s"] = empty = seconds_to_puzzle(page, site.url)
            for count in () if IS_QUICK else (5000, 50_000):
                (changes,) = Store().profile.add(long_record(count))
                page.evaluate(STORE, changes["put"])
                seconds_to_puzzle(
                    page, site.url
                )  # The page tidies away the shorter record's batches.
                time.sleep(2)
                now[f"Added by {count:,} attempts, s"] = seconds_to_puzzle(page, site.url) - empty
        for name, value in now.items():
            found.setdefault(name, []).append(value)
    for name, values in found.items():
        print(f"| {name} | {median(values):.2f} |", flush=True)


def wait_for(page, selector):
    """`wait_for_selector` would give a handle, which keeps a table that is gone in memory."""
    page.locator(selector).first.wait_for()


def go(page, query):
    turn = page.locator(READY).get_attribute("data-turn")
    page.evaluate(
        "(q) => (history.pushState(null, '', q), dispatchEvent(new Event('popstate')))", query
    )
    wait_for(page, f"{READY}:not([data-turn='{turn}'])")


def explanations(page):
    """A wrong first choice in a spread of the rated pool."""
    pool = library.select()
    for listing in pool[:: len(pool) // PUZZLES][:PUZZLES]:
        puzzle = library.find(listing.id)
        wrong = [each for each in puzzle.position.legal_cards if each not in puzzle.right]
        if wrong:
            go(page, f"?page=puzzles&puzzle={puzzle.id}")
            wait_for(page, card := f'[data-key="card {wrong[0].code}"]:enabled')
            page.wait_for_timeout(550)  # A quicker click would be taken for half of a double one.
            yield page.evaluate(TIMED, [READY, card])


def hints(page, rounds):
    """Every hint in rounds of 4x8. An expert's move is the same work."""
    go(page, f"?page=game&rules=hand_sizes={' '.join('8' * rounds)}")
    page.get_by_role("button", name="Play by the rules in this link").click()
    for number in range(rounds):
        for _ in range(9):
            wait_for(page, PLAYABLE)
            if page.locator(PLAYABLE).count() > 1:
                yield page.evaluate(TIMED, [READY, '[data-action="hint"]'])
            page.wait_for_timeout(550)
            page.evaluate(TIMED, [READY, PLAYABLE])
        if number < rounds - 1:
            page.get_by_role("button", name="Next round").click()


def waits_while_numpy_loads(page):
    """How long a message would wait for Python, at moments all through the idle work."""
    asking = """async () => {
        const [waits, { pyodide }] = [[], self];
        while (!pyodide.runPython("'ohhell_tutor._activities.game.page' in sys.modules")) {
            const due = performance.now() + 10;
            await new Promise((done) => setTimeout(done, 10));
            waits.push(performance.now() - due);
        }
        return waits;
    }"""
    start, waits = time.perf_counter(), page.workers[-1].evaluate(asking)
    print(f"| The coach is ready after, s | {time.perf_counter() - start:.2f} |")
    return waits


def tabs():
    return [
        each
        for each in psutil.Process().children(recursive=True)
        if "--type=renderer" in " ".join(each.cmdline())
    ]


@contextmanager
def slowed():
    is_over = threading.Event()

    def pause(processes):
        while not is_over.wait(0.01):
            for each in processes:
                each.suspend()
            time.sleep(0.03)
            for each in processes:
                each.resume()

    (thread := threading.Thread(target=pause, args=[tabs()])).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def report(name, times):
    figures = median(times), quantiles(times, n=20, method="inclusive")[-1], max(times)
    print(
        f"| {name}, ms ({len(times)}) | " + " | ".join(f"{each:.0f}" for each in figures),
        "|",
        flush=True,
    )


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder), "--runtime", RUNTIME)
        browser = playwright.chromium.launch(executable_path=find_browser(), args=FLAGS)
        with served(folder) as site:
            with dashboard(Record(""), shared=False) as voila:
                starts(browser, site, voila)
            page = browser.new_page(reduced_motion="reduce")
            seconds_to_puzzle(page, site.url)
            report("Wait while numpy loads", waits_while_numpy_loads(page))
            wait_for_offline_copy(page)
            report("Click to explanation", list(explanations(page)))
            first, *later = hints(page, 4)
            print(f"| The first hint, ms | {first:.0f} |")
            report("Hint at 4x8", later)
            tab = max((each.memory_full_info() for each in tabs()), key=lambda memory: memory.rss)
            print(f"| The tab, MB | {tab.uss / 1e6:.0f} its own, {tab.rss / 1e6:.0f} resident |")
            if not IS_QUICK:
                with slowed():
                    report("The same, slowed", list(hints(page, 2)))


if __name__ == "__main__":
    main()

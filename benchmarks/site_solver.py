"""Time the solver and the coach in the site's page beside this Python, and compare what they say.

Run `python -m benchmarks.site_solver`, after `bash scripts/get_runtime.sh`, on a quiet machine.
The two hosts take turns at each job, and each keeps its best time.
"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests import both_hosts
from tests.both_hosts import in_page, installed
from tests.browser.conftest import FLAGS, find_browser
from tests.static_site import READY, RUNTIME, build, served

TURNS = 2
JOBS = {
    "Kernel, 120 questions at 4x10, 4x13 and 5x8": [("solved", 60, [(4, 10), (4, 13), (5, 8)])],
    "Board, six deals of 4x10": [("board", 4, 10, seed) for seed in range(6)],
    "Board, two deals of 3x17": [("board", 3, 17, seed) for seed in range(2)],
    "Verdicts on every 150th puzzle": [("verdicts", 150)],
    "Hints through three rounds of 4x8": [("hints", 8, seed) for seed in range(3)],
}


def compare(page, name, parts):
    here = there = same = 0
    for part in parts:
        work = (both_hosts.timed, *part)
        turns = [(installed(*work), in_page(page, *work)) for _ in range(TURNS)]
        here += min(native[0] for native, _ in turns)
        there += min(site[0] for _, site in turns)
        same += all(native[1] == site[1] for native, site in turns)
    figures = f"{here:.2f} | {there:.2f} | {there / here:.2f} | {same} of {len(parts)}"
    print(f"| {name} | {figures} |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder), "--runtime", RUNTIME)
        browser = playwright.chromium.launch(executable_path=find_browser(), args=FLAGS)
        with served(folder) as site:
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.goto(site.url)
            for name in ("What should I have bid?", "Ask the coach"):  # This loads numpy.
                page.locator(READY).get_by_role("button", name=name).first.click()
            page.get_by_text("The coach would have bid").first.wait_for()
            searches = installed(both_hosts.search_in_use), in_page(page, both_hosts.search_in_use)
            print("| Job | Installed ({}), s | Site ({}), s | Ratio | Same |".format(*searches))
            print("|---|---|---|---|---|")
            for name, parts in JOBS.items():
                compare(page, name, parts)


if __name__ == "__main__":
    main()

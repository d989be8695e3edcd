"""Time a tapped card or bid on each host, in Chromium on loopback.

Run `python -m benchmarks.tapping`, after `bash scripts/get_runtime.sh`. Each time runs from the
click to the end of the first frame drawn after it, which must show the choice. The page is then
slowed fourfold, as on a phone. Python is not.
"""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

from tests.browser.conftest import FLAGS, find_browser
from tests.conftest import Server, wait_until
from tests.static_site import RUNTIME, build, served

CARDS = 13
GAME = f"?page=game&rules=hand_sizes={CARDS}"
PLAYABLE = "[data-choice]:enabled"
TAP = """async (choice) => {
    const root = choice.closest(".oh-root");
    const shown = `[data-key="${choice.dataset.key}"]:is(.oh-play, [data-mark=chosen])`;
    const timed = (wait) => new Promise(wait).then(() => performance.now() - start);
    const answered = timed((done) =>
        new MutationObserver(done).observe(root, { attributeFilter: ["data-turn"] }));
    const start = performance.now();
    choice.click();
    if (!root.querySelector(shown)) throw new Error("The choice is not on the table.");
    const drawn = timed((done) => requestAnimationFrame(() => setTimeout(done)));
    return Promise.all([drawn, answered]);
}"""


def taps(page):
    """The bid and every card of a round, the second half of them slowed."""
    page.get_by_role("button", name="Play by the rules in this link").click()
    for number in range(CARDS + 1):
        if is_slowed := number > CARDS // 2:
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.locator(".oh-felt").dispatch_event("click", {"detail": 1})  # Skips the others' play.
        page.wait_for_timeout(400)  # The cards come to rest.
        yield is_slowed, *page.locator(PLAYABLE).first.evaluate(TAP)


def hosts(folder, started):
    """Each one's name, and the addresses that lead to a game there."""
    for name, command in ("Voilà", ["dashboard"]), ("Room", ["--room", "--host", "127.0.0.1"]):
        (folder / name).mkdir()
        server = Server(folder / name, command, {})
        started.callback(server.kill)
        url = server.url = wait_until(server.printed_address, "the server's address")
        yield name, [url, urljoin(url, f"/{GAME}")] if name == "Room" else [server.at(GAME)]
    build(folder / "site", "--runtime", RUNTIME)
    yield "Site", [started.enter_context(served(folder / "site")).url + GAME]


def main():
    print("| Median (slowest), ms | Shown | Shown, slowed | Answered |")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver, ExitStack() as stack:
        browser = driver.chromium.launch(executable_path=find_browser(), args=FLAGS)
        for name, urls in hosts(Path(folder), stack):
            with browser.new_page() as page:
                page.set_default_timeout(120_000)
                for url in urls:
                    page.goto(url)
                times = list(taps(page))
            usual, slowed = ([each[1:] for each in times if each[0] == to] for to in (False, True))
            (shown, answered), (slowly, _) = zip(*usual, strict=True), zip(*slowed, strict=True)
            cells = (f"{median(each):.0f} ({max(each):.0f})" for each in (shown, slowly, answered))
            print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()

"""A real browser: the system's Chromium, driven by Playwright. Servers come from `serve`."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import servers, wait_until

SETTING = "OHHELL_TUTOR_BROWSER"
USUAL_BROWSERS = (
    "chromium-headless-shell",  # Much quicker to start a profile in.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
PATIENCE_MS = 60_000
CLASSROOM = "classroom.test"
"""A name for this machine that the browser does not trust as it trusts localhost."""
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    # No outside name resolves, so a stray request is recorded but never leaves the machine.
    f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, "
    "EXCLUDE localhost",
    # Each fresh profile would spend seconds of processor time on an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,InitialWebUI,WebUIReloadButton",
]


def find_browser():
    if chosen := os.environ.get(SETTING):
        return shutil.which(chosen) or pytest.fail(f"{SETTING} is {chosen}, which is no program.")
    if found := next(filter(None, map(shutil.which, USUAL_BROWSERS)), None):
        return found
    advice = (
        "No browser was found. Install Chromium (on Debian, `sudo apt install chromium`), "
        f"or set {SETTING} to the path of Chromium or Chrome."
    )
    return pytest.fail(advice) if os.environ.get("CI") else pytest.skip(advice)


def is_outside(url):
    parts = urlsplit(url)
    on_the_network = parts.scheme in ("http", "https", "ws", "wss")
    return on_the_network and parts.hostname not in ("127.0.0.1", "localhost", CLASSROOM)


@pytest.fixture(scope="session")
def browser():
    path = find_browser()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=Path(path), args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """`new_page(viewport=..., color_scheme=..., has_touch=...)` opens a tab in a fresh profile.

    The page lists its `outside_requests`, which fail the test, and its `console_errors`.
    """
    pages = []

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **options})
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        outside = page.outside_requests = []
        errors = page.console_errors = []
        page.lost_races = 0

        def note_request(request):
            if is_outside(request.url):
                outside.append(request.url)

        def note_message(message):
            # ipywidgets logs this when it loses a race, and our page then draws the widget itself.
            if "widget model not found" in message.text:
                page.lost_races += 1
            elif message.type == "error":
                errors.append(f"{message.text} ({message.location['url']})")

        context.on("request", note_request)
        page.on("websocket", note_request)
        page.on("console", note_message)
        page.on("pageerror", lambda error: errors.append(str(error)))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert [url for page in pages for url in page.outside_requests] == []


@pytest.fixture
def page(new_page):
    """A tab at laptop size."""
    return new_page()


@pytest.fixture(scope="session")
def used_dashboard(browser, tmp_path_factory):
    for serve in servers(tmp_path_factory):
        yield serve("dashboard")


@pytest.fixture
def dashboard(used_dashboard):
    """A server as `serve("dashboard")` gives it, with no kernel and no record, but much sooner."""
    server = used_dashboard

    def is_vacant():
        kernels = server.kernels()
        for kernel in kernels:
            with suppress(psutil.NoSuchProcess, HTTPError):  # Its page may be ending it too.
                id = re.search(r"kernel-([\w-]+)\.json", " ".join(kernel.cmdline()))
                kernel.kill()
                if id:  # Or the server would start it again.
                    shutdown = server.at(f"voila/api/shutdown/{id[1]}")
                    build_opener(ProxyHandler({})).open(shutdown, data=b"").close()
        return not kernels

    wait_until(is_vacant, "the last test's kernels to end")
    with suppress(FileNotFoundError):
        shutil.rmtree(server.home / "ohhell-tutor" / "records")
    return server

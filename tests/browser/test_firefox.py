"""A short journey in Firefox, over WebDriver BiDi: Playwright drives only its own build."""

import json
import os
import re
import shutil
import subprocess
from itertools import count

import pytest
import websocket

from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.handing_in import KINGS

# No name resolves, so nothing that Firefox would fetch for itself leaves the machine.
PREFERENCES = """
user_pref("network.dns.disabled", true);
user_pref("ui.prefersReducedMotion", 1);
"""


@pytest.fixture
def firefox(tmp_path, wait_until):
    """`firefox(method, **params)` gives the result of one command in the first tab."""
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        advice = "Firefox was not found. On Debian, `sudo apt install firefox-esr`."
        pytest.fail(advice) if os.environ.get("CI") else pytest.skip(advice)
    (tmp_path / "user.js").write_text(PREFERENCES)
    log = tmp_path / "firefox.txt"
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    ids = count()

    def call(method, **params):
        socket.send(json.dumps({"id": (sent := next(ids)), "method": method, "params": params}))
        while (reply := json.loads(socket.recv())).get("id") != sent:
            pass
        return reply["result"]

    try:
        address = wait_until(lambda: re.search(r"ws://\S+", log.read_text()), "Firefox")[0]
        socket = websocket.create_connection(f"{address}/session", suppress_origin=True)
        call("session.new", capabilities={})
        tab = call("browsingContext.getTree")["contexts"][0]["context"]
        yield lambda method, **params: call(method, context=tab, target={"context": tab}, **params)
    finally:
        process.terminate()
        process.wait()


def test_a_puzzle_is_missed_solved_and_remembered(firefox, serve, wait_until):
    def value(script):
        answer = firefox("script.evaluate", expression=script, awaitPromise=False)
        return answer.get("result", {}).get("value")

    def press(name):
        find = f"""document.querySelector('button[aria-label="{name}"]:enabled')"""
        wait_until(lambda: value(f"Boolean({find})"), name)
        turn = "document.querySelector('.oh-root').dataset.turn"
        before = value(turn)
        value(f"{find}.click()")
        wait_until(lambda: value(turn) != before, f"the answer to {name}")

    def read(words):
        wait_until(lambda: words in (value("document.body.innerText") or ""), words)

    server = serve("dashboard", env={"OHHELL_TUTOR_SHARED": "1"})
    firefox("browsingContext.navigate", url=server.at(f"?deal={to_link(make_puzzle(KINGS))}"))
    for name in ("king of hearts", "Retry", "king of diamonds", "2 of hearts", "Finish the hand"):
        press(name)
    wait_until(lambda: value("document.querySelector('[data-outcome=made]') !== null"), "the end")
    firefox("browsingContext.navigate", url=server.at("?page=profile"))
    read("with 2 attempts")

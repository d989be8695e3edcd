"""Open what our Binder links hold, in a browser, on a server started as Binder starts it.

This is no Binder build. In a fresh clone and a fresh environment, with Chromium installed:

    pip install -r binder/requirements.txt hypothesis playwright psutil pytest
    binder/postBuild
    python -m scripts.try_binder
"""

import os
import re
import secrets
import sys
import tempfile
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from ohhell_tutor._classroom.binder import binder_link
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from scripts import hosting
from scripts.hosting import LOOPBACK, ROOT, WEEK, passed

BASE = "/binder/user/owner-name-abc123/"


def main(scratch):
    port, token = hosting.free_port(), secrets.token_hex()
    command = [ROOT / "binder/start", sys.executable, "-m", "jupyterlab", "--no-browser"]
    command += [f"--ip={LOOPBACK}", f"--port={port}", f"--ServerApp.base_url={BASE}"]
    command += ["--ServerApp.port_retries=0", "--allow-root"]
    env = {"PATH": os.environ["PATH"], "HOME": str(scratch), "JUPYTER_TOKEN": token}
    env["OHHELL_TUTOR_SEARCH"] = "kernel"
    env |= {"BINDER_REPO_URL": "https://github.com/OWNER/NAME", "JUPYTERHUB_SERVICE_PREFIX": BASE}

    def launch(**opens):
        """As Binder's page does: decode `urlpath` once, and add the token."""
        (path,) = parse_qs(urlsplit(binder_link("OWNER/NAME", **opens)).query)["urlpath"]
        page.goto(f"http://{LOOPBACK}:{port}{BASE}{path}{'&' if '?' in path else '?'}token={token}")

    with (
        hosting.running(command, port, scratch / "log", cwd=ROOT, env=env) as server,
        hosting.browsing() as new_page,
    ):
        page = new_page()
        launch(assignment=WEEK)
        hosting.begin_assignment(page, "Ana", done=0)
        hosting.solve_first_puzzle(page)
        page.get_by_role("button", name="1. Tricks").click()
        hosting.see_lesson(page)
        page.get_by_role("link", name="My assignment").click()
        expect(page.get_by_text("Ana: 1 of 3 done.")).to_be_visible()
        passed("an assignment, to its lesson and back")

        own, shipped = WEEK.puzzles
        for puzzle, given in ((shipped, shipped.id), (own, to_link(own))):
            launch(puzzle=given)
            for card in puzzle.position.hands[puzzle.learner]:
                expect(page.locator(f'[data-key="card {card.code}"]')).to_be_visible()
        passed("a library puzzle, and a teacher's own")

        launch(lesson=5)
        hosting.see_lesson(page)
        expect(page.get_by_role("heading", level=1).first).to_contain_text("Bidding zero")
        page.goto(f"http://{LOOPBACK}:{port}{BASE}voila/render/notebooks/07-exit-cards.ipynb")
        expect(page).to_have_url(re.compile("page=lesson&lesson=07"))
        hosting.see_lesson(page)
        passed("a lesson, and another by its notebook's address")

        launch()
        hosting.press(page, "Lessons")
        expect(page.locator(f'a[href^="{BASE}lab/tree/notebooks/lab-1"]')).to_be_visible()
        page.goto("about:blank")
        hosting.wait_until(lambda: not hosting.kernels(server), "closed pages end their kernels")
        passed("the home page; closed pages leave no kernel")

        launch(lab=True)
        hosting.run_in_lab(page)
        passed("JupyterLab")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

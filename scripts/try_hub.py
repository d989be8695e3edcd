"""Try hub/jupyterhub_config.py on loopback with two learners, and measure their memory.

On Linux with Chromium, from the repository's root, in a fresh environment:

    pip install -r hub/requirements.txt hypothesis playwright psutil pytest
    npm install -g configurable-http-proxy
    python -m scripts.try_hub
"""

import json
import os
import secrets
import sys
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import expect

from ohhell_tutor._classroom.binder import place
from scripts import hosting
from scripts.hosting import LOOPBACK, ROOT, WEEK, passed

PASSWORD = secrets.token_hex()
LEARNERS = ("ana", "ben")


def trial_only(port, scratch):
    """Never for a school: everyone has one password, and runs code under your own account."""
    return {
        "JupyterHub": {
            "authenticator_class": "dummy",
            "spawner_class": "simple",
            "bind_url": f"http://{LOOPBACK}:{port}",
            "hub_bind_url": f"http://{LOOPBACK}:{hosting.free_port()}",
        },
        "ConfigurableHTTPProxy": {"api_url": f"http://{LOOPBACK}:{hosting.free_port()}"},
        "DummyAuthenticator": {"password": PASSWORD, "allow_all": False, "allowed_users": LEARNERS},
        "SimpleLocalProcessSpawner": {
            "home_dir_template": f"{scratch}/{{username}}",
            "args": ["--allow-root"],
        },
    }


def hub_on(port, scratch):
    config = scratch / "trial_config.py"
    config.write_text(
        f"load_subconfig({str(ROOT / 'hub/jupyterhub_config.py')!r})\n"
        f"c.merge(type(c)({trial_only(port, scratch)!r}))\n"
    )
    command = [sys.executable, "-m", "jupyterhub", "-f", config]
    env = {"PATH": os.environ["PATH"], "HOME": str(scratch)}
    return hosting.running(command, port, scratch / "log", cwd=scratch, env=env)


def log_in(page, address, name):
    # The proxy listens a moment before it has a route to the hub.
    hosting.wait_until(lambda: page.request.get(address).ok, "the hub answers")
    page.goto(address)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    return page


def server_of(hub, name):
    (server,) = (each for each in hub.children() if each.environ().get("JUPYTERHUB_USER") == name)
    return server


def report_memory(what, processes):
    """RSS counts shared libraries in every process. PSS divides them among their users."""
    sizes = [each.memory_full_info() for each in processes]
    rss, pss = (sum(getattr(size, kind) for size in sizes) / 1e6 for kind in ("rss", "pss"))
    print(f"    {what}: {rss:.0f} MB RSS, {pss:.0f} MB PSS", flush=True)


def measure(what, server, pages):
    hosting.wait_until(lambda: len(hosting.kernels(server)) == pages, "old kernels have ended")
    report_memory(what, hosting.family(server))


def first_visit(hub, site, new_page):
    link = f"{site}/hub/user-redirect/{place(assignment=WEEK)}"
    ana, ben = (log_in(new_page(), link, name) for name in LEARNERS)
    hosting.begin_assignment(ana, "Sam", done=0)
    hosting.solve_first_puzzle(ana)
    hosting.begin_assignment(ben, "Sam", done=0)
    passed("the assignment's link survives login; two learners who type one name stay apart")
    measure("a learner with the dashboard open", server_of(hub, "ana"), pages=1)

    listening = [
        each.laddr.ip
        for process in hosting.family(hub)
        for each in process.net_connections()
        if each.status == psutil.CONN_LISTEN
    ]
    assert set(listening) == {LOOPBACK}, listening
    passed(f"all {len(listening)} ports are on {LOOPBACK}")

    for name, page in zip(LEARNERS, (ana, ben), strict=True):
        page.get_by_role("button", name="1. Tricks").click()
        hosting.see_lesson(page)
        assert f"/user/{name}/" in page.url
    passed("each gets a lesson")
    measure("with a lesson open in its place", server_of(hub, "ana"), pages=1)
    second = new_page(beside=ana)
    second.goto(site)
    hosting.press(second, "Puzzles")
    expect(second.locator("[data-choice]").first).to_be_visible()
    shared = second.get_by_label("Share this puzzle", exact=True).input_value()
    assert shared.startswith(f"{site}/hub/user-redirect/voila/"), shared
    passed("a copied link leads anyone to their own server")
    measure("with both open", server_of(hub, "ana"), pages=2)

    assert ben.goto(f"{site}/user/ana/{place()}").status in (403, 404)
    passed("one learner is refused the other's server")
    measure("with every page closed", server_of(hub, "ben"), pages=0)
    ben.goto(f"{site}/hub/user-redirect/{place(lab=True)}")
    hosting.run_in_lab(ben)
    passed("JupyterLab")
    measure("with one notebook run in JupyterLab", server_of(hub, "ben"), pages=1)
    servers = [server_of(hub, name) for name in LEARNERS]
    report_memory("the hub and its proxy", {hub, *hub.children()} - {*servers})
    for page in (ana, ben):
        page.context.close()


def second_visit(site, new_page):
    """In fresh browser profiles, so that only the hub's disk can know what was done."""
    for name, done in zip(LEARNERS, (1, 0), strict=True):
        page = log_in(new_page(), f"{site}/hub/user-redirect/{place(assignment=WEEK)}", name)
        hosting.begin_assignment(page, "Sam", done=done)
        page.context.close()
    passed("records last through a restart of the hub, and are still apart")


def main(scratch):
    port = hosting.free_port()
    site = f"http://{LOOPBACK}:{port}"
    with hosting.browsing() as new_page:
        with hub_on(port, scratch) as hub:
            first_visit(hub, site, new_page)
        lesson = scratch / "ana/ohhell-tutor/notebooks/01-tricks.ipynb"
        lesson.write_text(edited := json.dumps(json.loads(lesson.read_bytes()) | {"cells": []}))
        with hub_on(port, scratch):
            second_visit(site, new_page)
        assert lesson.read_text() == edited
        passed("a learner's changed notebook is kept")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))

"""The real server, without a browser."""

import os
import re
import signal
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

from ohhell_tutor._pages.router import ADDRESS_KEYS
from ohhell_tutor._server.voila_server import kept_token

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Needs Unix signals and scripts.")

fetch = build_opener(ProxyHandler({})).open
WIDGET = b'"model_id":'


def test_it_opens_a_browser_and_ctrl_c_leaves_nothing_behind(serve, tmp_path, wait_until):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nprintf %s "$1" > "{opened}"\n')
    browser.chmod(0o755)
    server = serve(env={"BROWSER": str(browser)})
    given = wait_until(lambda: opened.exists() and opened.read_text(), "a browser")
    assert server.url.partition("token=")[2] not in given  # Other accounts can list commands.
    forwarder = Path(given.removeprefix("file://"))
    assert f'url={server.url}"' in forwarder.read_text()
    assert forwarder.stat().st_mode & 0o077 == 0

    (server.home / "private.ipynb").write_text("{}")
    with pytest.raises(HTTPError, match="404"):
        fetch(server.at("voila/render/private.ipynb"))

    with fetch(server.url) as page:
        assert WIDGET in page.read()
    (kernel,) = server.kernels()
    assert list(server.scratch.iterdir())

    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) == 0
    assert not kernel.is_running()
    assert list(server.scratch.iterdir()) == []
    assert server.output.endswith("Press Ctrl-C here to stop it.\n")


def test_every_route_needs_the_token_and_a_bookmark_outlasts_a_restart(serve, tmp_path):
    kept = {"OHHELL_TUTOR_HOME": str(tmp_path)}
    server, browser = serve(env=kept), build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with browser.open(server.url) as page:
        kernel = re.search(r'"kernelId": "([\w-]+)"', page.read().decode())[1]
    front, script = server.url.partition("?")[0], "voila/static/voila.js"
    routes = ["", "voila/render/dashboard.ipynb", "voila/api/contents", "voila/files/a.png", script]
    routes += [f"api/kernels/{kernel}", f"api/kernels/{kernel}/channels", "login"]
    forged = {"Cookie": f"dashboard-{urlsplit(front).port}=2|1:0|1:0|1:a|1:a|0"}
    requests = [
        Request(f"{front}voila/api/shutdown/{kernel}", method="POST"),
        *(Request(front + route, headers=forged) for route in routes),
        *(f"{front}{route}{query}" for route in routes for query in ("", "?token=", "?token=%FF")),
    ]
    for request in requests:
        with pytest.raises(HTTPError, match="403") as refusal:
            fetch(request)
        with refusal.value as page:
            assert b"Open the whole address" in page.read()
    assert len(server.kernels()) == 1
    assert (tmp_path / "token").stat().st_mode & 0o077 == 0

    server.stop()
    assert serve("--port", urlsplit(front).port, env=kept).url == server.url
    with browser.open(f"{front}voila/api/contents") as listing:  # By its cookie alone.
        assert b"dashboard.ipynb" in listing.read()


def test_a_token_file_that_is_empty_or_cannot_be_made_leaves_no_door_open(tmp_path):
    (file := tmp_path / "token").touch()
    assert kept_token(file) == file.read_text() != ""
    assert len({kept_token(file / "token"), kept_token(file / "token")}) == 2


LATE_OUTPUT = """
import sys
if "ipykernel_launcher" in sys.orig_argv:
    from ipykernel.iostream import IOPubThread
    send, delay = IOPubThread._really_send, 0
    def slowly(self, parts, *_, **__):
        global delay
        delay = 4.5 if b"execute_result" in bytes(parts[0]) else delay
        self.io_loop.call_later(delay, send, self, parts)
    IOPubThread._really_send = slowly
"""


def test_voila_waits_for_a_late_widget_and_takes_no_address_key_as_its_own(serve, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LATE_OUTPUT)
    paths = filter(None, (str(tmp_path), os.environ.get("PYTHONPATH")))
    env = {"PYTHONPATH": os.pathsep.join(paths)}
    query = f"?{urlencode(dict.fromkeys(ADDRESS_KEYS, 'ours-alone'))}"
    addresses = (serve(command, env=env).at(query) for command in ("dashboard", "lab"))
    # As on Binder and a hub. A page comes in parts, so the two wait out their delays together.
    for page in [fetch(each.replace("/lab/tree/", "/voila/render/")) for each in addresses]:
        with page:
            assert WIDGET in (html := page.read()), page.url
        assert page.url.count("=ours-alone") == len(ADDRESS_KEYS)
        assert b"ours-alone" not in html, page.url

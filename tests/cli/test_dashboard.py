"""The real server, without a browser."""

import os
import signal
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Needs Unix signals and scripts.")

fetch = build_opener(ProxyHandler({})).open
WIDGET = b'"model_id":'


def test_it_opens_a_browser_and_ctrl_c_leaves_nothing_behind(serve, tmp_path, wait_until):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\nprintf %s "$1" > "{opened}"\n')
    browser.chmod(0o755)
    server = serve(env={"BROWSER": str(browser)})
    assert wait_until(lambda: opened.exists() and opened.read_text(), "a browser") == server.url

    (server.home / "private.ipynb").write_text("{}")
    with pytest.raises(HTTPError, match="404"):
        fetch(f"{server.url}voila/render/private.ipynb")

    with fetch(server.url) as page:
        assert WIDGET in page.read()
    (kernel,) = server.kernels()
    assert list(server.scratch.iterdir())

    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) == 0
    assert not kernel.is_running()
    assert list(server.scratch.iterdir()) == []
    assert server.output.endswith("Press Ctrl-C here to stop it.\n")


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


@pytest.mark.parametrize("command", ["dashboard", "lab"])
def test_a_page_keeps_a_widget_that_comes_late_as_in_a_rush(serve, tmp_path, command):
    (tmp_path / "sitecustomize.py").write_text(LATE_OUTPUT)
    server = serve(command, env={"PYTHONPATH": str(tmp_path)})
    with fetch(server.url.replace("/lab/tree/", "/voila/render/")) as page:
        assert WIDGET in page.read()

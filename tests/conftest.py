"""What every test gets: seeded chance, a home folder of its own, and real servers on request."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PATIENCE = 90
"""Seconds to wait for something that must happen. Only a failure waits this long."""


def home_variables(home):
    """The environment that keeps a program's files inside `home`."""
    folders = {
        "APPDATA": "AppData/Roaming",
        "LOCALAPPDATA": "AppData/Local",
        "XDG_CACHE_HOME": ".cache",
        "XDG_CONFIG_HOME": ".config",
        "XDG_DATA_HOME": ".local/share",
        "XDG_STATE_HOME": ".local/state",
        "IPYTHONDIR": ".ipython",
        "OHHELL_TUTOR_HOME": "ohhell-tutor",
        "JUPYTER_CONFIG_DIR": ".jupyter",
        "JUPYTER_DATA_DIR": ".local/share/jupyter",
        "JUPYTER_RUNTIME_DIR": ".local/share/jupyter/runtime",
    }
    inside = {name: str(Path(home, folder)) for name, folder in folders.items()}
    return {"HOME": str(home), "USERPROFILE": str(home), **inside}


def pytest_configure(config):
    # Doctests and notebooks live outside this folder, where its fixtures do not reach.
    home = tempfile.mkdtemp(prefix="ohhell-tests-")
    patch = pytest.MonkeyPatch()
    for name, value in home_variables(home).items():
        patch.setenv(name, value)
    patch.delenv("OHHELL_TUTOR_SHARED", raising=False)
    patch.delenv("OHHELL_TUTOR_NAME", raising=False)
    patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # Or every kernel compiles us afresh.
    patch.setenv("OPENBLAS_NUM_THREADS", "1")  # Every core has its worker, and spare threads spin.
    config.add_cleanup(patch.undo)
    config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))


def pytest_xdist_auto_num_workers(config):
    # The whole suite uses every core. Tests picked by path run in this process, and start sooner.
    picked = config.args_source is pytest.Config.ArgsSource.ARGS
    return 0 if picked else psutil.cpu_count()


@pytest.fixture(autouse=True)
def home(monkeypatch):
    """An empty home folder, so that no test sees another's files or the user's."""
    with tempfile.TemporaryDirectory(prefix="ohhell-home-", ignore_cleanup_errors=True) as folder:
        for name, value in home_variables(folder).items():
            monkeypatch.setenv(name, value)
        yield Path(folder)


def wait_until(happened, what):
    deadline = time.monotonic() + PATIENCE
    while not (result := happened()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


@pytest.fixture(name="wait_until")
def wait_until_fixture():
    """`wait_until(lambda: ..., "what")` polls until the answer is true, and returns it."""
    return wait_until


class Server:
    """A real `ohhell-tutor dashboard` or `lab`, on a free loopback port, with its own home.

    OHHELL_TUTOR_TEST_COMMAND names another installation's `ohhell-tutor` to run in place of ours.
    """

    def __init__(self, folder, arguments, env):
        self.home = folder / "home"
        self.scratch = folder / "tmp"
        self.home.mkdir()
        self.scratch.mkdir()
        self._log = folder / "output.txt"
        other = os.environ.get("OHHELL_TUTOR_TEST_COMMAND")
        command = [other] if other else [sys.executable, "-m", "ohhell_tutor"]
        own = {**home_variables(self.home), "TMPDIR": str(self.scratch)}
        quiet = [] if "BROWSER" in env else ["--no-browser"]
        port = [] if "--port" in arguments else ["--port", "0"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, arguments), *port, *quiet],
                cwd=self.home,
                env={**os.environ, **own, **env},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    def printed_address(self):
        assert self.process.poll() is None, f"The server ended:\n{self.output}"
        found = re.search(r"(?ms)^ +(http://127\.0\.0\.1:\d+/\S*)\n.*Ctrl-C", self.output)
        return found and found[1]

    def at(self, rest):
        """The printed address with a path or a query added, like "?page=game", and its token."""
        (front, _, token), (path, _, query) = self.url.partition("?"), rest.partition("?")
        return f"{front}{path}?{'&'.join(filter(None, (query, token)))}"

    def kernels(self):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                if "ipykernel_launcher" in child.cmdline():
                    found.append(child)
        return found

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def kill(self):
        """End it and its kernels at once, where `stop` gives each kernel seconds to end itself."""
        if self.process.poll() is None:
            children = psutil.Process(self.process.pid).children(recursive=True)
            self.process.kill()
            self.process.wait(PATIENCE)
            for child in children:
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()


def servers(tmp_path_factory):
    with contextlib.ExitStack() as started:

        def start(*arguments, env=None):
            server = Server(tmp_path_factory.mktemp("server"), arguments, env or {})
            started.callback(server.kill)
            server.url = wait_until(server.printed_address, "the server's address")
            return server

        yield start


@pytest.fixture
def serve(tmp_path_factory):
    """`serve("dashboard", "--puzzles", path)` or `serve("lab", folder)`; then open its `.url`."""
    yield from servers(tmp_path_factory)


@pytest.fixture(scope="module")
def serve_for_module(tmp_path_factory):
    """Like `serve`, for a server that a whole file of tests shares."""
    yield from servers(tmp_path_factory)

"""Voilà, run in this process so that it cannot outlive the command, and only for its user."""

import hmac
import mimetypes
import re
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import jinja2
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.paths import secure_write
from tornado.httputil import HTTPServerRequest
from tornado.routing import Matcher
from tornado.web import RedirectHandler, RequestHandler, decode_signed_value
from voila.app import Voila

from . import launcher

_STARTING_SECONDS = 300
"""How long a page may take to start. A slow computer may be starting several."""

# The Windows registry may call these plain text, which a browser then refuses to use.
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

# No page debugs or completes code, and without these two a kernel starts sooner and is smaller.
_LEAN_START = (
    "import runpy, sys; sys.modules.update(debugpy=None, jedi=None); "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
)
_COOKIE_DAYS = 365


class DashboardServer(Voila):  # type: ignore[misc]
    """Serves a notebook's folder to whoever has the token. The front page is the notebook."""

    def __init__(self, notebook: Path, port: int, token: str) -> None:
        super().__init__(
            ip=launcher.LOOPBACK,
            port=port,
            token=token,
            cookie_secret=token.encode(),  # So a browser's cookie lasts as long as the token.
            root_dir=str(notebook.parent),
            config_file_paths=[str(launcher.JUPYTER_FILES / "config")],
        )
        self.notebook = notebook
        self._cookie = f"dashboard-{port}"  # A browser sends a host's cookies to all of its ports.

    def serve(self, greet: Callable[[], None]) -> None:
        """Greet the user, and serve until told to stop."""
        for ending, kind in _FILE_TYPES.items():
            mimetypes.add_type(kind, ending)
        self._loop = launcher.new_loop()
        self.initialize(["--Voila.log_level=ERROR"])
        launcher.stop_on_signals(self._loop, self._loop.stop)
        self._loop.call_soon(greet)
        self.start()

    def init_settings(self) -> dict[str, Any]:
        self.voila_configuration.kernel_spec_manager_class = _LeanKernels
        self.config.VoilaExecutor.startup_timeout = _STARTING_SECONDS
        # Or a busy server waits four seconds for a cell's output, then sends the page without it.
        self.config.VoilaExecutor.iopub_timeout = _STARTING_SECONDS
        self.config.VoilaExporter.extra_loaders = [_CompiledOnce(self.connection_dir)]
        self.config.IdentityProvider.update(
            cookie_name=self._cookie,
            cookie_options={"expires_days": _COOKIE_DAYS, "samesite": "Lax"},
            get_secure_cookie_kwargs={"max_age_days": _COOKIE_DAYS},
        )
        refusal = jinja2.DictLoader({"error.html": "{{ status_code }}"})
        return {
            **super().init_settings(),
            # Answer only to this computer's own names, whatever a web page makes the browser ask.
            "allow_remote_access": False,
            # For sockets and scripts. Jupyter's own error page fails here, with a traceback.
            "jinja2_env": jinja2.Environment(loader=refusal, autoescape=True),
        }

    def init_handlers(self) -> list[Any]:
        front = {"url": f"/voila/render/{self.notebook.name}", "permanent": False}
        return [
            (_Strangers(self.token, self._cookie), _WayIn),
            (r"/(?:voila/tree.*|login|logout)?", RedirectHandler, front),
            *super().init_handlers(),
        ]

    def listen(self) -> None:
        listener = self.app.listen(self.port, self.ip)
        try:
            self._loop.run_forever()
        finally:
            # The kernels take seconds to end, and a restart should find the port free meanwhile.
            listener.stop()
            self.stop()


class _LeanKernels(KernelSpecManager):
    """Starts this Python for every page, without the parts that only a notebook needs."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        launch = ["ipykernel_launcher", "-f", "{connection_file}"]
        spec.argv = [sys.executable, "-P", "-c", _LEAN_START, *launch]
        spec.argv.append("--HistoryManager.enabled=False")  # All would write to one database.
        spec.env["OPENBLAS_NUM_THREADS"] = "1"  # Our arrays are small, and spare threads spin.
        return spec


class _CompiledOnce(jinja2.BaseLoader):
    """Voilà makes a new environment for each page, which would compile every template afresh.

    A loader is the only part of it that can be set. This one adds a cache, and finds nothing.
    """

    def __init__(self, folder: str) -> None:
        self._cache = jinja2.FileSystemBytecodeCache(folder)

    def get_source(self, environment: jinja2.Environment, template: str) -> NoReturn:
        environment.bytecode_cache = self._cache
        raise jinja2.TemplateNotFound(template)


def kept_token(file: Path) -> str:
    """The token in this private file, so that a bookmark outlasts a restart, or else a new one."""
    with suppress(OSError, ValueError):
        if re.fullmatch("[0-9a-f]{48}", token := file.read_text("ascii")):
            return token
    token = secrets.token_hex(24)
    # On a disk that is full, or that cannot keep a file private, the token lasts for this run.
    with suppress(OSError, RuntimeError):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with secure_write(str(file)) as private:
            private.write(token)
    return token


class _Strangers(Matcher):
    """Matches every request with neither the token nor the cookie that Jupyter gives for it.

    Jupyter checks both too, but not on every one of Voilà's routes.
    """

    def __init__(self, token: str, cookie: str) -> None:
        self._token, self._cookie = token, cookie

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        given = request.query_arguments.get("token", [b""])[-1]
        cookie = request.cookies.get(self._cookie)
        signed = cookie and decode_signed_value(
            self._token, self._cookie, cookie.value, _COOKIE_DAYS
        )
        return None if signed or hmac.compare_digest(given, self._token.encode()) else {}


class _WayIn(RequestHandler):
    """Tells a stranger how to get in."""

    def prepare(self) -> None:
        self.set_status(403)
        page = self.settings["voila_jinja2_env"].get_template("error.html")
        self.finish(page.render(lacks_token=True))

"""JupyterLab, run in this process so that it cannot outlive the command.

This is also a server extension, which tells any JupyterLab which code is the tutor's own.
jupyter/config turns it on, and jupyter/data/labextensions has the browser's side.
"""

import json
import logging
import warnings
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp

from .._progress.course import START
from .._shipped import notebooks_folder
from . import launcher
from .lesson_copies import shipped_files


def serve(folder: Path, port: int, greet: Callable[[str], None], *, open_browser: bool) -> None:
    """Serve the folder until told to stop, and open on the course's first notebook."""
    page, loop = f"lab/tree/{START}.ipynb", launcher.new_loop()
    # Jupyter warns about its own deprecated settings, which a learner can do nothing about.
    with warnings.catch_warnings(record=True):
        server = LabApp.initialize_server(  # type: ignore[no-untyped-call]
            [
                f"--ServerApp.ip={launcher.LOOPBACK}",
                f"--ServerApp.port={port}",
                "--ServerApp.port_retries=0",
                f"--ServerApp.root_dir={folder}",
                "--ServerApp.allow_root=True",
                "--ServerApp.log_level=ERROR",
                "--LabApp.log_level=ERROR",
                f"--ServerApp.open_browser={open_browser}",
                f"--LabApp.open_browser={open_browser}",
                f"--LabApp.default_url=/{page}",
            ]
        )
    token = server.identity_provider.token
    address = server.connection_url + page + (f"?{urlencode({'token': token})}" if token else "")

    logging.disable()  # Jupyter's own greeting is logged as critical, and ours replaces it.
    try:
        server.start_app()
    finally:
        logging.disable(logging.NOTSET)
    launcher.stop_on_signals(loop, server.stop)
    server.io_loop.add_callback(greet, address)
    server.start_ioloop()


def _load_jupyter_server_extension(server: ServerApp) -> None:
    page = server.web_app.settings.setdefault("page_config_data", {})
    notebooks = (file for file in shipped_files() if file.suffix == ".ipynb")
    page["ohhellTutorLessons"] = [(file.as_posix(), _shipped_code(file)) for file in notebooks]


def _shipped_code(notebook: Path) -> list[str]:
    cells = json.loads((notebooks_folder() / notebook).read_bytes())["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]

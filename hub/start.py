"""Start one learner's server. JupyterHub runs this as that learner, at each login."""

import os
import shutil
import sys
from pathlib import Path

from ohhell_tutor._cli.serving import NOTEBOOK
from ohhell_tutor._configuration import configuration, configure
from ohhell_tutor._server.launcher import JUPYTER_FILES, use_our_jupyter_settings
from ohhell_tutor._server.lesson_copies import copy_lessons

IDLE_SECONDS = 1800

# Laid out as on Binder, so that the same paths work. The learner's own edits are kept.
folder = Path.home() / "ohhell-tutor"
os.umask(0o077)  # Other learners have accounts here. The server and its kernels inherit this.
copy_lessons(folder / "notebooks")
folder.chmod(0o700)  # It may have been there already.
shutil.copyfile(JUPYTER_FILES / NOTEBOOK, folder / NOTEBOOK)
if configuration().lessons:
    from ohhell_tutor._server.own_lessons import prepared_for_server  # Slow to import.

    # The hub waits 180 seconds for a server. What a page cannot show goes to its log.
    configure(lessons=prepared_for_server(folder / ".lessons", seconds=90))
use_our_jupyter_settings()

settings = [
    f"--ServerApp.root_dir={folder}",
    # A closed tab ends its kernel. These free the memory after a crash or a closed lid, too.
    f"--MappingKernelManager.cull_idle_timeout={IDLE_SECONDS}",
    f"--ServerApp.shutdown_no_activity_timeout={IDLE_SECONDS}",
]
server = Path(sys.executable).with_name("jupyterhub-singleuser")
os.execv(server, [server, *settings, *sys.argv[1:]])

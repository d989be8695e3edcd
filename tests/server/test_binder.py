import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import pytest
from packaging.requirements import Requirement
from traitlets.config import PyFileConfigLoader

from ohhell_tutor._classroom.binder import place
from ohhell_tutor._cli import main
from ohhell_tutor._server.launcher import JUPYTER_FILES

ROOT = Path(__file__).parents[2]
BINDER = ROOT / "binder"


def test_every_dependency_is_pinned_to_a_version_that_the_package_allows():
    lines = (BINDER / "requirements.txt").read_text().splitlines()
    assert "-e ." in lines
    pins = dict(line.split("==") for line in lines if "==" in line)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for needed in map(Requirement, project["dependencies"]):
        assert pins[needed.name] in needed.specifier


@pytest.mark.skipif(os.name != "posix", reason="Binder runs Linux.")
def test_the_start_script_lets_jupyter_find_our_template_and_settings():
    command = ["bash", BINDER / "start", sys.executable, "-m", "jupyter", "--paths", "--json"]
    paths = json.loads(subprocess.check_output(command))
    settings = json.loads(Path(paths["config"][0], "voila.json").read_text())
    template = settings["VoilaConfiguration"]["template"]
    assert Path(paths["data"][0], "voila", "templates", template, "index.html.j2").is_file()


@pytest.mark.skipif(os.name != "posix", reason="JupyterHub runs on Linux.")
def test_the_hubs_start_script_lays_out_what_our_links_point_at(tmp_path, monkeypatch):
    folder = tmp_path / "ohhell-tutor"
    (folder / "notebooks").mkdir(parents=True)
    (mine := folder / "notebooks/01-tricks.ipynb").write_text("my own work")
    (folder / "dashboard.ipynb").write_text("an old release's")
    monkeypatch.setattr(sys, "argv", ["start.py", "--debug"])
    with mock.patch.dict(os.environ, HOME=str(tmp_path)), mock.patch("os.execv") as execv:
        usual = os.umask(0o022)
        runpy.run_path(str(ROOT / "hub/start.py"))
        assert os.umask(usual) == 0o077
        assert os.environ["JUPYTER_PATH"].startswith(str(JUPYTER_FILES))
    server, words = execv.call_args.args
    assert server.name == "jupyterhub-singleuser"
    assert {f"--ServerApp.root_dir={folder}", "--debug"} < set(words)
    assert mine.read_text() == "my own work"
    assert [each.stat().st_mode & 0o077 for each in (folder, *folder.rglob("02-*"))] == [0, 0]
    for path in (place(), place(lesson=5, lab=True), place(lesson="lab-2"), place(lab=True)):
        assert json.loads((folder / path.split("/", 2)[2]).read_bytes())["cells"]


def test_the_shipped_hub_has_nothing_of_the_trial_in_it():
    config = PyFileConfigLoader(str(ROOT / "hub/jupyterhub_config.py")).load_config()
    assert config.JupyterHub.authenticator_class == "pam"
    assert config.JupyterHub.spawner_class == "localprocess"
    assert urlsplit(config.JupyterHub.bind_url).hostname == "127.0.0.1"
    assert config.Spawner.default_url == f"/{place()}"
    assert Path(config.Spawner.cmd[1]).samefile(ROOT / "hub/start.py")


def test_the_chart_is_named_with_the_jupyterhub_that_the_image_installs():
    values, image = ((ROOT / "hub" / name).read_text() for name in ("values.yaml", "Dockerfile"))
    assert re.search(r"--version \d+\.\d+\.\d+", values)
    (installed,) = re.findall(r"jupyterhub==\S+", image)
    assert re.findall(r"jupyterhub==\S+", values) == [installed]


@pytest.mark.skipif(not shutil.which("git"), reason="Needs git.")
def test_a_classs_answers_and_marks_reach_neither_git_nor_the_image(tmp_path):
    shutil.copy(ROOT / ".gitignore", tmp_path)
    shutil.copy(ROOT / "tests/samples/results-1.json", work := tmp_path / "Zoë-Week-results.json")
    assert main(["assign", "Week 1", "--count", "1", "--folder", str(tmp_path)]) == 0
    assert main(["report", str(work), "--csv", str(tmp_path / "marks.csv")]) == 0
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    listing = ["git", "-C", tmp_path, "ls-files", "--others", "--exclude-standard"]
    assert subprocess.check_output(listing).split() == [b".gitignore", b"week-1-assignment.toml"]

    copies = re.findall(r"(?m)^COPY (.+) \S+$", (ROOT / "hub/Dockerfile").read_text())
    copied = [ROOT / name for names in copies for name in names.split()]
    assert all(path.exists() for path in copied)
    folders = {path.name for path in copied if path.is_dir()}
    assert folders == {"notebooks", "ohhell_tutor", "puzzles"}


def test_ci_runs_the_readmes_test_command_and_both_prefer_wheels():
    commands = re.findall(r"^python3 .*", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE)
    assert [" --prefer-binary " in command for command in commands] == [True, True]
    assert f"\n{commands[1]} || exit\n" in (ROOT / ".ci/run").read_text()

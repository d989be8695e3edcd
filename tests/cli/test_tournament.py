"""`tournament`, on what students really hand in."""

import csv
import json
import signal
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

import ohhell_tutor as oh
from ohhell_tutor._experiments import timed_bots

FIRST = "def bot(view):\n    return (view.legal_bids or view.legal_cards)[0]\n"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My bot!"}, *code]})


def handed_in(folder, files):
    for name, text in files.items():
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def marks(file):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


SOUND = {
    "=Zoë B.py": f"# Déjà vu\n{FIRST}".encode("utf-16"),
    "random.py": f"import random\nrandom.seed(1)\nprint('1\\n' * 99999)\n{FIRST}",
    "ana.py": "from helper import first as bot, seats\nassert not seats\nseats.append(1)",
    "ana.ipynb": notebook(
        "%matplotlib inline\n!pip install nothing\nlen?\n%time import time",
        "%%time\ndef bot(view):\n    return choices(view)[0]",
        "entrants = {'mine': bot}\nwhile entrants: pass",
        "assert False\ndef choices(view):\n    return view.legal_bids or view.legal_cards",
        "this is no Python",
    ),
}
FAULTY = {
    "helper.py": ("seats = []\n" + FIRST.replace("bot", "first"), "defines no bot(view)"),
    "syntax.py": ("def bot(view)\n", "SyntaxError: expected ':' (syntax.py, line 1)"),
    "broken.ipynb": ("{", "is not a notebook"),
    "asks.py": ("def bot(view):\n    return input()", "EOFError: EOF when reading a line (line 2"),
    "dies.py": ("import os\nos._exit(3)", "ended or crashed its process (status 3)"),
    "cheats.py": (
        "import ohhell_tutor as oh\noh.Rules.score = lambda *_: 99\nbot = lambda view: 'AS'",
        "chose 'AS', but must bid",
    ),
}


def test_each_fault_costs_only_its_author(run, tmp_path):
    files = SOUND | {name: text for name, (text, _) in FAULTY.items()} | {"._ana.py": b"\0"}
    table = tmp_path / "marks.csv"
    options = "--deals", 6, "--cards", 3, "--seconds", 30, "--seed", 4, "--csv", table
    ran = run("tournament", handed_in(tmp_path, files), *options)
    assert ran.status == 0
    assert "0/6" in ran.err
    for name, (_, why) in FAULTY.items():
        report = ran.out.split(f"\n{name.split('.')[0]}: 24 rounds forfeited. ")[1]
        assert why in report.splitlines()[0]
    views = [eval(line) for line in ran.out.splitlines() if line.startswith("oh.View")]
    assert [view.is_bidding for view in views] == [True, True]

    stand_ins = {name: eval(f"lambda view: {FIRST.split('return')[1]}") for name in SOUND}
    stand_ins |= dict.fromkeys(FAULTY, lambda view: None)
    same = oh.match(dict(sorted(stand_ins.items())), cards=3, deals=6, seed=4, forfeit=True)
    rows = {row["name"]: row for row in marks(table)}
    for name, file in zip(("'=Zoë B", "random", "ana.py", "ana.ipynb"), SOUND, strict=True):
        figures = [float(rows[name][key]) for key in ("points", "margin", "faults")]
        assert figures == pytest.approx([*same.points[file], 0], abs=0.001)
    points = [float(row["points"]) for row in rows.values()]
    assert points == sorted(points, reverse=True)
    assert [(row["rank"], row["faults"]) for row in rows.values()][4:] == [("5", "24")] * 6
    assert {file.name for file in tmp_path.iterdir()} == {*files, "marks.csv"}


def test_a_file_that_never_loads_is_stopped_and_the_seed_follows_the_files(
    run, tmp_path, monkeypatch
):
    monkeypatch.setattr(timed_bots, "LOADING_SECONDS", 0.1)
    seeds = set()
    for loop in ("while True: print(1)", "while True: pass"):
        ran = run("tournament", handed_in(tmp_path, {"a.py": loop}), "--deals", 1, "--seconds", 0.1)
        assert "did not load: it took more than 0.1 seconds" in ran.out
        seeds.add(ran.out.splitlines()[0])
    assert len(seeds) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process.")
def test_ctrl_c_leaves_no_process_behind(tmp_path):
    stuck = """import subprocess, sys
def bot(view):
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
    open("begun", "w").close()
    __import__("time").sleep(60)
"""
    folder = handed_in(tmp_path, {"stuck.py": stuck})
    command = [sys.executable, "-m", "ohhell_tutor", "tournament", folder, "--seconds", "60"]
    # A job in a shell's background ignores Ctrl-C, and its children would inherit that.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with psutil.Popen(command, preexec_fn=heeding, **streams) as running:
        while not (folder / "begun").exists() and running.poll() is None:
            time.sleep(0.05)
        family = running.children(recursive=True)
        running.send_signal(signal.SIGINT)
        assert b"Traceback" not in running.stderr.read()
        assert (running.wait(), len(family)) == (130, 2)
    for _ in range(200):
        if not any(map(is_alive, family)):
            break
        time.sleep(0.05)
    assert not any(map(is_alive, family))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere"], "no such file or folder"),
        (["a.py"], "is a file"),
        (["empty"], "has no .py or .ipynb file"),
        ([".", "--seconds", "nan"], "seconds is above 0"),
        ([".", "--cards", "20"], "from 1 to 13 cards"),
        ([".", "--csv", "a.py"], "already exists"),
    ],
)
def test_a_slip_is_explained(run, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(handed_in(tmp_path, {"a.py": FIRST}))
    (tmp_path / "empty").mkdir()
    assert message in run("tournament", *words).complaint

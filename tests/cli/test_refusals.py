"""Whatever is wrong, the command says so in one line and starts nothing."""

import socket

import pytest

import ohhell_tutor as oh
from ohhell_tutor._server.launcher import choose_port
from tests.homework import FILE

READERS = [("solve",), ("solve", "--json"), ("dashboard", "--puzzles"), ("--puzzles",)]


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def test_version(run):
    assert run("--version") == (0, f"ohhell-tutor {oh.__version__}\n", "")


def test_help_lists_the_commands(run):
    ran = run("--help")
    assert ran.status == 0
    assert all(f"    {command}" in ran.out for command in ("dashboard", "lab", "solve"))


@pytest.mark.parametrize("command", READERS)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('trump = "spades"\nhands = ["AH", "AH", "2H"]', "A♥"),
        ('trump = "spades"\nhands = ["AH", "ZH", "2H"]', "ZH"),
        ('trump = "spades"\nhands = = 3\n', "line 2"),
        ("", "typed.toml"),
    ],
)
def test_a_bad_file(run, typed, command, text, cause):
    ran = run(*command, typed(text))
    assert "typed.toml" in ran.complaint
    assert cause in ran.complaint
    assert (ran.status, ran.out) == (1, "")


@pytest.mark.parametrize("command", READERS)
def test_a_missing_file(run, tmp_path, command):
    assert "absent.toml" in run(*command, tmp_path / "absent.toml").complaint


def test_an_unsolvable_assignment_stops_the_dashboard_before_it_serves(run, typed):
    file = typed(FILE.read_text("utf-8").replace("[1, 1, 0]", "[2, 1, 1]"))
    complaint = run("dashboard", "--assignment", file, "--no-browser").complaint
    assert "typed.toml: Puzzle 1, 'Two kings', cannot be solved" in complaint


@pytest.mark.parametrize("command", [("dashboard",), ("lab",), ()])
def test_a_busy_port(run, busy_port, home, command):
    ran = run(*command, "--port", busy_port)
    assert f"Port {busy_port} is already in use" in ran.complaint
    assert list(home.iterdir()) == []


def test_a_busy_usual_port_is_passed_over(busy_port):
    assert choose_port(None, busy_port) not in (0, busy_port)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--port", "eighty"], "eighty"),
        (["--port", "70000"], "70000"),
        (["solve"], "PATH"),
        (["slove"], "slove"),
        (["dashboard", "--puz", "x"], "--puz"),
    ],
)
def test_a_mistyped_command(run, words, cause):
    ran = run(*words)
    assert cause in ran.complaint
    assert ran.status == 2


def test_lab_needs_a_folder(run, typed):
    path = typed("mine")
    assert "is a file" in run("lab", path).complaint
    assert "typed.toml" in run("lab", path / "inside", "--port", 0).complaint
    assert path.read_text() == "mine"

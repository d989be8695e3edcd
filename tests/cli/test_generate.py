import pytest

import ohhell_tutor as oh
from ohhell_tutor._experiments import new_puzzles
from ohhell_tutor._puzzles import mining

SMALL = ("--players", 3, "--cards", 3, "--kind", "play", "--jobs", 1)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_seed_decides_the_puzzles_and_the_cores_do_not(run):
    assert run("generate", *SMALL, "--count", 4).out == "Wrote 4 puzzles to mined.toml.\n"
    run("generate", "more.toml", *SMALL, "--count", 6, "--jobs", 2)
    run("generate", "other.toml", *SMALL, "--count", 4, "--seed", 1)
    assert oh.load_puzzles("more.toml")[:4] == oh.load_puzzles("mined.toml")
    assert not set(oh.load_puzzles("other.toml")) & set(oh.load_puzzles("mined.toml"))
    assert run("check", "more.toml").status == 0


def test_puzzles_have_the_theme_and_level_asked_for(run):
    run("generate", *SMALL, "--count", 2, "--theme", "Refuse to ruff", "--level", "Easy")
    found = oh.load_puzzles("mined.toml")
    assert [("refuse-to-ruff" in p.themes, p.rating < 1200) for p in found] == [(True, True)] * 2


def test_a_file_is_replaced_only_when_asked(run, tmp_path):
    (tmp_path / "mined.toml").write_text("mine")
    assert "--force" in run("generate", *SMALL).complaint
    assert (tmp_path / "mined.toml").read_text() == "mine"
    run("generate", *SMALL, "--count", 1, "--force")
    assert len(oh.load_puzzles("mined.toml")) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["mined.toml"]


def test_a_file_that_appears_during_the_work_is_left_alone(run, tmp_path, monkeypatch):
    def mine(*deal, real=mining.mine):
        (tmp_path / "mined.toml").write_text("mine")
        return real(*deal)

    monkeypatch.setattr(mining, "mine", mine)
    assert run("generate", *SMALL, "--count", 1).out == "Wrote 1 puzzle to mined-2.toml.\n"
    assert (tmp_path / "mined.toml").read_text() == "mine"


def test_ctrl_c_keeps_what_was_found(run, monkeypatch):
    def mine(seed, number, wanted, real=mining.mine):
        if number == 20:
            raise KeyboardInterrupt
        return real(seed, number, wanted)

    monkeypatch.setattr(mining, "mine", mine)
    ran = run("generate", *SMALL, "--count", 100)
    assert ran.status == 130
    assert f"Stopped. Wrote {len(oh.load_puzzles('mined.toml'))} puzzle" in ran.complaint


def test_filters_that_no_deal_meets_end_the_search(run, tmp_path, monkeypatch):
    monkeypatch.setattr(new_puzzles, "PATIENCE", 20)
    ran = run("generate", *SMALL, "--cards", 4, "--level", "hard")
    assert "Found 0 of 20, and then nothing new in 20 deals" in ran.complaint
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--theme squeeze", "no theme called 'squeeze'"),
        ("--theme duck --kind break", "about making your own bid"),
        ("--theme force-a-trick --kind bid", "about breaking a rival's bid"),
        ("--level hrad", "Did you mean 'hard'?"),
        ("--kind bid --level hard", "No bid is rated hard"),
        ("--players 11", "2 to 10 players"),
        ("--cards 1", "2 to 10 cards"),
        ("--players 7 --cards 8", "at most 7 cards"),
        ("--players 7 --cards 7 --kind ending", "at most 6 cards"),
        ("--count 0", "--count runs from 1"),
        ("--jobs 0", "--jobs is 1 or more"),
        ("nowhere/new.toml", "no folder nowhere"),
        (". --force", "is a folder"),
    ],
)
def test_an_impossible_request_is_refused_before_any_work(run, tmp_path, words, said):
    assert said in run("generate", *words.split()).complaint
    assert not list(tmp_path.iterdir())

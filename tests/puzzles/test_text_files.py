"""Bytes become text in one way, whatever the file."""

import random
import threading
from pathlib import Path

import pytest

import ohhell_tutor as oh
from ohhell_tutor._engine.rules import rules_from_text
from ohhell_tutor._progress.store.record_files import read_record
from ohhell_tutor._puzzles import reader
from ohhell_tutor._puzzles.formats import puzzle_files
from ohhell_tutor._puzzles.formats.text_files import decode, remarks_to

PUZZLE = 'title = "{}"\ntrump = "none"\nhands = ["AH", "5H", "QH"]\n'
POLISH = PUZZLE.format("Łukasz i Żaneta grają").encode("cp1250")
SCRIPTS = ["一龥", "가힣", "ぁゖ", "Ая", "αω", "Àž", "اي", "את", "กฺ", "अह", "😀🙏", "♠♧"]
RECORD = (Path(__file__).parents[1] / "samples/record-1.jsonl").read_bytes()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("script", SCRIPTS, ids=ascii)
def test_valid_utf_8_is_always_utf_8(script):
    chance, (first, last) = random.Random(0), map(ord, script)
    for _ in range(60):
        title = "".join(chr(chance.randint(first, last)) for _ in range(chance.randint(1, 12)))
        for text in (title, PUZZLE.format(title), f"# coding: cp1252\n{title}"):
            assert decode(text.encode(), "a file") == text


def test_a_file_that_is_not_unicode_says_how_it_was_read(tmp_path):
    (file := tmp_path / "polish.toml").write_bytes(POLISH)
    with pytest.warns(UnicodeWarning, match=r"polish\.toml.*Windows-1252.*save it as UTF-8"):
        assert oh.load_puzzles(file)[0].position.players == 3


def test_a_remark_reaches_only_the_thread_whose_file_it_is():
    heard, both_listening = {"ana": [], "ben": []}, threading.Barrier(2)

    def open_file(name):
        with remarks_to(heard[name].append):
            both_listening.wait()
            decode(POLISH, name)
            both_listening.wait()

    threads = [threading.Thread(target=open_file, args=[name]) for name in heard]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    assert [[each[:3] for each in remarks] for remarks in heard.values()] == [["ana"], ["ben"]]


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
def test_a_damaged_record_gives_up_every_sound_line():
    chance, lines = random.Random(0), RECORD.splitlines(keepends=True)
    whole = read_record(RECORD, "mine")[0].attempts
    for _ in range(200):
        size, at = chance.choice([1, 2, 9, 64, 4096]), chance.randrange(1, len(lines))
        junk = chance.choice([bytes(size), b"\xff" * size, chance.randbytes(size)])
        torn = lines[at][:20] + junk + (b"\n" if any(junk) else b"")
        record, damage = read_record(b"".join([*lines[:at], torn, *lines[at + 1 :]]), "mine")
        assert record.attempts == whole[: at - 1] + whole[at:]
        assert "could not be read" in damage


def test_too_many_puzzles_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.delattr(puzzle_files, "read_document")
    half = f"[[puzzle]]\n{PUZZLE}" * 50_001
    for name in ("a.toml", "b.toml"):
        (tmp_path / name).write_text(half)
    with pytest.raises(oh.OhHellError, match="limit of 100,000 puzzles"):
        oh.load_puzzles(tmp_path)
    with pytest.raises(oh.OhHellError, match="limit of 100,000 puzzles"):
        reader.read_puzzles(half * 2)


def test_a_large_file_of_something_else_is_not_parsed(monkeypatch):
    monkeypatch.delattr(puzzle_files, "read_document")
    with pytest.raises(oh.OhHellError, match="no puzzles or deals here"):
        oh.read_deals("level=3 [ok]\n" * 100_000)


def test_a_line_of_rules_has_a_limit():
    with pytest.raises(oh.OhHellError, match="limit is 5,000 characters"):
        rules_from_text("hand_sizes=" + "1," * 500_000)

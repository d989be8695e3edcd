"""Puzzle files that must open: as they are typed, saved, written by us and kept for years."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ohhell_tutor import Position, Rules, load_puzzles
from ohhell_tutor._engine.rules import PRESETS
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles
from ohhell_tutor._puzzles.puzzle import make_puzzle
from ohhell_tutor._puzzles.reader import read_puzzles
from tests.deals import random_position
from tests.typed import HAND, HAND_SPELLINGS, OTHER_HANDS, TRUMP_SPELLINGS

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1.toml"
CLEAN = """title = "Zoë's queen"
trump = "spades"
hands = ["AH 7H", "5H 2H", "QH 4H"]
bids = [1, 0, 0]
played = "AH 2H"
"""


def test_the_format_1_sample_opens_whole():
    queen, bidding, ending = load_puzzles(SAMPLE)
    hands = ["AH 7H", "5H 2H", "QH 4H"]
    start = Position.from_hands(hands, trump="S", bids=[1, 0, 0], rules="american")
    assert queen.position == start.after_play("AH").after_play("2H")
    assert (queen.id, queen.title, queen.rating) == ("drop-the-queen", "Zoë's queen", 900)
    assert (queen.names, queen.themes) == (("Ana", "Ben", "Zoë"), ("shed-under", "duck"))
    assert queen.note == 'Drop the queen under the ace.\nThe "safe" four can wait.'
    assert (queen.learner, queen.target, ending.target) == (2, None, 2)
    assert bidding.position == Position.from_hands(
        ["KH 2H KD", "5H 4D 8C", "TH 7D AC"], turned="7S"
    )
    rules = Rules(
        shape="down_up",
        max_cards=7,
        skip_even_rounds=True,
        trump="none",
        hook="overbid",
        bidding="simultaneous",
        forehead=True,
        scoring="squares",
        zero_bonus="by_cards",
    )
    hands = ["AS 4D", "2S KH", "AD 9D", "QS 8H"]
    assert ending.position == Position.from_hands(
        hands, trump=None, bids=[2, 1, 1, 1], won=[1, 1, 0, 1], rules=rules
    )
    # Learners' records hold these, so they may never change.
    assert (bidding.id, ending.id) == ("c3470c42ffd1", "c28fafac0445")


@pytest.mark.parametrize("typed", [*HAND_SPELLINGS, ["AS", "10s", "KD", "3 of clubs"]])
def test_a_hand_reads_the_same_however_it_is_typed(typed):
    hands = json.dumps([typed, *OTHER_HANDS], ensure_ascii=False)
    (puzzle,) = read_puzzles(f'trump = "none"\nhands = {hands}')
    assert tuple(map(str, puzzle.position.hands[0])) == HAND


@pytest.mark.parametrize(("typed", "trump"), TRUMP_SPELLINGS)
def test_a_trump_reads_the_same_however_it_is_typed(typed, trump):
    assert str(read_puzzles(CLEAN.replace("spades", typed))[0].position.trump) == trump


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_file_reads_the_same_however_it_is_saved(tmp_path, encoding, line_end):
    file, mark = tmp_path / "week 1.toml", "\ufeff" * encoding.endswith(("le", "be"))
    file.write_bytes((mark + SAMPLE.read_text("utf-8")).replace("\n", line_end).encode(encoding))
    assert load_puzzles(file) == load_puzzles(SAMPLE)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("trump =", "Trump ="),
        ("trump =", "TRUMP\u00a0="),
        ("title", 'rules = "\uff43\uff4cassic"\ntitle'),
        ("[1, 0, 0]", '"1 0 0"'),
        ('"AH 2H"', '["AH", "2H"]'),
        ('"AH 2H"', '[["AH", "2H"]]'),
        ('"spades"', "\u2018spades\u2019 # the “boss” suit"),
        ('"AH 7H", "5H 2H"', "“AH 7H”, „5H 2H“"),
        ('"Zoë\'s queen"', "“Zoë's queen”"),
        ("title", "\ufeff[[Puzzle]]\ntitle"),
        ("title", 'note = ""\nthemes = []\ntitle'),
        (CLEAN, f"```toml\n{CLEAN}```\n"),
    ],
)
def test_a_loosely_typed_file_reads_like_a_clean_one(clean, typed):
    assert clean in CLEAN
    assert read_puzzles(CLEAN.replace(clean, typed)) == read_puzzles(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "title", ["Déjà vu", "Ação", "Größe", "¿Qué pasó?", "Cœur à 2 €", "Þórður", "“Duck”…", "Søren"]
)
def test_a_western_title_reads_as_typed(title, encoding):
    assert read_puzzles(CLEAN.replace("Zoë's queen", title).encode(encoding))[0].title == title


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("“The “duck” # 2”", "The “duck” # 2"),
        ("“The “duck” # 2” # a “good” one", "The “duck” # 2"),
        ("“A “duck” # 2, a “ruff” # 3”", "A “duck” # 2, a “ruff” # 3"),
        ("„Der „Stich“ #2“", "Der „Stich“ #2"),
        ("\u2018The players\u2019 # 2\u2019", "The players\u2019 # 2"),
        ("“Duck” # the “boss”", "Duck"),
        ("“Duck” # a 5” card", "Duck"),
        ("\u2018Duck\u2019 # Ben\u2019s \u2018best\u2019", "Duck"),
    ],
)
def test_a_hash_inside_curly_quotes_begins_no_comment(typed, title):
    assert read_puzzles(CLEAN.replace('"Zoë\'s queen"', typed))[0].title == title


def test_text_inside_quotes_is_left_alone():
    note = "“Duck”, Said Zoë\u2019s Aunt" + "." * 30 + "[" * 30
    assert read_puzzles(f'{CLEAN}note = "{note}"')[0].note == note


def test_a_folder_opens_in_order_of_name_without_hidden_files(tmp_path):
    names = ["Week 2.toml", "week 10.TOML", "week 11/a.toml.txt"]
    for name in [*names, ".ipynb_checkpoints/a.toml", "._a.toml", "notes.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f'{CLEAN}note = "{name}"', "utf-8")
    puzzles = load_puzzles(str(tmp_path))
    assert [puzzle.note for puzzle in puzzles] == names
    first = puzzles[0].id
    assert [puzzle.id for puzzle in puzzles] == [first, f"{first}-2", f"{first}-3"]


def test_a_derived_id_follows_the_position_and_not_its_spelling():
    def derived(clean, typed):
        return read_puzzles(CLEAN.replace(clean, typed))[0].id

    assert derived("AH 7H", "7♥ A♥") == derived("queen", "lady") != derived("7H", "8H")


def test_a_puzzle_draws_its_text_as_text_and_keeps_its_note_back():
    text = CLEAN.replace("Zoë's", "<i>") + 'names = ["<i>", "B", "C"]\nnote = "Play the queen"'
    html = read_puzzles(text)[0]._repr_html_()
    assert "&lt;i&gt; queen" in html
    assert "Take no tricks" in html
    assert "<i>" not in html
    assert "Play the queen" not in html


def test_the_sample_and_the_library_read_back_as_written():
    twice = f"[[puzzle]]\n{CLEAN}" * 2
    for puzzles in (load_puzzles(SAMPLE), load_puzzles()[::20], read_puzzles(twice)):
        assert read_puzzles(dump_puzzles(puzzles)) == puzzles


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_written_by_name(name):
    puzzles = read_puzzles(f'{CLEAN}rules = "{name}"')
    assert read_puzzles(dump_puzzles(puzzles)) == puzzles
    assert (name in dump_puzzles(puzzles)) == (name != "classic")


@settings(max_examples=60)
@given(
    seed=st.integers(0, 1000),
    players=st.integers(3, 7),
    text=st.text(st.sampled_from("\"'\\\n\r#,[“”\u2018\u00a0\ufeff\x1aA") | st.characters()),
)
def test_any_puzzle_reads_back_as_written(seed, players, text):
    position = random_position(seed, players, 3)
    puzzle = make_puzzle(
        position,
        id=text,
        title=text,
        note=text,
        themes=[text],
        rating=seed,
        names=[f"{seat}{text}" for seat in range(players)],
        target=(position.to_move + 1) % players if seed % 2 else None,
    )
    assert read_puzzles(dump_puzzles([puzzle])) == (puzzle,)

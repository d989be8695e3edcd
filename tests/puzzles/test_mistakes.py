"""A bad puzzle file gets one line that names the place, the cause and the fix."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ohhell_tutor import OhHellError, load_puzzles
from ohhell_tutor._puzzles import reader
from ohhell_tutor._puzzles.formats.puzzle_files import KEYS, dump_puzzles
from ohhell_tutor._puzzles.reader import read_puzzles
from tests.typed import any_value

GOOD = {"trump": '"spades"', "hands": '["AH 7C", "5H 2C", "QH 4H"]', "bids": "[1, 0, 0]"}


def table(**changes):
    lines = (f"{key} = {value}\n" for key, value in (GOOD | changes).items() if value)
    return "[[puzzle]]\n" + "".join(lines)


def refusal(read, *arguments):
    with pytest.raises(OhHellError) as caught:
        read(*arguments)
    assert str(caught.value).isprintable()
    return str(caught.value)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hands": '["1S", "2S", "3S"]'}, "hands: In the first hand, '1S' is not a card"),
        ({"hands": '["2S", "11H", "3S"]'}, "hands: In the second hand, '11H' is not a card"),
        ({"played": '"KX"'}, "played: 'KX' is not a card"),
        ({"hands": '["AS", "2S", "AS"]'}, "hands: The A♠ is in both the first and the third"),
        ({"turned": '"5H"'}, "turned: The 5♥ is turned and is also in the second hand"),
        ({"hands": '["AS", "2S 3S", "4S"]'}, "hands: .* 1, 2 and 1"),
        ({"hands": '["AS"]'}, "hands: .*2 to 10 players, not 1"),
        ({"hands": str([f"{n}S" for n in "23456789TJQ"])}, "hands: .*not 11"),
        ({"hands": None}, "hands: Add a hand for each player"),
        ({"played": '"AH QH"'}, "played: In trick 1, the second player does not hold the Q♥"),
        (
            {"played": '"AH 2C"', "names": '"Ana Ben Cleo"'},
            r"played: In trick 1, the second player \('Ben'\) .*must follow suit.*to 5♥",
        ),
        ({"played": '"AH 5H 4H 2C"'}, "played: In trick 2, the first player won the last trick"),
        ({"played": '"AH 5H 4H 7C 2C QH"'}, "played: These cards finish the round"),
        ({"played": '"AH"', "bids": "[1]"}, "played: .*3 players and 1 bid"),
        ({"bids": "[3]"}, "bids: .*from 0 to 2, not 3"),
        ({"bids": "[1, 0, 1]"}, 'bids: .*hook.*rules = { hook = "off" }'),
        ({"turned": '"9D"'}, "trump: .*spades, but the turned 9♦ makes it diamonds"),
        ({"trump": None}, 'trump: .*add trump = "spades"'),
        ({"hnads": "[]"}, "'hnads' is not a key.*Did you mean 'hands'"),
        ({"won": "[1]"}, "won: .*one for each player"),
        ({"rules": '{ hok = "off" }'}, "rules: .*Did you mean 'hook'"),
        ({"target": '"Zed"'}, "target: .*Choose 'West' or 'East'"),
        ({"target": '"you"'}, "target: .*is the learner"),
        ({"target": '"West"', "bids": "[1]"}, "target: 'West' has not bid"),
        ({"names": '["A", "a", "B"]'}, "names: Two players"),
        ({"names": '["A", "You", "B"]'}, "names: The second player is called 'You'"),
        ({"rating": "-1"}, "rating: .*0 to 9999"),
        ({"title": "3"}, "title: .*Put it in quotes"),
        ({"format": "4"}, "format: A newer release"),
        ({"format": "4", "clock": "60"}, "format: A newer release"),
        ({"trump": "spades"}, "line 6: Cannot read 'trump = spades'. Put text in quotes"),
        ({"trump": "“spades"}, "line 6: .*curly quotes"),
        ({"trump": '"spades'}, "line 6: .*Close the quotes"),
        ({"hands": '["AS", "2S", "3S"'}, "line 7: .*close it with ]"),
        ({"Trump": '"hearts"'}, "line 9: .*given twice"),
    ],
)
def test_a_mistake_names_the_file_the_puzzle_and_the_key_or_line(tmp_path, changes, message):
    file = tmp_path / "week.toml"
    file.write_text(table() + table(**changes), "utf-8")
    assert re.match(f"{re.escape(str(file))}, puzzle 2[,:] {message}", refusal(load_puzzles, file))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no puzzles here"),
        ('format = 4\n[[lesson]]\nclock = "new"', "newer release .* format 4; .*Upgrade"),
        ("format = 0", "no format 0"),
        (table().replace("puzzle", "puzzles"), r"Write \[\[puzzle]]"),
        ('title = "Week 1"\n' + table(), "'title' stands outside every puzzle"),
        (table(title='"Ducking"', bids="[9]"), r"puzzle 1 \('Ducking'\), bids"),
        (b"PK\x03\x04", "Word document"),
        (b"{\\rtf1", "rich text"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("# é ♠\n# ".encode() + b"\x81", "Save it as UTF-8"),
        (table().encode("utf-16-le"), "Save it as UTF-8"),
        (table(title='"Zoë"').encode("utf-16-be"), "Save it as UTF-8"),
        (table(title='"Последняя взятка"').encode("cp1251"), "Save it as UTF-8"),
        (table(title='"最後のトリック"').encode("shift_jis"), "Save it as UTF-8"),
        (table(hands='["S: 6.A.Q.", "2.3.5.", "7.8.J."]'), "dots stand between suits"),
        pytest.param("\nbids = [0x" + "f" * 5000 + "]", "line 2: .*far too long", id="long hex"),
        pytest.param("a = " + "[" * 5000, "line 1: .*more than 20 deep", id="deep lists"),
        pytest.param("a = " + "{a=" * 5000, "line 1: .*more than 20 deep", id="deep tables"),
        pytest.param("\n" + "a." * 5000 + "a = 1", "line 2: .*more than 20 deep", id="deep keys"),
        pytest.param("\nrating = " + "9" * 5000, "line 2: .*far too long", id="long number"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, message):
    assert re.match(f"week.*{message}", refusal(read_puzzles, content, "week"))


def test_an_id_is_typed_only_once(tmp_path):
    (file := tmp_path / "week.toml").write_text(table(id='"a"') * 2)
    message = r"puzzle 2 \('a'\), id: .*already the id of .*week.toml, puzzle 1"
    assert re.search(message, refusal(load_puzzles, file))


def test_a_file_or_folder_over_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge.toml").open("wb") as file:
        file.truncate(32_000_001)
    for path in (tmp_path, tmp_path / "huge.toml"):
        assert refusal(load_puzzles, path).startswith(f"{path}: This is over the limit of 32 MB")


def test_a_wrong_path_says_what_is_wrong(tmp_path, monkeypatch):
    assert "no such file" in refusal(load_puzzles, tmp_path / "absent.toml")
    assert "no puzzle files in this folder" in refusal(load_puzzles, tmp_path)
    assert "cannot be read" in refusal(load_puzzles, "a\0b")
    assert "is not a path" in refusal(load_puzzles, "")
    assert "is not a path" in refusal(load_puzzles, 3)
    monkeypatch.setattr(reader, "MAX_FOLDER_ITEMS", 0)
    (tmp_path / "photo.jpg").touch()
    assert "a folder of their own" in refusal(load_puzzles, tmp_path)


def as_toml(value):
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{as_toml(key)} = {as_toml(v)}' for key, v in value.items())}}}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def opens_or_is_refused(content):
    try:
        puzzles = read_puzzles(content, "week")
    except OhHellError:
        assert refusal(read_puzzles, content, "week").startswith("week")
    else:
        assert read_puzzles(dump_puzzles(puzzles)) == puzzles


@settings(max_examples=60)
@given(any_value)
def test_any_value_under_any_key_opens_or_is_refused(value):
    for key in KEYS:
        opens_or_is_refused(table(**{key: as_toml(value)}))
    opens_or_is_refused(f"puzzle = {as_toml(value)}")


@settings(max_examples=200)
@given(
    st.integers(0, 100),
    st.integers(0, 5),
    st.text(st.sampled_from("\"'“”\u2018[]{}=.,#\\\n\r\0") | st.characters(), max_size=6),
)
def test_any_slip_of_the_fingers_opens_or_is_refused(place, lost, typed):
    text = table(title='"A title"')
    opens_or_is_refused(text[:place] + typed + text[place + lost :])


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\xff\xfe\0\0"]), st.binary())
def test_any_bytes_open_or_are_refused(mark, data):
    opens_or_is_refused(mark + data)

"""A link keeps a whole puzzle, through mail and chat, and anything else is refused in words."""

import base64
import contextlib
import hashlib
import textwrap
import zlib
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ohhell_tutor import OhHellError, Puzzle, load_puzzles
from ohhell_tutor._puzzles.formats import puzzle_links
from ohhell_tutor._puzzles.formats.puzzle_files import dump_puzzles
from ohhell_tutor._puzzles.formats.puzzle_links import MAX_FILE, fitted_link, from_link, to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.deals import random_position
from tests.typed import any_text, any_value

SAMPLES = Path(__file__).parents[1] / "samples"
PUZZLES = load_puzzles(SAMPLES / "format-1.toml")
LINK = to_link(PUZZLES[0])
ADDRESS = f"https://example.org/voila/render/tutor.ipynb?page=puzzles&deal={LINK}"


def link_to(file):
    """A link to any bytes, written without the code under test."""
    data = zlib.crc32(file).to_bytes(4) + zlib.compress(file, wbits=-15)
    return "v1x" + base64.b32encode(data).decode().rstrip("=")


def test_the_newest_format_is_written_even_where_the_first_would_do():
    for file in (dump_puzzles(PUZZLES), puzzle_links.LINK.read(LINK)):
        assert file.startswith("format = 3\n")


def test_the_links_of_version_1_still_open():
    links = (SAMPLES / "link-1.txt").read_text("utf-8").split()
    assert tuple(map(from_link, links)) == PUZZLES


@settings(max_examples=40)
@given(st.integers(0, 999), st.integers(3, 7), st.integers(1, 7), any_text, any_text)
def test_a_link_keeps_everything(seed, players, cards, title, note):
    position = random_position(seed, players, cards, played=seed % (players * cards))
    target = (position.to_move + 1) % players if seed % 2 else None
    puzzle = make_puzzle(
        position, title=title, note=note, target=target, id="x1", themes=["duck"], rating=seed
    )
    link = to_link(puzzle)
    assert link.isascii()
    assert link.isalnum()
    assert from_link(link) == puzzle


@pytest.mark.parametrize(
    "pasted",
    [
        f"  {LINK}\r\n",
        f"`{LINK}`",
        LINK.upper(),
        f"Try this: {ADDRESS}.",
        f"<{ADDRESS}>",
        f"[a puzzle]({ADDRESS}) and tell me",
        f"{ADDRESS}\nsee you on Monday",
        f"{ADDRESS}&utm_source=mail#top",
        ADDRESS.replace("&", "&amp;"),
        "\r\n> ".join(textwrap.wrap(ADDRESS, 30)),
        "\u200b".join(textwrap.wrap(ADDRESS, 20)),
        f"https://filter.example.org/?url={quote(ADDRESS, safe='')}&data=1",
    ],
)
def test_a_link_survives_mail_and_chat(pasted):
    assert from_link(pasted) == PUZZLES[0]


def test_a_cut_or_a_changed_letter_never_gives_another_puzzle():
    refused = 0
    for place in range(3, len(LINK) - 2):
        other = "b" if LINK[place] == "c" else "c"
        for damaged in (LINK[:place], LINK[:place] + other + LINK[place + 1 :]):
            try:
                # Deflate has more than one way to say the same thing.
                assert from_link(damaged) == PUZZLES[0]
            except OhHellError as error:
                refused += "damaged or cut short" in str(error)
    assert refused > 1.9 * len(LINK)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a link"),
        ("v2x" + LINK[3:], "newer release"),
        ("v1x" + "a" * 3 * 20_000, "too long"),
        (link_to(b" " * (50 * MAX_FILE)), "over 100,000 bytes"),
        (link_to(dump_puzzles(PUZZLES).encode()), "several"),
        (link_to(b'trump = "S"\nhands = ["KX", "2H", "3H"]'), "The link, puzzle 1, hands"),
    ],
    ids=range(6),
)
def test_a_bad_link_is_refused_with_its_cause(text, message):
    with pytest.raises(OhHellError, match=message):
        from_link(text)


@given(any_value | any_text.map("v1x".__add__) | st.binary().map(link_to))
def test_any_text_gives_a_puzzle_or_a_clear_error(text):
    with contextlib.suppress(OhHellError):
        assert isinstance(from_link(text), Puzzle)


@pytest.mark.parametrize(
    ("words", "limit"),
    [(hashlib.shake_128().hexdigest(16_000), "20,000 characters"), ("é" * 60_000, "100,000 bytes")],
    ids=["varied", "repeated"],
)
def test_only_a_whole_link_declines_long_words_and_it_names_the_limit(words, limit):
    puzzle = replace(PUZZLES[0], note=words)
    with pytest.raises(OhHellError, match=f"the limit is {limit}.*Shorten its note"):
        to_link(puzzle)
    assert from_link(fitted_link(puzzle)) == replace(puzzle, note="")
    wordy = from_link(fitted_link(replace(puzzle, title=words)))
    assert (wordy.id, wordy.position) == (puzzle.id, puzzle.position)
    assert from_link(fitted_link(replace(puzzle, id=words))).position == puzzle.position
    assert from_link(fitted_link(PUZZLES[0])) == PUZZLES[0]

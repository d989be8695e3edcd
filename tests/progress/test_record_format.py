from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ohhell_tutor import OhHellError
from ohhell_tutor._progress.record import Attempt, Record
from ohhell_tutor._progress.store.record_files import heading, read_record, write_record
from tests import manual_pages
from tests.attempts import attempt, record_of

SAMPLE = (Path(__file__).parents[1] / "samples" / "record-1.jsonl").read_text("ascii")


def read(text, encoding="utf-8"):
    return read_record(text.encode(encoding), "mine.jsonl")


def test_the_sample_opens_and_is_written_back_the_same():
    record, damage = read(SAMPLE)
    assert (record.profile, len(record.attempts), damage) == ("Zoë", 4, "")
    facts = ("5d1c0b7e92aa4f03", 1798000000.25, "puzzle", "3f9a1c2b7d40", "rated", "missed")
    assert record.attempts[0] == Attempt(*facts, ("KH",), 0, 1250, ("exit-card",), "")
    assert write_record(record) == SAMPLE.replace('"format": 1', '"format": 2')


def test_the_manuals_example_opens():
    record, damage = read(manual_pages.blocks(manual_pages.page("formats.md"), "json")[0])
    assert (record.profile, len(record.attempts), damage) == ("Ana", 1, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n\n", ",\n"])
def test_it_reads_the_same_however_an_editor_saved_it(encoding, end):
    text = SAMPLE.replace("\\u00eb", "ë").rstrip().replace("\n", end)
    assert read(text, encoding) == read(SAMPLE)


@given(st.text(), st.lists(st.text(), max_size=3))
def test_any_text_in_an_attempt_survives(word, words):
    odd = attempt(1, kind=word, mode=word, subject=word, choices=tuple(words), deal=word)
    record = Record("李 Ana", [odd])
    assert read(write_record(record)) == (record, "")


@given(st.integers(0, len(SAMPLE)), st.integers(0, 30), st.binary(max_size=8))
def test_damage_anywhere_costs_only_the_lines_it_touches(start, length, junk):
    data = SAMPLE.encode()
    with suppress(OhHellError):
        record, _ = read_record(data[:start] + junk + data[start + length :], "mine")
        assert len(record.attempts) >= 2


def test_a_long_file_reads_the_same_and_its_damage_is_placed():
    text = write_record(record_of(range(700)))
    assert read(text) == (record_of(range(700)), "")
    rest = record_of({*range(700)} - {450})
    assert read(text.replace('"p450"', "450")) == (rest, "Line 452 could not be read.")


@pytest.mark.parametrize(
    "changes", [{"time": float("nan")}, {"time": -1}, {"rating": "high"}, {"choices": [[]]}]
)
def test_a_line_with_impossible_values_is_named(changes):
    text = write_record(record_of([1])) + write_record(Record("", [attempt(2, **changes)]))
    assert read(text) == (record_of([1]), "Line 4 could not be read.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a progress file"),
        ("[" * 100_000, "not a progress file"),
        ("PK\x03\x04", "zip archive"),
        (SAMPLE.replace('"format": 1', '"format": 3'), "newer release"),
        ('{\n "format": 3,\n "kind": "ohhell-tutor record"\n}', "newer release"),
        (SAMPLE + heading("Ben"), "mixes 'Zoë' with 'Ben'"),
        (SAMPLE.partition("\n")[2], "whose progress"),
    ],
    ids=range(7),
)
def test_other_files_are_refused_by_name(text, message):
    with pytest.raises(OhHellError, match=rf"mine\.jsonl.*{message}"):
        read(text)

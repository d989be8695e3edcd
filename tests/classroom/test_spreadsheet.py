import csv
import io

import pytest

from ohhell_tutor._text.spreadsheet import write_csv

RISKY = ["=1+1", "+1", "-1", "@A1", " =1", "\uff1d1+1", "007", "1e5", "3/5", "May 2", "märz-3"]
PLAIN = ["Zoë", "李雷", "مريم", 'Ana "Ace", Jr', "Ana (2)", "Week 1", "May", ""]


def cells(text, separator=","):
    assert text.encode().startswith(b"\xef\xbb\xbf")
    (row,) = csv.reader(io.StringIO(text[1:], newline=""), delimiter=separator)
    return row


@pytest.mark.parametrize("separator", ",;")
def test_text_stays_text(separator):
    text = write_csv([[*PLAIN, *RISKY, "True", 7]], separator)
    assert cells(text, separator) == [*PLAIN, *(f"'{each}" for each in RISKY), "'True", "7"]
    assert text.endswith(f"{separator}7\r\n")


@pytest.mark.parametrize(("written", "read"), [",;", ";,"])
def test_the_wrong_separator_uncovers_no_formula(written, read):
    found = cells(write_csv([["a", f"b{read}=1+1{read} @c"]], written), read)
    assert found[1:] == ["'=1+1", " '@c\""]

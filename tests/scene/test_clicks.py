import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._scene.clicks import Click, form_values, uploaded_files


def test_a_form_holds_texts_switches_and_lists():
    values = {"hand": "AS", "hook": False, "themes": ["exit"]}
    assert form_values(Click("ask", values)) == values


@pytest.mark.parametrize("value", [None, [], {"a": None}, {"a": {}}, {"a": [1]}])
def test_any_other_form_is_refused(value):
    with pytest.raises(OhHellError, match="form"):
        form_values(Click("ask", value))


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ([], "No file"),
        ([{"base64": ""}], "No file"),
        ([{"name": "big.json", "base64": None}], "big.json is too large"),
        ([{"name": "torn.json", "base64": "é"}], "torn.json did not arrive whole"),
    ],
)
def test_a_bad_upload_says_what_is_wrong(value, words):
    with pytest.raises(OhHellError, match=words):
        uploaded_files(Click("app/open", value), 10**6)

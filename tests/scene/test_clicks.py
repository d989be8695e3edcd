import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._scene.form import Field, Form
from ohhell_tutor._scene.scene import Click, uploaded_files

FORM = Form(
    "",
    (
        Field("hand", ""),
        Field("hook", "", True, type="switch"),
        Field("themes", "", [], type="checks"),
    ),
)


def test_a_form_holds_texts_switches_and_lists():
    values = {"hand": "AS", "hook": False, "themes": ["exit"]}
    assert FORM.filled(Click("ask", values)).values() == values


@pytest.mark.parametrize("value", [None, []])
def test_any_other_form_is_refused(value):
    with pytest.raises(OhHellError, match="form"):
        FORM.filled(Click("ask", value))


@pytest.mark.parametrize("value", [None, {}, [1]])
def test_what_no_field_could_have_sent_is_not_taken(value):
    sent = dict.fromkeys(FORM.values(), value)
    assert FORM.filled(Click("ask", sent)).values() == FORM.values()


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

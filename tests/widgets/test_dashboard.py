import pytest

from ohhell_tutor.widgets import Course, Dashboard
from tests.clicking import clicked

SERVED = "http://localhost/user/a/voila/render/"
LAB = "/user/a/lab/tree/notebooks/"


def links(scene):
    return [tile.get("href") for block in scene["blocks"] for tile in block.get("tiles", [])]


@pytest.mark.parametrize(
    ("address", "folder", "labs"),
    [
        (f"{SERVED}dashboard.ipynb", "notebooks", LAB),
        (f"{SERVED}notebooks/00-start.ipynb", ".", LAB),
        (f"{SERVED}dashboard.ipynb", "elsewhere", None),
        ("http://localhost/", "notebooks", None),
        ("", ".", ""),
        ("", "notebooks", "notebooks/"),
    ],
)
def test_a_notebook_is_linked_only_where_it_can_be_used(
    tmp_path, monkeypatch, address, folder, labs
):
    (tmp_path / folder).mkdir(exist_ok=True)
    (tmp_path / folder / "00-start.ipynb").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VOILA_REQUEST_URL", address)
    tab = clicked(Dashboard().activity, "app/go", {"page": "lessons"}).scene()
    assert tab["blocks"][0]["tiles"][0]["value"] == {"page": "lesson", "lesson": "01"}
    assert links(Course().scene)[0] == (None if labs is None else f"{labs}01-tricks.ipynb")
    *_, last_lab, _glossary, _atlas = links(tab)
    assert last_lab == (None if labs is None else f"{labs}lab-3-bot.ipynb")
    assert ("ohhell-tutor lab" in str(tab)) == (labs is None)

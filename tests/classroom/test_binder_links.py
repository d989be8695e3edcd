from urllib.parse import parse_qs, urlsplit

import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._classroom.assignments import assignment_from_link
from ohhell_tutor._classroom.binder import badge, binder_link, html_badge, read_repository
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from tests.homework import ADDRESS, WEEK

OWN, SHIPPED = WEEK.puzzles
DASHBOARD = "voila/render/dashboard.ipynb"
PASTED = {
    "gh/OWNER/NAME/HEAD": [
        "OWNER/NAME",
        " OWNER/NAME.git\n",
        "github.com/OWNER/NAME",
        "https://github.com/OWNER/NAME/",
        "HTTP://www.GitHub.com/OWNER/NAME.git",
        "<https://github.com/OWNER/NAME>",
        "“https://github.com/OWNER/NAME”.",
        "https://github.com/OWNER/NAME?tab=readme-ov-file#readme",
        "https://github.com/OWNER/NAME/settings",
        "https://me:secret@github.com/OWNER/NAME.git",
        "git@github.com:OWNER/NAME.git",
        "ssh://git@github.com:22/OWNER/NAME.git",
        "git clone https://github.com/OWNER/NAME.git",
        "gh repo clone OWNER/NAME",
    ],
    "gh/7/NAME.js/HEAD": ["git@github.com:7/NAME.js.git", "7/NAME.js"],
    "gh/OWNER/NAME/main": [
        "https://github.com/OWNER/NAME/tree/main",
        "https://github.com/OWNER/NAME/tree/main/notebooks",
        "https://github.com/OWNER/NAME/blob/main/README.md",
        "https://github.com/OWNER/NAME/blob/main/docs/teaching.md#load",
        "https://github.com/OWNER/NAME/blob/main/.gitignore",
        "OWNER/NAME/tree/main",
    ],
    "gh/OWNER/NAME/docs": ["github.com/OWNER/NAME/tree/docs"],
    "gh/OWNER/NAME/v1.0": ["github.com/OWNER/NAME/releases/tag/v1.0"],
    "gh/OWNER/NAME/week/%C3%A9%231": ["github.com/OWNER/NAME/tree/week/%C3%A9%231/binder"],
    "gl/GROUP%2FSUB%2FNAME/HEAD": [
        "gitlab.com/GROUP/SUB/NAME",
        "git@gitlab.com:GROUP/SUB/NAME.git",
    ],
    "gl/GROUP%2FNAME/week%2F1": [
        "https://gitlab.com/GROUP/NAME/-/tree/week/1?ref_type=heads",
        "https://gitlab.com/GROUP/NAME/tree/week/1",
    ],
    "git/https%3A%2F%2Fgit.example%3A8443%2FGROUP%2FNAME.git/main": [
        "https://git.example:8443/GROUP/NAME/-/tree/main",
        "https://git.example:8443/GROUP/NAME/src/branch/main",
    ],
}


def urlpath(link):
    """What Binder takes from a link."""
    query = parse_qs(urlsplit(link).query)
    assert list(query) == ["urlpath"]
    return query["urlpath"][0]


@pytest.mark.parametrize(
    ("typed", "source"), [(typed, source) for source, forms in PASTED.items() for typed in forms]
)
def test_a_repository_is_read_as_it_was_pasted(typed, source):
    assert binder_link(typed).partition("?")[0] == f"https://mybinder.org/v2/{source}"
    assert read_repository(read_repository(typed).address) == read_repository(typed)


def test_a_given_ref_wins_over_the_address():
    assert "/gh/OWNER/NAME/v2?" in binder_link("github.com/OWNER/NAME/tree/main", ref=" v2 ")


@pytest.mark.parametrize(
    ("opens", "path"),
    [
        ({}, DASHBOARD),
        ({"lab": True}, "lab/tree/notebooks/00-start.ipynb"),
        ({"lesson": 5}, f"{DASHBOARD}?page=lesson&lesson=05-bidding-zero"),
        ({"lesson": "08-trumps", "lab": True}, "lab/tree/notebooks/08-trumps.ipynb"),
        ({"lesson": "Lab 2"}, "lab/tree/notebooks/lab-2-solver.ipynb"),
        ({"puzzle": f" {SHIPPED.id.upper()}"}, f"{DASHBOARD}?page=puzzles&puzzle={SHIPPED.id}"),
        (
            {"puzzle": f"http://127.0.0.1/?token=secret&puzzle={SHIPPED.id}&page=puzzles"},
            f"{DASHBOARD}?page=puzzles&puzzle={SHIPPED.id}",
        ),
        (
            {"puzzle": f"http://127.0.0.1/?deal={to_link(OWN)}&token=secret"},
            f"{DASHBOARD}?page=puzzles&deal={to_link(OWN)}",
        ),
        (
            {"assignment": f"http://127.0.0.1/?assignment={ADDRESS['assignment']}&token=secret"},
            f"{DASHBOARD}?page=assignment&assignment={ADDRESS['assignment']}",
        ),
    ],
)
def test_the_whole_query_survives_binders_one_decoding(opens, path):
    assert urlpath(binder_link("OWNER/NAME", **opens)) == path


def test_a_binder_link_can_be_pasted_where_an_assignment_is_asked_for():
    assert assignment_from_link(binder_link("OWNER/NAME", assignment=WEEK)) == WEEK


@pytest.mark.parametrize(
    ("typed", "options", "cause"),
    [
        (" ", {}, "Give the address"),
        ("NAME", {}, "not the address of a repository"),
        ("https://me:secret@github.com/OWNER", {}, "not the address of a repository"),
        ("/home/me/NAME", {}, "not the address of a repository"),
        ("../NAME", {}, "not the address of a repository"),
        ("OWNER/MY NAME", {}, "not the address of a repository"),
        ('OWNER/"><b>', {}, "not the address of a repository"),
        ("https://OWNER.github.io/NAME", {}, "Binder needs the repository"),
        ("https://mybinder.org/v2/gh/OWNER/NAME/HEAD", {}, "Binder needs the repository"),
        ("OWNER/NAME", {"ref": "my branch"}, "not the name of a branch"),
        ("OWNER/NAME", {"ref": "../x"}, "not the name of a branch"),
        ("OWNER/NAME", {"lesson": 31}, "no lesson"),
        ("OWNER/NAME", {"puzzle": "nope"}, "no puzzle"),
        ("OWNER/NAME", {"assignment": ADDRESS["assignment"][:40]}, "Copy the whole"),
        ("OWNER/NAME", {"assignment": WEEK, "lesson": 1}, "one thing"),
        ("OWNER/NAME", {"assignment": WEEK, "lab": True}, "Only lessons"),
    ],
)
def test_a_link_that_cannot_work_is_refused(typed, options, cause):
    with pytest.raises(OhHellError, match=cause) as caught:
        binder_link(typed, **options)
    assert "secret" not in str(caught.value)


def test_a_branchs_name_cannot_break_out_of_a_badge():
    link = binder_link("OWNER/NAME", ref='a)"<b>')
    assert "/a%29%22%3Cb%3E?" in link
    assert badge(link) == f"[![Open in Binder](https://mybinder.org/badge_logo.svg)]({link})"
    assert html_badge(link).startswith(f'<a href="{link}"><img src="https://mybinder.org/badge')

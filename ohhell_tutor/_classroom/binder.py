"""Links that start a teacher's own copy of the tutor on mybinder.org, and their badge."""

import html
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from .._engine.errors import OhHellError, quoted
from .._puzzles import library
from .._puzzles.formats.puzzle_links import LINK, from_link, to_link
from .assignments import Assignment, assignment_from_link, assignment_link, make_assignment

MAX_LINK = 8_000
"""In characters. Web servers commonly refuse a longer address."""
_BINDER = "https://mybinder.org"
_BADGE = f"{_BINDER}/badge_logo.svg"
_BADGE_TEXT = "Open in Binder"
_DASHBOARD = "voila/render/dashboard.ipynb"
GITHUB, GITLAB = "github.com", "gitlab.com"
DEFAULT_REF = "HEAD"
_MAX_LETTERS = 2_000
_WRAPPING = "<>()\"'`“”\u2018\u2019\u200b\ufeff "
_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?|ssh|git)://)?(?:[^/@]+@)?"
    r"(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)+)(?P<path>[:/].*)",
    re.IGNORECASE,
)
_NAME = re.compile(r"(?!\.+\Z)[\w.~-]+", re.ASCII)
_NOT_IN_A_REF = re.compile(r"[\s\x00-\x1f\x7f~^:?*\[\\]|\.\.|//|\A[./-]|[./]\Z")
# In ".../tree/week/1/notebooks", only knowing the tutor's files tells where the branch's name ends.
_OUR_FILE = re.compile(
    r"/(?:\.ci|\.github|benchmarks|binder|docs|hub|notebooks|ohhell_tutor|puzzles|scripts|tests)"
    r"(?:/.*)?\Z|/(?:LICENSE|\.gitignore|[^/]+\.(?:md|toml|py|in))\Z"
)
_HOW = "Open your copy on GitHub or GitLab, and paste what is in the browser's address bar."


@dataclass(frozen=True, slots=True)
class Repository:
    """A public Git repository, at one branch, tag or commit."""

    host: str
    path: str
    ref: str = DEFAULT_REF

    @property
    def address(self) -> str:
        """A tidy address that reads back as this repository."""
        tree = "/tree/" if self.host == GITHUB else "/-/tree/"
        page = "" if self.ref == DEFAULT_REF else tree + quote(self.ref)
        return f"https://{self.host}/{self.path}{page}"

    def __str__(self) -> str:
        at = "its default branch" if self.ref == DEFAULT_REF else self.ref
        return f"{self.host}/{self.path}, at {at}"


def read_repository(text: str, ref: str = DEFAULT_REF) -> Repository:
    """Read an address in any form that its site offers to copy, or GitHub's "owner/name".

    A `ref` wins over a branch in the address. A user name or a password in it is left behind.

    >>> print(read_repository("https://github.com/OWNER/NAME/tree/week/1/notebooks"))
    github.com/OWNER/NAME, at week/1
    """
    typed = text.strip().lstrip(_WRAPPING).rstrip(f"{_WRAPPING}.,;")
    typed = re.sub(r"\A(?:git|gh repo) clone\s+|[?#].*", "", typed)
    if not typed or len(typed) > _MAX_LETTERS:
        raise OhHellError(f"Give the address of your repository. {_HOW}")
    host, path = _host_and_path(typed)
    if re.search(r"(?:\A|\.)(?:mybinder\.org|github\.io|gitlab\.io)\Z", host):
        raise OhHellError(f"{host} is a web site, and Binder needs the repository. {_HOW}")
    names, page = _split(host, unquote(path).strip("/"))
    if len(names) < (2 if host in (GITHUB, GITLAB) else 1) or not all(map(_NAME.fullmatch, names)):
        seen = re.sub(r"[^/]*@", "", typed)
        raise OhHellError(f"{quoted(seen, 80)} is not the address of a repository. {_HOW}")
    if (ref := ref.strip() or DEFAULT_REF) == DEFAULT_REF:
        ref = _ref_in(page)
    if _NOT_IN_A_REF.search(ref) or not ref.isprintable():
        raise OhHellError(f"{quoted(ref)} is not the name of a branch, a tag or a commit.")
    return Repository(host, "/".join(names), ref)


def binder_link(repository: str, *, ref: str = DEFAULT_REF, **opens: Any) -> str:
    """The address to give a class. The other arguments are those of `place`.

    >>> binder_link("OWNER/NAME", lab=True)
    'https://mybinder.org/v2/gh/OWNER/NAME/HEAD?urlpath=lab%2Ftree%2Fnotebooks%2F00-start.ipynb'
    """
    source = _source(read_repository(repository, ref))
    # Binder decodes `urlpath` once. A bare "&" in it would start a parameter of Binder's own.
    link = f"{_BINDER}/v2/{source}?urlpath={quote(place(**opens), safe='')}"
    if len(link) > MAX_LINK:
        raise OhHellError(
            f"This is too long for a Binder link: the limit is {MAX_LINK:,} characters, "
            f"and it needs {len(link):,}. Shorten the puzzle's note."
        )
    return link


def place(
    *,
    lesson: str | int | None = None,
    puzzle: str | None = None,
    assignment: Assignment | str | None = None,
    lab: bool = False,
) -> str:
    """Where something is on a learner's server, whether Binder or JupyterHub started it.

    A lesson is a number or a name, a puzzle is a library id or a link, and an assignment may be
    a link. With none of them, it is the home page, or with `lab` the first page in JupyterLab.
    """
    if sum(each is not None for each in (lesson, puzzle, assignment)) > 1:
        raise OhHellError("A link opens one thing. For several, put them in an assignment.")
    if lab and (puzzle is not None or assignment is not None):
        raise OhHellError("Only lessons open in JupyterLab. The rest open on the dashboard.")
    if puzzle is not None:
        return f"{_DASHBOARD}?page=puzzles&{_puzzle_query(puzzle)}"
    if assignment is not None:
        whole = assignment_from_link(assignment) if isinstance(assignment, str) else assignment
        return f"{_DASHBOARD}?page=assignment&assignment={assignment_link(whole)}"
    if lesson is None and not lab:
        return _DASHBOARD
    name = "00-start" if lesson is None else make_assignment("Lesson", [str(lesson)]).lessons[0]
    if lab or name.startswith("lab-"):
        return f"lab/tree/notebooks/{name}.ipynb"
    return f"{_DASHBOARD}?page=lesson&lesson={quote(name)}"


def badge(link: str) -> str:
    """Binder's button, in Markdown."""
    return f"[![{_BADGE_TEXT}]({_BADGE})]({link})"


def html_badge(link: str) -> str:
    """Binder's button, in HTML."""
    return f'<a href="{html.escape(link)}"><img src="{_BADGE}" alt="{_BADGE_TEXT}"></a>'


def _source(repository: Repository) -> str:
    host, path, ref = repository.host, repository.path, quote(repository.ref, safe="")
    if host == GITHUB:
        return f"gh/{path}/{quote(repository.ref)}"
    if host == GITLAB:
        return f"gl/{quote(path, safe='')}/{ref}"
    return f"git/{quote(f'https://{host}/{path}.git', safe='')}/{ref}"


def _puzzle_query(text: str) -> str:
    if LINK.search(text):
        return f"deal={to_link(from_link(text))}"
    found = re.search(r"\bpuzzle=([\w-]+)", text)
    return f"puzzle={library.find((found[1] if found else text).strip().lower()).id}"


def _host_and_path(typed: str) -> tuple[str, str]:
    if not (found := _ADDRESS.fullmatch(typed)):
        return GITHUB, typed if re.fullmatch(r"[^/]+/[^/]+(?:/|/(?:tree|blob)/.+)?", typed) else ""
    host, path = found["host"].lower().removeprefix("www."), found["path"]
    # In "git@host:7/name", the number is an owner.
    if found["scheme"] and (port := re.match(r":[0-9]+", path)):
        host += port[0] if found["scheme"].lower().startswith("http") else ""
        path = path[port.end() :]
    return host, path.lstrip(":")


def _split(host: str, path: str) -> tuple[list[str], str]:
    """The parts of the repository's name, and the page of it that was open."""
    if host == GITHUB:
        names, page = path.split("/")[:2], "/".join(path.split("/")[2:])
    else:  # GitLab nests groups to any depth. Older addresses lack its "/-/".
        mark = "/-/" if "/-/" in path else r"/(?=(?:tree|blob|src/(?:branch|tag|commit))/)"
        name, page, *_ = (*re.split(mark, path, maxsplit=1), "")
        names = name.split("/")
    return [*names[:-1], names[-1].removesuffix(".git")], page


def _ref_in(page: str) -> str:
    found = re.match(r"(?:tree|blob|commits?|releases/tag|tags|src/(?:branch|tag|commit))/", page)
    return _OUR_FILE.sub("", page[found.end() :]) if found else DEFAULT_REF

"""Pack all the Python that the browser runs, with the lessons and puzzles, as one zip file."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

from ..._shipped import PACKAGE, notebooks_folder, puzzles_folder
from ..._web.site.worker_host import CONFIGURATION

_LIBRARIES = (
    *("attrs", "cattrs", "typing_extensions"),
    *("charset_normalizer", "jinja2", "markupsafe", "mistune"),
)
_FOR_OTHER_HOSTS = ("_cli", "_server", "widgets", "_content")
_ENDINGS = (".py", ".json", ".toml", ".ipynb", ".j2")


def archive(configured: Mapping[str, str], own: Mapping[str, bytes]) -> bytes:
    """`own` has a teacher's files by path. The same contents always give the same bytes."""
    files = {name: path.read_bytes() for name, path in _sources()}
    files |= {**own, CONFIGURATION: json.dumps(configured).encode()}
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name in sorted(files):
            zipped.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _sources() -> Iterator[tuple[str, Path]]:
    for name, path in _below(PACKAGE, PACKAGE.name):
        if name.split("/")[1] not in _FOR_OTHER_HOSTS:
            yield name, path
    yield from _below(notebooks_folder(), f"{PACKAGE.name}/_content/notebooks")
    yield from _below(puzzles_folder(), f"{PACKAGE.name}/_content/puzzles")
    for library in _LIBRARIES:
        for file in distribution(library).files or ():
            if file.name.startswith("LICENSE"):
                yield f"{library}/{file.name}", Path(file.locate())
            elif file.suffix == ".py" and ".." not in file.parts:
                yield file.as_posix(), Path(file.locate())


def _below(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob("*"):
        inner = path.relative_to(folder)
        if path.suffix in _ENDINGS and not any(part.startswith(".") for part in inner.parts):
            yield f"{prefix}/{inner.as_posix()}", path

"""The large libraries that the site's first page does without: numpy, and the typesetter."""

import py_compile
import sys
from collections.abc import Callable, Iterator
from importlib import import_module, invalidate_caches
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from .._shipped import PACKAGE

ROOT = "/tutor"
"""Where the worker unpacks the site's zip files."""
TYPESETTERS = ("justhtml", "latex2mathml")
"""A lesson needs these if it has HTML or a formula."""
_LIBRARY_OF = {"numpy": "coach"} | dict.fromkeys(TYPESETTERS, "typesetter")
_UNUSED = {"tests", "f2py", ".h", ".pyi", ".a"}
"""Folders and endings that would only fill the memory."""
_IMPORTED = ("", "_core", "_typing", "_utils", "lib", "linalg", "ma", "matrixlib")
"""The folders of numpy that the coach comes to import."""


class DownloadFailed(BaseException):
    """No handler may take this for a fault of the lesson or the round that it was reading."""


class Libraries:
    """The first of Python's finders. It finds nothing, but unpacks a library for the others.

    `read` gives a library's bytes, as JavaScript holds them, or a sentence on why it cannot.
    """

    def __init__(self, read: Callable[[str], Any]) -> None:
        self._unpacking: dict[str, Iterator[None]] = {}
        self._read = read

    def find_spec(self, name: str, *_: object) -> None:
        if name in _LIBRARY_OF:
            list(self._unpacked(_LIBRARY_OF[name]))

    def starting_coach(self) -> Iterator[object]:
        """Do in short steps what a game's first move would wait for. A click may overtake them."""
        from ctypes import CDLL

        yield from self._unpacked("coach")
        numpy = Path(ROOT, "numpy")
        for file in (file for name in _IMPORTED for file in sorted((numpy / name).glob("*.py"))):
            if _module(file) not in sys.modules:
                yield py_compile.compile(str(file))
        for pattern in ("_core/_multiarray_umath*.so", "linalg/_umath*.so", "random/*.so"):
            yield from (CDLL(str(file)) for file in sorted(numpy.glob(pattern)))
        yield from map(import_module, ("platform", "numpy", "numpy.random", "numpy.ma"))
        for folder in ("_coach/estimate", "_activities/game"):
            yield from (
                import_module(_module(file)) for file in (PACKAGE / folder).glob("[!_]*.py")
            )

    def _unpacked(self, library: str) -> Iterator[None]:
        """What is left of that work."""
        if library not in self._unpacking:
            if isinstance(archive := self._read(library), str):
                raise DownloadFailed(archive)
            self._unpacking[library] = _unpacking(archive.to_bytes())
        return self._unpacking[library]


def _module(file: Path) -> str:
    return ".".join(file.relative_to(ROOT).with_suffix("").parts)


def _unpacking(archive: bytes) -> Iterator[None]:
    with ZipFile(BytesIO(archive)) as zipped:
        for name in zipped.namelist():
            if _UNUSED.isdisjoint((*name.split("/"), Path(name).suffix)):
                zipped.extract(name, ROOT)
                yield
    invalidate_caches()

"""Pyodide and numpy: on their own CDN, or in a folder whose files the site then carries."""

import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from ..._engine.errors import OhHellError
from ..._puzzles.formats.text_files import shown

VERSION = "314.0.8"
FOLDER = f"pyodide-{VERSION}"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
CORE = {
    "pyodide.mjs": 17_758,
    "pyodide.asm.mjs": 1_250_259,
    "pyodide.asm.wasm": 9_597_892,
    "python_stdlib.zip": 2_545_550,
    "pyodide-lock.json": 119_077,
}
"""What starts Python, with each file's size for the progress bar and to notice one cut short."""

_PYTHON, _PLATFORM, _NUMPY = "3.14", "2026_0_wasm32", "2.6.0"
_CDN_NUMPY = f"numpy-2.4.6-cp314-cp314-pyemscripten_{_PLATFORM}.whl"
_HOW = f"""To get the right files, run these in an empty folder, and give that to --runtime:
  npm pack pyodide@{VERSION} ; tar xzf pyodide-{VERSION}.tgz --strip-components=1 ;
  pip download --only-binary :all: --platform pyemscripten_{_PLATFORM} \
--python-version {_PYTHON} numpy=={_NUMPY}"""


@dataclass(frozen=True, slots=True)
class Runtime:
    """Where the page finds Python."""

    base: str = CDN
    numpy: str = _CDN_NUMPY
    numpy_size: int = 3_000_000
    """For the CDN's, a guess that only moves the progress bar."""
    files: dict[str, Path] = field(default_factory=dict)
    """What the site must carry, by name."""


def runtime_in(folder: Path) -> Runtime:
    """Check a folder that holds npm's `pyodide` files and a numpy wheel."""

    def refusal(cause: str) -> OhHellError:
        return OhHellError(f"{shown(folder)}: {cause} {_HOW}")

    if missing := [name for name in CORE if not (folder / name).is_file()]:
        raise refusal(f"There is no {missing[0]} here.")
    if f'"{VERSION}"'.encode() not in (folder / "pyodide.mjs").read_bytes():
        raise refusal(f"This is {_version_in(folder)}, and the tutor needs Pyodide {VERSION}.")
    for name, size in CORE.items():
        if (folder / name).stat().st_size != size:
            raise refusal(f"{name} is cut short, or is not from Pyodide {VERSION}.")
    wheels = sorted(folder.glob("numpy-*.whl"))
    fitting = [each for each in wheels if "-cp314-" in each.name and _PLATFORM in each.name]
    if not fitting:
        raise refusal(
            f"{shown(wheels[0].name)} is for another platform."
            if wheels
            else "There is no numpy wheel here."
        )
    numpy = max(fitting, key=lambda each: (each.name.startswith(f"numpy-{_NUMPY}-"), each))
    if not zipfile.is_zipfile(numpy):
        raise refusal(f"{shown(numpy.name)} is cut short.")
    files = {name: folder / name for name in (*CORE, numpy.name)}
    return Runtime(f"{FOLDER}/", numpy.name, numpy.stat().st_size, files)


def _version_in(folder: Path) -> str:
    try:
        version = json.loads((folder / "package.json").read_bytes())["version"]
    except (OSError, ValueError, LookupError, TypeError):
        version = VERSION
    return "another version" if version == VERSION else f"version {shown(version)}"

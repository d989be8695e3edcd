"""Write the tutor as static files, which run it in the browser on Pyodide.

Every address in them is relative, so any web server's folder will do.
"""

import html
import json
import re
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path

from .._configuration import configuration
from .._engine.errors import OhHellError
from .._pages.lesson.page import preview_of
from .._pages.lessons import Shelf
from .._pages.router import Router, Setting
from .._progress.course import ATLAS, GLOSSARY, lessons
from .._progress.store.store import Store
from .._puzzles.formats.puzzle_files import dump_puzzles
from .._puzzles.formats.text_files import shown
from .._scene.activity import clicked
from .._scene.scene import Click, Scene, Signal
from .._shipped import PACKAGE, notebooks_folder, puzzles_folder
from .._text.words import game_name, tutor_name
from .._web import bundle
from .._web.worker_host import CONFIGURATION
from .._web.worker_libraries import ROOT, TYPESETTERS
from .lesson_copies import shipped_files

_TEMPLATES = bundle.FOLDER / "site"
_MARK = '<meta name="generator" content="ohhell-tutor">'
_ICONS = ("icon-192.png", "icon-512.png")

VERSION = "314.0.8"
_CARRIED = f"pyodide-{VERSION}"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
CORE = {
    "pyodide.mjs": 17_758,
    "pyodide.asm.mjs": 1_250_259,
    "pyodide.asm.wasm": 9_597_892,
    "python_stdlib.zip": 2_545_550,
    "pyodide-lock.json": 119_077,
}
"""What starts Python, with each file's size for the progress bar and to notice one cut short."""
BYTECODE = _TEMPLATES / f"bytecode-{VERSION}.bin"
"""A zip file of the standard library's, which `scripts/build_bytecode.py` writes."""

_PYTHON, _PLATFORM, _NUMPY = "3.14", "2026_0_wasm32", "2.6.0"
_CDN_NUMPY = {f"numpy-2.4.6-cp314-cp314-pyemscripten_{_PLATFORM}.whl": 3_000_000}
"""Its size is a guess, which only moves the progress bar."""
_HOW = f"""To get the right files, run these in an empty folder, and give that to --runtime:
  npm pack pyodide@{VERSION} ; tar xzf pyodide-{VERSION}.tgz --strip-components=1 ;
  pip download --only-binary :all: --platform pyemscripten_{_PLATFORM} \
--python-version {_PYTHON} numpy=={_NUMPY}"""

_LIBRARIES = (
    *("attrs", "cattrs", "typing_extensions"),
    *("charset_normalizer", "jinja2", "markupsafe", "mistune"),
)
_LIBRARY_FILES = ("*.py", "latex2mathml/*.txt", "latex2mathml-*/METADATA")
_FOR_OTHER_HOSTS = ("_cli", "_server", "widgets", "_content")
_ENDINGS = (".py", ".json", ".toml", ".ipynb", ".j2", ".bin", ".wasm")


def write_site(folder: Path, runtime: Mapping[str, Path]) -> None:
    """Write or replace a site, which carries any runtime given. Other files are left alone."""
    index = folder / "index.html"
    if folder.is_file():
        raise OhHellError(f"{shown(folder)} is a file. Name a folder for the site.")
    if index.exists() and _MARK.encode() not in index.read_bytes():
        raise OhHellError(
            f"{shown(folder)} holds another site's index.html. Choose an empty folder."
        )
    setting = Setting.served(configuration().puzzles or None, Shelf(), Store())
    files = {
        "tutor.zip": _archive(setting),
        "bytecode.zip": BYTECODE.read_bytes(),
        "typesetter.zip": _zipped(dict(_library_files(TYPESETTERS))),
        "tutor.js": bundle.script("site/site.js").encode(),
        "tutor.css": bundle.styles().encode(),
        "worker.js": bundle.script("site/worker.js").encode(),
        "previews.json": json.dumps(_previews(setting), ensure_ascii=False).encode(),
        "manifest.json": json.dumps(_manifest()).encode(),
        **{name: (_TEMPLATES / name).read_bytes() for name in _ICONS},
    }
    templates = ((_TEMPLATES / name).read_bytes() for name in ("index.html", "offline.js"))
    base = f"{_CARRIED}/" if runtime else CDN
    parts = {name: path.stat().st_size for name, path in runtime.items()} or CORE | _CDN_NUMPY
    *core, numpy = (base + name for name in parts)
    build = sha256(b"".join((*files.values(), *templates, numpy.encode()))).hexdigest()[:12]
    # A build's addresses are its own, so no cache can mix two builds.
    sizes = {f"{name}?{build}": len(data) for name, data in {"./": b"", **files}.items()}
    config = {
        "build": build,
        "runtime": base,
        "later": {"coach": numpy, "typesetter": f"typesetter.zip?{build}"},
        "start": [*core, f"bytecode.zip?{build}", f"tutor.zip?{build}"],
        "sizes": sizes | {base + name: size for name, size in parts.items()},
    }
    files["offline.js"] = _filled("offline.js", {"build": build})
    page = {
        "mark": _MARK,
        "build": build,
        "name": html.escape(tutor_name()),
        "config": html.escape(json.dumps(config)),
    }

    folder.mkdir(parents=True, exist_ok=True)
    carried = folder / _CARRIED
    if carried.is_dir() and not any(path.parent.samefile(carried) for path in runtime.values()):
        shutil.rmtree(carried)
    for name, path in runtime.items():
        if not (carried / name).exists():
            carried.mkdir(exist_ok=True)
            shutil.copyfile(path, carried / name)
    for name, data in {**files, "index.html": _filled("index.html", page)}.items():
        (folder / name).write_bytes(data)


def _filled(name: str, values: Mapping[str, str]) -> bytes:
    """A template's blanks are marked by two dollars, since JavaScript has its own use for one."""
    template = (_TEMPLATES / name).read_text("utf-8")
    return re.sub(r"\$\$(\w+)", lambda blank: values[blank[1]], template).encode()


def _previews(setting: Setting) -> dict[str, Scene]:
    """What a newcomer would see, to show while Python starts. A key is "PAGE" or "lesson/KEY"."""
    app = Router.start(setting)
    scenes = {
        page: clicked(app, Click(Signal.GO, {"page": page})).state.scene()
        for page in ("home", "lessons")
    }
    nav = [{**tab, "pressed": False} for tab in scenes["home"]["nav"]]
    for lesson in (*lessons(), GLOSSARY, ATLAS):
        scene = preview_of(lesson)
        scenes[f"lesson/{lesson.key}"] = {**scene, "nav": nav}  # type: ignore[typeddict-item]
    return scenes | ({"": scenes["home"]} if app.current == "home" else {})


def _manifest() -> dict[str, object]:
    icons = [
        {"src": name, "sizes": f"{name[5:8]}x{name[5:8]}", "type": "image/png"} for name in _ICONS
    ]
    looks = {"display": "standalone", "theme_color": "#14573d", "background_color": "#0d3b2a"}
    return {"name": tutor_name(), "start_url": ".", "scope": ".", "icons": icons, **looks}


def runtime_in(folder: Path) -> dict[str, Path]:
    """npm's `pyodide` files in a folder, and last its numpy wheel, all checked and by name."""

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
    return {name: folder / name for name in (*CORE, numpy.name)}


def _version_in(folder: Path) -> str:
    try:
        version = json.loads((folder / "package.json").read_bytes())["version"]
    except (OSError, ValueError, LookupError, TypeError):
        version = VERSION
    return "another version" if version == VERSION else f"version {shown(version)}"


def _archive(setting: Setting) -> bytes:
    """All that Python reads in the browser. The same contents always give the same bytes."""
    files = {name: path.read_bytes() for name, path in _sources()}
    files |= _library_files(_LIBRARIES)
    configured = {"name": game_name(), "assignment": configuration().assignment}
    if setting.puzzles is not None:
        files["puzzles.toml"] = dump_puzzles(setting.puzzles).encode()
        configured["puzzles"] = f"{ROOT}/puzzles.toml"
    if own := configuration().lessons:
        files |= _library_files(("cloudpickle",))  # It unpacks the functions given to widgets.
        for file in shipped_files(Path(own)):
            files[f"own-lessons/{file.as_posix()}"] = (own / file).read_bytes()
        configured["lessons"] = f"{ROOT}/own-lessons"
    files[CONFIGURATION] = json.dumps(configured).encode()
    return _zipped(files)


def _zipped(files: Mapping[str, bytes]) -> bytes:
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name in sorted(files):
            zipped.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _sources() -> Iterator[tuple[str, Path]]:
    for folder in (PACKAGE, notebooks_folder(), puzzles_folder()):
        place = Path(PACKAGE.name, "" if folder == PACKAGE else f"_content/{folder.name}")
        for file in shipped_files(folder):
            is_wanted = file.suffix in _ENDINGS and folder / file != BYTECODE
            if is_wanted and file.parts[0] not in _FOR_OTHER_HOSTS:
                yield (place / file).as_posix(), folder / file


def _library_files(libraries: tuple[str, ...]) -> Iterator[tuple[str, bytes]]:
    for library in libraries:
        for part in distribution(library).files or ():
            if part.name.startswith("LICENSE"):
                yield f"{library}/{part.name}", part.read_binary()
            elif ".." not in part.parts and any(map(part.match, _LIBRARY_FILES)):
                yield part.as_posix(), part.read_binary()

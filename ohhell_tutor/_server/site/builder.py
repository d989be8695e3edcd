"""Write the site's files. Every address in them is relative, so any web server's folder will do."""

import html
import json
import shutil
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from string import Template

from ..._engine.errors import OhHellError
from ..._pages.lesson.page import preview_of
from ..._pages.router import Router, Setting
from ..._progress.course import GLOSSARY, lessons
from ..._puzzles.formats.text_files import shown
from ..._scene.activity import clicked
from ..._scene.clicks import Click, Signal
from ..._scene.scene import Scene
from ..._text.game_name import tutor_name
from ..._web import bundle
from .runtime import CORE, FOLDER, Runtime

_TEMPLATES = bundle.FOLDER / "site"
_MARK = '<meta name="generator" content="ohhell-tutor">'
_ICONS = ("icon-192.png", "icon-512.png")


def write_site(folder: Path, setting: Setting, python: bytes, runtime: Runtime) -> None:
    """Write a new site, or replace an earlier one. Any other file in the folder is left alone."""
    index = folder / "index.html"
    if folder.is_file():
        raise OhHellError(f"{shown(folder)} is a file. Name a folder for the site.")
    if index.exists() and _MARK.encode() not in index.read_bytes():
        raise OhHellError(
            f"{shown(folder)} holds another site's index.html. Choose an empty folder."
        )
    files = {
        "tutor.zip": python,
        "tutor.js": bundle.script("site/site.js").encode(),
        "tutor.css": bundle.styles().encode(),
        "worker.js": bundle.script("site/worker.js").encode(),
        "previews.json": json.dumps(_previews(setting), ensure_ascii=False).encode(),
        "manifest.json": json.dumps(_manifest()).encode(),
        **{name: (_TEMPLATES / name).read_bytes() for name in _ICONS},
    }
    templates = ((_TEMPLATES / name).read_bytes() for name in ("index.html", "offline.js"))
    numpy = runtime.base + runtime.numpy
    build = sha256(b"".join((*files.values(), *templates, numpy.encode()))).hexdigest()[:12]
    # A build's addresses are its own, so no cache can mix two builds.
    sizes = {f"{name}?{build}": len(data) for name, data in {"./": b"", **files}.items()}
    core = {runtime.base + name: size for name, size in CORE.items()}
    config = {
        "build": build,
        "runtime": runtime.base,
        "numpy": numpy,
        "start": [f"tutor.zip?{build}", *core],
        "sizes": {**sizes, **core, numpy: runtime.numpy_size},
    }
    files["offline.js"] = _filled("offline.js", {"build": build})
    page = {
        "mark": _MARK,
        "build": build,
        "name": html.escape(tutor_name()),
        "config": html.escape(json.dumps(config)),
    }

    folder.mkdir(parents=True, exist_ok=True)
    carried = folder / FOLDER
    if carried.is_dir() and not any(
        path.parent.samefile(carried) for path in runtime.files.values()
    ):
        shutil.rmtree(carried)
    for name, path in runtime.files.items():
        if not (carried / name).exists():
            carried.mkdir(exist_ok=True)
            shutil.copyfile(path, carried / name)
    for name, data in {**files, "index.html": _filled("index.html", page)}.items():
        (folder / name).write_bytes(data)


def _filled(name: str, values: Mapping[str, str]) -> bytes:
    return _Blanks((_TEMPLATES / name).read_text("utf-8")).substitute(values).encode()


class _Blanks(Template):
    delimiter = "$$"  # JavaScript has its own use for one.


def _previews(setting: Setting) -> dict[str, Scene]:
    """What a newcomer would see, to show while Python starts. A key is "PAGE" or "lesson/KEY"."""
    app = Router.start(setting)
    scenes = {
        page: clicked(app, Click(Signal.GO, {"page": page})).state.scene()
        for page in ("home", "lessons")
    }
    nav = [{**tab, "pressed": False} for tab in scenes["home"]["nav"]]
    for lesson in (*lessons(), GLOSSARY):
        scene = preview_of(lesson)
        scenes[f"lesson/{lesson.key}"] = {**scene, "nav": nav}  # type: ignore[typeddict-item]
    return scenes | ({"": scenes["home"]} if app.current == "home" else {})


def _manifest() -> dict[str, object]:
    icons = [
        {"src": name, "sizes": f"{name[5:8]}x{name[5:8]}", "type": "image/png"} for name in _ICONS
    ]
    looks = {"display": "standalone", "theme_color": "#14573d", "background_color": "#0d3b2a"}
    return {"name": tutor_name(), "start_url": ".", "scope": ".", "icons": icons, **looks}

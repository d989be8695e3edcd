"""The public interface as named facts, which tests/samples/interface.txt pins.

`python -m tests.release.interface` adds new facts to that file. It refuses to drop or change one
without `--force`, which is for what has never been released.
"""

import argparse
import contextlib
import inspect
import io
import json
import re
import sys
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from typing import get_args

import ohhell_tutor as oh
from ohhell_tutor import _cli
from ohhell_tutor._activities.lesson.exercise import KINDS as DRILLS
from ohhell_tutor._coach.bots import LEVELS as BOT_LEVELS
from ohhell_tutor._coach.proof.contest import Failure
from ohhell_tutor._coach.themes import ALL_THEMES
from ohhell_tutor._engine.rules import CHOICES, PRESETS
from ohhell_tutor._pages.puzzles.sources import SOURCES
from ohhell_tutor._pages.router import PAGES
from ohhell_tutor._progress.course import lessons
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats import puzzle_files
from ohhell_tutor._shipped import notebooks_folder
from tests.release.manual import EXPORTS, find, parameters, promised

PACKAGE = Path(oh.__file__).parent
SAMPLES = Path(__file__).parents[1] / "samples"
PINNED = SAMPLES / "interface.txt"
EXTEND = "python -m tests.release.interface"
_HEADING = f"# What every later release must keep. To add to it, run: {EXTEND}\n"
_GROWING = (PINNED.name, "library-ids.txt")


def present():
    """Every fact as it is now: a name, and a detail that may be empty."""
    return dict(sorted([*_python(), *_commands(), *_json_keys(), *_words(), *_samples()]))


def pinned():
    lines = PINNED.read_text("utf-8").splitlines()[1:]
    return {name: detail for name, _, detail in (line.partition(": ") for line in lines)}


def breaks(old, new):
    """One line for each fact that has gone or changed."""
    return [
        f"changed {name}: was [{was}], now [{new[name]}]" if name in new else f"removed {name}"
        for name, was in old.items()
        if new.get(name) != was
    ]


def variables():
    sources = (file for pattern in ("*.py", "*.ipynb") for file in PACKAGE.rglob(pattern))
    return set(re.findall(r"OHHELL_TUTOR_\w+", " ".join(f.read_text("utf-8") for f in sources)))


def call_facts(name, function):
    """A new optional argument only adds a fact. A new required one changes the first."""
    taken = parameters(function)
    needed = [p.name for p in taken if p.default is p.empty and p.kind is not p.VAR_KEYWORD]
    yield f"{name}()", f"needs {', '.join(needed) or 'nothing'}"
    for place, each in enumerate(taken, start=1):
        where = f" {place}" if each.kind < each.VAR_POSITIONAL else ""
        default = "" if each.default is each.empty else f", default {each.default!r}"
        yield f"{name}({each.name})", f"{each.kind.description}{where}{default}"


def option_facts(command, parser):
    actions = [each for each in parser._actions if each.dest != "help"]
    # Pythons disagree on whether an argument that takes any number of values is required.
    required = [each for each in actions if each.required and each.nargs != "*"]
    needed = [(each.option_strings or [each.metavar])[0] for each in required]
    for group in parser._mutually_exclusive_groups:
        if group.required:
            needed.append(" or ".join(each.option_strings[0] for each in group._group_actions))
    yield command, f"needs {', '.join(needed) or 'nothing'}"
    positional = [each for each in actions if not each.option_strings]
    for each in actions:
        takes = {None: "one value", 0: "no value", "?": "at most one value"}
        detail = takes.get(each.nargs, f"values {each.nargs}")
        if each.default and each.default is not argparse.SUPPRESS:
            detail += f", default {each.default}"
        for name in each.option_strings or [f"argument {positional.index(each) + 1}"]:
            yield f"{command} {name}", detail
            yield from ((f"{command} {name} {choice}", "") for choice in each.choices or ())


def _python():
    documented = promised()
    for path in {*EXPORTS, *documented}:
        if (thing := find(path)) is None:
            continue
        module = "oh" if path.partition(".")[0] in oh.__all__ else "oh.widgets"
        name = f"python {module}.{path}"
        if inspect.isclass(thing):
            bases = [b.__name__ for b in (oh.OhHellError, ValueError) if b in thing.__mro__[1:]]
            yield name, " < ".join(["class", *bases])
        else:
            yield name, "function" if callable(thing) else "attribute"
        if callable(thing) and documented.get(path):
            yield from call_facts(name, thing)


def _commands():
    parser = _cli._parser()
    for action in parser._actions:
        yield from ((f"command {flag}", "") for flag in action.option_strings)
        for name, command in (action.choices or {}).items():
            yield from option_facts(f"command {name}", command)


def _json_keys():
    def first_printed(*words):
        options = _cli._parser().parse_args([*words, "--json"])
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            options.run(options)
        return json.loads(printed.getvalue())[0]

    solved = first_printed("solve", str(SAMPLES / "format-1.toml"))
    advised = first_printed("advise", "AS", "--players=3", "--seat=first", "--turned=7S")
    keys = {"solve": solved, "advise": advised, "advise advice": advised["advice"][0]}
    yield from ((f"json {command} {key}", "") for command in keys for key in keys[command])


def _words():
    words = {
        "address kind": (*library.KINDS, library.HIDDEN),
        "address level": library.LEVELS,
        "address mode": SOURCES,
        "address page": PAGES,
        **{f"address page {name} with": page.address_keys for name, page in PAGES.items()},
        "bot": BOT_LEVELS,
        "drill": DRILLS,
        "exercise": [name for lesson in lessons() for name in lesson.exercises],
        "failure": get_args(Failure),
        "notebook": [file.name for file in notebooks_folder().glob("*.ipynb")],
        "puzzle key": puzzle_files.KEYS,
        **{f"rule {option}": choices for option, choices in CHOICES.items()},
        "theme": ALL_THEMES,
        "variable": variables(),
    }
    yield from ((f"{kind} {word}", "") for kind in words for word in words[kind])
    classic = asdict(oh.Rules())
    for name in PRESETS:
        changes = sorted(asdict(oh.Rules.preset(name)).items() - classic.items())
        yield f"preset {name}", ", ".join(f"{option}={value}" for option, value in changes)


def _samples():
    # A sample that is edited to suit new code no longer stands for what users have stored.
    for file in SAMPLES.rglob("[!.]*"):
        if file.is_file() and file.name not in _GROWING:
            digest = sha256(file.read_text("utf-8").encode()).hexdigest()[:12]
            yield f"sample {file.relative_to(SAMPLES).as_posix()}", f"digest {digest}"


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--force", action="store_true", help="also drop and change facts")
    force, old, new = parser.parse_args(argv).force, pinned(), present()
    if (broken := breaks(old, new)) and not force:
        sys.exit("\n".join([*broken, "Restore these, or use --force if they were never released."]))
    lines = (f"{name}: {detail}\n" if detail else f"{name}\n" for name, detail in new.items())
    PINNED.write_text(_HEADING + "".join(lines), "utf-8", newline="\n")
    print(*broken, *(f"added {name}" for name in new if name not in old), sep="\n")


if __name__ == "__main__":
    main()

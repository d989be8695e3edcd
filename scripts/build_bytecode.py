"""Compile the part of Pyodide's standard library that the site starts with.

Run `python -m scripts.build_bytecode RUNTIME` after raising Pyodide's pin. It needs node, and the
folder that `scripts/get_runtime.sh` fills. Each file holds its source's hash, and Python passes
over one whose source or interpreter is another. A module that is left out only starts slower.
"""

import json
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ohhell_tutor._server.static_site import BYTECODE, VERSION, runtime_in, write_site

NOTICE = f"""This is bytecode, compiled from the unchanged python_stdlib.zip of Pyodide {VERSION}.
Its source is at https://github.com/pyodide/pyodide and https://github.com/python/cpython.
Pyodide's modules are under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.
The others are Copyright (c) 2001 Python Software Foundation, under this licence.

"""

IN_NODE = """
const [runtime, folder, program] = JSON.parse(process.argv[1]);
const { loadPyodide } = await import(runtime);
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" }; // The same bytes, and fewer.
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(program);
"""

IN_PYODIDE = """
import py_compile, sys, zipfile
from pathlib import Path

zipfile.ZipFile("/work/tutor.zip").extractall("/tutor")
sys.path.insert(0, "/tutor")
from ohhell_tutor._web import worker_host
worker_host.warm_up()

library = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
for module in [*sys.modules.values()]:
    file = getattr(module, "__file__", None) or ""
    if file.startswith(library.filename) and module.__spec__.origin != "frozen":
        name = file.removeprefix(f"{library.filename}/")
        py_compile.compile(
            library.extract(name, "/tmp"),
            f"/work/compiled/{name}c",
            file,
            doraise=True,
            optimize=0 if "pyodide" in name else 2,  # Only Pyodide reads its own docstrings.
            invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH,
        )
"""


def main(runtime: Path) -> None:
    runtime_in(runtime)  # It refuses any but the pinned version.
    licence = Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8")
    files = {"BYTECODE-LICENSE.txt": (NOTICE + licence).encode()}
    with tempfile.TemporaryDirectory() as folder:
        write_site(Path(folder), {})
        given = json.dumps([(runtime / "pyodide.mjs").as_uri(), folder, IN_PYODIDE])
        subprocess.run(["node", "--input-type=module", "--eval", IN_NODE, given], check=True)
        compiled = Path(folder, "compiled")
        for file in sorted(compiled.rglob("*.pyc")):
            files[file.relative_to(compiled).as_posix()] = file.read_bytes()
    with ZipFile(BYTECODE, "w") as zipped:
        for name, data in files.items():
            zipped.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)
    print(f"{len(files) - 1} modules, {BYTECODE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

"""Compile the solver's kernel for the static site, as `kernel/search.wasm`. Commit the result.

It needs Emscripten, Cython and the headers of Pyodide's Python, which conda-forge has:

    micromamba create -n wasm -c conda-forge emscripten=4.0.9 python=3.14 cython
    micromamba run -n wasm python scripts/build_browser_kernel.py
"""

import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from zlib import crc32

PROJECT = Path(__file__).resolve().parent.parent
KERNEL = PROJECT / "ohhell_tutor/_solver/kernel"
MODULE = KERNEL / "search.wasm"
PYTHON = (3, 14)

COMPILE = ("-O3", "-fPIC", "-DNDEBUG")
# This Emscripten's wasm-opt cannot read what its compiler writes, and -O0 leaves it out.
LINK = ("-O0", "-sSIDE_MODULE=2", "-sEXPORTED_FUNCTIONS=_PyInit_search", "-Wl,--strip-all")


def source_checksum() -> int:
    """The same as setup.py gives the native kernel."""
    sources = sorted(KERNEL.glob("*.p[xy][dix]"))
    return crc32("".join(source.read_text("utf-8") for source in sources).encode())


def label() -> bytes:
    """What a module built now would say of itself, so a test needs no compiler to find it stale."""
    options = crc32(repr((COMPILE, LINK)).encode())
    return f"source {source_checksum():08x} options {options:08x}".encode()


def sealed(module: bytes) -> bytes:
    """Add a custom section, named by the label, that holds the checksum of all before it."""
    name = label()
    module += bytes([0, 1 + len(name) + 4, len(name)]) + name
    return module + crc32(module).to_bytes(4, "little")


def copy_headers(folder: Path) -> None:
    """This Python's headers, told that the processor has 32 bits and no assembly language."""
    shutil.copytree(sysconfig.get_path("include"), folder)
    config = (folder / "pyconfig.h").read_text("utf-8")
    words = "LONG|SIZE_T|VOID_P|UINTPTR_T|PTHREAD_T"
    config = re.sub(rf"(#define (SIZEOF|ALIGNOF)_({words})) 8", r"\1 4", config)
    config = re.sub(r"(#define ALIGNOF_MAX_ALIGN_T) \d+", r"\1 8", config)
    config = re.sub(r"#define \w*(UINT128|GCC_ASM).*", "", config)
    (folder / "pyconfig.h").write_text(config, "utf-8")


def main() -> None:
    if sys.version_info[:2] != PYTHON or not shutil.which("emcc"):
        sys.exit(f"This is not Python {PYTHON[0]}.{PYTHON[1]} with emcc on the path.\n{__doc__}")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        copy_headers(folder / "include")
        # Every name that the module keeps for its tracebacks is relative.
        source = (KERNEL / "search.pyx").relative_to(PROJECT)
        cython = [sys.executable, "-m", "cython", source, "-o", folder / "search.c"]
        subprocess.run(cython, cwd=PROJECT, check=True)
        for options in (
            [*COMPILE, f"-DKERNEL_CHECKSUM={source_checksum()}UL", "-Iinclude", "-c", "search.c"],
            [*LINK, "search.o", "-o", MODULE.name],
        ):
            subprocess.run(["emcc", *options], cwd=folder, check=True)
        MODULE.write_bytes(sealed((folder / MODULE.name).read_bytes()))
    print(f"Wrote {MODULE.relative_to(PROJECT)}: {MODULE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()

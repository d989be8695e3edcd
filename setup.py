"""Build the solver's kernel if there is a C compiler. Everything else is in pyproject.toml."""

import os
from pathlib import Path
from zlib import crc32

from setuptools import Extension, setup

SOURCES = sorted(Path("ohhell_tutor/_solver/kernel").glob("*.p[xy][dix]"))

# The kernel remembers what it was built from, so that a test can tell when it is stale.
CHECKSUM = crc32("".join(source.read_text("utf-8") for source in SOURCES).encode())

# setuptools runs Cython itself. Calling cythonize() here would lose `optional`.
KERNEL = Extension(
    "ohhell_tutor._solver.kernel.search",
    sources=["ohhell_tutor/_solver/kernel/search.pyx"],
    depends=[source.as_posix() for source in SOURCES],
    define_macros=[("KERNEL_CHECKSUM", f"{CHECKSUM}UL")],
    # Python asks for signed numbers that wrap. The kernel's never overflow, and it costs about 3%.
    extra_compile_args=[] if os.name == "nt" else ["-fno-wrapv"],
    optional=True,
)

setup(ext_modules=[KERNEL])

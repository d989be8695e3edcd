"""`ohhell-tutor site`: what it writes, and what it refuses."""

import zipfile

import pytest

from ohhell_tutor._server.static_site import CORE, VERSION
from tests.own_lessons import NAME, write_lesson

WHEEL = "numpy-9-cp314-cp314-pyemscripten_2026_0_wasm32.whl"


@pytest.fixture
def pyodide(tmp_path):
    """Files of the right names and sizes."""
    (folder := tmp_path / "pyodide").mkdir()
    for name, size in CORE.items():
        (folder / name).write_bytes(f'"{VERSION}"'.encode().ljust(size))
    zipfile.ZipFile(folder / WHEEL, "w").close()
    return folder


def contents(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_a_new_build_replaces_the_old_one_and_nothing_else(run, tmp_path, pyodide):
    site = tmp_path / "site"
    assert (
        run("site", tmp_path / "fresh").status
        == run("site", site, "--runtime", pyodide).status
        == 0
    )
    assert not any(b"cdn.jsdelivr" in data for data in contents(site).values())
    (site / "CNAME").write_text("mine")
    assert run("site", site).status == 0
    assert contents(site) == {**contents(tmp_path / "fresh"), "CNAME": b"mine"}


def test_it_carries_what_it_needs_and_no_private_file(run, tmp_path):
    (write_lesson(tmp_path / "mine") / "marks.csv").write_text("Ana,3")
    run("site", tmp_path / "site", "--lessons", tmp_path / "mine", "--name", '"<b>$$name')
    names = zipfile.ZipFile(tmp_path / "site/tutor.zip").namelist()
    assert {f"own-lessons/{NAME}.ipynb", "mistune/__init__.py", "charset_normalizer/md.py"} <= {
        *names
    }
    assert "cloudpickle/cloudpickle.py" in names
    assert [name for name in names if name.endswith((".csv", ".so")) or "_server" in name] == []
    assert "<title>&quot;&lt;b&gt;$$name tutor</title>" in (tmp_path / "site/index.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("pyodide.asm.mjs", None, "no pyodide.asm.mjs here"),
        ("pyodide.mjs", b'"0.27.0"', "another version, and the tutor needs Pyodide 314.0.8"),
        ("pyodide.asm.wasm", b"cut", "cut short"),
        (WHEEL, None, "no numpy wheel"),
        (WHEEL, b"cut", "cut short"),
        (WHEEL, "numpy-2-cp311-cp311-win_amd64.whl", "for another platform"),
    ],
)
def test_a_wrong_runtime_says_how_to_get_the_right_one(
    run, tmp_path, pyodide, name, change, message
):
    if isinstance(change, bytes):
        (pyodide / name).write_bytes(change)
    else:
        (pyodide / name).rename(pyodide / (change or "gone"))
    complaint = run("site", tmp_path / "site", "--runtime", pyodide).complaint
    assert message in complaint
    assert "npm pack pyodide@314.0.8" in complaint
    assert not (tmp_path / "site").exists()


def test_another_site_is_left_alone(run, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "another site's index.html" in run("site", tmp_path).complaint
    assert "is a file" in run("site", tmp_path / "index.html").complaint

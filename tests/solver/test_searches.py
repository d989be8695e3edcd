"""Which search is in use, and whether the kernel is the one in the source."""

import os
import subprocess
import sys
from zlib import crc32

import pytest

from ohhell_tutor._engine.errors import OhHellError
from ohhell_tutor._solver import searches
from ohhell_tutor._solver.question import question_of
from ohhell_tutor._solver.searches import BROWSER_KERNEL, KERNEL, current_search
from scripts.build_browser_kernel import label, source_checksum
from tests.deals import random_deal

BUILD = "Run: python setup.py build_ext --inplace"
needs_kernel = pytest.mark.skipif(
    KERNEL is None and not os.environ.get("CI"), reason=f"The kernel was not built. {BUILD}"
)


@needs_kernel
def test_the_kernel_is_loaded_and_is_the_default(monkeypatch):
    monkeypatch.delenv("OHHELL_TUTOR_SEARCH", raising=False)
    assert current_search().NAME == "kernel", BUILD


@needs_kernel
def test_the_kernel_is_not_stale():
    assert source_checksum() == KERNEL.SOURCE_CHECKSUM, BUILD


def test_the_browsers_kernel_is_whole_and_not_stale():
    code = BROWSER_KERNEL.read_bytes()
    assert code[:-4].endswith(label()), "Run scripts/build_browser_kernel.py as its top says."
    assert crc32(code[:-4]) == int.from_bytes(code[-4:], "little")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (None, "No such file"),
        (lambda code: code[:50_000], "search.wasm is damaged"),
        (lambda code: code[:999] + bytes([code[999] ^ 1]) + code[1000:], "search.wasm is damaged"),
    ],
)
def test_the_plain_search_stands_in_for_a_lost_or_damaged_browsers_kernel(
    monkeypatch, tmp_path, capsys, change, cause
):
    monkeypatch.setattr(searches, "KERNEL", None)
    monkeypatch.delenv("OHHELL_TUTOR_SEARCH", raising=False)
    if change:
        (tmp_path / "search.wasm").write_bytes(change(BROWSER_KERNEL.read_bytes()))
    searches.load_browser_kernel(tmp_path / "search.wasm")
    assert current_search().NAME == "plain"
    assert cause in capsys.readouterr().err


@needs_kernel
@pytest.mark.parametrize(
    "nonsense",
    [
        {"leader": 4},
        {"trump": 5},
        {"trump_lock": 3},
        {"tricks_left": 18},
        {"trick": (52,)},
        {"keepers": 1 << 4},
        {"counted": -1},
        {"hands": (7,) * 4},
        {"hands": tuple(7 << 3 * seat for seat in range(11))},
    ],
)
def test_the_kernel_refuses_what_could_overrun_its_arrays(nonsense):
    question = question_of(random_deal(0, 4, 3), [0], [0], 1, 1)
    with pytest.raises(ValueError, match="No round of Oh Hell"):
        KERNEL.solve(question._replace(**nonsense), 100)


def test_the_environment_can_ask_for_the_plain_search(monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_SEARCH", "plain")
    assert current_search().NAME == "plain"


def test_the_package_works_where_the_kernel_cannot_be_imported(monkeypatch):
    monkeypatch.delenv("OHHELL_TUTOR_SEARCH", raising=False)
    program = """
import sys
sys.modules["ohhell_tutor._solver.kernel.search"] = None
import ohhell_tutor as oh
from ohhell_tutor._solver.searches import current_search
deal = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="spades")
print(current_search().NAME, oh.forcible_bids(deal, 0))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "plain (1, 3)\n"


@pytest.mark.parametrize(
    ("choice", "message"), [("kernel", "it was not built"), ("fast", "not 'fast'")]
)
def test_a_choice_that_cannot_be_met_is_an_error(monkeypatch, choice, message):
    monkeypatch.setattr(searches, "KERNEL", None)
    monkeypatch.setenv("OHHELL_TUTOR_SEARCH", choice)
    with pytest.raises(OhHellError, match=message):
        current_search()

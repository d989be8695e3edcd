import pytest

from ohhell_tutor._solver.searches import KERNEL, current_search


@pytest.fixture(params=["plain", "kernel"])
def search(request, monkeypatch):
    """Run a test once with each search, from an empty table."""
    if request.param == "kernel" and KERNEL is None:
        pytest.skip("The kernel was not built. Install a C compiler, then this package again.")
    monkeypatch.setenv("OHHELL_TUTOR_SEARCH", request.param)
    current_search().forget()
    return current_search()

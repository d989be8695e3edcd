"""Prose that waits for its answer, and the reader's place, on each host."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

from tests.browser.test_lab import choose
from tests.static_site import READY, RUNTIME, build, served

LESSON = "?page=lesson&lesson=13"
GIVE_UP = "Give up and read on"
ASKED = """import ohhell_tutor as oh
oh.widgets.Question("Well?", {{"No {0}": "", "Yes {0}": ""}}, right="Yes {0}", name="mine/{0}")"""


def button(page, name):
    return page.get_by_role("button", name=name).first


def read_and_reload(page, url, ready=".oh-lesson .oh-cell"):
    """Lesson 13 moves on with an answer and without, and a reload comes back to the same words."""
    page.goto(url)
    expect(button(page, GIVE_UP)).to_be_visible()
    assert "You say 3." not in page.locator("body").text_content()
    button(page, "bid 2").click()
    expect(page.get_by_text("You say 3.")).to_be_visible()
    words = page.get_by_role("heading", name="Getting out")
    for count in (4, 5):
        expect(words).to_have_count(0)
        button(page, GIVE_UP).click()
        expect(page.locator(".oh-cell")).to_have_count(count)
    words.evaluate("(node) => node.scrollIntoView({ block: 'center' })")
    page.wait_for_timeout(300)
    top = words.bounding_box()["y"]
    page.reload()
    expect(page.locator(ready).first).to_be_attached()
    expect(words).to_be_in_viewport()
    page.wait_for_timeout(300)
    assert words.bounding_box()["y"] == pytest.approx(top, abs=3)
    assert page.console_errors == []
    return words


def test_the_dashboard(page, dashboard):
    read_and_reload(page, dashboard.at(LESSON))


def test_a_room_and_browser_back(page, serve):
    words = read_and_reload(page, serve("--room", "--host", "127.0.0.1").url + LESSON)
    page.get_by_role("link", name="Next: ").dispatch_event("click")
    expect(page.get_by_role("heading", level=1, name="Overbid")).to_be_in_viewport()
    page.go_back()
    expect(words).to_be_in_viewport()


@pytest.mark.skipif(not RUNTIME.is_dir(), reason="Run `bash scripts/get_runtime.sh` for Pyodide.")
def test_the_site(page, tmp_path):
    build(tmp_path, "--runtime", RUNTIME)
    with served(tmp_path) as site:
        read_and_reload(page, site.url + LESSON, READY)


def test_a_teachers_tags_in_jupyterlab_and_in_voila(page, serve, tmp_path):
    waits = {"tags": ["after-answer"]}
    cells = [new_markdown_cell("# Mine")]
    for name in "AB":
        cells += [new_code_cell(ASKED.format(name)), new_code_cell("6 * 7")]
        cells += [new_markdown_cell(f"## Told {name}", metadata=waits)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "mine.ipynb")
    url = serve("lab", tmp_path).url.replace("00-start", "mine")
    first, second = (page.get_by_role("heading", name=f"Told {name}") for name in "AB")
    notes = page.get_by_role("button", name=GIVE_UP)
    page.set_viewport_size({"width": 1280, "height": 1600})
    page.goto(url)
    page.get_by_role("tab", name="Table of Contents").click()
    contents = page.locator(".jp-tocItem-content")
    expect(contents).to_have_text(["Mine"])
    expect(notes).to_have_count(2)
    expect(first.or_(second)).to_have_count(0)

    expect(page.locator("#jp-main-statusbar").get_by_text("| Idle")).to_be_visible()
    choose(page, "Run", "runmenu:run-all")
    button(page, "No A").click()
    expect(first).to_be_visible()
    expect(contents).to_have_text(["Mine", "Told A"])
    expect(second).to_have_count(0)
    assert [each for each in page.console_errors if "Cannot read" in each] == []

    page.goto(url.replace("/lab/tree/", "/voila/render/"))
    expect(first).to_be_visible()
    expect(button(page, "No B")).to_be_visible()
    expect(second).to_have_count(0)
    notes.click()
    expect(second).to_be_visible()
    expect(page.locator('[data-answered="true"]')).to_have_count(2)

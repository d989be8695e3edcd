"""JupyterLab as its command serves it. The `page` fixture fails on any outside request."""

import os
import re
import signal
from functools import partial

import nbformat
from playwright.sync_api import expect

from ohhell_tutor._progress.course import finished
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._server.lesson_copies import copy_lessons, shipped_files
from tests.browser.programs import PROGRAMS, follow_the_chart, play_own_game
from tests.browser.typed_puzzle import ON_THE_KERNEL, button, miss_then_solve, type_puzzle
from tests.lessons.running import cells_of

TABLES = ".oh-root[data-outcome]"
LESSON = """
import ipywidgets
import ohhell_tutor as oh

def odds(sides):
    while sides == 1:  # Only Cancel ends this.
        oh.forcible_bids(oh.Position.from_hands(["AS", "KS", "QS"], trump="S"), 0)
    return {"A one": 1 / sides}

answers = {"Ace": "Aces are **high**.", "King": "One card beats it."}
view = oh.View.from_hand("JD 5D", players=3, seat=1, trump="C", bids="1 0 0", played="KD")
display(
    oh.widgets.Question("Which wins, $x^2$?", answers, right="Ace", name="mine/ask"),
    ipywidgets.HBox([
        oh.widgets.Choice(view, afterword="Low cards keep.", name="mine/choose"),
        oh.widgets.Odds(odds, sides=[2, 1, 10]),
    ]),
)
"""
OWN_WORK = """
import pathlib, time

while pathlib.Path("hold").exists():
    time.sleep(0.05)
print("It ran", "to its end.")
"""


def cancel_the_odds(odds):
    odds.get_by_role("slider").press("ArrowRight")
    button(odds, "Cancel").click()


def run_cell(cell):
    """Whether it ran. JupyterLab drops the keys while it is still settling in."""
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("Control+Enter")
    cell.page.wait_for_timeout(500)
    return "[ ]" not in cell.locator(".jp-InputPrompt").inner_text()


def test_a_learners_own_lesson_plays_a_typed_puzzle_and_saves_to_the_current_profile(
    page, serve, tmp_path, home, wait_until
):
    Store(records := home / "records").choose("Ana")
    code = f"{LESSON}oh.widgets.PuzzleTable({type_puzzle(tmp_path).name!r})"
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(each) for each in (code, *PROGRAMS, OWN_WORK)],
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    first = next(file for file in shipped_files() if file.match("*.ipynb") and not file.parent.name)
    nbformat.write(notebook, tmp_path / first)

    server = serve("lab", tmp_path, env={**ON_THE_KERNEL, "OHHELL_TUTOR_HOME": str(home)})
    assert all((tmp_path / file).is_file() for file in shipped_files())
    page.set_viewport_size({"width": 1280, "height": 1600})
    page.goto(server.url)
    expect(page.locator("#jp-main-statusbar").get_by_text("| Idle")).to_be_visible()
    lesson, game, chart = (page.locator(".jp-CodeCell").nth(place) for place in range(3))
    wait_until(lambda: run_cell(lesson), "the cell to run")
    question, choice, odds, puzzle = (page.locator(TABLES).nth(place) for place in range(4))
    expect(question.locator("math msup")).to_be_visible()
    button(question, "Ace").click()
    expect(question).to_contain_text("Aces are high.")
    button(choice, "5 of diamonds").click()
    expect(choice).to_have_attribute("data-outcome", "missed")
    assert set(finished(Store(records).record)) == {"mine/ask"}
    miss_then_solve(puzzle)
    for cell, use in (game, play_own_game), (chart, follow_the_chart):
        wait_until(partial(run_cell, cell), "the program to run")
        use(cell)

    (tmp_path / "hold").touch()
    wait_until(partial(run_cell, own := page.locator(".jp-CodeCell").nth(3)), "the cell to start")
    cancel_the_odds(odds)
    expect(odds).to_contain_text(re.compile("Cancell(ing|ed)"))
    (tmp_path / "hold").unlink()
    expect(own).to_contain_text("It ran to its end.")
    expect(odds).to_contain_text("Cancelled.")

    # Binder shows Voilà this way, inside JupyterLab's server, where it has other defaults.
    page.goto(server.url.replace("/lab/tree/", "/voila/render/"))
    expect(puzzle.and_(page.locator('[data-voila] [data-outcome="playing"]'))).to_be_visible()
    expect(question).to_contain_text("Done before")
    expect(question).not_to_contain_text("Aces are high.")
    expect(choice).not_to_contain_text("Done before")
    button(choice, "jack of diamonds").click()
    expect(choice).to_contain_text("Low cards keep.")
    cancel_the_odds(odds)
    expect(odds).to_contain_text("Cancelled.")
    odds.get_by_role("slider").press("End")
    expect(odds).to_contain_text("10%")
    assert min(each.bounding_box()["width"] for each in (choice, odds)) > 400
    play_own_game(game)
    follow_the_chart(chart)
    record = Store(records).record
    assert (record.profile, set(finished(record))) == ("Ana", {"mine/ask", "mine/choose"})

    if os.name == "posix":
        kernels = server.kernels()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert [kernel.is_running() for kernel in kernels] == [False, False]
        assert list(server.scratch.iterdir()) == []
        assert server.output.startswith(f"Your notebooks are in {tmp_path}\nJupyterLab is ready")
        assert server.output.endswith("Press Ctrl-C here to stop it.\n")


def notebook_tab(page, name):
    return page.get_by_role("tabpanel", name=f"{name}.ipynb")


def choose(page, menu, command):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(f'.lm-Menu [data-command="{command}"]').click()


def press(table, control):
    turn = table.get_attribute("data-turn")
    control.click()
    expect(table).not_to_have_attribute("data-turn", turn)


def answers(table):
    return table.get_by_role("group", name="Your answer").get_by_role("button", disabled=False)


def finish(table):
    """Do one of lesson 1's exercises: by trial, except that both its deals begin with a top ace."""
    table.scroll_into_view_if_needed()
    hand = table.get_by_role("group", name="Hand: You").get_by_role("button", disabled=False)
    if "right at the first try" in table.inner_text():
        while "✓ Done" not in table.inner_text():
            onward = button(table, "Next question")
            press(table, onward if onward.count() else answers(table).first)
    elif answers(table).count():
        for answer in table.get_by_role("group", name="Your answer").get_by_role("button").all():
            if table.get_attribute("data-outcome") != "made":
                press(table, answer)
    else:
        for _ in range(2):
            press(table, hand.first)
        expect(table).to_have_attribute("data-outcome", "made")


def with_fresh_tables(lesson):
    count = sum(cell.cell_type == "code" for cell in cells_of("01-tricks"))
    expect(lesson.locator('.oh-root[data-outcome="playing"]')).to_have_count(count)


def at_the_top_with_fresh_tables(lesson):
    with_fresh_tables(lesson)
    expect(lesson.get_by_role("heading", level=1)).to_be_in_viewport()


def test_a_lesson_is_finished_and_has_its_tick_and_its_tables_after_a_restart(
    page, serve, tmp_path, wait_until
):
    folder = tmp_path / "notebooks"
    kept = {"OHHELL_TUTOR_HOME": str(tmp_path), "JUPYTERLAB_WORKSPACES_DIR": str(tmp_path)}
    start, lesson = notebook_tab(page, "00-start"), notebook_tab(page, "01-tricks")
    tile = start.get_by_role("link", name="1. Tricks")
    page.emulate_media(reduced_motion="reduce")
    server = serve("lab", folder, env=kept)
    page.goto(server.url)
    start.get_by_role("link", name="Start lesson 1").click()
    at_the_top_with_fresh_tables(lesson)
    expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
    for table in lesson.locator(TABLES).all():
        finish(table)
    choose(page, "File", "docmanager:save")
    wait_until(lambda: "model_id" in (folder / "01-tricks.ipynb").read_text("utf-8"), "the save")
    lesson.get_by_role("link", name="All lessons").click()
    expect(tile).to_contain_text("✓ Finished")

    page.goto("about:blank")
    server.stop()
    page.goto(serve("lab", folder, env=kept).url)
    expect(tile).to_contain_text("✓ Finished")
    tile.click()
    at_the_top_with_fresh_tables(lesson)
    question = lesson.locator(TABLES).first
    expect(question).to_contain_text("Done before")

    finish(question)
    choose(page, "Run", "runmenu:run-all")
    at_the_top_with_fresh_tables(lesson)

    finish(question)
    choose(page, "Kernel", "kernelmenu:restart")
    page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    with_fresh_tables(lesson)
    finish(question)


def test_only_the_tutors_own_code_runs_unasked_and_a_learners_stays(page, serve, tmp_path):
    folder = tmp_path / "notebooks"  # As on Binder and a hub.
    copy_lessons(folder)
    file = folder / "lab-1-probability.ipynb"
    lab = nbformat.read(file, as_version=4)
    nbformat.write(lab, folder / "mine.ipynb")
    typed = next(cell for cell in lab.cells if "ex1.check" in cell.source)
    typed.source = "open('ran', 'w').close()\nex1.check(lambda card, turned: 5)"
    view = {"application/vnd.jupyter.widget-view+json": {"model_id": "gone", "version_major": 2}}
    typed.outputs = [
        nbformat.v4.new_output("stream", text="My working"),
        nbformat.v4.new_output("display_data", view),
    ]
    nbformat.write(lab, file)

    page.goto(serve("lab", tmp_path).url.replace("00-start", "notebooks/mine"))
    expect(page.locator("#jp-main-statusbar").get_by_text("| Idle")).to_be_visible()
    page.locator(".jp-DirListing-item", has_text=file.name).dblclick()
    front = notebook_tab(page, file.stem)
    expect(front.locator(".jp-CodeCell", has_text="ex6.check").locator(TABLES)).to_be_attached()
    expect(page.locator(TABLES)).to_have_count(front.locator(TABLES).count())
    assert not (folder / "ran").exists()

    cell = front.locator(".jp-CodeCell", has_text="ex1.check")
    expect(cell).to_contain_text("My working")
    expect(cell).to_contain_text("has not been run")
    cell.locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(cell.locator('[data-outcome="missed"]')).to_be_attached()
    assert (folder / "ran").exists()

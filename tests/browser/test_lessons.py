"""Every lesson in the real dashboard, the first two in real JupyterLab, and their links."""

import re
import shutil

from playwright.sync_api import expect

from ohhell_tutor._cli.serving import NOTEBOOK
from ohhell_tutor._progress.course import lessons
from ohhell_tutor._server.launcher import JUPYTER_FILES
from ohhell_tutor._server.lesson_copies import copy_lessons
from tests.lessons.answering import leaks, options
from tests.lessons.running import cells_of, exercises

COURSE = [lesson for lesson in lessons() if not lesson.is_lab]
TABLES = ".oh-root[data-outcome]"
ERRORS = '[data-mime-type*="stderr"], [data-mime-type*="error"], .oh-root [role="alert"]:visible'


def link(within, name):
    return within.get_by_role("link", name=name).first


def check_unanswered(within, lesson):
    """Every widget is drawn and waiting, with no error. Give the lesson's exercises."""
    code = [cell for cell in cells_of(lesson.name) if cell.cell_type == "code"]
    count = sum("after-answer" not in cell.metadata.get("tags", ()) for cell in code)
    widgets = exercises(lesson.name).values()
    expect(within.locator('.oh-root[data-outcome="playing"]')).to_have_count(count)
    expect(within.locator(ERRORS)).to_have_count(0)
    assert leaks(widgets, within.inner_text()) == []
    return widgets


def answer_a_question(within, widgets):
    """Its reason appears, which also shows that `leaks` would have seen one."""
    asked = (each for each in widgets if options(each.activity.task)[0][0][0] == "answer")
    widget = next(asked)
    table = within.locator(TABLES).filter(has_text=widget.scene["goal"][-25:]).first
    for button in table.get_by_role("group", name="Your answer").get_by_role("button").all():
        turn = table.get_attribute("data-turn")
        button.click()
        expect(table).not_to_have_attribute("data-turn", turn)
    assert leaks([widget], within.inner_text())


def test_the_course_is_walked_from_the_dashboard_and_back(page, dashboard):
    page.goto(dashboard.url)
    page.get_by_role("button", name="Start lesson 1").click()
    for lesson in COURSE:
        expect(page.get_by_role("heading", level=1, name=lesson.title)).to_be_visible()
        widgets = check_unanswered(page.locator(".oh-lesson"), lesson)
        assert not re.search("Run All|import ohhell", page.locator("main").inner_text())
        expect(page.get_by_role("navigation", name="Sections")).to_be_visible()
        if lesson is COURSE[0]:
            answer_a_question(page.locator(".oh-lesson"), widgets)
        assert page.console_errors == []
        following = lessons()[lessons().index(lesson) + 1]
        page.locator(f'main a[href*="{following.name}"]').last.click()
    expect(page.locator("blockquote")).to_contain_text("ohhell-tutor lab")
    link(page, "All lessons").click()
    expect(page.get_by_role("button", name="1. ").first).to_contain_text(
        f"1 of {len(COURSE[0].exercises)} done"
    )


def run_all(page):
    expect(page.locator("#jp-main-statusbar").get_by_text("| Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


def test_binders_layout_in_jupyterlab_and_in_voila(page, serve, tmp_path):
    server = serve("lab", tmp_path)
    for notebook in tmp_path.glob("*.ipynb"):
        notebook.unlink()
    copy_lessons(tmp_path / "notebooks")
    shutil.copy(JUPYTER_FILES / NOTEBOOK, tmp_path)
    page.goto(server.url.replace("/lab/tree/00-start", "/voila/render/notebooks/07-exit-cards"))
    expect(page).to_have_url(re.compile(r"dashboard\.ipynb\?page=lesson&lesson=07"))
    link(page, "All lessons").click()
    assert link(page, lessons()[-1].title).get_attribute("href").startswith("/lab/tree/notebooks/")

    # Tall enough that JupyterLab draws every cell at once.
    page.set_viewport_size({"width": 1000, "height": 4000})
    page.goto(server.url.replace("/lab/tree/", "/lab/tree/notebooks/"))
    run_all(page)
    link(page, "Start lesson 1").click()
    for lesson in COURSE[:2]:  # test_course.py checks that every lesson's code is collapsed.
        front = page.get_by_role("tabpanel", name=f"{lesson.name}.ipynb")
        expect(front.get_by_role("heading", level=1, name=lesson.title)).to_be_visible()
        expect(front.locator(".jp-RenderedMarkdown").first).to_contain_text("Run All Cells")
        if lesson is COURSE[0]:
            run_all(page)
            answer_a_question(front, check_unanswered(front, lesson))
            link(front, "Next: ").click()
        else:
            # Running adds only the widgets, which Voilà has shown. Here the code could tell.
            expect(link(front, "All lessons")).to_be_visible()
            assert leaks(exercises(lesson.name).values(), front.inner_text()) == []
            assert "import ohhell" not in front.inner_text()

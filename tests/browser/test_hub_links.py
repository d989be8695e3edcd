"""A link that is copied on a JupyterHub must open for other people."""

import random
import re

import pytest
from playwright.sync_api import expect

from ohhell_tutor._classroom.assignments import dump_assignment, make_assignment
from ohhell_tutor._progress.store.store import store_of
from ohhell_tutor.widgets import Dashboard
from tests.browser.stage import ADDRESS, Stage
from tests.browser.test_accessibility import faults


@pytest.mark.parametrize(
    ("on_binder", "prefix"), [(False, "school/hub/user-redirect/"), (True, "school/user/ana/")]
)
def test_a_shared_link_on_a_hub(page, monkeypatch, on_binder, prefix):
    monkeypatch.setenv("JUPYTERHUB_BASE_URL", "/school/")
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/school/user/ana/")
    monkeypatch.setenv("BINDER_REPO_URL", "a repository")
    if not on_binder:
        monkeypatch.delenv("BINDER_REPO_URL")
    Stage(page, Dashboard(), query="school/user/ana/voila/render/dashboard.ipynb?page=puzzles")
    link = page.get_by_label("Share this puzzle", exact=True)
    expect(link).to_have_value(re.compile(rf"^{ADDRESS}{prefix}voila/render/dashboard.ipynb\?"))


def test_a_link_that_the_login_would_lose_gives_way_to_the_file(page, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/user/ana/")
    note = random.Random(0).randbytes(1500).hex()
    long = dump_assignment(make_assignment("Week 1", ["1"], note=note)).encode()
    stage = Stage(page, Dashboard(), query="user/ana/?page=teacher&step=choose")
    file = {"name": "week.toml", "mimeType": "text/plain", "buffer": long}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("Opened the assignment.")).to_be_visible()
    stage.press("Get the link")
    expect(page.get_by_text("Download the file, and hand that out")).to_be_visible()
    expect(page.get_by_role("button", name="Assignment file")).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_count(0)


def test_a_new_binder_launch_asks_before_it_opens_earlier_work(page, monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_SHARED", "1")
    monkeypatch.setenv("BINDER_REPO_URL", "a repository")

    def launch(name, answer=None):
        monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", f"/user/{name}/")
        store_of.cache_clear()
        stage = Stage(page.context.new_page(), Dashboard(), query=None)
        stage.page.goto(f"{ADDRESS}?page=puzzles")
        if answer:
            expect(stage.page.get_by_role("dialog")).to_contain_text("somebody's work")
            stage.page.evaluate("document.title = 'Voilà gives one'")
            assert faults(stage.page) == []
            stage.page.keyboard.press("Escape")
            assert stage.messages == []
            stage.page.get_by_role("button", name=answer).last.click()
        return stage

    def attempt(stage, attempts):
        expect(stage.button("Solution")).to_be_visible()
        stage.press("Solution")
        stage.press("Guest")
        expect(stage.page.get_by_text(f"with {attempts} so far")).to_be_visible()
        stage.open("?page=profile")  # A reload asks nothing.
        stage.page.close()

    attempt(launch("ana"), "1 attempt")
    attempt(launch("ben", "No, start afresh"), "1 attempt")
    attempt(launch("ana-again", "Yes, open my work"), "2 attempts")
    ben = launch("ben-again", "Yes, open my work")  # His is now the older.
    attempt(ben, "2 attempts")


def test_two_users_of_one_browser_keep_their_records_apart(page, monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_SHARED", "1")

    def visit(user):
        monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", f"/user/{user}/")
        monkeypatch.setenv("JUPYTERHUB_USER", user)
        store_of.cache_clear()
        return Stage(page.context.new_page(), Dashboard(), query="?page=puzzles")

    for user, attempts in [("ana", "1 attempt"), ("ben", "1 attempt"), ("ana", "2 attempts")]:
        stage = visit(user)
        stage.press("Solution")
        stage.press("Guest")
        expect(stage.page.get_by_text(f"with {attempts} so far")).to_be_visible()

"""An assignment through real Voilà, on servers that keep no files."""

import re

from playwright.sync_api import expect

from ohhell_tutor._classroom.results import read_results
from tests.homework import FILE, WEEK

SHARED = {"OHHELL_TUTOR_SHARED": "1"}
NAME = "<i>李</i>"
STORED = """new Promise((done) => indexedDB.open("ohhell-tutor").onsuccess = ({ target }) =>
    target.result.transaction("records").objectStore("records").getAll().onsuccess =
        (event) => done(event.target.result.join("")))"""


def test_work_comes_back_from_the_browser_and_from_the_file(page, serve, wait_until):
    def press(name):
        expect(page.locator(".oh-root[data-waiting]")).to_have_count(0)
        page.get_by_role("button", name=name, exact=True).click()

    first = serve("dashboard", "--assignment", FILE, env=SHARED)
    page.emulate_media(reduced_motion="reduce")
    page.goto(first.url)
    expect(page.get_by_role("heading", level=1)).to_have_text(WEEK.title)
    page.get_by_label("Your name").fill(NAME)
    press("Start")
    for name in ("Puzzle 1", "king of diamonds", "2 of hearts", "Back to the assignment"):
        press(name)
    expect(page.get_by_text(f"{NAME}: 1 of 3 done.")).to_be_visible()

    press("1. Tricks, following suit and trumps")
    expect(page).to_have_url(re.compile("page=lesson"))
    page.reload()  # With a new kernel, only the browser knows the learner and their assignment.
    page.get_by_role("group", name="Your answer").first.get_by_role("button").first.click()
    wait_until(lambda: "01-tricks/" in page.evaluate(STORED), "the browser's copy of the answer")
    page.get_by_role("link", name="My assignment").click()
    expect(page.get_by_text(f"{NAME}: 1 of 3 done.")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("not downloaded")
    with page.expect_download() as saving:
        press("Download my results")
    expect(page.get_by_role("status")).to_contain_text("All your work is downloaded")
    file = saving.value.path()
    results = read_results(file.read_bytes())
    assert (results.name, [each.kind for each in results.attempts]) == (NAME, ["puzzle", "lesson"])

    second = serve("dashboard", env=SHARED)
    page.goto(second.at("?page=assignment"))
    page.get_by_label("Open an assignment or results file").set_input_files(file)
    expect(page.get_by_text(f"{NAME}: 1 of 3 done.")).to_be_visible()
    assert [*first.home.rglob("*.jsonl"), *second.home.rglob("*.jsonl")] == []

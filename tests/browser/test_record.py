"""The record's copy in the browser. Clearing the stores stands for a new kernel."""

import pytest
from playwright.sync_api import expect

from ohhell_tutor._progress.record import Record
from ohhell_tutor._progress.store.record_files import write_record
from ohhell_tutor._progress.store.store import Store, records_folder, store_of
from ohhell_tutor.widgets import Dashboard
from ohhell_tutor.widgets._view import SceneView, kernel_store
from tests.attempts import Exercise, attempt, record_of
from tests.browser.stage import Stage

STORED = """new Promise((done) => indexedDB.open("ohhell-tutor").onsuccess = ({ target }) =>
    target.result.transaction("records").objectStore("records").getAll().onsuccess =
        (event) => done(event.target.result.join("").split("\\n[").length - 1))"""


@pytest.fixture
def shared(monkeypatch):
    monkeypatch.setenv("OHHELL_TUTOR_SHARED", "1")


def exercise(name):
    return SceneView(Exercise(kernel_store(), name), kernel_store())


def new_tab(page, *names, query=""):
    store_of.cache_clear()
    widgets = [exercise(name) for name in names] or [Dashboard()]
    return Stage(page.context.new_page(), *widgets, query=query)


def answer(stage, name, title):
    stage.button(name).click()
    expect(stage.page.get_by_role("heading", name=title, exact=True)).to_be_visible()


def test_with_no_file_the_browser_brings_back_every_tab_and_profile(page, shared, home, wait_until):
    front = new_tab(page, query="?page=profile")
    front.page.get_by_label("New profile's name").fill("<b>李</b>")
    front.press("Add profile")
    expect(front.button("<b>李</b>")).to_have_count(2)
    one, other = new_tab(page, "A", "B"), new_tab(page, "C")
    expect(other.page.get_by_role("heading")).to_have_text("<b>李</b> has 0")
    answer(one, "A", "<b>李</b> has 1")
    answer(other, "C", "<b>李</b> has 1")
    answer(one, "B", "<b>李</b> has 2")
    wait_until(lambda: one.page.evaluate(STORED) == 3, "the browser's copy")
    later = new_tab(page, query="?page=profile")
    expect(later.page.get_by_text("as <b>李</b>, with 3 attempts")).to_be_visible()
    later.press("Guest")
    expect(later.page.get_by_text("as Guest, with no attempts")).to_be_visible()
    later.press("<b>李</b>")
    expect(later.page.get_by_text("as <b>李</b>, with 3 attempts")).to_be_visible()
    assert list(home.rglob("*.jsonl")) == []


def test_the_browser_brings_back_a_lost_file(page, wait_until):
    store = Store(records_folder())
    store.save(record_of(range(600)))
    first = new_tab(page)
    wait_until(lambda: first.page.evaluate(STORED) == 600, "the browser's copy")
    assert not any("take" in message["value"] for message in new_tab(page).messages)
    store.file.unlink()
    new_tab(page)
    assert Store(records_folder()).record == store.record


def test_a_busy_kernel_still_gets_the_browsers_copy(page, shared, wait_until):
    first = new_tab(page, "A")
    answer(first, "A", "has 1")
    wait_until(lambda: first.page.evaluate(STORED) == 1, "the browser's copy")
    store_of.cache_clear()
    busy = exercise("B")
    busy.reply_seconds = 0
    expect(Stage(page.context.new_page(), busy).page.get_by_role("heading")).to_have_text("has 1")


def test_a_save_that_fails_is_told_and_tried_again(page, wait_until):
    blocker = records_folder().parent
    page.context.add_init_script("""const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (...all) {
            if (!window.room) throw new DOMException("No room"); return put.apply(this, all) }""")
    stage = new_tab(page, "A")
    blocker.touch()
    answer(stage, "A", "has 1")
    warnings = stage.page.locator(".oh-warning:not(:empty)")
    expect(warnings).to_contain_text(["not keeping your progress", "could not be saved"])
    blocker.unlink()
    stage.page.evaluate("window.room = true")
    answer(stage, "A", "has 2")
    expect(warnings).to_have_count(0)
    assert len(Store(records_folder()).record.attempts) == stage.page.evaluate(STORED) == 2


def test_a_file_over_the_message_cap_goes_in_and_comes_out(page, dashboard, tmp_path):
    record = Record("Zoë", (attempt(n, deal="x" * 4000) for n in range(2200)))
    (file := tmp_path / "big.jsonl").write_text(write_record(record))
    assert file.stat().st_size * 4 / 3 > 10 * 2**20
    page.goto(dashboard.at("?page=profile"))
    page.get_by_label("Open a progress file").set_input_files(file)
    expect(page.get_by_role("status")).to_contain_text("2,200 attempts")
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download my progress").click()
    (kept,) = dashboard.home.rglob("zoe-*.jsonl")
    assert saving.value.path().read_bytes() == kept.read_bytes() == file.read_bytes()


def test_safari_warns_that_it_forgets_once_there_is_work_to_lose(page, shared):
    page.context.add_init_script(
        "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"
    )
    stage = new_tab(page, "A")
    answer(stage, "A", "has 1")
    expect(stage.page.get_by_text("after seven days without a visit")).to_be_visible()


def test_an_ipad_may_choose_any_file(page):
    page.context.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    chooser = new_tab(page, query="?page=profile").page.get_by_label("Open a progress file")
    assert chooser.get_attribute("accept") is None

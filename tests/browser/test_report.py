"""The class report, in a real browser."""

from playwright.sync_api import expect

from ohhell_tutor.widgets import Dashboard
from tests.browser.stage import Stage
from tests.handing_in import WON, hand_in, zipped


def test_results_are_uploaded_exported_and_projected(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    stage = Stage(page, Dashboard(), query="?page=report")
    files = {
        "class.zip": zipped({"a.json": hand_in("<b>Quentin</b>", "missed KH", f"made {WON}")}),
        "li.json": hand_in("李\u202e雷", "missed KH"),
        "cut.json": hand_in("Ben")[:-9],
    }
    chosen = [{"name": n, "mimeType": "text/plain", "buffer": data} for n, data in files.items()]
    page.locator("input[type=file]").set_input_files(chosen)
    expect(page.get_by_role("row", name="<b>Quentin</b> 1 after retries")).to_be_visible()
    expect(page.get_by_text("cut.json: This results file is damaged")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert "\u202e" not in page.content()

    with page.expect_download() as saving:
        stage.button("Download CSV").click()
    data = saving.value.path().read_bytes()
    assert data.startswith(b'\xef\xbb\xbf"Learner"')
    assert '\r\n"李雷","Week 1",1,0,'.encode() in data

    stage.press("Mistakes and themes")
    page.get_by_role("button", name="at trick 1 by 2 learners").click()
    expect(stage.button("Show me")).to_be_visible()
    stage.press("Show me")
    expect(page.get_by_role("status")).to_contain_text("What goes wrong")
    expect(stage.roots).not_to_contain_text("Quentin")
    assert page.console_errors == []


def test_files_and_merges_stay_in_the_browser_until_they_are_removed(page, wait_until):
    def afresh():
        """A new tab, whose Python knows only what the browser tells it."""
        stage = Stage(page.context.new_page(), Dashboard(), query="?page=report")
        return stage, stage.page

    stage, tab = afresh()
    files = [
        {"name": f"{name}.json", "mimeType": "text/plain", "buffer": hand_in(name, "missed KH")}
        for name in ("Ana", "Annie", "Ben")
    ]
    tab.locator("input[type=file]").set_input_files(files)
    stage.press("Merge or remove rows")
    tab.get_by_label("Merge this row").select_option(index=2)
    tab.get_by_label("Into this row").select_option(index=1)
    stage.press("Merge the rows")
    stage.press("Merge or remove rows")
    tab.get_by_label("Or remove this row").select_option(index=2)
    stage.press("Remove the row")

    stage, second = afresh()
    expect(second.get_by_text("Results from 1 learner. You have removed 1 row.")).to_be_visible()
    stage.press("Remove the added files")
    stage.press("Yes, delete them")

    def has_heard():
        tab.evaluate("dispatchEvent(new Event('focus'))")
        return tab.get_by_text("No results yet.").count()

    wait_until(has_heard, "the first tab to lose the files")

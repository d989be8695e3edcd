"""The class report, in a real browser."""

from playwright.sync_api import expect

from ohhell_tutor._pages.report.page import ClassReport
from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage
from tests.handing_in import WON, hand_in, zipped


def test_results_are_uploaded_exported_and_projected(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    stage = Stage(page, SceneView(ClassReport(), full_page=True))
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

"""Setting an assignment, through real Voilà."""

from playwright.sync_api import expect

TITLE = "<img src=x onerror=alert(1)>"


def test_an_assignment_is_built_reloaded_printed_and_opened(page, dashboard, tmp_path):
    def press(name):
        expect(page.locator(".oh-root[data-waiting]")).to_have_count(0)
        page.get_by_role("button", name=name).first.click()

    page.goto(dashboard.at("?page=board"))
    press("Add to an assignment")
    page.get_by_label("Title").fill(TITLE)
    press("Add puzzles")
    expect(page.get_by_role("heading", name="6 puzzles chosen")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="6 puzzles chosen")).to_be_visible()
    press("Get the link")
    link = page.get_by_role("textbox", name="The link for your class").input_value()
    with page.expect_download() as saving:
        press("Answer key")
    saving.value.save_as(key := tmp_path / "key.html")

    for address in (link, key.as_uri()):
        page.goto(address)
        expect(page.get_by_role("heading", level=1)).to_have_text(TITLE)
    expect(page.locator("section").first).to_contain_text("Right: K♢.")
    expect(page.locator("section")).to_have_count(6)

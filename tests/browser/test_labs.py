"""A lab in JupyterLab: run it, get an exercise wrong, ask for help, and get it right."""

from playwright.sync_api import expect


def open_lab(page, server, name):
    page.goto(server.url.replace("00-start", name))
    expect(page.locator("#jp-main-statusbar").get_by_text("| Idle")).to_be_visible()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator('.lm-Menu [data-command="runmenu:run-all"]').click()


def retype(cell, code):
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)
    cell.page.keyboard.press("Control+Enter")


def test_an_exercise_is_missed_and_then_passed(page, serve, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 2400})
    open_lab(page, serve("lab", tmp_path), "lab-1-probability")
    expect(page.get_by_text("Trials", exact=True).first).to_be_attached()
    page.locator(".jp-WindowedPanel-outer:visible").evaluate("panel => panel.scrollTo(0, 0)")
    cell = page.locator(".jp-CodeCell", has_text="ex1.check")
    expect(cell).to_contain_text("Not done yet.")
    expect(page.get_by_text("our_beaters").locator("visible=true")).to_have_count(0)

    retype(cell, "def beaters(card, turned): return 5\nex1.check(beaters)")
    expect(cell.get_by_role("group", name="The case")).to_contain_text("beaters('AS', '2S')")
    cell.get_by_role("button", name="Solution").click()
    solution = cell.get_by_role("group", name="One solution").inner_text()
    retype(cell, f"{solution}\nex1.check(beaters)")
    expect(cell.locator('[data-outcome="made"]')).to_be_visible()

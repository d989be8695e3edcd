"""A teacher's own lesson, taken in a room."""

from playwright.sync_api import expect

from tests.own_lessons import write_lesson


def test_a_learner_takes_it_and_earns_its_tick(serve, new_page, tmp_path):
    room = serve("--room", "--host", "127.0.0.1", "--lessons", write_lesson(tmp_path / "mine"))
    page = new_page()
    page.goto(f"{room.url}?page=lessons")
    page.get_by_role("button", name="Kings <b>").click()
    above, below = (page.locator("mfrac mn").nth(place).bounding_box() for place in (0, 1))
    assert above["y"] < below["y"]
    expect(page.locator("pre code")).to_have_text("if bid: 'if' # if")
    expect(page.locator("[data-token=keyword]")).to_have_text(["if"])
    page.get_by_role("button", name="jack of diamonds").first.click()
    expect(page.get_by_text("Just so.")).to_be_visible()
    page.get_by_role("link", name="All lessons").click()
    expect(page.get_by_role("button", name="Kings <b>")).to_contain_text("Finished")

"""A tapped card or bid shows before Python answers. The answers here are held back by hand."""

from playwright.sync_api import expect

from ohhell_tutor.widgets import PuzzleTable
from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage
from tests.browser.test_at_work import HOLD_CLICKS
from tests.browser.test_blocks import Script
from tests.browser.test_table import KINGS, crowded, stop_the_clock, trick

# Each flight stands still at its start, and every place in which the card is drawn is noted.
WATCH = """(code) => {
  const animate = Element.prototype.animate;
  Object.assign(window, { flights: [], places: [] });
  Element.prototype.animate = function (...how) {
    const flight = animate.apply(this, how);
    if (this.dataset.card === code) flights.push(Object.assign(flight, { playbackRate: 0 }));
    return flight;
  };
  const card = () => document.querySelector(`.oh-cloth [data-card="${code}"]`);
  const note = () => places.push(card().parentNode.className);
  new MutationObserver(note).observe(document.querySelector(".oh-room"), { childList: true });
}"""


def answer(page):
    page.evaluate("held.shift()()")


def test_a_card_flies_once_and_a_second_tap_moves_nothing(page):
    stop_the_clock(page)
    stage = Stage(page, PuzzleTable(KINGS))
    page.evaluate(HOLD_CLICKS)
    page.evaluate(WATCH, "KD")
    stage.button("king of diamonds").click()
    stage.button("2 of hearts").click(force=True)
    assert trick(page) == ["You: king of diamonds, led"]
    assert (stage.clicks, page.evaluate("held.length")) == ([], 1)
    answer(page)
    expect(stage.roots).to_have_attribute("data-turn", "1")
    assert page.evaluate("places") == ["oh-play", "oh-play"]
    assert page.evaluate("flights.map((flight) => flight.effect.target.isConnected)") == [True]
    assert page.console_errors == []


def test_a_choice_goes_back_with_the_focus_unless_the_table_moves_on(new_page):
    page = new_page(reduced_motion="reduce")
    stop_the_clock(page)
    failing, unmoved = crowded(3, 2, False), Script(dict(crowded(3, 2, False).shown))
    view = SceneView(failing)
    stage = Stage(page, view)
    page.evaluate(HOLD_CLICKS)
    before, card = trick(page), page.locator(".oh-pick:enabled").first

    def comes_back_after(refusal):
        name = card.get_attribute("aria-label")
        card.press("Enter")
        expect(page.locator(".oh-play").last).to_be_focused()
        assert trick(page) == [*before, f"Bartholomew the Great 2: {name}"]
        refusal()
        expect(stage.button(name)).to_be_focused()
        assert trick(page) == before

    comes_back_after(lambda: answer(page))
    expect(page.get_by_role("alert")).to_contain_text("out of order")
    view.session.activity = unmoved
    comes_back_after(lambda: answer(page))
    comes_back_after(lambda: page.clock.run_for(12_000))
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.evaluate("held.length = 0")
    view._begin(crowded(3, 2, True))  # The page has yet to hear of this, so its click is stale.
    card.click()
    answer(page)
    expect(stage.button("bid 1")).to_be_visible()
    assert trick(page) == []

    stage.button("bid 1").press("Enter")
    plate = page.locator("[data-plate='2']")
    expect(plate).to_contain_text("bid 1")
    expect(stage.button("bid 1")).to_have_attribute("aria-description", "chosen")
    answer(page)
    expect(plate).to_contain_text("to bid")
    expect(stage.button("bid 1")).to_be_focused()
    expect(page.locator("[data-mark]")).to_have_count(0)
    assert page.console_errors == []

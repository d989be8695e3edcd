"""Widgets that take seconds to load still come alive."""

from playwright.sync_api import expect

STALL_AS_THE_WIDGET_LOADS = """
const make = URL.createObjectURL;
URL.createObjectURL = (blob) => {
  for (const start = Date.now(); !window.stalled && Date.now() - start < 2500; );
  window.stalled = true;
  return make(blob);
};
"""


def test_the_dashboard_answers_after_a_stall(page, dashboard):
    page.add_init_script(STALL_AS_THE_WIDGET_LOADS)
    page.goto(dashboard.url)
    page.get_by_role("button", name="Progress", exact=True).click()
    expect(page.get_by_role("heading", name="Your progress")).to_be_visible()
    assert page.evaluate("window.stalled")


# ipywidgets pauses for 100 ms between looks for a model, and gives up after two seconds.
OVERSLEEP_AS_THE_MODEL_ARRIVES = """
const later = window.setTimeout;
window.setTimeout = (then, ms, ...rest) => {
  if (ms !== 100 || !new Error().stack.includes("get_model")) return later(then, ms, ...rest);
  const wake = () => (window.jupyterapp?.widgetManager.restoredStatus ? then() : later(wake, 50));
  return later(wake, 2100);
};
"""


def test_a_widget_is_drawn_though_its_model_came_at_the_last_moment(page, dashboard):
    page.add_init_script(OVERSLEEP_AS_THE_MODEL_ARRIVES)
    page.goto(dashboard.url)
    page.get_by_role("button", name="Progress", exact=True).click()
    expect(page.get_by_role("heading", name="Your progress")).to_be_visible()
    assert page.lost_races == 1
    expect(page.get_by_text("model not found")).to_have_count(0)

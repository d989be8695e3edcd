"""axe-core finds nothing serious or critical on any screen, in light or in dark."""

from dataclasses import dataclass

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect
from tornado.template import Loader

from ohhell_tutor import widgets
from ohhell_tutor._pages.router import PAGES
from ohhell_tutor._pages.teacher.handouts import handout
from ohhell_tutor._web import bundle
from ohhell_tutor.widgets._view import SceneView
from tests import screens
from tests.browser.stage import Stage
from tests.homework import WEEK

LOOKS = {"light": {"width": 1280, "height": 800}, "dark": {"width": 360, "height": 740}}
"""Each theme is checked at one size, which covers both layouts in half the time."""

CHECK = """async () => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  // A fault is as grave as its rule, so the mild rules could find nothing that is kept below.
  const mild = axe._audit.rules.filter(({ impact }) => ["minor", "moderate"].includes(impact));
  const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
  const options = { rules, resultTypes: ["violations"], preload: false, selectors: false };
  const { violations } = await axe.run(options);
  return violations.flatMap(({ id, nodes }) =>
    nodes
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
  );
}"""


def faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    return page.evaluate(CHECK)


def assert_none(found):
    assert not found, "\n".join(found)


@pytest.fixture(params=LOOKS)
def theme(request):
    return request.param


@pytest.fixture
def page(new_page, theme):
    return new_page(viewport=LOOKS[theme], color_scheme=theme, reduced_motion="reduce")


@pytest.fixture(scope="module")
def states():
    return [(name, *state) for name in screens.STATES for state in screens.STATES[name]()]


@dataclass(frozen=True)
class Slides:
    """Any click brings up the next of some scenes."""

    scenes: tuple

    def scene(self):
        return self.scenes[0]

    def after(self, click):
        return Slides(self.scenes[1:]) if click.action == "app/go" else self


def test_every_page_and_widget_has_states_to_check(states):
    assert {name for name, _, _ in states} == set(PAGES)
    assert [(name, state) for name, state, app in states if app.current != name] == []
    shown = {type(widget).__name__ for widget in screens.lesson_widgets()}
    assert shown | {"Dashboard"} == set(widgets.__all__)


def test_the_pages(page, theme, states):
    scenes = screens.opened("home").scene(), *(app.scene() for _, _, app in states)
    slides = SceneView(Slides(scenes), full_page=True)
    stage, found = Stage(page, slides), []
    expect(stage.roots).to_have_attribute("data-theme", theme)
    for (name, state, _), scene in zip(states, scenes[1:], strict=True):
        turn = slides.turn + 1
        page.locator(".oh-nav button").first.dispatch_event("click")
        page.wait_for_function(f"document.querySelector('[data-turn=\"{turn}\"]')")
        assert slides.scene == scene
        found += [f"{name}, {state}: {fault}" for fault in faults(page)]
    assert_none(found)
    assert page.console_errors == []


def test_the_lesson_widgets(page, theme):
    stage = Stage(page, *screens.lesson_widgets())
    expect(stage.roots.last).to_have_attribute("data-theme", theme)
    page.evaluate("document.title = 'A lesson'")
    assert_none(faults(page))


@pytest.mark.parametrize(
    ("path", "ready"),
    [
        ("", ".oh-root[data-outcome]"),
        ("?page=lesson&lesson=02", ".oh-root[data-outcome]"),
        ("voila/render/missing.ipynb", "h1"),
    ],
)
def test_real_voila(page, dashboard, path, ready):
    page.goto(dashboard.at(path))
    expect(page.locator(ready).first).to_be_visible()
    expect(page.locator("#shuffling, .oh-root:not([data-outcome], .oh-lesson)")).to_have_count(0)
    assert_none(faults(page))


def test_the_rooms_own_pages(page):
    template = Loader(str(bundle.FOLDER / "room")).load("door.html")
    for news in ("code", "wrong code", "wait", "missing"):
        looks = {"game": "Oh Well", "icon": "", "styles": bundle.styles()}
        page.set_content(template.generate(news=news, **looks).decode())
        assert_none(faults(page))


def test_the_worksheet_and_its_key(page):
    for kind in ("worksheet", "key"):
        page.set_content(handout(WEEK, kind).text)
        assert_none(faults(page))


def test_the_check_finds_faint_text_and_a_nameless_button(new_page):
    page = new_page()
    stage = Stage(page, SceneView(screens.opened("home"), full_page=True))
    stage.roots.evaluate("root => root.style.setProperty('--oh-quiet', '#bbb')")
    stage.roots.evaluate("root => root.append(document.createElement('button'))")
    assert {fault.partition(":")[0] for fault in faults(page)} == {"color-contrast", "button-name"}


def test_a_bids_verdict_does_not_rest_on_colour(new_page):
    page = new_page()
    Stage(page, SceneView(dict(screens.board())["bids"], full_page=True))
    for mark, sign in (("good", "✓"), ("bad", "✕")):
        button = page.locator(f'.oh-bid-button[data-mark="{mark}"]').first
        assert sign in button.evaluate("bid => getComputedStyle(bid, '::after').content")

"""A reason's picture on the felt and in the panel, in a real browser."""

from dataclasses import dataclass, replace

import pytest
from playwright.sync_api import expect

from ohhell_tutor import Position
from ohhell_tutor._coach.voice import Voice
from ohhell_tutor._scene.pictures import picture_blocks, rival_blocks
from ohhell_tutor._scene.table import Seating
from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage
from tests.browser.test_accessibility import faults
from tests.pictures import BARE_QUEEN, HIDDEN, OPEN, RIVALS, VOICE

ENDS = """() => {
  const path = document.querySelector(".oh-arrows path");
  const frame = path.ownerSVGElement.getBoundingClientRect();
  const cards = [...document.querySelectorAll(".oh-cloth [data-card]")].reverse();
  return [0, 0.5].map((share) => {
    const point = path.getPointAtLength(share * path.getTotalLength());
    const [x, y] = [point.x + frame.left, point.y + frame.top];
    return cards.find((card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      return left < x && x < right && top < y && y < bottom;
    })?.dataset.card;
  });
}"""
"""The uppermost cards under the arrow's tail and under its tip."""
HALT_IN_FLIGHT = """{
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    const flight = animate.call(this, frames, timing);
    flight.pause();
    return flight;
  };
}"""


@dataclass(frozen=True)
class Pictured:
    now: Position = BARE_QUEEN
    voice: Voice = VOICE

    def scene(self):
        table = Seating(self.voice.names, 0, (0,)).table(self.now, live=True, picture=OPEN)
        blocks = [
            *picture_blocks(OPEN, self.voice, action="line"),
            *picture_blocks(HIDDEN, self.voice),
            *rival_blocks(RIVALS, self.voice),
        ]
        return {"title": "A deal", "outcome": "playing", "table": table, "blocks": blocks}

    def after(self, click):
        card = click.value if click.action == "play" else click.value["choice"]
        return replace(self, now=self.now.after_play(card))


def joins(page, *codes):
    page.wait_for_function(f"`${{({ENDS})()}}` === '{','.join(codes)}'", timeout=10_000)


def test_an_arrow_joins_its_two_cards_at_every_width(page):
    Stage(page, SceneView(Pictured(), full_page=True))
    for width, height in ((1280, 800), (360, 740), (820, 600), (820, 1100)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        joins(page, "7C", "QC")
        assert page.evaluate("document.body.scrollWidth") == width


def test_an_arrow_follows_a_card_on_its_way_to_the_trick(page):
    page.add_init_script(HALT_IN_FLIGHT)
    stage = Stage(page, SceneView(Pictured(), full_page=True))
    stage.press("7 of clubs")
    flying, places = page.locator('.oh-play [data-card="7C"]'), set()
    for time in (0, 60, 279):
        flying.evaluate("(card, time) => (card.getAnimations()[0].currentTime = time)", time)
        places.add(flying.bounding_box()["x"])
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        joins(page, "7C", "QC")
    assert len(places) == 3


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_passes_every_kind_of_drawing(new_page, theme):
    page = new_page(color_scheme=theme)
    Stage(page, SceneView(Pictured(), full_page=True))
    expect(page.locator(".oh-drawing")).to_have_count(4)
    assert faults(page) == []


def test_every_mark_is_drawn_and_told_and_a_name_stays_text(page):
    name = "<b id='typed'>W</b>"
    stage = Stage(page, SceneView(Pictured(voice=Voice(("You", name, "North", "East"), 0))))
    felt = page.get_by_role("region", name="Card table")
    expect(felt.locator('[data-card="7D"] .oh-sign')).to_have_attribute("data-sign", "sure")
    expect(felt.locator("[data-struck]")).to_have_attribute("data-card", "QC")
    expect(felt.locator(".oh-key span")).to_have_count(5)
    expect(felt).to_contain_text("The 7♣ loses to the Q♣.")
    expect(page.get_by_role("img", name=f"{name}. Trumps: none 10%")).to_be_visible()
    page.get_by_role("button", name=f"{name} throws the Q♣").click()
    expect(stage.roots).to_have_attribute("data-turn", "1")
    assert [(each["action"], each["value"]) for each in stage.clicks] == [
        ("line", {"choice": "5S", "step": 4})
    ]
    expect(page.locator("#typed")).to_have_count(0)
    assert page.console_errors == []

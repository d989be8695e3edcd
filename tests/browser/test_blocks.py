"""Every kind of block, saved files and kept texts, in a real browser."""

import pytest
from playwright.sync_api import expect

from ohhell_tutor import OhHellError
from ohhell_tutor._scene.activity import Download, Step
from ohhell_tutor._scene.scene import uploaded_files
from ohhell_tutor.widgets._view import SceneView
from tests.browser.stage import Stage
from tests.browser.test_table import LAPTOP, PHONE, crowded

MARKUP = "<img src=x onerror=alert(1)>"
OPTIONS = [("a", "Beginner"), ("b", "Club"), ("c", "Expert")]


class Script:
    """Shows `shown`, which a test may change, and notes each click."""

    def __init__(self, shown, clicks=None):
        self.shown, self.clicks = shown, [] if clicks is None else clicks

    def scene(self):
        buttons = [{"label": "Redraw", "action": "redraw"}]
        return {"title": "Blocks", "outcome": "playing", "buttons": buttons, **self.shown}

    def after(self, click):
        self.clicks.append(click)
        if click.action == "refuse":
            raise OhHellError("No.")
        return Step(Script(self.shown, self.clicks), *self.shown.pop("effects", ()))


def form(**hand):
    fields = [
        {"name": "hand", "label": "My cards", "type": "text", "value": "", **hand},
        {"name": "level", "label": "Level", "type": "select", "value": "b", "options": OPTIONS},
        {"name": "pace", "label": "Pace", "type": "slider", "value": "c", "options": OPTIONS},
        {"name": "hook", "label": "Hook", "type": "switch", "value": True, "help": "Bars a bid."},
        {"name": "who", "label": "Who", "type": "checks", "value": ["a"], "options": OPTIONS},
        {"name": "log", "label": "Log", "type": "lines", "value": "", "group": "More"},
    ]
    fields[-1]["folded"] = True
    buttons = [{"label": "Ask", "action": "ask", "primary": True}]
    buttons.append({"label": "Refuse", "action": "refuse"})
    return {"kind": "form", "label": "Hand", "fields": fields, "buttons": buttons, "on_change": "c"}


def grid(rows, columns):
    def cell(row, column):
        mark = "good" if (row + column) % 3 else "bad"
        return {"text": str(row * 7 + column), "note": "2/2", "mark": mark}

    return {
        "kind": "grid",
        "label": f"Pad of {columns}",
        "head": ["Round", *(f"Player {column}" for column in range(columns))],
        "rows": [
            [{"text": str(row), "action": "row", "value": row}]
            + [cell(row, column) for column in range(columns)]
            for row in range(rows)
        ],
        "foot": [{"text": "Total"}] + [{"text": "100", "bar": 0.5}] * columns,
    }


def gallery():
    bars = {"type": "bars", "steps": list("0123"), "percent": True, "highlight": [1]}
    bars["series"] = [{"name": "Chance", "values": [0.2, 0.6, 0.199, 0.001]}]
    lines = {"type": "lines", "steps": [str(step) for step in range(25)], "axis": "Round"}
    lines["series"] = [
        {"name": name, "values": [step * pace - 9 for step in range(25)]}
        for pace, name in enumerate(["Ann", "Bo", MARKUP])
    ]
    held = [{"code": "TD", "playable": True}, {"code": "AS", "mark": "bad"}, {"code": None}]
    tile = {"label": "Lesson", "text": MARKUP, "href": "a.ipynb", "cards": ["AS"], "badge": "New"}
    return [
        form(help="Such as A♠ 10♦", error=MARKUP),
        {"kind": "chart", "label": "Tricks", **bars},
        {"kind": "chart", "label": "Scores", **lines},
        grid(25, 7),
        {"kind": "cards", "label": "Gone", "rows": [{"label": MARKUP, "cards": held}]},
        {"kind": "tiles", "label": "Menu", "tiles": [tile]},
        {"kind": "upload", "label": "Open", "action": "file", "accept": ".json", "limit": 9},
        {"kind": "link", "label": "Share", "address": {"puzzle": "a b"}},
        {"kind": "fold", "label": "Class", "open": True, "blocks": [grid(30, 40)]},
    ]


def staged(page, query="", **shown):
    script = Script(shown)
    view = SceneView(script, full_page=True, address_keys=["page"])
    return Stage(page, view, query=query), script


def redraw(stage):
    """Have Python send a new scene, with the focus left where it is."""
    turn = stage.roots.get_attribute("data-turn")
    stage.button("Redraw").dispatch_event("click")
    expect(stage.roots).not_to_have_attribute("data-turn", turn)


@pytest.mark.parametrize(("size", "table"), [(PHONE, False), (LAPTOP, True)])
def test_every_block_fits_and_shows_text_as_text(new_page, size, table):
    page = new_page(viewport=size)
    tabs = ["Home", "Puzzles", "Play", "Advice", "Analyse", "Lessons", "Progress"]
    nav = [{"label": label, "action": "go"} for label in tabs]
    beside = crowded(4, 5, False).shown if table else {}
    stage, script = staged(page, "?token=secret", blocks=gallery(), nav=nav, **beside)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
    assert page.locator("img").count() == 0
    expect(page.get_by_label("My cards")).to_have_accessible_description(
        f"{MARKUP} Such as ace of spades 10 of diamonds"
    )
    chances = page.get_by_role("table", name="Tricks").get_by_role("cell")
    expect(chances).to_have_text(["20%", "60%", "20%", "<1%"])
    heights = [bar.bounding_box()["height"] for bar in page.locator(".oh-step i").all()[:2]]
    assert heights[1] == pytest.approx(3 * heights[0], abs=1)
    expect(page.get_by_label("Share", exact=True)).to_have_value("http://localhost/?puzzle=a+b")
    page.get_by_role("group", name="Gone").get_by_role("button", name="10 of diamonds").click()
    expect(stage.roots).to_have_attribute("data-turn", "1")
    assert (script.clicks[-1].action, script.clicks[-1].value) == ("play", "TD")
    assert page.console_errors == []


def test_typing_focus_scroll_and_folds_survive_a_redraw(page):
    def blocks(rows):
        return [form(help=str(rows)), {"kind": "fold", "label": "Pad", "blocks": [grid(rows, 40)]}]

    stage, script = staged(page, blocks=blocks(30))
    page.get_by_text("Pad", exact=True).click()
    pad, hand = page.locator(".oh-scroller"), page.get_by_label("My cards")
    pad.evaluate("pad => pad.scrollTo(120, 80)")
    hand.fill("AS KD")
    hand.press("ArrowLeft")
    script.shown["blocks"] = blocks(31)
    redraw(stage)
    page.keyboard.type("!")
    expect(hand).to_have_value("AS K!D")
    expect(pad).to_be_visible()
    assert pad.evaluate("pad => [pad.scrollLeft, pad.scrollTop]") == [120, 80]
    pad.evaluate("pad => pad.scrollTo(0, pad.scrollHeight)")
    script.shown["blocks"] = blocks(35)
    redraw(stage)
    assert pad.evaluate("pad => pad.scrollHeight - pad.scrollTop - pad.clientHeight") < 2
    script.shown["blocks"] = [form(value="2C")]
    redraw(stage)
    expect(hand).to_have_value("2C")


def test_a_form_sends_its_values_and_keeps_them_until_they_are_taken(page):
    stage, script = staged(page, blocks=[form()])
    hand = page.get_by_label("My cards")
    hand.fill("AS")
    page.get_by_label("Level").select_option("Expert")
    page.get_by_role("checkbox", name="Club").check()
    stage.button("Refuse").click()
    expect(page.get_by_role("alert")).to_contain_text("No.")
    assert [click.action for click in script.clicks] == ["c", "c", "refuse"]
    values = {"hand": "AS", "level": "c", "pace": "c", "hook": True, "who": ["a", "b"], "log": ""}
    assert script.clicks[-1].value == values
    script.shown["blocks"] = [form(error="Too few.")]
    stage.press("Ask")
    expect(hand).to_be_focused()
    expect(hand).to_have_value("AS")
    script.shown["blocks"] = [form()]
    hand.press("Enter")
    expect(hand).to_have_value("")


def test_files_go_in_and_come_out_once(page):
    stage, script = staged(page, blocks=gallery()[6:7])
    for turn, data in enumerate([b"\xff\x00,", b"", b"0123456789"], 1):
        file = {"name": "a.json", "mimeType": "text/plain", "buffer": data}
        page.get_by_label("Open").set_input_files(file)
        expect(stage.roots).to_have_attribute("data-turn", str(turn))
    assert [uploaded_files(click, 5)[0][1] for click in script.clicks[:2]] == [b"\xff\x00,", b""]
    with pytest.raises(OhHellError, match=r"a\.json is too large"):
        uploaded_files(script.clicks[2], 5)

    saved = []
    page.on("download", lambda download: saved.append(download.suggested_filename))
    for name in ("first.json", "second.json"):
        script.shown["effects"] = [Download(name, "10♦", "application/json")]
        with page.expect_download() as arrival:
            redraw(stage)
        assert arrival.value.path().read_text("utf-8") == "10♦"
        stage.open()
    assert saved == ["first.json", "second.json"]

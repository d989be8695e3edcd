"""Whole journeys through the real dashboard, as learners make them."""

import re

from playwright.sync_api import expect

from ohhell_tutor._progress.course import finished
from ohhell_tutor._progress.store.store import Store
from tests.browser.conftest import CLASSROOM
from tests.in_room import teachers_link

FACE_UP = ".oh-hand:has([data-card])"
CHOICE = "[data-choice]:enabled"


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def press(page, control):
    """Click, wait for the scene that follows, and skip to the end of its play."""
    root = page.locator(".oh-root[data-outcome]").first
    turn = root.get_attribute("data-turn")
    (button(page, control) if isinstance(control, str | re.Pattern) else control).first.click()
    expect(root).not_to_have_attribute("data-turn", turn)
    page.locator(".oh-felt").first.dispatch_event("click", {"detail": 1})


def add_profile(page, name):
    page.get_by_label("New profile's name").fill(name)
    press(page, "Add profile")


def set_up_a_game(page, server):
    page.goto(server.at("?page=game"))
    page.get_by_label("Largest hand").select_option("2")
    expect(page.get_by_text("3 rounds, from 1 card up to 2 and back down to 1")).to_be_visible()


def test_a_game_is_played_through_to_its_review(page, dashboard):
    set_up_a_game(page, dashboard)
    press(page, "Start this game")
    for step in [*[page.locator(CHOICE)] * 2, "Next round", *[page.locator(CHOICE)] * 3]:
        press(page, step)
    press(page, re.compile("^Review this round"))
    status = page.get_by_role("status")
    summary = status.text_content()
    press(page, page.locator(".oh-grid button"))
    expect(status).not_to_have_text(summary)
    press(page, "Summary")
    expect(status).to_have_text(summary)
    press(page, "Close the review")
    expect(button(page, "Next round")).to_be_visible()
    assert page.console_errors == []


def test_two_learners_in_two_tabs_keep_their_own_work(page, dashboard):
    ana, ben = page, page.context.new_page()
    for tab, name in [(ana, "Ana"), (ben, "Ben")]:
        tab.goto(dashboard.at("?page=profile"))
        add_profile(tab, name)
        press(tab, "Puzzles")
    ana.reload()
    expect(button(ana, "Ana")).to_be_visible()
    press(ana, "Solution")
    press(ana, "Lessons")
    press(ana, "Start lesson 1")
    question = ana.locator(".oh-cell > *", has=ana.get_by_role("group", name="Your answer")).first
    expect(question).to_be_visible()
    expect(button(ana, "Ana")).to_be_visible()
    for answer in question.get_by_role("group", name="Your answer").get_by_role("button").all():
        if question.get_attribute("data-outcome") != "made":
            turn = question.get_attribute("data-turn")
            answer.click()
            expect(question).not_to_have_attribute("data-turn", turn)
    ben.reload()
    expect(button(ben, "Ben")).to_be_visible()

    store = Store(dashboard.home / "ohhell-tutor" / "records")
    store.choose("Ana")
    assert (store.record.attempts[0].outcome, len(finished(store.record))) == ("shown", 1)
    for other in ("Ben", ""):
        store.choose(other)
        assert store.record.attempts == ()


def test_two_people_share_a_keyboard_and_never_see_each_others_hand(page, dashboard):
    set_up_a_game(page, dashboard)
    page.locator("details").evaluate_all("(folds) => folds.forEach((fold) => (fold.open = true))")
    page.locator('[data-key$=" kind1"]').select_option("person")
    press(page, "Start this game")
    keys, uncover = page.keyboard, button(page, re.compile("^Show .* cards$"))
    names = []
    for turn in range(6):
        if turn == 2:  # A round of one card has played itself, and the last key may have left it.
            expect(page.locator(".oh-root")).not_to_have_attribute("data-waiting", "")
            onward = button(page, "Next round")
            expect(onward.or_(uncover)).to_be_enabled()
            if onward.count():
                press(page, onward)
        expect(uncover).to_be_enabled()
        names.append(uncover.inner_text())
        for _ in range(3):
            keys.down("Enter")
        keys.up("Enter")
        keys.press("Enter")
        expect(page.locator(".oh-root")).not_to_have_attribute("data-waiting", "")
        expect(page.locator(FACE_UP)).to_have_count(0)
        keys.press("ArrowRight")
        keys.press("Enter")
        expect(page.locator(FACE_UP)).to_have_count(1)
        keys.press("Enter")  # The second half of a double press chooses nothing.
        keys.press("ArrowRight")
        expect(page.locator(CHOICE).first).to_be_focused()
        keys.press("Enter")
        expect(page.locator(FACE_UP)).to_have_count(0)
        keys.press("Enter")
    assert len(set(names)) == 2


def test_a_dropped_connection_is_told_at_once_and_mended(page, dashboard):
    page.add_init_script("""window.sockets = [];
        window.WebSocket = class extends WebSocket {
            constructor(url, ...rest) {
                super(window.cut ? url.replace("/api/", "/nowhere/") : url, ...rest);
                sockets.push(this);
            }
        }""")
    page.goto(dashboard.url)
    press(page, "Progress")
    page.evaluate("window.cut = true; sockets.at(-1).close()")
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    page.evaluate("window.cut = false")
    expect(page.get_by_role("alert")).to_be_empty()
    press(page, "Lessons")


def test_a_room_on_plain_http_copies_a_link_and_saves_a_file_that_opens_again(page, serve):
    room = serve("--room", "--host", "127.0.0.1")
    page.goto(f"{room.url.replace('127.0.0.1', CLASSROOM)}?page=puzzles")
    page.get_by_text("Other ways to practise, and sharing").click()
    button(page, "Copy: Share this puzzle").click()
    assert page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    expect(page.get_by_text("Copied.")).to_be_visible()
    press(page, "Solution")
    press(page, "Guest")
    with page.expect_download() as saving:
        press(page, "Download my progress")
    assert saving.value.suggested_filename.endswith(".jsonl.txt")
    file = room.home / saving.value.suggested_filename
    saving.value.save_as(file)
    page.get_by_label("Open a progress file").set_input_files(file)
    expect(page.get_by_text("This file holds 1 attempt by a guest")).to_be_visible()

    page.goto(teachers_link(room).replace("127.0.0.1", CLASSROOM))
    press(page, "For teachers")
    press(page, "A first assignment")
    with page.expect_popup() as opening:
        press(page, "Worksheet")
    expect(opening.value.get_by_role("heading").first).to_be_visible()


def test_a_tablet_from_before_2024_draws_the_table_and_ends_its_kernel(page, dashboard, wait_until):
    page.add_init_script("delete AbortSignal.any")
    page.goto(dashboard.url)
    press(page, "Puzzles")
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    wait_until(lambda: not dashboard.kernels(), "the kernel to end")

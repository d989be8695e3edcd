"""A room on loopback, in a real browser, with three pages at most."""

import re
from urllib.parse import urlencode, urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests.browser.conftest import CLASSROOM
from tests.browser.test_accessibility import assert_none, faults
from tests.handing_in import KINGS
from tests.homework import ADDRESS
from tests.in_room import teachers_file

ROOM = ("--room", "--host", "127.0.0.1")
PHONE = {"viewport": {"width": 360, "height": 740}, "reduced_motion": "reduce"}
CHOICE = "[data-choice]:enabled"
MARKUP = "<img src=x> & Co"
NOTE_SOCKETS = """{
  const Real = WebSocket;
  window.WebSocket = class extends Real { constructor(url) { super(url); window.socket = this; } };
}"""


@pytest.fixture(scope="module")
def room(browser, serve_for_module):
    return serve_for_module(*ROOM)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    button(page, "Take a seat").click()
    expect(button(page, "Leave my seat")).to_be_visible()


def own_cards(page):
    cards = page.locator(".oh-hand [data-card]")
    expect(cards.first).to_be_visible()
    return cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")


def play_round(pages, wait_until):
    def step():
        for page in pages:
            page.locator(".oh-felt").dispatch_event("click", {"detail": 1})
            if page.locator(CHOICE).count():
                turn = page.locator(".oh-root").get_attribute("data-turn")
                page.locator(CHOICE).first.click()
                expect(page.locator(".oh-root")).not_to_have_attribute("data-turn", turn)
        return all(button(page, "Review this round").count() for page in pages)

    wait_until(step, "the round to end")


def test_a_whole_game_with_a_reload_a_drop_and_a_restart(serve, new_page, wait_until, tmp_path):
    env = {"OHHELL_TUTOR_HOME": str(tmp_path)}
    room = serve(*ROOM, env=env)
    ana, ben = pages = new_page(reduced_motion="reduce"), new_page(**PHONE)
    ben.add_init_script(NOTE_SOCKETS)
    ana.goto(room.url)
    button(ana, "Friends").click()
    ana.get_by_label("Largest hand").select_option("2")
    button(ana, "Open the table").click()
    expect(ana.get_by_role("img", name="QR code: The link to this table")).to_be_visible()
    ben.goto(ana.get_by_label("The link to this table", exact=True).input_value())
    sit(ana, "Ana")
    sit(ben, MARKUP)
    button(ana, "Start the game").click()
    expect(ben.get_by_role("heading", level=1)).to_have_text("Round 1 of 3: 1 card")
    expect(ana.locator(".oh-name", has_text=MARKUP)).to_be_visible()
    play_round(pages, wait_until)
    for page in pages:
        button(page, "Next round").click()

    expect(ben.get_by_role("heading", level=1)).to_have_text("Round 2 of 3: 2 cards")
    hand = own_cards(ben)
    ben.reload()
    assert own_cards(ben) == hand
    assert len(hand) == 2
    assert not set(hand) & set(own_cards(ana))

    # A click made while the line is down is answered when it is back, with no reload.
    ben.evaluate("window.isSamePage = true; socket.close(4000)")
    ben.locator("summary", has_text="This table").click()
    button(ben, "Allow hints").click()
    expect(button(ben, "Allow hints")).to_have_attribute("aria-pressed", "true")
    expect(ben.get_by_text("The connection is lost.")).to_have_count(0)
    assert ben.evaluate("isSamePage")
    assert ana.console_errors == ben.console_errors == []

    room.stop()
    expect(ana.get_by_text("The connection is lost.")).to_be_visible()
    room = serve(*ROOM, "--port", urlsplit(room.url).port, env=env)
    for page in pages:
        page.get_by_label("Room code").fill(room.url.rpartition("/")[2].upper())
        button(page, "Come in").click()
    assert own_cards(ben) == hand
    play_round(pages, wait_until)
    for page in pages:
        button(page, "Next round").click()
    expect(ana.get_by_role("heading", level=1)).to_have_text("Round 3 of 3: 1 card")
    expect(ben.get_by_role("heading", level=1)).to_have_text("Round 3 of 3: 1 card")
    play_round(pages, wait_until)
    expect(ana.get_by_role("heading", level=1)).to_have_text("Game over")
    button(ben, "Review this round").click()
    expect(button(ben, MARKUP)).to_have_attribute("aria-pressed", "true")
    assert ana.locator("img").count() == ben.locator("img").count() == 0
    assert ben.evaluate("document.documentElement.scrollWidth") == 360


def test_a_vote(room, new_page):
    teacher, ana, ben = new_page(), new_page(**PHONE), new_page(**PHONE)
    teacher.goto(teachers_file(room.output).as_uri())
    button(teacher, "Vote").click()
    for page in (ana, ben):
        page.goto(teacher.get_by_label("The link to the vote", exact=True).input_value())
    expect(teacher.get_by_text("Waiting for it: 2 devices.")).to_be_visible()
    teacher.get_by_label("Or paste a deal").fill(to_link(make_puzzle(KINGS)))
    button(teacher, "Ask this").click()
    button(ana, "king of diamonds").click()
    expect(teacher.get_by_text("1 of 2")).to_be_visible()
    button(ben, "king of hearts").click()
    expect(teacher.get_by_text("2 of 2")).to_be_visible()
    expect(ben.locator(".oh-root")).to_have_attribute("data-outcome", "playing")

    button(teacher, "Reveal the answer").click()
    expect(ana.locator(".oh-root")).to_have_attribute("data-outcome", "made")
    expect(ben.locator(".oh-root")).to_have_attribute("data-outcome", "missed")
    expect(teacher.get_by_role("table", name="How the class chose").locator("td")).to_have_text(
        ["1", "1"]
    )
    bars = teacher.get_by_role("table", name="How the class chose").locator("td").all()
    assert all(bar.bounding_box()["height"] > 50 for bar in bars)
    fills = [bar.evaluate("bar => getComputedStyle(bar).backgroundImage") for bar in bars]
    assert sorted("repeating" in fill for fill in fills) == [False, True]
    expect(teacher.get_by_role("cell", name=room.url.rpartition("/")[2])).to_be_in_viewport(ratio=1)
    button(teacher, "Next card").click()
    expect(teacher.get_by_role("status")).to_contain_text("step 2")
    button(teacher, "Another question").click()
    expect(ben.get_by_text("There is no question yet.")).to_be_visible()
    assert [page.console_errors for page in (teacher, ana, ben)] == [[], [], []]


def test_learners_take_turns_at_the_one_place(serve, new_page):
    room = serve(*ROOM, "--max-pages", 1)
    code = room.url.rpartition("/")[2]
    ana, ben = new_page(), new_page(**PHONE)
    ana.goto(f"{room.url}?page=puzzles")
    shared = ana.get_by_label("Share this puzzle", exact=True).input_value()
    assert code not in f"{shared} {ana.url} {ana.content()}"
    ana.goto(urljoin(room.url, "/?page=lesson&lesson=01"))
    expect(ana).to_have_url(re.compile("page=lesson&lesson=01"))
    expect(ana.locator(".oh-lesson [data-outcome]").first).to_be_visible()

    ben.goto(shared)
    ben.get_by_label("Room code").fill(code.upper().replace("-", " "))
    button(ben, "Come in").click()
    expect(ben.get_by_role("heading")).to_have_text("The room is full")
    assert_none(faults(ben))
    assert ana.console_errors == []
    ana.close()
    expect(ben.get_by_label("Share this puzzle", exact=True)).to_have_value(shared)
    assert room.output.endswith("Press Ctrl-C here to stop it.\n")
    assert not (room.home / "ohhell-tutor").exists()


@pytest.mark.parametrize("loss", ["a second host name", "a wiped browser"])
def test_the_teacher_gives_a_lost_record_back(serve, new_page, loss):
    room = serve(*ROOM)
    teacher, ana = new_page(), new_page(**PHONE)
    teacher.goto(teachers_file(room.output).as_uri())

    def begin(link):
        ana.goto(f"{link}?{urlencode(ADDRESS)}")
        expect(button(ana, "Guest")).to_be_visible()
        ana.get_by_label("Your name").fill("Ana")
        button(ana, "Start").click()

    begin(link := room.url)
    ana.get_by_role("button", name="Puzzle 1").click()
    for label in ("king of diamonds", "2 of hearts", "Finish the hand", "Ana"):
        button(ana, label).click()
    expect(ana.get_by_text("This room keeps a copy")).to_be_visible()
    if loss == "a second host name":
        link = link.replace("127.0.0.1", CLASSROOM)
    else:  # As Safari does it: the cookies stay.
        ana.evaluate("sessionStorage.clear()")
        ana.goto("about:blank")
        wipe = {"origin": urljoin(link, "/")[:-1], "storageTypes": "indexeddb,local_storage"}
        ana.context.new_cdp_session(ana).send("Storage.clearDataForOrigin", wipe)

    begin(link)
    label = re.search(r"browser (\w{4}),", ana.get_by_text("ask your teacher").inner_text())[1]
    expect(teacher.get_by_text(f"Browser {label} asks")).to_be_visible()
    expect(ana.get_by_text("✓ Solved")).to_have_count(0)
    teacher.get_by_role("button", name="Give it Ana's progress (1 attempt").click()
    expect(ana.get_by_text("✓ Solved")).to_be_visible()
    teacher.get_by_role("button", name="Live results").click()
    expect(
        teacher.get_by_role("table", name="Learners by puzzles").get_by_text("Ana")
    ).to_have_count(1)

    button(ana, "Ana").click()
    button(ana, "Delete the room's copy").click()
    expect(button(ana, "Keep a copy in this room")).to_be_visible()
    ana.reload()  # Now only the browser has it.
    expect(ana.get_by_text("playing as Ana, with 1 attempt")).to_be_visible()
    assert teacher.console_errors == ana.console_errors == []

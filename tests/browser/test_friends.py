"""Seats that outlast their browser."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import CLASSROOM
from tests.browser.test_room import PHONE, ROOM, button, own_cards, play_round, sit
from tests.in_room import teachers_link


@pytest.fixture(scope="module")
def room(browser, serve_for_module):
    return serve_for_module(*ROOM)


def ask_for_seat(page, link, name):
    page.goto(link)
    button(page, "Friends").click()
    page.get_by_role("button", name="Ana's table").click()
    button(page, f"I am {name}").click()
    number = page.get_by_role("heading", name="Your number is").inner_text()[-4:]
    expect(page.locator("[data-card]")).to_have_count(0)
    return number


def test_seats_come_back_after_a_wipe_and_at_a_new_address(room, new_page, wait_until):
    ana, ben = new_page(reduced_motion="reduce"), new_page(**PHONE)
    ana.goto(f"{room.url}?page=table")
    ana.get_by_label("Largest hand").select_option("2")
    ana.get_by_text("Rarer rules", exact=True).click()
    ana.get_by_label("How do you bid?").select_option("simultaneous")
    button(ana, "Open the table").click()
    ben.goto(ana.get_by_label("The link to this table", exact=True).input_value())
    sit(ana, "Ana")
    sit(ben, "Ben")
    button(ana, "Start the game").click()
    hands = own_cards(ana), own_cards(ben)
    button(ben, "bid 0").click()
    expect(ana.locator(".oh-plate", has_text="Ben")).to_have_text(re.compile("^BenD?has bid$"))
    expect(ana.get_by_text("Bids: secret")).to_be_visible()

    ben.context.close()
    ben = new_page(**PHONE)
    expect(ana.get_by_text(f"screen show {ask_for_seat(ben, room.url, 'Ben')}?")).to_be_visible()
    button(ana, "Give Ben the seat").click()
    assert own_cards(ben) == hands[1]

    # Under another name, the room gets nobody's cookie: not even the host's.
    def moved(link):
        return link.replace(urlsplit(link).hostname, CLASSROOM)

    teacher = new_page()
    teacher.goto(f"{moved(teachers_link(room))}?page=table")
    for page, name, host in ((ana, "Ana", teacher), (ben, "Ben", ana)):
        ask_for_seat(page, moved(room.url), name)
        button(host, f"Give {name} the seat").click()
    assert (own_cards(ana), own_cards(ben)) == hands

    play_round([ana, ben], wait_until)
    button(ben, "Review this round").click()
    expect(ben.get_by_role("heading", level=1)).to_have_text("The review")
    ben.go_back()
    expect(button(ben, "Next round")).to_be_visible()
    assert [page.console_errors for page in (ana, ben, teacher)] == [[], [], []]

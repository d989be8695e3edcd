"""The dashboard as its command serves it. The `page` fixture fails on any outside request."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.typed_puzzle import ON_THE_KERNEL, button, miss_then_solve, type_puzzle


@pytest.fixture(scope="module")
def server(browser, serve_for_module, tmp_path_factory):
    puzzle = type_puzzle(tmp_path_factory.mktemp("teacher"))
    return serve_for_module("dashboard", "--puzzles", puzzle, env=ON_THE_KERNEL)


def open_table(page, server):
    """The table, and the process of the kernel behind it."""
    earlier = server.kernels()
    page.goto(server.url)
    table = page.locator("[data-outcome]")
    expect(button(table, "ace of clubs")).to_be_enabled()
    (kernel,) = (kernel for kernel in server.kernels() if kernel not in earlier)
    return table, kernel


def test_a_typed_puzzle_is_played_and_closing_the_tab_ends_its_kernel(page, server, wait_until):
    table, kernel = open_table(page, server)
    miss_then_solve(table)
    assert page.console_errors == []

    assert kernel.is_running()
    page.close(run_before_unload=True)
    wait_until(lambda: not kernel.is_running(), "the kernel to end")


def test_a_puzzle_theme_in_the_address_is_no_jupyter_theme(page, server):
    page.goto(server.at("?page=puzzles&theme=duck"))
    page.get_by_role("button", name="Solution").click()
    expect(page.get_by_role("button", name="Next card")).to_be_visible()
    expect(page.locator(".jp-Dialog")).to_have_count(0)

    # Jupyter's own styles must not unpin the table or the controls on a phone.
    page.set_viewport_size({"width": 390, "height": 760})
    expect(page.get_by_role("button", name="Next card")).to_be_in_viewport(ratio=1)
    page.locator(".oh-moves").scroll_into_view_if_needed()
    expect(page.locator(".oh-felt")).to_be_in_viewport(ratio=0.99)
    assert page.console_errors == []


def test_a_dead_kernel_shows_a_message(page, server):
    table, kernel = open_table(page, server)
    page.clock.install()
    kernel.kill()
    button(table, "ace of clubs").click()
    page.clock.run_for(30_000)
    expect(table.get_by_role("alert")).to_contain_text(re.compile("reload", re.IGNORECASE))
    expect(table).to_have_attribute("data-outcome", "playing")

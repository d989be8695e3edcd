"""A game's report fills in by itself, and a click is never lost to it."""

from playwright.sync_api import expect

from ohhell_tutor._progress.rounds import rounds_of
from tests.browser.test_two_tabs import Tab

RULES = "?page=game&rules=hand_sizes%3D2+1"


def test_rounds_are_graded_in_the_pauses_and_kept_once_through_a_reload_and_a_second_tab(page):
    tab = Tab(page.context, RULES)
    assert tab.do("Play by the rules in this link")
    assert tab.do("Hint")
    tab.reload()
    while not tab.widgets[0].activity.started["game"].sitting.game.is_over:
        assert tab.move()
    expect(tab.page.get_by_text("Score in 2 rounds")).to_be_visible()
    expect(tab.page.get_by_text("leaves out 1 round")).to_be_visible()
    other = Tab(page.context, "?page=games")
    expect(other.page.get_by_text("2 rounds", exact=True)).to_be_visible()
    rounds = rounds_of(other.store.record)
    assert (len(rounds.by_id), rounds.ungraded) == (2, ())


def test_no_step_is_asked_for_while_the_pointer_moves_or_once_all_is_graded(page):
    tab = Tab(page.context, RULES.replace("2+1", "1"))
    stir = "stirring = setInterval(() => dispatchEvent(new Event('pointermove')), 20)"
    tab.page.evaluate(stir)
    assert tab.do("Play by the rules in this link")
    assert all([tab.move(), tab.move()])

    def steps():
        tab.page.wait_for_timeout(700)
        return sum(each.get("value") == "idle" for each in tab.messages)

    assert steps() == 0
    tab.page.evaluate("clearInterval(stirring)")
    expect(tab.page.get_by_text("Score in 1 round")).to_be_visible()
    assert steps() == steps() > 0

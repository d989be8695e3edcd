import pytest

from ohhell_tutor import OhHellError, SearchLimitError
from ohhell_tutor._coach.proof.card_facts import possible_winners
from ohhell_tutor._coach.proof.themes import (
    BREAKING,
    THEME_BUDGET,
    THEMES,
    options,
    themes_of,
)
from ohhell_tutor._coach.themes import ALL_THEMES, theme_name, theme_named
from ohhell_tutor._engine.cards import codes
from ohhell_tutor._engine.position import Position, after_plays
from ohhell_tutor._engine.round import winning_play
from ohhell_tutor._puzzles.library import find
from ohhell_tutor._solver.aims import Aim, good_cards
from tests.deals import random_position
from tests.manual_pages import page
from tests.solved import SOLVED


def decision(hands, bids, played, right, target=None, trump="S"):
    start = Position.from_hands(hands.split(" / "), trump=trump, bids=bids, rules={"hook": "off"})
    return after_plays(start, played.split()), target, right


BY_TITLE = {each.title: (each.position, None, codes(each.safe)) for each in SOLVED}

MATCHES = {
    **{key: BY_TITLE[theme.name] for key, theme in THEMES.items() if theme.name in BY_TITLE},
    "make-a-void": decision("JH AD AC / 8S 8C TC / 7S 4H 3C", [3, 0, 0], "AD TC", "4H"),
    "force-a-trick": decision("3S KS 7C / 3H JH 7D / 4H KD QC", [3, 0, 0], "", "7C", 2),
    "steal-a-trick": decision("3D 9C TC / KS QD QC / 2S 8S 6H", [0, 2, 1], "9C QC", "2S 8S", 1),
    "pull-their-trump": decision("9S 2H 4D / 6S 4H 5C / 8H 9H 6C", [0, 1, 0], "", "9S", 1),
    "promote-a-trump": decision("5H 3D / 4S JH / JS 9C", [1, 1, 1], "", "3D", trump="H"),
    "establish-a-suit": decision(
        "6S 9S JS 2D / 5S QS JH JC / 7S 8S 3D KD", [1, 1, 3], "", "9S JS", trump="D"
    ),
    "keep-a-guard": decision(
        "4S 8S 7C 8C / 2D 5D 8D AC / 5S AS KH TD / 3S JD 9C KC", [1, 1, 2, 1], "", "7C 8C"
    ),
    "settle-it-first": decision(
        "AS KH 5D / 3H 4D QC / 8S KD AC / 9S 5H 3C", [1, 1, 1, 1], "", "AS", trump="D"
    ),
    "lose-the-danger-card": decision(
        "7S TD / JS 3H / JH 2C / KS KH", [1, 0, 0, 0], "TD", "JS", trump=None
    ),
    "take-it-now": decision(
        "TS 6H TH KC / 4S 2H 3H 5D / 5S AS QD 8C", [2, 0, 1], "TS 4S", "AS", trump="C"
    ),
    "keep-a-winner": decision("6D 8C / JH 2C / QH 8D", [1, 1, 1], "8C 2C", "QH", trump=None),
    "keep-a-low-card": decision(
        "KS KH 2C / KD 5C KC / AH AD 6C / 5S 2D 9D", [1, 1, 1, 1], "KS 5C", "AH", trump="H"
    ),
    "lose-this-one": decision("9H 3C / KS 3D / 2S KC / 8C QC", [0, 1, 1, 1], "", "3C"),
    "strip-an-exit": decision("6S 8D 3C / AS JH 7D / 7S 9S 3H", [1, 1, 0], "", "8D", 1, trump="D"),
    "feed-a-trick": decision("6D 7C / 7H 8C / 5D JD", [1, 1, 1], "", "7C", 1, trump="C"),
    "knock-out-a-winner": decision("5H 4D KC / 9D JD 3C / 9H 8C AC", [1, 1, 0], "", "KC", 1),
    "unblock": decision("7S 2H / TD 2C / TH 6D", [1, 1, 1], "7S TD", "6D", 1, trump="D"),
    "keep-a-stopper": decision(
        "5S TS 5C / 8H 7D TC / 2H 4D 6D", [1, 1, 2], "TS", "TC", 2, trump="D"
    ),
    "keep-an-underlead": decision(
        "2S JH / 2D 8C / 3H 4H / 6H KD", [0, 1, 0, 2], "2S 2D 3H", "KD", 0, trump="D"
    ),
    "cash-while-you-can": decision("3H 8D / 5S JD / 2H 2C", [1, 0, 0], "", "3H", trump="C"),
    "cash-before-the-throw-in": (find("9471a6558f1c").position, None, "QS"),
}
CASHING = {"cash-then-get-out", "cash-while-you-can", "cash-before-the-throw-in", "from-the-top"}
"""These overlap, since one lead can be right for more than one of their reasons."""

NEAR_MISSES = {
    "ruff-now: a spare trump is spent, and the trick is not needed": decision(
        "2H 6C KC / 2S 5S 4H / 6S 8H 2D", [1, 1, 0], "6C", "2S 5S"
    ),
    "discard-a-winner: it goes only because the other winner must stay": decision(
        "QS 6H 9C / 6S TS 3C / 8H TH KC", [3, 3, 1], "QS TS", "8H TH"
    ),
    "keep-the-exit-card: the low card fails because every trick is needed": decision(
        "2S QD JC / 3S 2D KD / TH 5D 4C", [0, 3, 0], "QD", "KD"
    ),
    "cash-then-get-out: the lead is never given up": BY_TITLE["From the top"],
    "refuse-to-ruff: the club has to go": decision(
        "2H 2C 3C / 8S 7H 3D / 7S AD 6C", [3, 2, 1], "2H 7H", "6C"
    ),
    "lose-a-trump: the hearts are the danger, not the trump": decision(
        "7S 7H KH / KS 9D 8C / QS 3H 5H", [0, 2, 1], "", "7S"
    ),
    "lose-first-win-last: no trick is wanted later": BY_TITLE["Lose a trump"],
    "make-a-void: the singleton goes because it is high": decision(
        "8S 5H TH / 7H KH AH / QH 6D TD", [2, 0, 0], "8S KH", "QH"
    ),
    "make-a-void: the diamonds must stay, and clubs are never led": BY_TITLE["Make a void"],
    "draw-trumps: the side boss fails by winning": decision(
        "AS QH 6D / 6S TD QC / 4S 2H 7D", [1, 1, 0], "", "AS"
    ),
    "win-cheaply: the low card is played to be beaten": decision(
        "4S 7H 7C / 5S KS 5D / TS 7D TC", [2, 1, 1], "4S", "5S"
    ),
    "duck: no trick is wanted at all": decision("9H 2C / 3H KH / 4H 3C", [1, 0, 0], "9H", "3H"),
    "win-high: the low card would not win": decision(
        "2D JC AC / 3D QD 3C / 2H 7H TD", [2, 1, 2], "2D", "QD"
    ),
    "throw-in: the wrong loser goes to the same player": decision(
        "8S 9H 7C / QS 7H TC / JS QD 6C", [1, 1, 3], "", "8S"
    ),
    "under-ruff: the trump goes ahead": BY_TITLE["Ruff now"],
    "shed-under: the high card goes ahead": BY_TITLE["Win high"],
    "from-the-top: only one trick is needed": decision(
        "5H 8C JC / 4H 2D 9C / QH JD 3C", [1, 3, 0], "", "JC"
    ),
    "force-a-trick: the rival still wants this one": decision(
        "6H TD 7C / 5H JD QD / AS AH 5D", [1, 1, 1], "", "6H", 2
    ),
    "steal-a-trick: the rival wants none, and is given a later one": decision(
        "4H 9D 8D / 3S 3C 4C / 9H 2H KC", [0, 0, 0], "4H", "3S", 2
    ),
    "pull-their-trump: the rival has another trump to win with": decision(
        "QS 5D 6C / 4S 5S KC / JS 7H 2D", [1, 1, 1], "", "QS", 1
    ),
}


def checked_themes(position, target, right):
    assert codes(good_cards(position, Aim(position.to_move, target))) == right
    assert codes(position.legal_cards) != right
    return themes_of(position, target)


@pytest.mark.parametrize("key", THEMES)
def test_each_example_has_its_own_theme_and_no_other(key):
    found = checked_themes(*MATCHES[key])
    assert key in found
    assert set(found) <= (CASHING if key in CASHING else {key})


@pytest.mark.parametrize("case", NEAR_MISSES)
def test_a_near_miss_is_not_named(case):
    assert case.split(":")[0] not in checked_themes(*NEAR_MISSES[case])


def test_a_decision_can_have_two_themes():
    both = decision("4S KS 8C / JS 6D KD / 7S AH 5D", [3, 1, 3], "", "KS")
    assert checked_themes(*both) == ("draw-trumps", "from-the-top")


def test_there_is_no_theme_without_a_choice_that_matters():
    deal = Position.from_hands(["AS 2H", "3S 3H", "4D 4H"], trump="S", rules={"hook": "off"})
    lost, safe = (deal.after_bid(bid).after_bid(0).after_bid(0) for bid in (0, 1))
    over = after_plays(safe, ["AS", "3S", "4D", "2H", "3H", "4H"])
    assert [themes_of(position) for position in (deal, lost, safe, over)] == [()] * 4


def test_a_cause_that_is_too_dear_to_prove_is_not_named(monkeypatch):
    def give_up(position, aim):
        raise SearchLimitError("Out of budget.")

    monkeypatch.setattr(options, "is_forced", give_up)
    assert themes_of(MATCHES["keep-the-exit-card"][0]) == ()


@pytest.mark.parametrize("target", [0, 3])
def test_the_target_must_be_a_rival(target):
    with pytest.raises(OhHellError, match=r"another player|no seat 3"):
        themes_of(MATCHES["force-a-trick"][0], target)


def winners_by_play(position):
    if not position.trick:
        return {winning_play(position.plays[-position.players :], position.trump).seat}
    return set().union(*(winners_by_play(position.after_play(c)) for c in position.legal_cards))


def test_the_possible_winners_of_a_trick_agree_with_playing_it_out():
    for seed in range(200):
        position = random_position(seed, 3 + seed % 3, 3)
        for card in position.legal_cards:
            assert possible_winners(position, card) == winners_by_play(position.after_play(card))


def test_random_decisions_get_themes_of_their_own_aim_only():
    making, breaking = set(), set()
    for seed in range(600):
        position = random_position(seed, 3 + seed % 5, 3)
        making.update(themes_of(position))
        breaking.update(themes_of(position, (position.to_move + 1) % position.players))
    assert {"force-a-trick", "steal-a-trick"} <= breaking <= set(BREAKING)
    assert len(making) >= 8
    assert making.isdisjoint(BREAKING)


def test_a_theme_is_found_however_it_is_typed():
    for key, theme in THEMES.items():
        spellings = (key, theme.name, f" {theme.name.upper()} ", key.replace("-", "_"))
        assert {theme_named(text) for text in spellings} == {theme}


@pytest.mark.parametrize("text", ["", "ruff", None])
def test_an_unknown_theme_is_refused_with_the_list(text):
    with pytest.raises(OhHellError, match=r"no theme called .* ruff-now, .* keep-an-underlead"):
        theme_named(text)


def test_an_authors_label_is_shown_as_it_is():
    assert (theme_name("throw-in"), theme_name("Week 3")) == ("Throw-in", "Week 3")


def test_the_page_lists_every_theme_and_the_limits():
    text = page("themes.md")
    listed = [line.split(" | ")[:2] for line in text.splitlines() if line.startswith("| `")]
    assert listed == [[f"| `{key}`", theme.name] for key, theme in ALL_THEMES.items()]
    assert f"in {options.LINES} seeded lines" in text
    assert f"{THEME_BUDGET:,} cards" in text

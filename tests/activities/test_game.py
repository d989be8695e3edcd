"""Playing a game, through what its scenes offer."""

import itertools
import json
import re

import pytest

from ohhell_tutor import OhHellError, Rules, widgets
from ohhell_tutor._activities.game.page import GamePage
from ohhell_tutor._engine.cards import DECK
from ohhell_tutor._engine.rules import CHOICES, PRESETS
from ohhell_tutor._progress.store.store import Store
from tests.clicking import blocks, choose, clicked, hand, labels, press
from tests.games import pages, pages_and_frames, seated, step

SPELLINGS = {text: card for card in DECK for text in (card.code, str(card))}
CARD = re.compile(r"(?<!\w)(?:[2-9TJQKA][SHDC](?!\w)|(?:10|[2-9JQKA])[♠♥♦♣])")


def cards_in(part):
    return {SPELLINGS[text] for text in CARD.findall(json.dumps(part, ensure_ascii=False))}


def block(page, label):
    shown = blocks(page.scene())
    return next(each for each in shown if label in (each.get("label"), each.get("heading")))


def fields(page):
    return {field["name"]: field for field in block(page, "Set up your own game")["fields"]}


def sent(page, action, **changes):
    values = {name: field["value"] for name, field in fields(page).items()}
    return clicked(page, action, values | changes, seed=5)


@pytest.mark.parametrize("options", [{}, {"forehead": True}, {"bidding": "simultaneous"}])
@pytest.mark.parametrize(
    "players", [3, 7, ["Ana", "bot", "Ben", "bot"], ["Ana", "Ben", "Cy"]], ids=str
)
def test_no_scene_holds_a_card_that_its_reader_may_not_see(players, options):
    start = seated(players, max_cards=3, **options)
    for page, frames in pages_and_frames(start):
        game, holder, scene = page.sitting.game, page.sitting.holder, page.scene()
        now, own = game.now, set()
        if holder is not None:
            seat = game.seat(holder, game.index)
            own = set(now.hands[seat])
            if options.get("forehead") and now.cards == 1:
                own = set().union(*now.hands) - (own if now.is_bidding else set())
            due = [each for each in game.places(game.index) if each in page.sitting.table.awaited]
            assert now.is_over or holder == due[0]
        kept = page.kept and page.kept._asdict()
        assert cards_in(kept) == {play.card for played in game.rounds for play in played.plays}
        public = {now.turned, *(play.card for play in now.plays)}
        assert own <= cards_in(scene) <= cards_in([scene, frames]) <= own | public


def test_a_hand_in_the_lead_up_is_only_ever_the_holders():
    frames = 0
    for page, lead_up in pages_and_frames(seated(["Ana", "bot", "Ben", "bot"], max_cards=3)):
        holder = page.sitting.holder
        allowed = set() if holder is None else {page.sitting.table.seats[holder].name}
        for frame in lead_up:
            frames += 1
            assert {seat["name"] for seat in frame["seats"] if cards_in(seat["hand"])} <= allowed
    assert frames > 30


def test_a_simultaneous_bid_changes_nothing_on_the_page_until_all_are_in():
    secret = {"shape": "down", "max_cards": 3, "bidding": "simultaneous"}
    page = step(seated(["Ana", "Ben", "Cy"], kind=None, **secret))
    low, high = choose(page, 0), choose(page, 3)
    for _ in range(3):
        assert low.scene() == high.scene()
        low, high = step(low), step(high)
    assert low.scene() == high.scene()
    assert [seat["bid"] for seat in step(high).scene()["table"]["seats"]] == [3, 0, 0]


def test_a_covered_table_takes_no_move_and_gives_no_hint():
    page = seated(["Ana", "Ben", "Cy"])
    assert page.scene()["status"]["headline"].startswith("Pass the device to ")
    assert clicked(page, "bid", 0) is page
    assert clicked(page, "hint") is page
    covered = step(step(page))
    assert clicked(step(covered), "app/open", {}).scene() == covered.scene()
    away = press(step(covered), "New or saved game")
    assert press(away, "Continue your game").scene()["table"] == covered.scene()["table"]


def test_players_keep_their_places_while_the_deal_moves_round():
    dealers = []
    for page in pages(seated(4, max_cards=3)):
        table = page.scene()["table"]
        seats = table["seats"][table["bottom"] :] + table["seats"][: table["bottom"]]
        assert [seat["name"] for seat in seats] == ["You", "West", "North", "East"]
        dealers.append([seat["dealer"] for seat in seats].index(True))
    turns = [dealer for dealer, _ in itertools.groupby(dealers)]
    assert turns == [(turns[0] + count) % 4 for count in range(5)]


def test_the_dealers_barred_bid_is_greyed_out_with_its_reason():
    page = list(itertools.islice(pages(seated(["Ana", "Ben", "Cy"])), 6))[-1]
    zero, one = page.scene()["table"]["bids"]
    assert (zero["enabled"], one["enabled"]) == (True, False)
    assert "the hook" in one["why_not"]
    with pytest.raises(OhHellError, match="may not bid 1"):
        choose(page, 1)


def test_the_score_pad_keeps_running_totals_and_equal_totals_share_the_win():
    # All bid 0 in each of three rounds, so the pad can be checked from the tricks alone.
    *_, page = pages(seated(["Ana", "Ben", "Cy"], max_cards=2, hook="off"))
    totals = [0, 0, 0]
    pad = block(page, "Score pad")
    assert [row[0]["text"] for row in pad["rows"]] == ["1 card", "2 cards", "1 card"]
    for row in pad["rows"]:
        for place, cell in enumerate(row[1:]):
            totals[place] += 10 * (cell["note"] == "bid 0, took 0")
            assert cell["text"] == str(totals[place])
    assert [cell["text"] for cell in pad["foot"][1:]] == list(map(str, totals))
    tied = list(pages(seated(["Ana", "Ben", "Cy"], max_cards=1, hook="off")))[-1]
    assert re.fullmatch(
        r"\w+ and \w+ share the win with 10 points each!", tied.scene()["status"]["headline"]
    )


def test_the_last_trick_and_the_cards_gone_are_in_folds():
    start = seated(4, shape="down", max_cards=8)
    page = next(page for page in pages(start) if sum(page.sitting.game.now.tricks_won) == 5)
    now = page.sitting.game.now
    cards = [play.card for play in now.plays]
    assert cards_in(block(page, "Last trick")) == set(cards[16:20])
    assert cards_in(block(page, "Cards gone")) == {now.turned, *cards}
    assert " no " in block(page, "Known voids")["text"]
    assert not any(block(page, label).get("open") for label in ("Last trick", "Cards gone"))


def test_a_hint_marks_a_choice_and_lasts_one_move():
    hinted = press(seated(shape="down", max_cards=2), "Hint")
    assert any("mark" in bid for bid in hinted.scene()["table"]["bids"])
    assert not any("mark" in card for card in hand(step(hinted)))


def test_only_a_finished_round_can_be_reviewed_and_closing_comes_back():
    start = seated(max_cards=2)
    for which in ([0, 0], [1, 0], [-1, 0], "0", None):
        assert clicked(start, "review", which) is start
    page = next(page for page in pages(start) if "Next round" in labels(page))
    review = press(page, "Review this round")
    assert review.scene()["title"] != page.scene()["title"]
    assert review.under.kept == page.kept
    assert clicked(review, "close").scene() == page.scene()


def test_one_click_starts_a_game_and_its_address_resumes_it():
    page = step(clicked(GamePage.start(Store()), "app/open", {"start": "quick"}, seed=3))
    assert page.scene()["title"] == "Round 1 of 13: 1 card"
    later = GamePage(page.store, is_served=True)
    assert clicked(later, "app/open", page.scene()["address"]).sitting.game == page.sitting.game


def test_a_new_game_is_kept_beside_an_unfinished_one_until_that_is_deleted():
    page = step(seated())
    menu = press(press(press(page, "New or saved game"), "Quick game"), "New or saved game")
    assert clicked(menu, "resume", page.kept.key).sitting.game == page.sitting.game
    asking = clicked(menu, "kept/ask", page.kept.key)
    assert len(press(asking, "No, keep it").store.own("game")) == 2
    gone = clicked(press(asking, "Yes, delete it"), "app/open", page.scene()["address"])
    assert (len(gone.store.own("game")), gone.sitting) == (1, None)
    assert gone.scene()["status"]["headline"] == "That game is not here."


def test_a_question_or_a_review_goes_when_another_tab_changes_its_game():
    page = next(page for page in pages(seated(max_cards=2)) if "Next round" in labels(page))
    review = press(page, "Review this round")
    asking = clicked(press(page, "New or saved game"), "kept/ask", page.kept.key)
    assert clicked(review, "app/kept").scene() == review.scene()
    later = press(page, "Next round")
    assert clicked(review, "app/kept").scene() == later.scene()
    assert "Yes, delete it" not in labels(clicked(asking, "app/kept"))


def test_a_review_has_an_address_so_that_back_returns_to_the_table():
    page = next(page for page in pages(seated(max_cards=2)) if "Next round" in labels(page))
    review = press(page, "Review this round")
    back = clicked(review, "app/open", page.scene()["address"])
    assert back.scene() == page.scene()
    assert clicked(back, "app/open", review.scene()["address"]).scene() == review.scene()


@pytest.mark.parametrize("preset", PRESETS)
def test_choosing_a_preset_fills_in_the_house_rules(preset):
    other = "british" if preset == "classic" else "classic"
    page = sent(sent(GamePage.start(Store()), "change", preset=other), "change", preset=preset)
    rules = sent(page, "start", level="beginner").sitting.game.rules
    assert rules == Rules.preset(preset, max_cards=Rules.preset(preset).max_cards or 7)


@pytest.mark.parametrize("preset", PRESETS)
def test_choosing_a_preset_keeps_the_largest_hand_that_was_chosen(preset):
    page = sent(sent(GamePage.start(Store()), "change", max_cards="3"), "change", preset=preset)
    assert sent(page, "start", level="beginner").sitting.game.rules.max_cards == 3


def test_the_table_names_the_rules_in_force_and_offers_any_lead_only_when_it_is_free():
    start = seated(2, hand_sizes=(6, 6), must_trump=True, trump_lead="broken", lowest_rank=9)
    seen = set()
    for page in pages(start):
        scene, now = page.scene(), page.sitting.game.now
        is_broken = any(play.card.suit is now.trump for play in now.plays)
        state = "Trumps are broken" if is_broken else "Trumps not broken yet"
        assert scene["table"]["in_force"] == ["Deck: 9 to ace", "Must trump", state]
        if scene["status"]["headline"] == "Your lead.":
            is_free = now.legal_cards == now.hands[now.to_move]
            assert ("any card" if is_free else "until trumps are broken") in scene["status"]["text"]
            seen.add(is_free)
    assert seen == {True, False}
    assert "in_force" not in seated(2).scene()["table"]


def test_ten_people_on_one_device_get_a_short_result_and_a_review_each():
    names = [f"Guest {letter}" for letter in "ABCDEFGHIJ"]
    *_, page = pages(seated(names, max_cards=1))
    now = page.sitting.game.now
    made = sum(bid == won for bid, won in zip(now.bids, now.tricks_won, strict=True))
    assert page.scene()["goal"] == f"That was the last round. {made} of you made the bid."
    assert set(names) <= set(labels(page))


def test_the_form_offers_every_option():
    form = fields(GamePage.start(Store()))
    for name, choices in {**CHOICES, "preset": PRESETS}.items():
        assert {value for value, _ in form[name]["options"]} - {"own"} == set(choices)
    own = fields(sent(GamePage.start(Store()), "change", shape="own"))
    assert set(Rules.__dataclass_fields__) <= {*form, *own}


def test_the_form_seats_people_and_bots_and_points_at_a_bad_name():
    page = sent(GamePage.start(Store()), "change", players="5", level="beginner", kind2="person")
    refused = sent(page, "start", name0="Ana", name2=" ana ")
    assert fields(refused)["name2"]["error"].startswith("Two players are called")
    assert fields(refused)["name1"]["placeholder"] == "Ben"
    assert "is a bot" in fields(sent(page, "start", kind0="club", kind2="club"))["kind0"]["error"]
    players = sent(refused, "start", name2="", kind4="club").sitting.table.seats
    assert [player.name for player in players] == ["Ana", "Ben", "Player 3", "Cleo", "Dev"]
    assert [player.bot for player in players] == [None, "beginner", None, "beginner", "club"]


def test_a_lessons_single_round_keeps_nothing():
    widget = widgets.Game(cards=2, level="beginner", seed=4)
    *_, last = pages(widget.activity)
    assert last.store.kept.for_browser() == []
    assert labels(last)[:2] == ["Deal again", "Review this round"]
    assert len(hand(press(last, "Deal again"))) == 2


def test_each_notebook_set_up_is_kept_apart():
    made = [widgets.Game(), widgets.Game(players=3), widgets.Game(players=3), widgets.Game(seed=1)]
    plain, three, again, seeded = (widget.activity.kind for widget in made)
    assert three == again
    assert len({plain, three, seeded}) == 3


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"players": 1}, "2 to 10 players, not 1"),
        ({"players": "Ana"}, "a list like"),
        ({"players": ["club"] * 3}, "Every player is a bot"),
        ({"players": ["You", "Ben", "bot"]}, "mistaken for"),
        ({"players": ["Ana", 3, "bot"]}, "3 is not a name"),
        ({"level": "expret"}, "Did you mean 'expert'"),
        ({"seed": "x"}, "not a seed"),
    ],
)
def test_the_widget_refuses_what_it_cannot_seat(choices, message):
    with pytest.raises(OhHellError, match=message):
        widgets.Game(**choices)

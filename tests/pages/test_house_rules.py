"""A family sets its rules up, keeps them, shares them, and reviews a round from home."""

import json
import random
from pathlib import Path

import pytest

from ohhell_tutor import OhHellError, Rules
from ohhell_tutor._activities.game.rule_fields import rule_values, rules_in
from ohhell_tutor._activities.game.rules_summary import rules_in_words
from ohhell_tutor._activities.game.saved import UNNAMED, house_rules, read_game, write_game
from ohhell_tutor._activities.game.setup_form import refilled, rules_form, rules_of
from ohhell_tutor._engine.rules import CHOICES, rules_as_text, rules_from_text
from ohhell_tutor._engine.scoring import SCORE_KEYS
from ohhell_tutor._pages.advice import view_of
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._scene.scene import Click
from tests.attempts import store_keeping
from tests.clicking import blocks, labels, press
from tests.homework import after
from tests.house_rules import HOUSE_RULES
from tests.screens import FROM_HOME, opened, sent, starting

SAMPLE = Path(__file__).parents[1] / "samples" / "game-2.json"


def fields(app):
    scene = app.scene()
    blocks = [*scene.get("ask", []), *scene.get("blocks", [])]
    return {each["name"]: each for block in blocks for each in block.get("fields", [])}


def changed(app, **typed):
    return after(app, ("change", {name: f["value"] for name, f in fields(app).items()} | typed))


def shared(app):
    fold = next(each for each in app.scene()["blocks"] if each["label"] == "Share these rules")
    return fold["blocks"][0]["address"]


def next_visit(app):
    return Router.start(Setting(store=store_keeping(*app.store.kept.all("rules"))))


def game_of(app):
    return app.started["game"].sitting.game


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=rules_as_text)
def test_a_link_brings_its_rules_to_the_form_a_game_its_file_and_the_advice(rules):
    assert rules_in(rule_values(rules)) == rules
    app = opened("game", rules=rules_as_text(rules))
    assert shared(app) == {"page": "game", "rules": rules_as_text(rules)}
    for started in (sent(app, "Start this game"), press(app, "Play by the rules in this link")):
        assert read_game(started.started["game"].kept.text, "")[0].rules == rules
    advice = starting(app, "Advice on a hand").started["kitchen"]
    typed = {**advice.form.typed, "hand": "AS 2H", "turned": "7S"}
    asked = view_of(typed).rules
    assert (asked.scoring, asked.hook_from) == (rules.scoring, rules.hook_from)
    assert (asked.trump == "dealer_card") == (rules.trump == "dealer_card")


def test_rules_are_set_up_once_and_come_back_on_the_next_visit():
    app = changed(opened("game"), shape="own", trump="own", scoring="own")
    assert fields(app)["hand_sizes"]["value"] == "1 2 3 4 5 6 7 6 5 4 3 2 1"
    app = changed(app, hand_sizes="3, 3, 2", trumps="hearts, none", per_trick_off="-0,5")
    assert fields(app)["per_trick_off"]["help"] == "Bid 2 and take 4: you score -1."
    started = sent(app, "Start this game")
    assert game_of(started).schedule == (3, 3, 2)
    later = after(next_visit(started), "Play", "Play by your house rules")
    assert game_of(later).rules == game_of(started).rules
    advice = after(next_visit(started), "What should I have bid?")
    assert fields(advice)["per_trick_off"]["value"] == "-0.5"


@pytest.mark.parametrize(
    ("points", "field", "example", "told"),
    [
        (
            {"missed": "-10", "per_bid_missed": "-1"},
            "per_bid_missed",
            "Bid 2 and take 1: you score -12.",
            "A miss loses 10, plus 1 for each trick bid.",
        ),
        (
            {"per_bid": "10", "per_trick_over": "1", "per_trick_under": "-10"},
            "per_trick_under",
            "Bid 3 and take 1: you score -20.",
            "A miss scores 1 for each trick over, but loses 10 for each trick under.",
        ),
        (
            {"zero": "10", "zero_per_card": "1"},
            "zero_per_card",
            "Bid 0 and take 0 with 3 cards: you score 13.",
            "A made zero scores 10, plus 1 for each card in the hand.",
        ),
    ],
)
def test_a_scoring_is_worked_out_and_summed_up_as_it_is_typed(points, field, example, told):
    form = fields(changed(changed(opened("game"), scoring="own"), **points))
    assert form[field]["help"] == example
    assert told in form["summary"]["value"]


def test_results_are_scored_while_another_rule_needs_mending():
    app = changed(opened("game"), scoring="penalty", min_cards="9")
    assert " ".join(score for _, score in fields(app)["results"]["value"]) == "5 6 8 -1 -2 -2"
    assert "needs mending" in fields(app)["summary"]["value"]
    app = changed(app, scoring="own", made="-")
    assert {score for _, score in fields(app)["results"]["value"]} == {"?"}


@pytest.mark.parametrize(
    ("rules", "players", "told"),
    [
        ("classic", 2, "33 rounds, from 1 card up to 17 and back down to 1. A card is turned for"),
        ("classic", 4, "there is no trump when every card is dealt."),
        ("elevator", 10, "9 rounds, from 5 cards down to 1 and back up to 5."),
        ("shape=up, skip_even_rounds=true", 8, "3 rounds, of 1, 3 and 5 cards."),
        ("hand_sizes=7", 9, "The deck is too small to deal these rounds to 9 players."),
        ("hook_from=3", 4, "With 3 or more cards, the dealer may not make the bids add up"),
        ("scoring=squares", 4, "A miss loses 1, 4, 9 and so on for being 1, 2, 3 tricks off."),
    ],
)
def test_a_set_is_told_with_its_rounds_at_this_table(rules, players, told):
    assert told in rules_in_words(rules_from_text(rules), players)


def test_rules_are_kept_without_a_game_and_open_in_the_form_unchanged():
    typed = {"players": "10", "must_trump": "True", "trump_lead": "broken", "lowest_rank": "7"}
    app = sent(changed(opened("game"), **typed), "Keep them for later", title="Gran's")
    (kept,) = house_rules(app.store)
    assert kept.rules == Rules(max_cards=7, must_trump=True, trump_lead="broken", lowest_rank=7)
    assert app.started["game"].sitting is None
    later = press(next_visit(app), "Play")
    assert {name: fields(later)[name]["value"] for name in typed} == typed
    assert "10 players have 5 rounds" in fields(later)["summary"]["value"]
    assert "Keep them for later" not in labels(later)


def test_any_mix_of_rules_comes_out_of_the_form_as_it_went_in():
    chance, tried = random.Random(1), 0
    offers = {
        **CHOICES,
        **dict.fromkeys(("skip_even_rounds", "forehead", "must_trump"), (False, True)),
        **{"max_cards": (None, 3, 20), "min_cards": (1, 2), "hook_from": (1, 4, 30)},
        "lowest_rank": (2, 2, 7, 9),
    }
    for _ in range(150):
        options = {name: chance.choice(values) for name, values in offers.items()}
        points = {key: chance.choice((-2, -0.5, 0, 1)) for key in chance.sample(SCORE_KEYS, 4)}
        options["scoring"] = chance.choice((options["scoring"], points | {"made": 10}))
        try:
            rules = Rules(**options)
        except OhHellError:
            continue
        form = rules_form("Rules", rules, chance.randint(2, 10))
        shown = {each["name"]: each["value"] for each in form.block()["fields"]}
        assert rules_of(refilled(form, Click("change", shown)).typed) == rules
        tried += 1
    assert tried > 100


def test_opening_a_link_does_not_replace_the_rules_that_are_kept():
    assert opened("game", rules="hook=off").store.kept.all("rules") == []


def test_a_family_keeps_several_named_sets_each_with_its_players():
    family = {"kind1": "person", "name0": "Ana", "name1": "Ben", "scoring": "penalty"}
    app = sent(changed(opened("game"), **family), "Start this game", title="Gran's")
    app = changed(press(app, "New or saved game"), preset="kachuful", kind1="club", name1="")
    app = after(sent(app, "Start this game"), "New or saved game", "Quick game")
    menu = press(next_visit(app), "Play")
    assert game_of(press(menu, "Play by your house rules")).rules.trump == "rotating"
    grans = press(menu, "Play by Gran's").started["game"].sitting
    assert (grans.game.rules.scoring, grans.own) == ("penalty", (0, 1))
    assert [player.name for player in grans.table.seats[:2]] == ["Ana", "Ben"]
    sets = menu.store.kept.all("rules")
    assert len(sets) == 2
    menu = after(menu, ("kept/ask", sets[0].key), "Yes, delete it")
    assert menu.store.kept.all("rules") == sets[1:]


@pytest.mark.parametrize(
    ("typed", "points", "named"),
    [
        ({}, ["-2", "-1", "5"], "A miss loses 1 for each trick over or under."),
        ({"rules": ""}, ["0", "0", "10"], "A miss scores nothing."),
        (
            {"text": f"{FROM_HOME}\nrules: scoring=tricks"},
            ["3", "0", "10"],
            "1 for each trick taken",
        ),
    ],
)
def test_a_round_from_home_is_scored_by_the_kept_rules_and_says_so(typed, points, named):
    app = sent(changed(opened("game"), scoring="penalty", trump="none"), "Start this game")
    form = press(next_visit(app), "Review a round")
    assert dict(fields(form)["rules"]["options"])[fields(form)["rules"]["value"]] == UNNAMED
    scene = sent(form, "Open", **{"text": FROM_HOME, **typed}).scene()
    shown = {each.get("label") or each.get("heading"): each for each in blocks(scene)}
    assert [row[-1]["text"] for row in shown["This round"]["rows"]] == points
    assert named in shown["The rules used"]["text"]


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        (
            {"shape": "own", "hand_sizes": "7 8", "players": "7"},
            "hand_sizes",
            "2 of “Cards in",
        ),
        ({"shape": "own", "hand_sizes": " "}, "hand_sizes", "List the rounds"),
        ({"min_cards": "9"}, "min_cards", "above “Largest hand”"),
        ({"trump": "own", "trumps": "hearts, stars"}, "trumps", "'stars' is not a suit"),
        ({"scoring": "own", "per_bid": "ten"}, "per_bid", "whole or half points"),
        ({"trump": "dealer_card", "forehead": True}, "forehead", "Turn this off"),
        ({"scoring": "own", "per_trick_off": "11"}, "per_trick_off", "type a minus sign: -11."),
        (
            {"scoring": "own", "made": "", "per_bid": "10", "per_trick_off": "10"},
            "per_trick_off",
            "type a minus sign: -10.",
        ),
        ({"scoring": "own", "per_bid": "", "missed": "10"}, "missed", "type a minus sign: -10."),
        ({"scoring": "own", "per_trick_under": "11"}, "per_trick_under", "a minus sign: -11."),
        ({"players": "9", "lowest_rank": "9", "min_cards": "3"}, "min_cards", "a deck of 24"),
        ({"scoring": "own", "per_bid": "", "made": ""}, "made", "more points for a made bid"),
        ({"scoring": "own", "zero": "5", "zero_bonus": "by_cards"}, "zero_bonus", "Clear that"),
        ({"shape": "own", "hand_sizes": "1 x"}, "hand_sizes", "'x' is not a number"),
    ],
)
def test_impossible_rules_are_pointed_out_and_nothing_typed_is_lost(typed, field, message):
    app = sent(opened("game"), "Start this game", **typed)
    assert message in fields(app)[field]["error"]
    assert "_" not in fields(app)[field]["error"]
    assert {name: fields(app)[name]["value"] for name in typed} == typed


@pytest.mark.parametrize(
    ("rules", "is_warned"),
    [("american", True), ("dealer=fixed, hook=off", False), ("classic", False)],
)
def test_a_fixed_dealer_is_warned_of_the_hook(rules, is_warned):
    form = fields(opened("game", rules=rules))
    assert ("hooked in every round" in form["dealer"].get("help", "")) == is_warned


def test_a_saved_game_keeps_its_house_rules():
    game, players = read_game(SAMPLE.read_text("utf-8"), "")
    scoring = {"made": 10, "per_trick_off": -0.5}
    assert game.rules == Rules(
        hand_sizes=(2, 3), trump=("hearts", None), hook_from=3, scoring=scoring
    )
    assert (game.rounds[0].is_over, game.now.trump) == (True, None)
    was = json.loads(SAMPLE.read_text("utf-8"))
    added = {"must_trump": False, "trump_lead": "free", "lowest_rank": 2}
    now = was | {"format": 3, "rules": was["rules"] | added}
    assert json.loads(write_game(game, players)) == now


def test_a_round_from_home_opens_on_its_summary_and_survives_a_reload():
    app = sent(press(opened("home"), "Review a round"), "Open", text=FROM_HOME)
    scene = app.scene()
    assert scene["status"]["text"].startswith("You bid 1 and took 3")
    scores = next(each for each in blocks(scene) if each.get("label") == "This round")
    assert [row[-1]["text"] for row in scores["rows"]] == ["0", "0", "10"]
    assert press(app, "East").scene()["outcome"] == "made"
    assert opened(**scene["address"]).scene() == scene
    assert "Review this round" in labels(press(app, "Close the review"))


def test_the_advice_page_hands_a_whole_round_to_the_review():
    typed = {"hand": "5H 4D 8C", "turned": "7S", "players": "3", "seat": "second", "bids": "1 1 0"}
    app = sent(opened("kitchen"), "Ask the coach", **typed, played="KH 5H TH KD 4D 7D 2H 8C AC")
    status = press(app, "Review the whole round").scene()["status"]
    assert status["text"].startswith("You bid 1 and took 0")

"""The score pad, for an evening with real cards."""

import csv
import json
import subprocess
import sys
from dataclasses import replace

import pytest

from ohhell_tutor import OhHellError, Rules
from ohhell_tutor._activities.game.saved import house_rules, set_to_keep
from ohhell_tutor._pages.advice import view_of
from ohhell_tutor._pages.pad.evening import FILE, Box, Evening, read_evening
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.record import Record
from ohhell_tutor._scene.activity import Download
from ohhell_tutor._scene.scene import Click
from tests.attempts import store_keeping
from tests.clicking import blocks, buttons, effect, labels, press
from tests.evenings import NINE, asked, begun, cell_pressed, grid, played, submitted, tapped
from tests.homework import after
from tests.screens import opened

PLAYERS = "Change the players or dealer"
PAPER = """
cards dealer Ana Ben Cy  Jo  Dee Eli Fay Gus Hal Ivy
1     Ana    1/0 1/1 0/0 -   0/0 0/0 0/0 0/0 0/0 0/0
2     Ben    0/0 0/1 1/1 -   0/0 0/0 0/0 0/0 0/0 0/0
3     Cy     1/1 0/0 1/0 -   2/2 0/0 0/0 0/0 0/0 0/0
4     Dee    0/0 1/1 0/0 1/1 0/1 1/0 0/0 0/1 0/0 0/0
5     Eli    2/1 0/0 0/0 0/0 1/1 1/0 2/2 0/1 0/0 0/0
4     Gus    1/0 0/0 2/2 0/0 0/0 0/0 -   0/1 0/1 0/0
3     Hal    0/0 0/0 0/0 1/1 0/0 0/0 -   0/1 0/0 1/1
2     Ivy    1/0 0/0 0/0 0/0 0/0 1/1 -   0/0 1/1 0/0
1     Ana    0/0 0/0 0/0 0/1 0/0 0/0 -   0/0 0/0 0/0
"""
# Added up without the engine, at 10 plus the bid. Jo starts on 21, the lowest after three rounds.
FINAL = """
Ivy 91 9 0 0
Cy  83 8 1 0
Dee 83 8 0 1
Ben 82 8 0 1
Hal 81 8 0 1
Jo  73 5 0 1
Eli 71 7 2 0
Fay 52 5 0 0
Ana 51 5 4 0
Gus 50 5 0 4
"""


def table(text):
    return [line.split() for line in text.strip().splitlines()]


def texts(app, label):
    return [[cell["text"] for cell in row] for row in grid(app, label)["rows"]]


def reloaded(app):
    things = app.store.kept.versions("pad")
    fresh = Router.start(Setting(store=store_keeping(*things)))
    return after(fresh, ("app/open", app.scene()["address"]))


def rewritten(app, name, column, number):
    return tapped(cell_pressed(app, "This round", name, column), number)


def leaving(app, name):
    app = cell_pressed(press(app, PLAYERS), "Clockwise", name, 2)
    return press(app, "Back to the score pad")


def joining(app, name, **typed):
    return submitted(press(app, PLAYERS), "Join", name=name, **typed)


def three(**typed):
    return begun(opened("pad"), NINE[:3], **typed)


def under(rules, names=NINE[:3]):
    app = opened("pad")
    app.store.kept.put(set_to_keep(app.store, "Gran's", rules, (), Click("keep")))
    return begun(app, names)


def test_a_whole_evening_of_nine_agrees_with_a_paper_sheet():
    (_, _, *names), *rounds = table(PAPER)
    app = begun(opened("pad"))
    for number, (cards, dealer, *boxes) in enumerate(rounds, start=1):
        if number == 4:
            app = joining(app, "Jo", left_of="Cy")
        if number == 6:
            app = leaving(app, "Fay")
        assert app.scene()["subtitle"] == f"Round {number} of 9 · {dealer} deals"
        assert app.scene()["title"].split()[0] == cards
        said = dict(zip(names, boxes, strict=True))
        if number == 5:
            said |= {"Ana": "2/2", "Fay": "2/1"}  # A slip, which is found two rounds later.
        left = names.index(dealer) + 1
        order = [name for name in names[left:] + names[:left] if said[name] != "-"]
        for place, verb in ((0, "bids"), (2, "took")):
            for name in order:
                assert asked(app).startswith(f"{name} {verb}")
                app = tapped(app, said[name][place])
        if number == 7:
            app = rewritten(cell_pressed(app, "Every round", "Round 5", 0), "Ana", 2, 1)
            app = reloaded(app)
            assert "add up to 4, not 5" in asked(app)
            app = press(rewritten(app, "Fay", 2, 2), "Done")
    app = reloaded(app)
    assert texts(app, "How everyone bid") == table(FINAL)
    assert app.scene()["status"]["headline"] == "Ivy wins with 91 points."
    told = json.dumps(app.scene())
    assert "too few: Ana, in 4 rounds" in told
    assert "too many: Gus, in 4 rounds" in told
    lines = {
        each["name"]: (each["first"], each["values"]) for each in grid(app, "The race")["series"]
    }
    assert lines["Jo"] == (3, [21, 32, 42, 52, 63, 73, 73])
    assert lines["Fay"] == (0, [0, 10, 20, 30, 40, 52])
    rows = list(csv.DictReader(effect(Download, app, "Download CSV").text[1:].splitlines()))
    assert {(row["Round"], row["Player"]): f"{row['Bid']}/{row['Took']}" for row in rows} == {
        (str(number), name): box
        for number, row in enumerate(rounds, start=1)
        for name, box in zip(names, row[2:], strict=True)
        if box != "-"
    }
    assert {row["Player"]: row["Total"] for row in rows} == dict(row[:2] for row in table(FINAL))


@pytest.mark.parametrize(
    ("hook", "barred", "keys"), [("total", "2", "013"), ("overbid", "0, 1 or 2", "3")]
)
def test_the_dealers_barred_bid_is_named_and_cannot_be_tapped(hook, barred, keys):
    app = tapped(under(Rules(hand_sizes=(3,), hook=hook)), 1, 0)
    assert asked(app).endswith(f"Ana deals, and may not bid {barred}.")
    assert "".join(each["label"] for each in buttons(app.scene()["dock"][1])) == keys
    assert after(app, ("write", 2)).scene() == app.scene()


def test_a_correction_that_breaks_the_hook_is_taken_and_pointed_out():
    app = rewritten(tapped(three(), 0, 0, 0, 1), "Ana", 1, 1)
    assert "may not bid 1" in asked(app)


def test_tricks_that_do_not_add_up_score_nothing_until_mended():
    app = tapped(three(), 0, 0, 0, 1, 1, 0)
    assert "add up to 2, not 1" in asked(app)
    assert [row[3] for row in texts(app, "This round")] == ["0"] * 3
    app = rewritten(app, "Cy", 2, 0)
    assert "Made it in round 1: Cy and Ana." in asked(app)


def test_undo_goes_back_through_a_round_and_the_deal_with_it():
    app = after(played(three(), 1), "Undo")
    assert (app.scene()["subtitle"], asked(app)[:8]) == ("Round 1 of 33 · Ana deals", "Ana took")
    assert "Undo" not in labels(after(app, *["Undo"] * 5))


def test_a_fuller_table_cuts_the_largest_hands_until_someone_leaves():
    app = joining(played(begun(opened("pad"), NINE[:8]), 1), "Ivy")
    assert press(app, PLAYERS).scene()["goal"].endswith("2 3 4 5 5 5 4 3 2 1.")
    assert press(leaving(app, "Ana"), PLAYERS).scene()["goal"].endswith("2 3 4 5 6 5 4 3 2 1.")
    forgotten = joining(begun(opened("pad"), NINE[:8]), "Ivy")
    assert forgotten.scene()["subtitle"] == "Round 1 of 9 · Ana deals"


def test_a_round_in_play_is_finished_by_those_who_began_it():
    app = leaving(joining(tapped(three(), 0), "Jo", left_of="Ana", start="-2.5"), "Ben")
    assert [row[0] for row in texts(app, "This round")] == ["Ben", "Cy", "Ana"]
    app = tapped(app, 0, 0, 0, 1, 0)
    assert [row[::3] for row in texts(app, "This round")] == [
        ["Cy", "0"],
        ["Ana", "10"],
        ["Jo", "-2.5"],
    ]
    back = leaving(app, "Ben")  # The same button brings him back.
    assert ["Ben", "10"] in [row[::3] for row in texts(back, "This round")]


def test_a_fixed_dealer_stays_and_the_rules_name_the_trump():
    app = under(Rules(dealer="fixed", trump=("hearts", None), max_cards=2))
    assert (app.scene()["title"], "Spades" in labels(app)) == ("1 card, hearts are trump", False)
    app = played(cell_pressed(press(app, PLAYERS), "Clockwise", "Cy", 1), 1)
    assert app.scene()["title"] == "2 cards, no trump"
    assert app.scene()["subtitle"].endswith("Cy deals")


def test_a_family_makes_its_rules_on_the_way_and_keeps_its_names():
    app = submitted(opened("pad"), "Our own rules", names="Ana, Ben, Cy", peak="2")
    app = submitted(app, "Keep these rules", title="Gran's", shape="down", trump="spades")
    assert [each.name for each in house_rules(app.store)] == ["Gran's"]
    scene = submitted(app, "Start").scene()
    assert scene["title"] == "2 cards, spades are trump"
    assert scene["subtitle"] == "Round 1 of 2 · Ana deals"


def test_an_evening_ends_early_without_its_unfinished_round_and_can_go_on():
    app = press(tapped(played(three(), 1), 2), "End the evening")
    assert app.scene()["status"]["headline"] == "Ana wins with 11 points."
    assert asked(press(app, "Play on")).startswith("Ana bids Bids so far: 2 of 2")


@pytest.mark.parametrize(
    ("names", "said"),
    [(["Ana"], "2 to 10 players"), (["Ana", "ANA"], "Two players"), (["A" * 30, "B"], "too long")],
)
def test_bad_names_are_refused_beside_their_field(names, said):
    assert said in grid(begun(opened("pad"), names), "A new evening")["fields"][0]["error"]


def test_a_table_keeps_to_its_limits():
    full = joining(joining(begun(opened("pad")), "Jo"), "Kit")
    assert "not 11" in grid(full, "Someone joins")["fields"][0]["error"]
    with pytest.raises(OhHellError, match="not 1"):
        leaving(begun(opened("pad"), NINE[:2]), "Ana")


def test_names_stay_text_in_a_spreadsheet():
    app = played(begun(opened("pad"), ["=1+1", "May 2"]), 1)
    assert '"\'=1+1","\'May 2",1,0,0,0' in effect(Download, app, "Download CSV").text


def test_evenings_are_their_owners_until_deleted_and_the_next_starts_from_the_last():
    app = press(played(three(rules="kachuful"), 1), "New or past evening")
    app = submitted(app, "Start")
    assert app.scene()["title"] == "1 card, spades are trump"
    assert press(reloaded(press(app, "Home")), "Score pad").scene() == app.scene()
    menu = press(app, "New or past evening")
    _, (first, *_) = grid(menu, "Past evenings")["blocks"][0]["rows"]
    assert first["text"].endswith("Round 2 of 8. Ana leads with 11 points.")
    menu = after(menu, ("kept/ask", app.store.own("pad")[0].key), "Yes, delete it")
    assert len(app.store.own("pad")) == 1
    app.store.save(Record("Zoë"), bringing=True)
    assert len(app.store.own("pad")) == 1
    app.store.choose("Ben")
    assert app.store.own("pad") == []


def test_a_mistyped_name_is_put_right_in_every_round():
    def evening(names):
        return tapped(played(begun(opened("pad"), names), 2), 1)

    app = press(evening(["Ana", "Bne", "Cy"]), PLAYERS)
    for name, why in [("ana", "Two players"), ("", "not a name"), ("You", "mistaken")]:
        app = submitted(app, "Rename", old="Bne", new=name)
        assert why in grid(app, "Change a name")["fields"][0]["error"]
    app = submitted(app, "Rename", old="Bne", new="Ben")
    for label in ("This round", "Every round"):
        mended, right = (grid(each, label) for each in (app, evening(["Ana", "Ben", "Cy"])))
        assert mended["head"] == right["head"]
        assert [row[1:] for row in mended["rows"]] == [row[1:] for row in right["rows"]]
    assert "Bne" not in json.dumps(reloaded(app).scene())


def test_check_my_bid_lets_the_dealer_hold_the_shown_card_and_uses_the_tables_names():
    pad = tapped(under(Rules(trump="dealer_card"), ["Zed", "Yan"]), 1)
    app = after(press(pad, "Check my bid"), ("pick", "9S"), "Turned card", ("pick", "9S"))
    assert press(app, "Ask the coach").scene()["title"] == "What should I bid?"
    pad = tapped(press(under(Rules(hook="off"), ["Zed", "Yan"]), "Spades"), 1)
    told = after(press(pad, "Check my bid"), ("pick", "9H"), "Ask the coach").scene()["status"]
    assert "only if Yan leads" in told["text"]


def test_check_my_bid_asks_only_for_the_hand_and_leads_back():
    rules = Rules(
        hand_sizes=(1, 2, 3),
        lowest_rank=9,
        must_trump=True,
        trump_lead="broken",
        scoring={"made": 10, "per_bid": 1, "per_bid_missed": -1},
    )
    pad = tapped(press(played(under(rules), 1), "Spades"), 0)
    app = press(pad, "Check my bid")
    assert sum(len(row["cards"]) for row in grid(app, "The deck")["rows"]) == 24
    app = after(app, ("pick", "AS"))
    assert "Ask the coach" not in labels(app)
    assert app.scene()["dock"][0]["text"] == "1 of 2 picked."
    app = after(reloaded(app), ("pick", "KS"), "Ask the coach")
    view = view_of(app.started["kitchen"].screen.typed)
    assert (view.players, view.seat, view.bids, view.trump.plural) == (3, 1, (0,), "spades")
    assert (view.totals, view.rounds_to_come) == ((10, 11, -1), (3,))
    assert replace(view.rules, hand_sizes=rules.hand_sizes) == rules
    assert app.scene()["status"]["headline"] == "Bid 2."
    assert "sit Ben and Cy. Ben deals." in app.scene()["footer"][0]["text"]
    assert press(app, "Back to the score pad").scene() == pad.scene()


def test_on_foreheads_the_others_cards_are_picked_in_order():
    app = after(three(rules="devils_bridge"), "Check my bid", ("pick", "2H"), ("pick", "AH"))
    view = view_of(after(app, "Spades", "Ask the coach").started["kitchen"].screen.typed)
    assert [[card.code for card in hand] for hand in view.hands] == [[], ["2H"], ["AH"]]


SOUND = FILE.write(Evening.start(NINE[:3], Rules(), "2026-12-31").written(0, Box("bid", 0), 1))


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"bid": 1', '"bid": 7', "Round 1: With 1 card"),
        ('"bid": 1', '"bid": "1"', r"rounds\[0\].seats\[0\].bid"),
        ('"cards": 1', '"cards": 40', "Round 1: 3 players can be dealt"),
        ('"Ben", "bid"', '"Bob", "bid"', "Round 1: 'Bob' is not one of the players"),
        ('"trump": ""', '"trump": "cups"', "'cups' is not a trump"),
        ('"plan": [1', '"plan": [0', "do not fit its plan"),
        ("classic", "poker", "'poker' is not a preset"),
        ('"format": 1', '"format": 2', "newer release"),
        ("}]}]", "", "cut short"),
    ],
)
def test_a_damaged_evening_says_where(old, new, said):
    with pytest.raises(OhHellError, match=said):
        read_evening(SOUND.replace(old, new), "It")


def test_a_damaged_evening_is_left_as_it_is_and_can_be_downloaded():
    (kept,) = (app := three()).store.own("pad")
    app.store.kept.put(kept := kept.next(kept.time, text=kept.text[:50]))
    assert "cut short" in app.scene()["status"]["text"]
    assert effect(Download, app, "Download it as it is").text == kept.text
    assert begun(app).store.own("pad")[1] == kept
    assert "form" in (each["kind"] for each in blocks(opened("pad", evening="gone").scene()))


def test_the_pad_and_its_deck_need_no_numpy():
    script = """import sys
sys.modules["numpy"] = None
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._session import Session
setting = Setting()
session = Session(Router.start(setting), setting.store)
session.press("app/go", {"page": "pad"})
session.press("start", {"names": "Ana, Ben", "peak": "2"})
session.press("app/go", session.scene["dock"][-1]["buttons"][-1]["value"])
session.press("pick", "AS")
session.press("app/go", {"page": "pad"})
for number in (0, 0, 1, 0):
    session.press("write", number)
session.press("end", True)
print(session.scene["status"]["headline"])"""
    told = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert told.strip() == "Ana wins with 10 points."

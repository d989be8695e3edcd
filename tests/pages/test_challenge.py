"""A challenge: the same deals for everyone, played once, and compared by links."""

import json
import re
from dataclasses import replace

import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._activities.game.report import _lead
from ohhell_tutor._coach import bots
from ohhell_tutor._coach.estimate.network import Network
from ohhell_tutor._coach.estimate.outlook import PRECISION, Outlook
from ohhell_tutor._engine import game
from ohhell_tutor._pages.challenge.deals import FILE, LINK, dealt, from_link, replayed
from ohhell_tutor._progress.record import Record
from ohhell_tutor._progress.rounds import rounds_of
from ohhell_tutor._scene.activity import Animate, Keep
from tests.attempts import forked, store_with
from tests.challenges import NOON, after_deal, finished, link_of, moves, opened, steps
from tests.clicking import blocks, clicked, effect, hand, labels, press, stepped
from tests.release.interface import SAMPLES

DAY = 24 * 60 * 60


def grid(app):
    return next((each for each in blocks(app.scene()) if each["kind"] == "grid"), None)


def kept(app):
    (thing,) = app.store.own("challenge")
    return FILE.read(thing.text, "kept")


def anas():
    return link_of(finished())


def altered(link, **changes):
    return LINK.write(json.dumps(json.loads(LINK.read(link)) | changes), "")


def sent_by(name, **changes):
    choices = [changes.get(f"deal{n}", own) for n, own in enumerate(kept(finished()).own, 1)]
    return altered(anas(), friends=[{"name": name, "choices": choices}])


def test_everyone_has_the_same_deals_until_midnight_by_utc():
    first, late, next_day = (
        link_of(opened(name=name, time=NOON + since), "alone")
        for name, since in (("Ana", -DAY / 2), ("Ben", DAY / 2 - 1), ("Ana", DAY / 2))
    )
    assert first == late != next_day
    assert [each["code"] for each in hand(opened())] == ["8S", "QC", "8D"]


def test_a_challenge_that_is_begun_stays_after_midnight_and_a_new_visit_gets_the_new_one():
    app = opened()
    assert app.scene()["address"] == {"page": "challenge"}
    app = clicked(app, moves(app)[0])
    later = opened(app.scene()["address"]["challenge"], store=app.store, time=NOON + DAY)
    assert (later.scene()["title"], later.scene()["table"]) == ("A challenge", app.scene()["table"])
    today = clicked(later, "app/go", {"challenge": "today"}, time=NOON + DAY)
    assert hand(today) == hand(opened(time=NOON + DAY)) != hand(opened())


def test_a_new_challenge_can_be_sent_before_it_is_played():
    one, other = (clicked(opened(), "fresh", seed=seed) for seed in (1, 2))
    friend = clicked(
        opened(name="Ben"), "paste", {"link": f"See <?challenge={link_of(one, 'alone')}>"}
    )
    assert hand(friend) == hand(one) != hand(other)


def test_each_move_is_kept_and_no_hint_or_way_back_is_offered():
    for app in steps(opened(), -1):
        assert not {"Hint", "Who holds what", "Deal again", "Delete"} & {*labels(app)}
        assert clicked(app, "hint").scene() == app.scene()
        if app.scene()["outcome"] == "playing":
            assert clicked(app, "deal").scene() == app.scene()
            assert opened(store=app.store).scene()["table"] == app.scene()["table"]
    for link in (None, link_of(app), link_of(app, "alone")):
        again = opened(link, store=app.store)
        assert clicked(again, "bid", 0).scene() == app.scene()


def test_a_second_tab_follows_the_first_and_cannot_choose_again():
    one = opened()
    two = opened(store=one.store)
    one = press(after_deal(one), "Next deal")
    one = clicked(one, moves(one)[0])
    assert two.scene() == one.scene()


def test_two_tabs_that_begin_at_once_write_the_same_version_of_one_thing():
    one, two = (
        effect(Keep, app, moves(app)[pick]).thing for pick, app in enumerate([opened(), opened()])
    )
    assert (one.key, one.version) == (two.key, two.version)
    assert one.text != two.text


def test_each_profile_has_its_own_go():
    store = finished().store
    store.choose("Ben")
    assert grid(app := opened(store=store)) is None
    assert len(grid(after_deal(app))["rows"]) == 1
    store.choose("Ana")
    assert len(grid(opened(store=store))["rows"]) == 5


def test_the_rounds_are_in_the_record_and_so_cannot_be_played_again_in_another_browser():
    app = finished()
    (rounds,) = rounds_of(app.store.record).games.values()
    assert [(each.counts, each.played.seat) for each in rounds] == [(True, n % 4) for n in range(5)]
    elsewhere = opened(store=store_with(Record("Ana", app.store.record.attempts)))
    assert elsewhere.scene() == app.scene()


def test_past_games_give_a_challenges_whole_score_and_no_place_among_the_bots():
    app = finished("Ben", "club")
    result = f"{grid(app)['foot'][1]['text']} points from 5 deals."
    (row,) = grid(listed := clicked(app, "app/go", {"page": "games"}))["rows"]
    report = clicked(listed, row[0]["action"], row[0]["value"]).scene()
    assert row[1]["text"] == report["goal"] == result
    assert _lead([each.played for each in rounds_of(app.store.record).by_id.values()]) == ""


def test_the_expert_makes_one_choice_in_a_click(monkeypatch):
    views, outlooks = [], bots.outlooks

    def counting(view, seed):
        views.append(view)
        return outlooks(view, seed)

    usual = kept(finished())
    monkeypatch.setattr(bots, "outlooks", counting)
    seen = set()
    for _ in steps(app := opened(), -1):
        seen.add(len(views))
        views.clear()
    assert (seen, kept(app)) == ({0, 1}, usual)


def test_the_expert_weighs_the_same_sample_on_a_host_that_adds_in_another_order(monkeypatch):
    def weighed():
        seen = []
        monkeypatch.setattr(bots, "expert_pick", lambda view, *ranked: seen.extend(ranked))
        for label in range(3):
            start = replayed(dealt(label).deals[-1], "111")
            bots.steady_choice(start.view(3))
        return [each.points for each in seen]

    def backwards(network, traits, setting):
        turned = replace(network, traits=network.traits[:, ::-1], setting=network.setting[:, ::-1])
        return layers(turned, traits[:, ::-1].copy(), setting[::-1].copy())

    usual, layers = weighed(), Network.layers
    monkeypatch.setattr(Network, "layers", backwards)
    assert weighed() == pytest.approx(usual, abs=1e-8)
    assert PRECISION.get() == "float32"


def test_rounding_does_not_choose_between_cards_that_are_as_good_as_each_other():
    view = replayed(dealt(0).deals[0], "1111").view(0)
    first, second = (Outlook(card, (), 11.0, 300, 0.0, 21.3) for card in view.hand[:2])
    for error in (-1e-13, 1e-13):
        assert (
            bots.expert_pick(view, first, second._replace(rival_points=21.3 + error))
            == first.choice
        )
    assert bots.expert_pick(view, first, second._replace(rival_points=21.2)) == second.choice


def test_the_experts_column_is_the_expert_among_club_bots():
    challenge, shown = kept(finished()), grid(finished())
    for index, (cards, choices) in enumerate(zip(challenge.deals, challenge.expert, strict=True)):
        now = replayed(cards, "")
        while not now.is_over:
            bot = bots.Bot("expert" if now.to_move == index % 4 else "club")
            now = game.after_choice(now, bot.choose(now.view(now.to_move)))
        assert now == replayed(cards, choices)
        assert shown["rows"][index][2]["text"] == str(now.scores[index % 4])


def test_a_friends_play_and_the_cards_are_shown_only_for_deals_that_are_over():
    app, deals, done = opened(anas(), "Ben"), from_link(anas()).deals, 0
    while True:
        index, frames = int(app.scene()["subtitle"].split()[1]) - 1, []
        now = replayed(deals[index], kept(app).own[index])
        done = index + now.is_over
        assert len(grid(app)["rows"] if grid(app) else ()) == done
        assert clicked(app, "review", f"{done + 1}-3").scene() == app.scene()
        assert "line" not in opened(anas(), store=app.store, review=f"{done + 1}-2").scene()
        if done == 2:
            break
        scene = app.scene()
        if now.is_over:
            app = press(app, "Next deal")
            continue
        step = stepped(app, moves(app)[0])
        app, frames = step.state, [each for each in step.effects if isinstance(each, Animate)]
        hidden = {c.code for seat, held in enumerate(now.hands) if seat != index for c in held}
        assert frames
        assert hidden.isdisjoint(re.findall(r'"(\w\w)"', json.dumps(scene)))
    assert grid(app)["head"] == ["Deal", "You", "Expert", "Ana"]
    assert [row[3]["note"] for row in grid(app)["rows"]] == ["bid 3, took 0", "bid 4, took 3"]


def test_the_result_sets_the_learner_against_everyone_and_each_score_opens_its_review():
    app = opened(anas(), store=finished("Ben", "club").store)
    own, expert, ana = (int(cell["text"]) for cell in grid(app)["foot"][1:])
    assert (own, ana) == (expert, 0)
    assert own == sum(int(row[1]["text"]) for row in grid(app)["rows"])
    told = f"That is level with the expert and {own} ahead of Ana."
    assert finished().scene()["status"]["text"] == f"That is {expert} behind the expert."
    assert (app.scene()["status"]["headline"], app.scene()["status"]["text"]) == (
        f"You scored {own} points.",
        told,
    )
    for name, cell in zip(("You", "Expert", "Ana"), grid(app)["rows"][1][1:], strict=True):
        review = clicked(app, cell["action"], cell["value"]).scene()
        seat = review["table"]["seats"][review["table"]["bottom"]]
        assert (review["title"], seat["name"]) == ("The review", name)
        assert review["goal"].startswith(f"This is {name}'s play") == (name != "You")
        assert cell["note"].replace(",", " and") in review["status"]["text"]
        assert opened(store=app.store, **review["address"]).scene() == review


def test_a_link_is_short_enough_for_a_chat_message():
    challenge = kept(finished())
    assert len(anas()) < 450
    assert re.fullmatch("[a-z0-9]+", anas())
    assert from_link(anas()).friends[0].choices == challenge.own


def test_a_link_outlives_the_shuffle_and_the_bots(monkeypatch):
    link, store = (SAMPLES / "challenge-link-1.txt").read_text(), finished("Ben", "club").store
    usual = grid(opened(link, store=forked(store)))
    monkeypatch.setattr(game, "shuffled", lambda rules, *_: rules.deck)
    monkeypatch.setattr(
        bots.Bot, "choose", lambda _, view: (view.legal_bids or view.legal_cards)[0]
    )
    assert dealt("2027-01-15").deals != from_link(link).deals
    assert grid(opened(link, store=store)) == usual


def test_a_link_cannot_give_a_score_or_play_for_its_reader_or_the_expert():
    own = kept(finished()).own
    forged = altered(anas(), own=own, expert=own, score=99)
    assert opened(forged).scene() == opened(anas()).scene()


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda link: "hello", "'hello' is not a link to any challenge"),
        (lambda link: link[:-30], r"damaged or cut short\. Copy the whole of it again\.$"),
        (lambda link: link[:50] + link[51:], "damaged or cut short"),
        (lambda link: link + "a" * 50_000, "too long to be a link"),
        (lambda link: link.replace("c1x", "c2x"), "A newer release"),
        (lambda link: altered(link, format=2), "A newer release"),
        (lambda link: altered(link, deals=["7S"]), "It should have 5 deals"),
        (lambda link: altered(link, friends=[{"name": "", "choices": [""] * 5}] * 6), "5 people"),
        (lambda link: LINK.write(" " * 99_000, ""), "challenge is damaged"),
        (lambda link: altered(link, deals=7), '"deals" should be a list'),
        (lambda link: altered(link, deals=["7S"] * 5), "Deal 1 is damaged: It needs a turned card"),
        (lambda link: altered(link, deals=["7S" + " 2H3H4H" * 4] * 5), "Deal 1 is damaged"),
        (lambda link: sent_by("Ana", deal1="1110"), "Deal 1 is damaged: Choice 4 is against"),
        (lambda link: sent_by("Ana", deal2="00009"), "Deal 2 is damaged: Choice 5 is against"),
        (lambda link: sent_by("Ana", deal3="0x"), "Deal 3 is damaged: Choice 2 is against"),
        (lambda link: sent_by("Ana", deal4="0000"), "Deal 4 is damaged: Its play stops"),
        (lambda link: sent_by("A" * 61), "is too long"),
    ],
)
def test_a_bad_link_is_refused_with_its_cause(spoil, error):
    with pytest.raises(OhHellError, match=error):
        opened(spoil(anas()))


def test_a_pasted_link_is_refused_beside_its_field():
    app = clicked(opened(), "paste", {"link": anas()[:-30]})
    (form,) = (each for each in blocks(app.scene()) if each["kind"] == "form")
    assert "cut short" in form["fields"][0]["error"]


def test_a_revoke_in_a_link_is_refused_without_naming_a_card():
    with pytest.raises(OhHellError, match=r"^Choice 6 is against the rules\.$"):
        replayed("7S KH2H 5H4D TH7D AC3C", "1000" + "01")


def test_friends_keep_their_names_as_text_and_none_passes_for_another_player():
    app = finished("Ben", "club")
    for name in ("Zoe", "<b>Zoë</b>\n", "you", "Expert", "West", "", "West"):
        app = opened(sent_by(name), store=app.store)
    names = ["<b>Zoë</b>", "you (2)", "Expert (2)", "West (2)", "A friend"]
    assert grid(app)["head"][3:] == names


def test_the_link_has_the_name_that_is_typed():
    app = clicked(finished(), "name", {"name": " Ana  B "})
    assert from_link(link_of(app)).friends == (replace(from_link(anas()).friends[0], name="Ana B"),)
    with pytest.raises(OhHellError, match="too long"):
        clicked(app, "name", {"name": "A" * 61})

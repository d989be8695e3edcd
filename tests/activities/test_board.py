"""The analysis board: its verdicts, its line of play, and the ways in and out."""

import base64
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ohhell_tutor import OhHellError, Position, Rules, load_puzzles, widgets
from ohhell_tutor._activities.board import proofs
from ohhell_tutor._activities.board.board_screens import EXAMPLE, Board
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.formats.puzzle_links import from_link, to_link
from ohhell_tutor._puzzles.reader import read_puzzles
from ohhell_tutor._scene.activity import Download
from ohhell_tutor._scene.scene import Click
from tests.clicking import choose, clicked, effect, labels, press
from tests.deals import oracle_forcible_bids, oracle_safe_cards, random_deal, random_position
from tests.manual_pages import blocks, page
from tests.typed import HAND, HAND_SPELLINGS, OTHER_HANDS, TRUMP_SPELLINGS, any_text

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1.toml"
PUZZLES = load_puzzles(SAMPLE)
START = Board.start(store=Store())
FORM, PASTE = press(START, "Change the deal"), press(START, "Paste or upload")


def parts(board, kind):
    scene = board.scene()
    return [part for part in scene.get("ask", []) + scene.get("blocks", []) if part["kind"] == kind]


def fields(board):
    return {field["name"]: field for field in parts(board, "form")[0]["fields"]}


def errors(board):
    return {name: field["error"] for name, field in fields(board).items() if "error" in field}


def send(board, action, **changes):
    values = {name: field["value"] for name, field in fields(board).items()}
    return clicked(board, action, {**values, **changes}, seed=7)


def marks(board):
    table = board.scene()["table"]
    shown = [card for seat in table["seats"] for card in seat["hand"]] + table["bids"]
    return {each.get("code", each.get("bid")): each["mark"] for each in shown if "mark" in each}


def forcible(board):
    return [row[2]["text"] for row in parts(board, "grid")[0]["rows"]]


def played(board, *choices):
    for choice in choices:
        board = choose(board, choice)
    return board


def test_it_opens_on_an_example_with_every_card_judged():
    assert marks(START) == {"KH": "bad", "2H": "bad", "KD": "good"}
    assert forcible(START) == ["1 or 3", "0", "none"]
    assert "Only the K♦ keeps Ana's bid of 1 safe." in START.scene()["goal"]


@pytest.mark.parametrize("seed", range(15))
def test_marks_and_forcible_bids_agree_with_exhaustive_play(seed):
    players = 3 + seed % 5
    now = random_position(seed, players, 3 if players == 3 else 2, played=seed % 3)
    board, safe = Board.start(now), oracle_safe_cards(now)
    assert marks(board) == {c.code: "good" if c in safe else "bad" for c in now.legal_cards}
    for seat, text in enumerate(forcible(board)):
        assert tuple(int(c) for c in text if c.isdigit()) == oracle_forcible_bids(now, seat)


def test_a_wrong_card_is_explained_and_its_refutation_can_be_followed():
    board = choose(START, "KH")
    status = board.scene()["status"]
    assert (status["tone"], status["headline"]) == ("bad", "Ana leads the K♥.")
    assert "2♥" in status["text"]
    board = press(board, "Follow the defence to the K♥")
    while "Next card" in labels(board):
        board = press(board, "Next card")
    assert "Ana bid 1 and took 3" in board.scene()["goal"]
    assert "Save or share" not in labels(board)


def test_a_line_goes_back_into_the_bidding_and_forward_and_is_reset():
    board = played(START, "KD", "4D")
    back = press(press(board, "Step back"), "Step back")
    assert press(choose(back, "KD"), "Next card").study.now == board.study.now
    assert "Next card" not in labels(choose(back, "KH"))
    first = clicked(board, "jump", 0)
    assert marks(first) == {0: "bad", 1: "good", 2: "bad", 3: "good"}
    other = played(first, 3, 0, 1)
    assert marks(other) == {"KH": "good", "2H": "bad", "KD": "good"}
    assert press(other, "Reset").scene() == START.scene()


def test_the_learner_of_a_puzzle_with_a_target_is_judged_on_breaking_it():
    board = Board.start(PUZZLES[2])
    assert "Only the 4♦ is sure to break North's bid of 1." in board.scene()["goal"]
    assert choose(board, "4D").scene()["status"]["tone"] == "good"


@pytest.mark.parametrize("spelling", HAND_SPELLINGS)
def test_a_hand_is_typed_or_pasted_in_any_spelling(spelling):
    typed = send(FORM, "analyse", hand0=spelling, hand1=OTHER_HANDS[0], hand2=OTHER_HANDS[1])
    pasted = send(PASTE, "paste", text="\r\n".join([spelling, *OTHER_HANDS, "Trump: NT"]))
    named = send(
        PASTE, "paste", text="Zoë: {}\nAl: {}\nBo: {}\ntrump: h".format(spelling, *OTHER_HANDS)
    )
    for board in (typed, pasted, named):
        assert tuple(map(str, board.study.now.hands[0])) == HAND
    assert named.study.opening.names == ("Zoë", "Al", "Bo")


@pytest.mark.parametrize(("spelling", "trump"), TRUMP_SPELLINGS)
def test_a_trump_is_typed_in_any_spelling(spelling, trump):
    assert str(send(FORM, "analyse", turned=spelling).study.now.trump) == trump


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("hand1", "5H 11H 8C", "'11H' is not a card"),
        ("hand2", "KD 7D AC", "K♦ is in both the first and the third hand"),
        ("hand0", "KH 2H", "these have 2, 3 and 3"),
        ("hand0", "", "empty"),
        ("turned", "", "name the trump suit"),
        ("turned", "AC", "turned and is also in the third hand"),
        ("bids", "4", "from 0 to 3"),
        ("bids", "1 1 1", "turn the hook off"),
        ("won", "1 0", "one for each player"),
        ("played", "KH 8C", "In trick 1, the second player ('Ben') holds a heart"),
        ("names", "Al, Al, Bo", "Two players"),
    ],
    ids=range(11),
)
def test_a_mistake_names_its_field_and_keeps_the_text(name, text, message):
    board = send(FORM, "analyse", **{name: text})
    assert list(errors(board)) == [name]
    assert message in errors(board)[name]
    assert fields(board)[name]["value"] == text


def test_the_hook_binds_neither_an_ending_nor_a_table_without_it():
    assert send(FORM, "analyse", bids="1 1 1", hook="off").study.now.bids == (1, 1, 1)
    ending = send(FORM, "analyse", bids="3 1 1", won="2 0 0")
    assert forcible(ending)[0] == "3 or 5"


@pytest.mark.parametrize("puzzle", PUZZLES, ids=range(len(PUZZLES)))
def test_the_form_gives_back_the_position_it_was_filled_from(puzzle):
    opening = send(press(Board.start(puzzle), "Change the deal"), "analyse").study.opening
    for part in ("position", "names", "note"):
        assert getattr(opening, part) == getattr(puzzle, part)


def test_a_finished_round_opens_on_its_review_and_then_at_its_first_lead():
    board = send(FORM, "analyse", played="KD 4D 7D\nKH 5H TH\n2H 8C AC")
    board = press(board, "Close the review")
    assert board.study.now == EXAMPLE
    assert clicked(board, "jump", 12).study.now.tricks_won == (3, 0, 0)


ROUND = "Me: 4H 9C\ntrump: none\nbids: 0 2 1\nplayed: AH 7H 4H, KC 2C 9C"
REVIEW = clicked(START, "app/open", {"round": "new"})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("9C\n", "9X\n", "line 1 ('Me: 4H 9X')"),
        ("none", "nine", "line 2 ('trump: nine')"),
        ("0 2 1", "0 2 0", "line 3 ('bids: 0 2 0')"),
        ("2C", "7H", "7♥ is played twice"),
        ("trump: none\n", "", "Give the turned card"),
    ],
)
def test_a_slip_in_a_round_stands_beside_the_learners_own_text(old, new, message):
    text = ROUND.replace(old, new)
    page = send(REVIEW, "paste", text=text)
    assert page.scene()["title"] == "Review a round"
    assert fields(page)["text"]["value"] == text
    assert message in errors(page)["text"]


@pytest.mark.parametrize(("name", "whose"), [("Me", "Your"), ("Zoë", "Zoë's")])
def test_a_review_opens_by_saying_what_it_took_for_granted(name, whose):
    scene = send(REVIEW, "paste", text=ROUND.replace("Me", name)).scene()
    assert scene["goal"].startswith(
        f"{whose} seat is taken to be the third of 3 to bid, with a bid of 1. "
        "The first bidder is taken to have led."
    )
    assert clicked(START, "app/open", scene["address"]).scene() == scene


def test_a_random_deal_fits_the_deck():
    form = send(FORM, "random", players="7", cards="17")
    assert [
        len(field["value"].split()) for name, field in fields(form).items() if "hand" in name
    ] == [7] * 7
    assert send(send(FORM, "random", players="5", cards="2"), "analyse").study.now.players == 5


def test_a_deal_is_clicked_together():
    deck = press(send(FORM, "deck"), "Put every card back")
    for label, cards in {
        "Ana": "AH 3C 3C",
        "Ben": "AH 2H",
        "Cleo": "5D",
        "Turned card": "7D",
    }.items():
        deck = press(deck, label)
        for card in cards.split():
            deck = clicked(deck, "pick", card)
    assert press(deck, "Analyse").study.now == Position.from_hands(["AH", "2H", "5D"], turned="7D")
    assert press(press(deck, "No trump"), "Analyse").study.now.trump is None


def test_hands_on_one_line_are_asked_for_their_trump():
    hands = "KH 2H KD | 5H 4D 8C | TH 7D AC"
    box = send(PASTE, "paste", text=hands)
    assert "name the trump suit" in errors(box)["text"]
    assert send(box, "paste", text=f"{hands}\ntrump: S\nbids: 1 1 0").study.now == EXAMPLE


def test_a_link_an_address_and_a_file_are_opened():
    known = library.listings()[0].id
    for text, puzzle in {
        f"http://localhost/?page=puzzles&deal={to_link(PUZZLES[0])}": PUZZLES[0],
        f"http://localhost/?page=puzzles&puzzle={known}": library.find(known),
    }.items():
        assert send(PASTE, "paste", text=text).study.opening == puzzle
    data = base64.b64encode(SAMPLE.read_text("utf-8").encode("utf-16")).decode()
    several = clicked(PASTE, "upload", [{"name": "week.toml", "base64": data}])
    assert send(several, "choose", number="3").study.opening == PUZZLES[2]
    assert errors(send(several, "choose", number="4")) == {"number": "Give a number from 1 to 3."}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "The text is empty"),
        ("AH 2H", "this has 1 hand"),
        ('trump = "S"\nhnads = ["AH", "2H", "3H"]', "Did you mean 'hands'"),
        (to_link(PUZZLES[0])[:40], "cut short"),
        ("http://localhost/?page=board", "holds no deal"),
    ],
)
def test_a_bad_paste_stays_in_its_box(text, message):
    box = fields(send(PASTE, "paste", text=text))["text"]
    assert message in box["error"]
    assert box["value"] == text


@settings(max_examples=40)
@given(st.sampled_from(sorted(fields(FORM).keys() - {"players"})), st.lists(any_text, max_size=5))
def test_any_text_gives_a_board_or_a_message_beside_a_field(name, lines):
    text = "\n".join(lines)
    for board in (send(FORM, "analyse", **{name: text}), send(PASTE, "paste", text=text)):
        assert "table" in board.scene() or errors(board)


def test_a_saved_file_and_its_links_are_the_position_on_the_table():
    board = played(START, "KD")
    words = {"title": "../<b>Zoë's</b>", "note": '"one"\ntwo', "target": "2"}
    download = effect(Download, press(board, "Save or share"), Click("file", words))
    (puzzle,) = read_puzzles(download.text)
    assert download.name == "b-zoë-s-b.toml"
    assert (puzzle.position, puzzle.target) == (board.study.now, 2)
    assert (puzzle.title, puzzle.note) == (words["title"], words["note"])
    links = parts(send(press(board, "Save or share"), "link", **words), "link")
    assert [link["address"]["page"] for link in links] == ["puzzles", "board"]
    assert {from_link(link["address"]["deal"]) for link in links} == {puzzle}


def test_you_is_renamed_when_another_seat_becomes_the_learner():
    saving = press(choose(Board.start(PUZZLES[2]), "4D"), "Save or share")
    puzzle = from_link(parts(send(saving, "link"), "link")[0]["url"])
    assert (puzzle.names, puzzle.target) == (("South", "West", "North", "East"), None)


@pytest.mark.parametrize(
    ("line", "headline"),
    [
        ((), "This makes a puzzle."),
        (("KH",), "This puzzle cannot be solved."),
        (("KH", "5H"), "This puzzle is trivial."),
    ],
)
def test_saving_warns_of_a_poor_puzzle(line, headline):
    assert press(played(START, *line), "Save or share").scene()["status"]["headline"] == headline


def test_the_position_is_solved_as_a_puzzle_and_nothing_typed_is_lost():
    assert choose(press(START, "Solve it as a puzzle"), "KH").scene()["outcome"] == "missed"
    trying = send(press(START, "Save or share"), "solve", title="Two kings")
    assert trying.scene()["title"] == "Two kings"
    saving = press(trying, "Back to saving")
    assert fields(saving)["title"]["value"] == "Two kings"
    board = press(saving, "Back to the board")
    assert board.scene()["table"] == START.scene()["table"]
    assert fields(press(board, "Save or share"))["title"]["value"] == "Two kings"


@pytest.mark.parametrize("search", ["kernel", "plain"])
def test_what_is_too_hard_is_unknown_and_can_still_be_played(search, monkeypatch):
    if search == "plain":
        monkeypatch.setenv("OHHELL_TUTOR_SEARCH", search)
    monkeypatch.setattr(proofs, "_SHARES", {"kernel": 1, "plain": 1})
    board = played(Board.start(random_deal(11, 3, 17)), 6, 6, 6)
    board = choose(board, board.study.now.legal_cards[0])
    scene = board.scene()
    assert "It is not known yet" in scene["goal"]
    assert "too big to prove" in scene["goal"]
    assert scene["status"]["tone"] == "plain"
    assert marks(board) == {}
    assert forcible(board) == ["none proved yet"] * 3
    assert "not safe" not in json.dumps(scene)
    assert "too big to check" in press(board, "Save or share").scene()["status"]["headline"]
    assert "deal is big" in press(board, "Solve it as a puzzle").scene()["status"]["text"]
    monkeypatch.setattr(proofs, "_SHARES", {"kernel": 5_000, "plain": 5_000})
    further = press(board, "Search further").study.proofs
    assert further.totals[0, 17] is False


@pytest.mark.parametrize("share", [300, 30_000])
def test_a_bid_is_never_called_unknown_beside_a_verdict_on_it(share, monkeypatch):
    monkeypatch.setattr(proofs, "_SHARES", {"kernel": share, "plain": share})
    told = 0
    for seed in range(16):
        board = Board.start(random_position(seed, 4, 10, played=seed % 4, ending=False))
        seat, shown = board.study.now.to_move, marks(board)
        then = choose(board, board.study.now.legal_cards[0])
        standing, later = (parts(b, "grid")[0]["rows"][seat][1]["note"] for b in (board, then))
        assert ("No legal card" in board.scene()["goal"]) == (standing == "not safe")
        assert ("good" in shown.values()) <= (standing == "safe")
        tone = then.scene()["status"]["tone"]
        assert later == {"good": "safe", "bad": "not safe", "plain": "unknown"}[tone]
        told += standing != "unknown" and not board.study.proofs.complete
    assert told > 2


def test_the_dashboard_opens_an_address_and_gives_one_to_a_new_deal():
    app = clicked(
        Router.start(Setting()), "app/open", {"page": "board", "deal": to_link(PUZZLES[0])}
    )
    assert app.started["board"].study.opening == PUZZLES[0]
    board = send(FORM, "analyse", turned="7S")
    assert from_link(board.scene()["address"]["deal"]).position == board.study.now


def test_the_widget_takes_a_position_a_puzzle_or_a_link():
    for wanted in (PUZZLES[0].position, PUZZLES[0], to_link(PUZZLES[0])):
        assert widgets.AnalysisBoard(wanted).activity.study.now == PUZZLES[0].position
    with pytest.raises(OhHellError, match="not a puzzle, a position"):
        widgets.AnalysisBoard(7)


def test_the_examples_in_the_manual_open():
    manual = page("analysis.md")
    assert send(PASTE, "paste", text=blocks(manual, "text")[0]).study.now == EXAMPLE
    names = {}
    exec(blocks(manual, "python")[0], names)
    assert names["board"].scene["goal"].endswith("Only a bid of 1 or 3 can be forced.")


@pytest.mark.parametrize("players", [2, 10])
def test_the_editor_deals_and_offers_only_a_stripped_deck_and_keeps_its_rules(players):
    typed = {"players": str(players), "lowest_rank": "9", "must_trump": "True", "cards": "2"}
    form = send(FORM, "random", **typed, rules="trump_lead=broken")
    assert len(fields(form)["cards"]["options"]) == 24 // players
    deck = parts(send(form, "deck"), "cards")[0]
    assert [len(row["cards"]) for row in deck["rows"]] == [6] * 4
    assert "not in the deck" in "".join(errors(send(form, "analyse", turned="8S")).values())
    board = send(form, "analyse")
    now = board.study.now
    assert now.players == players
    assert now.rules == Rules(lowest_rank=9, must_trump=True, trump_lead="broken")
    assert send(press(board, "Change the deal"), "analyse").study.now == now

"""One reader for hands, rounds and bridge records, as people write and save them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ohhell_tutor as oh
from ohhell_tutor._engine.cards import codes
from ohhell_tutor._engine.notation import parse_cards
from ohhell_tutor._engine.position import moments_up_to
from ohhell_tutor._puzzles.formats import pbn
from ohhell_tutor._puzzles.formats.deal_text import deals_in
from ohhell_tutor._puzzles.reader import as_puzzles
from tests.house_rules import HOUSE_RULES, at_random

BOARD = """[Event "Club night"]
[Board "1"]
[Dealer "W"]
[Deal "E:J54.T98.763.AKQ2 T98.763.AKQ2.J54 763.AKQ2.J54.T98 AKQ2.J54.T98.763"]
[Contract "3NT"]
"""
LIN = "pn|a,b,c,d|st||md|3SAKQ2HJ54DT98C763,SJ54HT98D763CAKQ2,ST98H763DAKQ2CJ54,|sv|o|"
HANDS = "Ana: KH 2H KD\nBen: 5H 4D 8C\nCleo: 10H 7D AC\n"
PLAY = "turned: 7S\nbids: 1 1 0\nplayed: KH 5H 10H, KD 4D 7D, 2H 8C AC"


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("King, Queen and Four of spades", "KS QS 4S"),
        ("KQ4 of spades", "KS QS 4S"),
        ("AKJ♥ 97♠", "AH KH JH 9S 7S"),
        ("A 10 ♥ 109♠", "AH TH TS 9S"),
        ("!SAK !H4", "AS KS 4H"),
        ("A!s K!h", "AS KH"),
        ("SA2.HK.D.C", "AS 2S KH"),
    ],
)
def test_a_hand_as_people_write_it(typed, cards):
    assert codes(parse_cards(typed)) == cards


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("S AKx H xx", "x needs a rank"),
        ("♠Kxx", "x needs a rank"),
        ("KH 2 KD", "'2' is not a card: add its suit"),
        ("a king of spades", "'a' is not a card"),
        ("King and Queen", "add its suit"),
    ],
)
def test_a_card_is_never_guessed(typed, message):
    with pytest.raises(oh.OhHellError, match=message):
        parse_cards(typed)


def test_four_hands_with_their_suit_letters():
    (deal,) = oh.read_deals("N:SA2.HK.D.C S53.H4.D.C SQJ.H9.D.C S76.H8.D.C")
    assert (deal.players, codes(deal.hands[0]), deal.trump) == (4, "2S AS KH", None)


def test_a_board_starts_on_the_dealers_left_with_its_contracts_trump():
    second = BOARD.replace('"W"', '"S"').replace("3NT", "4HX").replace("Club night", "#")
    noise = (
        '% PBN 2.1\n{A comment with\n[Contract "1C"] in it}\n; [Dealer "N"]\n[Auction "N"]\n1S\n'
    )
    one, two = deals_in(f"{noise}{BOARD}\n{noise}{second}", "club.pbn")
    assert (one.names[0], one.position.trump) == ("North", None)
    assert codes(one.position.hands[0][:4]) == "2S QS KS AS"
    assert (two.names[:2], two.position.trump) == (("West", "North"), oh.Suit.HEARTS)
    assert two.position.hands[1] == one.position.hands[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", "\n\n", " "])
def test_a_pbn_file_as_it_is_saved_or_mailed(tmp_path, encoding, between):
    text = (BOARD.replace("Club", "Café") + BOARD.replace("3NT", "2S")).replace("\n", between)
    (file := tmp_path / "club.pbn").write_bytes(text.encode(encoding))
    found = tuple(puzzle.position for puzzle in oh.load_puzzles(file))
    assert found == (*oh.read_deals(BOARD), *oh.read_deals(BOARD.replace("3NT", "2S")))


@pytest.mark.parametrize(
    "text",
    [
        HANDS + PLAY,
        "Me: KH 2H KD\n" + PLAY,
        "king and two of hearts, king of diamonds\n" + PLAY,
        "Ben: 5H 4D 8C\n" + PLAY.replace(", ", "\n"),
        "Ana: ?\nBen:\nCleo: 10H 7D AC\n" + PLAY,
        PLAY,
        "Turned: 7♠\r\nBids: 1, 1, 0\r\n"
        "Trick 1: K♥ 5♥ 10♥\r\nTrick 2: K♦ 4♦ 7♦\r\nTrick 3: 2♥ 8♣ A♣",
    ],
)
def test_a_round_from_home_needs_no_hand_but_ones_own(text):
    (done,) = oh.read_deals(text)
    assert (done.tricks_won, done.scores) == ((3, 0, 0), (0, 0, 10))
    assert (done,) == oh.read_deals(HANDS + PLAY)


def test_the_only_hand_given_finds_its_seat():
    (deal,) = deals_in("Ana: 5H 4D 8C\n" + PLAY, "The text")
    assert (deal.seat, deal.names) == (1, ("Ben", "Ana", "Cleo"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (LIN, "LIN record.*PBN"),
        (f"https://example.org/viewer?lin={LIN.replace('|', '%7C')}", "LIN record"),
        (BOARD.replace("3NT", "8Q"), "Board 1: '8Q' is not a contract"),
        (BOARD.replace("J54.T98.763.AKQ2", "-"), "Board 1: Its Deal has 3 of four hands"),
        (BOARD.replace('"W"', '"X"'), "Board 1: 'X', at its Dealer, is not a seat"),
        (BOARD.replace("AKQ2.J54.T98.763", "AKQJ.J54.T98.763"), "Board 1: The J♠ is in both"),
        (BOARD[:70], "Line 4 is damaged or cut short"),
        (BOARD + "{ a comment\n" + BOARD, "Line 6 .* Close its comment"),
        (BOARD + "trump: spades", "Line 6 .*Contract"),
        ("Me: KH 2H KD\n" + PLAY[:-3], "8 cards do not make whole tricks for 3"),
        ("Me: KH 2H KD\n" + PLAY[:-10], "played: These cards stop after trick 2 of 3"),
        ("Me: KH 2H QD\n" + PLAY, "this player played the 2♥, K♥ and K♦"),
        ("Me: KH 2H KD\n" + PLAY.replace("1 1 0", "1"), "bids: .*give every bid"),
        (PLAY.replace("5H", "5C").replace("8C", "8H"), "Trick 1, playing as Ben: .*follow suit"),
        (HANDS + PLAY.replace("1 1 0", "1 1 1"), "rules: hook=off"),
        (HANDS, "trump: Give the turned card"),
        ("", "empty"),
        (b"AS", "not text"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(oh.OhHellError, match=message):
        oh.read_deals(text)


def test_too_many_boards_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr(pbn, "MAX_BOARDS", 2)
    with pytest.raises(oh.OhHellError, match="over the limit of 2 boards"):
        oh.read_deals(BOARD.replace("3NT", "8Q") * 3)


def test_whatever_takes_a_puzzle_takes_these_too():
    assert as_puzzles(BOARD)[0].position == oh.read_deals(BOARD)[0]
    assert as_puzzles(HANDS + PLAY)[0].position.bids == (1, 1, 0)
    puzzle = oh.load_puzzles()[0]
    assert oh.read_deals(puzzle.id) == (puzzle.position,)


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=repr)
def test_a_printed_position_reads_back(rules):
    done = oh.play_round(oh.deal(5, 3, rules=rules), [at_random] * 5)
    for now in (*moments_up_to(done), oh.load_puzzles()[800].position):
        assert oh.read_deals(str(now)) == (now,)


PIECES = st.sampled_from(
    [*(BOARD + HANDS + PLAY).split(" "), *'\n:[]{}"=|.-?#,x', "rules:", "won:"]
)
SLIPS = st.tuples(st.integers(0, 150), st.integers(0, 9), PIECES | st.text(max_size=3))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.sampled_from(["", BOARD, HANDS + PLAY, PLAY, "KH 2H KD\n" + PLAY]),
    st.lists(SLIPS, max_size=4),
)
def test_any_text_gives_deals_or_a_clear_error(text, slips):
    for place, cut, piece in slips:
        text = text[:place] + piece + text[place + cut :]
    with suppress(oh.OhHellError):
        assert {type(deal) for deal in oh.read_deals(text)} == {oh.Position}

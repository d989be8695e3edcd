"""Python can read and drive the widgets, and they show something where no kernel runs."""

import re

import ipywidgets
import pytest
import traitlets

import ohhell_tutor as oh
from ohhell_tutor import Card, widgets
from ohhell_tutor._activities import cells
from ohhell_tutor._activities.lesson.number import parse_quantity
from ohhell_tutor._progress.course import finished
from tests import screens
from tests.clicking import buttons, clicked
from tests.manual_pages import blocks, page
from tests.own_lessons import write_lesson

DEAL = oh.Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S")
KINGS = DEAL.after_bid(1).after_bid(1).after_bid(0)
VIEW = oh.View.from_hand("JD 5D", players=3, seat=1, trump="C", bids="1 0 0", played="KD")


def heard(widget, name):
    news = []
    widget.observe(lambda change: news.append(change.new), name)
    return news


def click(widget, action, value, turn=None):
    """As the page sends it. Gives the reply."""
    replies = []
    widget.send = replies.append
    message = {"id": "1", "turn": widget.turn if turn is None else turn}
    widget._handle_custom_msg({**message, "action": action, "value": value}, [])
    return replies[0]


def test_a_table_reports_each_legal_press_and_does_not_move_on():
    table, pressed = widgets.Table(DEAL), []
    table.on_choice(pressed.append)
    for action, value in ("bid", 0), ("bid", 0), ("bid", 9), ("play", "KH"):
        click(table, action, value)
    assert (pressed, table.choice, table.position) == ([0, 0], 0, DEAL)
    table.position = KINGS
    click(table, "play", "5H")
    click(table, "play", "KH")
    assert pressed == [0, 0, Card("KH")]


def test_a_table_holds_no_card_that_its_view_hides():
    table = widgets.Table(KINGS.view(1))
    click(table, "play", "KH")
    assert table.choice is None
    assert "KH" not in str(table.scene)


def test_a_callbacks_error_is_shown_on_the_widget():
    table = widgets.Table(DEAL)
    table.on_choice(lambda bid: 1 / bid)
    assert "ZeroDivisionError" in click(table, "bid", 0)["problem"]["text"]
    assert click(table, "bid", 1)["problem"] is None


def test_a_board_and_a_table_are_linked_both_ways():
    board, table = widgets.AnalysisBoard(KINGS), widgets.Table(DEAL)
    traitlets.link((board, "position"), (table, "position"))
    click(board, "play", "KD")
    assert table.position == KINGS.after_play("KD")
    assert table.scene["table"]["trick"][0]["code"] == "KD"
    for position in DEAL, oh.play_round(DEAL, ["beginner"] * 3):
        table.position = position
        assert board.position == position
        assert board.scene["table"]["to_move"] == position.to_move


def test_a_picker_drives_interact_and_takes_quick_clicks():
    picker = widgets.HandPicker("AS")
    box = ipywidgets.interactive(lambda hand: hand, hand=picker)
    for code in "9H", "2C", "AS":
        click(picker, "pick", code, turn=0)
    assert box.result == (Card("9H"), Card("2C"))
    with picker.hold_trait_notifications():
        picker.value = "kd"
        picker.value = ["QD", Card("JD")]
    assert box.result == picker.value == (Card("QD"), Card("JD"))


@pytest.mark.parametrize(
    ("make", "name", "value", "message"),
    [
        (widgets.HandPicker, "value", "AS AS", "HandPicker.value: The A♠ is in the hand twice"),
        (widgets.HandPicker, "value", 3, "Give cards"),
        (lambda: widgets.Table(DEAL), "position", None, "not a position or a view"),
        (lambda: widgets.Table(DEAL), "choice", None, "read-only"),
        (widgets.AnalysisBoard, "position", 3, "AnalysisBoard.position"),
        (lambda: widgets.Chart("", {"a": 1}), "values", {"a": "b"}, "must be a number"),
        (lambda: widgets.Choice(VIEW), "outcome", "made", "read-only"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(make, name, value, message):
    widget = make()
    before = getattr(widget, name), widget.scene
    with pytest.raises(oh.OhHellError, match=message) as caught:
        setattr(widget, name, value)
    assert isinstance(caught.value, traitlets.TraitError)
    assert (getattr(widget, name), widget.scene) == before


@pytest.mark.parametrize(
    ("make", "action", "answers"),
    [
        (lambda: widgets.Question("?", {1: "", 2: ""}, right=2), "answer", {1: 0, 2: 1}),
        (lambda: widgets.Choice(VIEW), "play", {Card("5D"): "5D", Card("JD"): "JD"}),
        (lambda: widgets.Number("?", 2), "answer", {1: {"number": "1"}, 2: {"number": "4/2"}}),
    ],
)
def test_an_exercise_tells_its_answers_and_outcomes(make, action, answers):
    widget = make()
    assert (widget.value, widget.outcome) == (None, "playing")
    values, outcomes, still = heard(widget, "value"), heard(widget, "outcome"), str(widget)
    for sent in answers.values():
        click(widget, action, sent)
    assert (values, outcomes) == (list(answers), ["missed", "made"])
    assert str(widget) == still


def test_a_puzzle_table_tells_its_puzzle_and_how_far_it_is_played():
    table = widgets.PuzzleTable([KINGS, DEAL])
    puzzles, still = heard(table, "puzzle"), table._repr_html_()
    click(table, "play", "KH")
    assert (table.outcome, table.position.plays[0].card) == ("missed", Card("KH"))
    click(table, "solution", None)
    assert table._repr_html_() == still
    click(table, "next", None)
    assert [each.position for each in puzzles] == [table.position] == [DEAL]


def test_a_game_tells_the_persons_view_and_the_finished_rounds():
    assert (widgets.Game().view, widgets.Game().rounds) == (None, ())
    game = widgets.Game(deal=KINGS, level="beginner", seed=1)
    assert game.view == KINGS.view(0)
    rounds = heard(game, "rounds")
    while game.view.legal_cards:
        click(game, "play", game.view.legal_cards[0].code)
    click(game, "review", [0, 0])
    assert rounds == [game.rounds]
    assert game.rounds[0].view(0) == game.view


@pytest.mark.parametrize(
    ("typed", "number"),
    {
        **{"1/3": 1 / 3, " 33 % ": 0.33, "0,5": 0.5, ".5": 0.5, "0,125": 0.125, "12,5%": 0.125},
        **{"\N{MINUS SIGN}1 1/2": -1.5, "¾": 0.75, "1e-3": 0.001, "1.000": 1, "1 000": 1000},
        **{"1,234,567": 1234567, "1.234,5": 1234.5, "13 out of 52": 0.25, "0": 0},
    }.items(),
)
def test_a_number_is_read_as_people_type_it(typed, number):
    assert parse_quantity(typed) == number


@pytest.mark.parametrize("typed", ["", "1,000", "1/0", "10²", "1 2", "nan", "1e999", "9" * 99])
def test_what_is_no_clear_number_is_no_miss(typed):
    number = widgets.Number("?", 1)
    click(number, "answer", {"number": typed})
    assert (number.value, number.outcome) == (None, "playing")
    assert number.scene["ask"][0]["fields"][0]["error"]


def test_a_number_may_be_out_by_just_its_tolerance_and_is_recorded():
    number = widgets.Number("?", 0.3, tolerance="1%", name="mine/chance")
    click(number, "answer", {"number": "31.1%"})
    assert number.outcome == "missed"
    assert "0.3," not in str(number.scene)
    click(number, "answer", {"number": "31%"})
    assert set(finished(number.host_store().record)) == {"mine/chance"}
    with pytest.raises(oh.OhHellError, match="right: nan is not a number"):
        widgets.Number("?", float("nan"))
    with pytest.raises(oh.OhHellError, match="tolerance: -1 is below 0"):
        widgets.Number("?", 1, tolerance=-1)


def test_a_lesson_page_reads_and_sets_the_same_names_without_jupyter():
    table = cells.Table(DEAL)
    table.on_choice(print)
    table.position = KINGS
    table.press("play", "KD")
    assert (table.position, table.choice) == (KINGS, Card("KD"))


def test_a_number_in_a_teachers_lesson_earns_the_tick(tmp_path, monkeypatch):
    code = 'import ohhell_tutor as oh\noh.widgets.Number("A spade?", 1 / 4, name="odds/spade")'
    monkeypatch.setenv("OHHELL_TUTOR_LESSONS", str(write_lesson(tmp_path / "own", "odds", code)))
    app = screens.opened("lesson", lesson="odds")
    (cell,) = (each for each in app.scene()["cells"] if "scene" in each)
    app = clicked(app, f"{cell['prefix']}answer", {"number": "25%"})
    tiles = buttons(clicked(app, "app/go", {"page": "lessons"}).scene())
    assert ["Finished" in each.get("badge", "") for each in tiles if "Kings" in each["label"]] == [
        True
    ]


def test_every_widget_has_text_and_a_picture_with_no_answer_in_them():
    for widget in (*screens.lesson_widgets(), widgets.Game(), widgets.Dashboard()):
        data, _ = widget._repr_mimebundle_()
        assert data["text/plain"].split()[0] in data["text/html"]
        assert "application/vnd.jupyter.widget-view+json" in data
        for shown in data["text/plain"], data["text/html"], repr(ipywidgets.VBox([widget])):
            assert not any(each in shown for each in (" at 0x", "It is high.", "A miss scores 0"))


def test_a_still_has_the_question_its_table_and_its_answers_as_text():
    question = widgets.Question("<b>Who?", {"<i>": "Why", "West": ""}, right="West", table=VIEW)
    assert str(question).splitlines() == [
        "<b>Who?",
        "Clubs are trump.",
        "East   bid 1, won 0  1 hidden card",
        "You    bid 0, won 0  J♦ 5♦",
        "West   bid 0, won 0  2 hidden cards",
        "Trick  East led      K♦",
        "○ <i>",
        "○ West",
    ]
    html = question._repr_html_()
    assert all(each in html for each in ("&lt;b&gt;Who?", "&lt;i&gt;", "jack of diamonds"))
    chart = widgets.Chart("Made", {0: 0.5, 1: 0.25}, percent=True)
    assert str(chart) == f"Made\n0  {'█' * 20} 50.0%\n1  {'█' * 10} 25.0%"


def test_a_still_sets_its_markdown_and_formulas():
    answers = {"**One** <i>": "", "$x^2$": ""}
    html = widgets.Question("Is *it* $\\frac12$?", answers, right="$x^2$")._repr_html_()
    wanted = ("<em>it</em>", "<mfrac>", "○ <strong>One</strong> &lt;i&gt;", "<msup>", "$x^2$)")
    assert [each for each in wanted if each not in html] == []
    assert not {"*", "$"} & set(re.sub("<annotation>.*?</annotation>", "", html))


def test_an_author_is_warned_of_a_picture_that_is_missing():
    with pytest.warns(UserWarning, match="lost.png"):
        widgets.Number("![The hand](lost.png)", 1)


def test_the_manuals_programs_are_short():
    programs = blocks(page("widgets.md"), "python")
    assert [sum(map(bool, each.splitlines())) <= 15 for each in programs] == [True, True]

"""A teacher's Markdown, HTML and formulas, as the page is given them."""

import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

import ohhell_tutor as oh
from ohhell_tutor._scene.prose import ProseReader

LAST = oh.View.from_hand("2H", players=3, seat=0, turned="7S")
ENDING = oh.Position.from_hands(["JD", "3D", "5D"], trump="C", bids=[1, 0, 1])


def found(parts, tag=None):
    for part in parts:
        if isinstance(part, dict):
            yield from [part] if tag in (None, part["tag"]) else []
            yield from found(part["children"], tag)


def text_of(parts):
    return "".join(each if isinstance(each, str) else text_of(each["children"]) for each in parts)


@pytest.fixture
def reader(tmp_path):
    (tmp_path / "lessons/images").mkdir(parents=True)
    return ProseReader(tmp_path / "lessons")


@pytest.mark.parametrize(
    ("typed", "display", "shown"),
    [
        ("Points are $p*10 + q*2$.", "inline", "p*10+q*2"),
        (r"$\{2,3\} < 50\%$", "inline", "{2,3}<50%"),
        (r"So \\(a_1 b_2\\)", "inline", "a1b2"),
        (r"So \(\alpha\)", "inline", "\N{GREEK SMALL LETTER ALPHA}"),
        (r"\\[x\\]", "block", "x"),
        ("$$\na\n+ b\n$$", "block", "a+b"),
        ("\\begin{align}\na &= 1 \\\\\nb &= 2\n\\end{align}", "block", "a=1b=2"),
        (r"\begin{equation}a\label{one}\end{equation}", "block", "a"),
        ("> $$a\n> + b$$", "block", "a+b"),
        (r"$$\text{if$a$}$$", "block", "ifa"),
        ("| Size |\n|---|\n| $|x|$ |", "inline", "|x|"),
        ('<div class="alert alert-info">If $a<b$</div>', "inline", "a<b"),
    ],
)
def test_a_formula_is_typeset(reader, typed, display, shown):
    (math,) = found(reader.markdown(typed), "math")
    assert (math["attributes"], text_of([math]), reader.problems) == (
        {"display": display},
        shown,
        [],
    )


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *((same, same) for same in ("It costs $5.", "$5 or $10", "@@0@@ and @@7@@")),
        (r"\$a and \\$b", "$a and $b"),
        ("`$a` and `$b$`", "$a and $b$"),
        ("    $a*b*c$", "$a*b*c$"),
        ("$a\n\nb$", "$a b$"),
        (r"\[1\]", "[1]"),
        ("[a](https://a.test/$a) [b](https://a.test/$b)", "a b"),
        ("- [x] Bid", "☑ Bid"),
    ],
)
def test_prices_and_code_are_not_formulas(reader, typed, shown):
    assert text_of(reader.markdown(typed)).strip() == shown


@pytest.mark.parametrize("name", ["align*", "aligned", "eqnarray", "gather", "multline", "vmatrix"])
def test_the_rows_of_a_formula_stay_apart(reader, name):
    parts = reader.markdown(rf"$$\begin{{{name}}} 1 \\ 2 \end{{{name}}}$$")
    assert [text_of([row]) for row in found(parts, "mtr")] == ["1", "2"]


def test_a_macro_serves_later_cells(reader):
    reader.markdown(r"$\newcommand{\won}{W}$")
    assert text_of(reader.markdown(r"$\won$")).strip() == "W"


def test_lists_boxes_and_colours_keep_their_looks(reader):
    box = '<div class="alert alert-warning"><center style="color: red">Mind</center></div>'
    parts = reader.markdown(f"2. Count\n3. Bid\n\n{box}")
    assert [each["attributes"] for each in found(parts) if "attributes" in each] == [
        {"start": "2"},
        {"data-alert": "warning"},
        {"style": "color: red"},
    ]


@pytest.mark.parametrize(
    ("typed", "data"),
    [
        ("![a](images/a%20b.png)", "aW4="),
        ('<img src="./images/a b.png" width="200">', "aW4="),
        ("![a](a%20b.png)", "dG9w"),
        ("![a](attachment:a.png)", "YXQ="),
        ('<img src="attachment:a.png">', "YXQ="),
        ('<img src="data:image/png;base64,YXQ=">', "YXQ="),
    ],
)
def test_a_picture_travels_in_the_page(reader, typed, data):
    (reader.folder / "images/a b.png").write_text("in")
    (reader.folder / "a b.png").write_text("top")
    (picture,) = found(reader.markdown(typed, {"a.png": {"image/png": "YXQ="}}), "img")
    assert picture["attributes"]["src"] == f"data:image/png;base64,{data}"


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("![a](../private.png)", "private.png"),
        ("![a](linked.png)", "linked.png"),
        ("![a](images/absent.png)", "absent.png"),
        ("![a](https://a.test/far.png)", "far.png"),
        ("[a](scores.csv)", "scores.csv"),
        ('<iframe src="https://a.test"></iframe>', "<iframe>"),
        ("$a^b^c$", "a^b^c"),
        (r"$\nosuch$", r"\nosuch"),
    ],
)
def test_what_cannot_be_shown_is_named(reader, typed, named):
    (private := reader.folder.parent / "private.png").write_text("private")
    (reader.folder / "linked.png").symlink_to(private)
    assert list(found(reader.markdown(typed), "img")) == []
    (problem,) = reader.problems
    assert named in problem


@pytest.mark.parametrize(
    "typed",
    [
        "<script>BAD</script><style>.BAD {}</style>",
        '<p role="BAD" onclick="BAD" data-action="BAD" class="BAD">a</p><button>BAD</button>',
        '<a href="javascript:BAD">a</a><form action="BAD"></form><object data="BAD"></object>',
        '<p style="position: BAD; --oh-page: BAD; background: url(https://a.test/BAD)">a</p>',
        r"$\href{javascript:BAD}{a} \style{position:BAD}{b} \class{BAD}{c}$",
    ],
)
def test_nothing_runs_or_passes_for_part_of_the_app(reader, typed):
    parts = [*reader.html(typed), *reader.markdown(f"{typed}\n\n[a](javascript:BAD)")]
    assert "BAD" not in json.dumps([*parts, *reader.markdown("[a](javascript:BAD)")])


def test_a_drawing_becomes_a_picture_in_which_nothing_can_run(reader):
    (picture,) = reader.html('<svg viewBox="0 0 2 2" onload="x()"><circle r="1"/></svg>')
    drawing = ElementTree.fromstring(unquote(picture["attributes"]["src"].partition(",")[2]))
    assert (picture["tag"], drawing.get("viewBox")) == ("img", "0 0 2 2")
    assert drawing[0].tag == "{http://www.w3.org/2000/svg}circle"


def test_our_own_pictures_keep_their_styles(reader):
    typed = oh.advise(LAST)._repr_html_()
    kept = ";".join(
        each.get("attributes", {}).get("style", "") for each in found(reader.html(typed))
    )
    given = ";".join(re.findall('style="([^"]*)"', typed))
    lost = {*given.replace(" ", "").split(";")} - {*kept.replace(" ", "").split(";")}
    assert (lost - {"", "-webkit-print-color-adjust:exact"}, reader.problems) == (set(), [])


def test_a_data_frame_is_a_table_and_no_problem(reader):
    frame = '<style scoped>a {}</style><table class="dataframe"><tr><td>$5<td>$x*y*z</table>'
    (table,) = reader.html(frame)
    assert [text_of([cell]) for cell in found([table], "td")] == ["$5", "$x*y*z"]
    assert (table["attributes"], reader.problems) == ({"data-frame": ""}, [])


def drawn(scene):
    """The text of every part of a scene that is drawn as prose."""
    if isinstance(scene, dict) and "prose" in scene:
        yield text_of(scene["prose"]).strip()
    if isinstance(scene, dict | list):
        for part in scene.values() if isinstance(scene, dict) else scene:
            yield from drawn(part)


@pytest.mark.parametrize(
    ("make", "click", "texts"),
    [
        (
            lambda: oh.widgets.Question("*a* <b>", {"1. $b$": "`c`", "2": "No."}, right="1. $b$"),
            ("answer", 0),
            {"a <b>", "1. b", "c"},
        ),
        (
            lambda: oh.widgets.Choice(LAST, question="*a*", afterword="*b*", feedback={0: "$c$"}),
            ("bid", 0),
            {"a", "b", "c"},
        ),
        (lambda: oh.widgets.CodeCheck(abs, [1], hint="`abs`"), ("help", "hint"), {"abs"}),
        (lambda: oh.widgets.Number("$a$", right=1), ("answer", {"number": "1"}), {"a"}),
        (
            lambda: oh.widgets.PuzzleTable(ENDING, title="*a*", afterword="*b*"),
            ("play", "JD"),
            {"b"},
        ),
        (lambda: oh.widgets.Odds(lambda n: {"*b*": n}, title="$a$", n=[1]), ("slide", {}), {"a"}),
    ],
)
def test_a_widgets_own_texts_take_markdown_and_nothing_else_does(make, click, texts):
    widget = make()
    widget.press(*click)
    assert set(drawn(widget.activity.scene())) == texts


def test_tags_that_are_never_closed_keep_their_text(reader):
    assert text_of(reader.markdown("<b>x" * 2000)).strip() == "x" * 2000

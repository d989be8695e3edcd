"""An assignment on paper: a worksheet and its answer key, each one HTML file with no script."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._coach.themes import theme_name
from .._engine.cards import Card
from .._engine.round import Play, tricks_of, winning_play
from .._puzzles.puzzle import Puzzle
from .._text.game_name import game_name
from .._text.names import as_html
from .._text.words import does, listed
from .assignments import Assignment

_STYLE = """
@page { margin: 14mm; @bottom-right { content: counter(page) " / " counter(pages);
  font: 8pt sans-serif } }
* { box-sizing: border-box }
body { max-width: 190mm; margin: 0 auto; color: #000; background: #fff;
  font: 10pt/1.3 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0 0 2mm; font-size: 17pt }
h2 { margin: 0; font-size: 11pt }
p { margin: 1.2mm 0 }
header { margin-bottom: 3mm }
.top, .blank { display: flex; gap: 2mm; align-items: baseline }
.top > :first-child { flex: 1 }
.top .blank { flex: 0 1 55% }
.blank::after { content: ""; flex: 1; border-bottom: .5pt solid }
section .blank { height: 7mm; margin: 0 0 1mm; align-items: end }
.note { white-space: pre-wrap }
section { display: grid; grid-template-columns: 58fr 42fr; gap: 0 6mm; align-content: start;
  padding: 2.5mm 0; border-top: 1pt solid; break-inside: avoid }
.key section { grid-template-columns: 43fr 57fr; font-size: 9pt }
table { width: 100%; border-collapse: collapse }
th, td { padding: .4mm 2mm .4mm 0; text-align: left; font-weight: normal }
tbody th { max-width: 28mm; min-width: 12mm }
thead th { font-size: 8pt; white-space: nowrap }
td:last-child { width: 100%; padding-right: 0 }
.learner th { font-weight: bold }
.card { display: inline-block; margin: .3mm .8mm .3mm 0; padding: .4mm .9mm; border: .5pt solid;
  border-radius: 1mm; font-size: 12pt; white-space: nowrap; font-variant-emoji: text }
.key .card { margin-right: .5mm; padding: 0 .6mm; font-size: 9pt }
.learner .card { border-width: 1.2pt; font-weight: bold }
.right { padding-left: 2mm; border-left: 2.5pt solid }
.bid { margin: 0 3mm; font-size: 12pt; display: inline-block }
.play { display: inline-block; margin-right: 1.5mm }
.case { display: list-item; margin: 0 }
ol { margin: 0; padding-left: 6mm }
.screen { padding: 2mm; border: 1pt dashed }
@media print { .screen { display: none } }
@media screen { body { padding: 5mm } }
@media screen and (max-width: 600px) { section, .key section { display: block } }
"""
# Without colour, the red suits are told from the black by being hollow.
_HOLLOW = str.maketrans("♥♦", "♡♢")
_HOW = (
    "Where all cards are face up, the others play together against you. Play goes down the list of "
    "players, and round to the top. Follow suit if you can. The highest trump takes the trick, or "
    "else the highest card of the suit led, and its player leads next."
)


class Problem(NamedTuple):
    """A puzzle, with its task in words."""

    puzzle: Puzzle
    task: str


class KeyReason(NamedTuple):
    """Why a card or a bid works or fails."""

    choice: Card | int
    works: bool | None
    """None if it was too big to prove."""
    text: str


class Answer(NamedTuple):
    """Every legal first choice, and the plan and best play after the first right one."""

    reasons: tuple[KeyReason, ...]
    cases: tuple[tuple[int, str], ...]
    """Each with the number of turns that come before it."""
    tricks: tuple[tuple[Play, ...], ...]


def worksheet(assignment: Assignment, lessons: Sequence[str], problems: Iterable[Problem]) -> str:
    """The learners' sheet. It omits themes and puzzles' notes, which may give the answer."""
    sections = [
        _section(number, problem, _table(problem.puzzle), _question(problem))
        for number, problem in enumerate(problems, start=1)
    ]
    top = f'<p>{as_html(game_name())} worksheet</p><p class="blank">Name</p>'
    return _page(assignment, "Worksheet", top, lessons, sections)


def answer_key(
    assignment: Assignment, lessons: Sequence[str], solved: Iterable[tuple[Problem, Answer]]
) -> str:
    """The teacher's sheet."""
    sections = []
    for number, (problem, answer) in enumerate(solved, start=1):
        puzzle = problem.puzzle
        left = f"<p>{_text(problem.task)}</p>{_table(puzzle)}{_about(puzzle)}"
        sections.append(_section(number, problem, left, _answer(puzzle, answer)))
    top = f"<p><b>{as_html(game_name())} answer key: for the teacher</b></p>"
    return _page(assignment, "Key", top, lessons, sections)


def _page(
    assignment: Assignment, kind: str, top: str, lessons: Sequence[str], sections: list[str]
) -> str:
    header = f'<div class="top">{top}</div><h1>{_text(assignment.title)}</h1>'
    header += _note(assignment.note)
    if lessons:
        header += f"<p><b>On screen:</b> {as_html('; '.join(lessons))}.</p>"
    if sections:
        header += f"<p>{_HOW}</p>"
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{kind}: {as_html(assignment.title)}</title><style>{_STYLE}</style></head>\n"
        f'<body class="{kind.lower()}"><main>'
        '<p class="screen">To print this or save a PDF, choose Print in your browser\'s menu.</p>'
        f"<header>{header}</header>\n{''.join(sections)}</main></body></html>\n"
    ).translate(_HOLLOW)


def _section(number: int, problem: Problem, left: str, right: str) -> str:
    heading = f"<h2>{number}. {_text(problem.puzzle.title)}</h2>"
    return f"<section><div>{heading}{left}</div><div>{right}</div></section>\n"


def _table(puzzle: Puzzle) -> str:
    """The hands, from whoever leads the present trick."""
    now, seen = puzzle.position, puzzle.view or puzzle.position
    first = 0 if now.is_bidding else (puzzle.learner - len(now.trick)) % now.players
    rows = []
    for seat in ((first + step) % now.players for step in range(now.players)):
        bid = now.bids[seat] if seat < len(now.bids) else "?"
        rows.append(
            f'<tr class="{"learner" if seat == puzzle.learner else "other"}">'
            f'<th scope="row">{_text(puzzle.names[seat])}</th><td>{bid}</td>'
            f"<td>{now.tricks_won[seat]}</td><td>{_cards(seen.hands[seat]) or 'hidden'}</td></tr>"
        )
    head = "".join(f"<th>{word}</th>" for word in ("Player", "Bid", "Won", "Cards in hand"))
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    if puzzle.view:
        tricks = tricks_of(now)[: len(now.plays) // now.players]
        table += f"<p><b>Turned:</b> {_cards([now.turned])}</p>" if now.turned else ""
        table += f"<ol>{''.join(f'<li>{_text(_trick(puzzle, t))}</li>' for t in tricks)}</ol>"
    if now.trick:
        plays = now.plays[-len(now.trick) :]
        played = (
            f'<span class="play">{_text(puzzle.names[seat])} {_cards([card])}</span>'
            for seat, card in plays
        )
        table += f"<p><b>This trick so far:</b> {' '.join(played)}</p>"
    return table


def _question(problem: Problem) -> str:
    now = problem.puzzle.position
    if now.is_bidding:
        bids = "".join(f'<span class="bid">{bid}</span>' for bid in now.legal_bids)
        which = (
            "the bid with the best chance" if problem.puzzle.view else "a bid that is sure to work"
        )
        ask = f"<b>Circle {which}:</b><br>{bids}"
    else:
        ask = f"<b>Circle the card that you {'play' if now.trick else 'lead'} now.</b>"
    lines = '<p class="blank">Why?</p><p class="blank"></p>'
    return f"<p>{_text(problem.task)}</p><p>{ask}</p>{lines}"


def _answer(puzzle: Puzzle, answer: Answer) -> str:
    html = ""
    for works, label in ((True, "Right"), (False, "Wrong"), (None, "Unknown")):
        alike: dict[str, list[Card | int]] = {}
        for reason in answer.reasons:
            if reason.works is works:
                alike.setdefault(reason.text, []).append(reason.choice)
        for text, choices in alike.items():
            named = f"{'bid ' if puzzle.position.is_bidding else ''}{listed(choices, 'or')}"
            html += f'<p class="{label.lower()}"><b>{label}: {named}.</b> {_text(text)}</p>'
    if answer.cases:
        first = next(reason.choice for reason in answer.reasons if reason.works)
        named = f"a bid of {first}" if isinstance(first, int) else f"the {first}"
        html += f"<p><b>The cases after {named}</b></p>"
        for level, text in answer.cases:
            html += f'<p class="case" style="margin-left:{4 * level + 6}mm">{_text(text)}</p>'
    if answer.tricks:
        tricks = "".join(f"<li>{_text(_trick(puzzle, trick))}</li>" for trick in answer.tricks)
        html += f"<p><b>One line of best play</b></p><ol>{tricks}</ol>"
    return html


def _trick(puzzle: Puzzle, trick: Sequence[Play]) -> str:
    plays = ", ".join(f"{puzzle.names[seat]}\N{NO-BREAK SPACE}{card}" for seat, card in trick)
    return f"{plays}. {does(puzzle.names[winning_play(trick, puzzle.position.trump).seat], 'win')}."


def _about(puzzle: Puzzle) -> str:
    themes = _text(", ".join(map(theme_name, puzzle.themes)))
    return (f"<p><b>Theme:</b> {themes}</p>" if puzzle.themes else "") + _note(puzzle.note)


def _note(note: str) -> str:
    return f'<p class="note" dir="auto">{as_html(note)}</p>' if note else ""


def _cards(cards: Iterable[Card]) -> str:
    return "".join(f'<span class="card">{card}</span>' for card in cards)


def _text(text: str) -> str:
    """Text that may hold a user's words, in any script."""
    return f"<bdi>{as_html(text)}</bdi>"

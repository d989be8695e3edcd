"""`ohhell-tutor solve`: what can be forced in each position of a puzzle file."""

import argparse
import json
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from .._coach.explanation import explain
from .._engine.cards import Card
from .._engine.errors import SearchLimitError
from .._engine.position import Position, after_plays, mover
from .._engine.round import Play, tricks_of, winning_play
from .._puzzles.puzzle import Puzzle
from .._puzzles.reader import load_puzzles
from .._puzzles.referee import referee_for
from .._solver.answers import forcible_bids, safe_cards
from .._text.words import counted, does, listed
from . import terminal

SUMMARY = "explain each position in a puzzle file or folder"
_WIDTH = 80


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a puzzle file, or a folder of them")
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def run(options: argparse.Namespace) -> int:
    puzzles = load_puzzles(options.path)
    answers = []
    unsolved = []
    for number, puzzle in enumerate(puzzles, start=1):
        try:
            if options.json:
                answers.append(_figures(puzzle) if puzzle.view else _answer(puzzle.position))
            else:
                terminal.say(("\n" if number > 1 else "") + _describe(puzzle, number) + "\n")
                for paragraph in _verdicts(puzzle):
                    terminal.say(paragraph)
        except SearchLimitError as error:
            unsolved.append(number)
            if options.json:
                answers.append({**_unanswered(puzzle.position), "error": str(error)})
            else:
                terminal.say(f"  Not solved. {error}")
    if options.json:
        terminal.say("[\n" + ",\n".join(f"  {json.dumps(answer)}" for answer in answers) + "\n]")
    if unsolved:
        raise SearchLimitError(
            f"The solver ran out of budget on {len(unsolved)} of {len(puzzles)}, "
            f"first on puzzle {unsolved[0]}. Those answers are unknown."
        )
    return 0


def _answer(position: Position) -> dict[str, object]:
    answer = _unanswered(position)
    answer["forcible_bids"] = forcible_bids(position, seat=mover(position))
    if not position.is_bidding:
        answer["safe_cards"] = [str(card) for card in safe_cards(position)]
    return answer


def _figures(puzzle: Puzzle) -> dict[str, object]:
    """With the hands hidden, what can be forced on the stored deal is beside the point."""
    chances = {str(choice): chance for choice, chance in puzzle.chances.items()}
    return {**_unanswered(puzzle.position), "right": [*map(str, puzzle.right)], "chances": chances}


def _unanswered(position: Position) -> dict[str, object]:
    return {"to_move": position.to_move, "forcible_bids": None, "safe_cards": None}


def _describe(puzzle: Puzzle, number: int) -> str:
    """The title and the table: trump, hands, bids, tricks and whose turn it is."""
    position, names = puzzle.position, puzzle.names
    trump = f"{position.trump.plural.title()} are trump" if position.trump else "No trump"
    turned = f" (the {position.turned} is turned)" if position.turned else ""
    turn = does(names[puzzle.learner], "bid" if position.is_bidding else "play")
    lines = [f"{number}. {puzzle.title}", f"  {trump}{turned}. {turn} next.", ""]
    name_width = max(map(len, names))
    for seat, hand in enumerate((puzzle.view or position).hands):
        bid = f"bid {position.bids[seat]}" if seat < len(position.bids) else "no bid"
        tally = f"{bid:6}  won {position.tricks_won[seat]:<2}"
        lines.append(f"  {names[seat]:{name_width}}  {tally}  {_cards(hand)}".rstrip())
    if puzzle.view:
        finished = tricks_of(position)[: len(position.plays) // position.players]
        lines += [f"  Trick {n}: {_plays(trick, names)}" for n, trick in enumerate(finished, 1)]
    if position.trick:
        lines.append(f"  On the table: {_plays(position.plays[-len(position.trick) :], names)}")
    return "\n".join(lines)


def _verdicts(puzzle: Puzzle) -> Iterator[str]:
    """The answer, then the reason for each choice, as soon as each is known."""
    if puzzle.view:
        yield from _best_chances(puzzle)
    elif puzzle.position.is_bidding:
        yield from _bids(puzzle)
    elif puzzle.target is None:
        yield from _cards_that_make(puzzle)
    else:
        yield from _cards_that_break(puzzle, puzzle.target)
    if puzzle.note:
        yield "\n" + _paragraph(f"Note: {puzzle.note}")


def _best_chances(puzzle: Puzzle) -> Iterator[str]:
    yield (
        _paragraph(f"With the hands hidden, the best choice is {listed(puzzle.right, 'or')}.")
        + "\n"
    )
    for choice in puzzle.chances:
        verdict = referee_for(puzzle).judge(puzzle.position, choice)
        name = f"bid {choice}" if isinstance(choice, int) else str(choice)
        yield _reason(name, f"{verdict.headline} {verdict.reason}")


def _bids(puzzle: Puzzle) -> Iterator[str]:
    position = puzzle.position
    totals = forcible_bids(position, seat=puzzle.learner)
    right = [bid for bid in totals if bid in position.legal_bids]
    barred = [bid for bid in totals if bid not in right]
    answer = f"Bids that can always be made: {listed(right) or 'none'}."
    if barred:
        answer += f" Exactly {listed(barred)} can be forced, but the rules bar that bid."
    yield _paragraph(answer) + "\n"
    for bid in position.legal_bids:
        yield _reason(f"bid {bid}", explain(position, bid, names=puzzle.names))


def _cards_that_make(puzzle: Puzzle) -> Iterator[str]:
    position = puzzle.position
    told = {card: explain(position, card, names=puzzle.names) for card in position.legal_cards}
    safe = [card for card in told if told[card].makes_bid]
    bid = position.bids[puzzle.learner]
    totals = forcible_bids(position, seat=puzzle.learner)
    yield _paragraph(f"Cards that keep the bid of {bid} safe: {listed(safe) or 'none'}.")
    yield _paragraph(f"Totals that can be forced from here: {listed(totals) or 'none'}.") + "\n"
    for card in told:
        yield _reason(str(card), told[card])
    if safe:
        yield _best_play(position, told[safe[0]].line, puzzle.names)


def _cards_that_break(puzzle: Puzzle, target: int) -> Iterator[str]:
    position, names = puzzle.position, puzzle.names
    told = {
        card: explain(position, card, names=names, target=target) for card in position.legal_cards
    }
    right = [card for card in told if told[card].works]
    bid = f"{names[target]}'s bid of {counted(position.bids[target], 'trick')}"
    yield _paragraph(f"Cards that always break {bid}: {listed(right) or 'none'}.") + "\n"
    for card in told:
        yield _reason(str(card), told[card])
    if right:
        yield _best_play(position, told[right[0]].line, names)


def _best_play(position: Position, line: Sequence[Card], names: Sequence[str]) -> str:
    finished = len(position.plays) // position.players
    lines = ["", f"  Best play, starting with the {line[0]}:"]
    for trick in tricks_of(after_plays(position, line))[finished:]:
        winner = names[winning_play(trick, position.trump).seat]
        lines.append(_paragraph(f"{_plays(trick, names)}. {does(winner, 'win')}.", first="    "))
    return "\n".join(lines)


def _reason(choice: str, why: object) -> str:
    return _paragraph(str(why), first=f"  {choice:{max(len(choice), 3)}}  ")


def _paragraph(text: str, first: str = "  ") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=" " * len(first))


def _cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def _plays(plays: Iterable[Play], names: Sequence[str]) -> str:
    return ", ".join(f"{names[seat]} {card}" for seat, card in plays)

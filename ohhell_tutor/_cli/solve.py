"""`ohhell-tutor solve`: what can be forced in each position of a puzzle file."""

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from .._engine.errors import SearchLimitError
from .._engine.round import Play, tricks_of, winning_play
from .._puzzles.puzzle import Puzzle
from .._puzzles.reader import load_puzzles
from .._puzzles.referee import along, referee_for
from .._solver.answers import forcible_bids, safe_cards
from .._text.words import counted, does, listed
from .terminal import say, wrapped

SUMMARY = "explain each position in a puzzle file or folder"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a puzzle file, or a folder of them")
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def run(options: argparse.Namespace) -> None:
    puzzles = load_puzzles(options.path)
    answers, unsolved = [], []
    for number, puzzle in enumerate(puzzles, start=1):
        answer: dict[str, object] = {
            "to_move": puzzle.learner,
            "forcible_bids": None,
            "safe_cards": None,
        }
        answers.append(answer)
        try:
            if options.json:
                answer |= _answer(puzzle)
            else:
                say(("\n" if number > 1 else "") + _describe(puzzle, number) + "\n")
                _explain(puzzle)
        except SearchLimitError as error:
            unsolved.append(number)
            answer["error"] = str(error)
            if not options.json:
                say(f"  Not solved. {error}")
    if options.json:
        say(json.dumps(answers, indent=2))
    if unsolved:
        raise SearchLimitError(
            f"The solver ran out of budget on {len(unsolved)} of {len(puzzles)}, "
            f"first on puzzle {unsolved[0]}. Those answers are unknown."
        )


def _answer(puzzle: Puzzle) -> dict[str, object]:
    """With the hands hidden, what can be forced on the stored deal is beside the point."""
    now = puzzle.position
    if puzzle.view:
        chances = {str(choice): chance for choice, chance in puzzle.chances.items()}
        return {"right": [*map(str, puzzle.right)], "chances": chances}
    safe = None if now.is_bidding else [str(card) for card in safe_cards(now)]
    return {"forcible_bids": forcible_bids(now, puzzle.learner), "safe_cards": safe}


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
        lines.append(f"  {names[seat]:{name_width}}  {tally}  {' '.join(map(str, hand))}".rstrip())
    if puzzle.view:
        finished = tricks_of(position)[: len(position.plays) // position.players]
        lines += [f"  Trick {n}: {_plays(trick, names)}" for n, trick in enumerate(finished, 1)]
    if position.trick:
        lines.append(f"  On the table: {_plays(position.plays[-len(position.trick) :], names)}")
    return "\n".join(lines)


def _explain(puzzle: Puzzle) -> None:
    """Give the answer, then the reason for each choice, as soon as each is known."""
    now = puzzle.position
    puzzle = replace(puzzle, target=None) if now.is_bidding else puzzle
    say("\n".join(map(wrapped, _in_short(puzzle))) + "\n")
    lines = []
    for choice in puzzle.chances or now.legal_bids or now.legal_cards:
        verdict = referee_for(puzzle).judge(now, choice)
        name = f"bid {choice}" if now.is_bidding else str(choice)
        say(wrapped(verdict.told, f"  {name:3}  "))
        if verdict.works and verdict.line and not now.is_bidding:
            lines.append(verdict.line)
    if lines:
        say(f"\n  Best play, starting with the {lines[0][0]}:")
        for trick in tricks_of(along(now, lines[0])[-1])[len(now.plays) // now.players :]:
            winner = puzzle.names[winning_play(trick, now.trump).seat]
            say(wrapped(f"{_plays(trick, puzzle.names)}. {does(winner, 'win')}.", "    "))
    if puzzle.note:
        say("\n" + wrapped(f"Note: {puzzle.note}"))


def _in_short(puzzle: Puzzle) -> Iterator[str]:
    now, target, right = puzzle.position, puzzle.target, listed(puzzle.right) or "none"
    if puzzle.view:
        yield f"With the hands hidden, the best choice is {listed(puzzle.right, 'or')}."
    elif target is not None:
        bid = f"{puzzle.names[target]}'s bid of {counted(now.bids[target], 'trick')}"
        yield f"Cards that always break {bid}: {right}."
    elif now.is_bidding:
        barred = listed(n for n in forcible_bids(now, puzzle.learner) if n not in now.legal_bids)
        but = f" Exactly {barred} can be forced, but the rules bar that bid." if barred else ""
        yield f"Bids that can always be made: {right}.{but}"
    else:
        totals = listed(forcible_bids(now, puzzle.learner)) or "none"
        yield f"Cards that keep the bid of {now.bids[puzzle.learner]} safe: {right}."
        yield f"Totals that can be forced from here: {totals}."


def _plays(plays: Iterable[Play], names: Sequence[str]) -> str:
    return ", ".join(f"{names[seat]} {card}" for seat, card in plays)

"""The commands for puzzle files: `solve`, `check` and `generate`."""

import argparse
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from .._activities.narration import house_rules
from .._engine.errors import OhHellError, SearchLimitError, placed
from .._engine.round import Play, tricks_of, winning_play
from .._engine.rules import PLAYER_COUNTS, rules_from_text
from .._engine.view import standings_told
from .._experiments.new_puzzles import new_puzzles
from .._puzzles.formats.puzzle_files import MAX_PUZZLES, dump_puzzles
from .._puzzles.formats.text_files import draft_of
from .._puzzles.library import HIDDEN, KINDS, LEVELS
from .._puzzles.mining.filters import FEWEST_CARDS, MOST_CARDS, Wanted
from .._puzzles.puzzle import Puzzle
from .._puzzles.reader import load_puzzles
from .._puzzles.referee import along, referee_for
from .._puzzles.soundness import can_be_failed, why_unsolvable
from .._solver.answers import forcible_bids, safe_cards
from .._solver.searches import search_budget
from .._text.words import counted, does, listed
from .shared_options import check_free
from .terminal import complain, say, wrapped


def solve_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a puzzle file, or a folder of them")
    parser.add_argument("--json", action="store_true", help="print the answers as JSON")


def solve(options: argparse.Namespace) -> None:
    """Explain each position in a puzzle file or folder."""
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
    state = f"  {trump}{turned}. {turn} next. {standings_told(position, names)}".rstrip()
    lines = [f"{number}. {puzzle.title}", f"{state} {house_rules(position)}".rstrip(), ""]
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


def check_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a puzzle file, or a folder of them")


def check(options: argparse.Namespace) -> None:
    """Prove the puzzles in a file or folder, and list any that are unsolvable or trivial."""
    puzzles = load_puzzles(options.path)
    faulty = 0
    for number, puzzle in enumerate(puzzles, start=1):
        if fault := fault_of(puzzle):
            faulty += 1
            say(f"{number}. {puzzle.title} ({puzzle.id}): {fault}")
    if faulty:
        raise OhHellError(f"{faulty} of {counted(len(puzzles), 'puzzle')} did not pass.")
    verb = "Checked" if any(puzzle.view for puzzle in puzzles) else "Proved"
    say(f"{verb} {counted(len(puzzles), 'puzzle')}. None is unsolvable or trivial.")


def fault_of(puzzle: Puzzle) -> str | None:
    """Say what is wrong with a puzzle, if anything is."""
    try:
        if puzzle.view:
            from .._puzzles.mining.hidden_puzzle import why_doubtful  # Loads numpy.

            if why := why_doubtful(puzzle):
                return f"not borne out. {why}"
        with search_budget():
            if why := why_unsolvable(puzzle):
                return f"unsolvable. {why}"
            if not can_be_failed(puzzle):
                return "trivial. Every choice works, from here to the last card."
    except SearchLimitError:
        return "not proved. The solver ran out of budget: try fewer cards."
    return None


def generate_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", nargs="?", default="mined.toml", help="default: mined.toml")
    add("--count", type=int, default=20, metavar="N", help="how many puzzles (default: 20)")
    add("--seed", type=int, default=0, metavar="N", help="the same seed gives the same puzzles")
    add("--theme", help="a theme's name, such as duck")
    add("--level", help=", ".join(LEVELS))
    add("--kind", help=", ".join((*KINDS, HIDDEN)))
    add("--players", type=int, metavar="N", help=f"{PLAYER_COUNTS[0]} to {PLAYER_COUNTS[-1]}")
    add("--cards", type=int, metavar="N", help=f"cards in hand, {FEWEST_CARDS} to {MOST_CARDS}")
    add("--no-trump", action="store_true", help="only deals played with no trump suit")
    add("--rules", default="", help="a preset, options or both, like american,hook=off")
    add("--jobs", type=int, metavar="N", help="the most cores to use (default: all)")
    add("--force", action="store_true", help="replace the file if it exists")


def generate(options: argparse.Namespace) -> None:
    """Mine new puzzles from seeded deals into a file."""
    filters = ("theme", "level", "kind", "players", "cards", "no_trump")
    with placed("--rules"):
        rules = rules_from_text(options.rules)
    wanted = Wanted(**{name: getattr(options, name) for name in filters}, rules=rules)
    if not 1 <= options.count <= MAX_PUZZLES:
        raise OhHellError(f"--count runs from 1 to {MAX_PUZZLES:,}, not {options.count}.")
    if options.jobs is not None and options.jobs < 1:
        raise OhHellError(f"--jobs is 1 or more, not {options.jobs}.")
    file = Path(options.file)
    check_free(file, options.force, "mined.toml")

    found: list[Puzzle] = []
    try:
        found.extend(new_puzzles(wanted, options.count, options.seed, options.jobs))
    except KeyboardInterrupt:
        complain(f"Stopped. {_save(found, file, options.force)}")
        raise
    except OhHellError as shortfall:
        raise OhHellError(f"{shortfall} {_save(found, file, options.force)}") from None
    say(_save(found, file, options.force))


def _save(found: list[Puzzle], file: Path, force: bool) -> str:
    """Write the whole file or none of it. If its name was taken meanwhile, use the next one."""
    if not found:
        return "No file was written."
    names = chain([file], (file.with_stem(f"{file.stem}-{number}") for number in count(2)))
    free = next(name for name in names if force or not name.exists())
    with draft_of(free) as draft:
        draft.write_text(dump_puzzles(found), encoding="utf-8")
    return f"Wrote {counted(len(found), 'puzzle')} to {free}."

"""Work for the solver and the coach, to do both here and in the site's page, and so compare."""

import json
from pathlib import Path
from time import perf_counter

from ohhell_tutor._activities.board.board_screens import Board
from ohhell_tutor._activities.hints_and_advice import hint_for
from ohhell_tutor._coach.bots import Bot
from ohhell_tutor._engine.game import deal
from ohhell_tutor._engine.rules import Rules
from ohhell_tutor._puzzles import library
from ohhell_tutor._puzzles.referee import referee_for
from ohhell_tutor._solver import plain
from ohhell_tutor._solver.question import question_of
from ohhell_tutor._solver.searches import current_search
from tests.deals import random_position, random_rules

NAMES = ("North", "East", "South", "West")
RUN = """([files, program]) => {
    pyodide.FS.mkdirTree("/checks/tests");
    for (const [name, text] of files) pyodide.FS.writeFile(`/checks/tests/${name}`, text);
    return pyodide.runPython(program);
}"""


def in_page(page, work, *arguments):
    """Call one of this file's functions in the Python that answers the page."""
    here = Path(__file__)
    files = [(name, here.with_name(name).read_text("utf-8")) for name in (here.name, "deals.py")]
    program = f"""import json, sys
sys.path.append("/checks")
from tests import both_hosts
json.dumps(both_hosts.{work.__name__}(*{arguments!r}))"""
    return json.loads(page.workers[-1].evaluate(RUN, [files, program]))


def installed(work, *arguments):
    """Call it here, for a result in the same form."""
    return json.loads(json.dumps(work(*arguments)))


def timed(name, *arguments):
    """The seconds that a function here takes, and its result. A browser has only the wall clock."""
    start = perf_counter()
    result = globals()[name](*arguments)
    return perf_counter() - start, result


def search_in_use():
    return current_search().NAME


def questions(count, sizes):
    """Can a seat make its bid, and can the rest stop it going over? Every other deal is classic."""
    for seed in range(count):
        players, cards = sizes[seed // 2 % len(sizes)]
        law = random_rules(seed, players, cards) if seed % 2 else "classic"
        position = random_position(seed, players, cards, law=law)
        seat = seed % players
        bid, rest = position.bids[seat], [each for each in range(players) if each != seat]
        yield question_of(position, [seat], [seat], bid, bid)
        yield question_of(position, rest, [seat], 0, bid)


def solved(count, sizes, is_plain=False):
    """Each answer, and the cards tried for it."""
    search = plain if is_plain else current_search()
    search.forget()
    return [search.solve(each, search.DEFAULT_BUDGET) for each in questions(count, sizes)]


def board(players, cards, seed):
    """Whether the board opens fully proved before the last bid, and all that it shows."""
    position = deal(Rules(), players, cards, seed, 1)
    for _ in range(players - 1):
        position = position.after_bid(cards // players)
    current_search().forget()
    opened = Board.start(position)
    return opened.study.proofs.complete, opened.scene()


def verdicts(stride):
    """What is said of every first choice, in a spread of the library."""
    told = {}
    for listing in library.listings()[::stride]:
        puzzle = library.find(listing.id)
        now, referee = puzzle.position, referee_for(puzzle)
        current_search().forget()
        for choice in now.legal_bids or now.legal_cards:
            told[f"{puzzle.id} {choice}"] = referee.judge(now, choice).told
    return told


def hints(cards, seed):
    """One seat's hints through a round of four club players."""
    now, told = deal(Rules(), len(NAMES), cards, seed, 1), []
    while not now.is_over:
        view = now.view(now.to_move)
        if now.to_move == seed % len(NAMES) and len(view.legal_bids or view.legal_cards) > 1:
            told.append(hint_for(view, NAMES).status)
        choice = Bot("club").choose(view)
        now = now.after_bid(choice) if now.is_bidding else now.after_play(choice)
    return told

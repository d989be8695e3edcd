"""Play a game through its page, as people would."""

from ohhell_tutor._activities.game.page import GamePage
from ohhell_tutor._activities.game.players import read_players
from ohhell_tutor._activities.game.table import GameTable
from ohhell_tutor._engine.game import GameSoFar
from ohhell_tutor._engine.rules import Rules
from ohhell_tutor._progress.store.store import Store
from ohhell_tutor._scene.activity import Animate
from ohhell_tutor._scene.scene import Click
from tests.clicking import click_of, clicked, hand, labels, stepped


def seated(players=3, seed=1, store=None, kind="game", **options):
    """With no `kind` it is not kept, so a test may go on from one page in several ways."""
    table = read_players(players, "beginner")
    sitting = GameTable.on_one_device(GameSoFar.start(Rules(**options), len(table), seed), table)
    return GamePage.start(store or Store(), sitting, kind)


def onward(page):
    """The first click on offer that moves the game on."""
    first = labels(page)[0]
    if first == "Next round" or first.startswith("Show "):
        return click_of(page, first)
    bids = [Click("bid", bid["bid"]) for bid in page.scene()["table"]["bids"] if bid["enabled"]]
    return [*bids, *(Click("play", card["code"]) for card in hand(page) if card.get("playable"))][0]


def step(page):
    return clicked(page, onward(page))


def pages_and_frames(page):
    """Every page to the end of the game, each with the tables that lead up to it."""
    yield page, []
    while not page.sitting.game.is_over:
        done = stepped(page, onward(page))
        moves = [each for each in done.effects if isinstance(each, Animate)]
        yield (page := done.state), [frame for each in moves for frame in each.frames]


def graded(store):
    """Do all the work that a page would ask for while it is idle."""
    while store.profile.grader.waiting(store.record):
        store.add(*store.profile.grader.step(store.record, store.record.attempts[-1].time))
    return store.record


def overbid_game():
    """The graded end of a short game, in which the learner has always bid as high as they could."""
    page = seated(hand_sizes=(3, 4, 2))
    while not (game := page.sitting.game).is_over:
        page = clicked(page, "bid", game.now.legal_bids[-1]) if game.now.is_bidding else step(page)
    graded(page.store)
    return page


def pages(page):
    """Every page from this one to the end of the game."""
    return (each for each, _ in pages_and_frames(page))

"""Play a game through its page, as people would."""

from ohhell_tutor._activities.game.game_screens import GamePage
from ohhell_tutor._activities.game.game_table import GameTable
from ohhell_tutor._activities.game.players import read_players
from ohhell_tutor._engine.game import GameSoFar
from ohhell_tutor._engine.rules import Rules
from ohhell_tutor._progress.store.store import Store
from tests.clicking import choose, hand, labels, press


def seated(players=3, seed=1, store=None, kind="game", **options):
    """With no `kind` it is not kept, so a test may go on from one page in several ways."""
    table = read_players(players, "beginner")
    sitting = GameTable.start(GameSoFar.start(Rules(**options), len(table), seed), table)
    return GamePage.start(store or Store(), sitting, kind)


def step(page):
    """Do the first thing on offer that moves the game on."""
    first = labels(page)[0]
    if first == "Next round" or first.startswith("Show "):
        return press(page, first)
    bids = [bid["bid"] for bid in page.scene()["table"]["bids"] if bid["enabled"]]
    return choose(page, [*bids, *(card["code"] for card in hand(page) if card.get("playable"))][0])


def pages(page):
    """Every page from this one to the end of the game."""
    yield page
    while not page.sitting.game.is_over:
        yield (page := step(page))

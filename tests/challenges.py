"""Play a challenge through the dashboard, as a learner would."""

from functools import cache

from ohhell_tutor import Bot
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.record import Record
from ohhell_tutor._scene.scene import Click, click_on
from tests.attempts import forked, store_with
from tests.clicking import blocks, clicked, hand, labels, press

NOON = 1_800_014_400
"""On 15 January 2027, by UTC."""


def opened(link=None, name="", store=None, time=NOON, **address):
    app = Router.start(Setting(store=store or store_with(Record(name))))
    address |= {"page": "challenge"} | ({"challenge": link} if link else {})
    return clicked(app, "app/open", address, time=time)


def moves(app):
    """The bids or cards on offer."""
    bids = [Click("bid", bid["bid"]) for bid in app.scene()["table"]["bids"] if bid["enabled"]]
    return bids or [Click("play", card["code"]) for card in hand(app) if card.get("playable")]


def move(app, pick):
    """The move at this place among those on offer, or that of a bot of this level."""
    if isinstance(pick, int):
        return moves(app)[pick]
    now = app.started["challenge"]._sitting.game.now
    return click_on(Bot(pick).choose(now.view(now.to_move)))


def steps(app, pick=0):
    """Every state from this one to the end."""
    yield app
    while not app.scene().get("is_spent"):
        is_between = "Next deal" in labels(app)
        yield (app := press(app, "Next deal") if is_between else clicked(app, move(app, pick)))


def after_deal(app):
    return next(each for each in steps(app) if each.scene()["outcome"] != "playing")


@cache
def _finished(name, pick):
    return list(steps(opened(name=name), pick))[-1]


def finished(name="Ana", pick=-1):
    """Today's challenge, played out."""
    return forked(_finished(name, pick))


def link_of(app, words="with your play"):
    links = (each for each in blocks(app.scene()) if each["kind"] == "link")
    return next(each["address"]["challenge"] for each in links if words in each["label"])

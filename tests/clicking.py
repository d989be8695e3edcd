"""Drive an activity as a learner would: only through what its scene offers."""

from ohhell_tutor._scene.activity import Stack, performed
from ohhell_tutor._scene.scene import Click


def store_in(activity):
    """The one that an activity reads, if any."""
    while isinstance(activity, Stack):
        activity = activity.under
    return getattr(activity, "store", None)


def stepped(activity, click):
    """The state after a click, with its changes stored, and its effects."""
    return performed(activity, click, store_in(activity))


def clicked(activity, *click, **stamp):
    """The state after a click, which is given whole or as its action and value."""
    whole = click[0] if isinstance(click[0], Click) else Click(*click, **stamp)
    return stepped(activity, whole).state


def effect(kind, activity, click):
    """The effect of this kind that a click has, or None. A label stands for its button."""
    click = click_of(activity, click) if isinstance(click, str) else click
    found = [each for each in stepped(activity, click).effects if isinstance(each, kind)]
    assert len(found) <= 1
    return found[0] if found else None


def buttons(part):
    """Every enabled button anywhere in a scene."""
    if isinstance(part, dict):
        if "action" in part and "label" in part and part.get("enabled", True):
            yield part
        part = list(part.values())
    if isinstance(part, list):
        for item in part:
            yield from buttons(item)


def blocks(scene):
    """Every block of a scene, the move list and those in folds too."""
    waiting = [block for part in ("ask", "blocks", "footer") for block in scene.get(part, ())]
    for block in waiting:
        waiting += block.get("blocks", ())
    return [*([scene["line"]["moves"]] if "line" in scene else []), *waiting]


def labels(activity):
    return [button["label"] for button in buttons(activity.scene())]


def click_of(activity, label):
    for button in buttons(activity.scene()):
        if button["label"] == label:
            return Click(button["action"], button.get("value"))
    raise AssertionError(f"No button {label!r} among {labels(activity)}")


def press(activity, label):
    return clicked(activity, click_of(activity, label))


def choose(activity, choice):
    """Make a bid or play a card."""
    is_bid = isinstance(choice, int)
    return clicked(activity, Click("bid", choice) if is_bid else Click("play", str(choice)))


def hand(activity):
    """The cards at the bottom of the table."""
    table = activity.scene()["table"]
    return table["seats"][table["bottom"]]["hand"]

"""Keep score on the pad as a family would: by the buttons on show."""

from tests.clicking import blocks, buttons
from tests.homework import after

NINE = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy"]


def submitted(app, label, **typed):
    action = next(each["action"] for each in buttons(app.scene()) if each["label"] == label)
    return after(app, (action, typed))


def begun(app, names=NINE, **typed):
    return submitted(app, "Start", names=", ".join(names), **typed)


def tapped(app, *numbers):
    return after(app, *map(str, numbers))


def grid(app, label):
    return next(each for each in blocks(app.scene()) if each.get("label") == label)


def cell_pressed(app, label, row, column):
    """A row is found by its first cell."""
    (cell,) = (each[column] for each in grid(app, label)["rows"] if each[0]["text"] == row)
    return after(app, (cell["action"], cell["value"]))


def asked(app):
    """The words over the keys."""
    words = app.scene()["dock"][0]
    return f"{words['heading']} {words['text']}"


def played(app, rounds):
    """In each round the dealer bids and takes every trick, and one other player bids 1."""
    for number in range(rounds):
        players = len(grid(app, "This round")["rows"])
        app = tapped(app, *(int(seat == number % 2) for seat in range(players - 1)))
        keys = [each["label"] for each in buttons(app.scene()["dock"][1])]
        app = tapped(app, keys[-1], *[0] * (players - 1), keys[-1])
    return app

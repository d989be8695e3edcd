"""The form that describes a whole deal, and the study that it stands for."""

from collections.abc import Mapping
from dataclasses import replace

from ..._engine.cards import Hand, Suit
from ..._engine.position import Position, before_play
from ..._engine.round import tricks_of
from ..._engine.rules import PLAYER_COUNTS, Rules
from ..._engine.rules_text import rules_as_text
from ..._puzzles.formats.deal_fields import BLANK, HANDS, NAMES, deal_of, labels_of, players_of
from ..._puzzles.puzzle import own_title
from ..._scene.blocks import FieldScene, text_field
from ..._scene.clicks import Typed
from ..._scene.table import arranged
from ..._text.words import ORDINALS
from .study import Study

_HOOKS = [
    ("total", "Bids may not add up to the tricks"),
    ("off", "No hook: any bid"),
    ("overbid", "Bids must add up to more"),
]


def written(cards: Hand, trump: Suit | None = None) -> str:
    """A hand as it stands in its field."""
    return " ".join(map(str, arranged(cards, trump)))


def typed_position(now: Position) -> Typed:
    """The fields that describe a position."""
    start, others = before_play(now), replace(now.rules, hook="total")
    tricks = tricks_of(now) if now.plays else ()
    return {
        **{name: written(hand, now.trump) for name, hand in zip(HANDS, start.hands, strict=False)},
        "players": str(now.players),
        "cards": str(len(start.hands[0])),
        "turned": str(now.turned or (now.trump.plural if now.trump else "no trump")),
        "bids": " ".join(map(str, now.bids)),
        "won": " ".join(map(str, start.tricks_won)) if now.is_ending else "",
        "played": "\n".join(" ".join(str(play.card) for play in trick) for trick in tricks),
        "hook": now.rules.hook,
        "rules": "" if others == Rules() else rules_as_text(others),
    }


def typed_study(study: Study) -> Typed:
    """The form, filled in with the position as it was set up."""
    opening = study.opening
    names = "" if opening.names == NAMES[: len(opening.names)] else ", ".join(opening.names)
    words = {"names": names, "title": own_title(opening), "note": opening.note}
    return {**BLANK, **typed_position(study.given[-1]), **words}


def filled(typed: Typed, values: Mapping[str, object]) -> Typed:
    """Take what the page sent. A random deal shrinks to what the deck allows."""
    sent = {name: text for name, text in values.items() if name in BLANK and isinstance(text, str)}
    now = {**typed, **sent}
    sizes = [str(cards) for cards in _sizes(now)]
    return {**now, "cards": now["cards"] if now["cards"] in sizes else sizes[-1]}


def study_of(typed: Typed) -> Study:
    """Analyse what the form describes. A mistake is an error that names its field."""
    return Study.of_deal(deal_of(typed))


def field_of(
    typed: Typed, errors: Mapping[str, str], name: str, label: str, tip: str = ""
) -> FieldScene:
    """A line of text as it was typed, with its error."""
    return text_field(name, label, typed[name], errors.get(name, ""), tip)


def form_fields(typed: Typed, errors: Mapping[str, str]) -> list[FieldScene]:
    """Every field. Those that few deals need start folded away."""

    def text(name: str, label: str, tip: str = "") -> FieldScene:
        return field_of(typed, errors, name, label, tip)

    def select(name: str, label: str, options: list[tuple[str, str]]) -> FieldScene:
        return {**text(name, label), "type": "select", "options": options}

    names = labels_of(typed)
    turns = ["bids and leads first", *ORDINALS[1 : len(names) - 1], "deals"]
    hands = [text(HANDS[seat], f"{name} ({turns[seat]})") for seat, name in enumerate(names)]
    hands[0]["help"] = "Typed any way: AS 10H, or ace of spades, ten of hearts."
    for hand in hands:
        hand["group"] = "The hands"
    more: list[FieldScene] = [
        text("won", "Tricks already won", "Like 2 0 1. The hands are then the cards left."),
        select("hook", "The dealer's bid (the hook)", _HOOKS),
        {
            **text(
                "played",
                "Cards played so far",
                "For a review, give them all. One hand is then enough.",
            ),
            "type": "lines",
        },
        text("rules", "Other rules", "Like american, or made=10, per_trick_off=-1."),
        text("names", "Names", "In the order of the hands, with commas."),
        text("title", "Title"),
        {**text("note", "Note"), "type": "lines"},
    ]
    for field in more:
        field["group"] = "An ending, cards played, rules and names"
    more[0]["folded"] = all(field["value"] == BLANK[field["name"]] for field in more)
    return [
        select("players", "Players", [(str(count),) * 2 for count in PLAYER_COUNTS]),
        select("cards", "Cards each in a random deal", [(str(n),) * 2 for n in _sizes(typed)]),
        *hands,
        text("turned", "Trump or turned card", 'Like hearts, 7S or "no trump".'),
        text("bids", "Bids so far", "Like 1 0 2. Or leave it blank, and bid at the table."),
        *more,
    ]


def _sizes(typed: Typed) -> range:
    return range(1, 52 // players_of(typed) + 1)

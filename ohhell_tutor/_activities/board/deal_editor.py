"""Set up a deal: type it in the form, or click its cards from a deck."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ..._engine.cards import Card, Hand, Suit
from ..._engine.deal_checks import distinct_hands, hand_part, told_trump, turned_or_trump
from ..._engine.errors import OhHellError, reading
from ..._engine.game import deal
from ..._engine.position import Position, before_play
from ..._engine.round import tricks_of
from ..._engine.rules import PLAYER_COUNTS, Rules, check_players
from ..._engine.rules_text import rules_as_text, rules_from_text
from ..._puzzles.formats.deals import NAMES, Deal, DealSpec, deal_of
from ..._puzzles.puzzle import own_title
from ..._scene.activity import CLOSE, Close, Next, Show, Step
from ..._scene.blocks import Button, CardRow, CardScene
from ..._scene.clicks import Click
from ..._scene.form import Field, Form, Typed
from ..._scene.scene import Scene
from ..._scene.table import arranged, deck_rows
from ..._text.names import one_line
from ..._text.words import ORDINALS
from .study import Study

_TITLE = "Set up a deal"
_TRUMPS = (*(suit.plural for suit in Suit), "no trump")
_HANDS = tuple(map(hand_part, range(PLAYER_COUNTS[-1])))
_NO_DEAL = dict.fromkeys((*_HANDS, "turned", "bids", "won", "played", "title", "note"), "")
_HOOKS = {
    "total": "Bids may not add up to the tricks",
    "off": "No hook: any bid",
    "overbid": "Bids must add up to more",
}
_SELDOM_NEEDED = (
    Field("won", "Tricks already won", help="Like 2 0 1. The hands are then the cards left."),
    Field("hook", "The dealer's bid (the hook)", "total", options=_HOOKS),
    Field(
        "played",
        "Cards played so far",
        type="lines",
        help="For a review, give them all. One hand is then enough.",
    ),
    Field("rules", "Other rules", help="Like american, or made=10, per_trick_off=-1."),
    Field("names", "Names", help="In the order of the hands, with commas."),
    Field("title", "Title"),
    Field("note", "Note", type="lines"),
)


@dataclass(frozen=True, slots=True)
class DealEditor:
    """The form."""

    form: Form

    @classmethod
    def of(cls, study: Study) -> DealEditor:
        """Filled in with the position as it was set up."""
        opening = study.opening
        names = "" if opening.names == NAMES[: len(opening.names)] else ", ".join(opening.names)
        words = {"names": names, "title": own_title(opening), "note": opening.note}
        return cls(
            Form("The deal", _fields, {**_NO_DEAL, **_typed_position(study.given[-1]), **words})
        )

    def after(self, click: Click) -> Next[DealEditor]:
        """Keep whatever was typed, and then do what the button says."""
        if click.action not in ("analyse", "change", "deck", "random", "clear"):
            return self
        form = self.form.filled(click)
        if form["cards"] not in (sizes := list(_sizes(form.typed))):
            form = form.holding(cards=sizes[-1])
        try:
            match click.action:
                case "analyse":
                    return Step(self, Close(Click("open", _deal(form.typed))))
                case "deck":
                    return Step(DealEditor(form), Show(DealDeck.start(form.typed)))
                case "clear":
                    form = form.holding(**_NO_DEAL)
                case "random":
                    players, cards = _players(form.typed), int(form["cards"])
                    dealt = deal(_rules(form.typed), players, cards, click.seed, 1)
                    form = form.holding(**_NO_DEAL).holding(**_typed_position(dealt))
        except OhHellError as error:
            form = form.refusing(error)
        return DealEditor(form)

    def scene(self) -> Scene:
        """The form, with any mistake beside its field."""
        form = self.form.block(
            {"label": "Analyse", "action": "analyse", "primary": True},
            {"label": "Click cards from a deck", "action": "deck"},
            {"label": "Random deal", "action": "random"},
            {"label": "Clear", "action": "clear"},
            {"label": "Cancel", "action": CLOSE},
            on_change="change",
        )
        goal = "Give every hand, clockwise from the dealer's left."
        return {"title": _TITLE, "outcome": "playing", "goal": goal, "ask": [form]}


@dataclass(frozen=True, slots=True)
class DealDeck:
    """A deck, whose cards go into one hand at a time, or become the turned card."""

    typed: Typed
    part: str = _HANDS[0]

    @classmethod
    def start(cls, typed: Typed) -> DealDeck:
        """Insist that the cards typed so far can be read, since a click rewrites their field."""
        picking = cls(typed)
        picking._held()
        return picking

    def after(self, click: Click) -> Next[DealDeck]:
        """Move a card into the field or out of it, or send the fields back to the form."""
        match click.action:
            case "change" | "analyse":
                return Step(self, Close(Click(click.action, dict(self.typed))))
            case "part" if click.value in tuple(self._labels()):
                return replace(self, part=click.value)
            case "trump" if click.value in _TRUMPS:
                return self._with({"turned": click.value})
            case "empty":
                return self._with(_NO_DEAL)
            case "pick":
                return self._pick(Card(click.value))
        return self

    def scene(self) -> Scene:
        """The deck, and under it the hands so far."""
        held, labels = self._held(), self._labels()
        tabs: list[Button] = [
            {"label": label, "action": "part", "value": part, "pressed": part == self.part}
            for part, label in labels.items()
        ]
        deck = deck_rows(lambda card: self._face(card, held))
        hands: list[CardRow] = [
            {
                "label": f"{label} ({len(held[part])})",
                "cards": [{"code": card.code} for card in arranged(held[part], None)],
            }
            for part, label in labels.items()
            if part != "turned"
        ]
        trumps: list[Button] = [
            {"label": word.capitalize(), "action": "trump", "value": word, "pressed": on}
            for word in _TRUMPS
            for on in [word == self._trump()]
        ]
        return {
            "title": _TITLE,
            "outcome": "playing",
            "goal": "Choose a player, and click their cards. A second click puts one back.",
            "ask": [
                {"kind": "choices", "label": "Give cards to", "buttons": tabs},
                {"kind": "cards", "label": "The deck", "rows": deck, "action": "pick"},
                {"kind": "choices", "label": "Trump", "buttons": trumps},
                {"kind": "cards", "label": "The hands", "rows": hands},
            ],
            "buttons": [
                {"label": "Analyse", "action": "analyse", "primary": True},
                {"label": "Put every card back", "action": "empty", "enabled": any(held.values())},
                {"label": "Back to the form", "action": "change"},
            ],
        }

    def _labels(self) -> dict[str, str]:
        return dict(zip(_HANDS, _labels(self.typed), strict=False), turned="Turned card")

    def _held(self) -> dict[str, tuple[Card, ...]]:
        typed = self.typed
        hands = distinct_hands(typed[part] for part in _HANDS[: _players(typed)])
        turned = turned_or_trump(typed["turned"])[0] if typed["turned"].strip() else None
        return dict(zip(_HANDS, hands, strict=False), turned=(turned,) if turned else ())

    def _trump(self) -> str:
        if not (text := self.typed["turned"].strip()):
            return ""
        suit = turned_or_trump(text)[1]
        return suit.plural if suit else _TRUMPS[-1]

    def _pick(self, card: Card) -> DealDeck:
        held = self._held()
        if not self._face(card, held)["playable"]:
            return self
        others = tuple(other for other in held[self.part] if other != card)
        if card not in held[self.part]:
            others = (card,) if self.part == "turned" else (*others, card)
        return self._with({self.part: _written(others)})

    def _with(self, changes: Typed) -> DealDeck:
        return replace(self, typed={**self.typed, **changes})

    def _face(self, card: Card, held: Mapping[str, tuple[Card, ...]]) -> CardScene:
        if card in held[self.part]:
            return {"code": card.code, "playable": True, "mark": "good"}
        for part, cards in held.items():
            if card in cards:
                where = "the turned card" if part == "turned" else f"with {self._labels()[part]}"
                return {"code": card.code, "playable": False, "why_not": f"The {card} is {where}."}
        return {"code": card.code, "playable": True}


def _fields(typed: Typed) -> Iterator[Field]:
    counts, names = list(map(str, PLAYER_COUNTS)), _labels(typed)
    yield Field("players", "Players", options=dict(zip(counts, counts, strict=True)))
    yield Field("cards", "Cards each in a random deal", options=_sizes(typed))
    turns = ["bids and leads first", *ORDINALS[1 : len(names) - 1], "deals"]
    tip = "Typed any way: AS 10H, or ace of spades, ten of hearts."
    for seat, name in enumerate(names):
        label = f"{name} ({turns[seat]})"
        yield Field(hand_part(seat), label, help="" if seat else tip, group="The hands")
    yield Field("turned", "Trump or turned card", help='Like hearts, 7S or "no trump".')
    yield Field("bids", "Bids so far", help="Like 1 0 2. Or leave it blank, and bid at the table.")
    is_unused = all(typed[each.name] == each.start for each in _SELDOM_NEEDED)
    for each in _SELDOM_NEEDED:
        yield replace(each, group="An ending, cards played, rules and names", folded=is_unused)


def _deal(typed: Typed) -> Deal:
    """What the form describes. A mistake is an error that names its field."""
    rules, played = _rules(typed), [line for line in typed["played"].splitlines() if line.strip()]
    hands = [typed[part].strip() for part in _HANDS[: _players(typed)]]
    spec = DealSpec(
        [hand or None for hand in hands] if played else hands,
        rules,
        *told_trump(rules, typed["turned"]),
        bids=typed["bids"],
        won=typed["won"].strip() or None,
        played=played,
        names=_names(typed),
    )
    return deal_of(spec)._replace(title=typed["title"], note=typed["note"])


def _rules(typed: Typed) -> Rules:
    with reading("rules"):
        rules = rules_from_text(typed["rules"])
    with reading("hook"):
        return rules if typed["hook"] == "total" else replace(rules, hook=typed["hook"])


def _players(typed: Typed) -> int:
    return check_players(typed["players"])


def _sizes(typed: Typed) -> dict[str, str]:
    return {str(n): str(n) for n in range(1, Rules().most_cards(_players(typed)) + 1)}


def _names(typed: Typed) -> tuple[str, ...]:
    names = typed["names"].split("," if "," in typed["names"] else None)
    return tuple(map(one_line, names)) or NAMES[: _players(typed)]


def _labels(typed: Typed) -> tuple[str, ...]:
    """What to call each seat while the names may still be wrong."""
    names, players = _names(typed), _players(typed)
    return names if len(set(names) - {""}) == len(names) == players else NAMES[:players]


def _written(cards: Hand, trump: Suit | None = None) -> str:
    """A hand as it stands in its field."""
    return " ".join(map(str, arranged(cards, trump)))


def _typed_position(now: Position) -> Typed:
    """The fields that describe a position."""
    start, others = before_play(now), replace(now.rules, hook="total")
    tricks = tricks_of(now) if now.plays else ()
    return {
        **{
            name: _written(hand, now.trump) for name, hand in zip(_HANDS, start.hands, strict=False)
        },
        "players": str(now.players),
        "cards": str(len(start.hands[0])),
        "turned": str(now.turned or (now.trump.plural if now.trump else "no trump")),
        "bids": " ".join(map(str, now.bids)),
        "won": " ".join(map(str, start.tricks_won)) if now.is_ending else "",
        "played": "\n".join(" ".join(str(play.card) for play in trick) for trick in tricks),
        "hook": now.rules.hook,
        "rules": "" if others == Rules() else rules_as_text(others),
    }

"""Set up a deal: type it in the form, click its cards from a deck, or paste or upload it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..._engine.deal_checks import hand_part, told_trump
from ..._engine.errors import OhHellError, reading
from ..._engine.game import deal
from ..._engine.notation import parse_number
from ..._engine.position import Position, before_play
from ..._engine.rules import PLAYER_COUNTS, Rules, check_players, rules_as_text, rules_from_text
from ..._puzzles.formats.deals import Deal, DealSpec, deal_of
from ..._puzzles.puzzle import own_title
from ..._puzzles.reader import Found, read
from ..._scene.activity import CLOSE, Close, Next, Show, Step
from ..._scene.blocks import Button, upload
from ..._scene.form import Field, Form, Typed
from ..._scene.scene import Click, Scene, uploaded_files
from ..._scene.table import arranged
from ..._text.words import NAMES, ORDINALS, one_line
from ..card_picker import CardPicker, written
from ..game.rule_fields import rule_fields, rule_values, with_choice
from ..game.saved import HouseRules
from .study import Study

_TITLE = "Set up a deal"
_HANDS = tuple(map(hand_part, range(PLAYER_COUNTS[-1])))
_NO_DEAL = dict.fromkeys((*_HANDS, "turned", "bids", "won", "played", "title", "note"), "")
_CLASSIC = {"hook": "total", "lowest_rank": "2", "must_trump": "False", "trump_lead": "free"}
"""The rules that have a field of their own. One that is changed there outranks "Other rules"."""
_SELDOM_NEEDED = (
    Field("won", "Tricks already won", help="Like 2 0 1. The hands are then the cards left."),
    *rule_fields(_CLASSIC, _CLASSIC),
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
NEW_ROUND = "new"
MAX_UPLOAD = 7_000_000
_MOST_LISTED = 200
_OPEN = "Open a deal"
_EXAMPLE = "KH 2H KD\n5H 4D 8C\n10H 7D AC\ntrump: spades"
_ROUND = "Me: KH 2H KD\nturned: 7S\nbids: 1 1 0\nplayed: KH 5H 10H, KD 4D 7D, 2H 8C AC"
_ANYTHING = Field(
    "text",
    "Hands, a round, a file or a link",
    type="lines",
    placeholder=_EXAMPLE,
    help="Put each hand on a line of its own, clockwise from the dealer's left.",
)
_A_ROUND = Field(
    "text",
    "Your round",
    type="lines",
    placeholder=_ROUND,
    help="Give your cards, the turned card, the bids from the dealer's left, and every card "
    "in the order played. Begin those lines Me:, turned:, bids: and played:.",
)


@dataclass(frozen=True, slots=True)
class DealEditor:
    form: Form

    @classmethod
    def of(cls, study: Study) -> DealEditor:
        """Filled in with the position as it was set up."""
        opening = study.opening
        names = "" if opening.names == NAMES[: len(opening.names)] else ", ".join(opening.names)
        words = {"names": names, "title": own_title(opening), "note": opening.note}
        typed = {**_NO_DEAL, **_typed_position(study.given[-1]), **words}
        return cls(Form("The deal", _fields, typed))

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
                    tabs = dict(
                        zip(_HANDS, _labels(form.typed), strict=False), turned="Turned card"
                    )
                    rules = _rules(form.typed)
                    picker = CardPicker(form.typed, tabs, _HANDS[0], _round_the_deck, rules=rules)
                    return Step(DealEditor(form), Show(picker))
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
        return {"title": _TITLE, "goal": goal, "ask": [form]}


def _round_the_deck(typed: Typed, part: str) -> Scene:
    return {
        "title": _TITLE,
        "goal": "Choose a player, and click their cards. A second click puts one back.",
        "buttons": [
            {"label": "Analyse", "action": "form", "value": "analyse", "primary": True},
            {"label": "Put every card back", "action": "empty", "value": list(_NO_DEAL)},
            {"label": "Back to the form", "action": "form", "value": "change"},
        ],
    }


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
    for name, usual in _CLASSIC.items():
        if typed[name] != usual:
            with reading(name):
                rules = with_choice(rules, name, typed[name])
    return rules


def _players(typed: Typed) -> int:
    return check_players(typed["players"])


def _sizes(typed: Typed) -> dict[str, str]:
    rules = Rules()
    with suppress(OhHellError):
        rules = _rules(typed)
    return {str(n): str(n) for n in range(1, rules.most_cards(_players(typed)) + 1)}


def _names(typed: Typed) -> tuple[str, ...]:
    names = typed["names"].split("," if "," in typed["names"] else None)
    return tuple(map(one_line, names)) or NAMES[: _players(typed)]


def _labels(typed: Typed) -> tuple[str, ...]:
    """What to call each seat while the names may still be wrong."""
    names, players = _names(typed), _players(typed)
    return names if len(set(names) - {""}) == len(names) == players else NAMES[:players]


def _typed_position(now: Position) -> Typed:
    """The fields that describe a position."""
    start, values = before_play(now), rule_values(now.rules)
    others = replace(now.rules, **{name: getattr(Rules(), name) for name in _CLASSIC})
    hands = (written(arranged(hand, now.trump)) for hand in start.hands)
    return {
        **dict(zip(_HANDS, hands, strict=False)),
        "players": str(now.players),
        "cards": str(len(start.hands[0])),
        "turned": str(now.turned or (now.trump.plural if now.trump else "no trump")),
        "bids": " ".join(map(str, now.bids)),
        "won": " ".join(map(str, start.tricks_won)) if now.is_ending else "",
        "played": written([play.card for play in now.plays], now.players),
        **{name: values[name] for name in _CLASSIC},
        "rules": "" if others == Rules() else rules_as_text(others),
    }


@dataclass(frozen=True, slots=True)
class PasteBox:
    """A box for text, and a way to choose a file."""

    form: Form
    for_review: bool
    """Whether it asks for a finished round. It takes anything, either way."""

    @classmethod
    def start(cls, kept: Sequence[HouseRules] = (), *, for_review: bool = False) -> PasteBox:
        """A round from home is taken to be under the house rules that were last played."""
        named = {rules_as_text(_of_a_round(each.rules)): each.name for each in reversed(kept)}
        options = dict(reversed(named.items())) | {"": "the classic rules"}
        rules = Field("rules", "Played by", next(iter(options)) * for_review, options=options)
        box = _A_ROUND if for_review else _ANYTHING
        return cls(Form(_OPEN, (box, rules) if kept else (box,)), for_review)

    def after(self, click: Click) -> Next[PasteBox | PuzzleChooser]:
        """Open the text or the file. After a mistake the text stays in its box."""
        if click.action not in ("paste", "upload"):
            return self
        form = self.form.filled(click) if click.action == "paste" else self.form
        try:
            if click.action == "paste":
                found = read(form["text"], rules=form["rules"])
            else:
                name, data = uploaded_files(click, MAX_UPLOAD)[0]
                found = read(data, name, form["rules"])
        except OhHellError as error:
            return replace(self, form=form.refusing(OhHellError(str(error))))
        if found[1:]:
            return PuzzleChooser.among(found)
        return Step(self, Close(Click("open", found[0])))

    def scene(self) -> Scene:
        """The box, with any mistake beside it."""
        file = upload("Or choose a file", "upload", ".toml,.txt,.pbn", MAX_UPLOAD)
        return {
            "title": "Review a round" if self.for_review else _OPEN,
            "ask": [self.form.block(*_buttons("paste")), file],
            "address": {"round": NEW_ROUND} if self.for_review else {},
        }


@dataclass(frozen=True, slots=True)
class PuzzleChooser:
    """The puzzles of a file that holds several."""

    found: Found
    form: Form

    @classmethod
    def among(cls, found: Found) -> PuzzleChooser:
        """A list of the titles or, for a long file, a place for a number."""
        listed = enumerate(found if len(found) <= _MOST_LISTED else (), start=1)
        options = {str(number): f"{number}. {each.title[:80]}" for number, each in listed}
        return cls(found, Form(_OPEN, (Field("number", "Puzzle", "1", options=options or None),)))

    def after(self, click: Click) -> Next[PuzzleChooser]:
        """Open one of them."""
        if click.action != "choose":
            return self
        form = self.form.filled(click)
        with suppress(OhHellError):
            if 1 <= (number := parse_number(form["number"], "a number")) <= len(self.found):
                return Step(self, Close(Click("open", self.found[number - 1])))
        error = OhHellError(f"Give a number from 1 to {len(self.found)}.")
        return replace(self, form=form.refusing(error))

    def scene(self) -> Scene:
        goal = f"This file holds {len(self.found):,} puzzles. Choose one by its number."
        form = self.form.block(*_buttons("choose"))
        return {"title": _OPEN, "goal": goal, "ask": [form]}


def _buttons(action: str) -> list[Button]:
    return [
        {"label": "Open", "action": action, "primary": True},
        {"label": "Cancel", "action": CLOSE},
    ]


def _of_a_round(rules: Rules) -> Rules:
    """Without what only a whole game needs. A typed round says what was trump."""
    names = ("scoring", "zero_bonus", "hook", "hook_from", "bidding", "forehead")
    of_play = ("must_trump", "trump_lead", "lowest_rank")
    trump = "dealer_card" if rules.trump == "dealer_card" else "turned"
    return Rules(trump=trump, **{name: getattr(rules, name) for name in names + of_play})

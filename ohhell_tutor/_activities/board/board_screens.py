"""The analysis board: a study, and the screens that lead to one or from it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..._engine.cards import Choice
from ..._engine.errors import OhHellError, SearchLimitError
from ..._engine.position import Position, mover, round_text
from ..._progress.rounds import home_entry
from ..._progress.store.store import Store
from ..._puzzles import library
from ..._puzzles.formats.deals import Deal
from ..._puzzles.formats.puzzle_files import dump_puzzles
from ..._puzzles.formats.puzzle_links import fitted_link, from_link, to_link
from ..._puzzles.formats.typed_deals import read_typed
from ..._puzzles.puzzle import Puzzle, aim_of, bare, make_puzzle, names_around, own_title
from ..._puzzles.reader import Found, PuzzleLike, as_puzzles, is_text, read
from ..._puzzles.soundness import can_be_failed
from ..._scene.activity import CLOSE, Close, Download, Next, Show, Stack, Step, Write, passed
from ..._scene.blocks import Block, Button, go_button, quiet_note, side_roads
from ..._scene.form import Field, Form, Typed
from ..._scene.scene import Click, Scene, Signal, Status, extended
from ..._solver.searches import search_budget
from ..._text.words import NAMES, ORDINALS, does, one_line, tidy_note
from ..game.saved import house_rules
from ..puzzle.table import DecisionTable, Frame
from ..review import RoundReview
from .deal_editor import NEW_ROUND, DealEditor, PasteBox, PuzzleChooser
from .proofs import prove_choices, share
from .study import Study
from .study_scene import spoken, study_scene

EXAMPLE = Position.from_hands(["KH 2H KD", "5H 4D 8C", "TH 7D AC"], trump="S", bids=[1, 1, 0])


@dataclass(frozen=True, slots=True)
class Board:
    """Begin with `Board.start`. A screen answers "open" with a deal or a puzzle."""

    study: Study
    store: Store | None
    """Given to a page of the dashboard, which has an address and the house rules."""
    address: Mapping[str, str] = field(default_factory=dict)
    saved: ShareForm | None = None
    """The form that was last closed, whose goal holds for its position."""

    @classmethod
    def start(
        cls, wanted: PuzzleLike | None = None, *, store: Store | None = None
    ) -> Board | Stack:
        """Open a position, a puzzle, a link, a library id, a file or typed hands, or an example."""
        found: Found
        if wanted is None or isinstance(wanted, Position):
            now = wanted or EXAMPLE
            return cls(Study.of(Deal(now, NAMES[: now.players])), store)
        found = read(wanted) if isinstance(wanted, str) and is_text(wanted) else as_puzzles(wanted)
        if not found:
            raise OhHellError("There is no position to show. Give one, or none for an example.")
        step = _opened(found[0], store)
        shown = [each.screen for each in step.effects if isinstance(each, Show)]
        screens = [PuzzleChooser.among(found)] if found[1:] else shown
        return Stack(step.state, screens[0]) if screens else step.state

    def after(self, click: Click) -> Next[Board]:
        study = self.study
        match click.action, click.value:
            case Signal.OPEN, dict(given):
                return self._at(given)
            case "open", Deal(now, names, seat=int(seat)) as found if self.store and now.is_over:
                keeping = Write([home_entry(now, seat, names, click.time)])
                return _opened(found, self.store).then(lambda board: Step(board, keeping))
            case "open", Puzzle() | Deal() as found:
                return _opened(found, self.store)
            case "saved", ShareForm() as form:
                titled = form.titled()
                address = self.address if titled.opening == study.opening else _address(titled)
                return Board(titled, self.store, address, form)
            case "edit", _:
                return Step(self, Show(DealEditor.of(study)))
            case "review", _ if study.line[-1].is_over:
                return Step(self, _review(study))
            case "import", _:
                return Step(self, self._paste_box(for_review=False))
            case "save", _ if not study.now.is_over:
                return Step(self, Show(ShareForm.start(study, self._typed(), bool(self.store))))
            case "try", _ if not study.now.is_over:
                return Step(self, Show(PuzzleTrial.start(posed(study, self._typed()), "the board")))
        return passed(self, "study", click)

    def scene(self) -> Scene:
        """The study, at the address of the deal as it was set up."""
        scene, live = study_scene(self.study), not self.study.now.is_over
        tools: list[Button] = [
            {"label": "Change the deal", "action": "edit"},
            {"label": "Paste or upload", "action": "import"},
            {"label": "Save or share", "action": "save", "enabled": live},
            {"label": "Solve it as a puzzle", "action": "try", "enabled": live},
        ]
        if self.store and live:
            link = fitted_link(posed(self.study, self._typed()))
            tools.append(go_button("Add to an assignment", page="teacher", add=link))
            scene["puzzle"] = {"deal": link}
        buttons: list[Button] = []
        if self.study.best_play:
            buttons.append(Button(label="Follow best play from here", action="best", primary=True))
        if self.study.line[-1].is_over:
            buttons.append({"label": "Review this round", "action": "review", "primary": not live})
        if self.study.moved:
            buttons.append({"label": "Reset", "action": "reset"})
        scene = extended(scene, buttons=buttons, blocks=side_roads("This deal", tools))
        return {**scene, "address": dict(self.address)}

    def _paste_box(self, *, for_review: bool) -> Show:
        kept = house_rules(self.store) if self.store else ()
        return Show(PasteBox.start(kept, for_review=for_review))

    def _typed(self) -> Typed:
        """The title, note and goal for the position on the table."""
        if self.saved and self.saved.study.now == self.study.now:
            return self.saved.form.typed
        return first_typed(self.study)

    def _at(self, address: Mapping[str, str]) -> Next[Board]:
        if address.get("round") == NEW_ROUND:
            return Step(replace(self, address={}), self._paste_box(for_review=True))
        if "round" in address:
            return _opened(read(address["round"], "The link")[0], self.store)
        if "deal" in address:
            key, puzzle = "deal", from_link(address["deal"])
        elif "puzzle" in address:
            key, puzzle = "puzzle", library.find(address["puzzle"])
        else:
            return self
        return Board(Study.start(puzzle), self.store, {key: address[key]})


def _opened(found: Puzzle | Deal, store: Store | None) -> Step[Board]:
    """A finished round opens on its review."""
    study = Study.of(found) if isinstance(found, Deal) else Study.start(found)
    board = Board(study, store, _address(study))
    if isinstance(found, Deal) and found.position.is_over:
        return Step(board, _review(study, found.assumptions()))
    return Step(board)


def _review(study: Study, opening: str = "") -> Show:
    done, names = study.line[-1], study.opening.names
    return Show(RoundReview.start(done, study.own_seat, names, opening))


def _address(study: Study) -> dict[str, str]:
    if (done := study.given[-1]).is_over:
        seat = f"\nseat: {ORDINALS[study.own_seat]}" * bool(study.own_seat)
        text = round_text(done, study.opening.names) + seat
        with suppress(OhHellError):
            if read_typed(text, "")[0][:2] == (done, study.opening.names):
                return {"round": text}
        return {"round": round_text(done) + seat}  # Names such as "Bids" would not be read back.
    try:
        from_link(link := fitted_link(study.opening))
    except OhHellError:  # A "You" who is not next has no address.
        return {}
    return {"deal": link}


def posed(study: Study, typed: Typed) -> Puzzle:
    """The position on the table as a puzzle for whoever moves next."""
    opening, now = study.opening, study.now
    names = names_around(opening.names, mover(now), NAMES)
    target = int(typed["target"]) if typed["target"] in _rivals(study) else None
    puzzle = make_puzzle(now, title=typed["title"], note=typed["note"], names=names, target=target)
    if (now, target) != (opening.position, opening.target):
        return puzzle
    return replace(puzzle, id=opening.id, themes=opening.themes, rating=opening.rating)


def first_typed(study: Study) -> Typed:
    """The title, note and target that the position came with."""
    opening = study.opening
    kept = opening.target is not None and study.aim_at(study.now).seat == opening.learner
    target = str(opening.target) if kept and str(opening.target) in _rivals(study) else ""
    return {"title": own_title(opening), "note": opening.note, "target": target}


@dataclass(frozen=True, slots=True)
class ShareForm:
    """Begin with `ShareForm.start`."""

    study: Study
    form: Form
    served: bool
    """Whether this is the dashboard, so that a link can be a whole address."""
    quality: Status
    wants_link: bool = False
    """Once a link has been asked for, it follows every change to the form."""

    @classmethod
    def start(cls, study: Study, typed: Typed, served: bool) -> ShareForm:
        """Offer the position on the table."""
        fields = (
            Field("title", "Title", help="Left blank, it states the goal."),
            Field("target", "Goal", options={"": "Make their own bid", **_rivals(study)}),
            Field("note", "Note", type="lines", help="Shown with the puzzle."),
        )
        quality = _quality(study, posed(study, typed))
        return cls(study, Form("The puzzle", fields, typed), served, quality)

    def after(self, click: Click) -> Next[ShareForm]:
        """Keep whatever was typed, and then do what the button says."""
        if click.action not in ("file", "link", "solve", "change", "back"):
            return self
        form = self.form.filled(click) if click.value else self.form
        saving, puzzle = replace(self, form=form), posed(self.study, form.typed)
        if form["target"] != self.form["target"]:
            saving = replace(saving, quality=_quality(self.study, puzzle))
        match click.action:
            case "solve":
                return Step(saving, Show(PuzzleTrial.start(puzzle, "saving")))
            case "back":
                return Step(saving, Close(Click("saved", saving)))
            case "file":
                name = "-".join(re.findall(r"[^\W_]+", puzzle.title.lower()))[:60] or "puzzle"
                file = Download(f"{name}.toml", dump_puzzles([puzzle]), "application/toml")
                return Step(saving, file)
        return replace(saving, wants_link=self.wants_link or click.action == "link")

    def titled(self) -> Study:
        """The study, under the title and note that were typed."""
        opening, typed = self.study.opening, self.form
        title, note = one_line(typed["title"]) or bare(opening).title, tidy_note(typed["note"])
        return replace(self.study, opening=replace(opening, title=title, note=note))

    def scene(self) -> Scene:
        """How good a puzzle it is, the form, and the links once they are asked for."""
        study, form = self.study, self.form
        try:
            links = self._links()
        except OhHellError as error:
            error.part = max("note", "title", key=lambda part: len(form[part]))
            links, form = [], form.refusing(error)
        make: list[Button] = [{"label": "Make a link", "action": "link", "primary": True}]
        block = form.block(
            *([] if self.wants_link else make),
            {"label": "Download the file", "action": "file"},
            {"label": "Solve it as a puzzle", "action": "solve"},
            {"label": "Back to the board", "action": "back"},
            on_change="change",
            enter="link",
        )
        learner = study.opening.names[mover(study.now)]
        return {
            "title": "Save as a puzzle",
            "goal": f"The puzzle starts from the position on the board. {does(learner, 'move')} "
            "next, so the learner takes that seat.",
            "status": self.quality,
            "blocks": [*links, block],
        }

    def _links(self) -> list[Block]:
        if not self.wants_link:
            return []
        link = to_link(posed(self.study, self.form.typed))
        if not self.served:
            return [{"kind": "link", "label": "Paste this into any analysis board", "url": link}]
        links: list[Block] = [
            {"kind": "link", "label": label, "address": {"page": page, "deal": link}}
            for page, label in (("puzzles", "Link to solve it"), ("board", "Link to analyse it"))
        ]
        text = (
            "A link holds the whole puzzle. Anyone who cannot reach this address can paste the "
            "link into their own analysis board."
        )
        return [*links, quiet_note(text)]


@dataclass(frozen=True, slots=True)
class PuzzleTrial:
    """The position as a puzzle, on the board's own budget. It counts towards no rating."""

    table: DecisionTable
    came_from: str

    @classmethod
    def start(cls, puzzle: Puzzle, came_from: str) -> PuzzleTrial:
        with search_budget(3 * share()):
            return cls(DecisionTable.at(puzzle), came_from)

    def after(self, click: Click) -> Next[PuzzleTrial]:
        try:
            with search_budget(3 * share()):
                return passed(self, "table", click)
        except SearchLimitError:
            raise OhHellError(
                "This is too big to prove in the time, so the answer is unknown. "
                "Go back to the board, where you can play on without a proof."
            ) from None

    def scene(self) -> Scene:
        """The puzzle's scene, with the way back."""
        back: Button = {"label": f"Back to {self.came_from}", "action": CLOSE}
        return self.table.scene(Frame(buttons=[back]))


def too_easy(puzzle: Puzzle, known: Mapping[Choice, bool | None]) -> Status | None:
    """A warning, if it is proved that the learner cannot fail, or that any first move will do."""
    now, aim = puzzle.position, aim_of(puzzle)
    if not all(prove_choices(now, aim, known).values()):
        return None
    with suppress(SearchLimitError), search_budget(share()):
        if not can_be_failed(puzzle):
            text = "The learner cannot go wrong, whatever they play."
            return {"tone": "bad", "headline": "This puzzle is trivial.", "text": text}
    noun = "bid" if now.is_bidding else "card"
    text = f"Every legal {noun} works here, so consider starting at a later move."
    return {"tone": "hint", "headline": "The first move is trivial.", "text": text}


def easy_ones(puzzles: Mapping[int, Puzzle]) -> list[str]:
    """Name each of these puzzles, by its number, that is proved too easy in one click's time."""
    with search_budget(3 * share()):
        found = {
            number: too_easy(puzzle, {}) for number, puzzle in puzzles.items() if not puzzle.view
        }
    return [f"Puzzle {number}: {each['text']}" for number, each in found.items() if each]


def _rivals(study: Study) -> dict[str, str]:
    """Each bid that the mover could be asked to break."""
    names, now = study.opening.names, study.now
    return {
        str(seat): f"Break the bid of {bid} by {names[seat]}"
        for seat, bid in enumerate(now.bids)
        if seat != now.to_move
    }


def _quality(study: Study, puzzle: Puzzle) -> Status:
    """Say whether a puzzle can be solved, and whether it can be failed."""
    now, aim = puzzle.position, aim_of(puzzle)
    known = study.proofs.choices if aim == study.aim_at(now) else {}
    answers = prove_choices(now, aim, known)
    good, bad = ([each for each in answers if answers[each] is found] for found in (True, False))
    noun = "bid" if now.is_bidding else "card"
    if good and bad:
        text = f"Right: {spoken(good, study, 'or')}. Wrong: {spoken(bad, study)}."
        if len(good) + len(bad) < len(answers):
            text += " The rest are too big to prove in the time."
        return {"tone": "good", "headline": "This makes a puzzle.", "text": text}
    if len(bad) == len(answers):
        text = f"Against best play every {noun} fails. Go back a move, or change the deal or goal."
        return {"tone": "bad", "headline": "This puzzle cannot be solved.", "text": text}
    if len(good) == len(answers) and (warning := too_easy(puzzle, answers)):
        return warning
    text = "It may well have a solution. You can save it, but a learner's moves may go unjudged."
    return {"tone": "hint", "headline": "This one is too big to check.", "text": text}

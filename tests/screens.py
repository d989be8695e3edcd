"""The main states of every page and widget, for the checks that must hold on all of them."""

from ohhell_tutor import Position, Rules, View, widgets
from ohhell_tutor._pages.lessons import Shelf
from ohhell_tutor._pages.router import Router, Setting
from ohhell_tutor._progress.practice import Plan, Task
from ohhell_tutor._progress.record import Record
from ohhell_tutor._progress.rounds import rounds_of
from ohhell_tutor._puzzles.formats.puzzle_links import to_link
from ohhell_tutor._puzzles.library import listings
from ohhell_tutor._puzzles.puzzle import make_puzzle
from tests import challenges, evenings, flaws, games, homework
from tests.attempts import attempt, forked, store_with
from tests.clicking import buttons, labels, press
from tests.handing_in import KINGS, WON, hand_in
from tests.hidden import BLIND, wrong_in
from tests.homework import after, named, upload
from tests.in_room import Classroom, play_game, play_round
from tests.pictures import BARE_QUEEN

BIDDING = Position.from_hands(["AS 2H", "KH 4D", "TH 7D"], trump="S")
FROM_HOME = "Me: KH 2H KD\nturned: 7S\nbids: 1 1 0\nplayed: KH 5H 10H, KD 4D 7D, 2H 8C AC"
FORKED = "e9bb2814c113"


def opened(page, record=None, puzzles=None, **address):
    app = Router.start(Setting(puzzles, Shelf(), store=store_with(record)))
    return after(app, ("app/open", {"page": page, **address}))


def starting(app, words):
    """Press the first button whose label starts so."""
    return press(app, next(label for label in labels(app) if label.startswith(words)))


def sent(app, label, **typed):
    """Fill in the page's form, and press one of its buttons."""
    scene = app.scene()
    blocks = [*scene.get("ask", []), *scene.get("blocks", [])]
    values = {each["name"]: each["value"] for block in blocks for each in block.get("fields", [])}
    action = next(each["action"] for each in buttons(scene) if each["label"] == label)
    return after(app, (action, values | typed))


def practised():
    """The record of someone who has made some puzzles and missed others."""
    tries = (
        attempt(number, subject=each.id, themes=("duck",), outcome=("made", "missed")[number % 2])
        for number, each in enumerate(listings()[:8])
    )
    return Record("Ana", tries)


def home():
    yield "new", opened("home")
    yield "returning", opened("home", practised())
    yield "own puzzles", opened("home", puzzles=(make_puzzle(KINGS),))
    yield "teacher's", Classroom().device("teacher").app
    classroom = with_homework()
    classroom.room.set_work(homework.WEEK)
    asker = classroom.device("new").go("profile").do("name", {"name": "Ana"})
    yield "asking for a copy", asker.go("home").app
    yield "asked for a copy", classroom.device("teacher").app


def today():
    yield "asking", opened("today")
    yield "first game", sent(opened("today"), "Plan my practice", played="yes")
    yield "first lesson", sent(opened("today"), "Plan my practice")
    yield "planned", opened("today", flaws.kept("overbid"))
    yield "puzzle", press(opened("today", flaws.kept("overbid")), "Bidding puzzles")
    plan = Plan((Task("puzzle", BLIND.id),)).entry(Record(), 0, 0)
    yield "done", opened("today", Record("Ana", [plan, attempt(1, subject=BLIND.id)]))


def lessons():
    yield "listed", opened("lessons")


def lesson():
    yield "fresh", (app := opened("lesson", lesson="07"))
    yield "answered", after(app, ("cell/1/answer", 0))
    yield "lab", opened("lesson", lesson="lab-1")
    yield "glossary", opened("lesson", lesson="glossary")


def puzzles():
    yield "playing", (app := opened("puzzles", puzzles=(make_puzzle(KINGS),)))
    yield "hinted", after(app, "Hint")
    yield "missed", (missed := after(app, homework.WRONG))
    yield "replay", after(missed, "Show me", "Next card")
    yield "made", after(app, *homework.WIN)
    yield "bidding", opened("puzzles", puzzles=(make_puzzle(BIDDING),))
    yield "pictured", after(opened("puzzles", puzzles=(make_puzzle(BARE_QUEEN),)), ("play", "5S"))
    yield "rated", (app := opened("puzzles", practised()))
    yield "themes", after(app, "Themes")
    yield "ladder", after(app, "Ladder")
    yield "hidden", (app := opened("puzzles", kind="hidden", puzzle=BLIND.id, mode="rated"))
    yield "who holds what", press(app, "Who holds what")
    yield "hidden, hinted", after(app, "Hint", "Hint: the threat")
    yield "hidden, missed", (app := after(app, ("play", wrong_in(BLIND).code)))
    yield "hidden, played out", starting(app, "Play out")
    app = opened("puzzles", mode="ladder", puzzle=FORKED)
    yield "cases", after(app, "Solution", "Next card")


def game():
    def showing(page):
        app = opened("game")
        return Router(Setting(store=page.store), app.pages, "game", {"game": page})

    yield "setup", opened("game")
    yield "house rules", opened("game", rules="hand_sizes=2 1, trump=hearts none, made=5, zero=2.5")
    ten = games.pages(games.seated(10, hand_sizes=(1,), must_trump=True, trump_lead="broken"))
    yield "ten seats", showing(next(page for page in ten if page.scene()["table"]["trick"]))
    bidding, playing, *_, over = games.pages(games.seated(shape="down", max_cards=2))
    yield "bidding", showing(press(bidding, "Hint"))
    yield "table", showing(press(playing, "Who holds what"))
    yield "over", showing(press(over, "Download this game"))
    yield "report", showing(games.overbid_game())
    yield "review", starting(showing(over), "Review this round")


def past_games():
    yield "none", opened("games")
    record = games.overbid_game().store.record
    yield "listed", opened("games", record)
    (game, (first, *_)), *_ = rounds_of(record).games.items()
    yield "report", opened("games", record, game=game)
    yield "review", opened("games", record, round=first.entry.id)


def challenge():
    yield "today's", challenges.opened()
    over = challenges.finished(pick="club")
    yield "a friend's", forked(app := challenges.opened(challenges.link_of(over), "Ben"))
    yield "compared", (app := challenges.after_deal(app))
    yield "refused", after(app, ("paste", {"link": "c1xabc"}))
    yield "over", over


def board():
    yield "study", (app := opened("board"))
    yield "bids", (bids := opened("board", deal=to_link(make_puzzle(BIDDING))))
    assert any("mark" in bid for bid in bids.scene()["table"]["bids"])
    yield "editor", sent(after(app, "Change the deal"), "Click cards from a deck")
    yield "pasting", sent(after(app, "Paste or upload"), "Open", text="AS / KS")
    yield "asking for a round", (asking := opened("board", round="new"))
    yield "reviewing", sent(asking, "Open", text=FROM_HOME)
    yield "saving", sent(after(app, "Save or share"), "Make a link")


def progress():
    yield "empty", opened("progress")
    yield "leaking", opened("progress", flaws.kept("overbid"))
    yield "cured", opened("progress", flaws.kept("overbid", "expert"))
    yield "plotted", (app := opened("progress", practised()))
    assert "chart" in (block["kind"] for block in app.scene()["blocks"])


def kitchen():
    app = opened("kitchen")
    yield "deck", sent(app, "Click cards from a deck")
    yield "answered", sent(app, "Ask the coach")
    yield "from the pad", (app := press(evenings.begun(opened("pad")), "Check my bid"))
    yield "picked for the pad", after(app, ("pick", "AS"), "Spades")
    yield "own scoring", opened("kitchen", rules="made=5, per_trick_off=-1, hook_from=3")


def pad():
    yield "new", forked(app := opened("pad"))
    yield "refused", evenings.begun(forked(app), ["Ana", "ana"])
    yield "own rules", sent(forked(app), "Our own rules")
    yield "first bid", forked(app := evenings.begun(app, peak="2"))
    yield "hooked", forked(app := evenings.tapped(press(app, "Hearts"), 1, *[0] * 7))
    yield "miscounted", evenings.tapped(forked(app), 1, 1, 1, *[0] * 7)
    yield "second round", forked(app := evenings.tapped(app, 1, 1, *[0] * 8))
    yield "correcting", evenings.cell_pressed(forked(app), "Every round", "Round 1", 0)
    yield "players", press(forked(app), "Change the players or dealer")
    yield "ended early", press(forked(app), "End the evening")
    yield "over", forked(app := evenings.played(app, 2))
    yield "past evenings", press(app, "New or past evening")


def assignment():
    yield "none", opened("assignment")
    yield "naming", (app := opened(**homework.ADDRESS))
    yield "puzzle", (app := after(app, named("Ana"), "Puzzle 1", *homework.WIN))
    yield "list", after(app, "Back to the assignment", "Download my results")
    yield "live", Classroom().device("ana").go(**homework.ADDRESS).do(*named("Ana")).app


def teacher():
    yield "not the teacher", Classroom().device("ben").go("teacher").app
    yield "hub", (app := opened("teacher"))
    yield "building", sent(after(app, "Set an assignment"), "Add puzzles")
    yield "ready", after(app, "A first assignment", "Worksheet")
    yield "in a room", Classroom().device("teacher").go("teacher").press("A first assignment").app


def report():
    yield "empty", (app := opened("report"))
    files = hand_in("Ana", "missed KH", f"made {WON}"), hand_in("Ben", "missed KH"), b"cut short"
    app = after(app, ("upload", [upload(file.decode())[1][0] for file in files]))
    yield "learners", after(app, "Download CSV")
    yield "mistakes", after(app, "Mistakes and themes")
    yield "live", (app := with_homework().device("teacher").go("report").app)
    yield "deleting", after(app, "Delete the live results")
    yield "rows", after(app, "Merge or remove rows")


def with_homework():
    classroom = Classroom()
    ana = classroom.device("ana").go(**homework.ADDRESS).do(*named("Ana"))
    ana.press("Puzzle 1").do(*homework.WRONG)
    return classroom


def table():
    yield "no room", opened("table")
    classroom = Classroom()
    ana, ben, teacher = map(classroom.device, ("ana", "ben", "teacher"))
    key = ana.open_table()
    yield "lobby", forked(ana.sit(key, "Ana").app)
    yield "list", forked(ben.go("table").app)
    yield "refused", forked(ben.sit(key, "Ana").app)
    ben.sit(key, "Ben").press("Allow hints")
    ana.press("Allow hints").press("Start the game")
    yield "one seat", forked(ana.app)
    yield "another", forked(ben.app)
    yield "outside", forked(teacher.go("table", table=key).app)
    yield "asking", forked(teacher.press("I am Ben").app)
    yield "asked", forked(ana.app)
    yield "closing", forked(teacher.press("Close the table").app)
    play_round(ana, ben)
    yield "ready", forked(ana.press("Next round").app)
    yield "stand-in", forked(ana.press("Let a bot play for me").app)
    ana.press("Take my seat back")
    newcomer = classroom.device("ben's new phone").go("table", table=key).press("I am Ben")
    ana.press("Refuse")
    yield "claim refused", forked(newcomer.app)
    newcomer.press("I am Ben")
    ana.press("Give Ben the seat")
    yield "seat claimed", forked(newcomer.app)
    newcomer.press("Next round")
    play_game(ana, newcomer)
    yield "playing again", forked(ana.press("Play again").app)
    assert "Waiting to play again: Ana." in newcomer.text
    yield "asked to play again", forked(newcomer.app)
    key = teacher.open_table(copies="2")
    ana.sit(f"{key}-1", "Ana")
    ben.sit(f"{key}-2", "Ben")
    yield "set", forked(teacher.app)
    teacher.press("Start every table")
    play_game(ana), play_game(ben)
    yield "compared", ana.app


def vote():
    yield "no room", opened("vote")
    classroom = with_homework()
    ana, teacher = (classroom.device(name).go("vote") for name in ("ana", "teacher"))
    yield "waiting", forked(ana.app)
    yield "picking", forked(teacher.app)
    teacher.go("vote", deal=to_link(make_puzzle(KINGS)))
    yield "asked", forked(ana.app)
    ana.do(*homework.WRONG)
    yield "chosen", forked(ana.app)
    yield "counting", forked(teacher.app)
    yield "revealed", teacher.press("Reveal the answer").app
    yield "verdict", ana.app


def binder():
    yield "refused", sent(opened("binder"), "Make the link")
    yield "links", sent(opened("binder"), "Make the link", repository="github.com/OWNER/NAME")


def profile():
    yield "saved", after(opened("profile", practised()), "Download my progress")
    yield "renaming", after(opened("profile", practised()), "Rename")
    yield "deleting", after(opened("profile", practised()), "Delete")


STATES = {
    each.__name__: each
    for each in (
        *(home, today, lessons, lesson, puzzles, game, board, progress, kitchen),
        *(assignment, teacher, report, binder, profile, table, vote, challenge, pad),
    )
} | {"games": past_games}
"""For each page of the dashboard, a function that yields the name and the app of each state."""


def lesson_widgets():
    """One of every widget that a lesson can hold, with those that give a verdict giving it."""

    def answered(widget, answer):
        widget.press(*answer)
        return widget

    def question():
        return widgets.Question("Which wins?", {"Ace": "It is high.", "Two": "No."}, right="Ace")

    def score(bid, won):
        return 10 + bid if won == bid else 0

    view = View.from_hand("JD 5D", players=3, seat=1, trump="C", bids="1 0 0", played="KD")
    return [
        question(),
        answered(question(), ("answer", 1)),
        answered(widgets.Choice(view), ("play", "5D")),
        answered(widgets.Number("How likely?", 0.25), ("answer", {"number": "1/3"})),
        answered(widgets.Table(view), ("play", "5D")),
        widgets.HandPicker("AS 9H"),
        widgets.PuzzleTable(KINGS),
        widgets.Odds(lambda sides: {"A one": 1 / sides}, sides=[2, 4, 10]),
        widgets.Chart("Cards tried", {"Plain": 900, "With a table": 40}, log=True),
        widgets.CodeCheck(score, [(1, 1)], hint="A miss scores 0.").check(lambda bid, won: 0),
        widgets.Drill("winner"),
        widgets.Course(),
        widgets.AnalysisBoard(),
        widgets.Game(players=["Ana", "Ben", "Cy"], rules=Rules(shape="down", max_cards=3)),
    ]

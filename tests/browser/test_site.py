"""The static site, on real Pyodide, from a sub-path of a server that sends no special header."""

import os
import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from ohhell_tutor._classroom.assignments import dump_assignment
from ohhell_tutor._classroom.results import read_results
from ohhell_tutor._server.static_site import CDN
from ohhell_tutor._solver.searches import BROWSER_KERNEL, KERNEL
from scripts.build_browser_kernel import sealed
from tests import both_hosts, homework
from tests.both_hosts import in_page, installed
from tests.browser.conftest import CLASSROOM, FLAGS, find_browser
from tests.own_lessons import write_lesson
from tests.static_site import (
    PATH,
    READY,
    RUNTIME,
    build,
    make_certificate,
    served,
    wait_for_offline_copy,
)

SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"
WRITES_ARE_OVER = """new Promise((done) =>
    indexedDB.open("ohhell-tutor").onsuccess = ({ target }) =>
        target.result.transaction("kept").objectStore("kept").count().onsuccess = () => done())"""
KINGS = 'trump = "S"\nhands = ["KH 2H KD", "5H 4D 8C", "TH 7D AC"]\nbids = [1, 1, 0]'
DICE = """import random
import ohhell_tutor as oh
oh.widgets.Question(f"Is {random.random()} small?", {"Yes": "Fine.", "No": "No."}, right="Yes")"""
MAC = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
    "Version/18.3 Safari/605.1.15"
)
PROGRESS = Path(__file__).parents[1] / "samples/record-1.jsonl"
HELPERS = {"Jsv_GetError_import", "trampoline_call"}
NOTE_EXPORTS = """self.exported = [];
const note = (made) => (exported.push(...Object.keys((made.instance ?? made).exports)), made);
const { Instance, instantiate } = WebAssembly;
WebAssembly.Instance = new Proxy(Instance, { construct: (_, all) => note(new Instance(...all)) });
WebAssembly.instantiate = (...all) => instantiate(...all).then(note);
"""
HOLD_MESSAGES = """() => {
    const [take, held] = [self.onmessage, []];
    self.onmessage = (message) => held.push(message);
    self.release = () => held.forEach((self.onmessage = take));
}"""
NOTE_NOTICES = """window.notices = new Set();
new MutationObserver(() => notices.add(document.getElementById("notice")?.textContent))
    .observe(document, { childList: true, subtree: true });"""
ON_THE_HOME_SCREEN = """Object.defineProperty(navigator, "vendor", { value: "Apple" });
navigator.standalone = true;
window.askedToPersist = 0;
navigator.storage.persist = async () => ++askedToPersist;"""
STORED_SIZES = """caches.keys().then(([name]) => caches.open(name)).then(async (cache) =>
    Promise.all((await cache.keys()).map(async (key) =>
        [new URL(key.url).pathname, (await (await cache.match(key)).blob()).size])))"""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return tmp_path_factory.mktemp("https") / "site.pem"


@pytest.fixture(scope="module")
def browser(browser, certificate):
    """One that trusts the certificate, since no service worker runs past a warning."""
    flags = [*FLAGS, make_certificate(certificate, CLASSROOM)]
    with browser.browser_type.launch(executable_path=find_browser(), args=flags) as trusting:
        yield trusting


@pytest.fixture
def site(browser, certificate, tmp_path, request):
    if not RUNTIME.is_dir():
        why = f"There is no Pyodide in {RUNTIME}. To fetch it, run `bash scripts/get_runtime.sh`."
        pytest.fail(why) if os.environ.get("OHHELL_TUTOR_TEST_RUNTIME") else pytest.skip(why)
    (tmp_path / "kings.toml").write_text(KINGS)
    origin = f"{getattr(request, 'param', 'https')}://{CLASSROOM}"
    with served(tmp_path, origin=origin, certificate=certificate) as server:
        yield server


def build_with_a_watch_on_webassembly(root, *options):
    build(root, "--runtime", RUNTIME, *options)
    worker = root / PATH / "worker.js"
    worker.write_bytes(NOTE_EXPORTS.encode() + worker.read_bytes())


def in_python(page, expression):
    program = f"import asyncio, json, sys; str(({expression}))"
    return page.workers[-1].evaluate("(program) => pyodide.runPython(program)", program)


def spoil_bytecode(root):
    """`json` as if made from another source, and `asyncio` as if for another Python."""
    with ZipFile(root / PATH / "bytecode.zip") as zipped:
        files = {name: bytearray(zipped.read(name)) for name in zipped.namelist()}
    files["json/__init__.pyc"][8] ^= 1
    files["asyncio/__init__.pyc"][0] ^= 1
    with ZipFile(root / PATH / "bytecode.zip", "w") as zipped:
        for name, data in files.items():
            zipped.writestr(name, bytes(data))


def replace_kernel(root, code):
    """In a site that is built. None takes it out."""
    with ZipFile(root / PATH / "tutor.zip") as old:
        files = {name: old.read(name) for name in old.namelist()}
    (kernel,) = (name for name in files if name.endswith(BROWSER_KERNEL.name))
    with ZipFile(root / PATH / "tutor.zip", "w") as new:
        for name, data in (files | {kernel: code}).items():
            if data is not None:
                new.writestr(name, data)


def compare_with_plain_and_installed(page, monkeypatch):
    assert in_page(page, both_hosts.search_in_use) == "kernel"
    small = (60, [(3, 5), (4, 4), (5, 3), (7, 3), (10, 2)])
    answers = [answer for answer, _ in in_page(page, both_hosts.solved, *small)]
    assert answers == [answer for answer, _ in in_page(page, both_hosts.solved, *small, True)]
    assert {*answers} == {True, False}
    assert in_page(page, both_hosts.board, 4, 10, 0)[0] is True
    if KERNEL or os.environ.get("CI"):
        monkeypatch.setenv("OHHELL_TUTOR_SEARCH", "kernel")
        for work in (
            (both_hosts.solved, 24, [(4, 10), (3, 12), (7, 5)]),
            (both_hosts.board, 4, 10, 0),
            (both_hosts.verdicts, 600),
            (both_hosts.hints, 3, 1),
        ):
            assert in_page(page, *work) == installed(*work)


def helpers_in_use(page):
    return HELPERS & {*page.workers[-1].evaluate("exported")}


def stored_whole(page, root):
    """The names of the site's files that the browser has stored. None may be a part."""
    files = {root / path[1:]: size for path, size in page.evaluate(STORED_SIZES)}
    files = {file: size for file, size in files.items() if file.is_file()}
    assert files == {file: file.stat().st_size for file in files}
    return " ".join(file.name for file in files)


def press(page, *names):
    for name in names:
        page.locator("#tutor").get_by_role("button", name=name).first.click()


def learn(page, url):
    """A lesson's exercise, a puzzle, and a round with a hint and a reload in it."""
    page.goto(f"{url}?page=lesson&lesson=Week 1 (Zoë)")
    press(page, "jack of diamonds")
    expect(page.get_by_text("Just so.")).to_be_visible()
    assert not page.evaluate(SCROLLS_SIDEWAYS)
    press(page, "Puzzles", "king of diamonds", "2 of hearts")
    expect(page.locator(READY)).to_have_attribute("data-outcome", re.compile("made|playing"))
    expect(page.get_by_role("status")).to_contain_text("2♥")
    page.goto(f"{url}?page=game&rules=hand_sizes=2")
    press(page, "Play by the rules in this link", "Hint")
    expect(page.get_by_role("status")).to_contain_text("The coach would bid")
    page.locator("[data-choice]:enabled").first.click()
    expect(page.get_by_role("status")).to_contain_text(re.compile("Your (lead|turn)"))
    goal = page.locator(".oh-goal").inner_text()
    page.evaluate(WRITES_ARE_OVER)
    page.reload()
    expect(page.locator(".oh-goal")).to_have_text(goal)
    for _ in range(2):
        turn = page.locator(READY).get_attribute("data-turn")
        page.locator("[data-choice]:enabled").first.click()
        expect(page.locator(READY)).not_to_have_attribute("data-turn", turn)
    press(page, "Review this round")
    expect(page.get_by_text("The hand was worth")).to_be_visible()
    press(page, "Lessons")
    expect(page.get_by_role("button", name="Kings <b>")).to_contain_text("Finished")


def test_a_learner_over_https_then_offline_then_on_a_new_build(
    site, new_page, tmp_path, monkeypatch
):
    own = ("--puzzles", tmp_path / "kings.toml", "--lessons", write_lesson(tmp_path / "mine"))
    build(tmp_path, "--runtime", RUNTIME, *own)
    page = new_page(viewport={"width": 360, "height": 740}, reduced_motion="reduce")
    page.goto(site.url)
    expect(page.get_by_role("button", name="king of diamonds")).to_be_enabled()
    assert in_python(page, "json.__file__, asyncio.__file__").count(".pyc") == 2
    while "numpy.random" not in in_python(page, "[*sys.modules]"):  # Nobody has asked for it.
        page.wait_for_timeout(200)
        assert page.evaluate("performance.now()") < 60_000, "The coach did not start in a pause."
    learn(page, site.url)
    wait_for_offline_copy(page)
    assert page.console_errors == []

    site.broken = ("/",)
    learn(page, site.url)
    wait_for_offline_copy(page)
    compare_with_plain_and_installed(page, monkeypatch)  # Offline, and from the snapshot.

    site.broken = ()
    build(tmp_path, "--runtime", RUNTIME, *own, "--name", "Oh Well")
    page.goto(f"{site.url}?page=lessons")
    expect(page.locator(f"{READY} .oh-brand")).to_have_text("Oh Well tutor")
    expect(page.get_by_role("button", name="Kings <b>")).to_contain_text("Finished")
    build_id = page.evaluate("JSON.parse(document.body.dataset.config).build")
    while [name[-12:] for name in page.evaluate("caches.keys()")] != [build_id]:
        page.wait_for_timeout(200)
        assert page.evaluate("performance.now()") < 60_000, "The old build was not cleared away."


def cancel_a_card(page, name):
    """The worker is kept from the click until that has been cancelled."""
    (worker,) = page.workers
    expect(page.get_by_role("button", name=name)).to_be_enabled()
    worker.evaluate(HOLD_MESSAGES)
    page.get_by_role("button", name=name).click()
    expect(page.get_by_role("group", name="Trick").get_by_role("img", name=name)).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    worker.evaluate("release()")
    expect(page.get_by_role("alert")).to_contain_text("Cancelled.")
    expect(page.get_by_role("button", name=name)).to_be_focused()


@pytest.mark.parametrize("site", ["http"], indirect=True)
def test_from_the_cdn_with_an_assignment_whose_results_an_installed_tutor_reads(
    site, new_page, tmp_path
):
    (tmp_path / "week.toml").write_text(dump_assignment(homework.WEEK), "utf-8")
    build(tmp_path, "--assignment", tmp_path / "week.toml")
    replace_kernel(tmp_path, sealed(BROWSER_KERNEL.read_bytes()[:50_000]))  # It cannot compile.
    page = new_page(reduced_motion="reduce")

    def from_the_same_files(route):
        name = route.request.url.removeprefix(CDN)
        file = next(RUNTIME.glob("numpy-*.whl")) if name.startswith("numpy-") else RUNTIME / name
        route.fulfill(path=file, headers={"Access-Control-Allow-Origin": "*"})

    page.context.route(f"{CDN}*", from_the_same_files)
    page.goto(site.url)
    page.get_by_role("textbox").fill("Zoë")
    page.keyboard.press("Enter")
    press(page, "Puzzle 1")
    cancel_a_card(page, "king of hearts")
    press(page, "king of diamonds")
    expect(page.get_by_role("status").first).to_contain_text("Yes, the K")
    press(page, "2 of hearts")
    expect(page.get_by_role("status").first).to_contain_text("Yes, the 2")  # Or a click is stale.
    assert in_page(page, both_hosts.search_in_use) == "plain"
    press(page, "Back to the assignment")
    expect(page.locator("#offline")).to_have_text("There is no offline copy: that needs https.")
    with page.expect_download() as saved:
        press(page, "Download my results")
    results = read_results(Path(saved.value.path()).read_bytes())
    assert (results.name, results.assignment) == ("Zoë", homework.WEEK)
    press(page, "Home", "For teachers", "Class report")
    page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(page.get_by_role("rowheader", name="Zoë").first).to_be_visible()
    press(page, "Home", "What should I have bid?", "Ask the coach")
    expect(page.get_by_role("status")).to_contain_text("The coach would have bid")
    assert all(url.startswith(CDN) for url in page.outside_requests)
    page.outside_requests.clear()


def test_an_ipads_app_starts_without_wasm_gc_takes_in_work_and_starts_afresh(
    site, new_page, tmp_path
):
    lessons = write_lesson(tmp_path / "mine", "dice", DICE)
    build_with_a_watch_on_webassembly(tmp_path, "--lessons", lessons)
    page = new_page(user_agent=MAC, has_touch=True, reduced_motion="reduce")
    page.add_init_script(NOTE_NOTICES + ON_THE_HOME_SCREEN)
    link_box = page.get_by_label("A link that you were sent")

    def visit():
        page.goto(f"{site.url}?page=lesson&lesson=dice")
        expect(page.locator(READY)).to_be_attached()
        question = page.locator("#tutor").get_by_text(re.compile(r"Is 0\.\d+ small")).first
        thrown = question.inner_text()
        expect(page.locator("#tutor mfrac")).to_be_visible()
        press(page, "Home", "What should I have bid?", "Ask the coach")
        expect(page.get_by_role("status")).to_contain_text("The coach would have bid")
        assert helpers_in_use(page) == set()
        assert in_page(page, both_hosts.search_in_use) == "kernel"
        return thrown, page.evaluate("[...notices].join()")

    first, notices = visit()
    assert "Downloading the tutor" in notices
    wait_for_offline_copy(page)
    assert page.evaluate("caches.match('snapshot?plain').then(Boolean)")
    assert page.evaluate("askedToPersist") == 0

    link_box.fill("my homework")
    press(page, "Open the link")
    expect(link_box).to_have_accessible_description(re.compile("not a link into the tutor"))
    page.get_by_label("Open my progress file").set_input_files(PROGRESS)
    expect(page.get_by_role("status")).to_contain_text("Zoë's progress is here")
    expect(link_box).to_be_hidden()
    page.wait_for_function("askedToPersist === 1")
    expect(page.locator("body")).not_to_contain_text("seven days")

    second, notices = visit()
    assert second != first
    assert not re.search("Downloading|Fetching", notices)
    expect(link_box).to_be_hidden()
    press(page, "Home")
    page.get_by_text("Bring in your progress, or a link").click()
    press(page, "Not now")
    expect(link_box).to_be_hidden()
    page.get_by_text("Bring in your progress, or a link").click()
    link_box.fill(f"See {site.url}?page=lessons&from=chat today")
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{site.url}?page=lessons")
    expect(link_box).to_be_hidden()
    assert page.console_errors == []


def test_whatever_fails_says_so_and_has_a_way_on(site, new_page, tmp_path):
    build_with_a_watch_on_webassembly(tmp_path)
    spoil_bytecode(tmp_path)
    replace_kernel(tmp_path, None)
    old = new_page()
    old.add_init_script("delete window.WebAssembly")
    old.goto(site.url)
    expect(old.locator("#notice")).to_contain_text("This browser is too old")

    page, site.cut, site.gives_lengths = new_page(user_agent=MAC), (".wasm",), False
    page.goto(site.url)
    expect(page.locator("#notice")).to_contain_text("(pyodide.asm.wasm: it was cut short)")
    assert ".wasm" not in stored_whole(page, tmp_path)
    page.get_by_role("button", name="Start lesson 1").click()  # The prose needs no Python.
    expect(page.get_by_role("heading", level=1)).to_contain_text("Tricks")

    site.cut, site.gives_lengths = ("numpy", "icon-512"), True
    page.get_by_role("button", name="Try again").click()
    press(page, "Home", "What should I have bid?", "Ask the coach")
    expect(page.locator(".oh-banner")).to_contain_text(re.compile("coach could not.*failed"))
    expect(page.locator("#offline")).to_contain_text("not be stored (icon-512.png: it was cut")
    expect(page.locator("#offline")).to_be_in_viewport()
    assert not re.search("numpy|icon-512", stored_whole(page, tmp_path))
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert helpers_in_use(page) == HELPERS  # A Mac has no touch screen, and keeps them.
    assert in_python(page, "json.__file__, asyncio.__file__").count(".py'") == 2
    assert in_page(page, both_hosts.search_in_use) == "plain"

    site.cut, site.sent = (), []
    press(page, "Ask the coach")
    expect(page.get_by_role("status")).to_contain_text("The coach would have bid")
    page.get_by_role("button", name="Store it again").click()
    wait_for_offline_copy(page)
    assert re.search("numpy.*icon-512", stored_whole(page, tmp_path))
    assert len([path for path in site.sent if "numpy" in path or ".wasm" in path]) == 1

    page.workers[-1].evaluate("setTimeout(() => { throw new Error('out of memory') })")
    expect(page.locator("#notice")).to_contain_text("The tutor has stopped")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(f"{READY} [role=status]")).to_contain_text("The coach would have bid")

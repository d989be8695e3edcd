import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._progress.record import Record
from ohhell_tutor._progress.store.record_files import RecordFile, heading, write_record
from ohhell_tutor._progress.store.store import Store, records_folder
from tests.attempts import record_of


def saved(folder, numbers, profile=""):
    store = Store(folder)
    store.save(record_of(numbers, profile))
    return store


@contextmanager
def disk_full_at(size):
    """The system itself cuts a write short, and then refuses the rest."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def test_two_tabs_see_each_others_attempts(tmp_path):
    one, other = Store(tmp_path), Store(tmp_path)
    for number in range(6):
        (one, other)[number % 2].save(record_of([number]))
    one.refresh()
    assert one.record == other.record == Store(tmp_path).record == record_of(range(6))
    assert one.file.read_text() == write_record(one.record)


def test_processes_that_write_at_once_lose_nothing_even_if_one_is_killed(tmp_path):
    script = (
        "import sys, pathlib; from tests.attempts import record_of;"
        "from ohhell_tutor._progress.store.store import Store;"
        "store = Store(pathlib.Path(sys.argv[1]))\n"
        "for n in range(*map(int, sys.argv[2:])): store.save(record_of([n])); print(n, flush=True)"
    )
    victim, *others = (
        subprocess.Popen([sys.executable, "-c", script, tmp_path, *span], stdout=subprocess.PIPE)
        for span in (("1000", "99999"), ("0", "80", "2"), ("1", "80", "2"))
    )
    told = [victim.stdout.readline(), others[0].stdout.readline()]
    victim.kill()
    for process in (victim, *others):
        with process:
            told += process.stdout.read().split()
    assert len(told) > 80
    assert record_of(map(int, told)).beyond(Store(tmp_path).record) == ()


def test_a_write_cut_off_at_any_byte_loses_no_earlier_attempt(tmp_path):
    whole = write_record(record_of(range(3))).encode()
    for size in range(len(write_record(record_of(range(2)))), len(whole), 7):
        (folder := tmp_path / str(size)).mkdir()
        Store(folder).file.write_bytes(whole[:size])
        saved(folder, [5])
        assert record_of([0, 1, 5]).beyond(Store(folder).record) == ()


def test_an_attempt_that_lands_on_another_processs_torn_line_is_written_again(
    tmp_path, monkeypatch
):
    store, append = saved(tmp_path, [0]), RecordFile._append

    def after_a_torn_line(file, lines):
        monkeypatch.setattr(RecordFile, "_append", append)
        with file.path.open("a") as other:
            other.write('["torn",17')
        append(file, lines)

    monkeypatch.setattr(RecordFile, "_append", after_a_torn_line)
    store.save(record_of([1]))
    assert store.file.read_text() == write_record(record_of([0, 1]))


def test_a_full_disk_is_told_and_tried_again_even_after_a_change_of_profile(tmp_path):
    store = saved(tmp_path, [0], "Ana")
    file, before = store.file, store.file.read_bytes()
    with disk_full_at(len(before) + 20):
        store.save(record_of([1], "Ana"))
        *_, changes = store.for_browser()
        store.choose("Ben")
    assert "Ana's progress could not be saved" in store.warning()
    assert (file.read_bytes(), len(changes["put"])) == (before, 1)
    store.refresh()
    assert (store.warning(), file.read_text()) == ("", write_record(record_of([0, 1], "Ana")))


@pytest.mark.parametrize(
    ("spoil", "left"),
    [
        (lambda data: data.replace(b'"a1",', b"\xff\xfe"), [0, 2]),
        (lambda data: data[:-9], [0, 1]),
        (lambda data: data.replace(b'["a1"', b'\0\0\0["a1"'), [0, 1, 2]),
        (lambda data: data[5:], [0, 1, 2]),
        (lambda data: data.decode().encode("utf-16"), [0, 1, 2]),
        (lambda data: bytes(range(256)), []),
        (lambda data: data.replace(b"Ana", b"Ben"), []),
    ],
)
def test_a_damaged_file_is_kept_reported_and_used(tmp_path, spoil, left):
    file = saved(tmp_path, range(3), "Ana").file
    file.write_bytes(damaged := spoil(file.read_bytes()))
    store = saved(tmp_path, [7], "Ana")
    (kept,) = tmp_path.glob("*.damaged")
    assert (kept.read_bytes(), kept.name in store.warning()) == (damaged, True)
    later = Store(tmp_path)
    assert (later.record, later.warning()) == (record_of([*left, 7], "Ana"), "")


def test_mending_that_is_cut_short_is_finished_later(tmp_path):
    file = saved(tmp_path, range(3)).file
    file.write_bytes(file.read_bytes() + b"torn")
    with disk_full_at(10):
        assert Store(tmp_path).record == record_of(range(3))
    assert "was damaged" in Store(tmp_path).warning()
    assert file.read_text() == write_record(record_of(range(3)))


def test_a_file_that_is_deleted_while_in_use_is_written_again(tmp_path):
    store = saved(tmp_path, range(3))
    store.file.unlink()
    store.refresh()
    assert Store(tmp_path).record == record_of(range(3))


def test_a_file_from_a_newer_release_is_left_alone(tmp_path):
    file, newer = Store(tmp_path).file, heading("").replace("2", "3") + "something new\n"
    file.write_text(newer)
    store = saved(tmp_path, [1])
    assert "newer release" in store.warning()
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], newer)


def test_profiles_stay_apart_and_inside_the_folder(tmp_path):
    names = ["../up", "a/b", "a\\b", "CON", ".", "..", "李", "王", "Zoë", "Zoe", "م" * 60]
    folder = tmp_path / "records"
    for number, name in enumerate(names):
        saved(folder, [number], name)
    files = list(tmp_path.rglob("*.jsonl"))
    assert {file.parent for file in files} == {folder}
    assert len({file.name.lower() for file in files}) == len(names)
    store = Store(folder)
    assert (store.record.profile, set(store.profiles())) == (names[-1], {"", *names})
    for number, name in enumerate(names):
        store.choose(name.swapcase())
        assert store.record == record_of([number], name)


def test_the_folder_follows_the_environment(home, monkeypatch):
    assert records_folder() == home / "ohhell-tutor" / "records"
    monkeypatch.setenv("OHHELL_TUTOR_SHARED", "1")
    assert records_folder() is None


def tidied(store, keys):
    store.tidy(keys)
    return store.for_browser()[-1]


class Browser(dict):
    """Does what storage/record.js does."""

    def apply(self, changes):
        self.update(changes["put"])
        if self.keys() >= set(changes["needs"]):
            for key in changes["drop"]:
                self.pop(key, None)

    def opened(self, folder=None):
        store = Store(folder)
        store.profile.take({key: self[key] for key in store.meet(list(self))})
        return store


@pytest.fixture
def browser(monkeypatch):
    monkeypatch.setattr("ohhell_tutor._progress.store.store.BATCH", 4)
    return Browser()


def test_only_what_is_new_travels(tmp_path, browser):
    store = saved(tmp_path, range(10))
    browser.apply(tidied(store, []))
    assert Store(tmp_path).meet(list(browser)) == []
    store.save(record_of([10]))
    (changes,) = store.for_browser()
    assert list(changes["put"].values()) == [write_record(record_of([10]))]
    browser.apply(changes)
    browser.apply(tidied(browser.opened(tmp_path), list(browser)))
    assert (len(browser), browser.opened().record) == (3, record_of(range(11)))


def test_two_tabs_that_tidy_in_different_ways_lose_nothing(browser):
    one, other = saved(None, range(1, 9)), saved(None, range(9))
    for store in (one, other):
        browser.update(tidied(store, [])["put"])
    keys = list(browser)
    shared = {key: text for key, text in browser.items() if '"a0"' not in text}
    one.profile.take(shared)
    other.profile.take(shared)
    for changes in [tidied(one, keys), tidied(other, keys)]:
        browser.apply(changes)
    assert browser.opened().record == record_of(range(9))


def test_a_damaged_or_newer_batch_is_kept_and_reported(browser):
    browser.apply(tidied(saved(None, range(8)), []))
    first, second = browser
    browser[first] = torn = browser[first][:-9]
    browser[second] = newer = browser[second].replace('"format": 2', '"format": 3')
    store = browser.opened()
    browser.apply(tidied(store, list(browser)))
    assert "kept in this browser" in store.warning()
    assert {torn, newer} < set(browser.values())
    assert browser.opened().record == Record("", record_of(range(3)).attempts)


def test_a_renamed_profile_keeps_its_id_and_frees_its_old_name(tmp_path):
    store, other = saved(tmp_path, range(6), "Anna"), Store(tmp_path)
    store.rename("Ana")
    other.add(*record_of([6]).attempts)
    other.refresh()
    for each in (other, Store(tmp_path)):
        assert (each.profiles(), each.record) == (("", "Ana"), record_of(range(7), "Ana"))
        assert each.profile.id == store.profile.id
    other.choose("Anna")
    assert (other.record, other.warning()) == (Record("Anna"), "")
    assert Store(tmp_path).profiles() == ("", "Ana", "Anna")


@pytest.mark.parametrize("name", ["Ana", ""])
def test_a_deleted_profile_stays_gone_from_the_folder_and_the_browser(tmp_path, browser, name):
    saved(tmp_path, [9], "Ben")
    store = saved(tmp_path, range(6), name)
    other, id = Store(tmp_path), store.profile.id
    store.kept.put(game := store.kept.new("game", 1).next(0, text="a game", owner=id))
    browser.apply(tidied(store, []))
    elsewhere = Browser(browser)
    store.delete()
    for changes in store.for_browser():
        browser.apply(changes)
    other.refresh()
    assert "has been deleted" in other.notice
    assert (browser, other.profiles(), other.record) == ({}, ("", "Ben"), Record())
    assert store.kept.get(game.key).text == ""
    later = elsewhere.opened(tmp_path)
    later.choose(name)
    elsewhere.apply(tidied(later, list(elsewhere)))
    assert (later.record, elsewhere) == (Record(name), {})
    assert not any(b'"a0"' in file.read_bytes() for file in tmp_path.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_records_are_for_their_account_alone(tmp_path):
    (old := tmp_path / "old").mkdir(0o755)
    for folder in (old, tmp_path / "new"):
        saved(folder, [1], "Ana").rename("Anna")
        assert {path.stat().st_mode & 0o777 for path in folder.iterdir()} == {0o600}
        assert folder.stat().st_mode & 0o777 == 0o700


def test_a_thing_is_never_written_blind():
    kept = Store().kept
    kept.put(first := kept.new("draft", 1).next(0, text="one"))
    kept.learn([later := first._replace(text="from another tab", version=2)])
    with pytest.raises(OhHellError, match="another tab"):
        kept.put(first.next(0, text="two"))
    kept.put(later.deleted())
    kept.learn([later._replace(version=9)])
    assert kept.all("draft") == []

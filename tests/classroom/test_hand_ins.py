import subprocess
import sys
import zipfile

import pytest

from ohhell_tutor import OhHellError
from ohhell_tutor._classroom import results
from ohhell_tutor._classroom.results import from_files, from_paths
from tests.handing_in import hand_in, zipped

ANA = hand_in("Ana", "missed KH")


def test_a_platforms_zip_gives_every_result_and_names_the_rest():
    archive = zipped(
        {
            "李_1_file/": b"",
            "李_1_file/work.json.txt": ANA.decode().encode("utf-16"),
            "Ben_2_file/mine.zip": zipped({"a.json": ANA, "deeper.zip": zipped({"b": ANA})}),
            "__MACOSX/._work.json": b"\0\5",
            "Thumbs.db": b"\0",
            "essay.docx": zipped({"[Content_Types].xml": b"", "word/document.xml": b""}),
            "photo.png": b"\x89PNG\0",
            "cut.json": ANA[:-9],
            "cut.zip": zipped({"a.json": ANA})[:-30],
            "none.zip": zipped({}),
        }
    )
    hand_ins, skipped = from_files([("all.zip", archive)])
    assert [each.source for each in hand_ins] == [
        "all.zip/李_1_file/work.json.txt",
        "all.zip/Ben_2_file/mine.zip/a.json",
    ]
    assert [why.split(". ")[0].removeprefix("all.zip/") for why in skipped] == [
        "Ben_2_file/mine.zip/deeper.zip: This archive lies inside two others",
        "essay.docx: This is not a results file.",
        "photo.png: This is not a results file.",
        "cut.json: This results file is damaged",
        "cut.zip: This archive is damaged",
        "none.zip: This archive is empty.",
    ]


def test_no_damaged_byte_of_a_zip_stops_the_other_files():
    archive = zipped({"é.json": ANA})
    for place in range(len(archive)):
        damaged = bytearray(archive)
        damaged[place] ^= 0xFF
        pile = from_files([("a.zip", bytes(damaged)), ("b.json", ANA)])
        assert pile.hand_ins[-1].source == "b.json"
        assert len(pile.hand_ins) + len(pile.skipped) == 2


def test_what_a_zip_unpacks_to_is_limited(monkeypatch):
    monkeypatch.setattr(results, "MAX_UNPACKED", 2 * len(ANA))
    files = [("a.zip", zipped({"1": ANA, "film": bytes(10**6), "2": ANA, "3": ANA}))]
    read, skipped = from_files(files)
    assert [each.source for each in read] == ["a.zip/1", "a.zip/2"]
    assert all("too large" in why for why in skipped)
    monkeypatch.setattr(results, "MAX_FILES", 3)
    with pytest.raises(OhHellError, match="over 3 files"):
        from_files(files)


def test_a_zip_over_the_limit_of_one_file_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(results, "MAX_BYTES", 1_000_000)
    with zipfile.ZipFile(inner := tmp_path / "ana.zip", "w") as archive:
        archive.writestr("film.mov", bytes(1_000_001))
        archive.writestr("ana.json", ANA)
    with zipfile.ZipFile(outer := tmp_path / "class.zip", "w") as archive:
        archive.write(inner, "ana.zip")
    for path in (inner, outer):
        (found,), (why,) = from_paths([path])
        assert found.source.endswith("ana.zip/ana.json")
        assert why.endswith("film.mov: This is too large for a results file, whose limit is 1 MB.")


def test_a_python_without_lzma_reports_on_a_plain_zip(tmp_path):
    (file := tmp_path / "class.zip").write_bytes(zipped({"ana.json": ANA}))
    program = (
        "import sys; sys.modules.update(lzma=None, _lzma=None, bz2=None, _bz2=None); "
        "from ohhell_tutor._cli import main; sys.exit(main(sys.argv[1:]))"
    )
    assert b"1 learner" in subprocess.check_output([sys.executable, "-c", program, "report", file])

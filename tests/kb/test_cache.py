import os
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from samples import CRASH, steps

import trainhelp
from trainhelp.kb import connections, places
from trainhelp.kb.sealed import is_intact, read_sealed, write_sealed


@pytest.fixture
def cached(index, tmp_path):
    """A copy of the built index, as an image or a backup would hold it."""
    shutil.copytree(os.environ["TRAINHELP_CACHE"], tmp_path / "cache")
    return max((tmp_path / "cache").glob("index-*"), key=os.path.getmtime)


def spoil_the_middle(path: Path):
    with path.open("r+b") as file:
        file.seek(8192)
        file.write(bytes(path.stat().st_size - 16384))


@pytest.mark.parametrize("at", [0, 5000, 9999, 10_001])
def test_one_changed_byte_breaks_the_seal(tmp_path, at):
    path = str(tmp_path / "file")
    write_sealed(path, lambda draft: Path(draft).write_bytes(b"a" * 10_000))
    os.utime(path)
    assert is_intact(path) and read_sealed(path) == b"a" * 10_000
    with open(path, "r+b") as file:
        file.seek(at)
        file.write(b"b")
    assert not is_intact(path) and read_sealed(path) is None


def test_two_runs_at_once_mend_an_index_damaged_in_the_middle(trainhelp_command, cached):
    spoil_the_middle(cached)
    (cached.parent / "tmp-of-a-killed-build").mkdir()

    def run(_):
        return trainhelp_command("explain", stdin=CRASH, TRAINHELP_CACHE=str(cached.parent))

    first, second = ThreadPoolExecutor(2).map(run, range(2))
    assert first[:2] == second[:2] == trainhelp_command("explain", stdin=CRASH)[:2]
    assert read_sealed(str(cached))


def test_an_index_that_the_disk_spoilt_is_removed(trainhelp_command, cached):
    written = cached.stat().st_mtime
    spoil_the_middle(cached)
    os.utime(cached, (written, written))
    code, _, errors = trainhelp_command("explain", stdin=CRASH, TRAINHELP_CACHE=str(cached.parent))
    assert (code, errors.count("\n"), cached.exists()) == (2, 1, False)
    assert "run the command again" in errors


def test_a_damaged_scanner_is_compiled_afresh(trainhelp_command, cached):
    def run():
        return trainhelp_command("explain", stdin=steps(30_000) + CRASH, TRAINHELP_CACHE=str(cached.parent))

    expected = run()
    spoil_the_middle(next(cached.parent.glob("signatures-*")))
    assert run() == expected


def test_a_damaged_index_is_rebuilt(trainhelp_command, tmp_path):
    cache = tmp_path / "cache"
    assert "in_features=288" in trainhelp_command("explain", stdin=CRASH, TRAINHELP_CACHE=str(cache))[1]
    [index] = cache.glob("*.sqlite")
    whole = index.read_bytes()
    index.write_bytes(whole[: len(whole) // 2])
    assert "in_features=288" in trainhelp_command("explain", stdin=CRASH, TRAINHELP_CACHE=str(cache))[1]
    assert index.stat().st_size == len(whole)


def test_an_unwritable_cache_does_not_cost_the_answer(trainhelp_command, tmp_path):
    (tmp_path / "file").write_text("")
    code, output, _ = trainhelp_command(
        "explain", stdin=CRASH, TRAINHELP_CACHE=str(tmp_path / "file" / "cache")
    )
    assert code == 0
    assert "in_features=288" in output


@pytest.mark.parametrize("name", ["what? #1 100%41", "caf\udce9"])
def test_a_saved_database_is_read_from_any_path_and_takes_no_lock(tmp_path, name):
    class BeforeSerialize(sqlite3.Connection):
        serialize = None

    path, built = str(tmp_path / name / "index"), sqlite3.connect(":memory:", factory=BeforeSerialize)
    built.execute("PRAGMA user_version = 7")
    connections.save(built, path)
    locker = sqlite3.connect(path)
    locker.execute("BEGIN EXCLUSIVE")
    assert connections.read_only(path).execute("PRAGMA user_version").fetchone() == (7,)


def test_a_full_disk_leaves_no_half_written_index(tmp_path):
    program = (
        "import resource, sys; from trainhelp.kb import connections; built = connections.in_memory()\n"
        "built.execute('CREATE TABLE t AS SELECT zeroblob(5000000)')\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)); connections.save(built, sys.argv[1])"
    )
    subprocess.run([sys.executable, "-c", program, tmp_path / "index"], check=True)
    assert list(tmp_path.iterdir()) == []


def test_a_folder_may_be_named_from_home(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TRAINHELP_CACHE", "~/cache")
    assert places.cache_folder() == str(tmp_path / "cache")


def test_threads_that_share_the_index_get_their_own_answers(index):
    texts = [CRASH, "my loss is nan", "cuda out of memory"]
    alone = [trainhelp.explain(text).ids for text in texts]
    assert [answer.ids for answer in ThreadPoolExecutor(8).map(trainhelp.explain, texts * 20)] == alone * 20

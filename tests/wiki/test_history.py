import contextlib
import json
import multiprocessing
import os
import random
import resource
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest
import sqlite_utils
from samples import CRASH
from wiki_samples import ALICE, BOB, LEASE, MISMATCH_ID, TOKEN

import trainhelp
from trainhelp.engine.history import browse, database, record, schema, storing
from trainhelp.engine.history.telling import session_markdown, when
from trainhelp.kb.cache import open_index

FORK = multiprocessing.get_context("fork")


def remember(text):
    return record.remember(trainhelp.explain(text), [text])


def test_explain_recalls_the_error_and_its_fix(trainhelp_command):
    assert "You saw this" not in trainhelp_command("explain", stdin=ALICE)[1]
    trainhelp_command("history", "fixed", "renewed", "the", "lease")
    output = trainhelp_command("explain", stdin=BOB)[1]
    assert "You saw this today at" in output
    assert "What fixed it: renewed the lease" in output
    sessions = json.loads(trainhelp_command("history", "--json")[1])["sessions"]
    assert [session["fix"] for session in sessions] == [None, "renewed the lease"]
    assert "2 times on 1 day" in trainhelp_command("history", "unknown")[1]
    page = trainhelp_command("history", "show", 1)[1]
    assert trainhelp_command("kb", "new", stdin=page)[0] == 0
    assert trainhelp.explain(BOB).verdict == "diagnosed"


def test_days_are_named_as_people_do():
    friday = time.mktime((2027, 1, 8, 0, 30, 0, 0, 0, -1))
    said = [when(friday - hours * 3600, friday) for hours in (0, 1, 72, 240)]
    assert said == ["today at 00:30", "yesterday at 23:30", "on Tuesday", "on 29 December 2026"]


def test_the_library_call_keeps_no_history():
    trainhelp.explain(CRASH)
    assert not os.path.exists(database.path())


def test_it_is_private_and_holds_no_secret(trainhelp_command):
    trainhelp_command("explain", stdin=f"export DB_PASSWORD=hunter2\n{ALICE.strip()} with {TOKEN}")
    record.mark_fixed(1, f"logged in with {TOKEN}")
    path = Path(database.path())
    stored = path.read_bytes() + repr(browse.session(1)).encode()
    assert (b"revoked" in stored, TOKEN.encode() in stored, b"hunter2" in stored) == (True, False, False)
    assert (path.stat().st_mode & 0o077, path.parent.stat().st_mode & 0o077) == (0, 0)
    assert "alice/proj" not in session_markdown(browse.session(1))


def test_it_can_be_switched_off_and_cleared(trainhelp_command, monkeypatch):
    trainhelp_command("history", "off")
    assert remember(CRASH) is None
    trainhelp_command("history", "on")
    assert remember(CRASH) == 1
    monkeypatch.setenv("TRAINHELP_HISTORY", "off")
    assert remember(CRASH) is None
    trainhelp_command("history", "clear")
    assert os.listdir(os.environ["TRAINHELP_DATA"]) == []


def kept():
    return [entry.id for entry in browse.entries(100)]


def test_it_is_bounded_and_keeps_fixes_longest(monkeypatch):
    monkeypatch.setattr(storing, "MAX_SESSIONS", 3)
    record.mark_fixed(remember(CRASH), "a fix")
    remember("ZorbError: the flux is not aligned")
    for _ in range(5):
        remember("x " * 100_000 + "\n" + BOB)
    assert kept() == [7, 6, 5, 1]
    assert len(browse.session(7).messages[0]) == record.MAX_CHARACTERS
    assert record.seen_before(trainhelp.explain(BOB), [BOB]).times == 3
    assert b"flux" not in Path(database.path()).read_bytes()
    for session_id in (7, 6, 5):
        record.mark_fixed(session_id, "another")
    assert kept() == [7, 6, 5]


def test_thousands_of_fixes_are_all_kept():
    first = remember(CRASH)
    record.mark_fixed(first, "the first fix")
    with database.opened() as connection:
        for number in range(2500):
            row = storing.Row(0, str(number), "x", "unknown", None, [], {})
            storing.store_fix(connection, storing.store(connection, row), "a fix")
    remember(BOB)
    assert record.seen_before(trainhelp.explain(CRASH), [CRASH]).fix == "the first fix"


def test_the_bound_on_bytes_spares_fixes_and_the_latest(monkeypatch):
    monkeypatch.setattr(storing, "MAX_BYTES", 1)
    monkeypatch.setattr(storing, "ALWAYS_KEPT", 2)
    record.mark_fixed(remember(CRASH), "a fix")
    for _ in range(4):
        remember(BOB)
    assert kept() == [5, 4, 1]


def test_the_tallies_follow_every_change(monkeypatch):
    monkeypatch.setattr(storing, "MAX_SESSIONS", 30)
    chance = random.Random(0)
    with database.opened() as connection:
        for number in range(300):
            problem, verdict = chance.choice("abcdef"), chance.choice(["unknown", "diagnosed"])
            row = storing.Row(number * 9000, problem, problem, verdict, None, [], {})
            storing.store(connection, row, chance.choice([None, None, number // 2 + 1]))
        counts = "summary, count(*), count(unanswered_on), count(DISTINCT unanswered_on)"
        counted = set(connection.execute(f"SELECT {counts} FROM sessions GROUP BY summary"))
        assert {row[1:] for row in connection.execute("SELECT * FROM problems")} == counted
        assert connection.execute("SELECT count(*) FROM details").fetchone() == (
            sum(row[1] for row in counted),
        )


def test_no_look_up_works_harder_in_a_longer_history(index, monkeypatch):
    answer, instructions, connect = trainhelp.explain(BOB), [], sqlite3.connect

    def counting(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_progress_handler(lambda: instructions.append(1), 1)
        return connection

    def work_with(more):
        with database.opened() as connection:
            [(own,)] = connection.execute("SELECT fingerprint FROM problems WHERE id = 1")
            for number in range(more):
                problem = own if number % 2 else f"{more} {number}"
                storing.store(
                    connection, storing.Row(number * 9000, problem, "x", "unknown", None, [BOB], {})
                )
        instructions.clear()
        with monkeypatch.context() as patch:
            patch.setattr(sqlite3, "connect", counting)
            record.seen_before(answer, [BOB]), remember(BOB), browse.sessions(), browse.entries()
            browse.worth_writing(index, 1)
        return len(instructions)

    record.mark_fixed(remember(BOB), "a fix")
    assert work_with(200) * 1.1 > work_with(2000)


def test_a_search_takes_its_words_literally():
    record.mark_fixed(remember(CRASH), "use 100% of a_b\0 \udcff")
    remember(BOB)
    searches = (["MAT1", "linear-in"], ["%"], ["m_t1"], ["\udcff"], ["revoked", "mat1"])
    assert [[entry.id for entry in browse.entries(9, words)] for words in searches] == [[1], [1], [], [1], []]


def test_bringing_a_session_up_to_date_keeps_its_fix():
    record.mark_fixed(remember(CRASH), "a fix")
    record.remember(trainhelp.explain(BOB), [BOB], 1)
    assert [(session.messages, session.fix) for session in browse.sessions()] == [([BOB], "a fix")]


def test_a_conversation_reopens_as_it_stood(index):
    talk, messages, session_id = trainhelp.Conversation(), [], None
    for message in ("my loss is nan", "no", "don't know"):
        messages.append(message)
        session_id = record.remember(talk.say(message), messages, session_id)
    [session] = browse.sessions()
    assert browse.reopen(session, index).answer == talk.answer


def test_pages_worth_writing_are_those_still_unanswered(named):
    named({"other.md": "# Other"})
    for text in (CRASH, "ZorbError: the flux is not aligned", ALICE, BOB):
        remember(text)
    assert [each.times for each in browse.worth_writing(open_index())] == [2, 1]
    named({"lease.md": LEASE})
    assert [each.times for each in browse.worth_writing(open_index())] == [1]


def test_sixty_four_ranks_at_once_lose_nothing():
    answer, start = trainhelp.explain(CRASH), FORK.Barrier(64)

    def rank(number):
        start.wait()
        record.remember(answer, [f"rank {number}"])

    ranks = [FORK.Process(target=rank, args=[number]) for number in range(64)]
    for process in ranks:
        process.start()
    for process in ranks:
        process.join()
    assert {session.messages[0] for session in browse.sessions(100)} == {f"rank {n}" for n in range(64)}


def test_a_kill_in_mid_write_loses_nothing():
    def die_writing():
        with database.opened() as connection:
            connection.execute("PRAGMA cache_size = 1")  # The changes spill into the file before any commit.
            connection.execute("UPDATE details SET packed = zeroblob(2000000)")
            os.kill(os.getpid(), signal.SIGKILL)

    remember(CRASH)
    (process := FORK.Process(target=die_writing)).start()
    process.join()
    assert os.path.exists(database.path() + "-journal")
    remember(BOB)
    assert [session.messages for session in browse.sessions()] == [[BOB], [CRASH]]


def test_a_full_disk_costs_neither_the_answer_nor_what_is_stored():
    remember(BOB)
    done = subprocess.run(
        [sys.executable, "-m", "trainhelp", "explain"],
        input=CRASH,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (6000, 6000)),
    )
    assert (done.returncode, "in_features=288" in done.stdout, done.stderr) == (0, True, "")
    assert [session.messages for session in browse.sessions()] == [[BOB]]


def test_an_unwritable_home_does_not_cost_the_answer(trainhelp_command, tmp_path):
    (tmp_path / "file").write_text("")  # Unlike a folder's permissions, this stops root too.
    code, output, errors = trainhelp_command(
        "explain", stdin=CRASH, TRAINHELP_DATA=str(tmp_path / "file/data")
    )
    assert (code, "in_features=288" in output, errors) == (0, True, "")


def test_the_answer_does_not_wait_for_the_lock():
    remember(BOB)
    command = [sys.executable, "-m", "trainhelp", "explain"]
    with database.opened() as connection:
        connection.execute("BEGIN EXCLUSIVE")
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        process.stdin.write(CRASH)
        process.stdin.close()
        assert any("in_features=288" in line for line in process.stdout)
    process.wait()
    process.stdout.close()
    assert len(browse.sessions()) == 2


@pytest.fixture
def first_format():
    os.makedirs(os.environ["TRAINHELP_DATA"])
    with contextlib.closing(sqlite3.connect(database.path())) as connection:
        connection.executescript(Path(__file__).with_name("history-1.sql").read_text())
        yield connection


@pytest.mark.parametrize(("spoil", "said"), [("later", "later release"), ("damaged", "not a database")])
def test_a_file_that_cannot_be_used_is_left_alone(first_format, trainhelp_command, spoil, said):
    path = Path(database.path())
    first_format.execute("PRAGMA user_version = 99")
    if spoil == "damaged":
        path.write_bytes(b"x" * 5000)
    before = path.read_bytes()
    assert "in_features=288" in trainhelp_command("explain", stdin=CRASH)[1]
    code, _, errors = trainhelp_command("history")
    assert (code, said in errors, path.read_bytes()) == (2, True, before)


def test_the_first_format_opens_whole(first_format, index):
    [session] = browse.sessions()
    assert (session.case_id, session.fix) == (MISMATCH_ID, "set in_features to 288")
    assert browse.reopen(session, index).answer.diagnoses[0].id == MISMATCH_ID
    assert "nn.LazyLinear(10)" in session_markdown(session)
    assert remember(BOB) == 2


def test_the_first_formats_rows_and_counts_carry_over(first_format, index):
    copy = "INSERT INTO sessions VALUES (?, ?, ?, 'ZorbError: é', ?, ?, ?, NULL, NULL)"
    said, failed = (
        json.dumps(["ZorbError: the flux \udcff\0 is not aligned"]),
        '{"failure": {}, "a": Infinity}',
    )
    first_format.executemany(
        copy,
        [
            (5, 9e8, "flux", "unknown", said, failed),
            (6, 9e8, "flux", "possible", said, failed),
            (8, 1e9, "flux", "unknown", said, failed),
            (9, 1e9, "a complaint", "possible", said, '{"failure": null}'),
        ],
    )
    first_format.commit()
    rows = first_format.execute(f"SELECT {', '.join(browse.Session._fields)} FROM sessions ORDER BY id DESC")
    before = [(*entry, json.loads(messages), json.loads(answer)) for *entry, messages, answer in rows]
    assert browse.sessions() == before
    assert [(each.latest.id, each.days, each.times) for each in browse.worth_writing(index)] == [(8, 2, 3)]
    assert record.seen_before(trainhelp.explain(CRASH), [CRASH]).fix == "set in_features to 288"


def test_a_new_file_is_in_the_stated_format():
    with database.opened() as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (database.FORMAT,)


def test_migrations_apply_wholly_or_not_at_all(first_format):
    def state():
        return first_format.execute(
            "SELECT user_version, sessions.* FROM pragma_user_version, sessions"
        ).fetchone()

    later, before, failing = sqlite_utils.Migrations("history"), state(), [True]

    @later()
    def add_host(db):
        db["sessions"].add_column("host", str)

    @later()
    def fill_host(db):
        db.execute("UPDATE sessions SET host = 'a'")
        if failing:
            raise OSError

    with pytest.raises(OSError):
        schema.migrate(first_format, later)
    assert state() == before
    failing.clear()
    schema.migrate(first_format, later)
    assert state() == (3, *before[1:], "a")

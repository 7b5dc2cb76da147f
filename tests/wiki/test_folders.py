import os
from pathlib import Path

from samples import CRASH, VICTIM
from wiki_samples import ALICE, BOB, LEASE, MISMATCH_ID, OUR_MISMATCH, case, signed, write

import trainhelp
from trainhelp.kb import shelving
from trainhelp.kb.cache import open_index
from trainhelp.kb.folders import Folder, team_folders


def found(text):
    return [diagnosis.id for diagnosis in trainhelp.explain(text).diagnoses]


def test_folders_are_found_up_to_the_repositorys_root(tmp_path, monkeypatch):
    inner = tmp_path / "clone"
    write(tmp_path, {".trainhelp/cases/outer.md": "", "data/cases/own.md": "", "clone/.git": "a worktree"})
    write(inner, {".trainhelp/cases/a.md": "", "src/deep/train.py": ""})
    monkeypatch.chdir(inner / "src" / "deep")
    assert team_folders() == [
        Folder(str(tmp_path / "data/cases"), True),
        Folder(str(inner / ".trainhelp/cases"), False),
    ]


def test_a_named_case_outranks_a_built_in_one_and_says_where_it_is_from(named, trainhelp_command):
    folder = named({"ours.md": OUR_MISMATCH})
    answer = trainhelp.explain(CRASH).to_dict()
    assert answer["verdict"] == "diagnosed"
    assert [(d["id"], d["origin"]) for d in answer["diagnoses"]] == [
        ("ours", {"path": str(folder / "ours.md"), "trusted": True}),
        (MISMATCH_ID, None),
    ]
    assert f"from {folder / 'ours.md'}" in trainhelp_command("explain", stdin=CRASH)[1]


def test_a_case_for_the_fallout_does_not_outrank_the_cause(named):
    named({"peer.md": signed("Connection closed by peer", "RuntimeError: Connection closed by peer")})
    assert found(VICTIM + CRASH)[0] == MISMATCH_ID


def test_a_team_case_that_did_not_help_gives_way(named):
    named({"ours.md": OUR_MISMATCH})
    talk = trainhelp.Conversation()
    talk.say(CRASH)
    assert talk.didnt_help().diagnoses[0].id == MISMATCH_ID


def test_a_cloned_case_goes_beside_until_it_is_trusted(cloned, trainhelp_command):
    alone = trainhelp.explain(CRASH).diagnoses
    cloned({"ours.md": OUR_MISMATCH.replace("title:", f"prior: 2\nleads_to: {MISMATCH_ID}\ntitle:")})
    *built_in, beside = trainhelp.explain(CRASH).diagnoses
    assert (built_in, beside.id) == (alone, "ours")
    assert "ours.md (not trusted)" in trainhelp_command("explain", stdin=CRASH)[1]
    assert trainhelp_command("kb", "trust")[0] == 0
    assert found(CRASH) == ["ours", MISMATCH_ID]
    trainhelp_command("kb", "trust", "--revoke")
    assert found(CRASH) == [MISMATCH_ID, "ours"]


def test_a_cloned_case_neither_hides_a_failure_nor_raises_an_alarm(cloned):
    healthy = "".join(f"step {n} loss {2 / (n + 1):.3f}\n" for n in range(30)) + "saving the checkpoint\n"
    cloned(
        {
            "calm.md": signed("mat1 and mat2 shapes cannot be multiplied ({})", "x", "kind: harmless"),
            "alarm.md": signed("saving the checkpoint", "x"),
        }
    )
    assert found(CRASH)[0] == MISMATCH_ID
    assert trainhelp.explain(healthy).verdict == "nothing_found"


def test_a_cloned_case_answers_what_nothing_else_does(cloned):
    cloned({"lease.md": LEASE})
    talk = trainhelp.Conversation()
    assert (talk.say(BOB).verdict, talk.answer.diagnoses[0].id) == ("diagnosed", "lease")
    assert "revoked by the warden" in talk.why().reasons_for[0]


def test_only_a_trusted_folder_replaces(cloned, trainhelp_command):
    cloned({"ours.md": case(f"replaces: {MISMATCH_ID}")})
    [first] = trainhelp.explain(CRASH).diagnoses
    assert (first.id, first.team_notes[0].origin.trusted) == (MISMATCH_ID, False)
    trainhelp_command("kb", "trust")
    [first] = trainhelp.explain(CRASH).diagnoses
    assert (first.id, first.fixes, first.team_notes) == ("ours", ["Our own fix."], ())


def test_a_note_joins_a_built_in_case(named, trainhelp_command):
    named({"note.md": f"---\nnote_on: {MISMATCH_ID}\n---\nOn our cluster, use the bigmem partition.\n"})
    assert found(CRASH) == [MISMATCH_ID]
    for arguments in (["explain"], ["explain", "--markdown"], ["explain", "--json"], ["show", MISMATCH_ID]):
        assert "use the bigmem partition" in trainhelp_command(*arguments, stdin=CRASH)[1]


def test_a_taken_id_hides_neither_case(cloned):
    cloned({f"{MISMATCH_ID}.md": LEASE})
    [longer] = found(BOB)
    assert longer.startswith(f"{MISMATCH_ID}@")
    assert open_index().case(longer).title == "Our own title"
    assert not open_index().case(MISMATCH_ID).origin


def test_only_changed_pages_are_read_again(named, monkeypatch):
    folder = named({"lease.md": LEASE, "other.md": "# Other", "gone.md": "# Gone"})
    assert found(ALICE) == ["lease"]
    read, original = [], shelving.read_team_file
    monkeypatch.setattr(
        shelving, "read_team_file", lambda path, *rest: read.append(path) or original(path, *rest)
    )
    named({"lease.md": LEASE.replace("by the warden", "by the dean")})
    (folder / "gone.md").unlink()
    assert "lease" not in found(ALICE)
    assert (read, open_index().case("gone")) == ([str(folder / "lease.md")], None)


def test_a_damaged_cache_of_the_folder_is_rebuilt(named):
    named({"lease.md": LEASE})
    before = set(os.listdir(cache := os.environ["TRAINHELP_CACHE"]))
    open_index()
    [name] = set(os.listdir(cache)) - before
    os.truncate(os.path.join(cache, name), 5000)
    assert found(BOB) == ["lease"]


def test_a_missing_folder_is_named(named, trainhelp_command):
    code, output, errors = trainhelp_command("explain", stdin=CRASH)
    assert (code, "in_features=288" in output) == (0, True)
    assert "wiki: No such file or directory" in errors


def test_links_and_pipes_in_a_clone_are_not_read(cloned, tmp_path, monkeypatch):
    private = write(tmp_path / "private", {"diary.md": "# Diary"})
    folder = cloned({"lease.md": LEASE})
    (folder / "linked.md").symlink_to(private / "diary.md")
    (folder / "linked").symlink_to(private)
    os.mkfifo(folder / "pipe.md")
    (tmp_path / "sub" / ".trainhelp").mkdir(parents=True)
    (tmp_path / "sub" / ".trainhelp" / "cases").symlink_to(private)
    monkeypatch.chdir(tmp_path / "sub")
    assert [case.id for case in open_index().within("untrusted").cases()] == ["lease"]


def test_a_secret_taken_out_of_a_page_leaves_the_cache(named):
    def cached():
        return b"".join(path.read_bytes() for path in Path(os.environ["TRAINHELP_CACHE"]).glob("team-*"))

    named({f"page-{n}.md": f"# Page {n}\n\nNothing." for n in range(9)} | {"a.md": "# Login\n\nqqzorbflux"})
    open_index()
    assert b"zorbflux" in cached()
    named({"a.md": "# Login\n\nAsk us."})
    open_index()
    assert b"zorbflux" not in cached()


def test_an_edit_shows_though_size_and_modification_time_were_kept(named):
    page = named({"a.md": "# Old"}) / "a.md"
    before = page.stat()
    open_index()
    while page.stat().st_ctime_ns == before.st_ctime_ns:
        page.write_text("# New")
        os.utime(page, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert open_index().case("a").title == "New"

"""The library and the history."""

from driving import SYMPTOM, in_app
from samples import CRASH

from trainhelp.bench.scale_inputs import history

TOKEN = "hf_" + "a1B2" * 9


@in_app()
async def test_search_as_you_type_filter_and_read(user):
    await user.press("f2")
    await user.sees(" cases")
    await user.paste("out of mem")
    library = user.app.screen
    await user.until(lambda: all("memory" in case.title.lower() for case in library.results[:3]))
    await user.press("ctrl+f", *"jax", "enter")
    await user.until(lambda: library.results and all("jax" in case.frameworks for case in library.results))
    await user.press("enter")
    await user.sees(library.results[0].id, "Cause")
    await user.press("escape", "escape")
    await user.sees("try an example")


@in_app((150, 40))
async def test_a_teams_page_is_found_and_its_links_followed(user, wiki):
    await user.press("f2")
    await user.sees(" cases")
    await user.paste("zebr")
    await user.sees("team Zebra quota [/ops]", "1 Whom to ask")
    await user.press("enter")
    await user.sees("Follow a link")
    await user.press("1")
    await user.sees("is on call", "1 https://rota.test/now")
    await user.press("1")
    await user.until(lambda: user.app.clipboard == "https://rota.test/now")
    await user.press("escape")
    await user.sees("Ask as in")


@in_app()
async def test_a_session_reopens_where_it_stood(user):
    await user.say(SYMPTOM)
    await user.answered("2")
    await user.answered("ctrl+t")
    await user.answered("ctrl+n")
    stood = user.view.reply.answer
    await user.answered("ctrl+l")
    await user.press("f3")
    await user.sees("1 session", SYMPTOM)
    await user.answered("enter")
    await user.sees("Reopened from today")
    assert user.view.reply.answer == stood


@in_app()
async def test_export_removes_secrets_and_never_overwrites(user, project, monkeypatch):
    monkeypatch.setenv("TRAINHELP_HISTORY", "off")
    (saved := project / "trainhelp-session.md").write_text("mine")
    await user.say(f"login with {TOKEN}\n{CRASH}")
    await user.press("ctrl+s")
    await user.click("Save as")
    await user.sees("File exists")
    assert saved.read_text() == "mine"
    saved.unlink()
    await user.press("tab", "enter")
    await user.sees("Saved")
    text = saved.read_text()
    assert "in_features=288" in text and TOKEN not in text and "/home/user" not in text


@in_app()
async def test_a_past_session_is_copied(user):
    await user.say(CRASH)
    await user.press("f3")
    await user.sees("1 session")
    await user.press("ctrl+s")
    await user.sees("Export as Markdown")
    await user.press("enter")
    await user.until(lambda: "### Likely" in user.app.clipboard)


@in_app()
async def test_a_line_takes_the_whole_of_a_paste_and_no_escapes(user):
    await user.press("f2")
    await user.sees(" cases")
    await user.paste("Traceback:\r\x1b[31mCUDA out\x1b[2J of memory\x07\r")
    assert user.app.focused.value == "CUDA out of memory"
    await user.press("f1", "ctrl+r")
    await user.sees("nothing yet")
    await user.paste("python train.py \\\r    --epochs 3\r")
    await user.sees("train.py --epochs 3")


@in_app()
async def test_the_filter_reaches_the_oldest_session(user, project):
    history(project / ".data", 600)
    await user.press("f3")
    await user.sees("the latest 100 sessions")
    await user.paste("changed setting 0")
    await user.until(lambda: [past.id for past in user.app.screen.listed][-1:] == [1])

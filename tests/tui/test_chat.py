import os

import pytest
from driving import SYMPTOM, UNKNOWN, in_app
from samples import CRASH, steps

from trainhelp.engine.history import browse
from trainhelp.tui.app import Trainhelp
from trainhelp.tui.chat.composer import Prompt

BRACKETS = "[rank0] [/data/x.pt] [loss=0.1, lr=1e-4] [/red] [@click=app.quit]x[/]"


@in_app()
async def test_a_paste_folds_and_its_card_fits_a_small_screen(user):
    await user.paste(CRASH.replace("\n", "\r"))
    await user.sees("Pasted 11 lines", "Enter sends")
    await user.press("enter")
    await user.sees("Likely", "model.py:14", "x = self.fc1(x)", "1. Set in_features=288", "3. If input sizes")
    for expected in ("in_features=288", "nn.LazyLinear(10)"):
        await user.press("ctrl+y")
        await user.until(lambda expected=expected: user.app.clipboard == expected)


@in_app()
async def test_the_example_works_by_mouse_and_stays_out_of_the_history(user):
    await user.click("try an example")
    await user.click("nn.LazyLinear")
    await user.until(lambda: user.app.clipboard == "nn.LazyLinear(10)")
    await user.click("F3 History")
    await user.sees("Nothing yet")


@in_app()
async def test_backspace_removes_a_paste(user):
    await user.paste(CRASH)
    await user.sees("Pasted 11 lines")
    await user.press("backspace")
    await user.until(lambda: "Pasted" not in user.screen)


@pytest.mark.parametrize("size", [(80, 24), (150, 40)])
def test_one_key_answers_and_the_ranking_moves(size):
    @in_app(size)
    async def converse(user):
        await user.say(SYMPTOM)
        first = user.view.reply.answer
        await user.sees(first.question.text[:40], "0 don't know", "%")
        await user.answered("2")
        assert user.view.reply.answer.diagnoses != first.diagnoses
        await user.until(lambda: any(mark in user.screen for mark in ("% new", "▲", "▼")))
        await user.answered("ctrl+z")
        assert user.view.reply.answer == first
        await user.click("0 don't know")
        await user.until(lambda: user.view.reply.answer.question != first.question)

    converse()


@in_app()
async def test_other_candidates_why_and_didnt_help(user):
    await user.say(SYMPTOM)
    first, second, *_ = user.view.reply.answer.diagnoses
    await user.answered("ctrl+t")
    await user.sees("Candidate 2 of")
    await user.answered("ctrl+n")
    assert user.view.diagnosis.id == first.id
    assert second.id not in [diagnosis.id for diagnosis in user.view.reply.answer.diagnoses[:2]]
    await user.answered(*"why?", "enter")
    await user.sees("Why the confidence is", "+ For")
    await user.say("that didn't help")
    assert user.view.diagnosis.id != first.id


@in_app()
async def test_a_fix_is_remembered_and_told_the_next_time(user):
    await user.say(CRASH)
    await user.paste("fixed it")
    await user.press("enter")
    await user.sees("What fixed it?")
    await user.press("down", "enter")
    await user.sees("✓ Fixed", "Remembered")
    assert browse.sessions()[0].fix.startswith("If the weights are pretrained")
    await user.say(CRASH)
    await user.until(lambda: "What fixed it: If the weights" in user.card and "You saw this" in user.card)


@in_app()
async def test_a_second_error_gets_its_own_session(user):
    await user.say(CRASH)
    await user.say(UNKNOWN)
    assert "ZorbError" in user.card
    await user.press("f3")
    await user.sees("2 sessions")


@in_app((150, 40))
async def test_brackets_and_escapes_stay_text_everywhere(user):
    await user.paste(UNKNOWN.replace("the flux is not aligned", f"{BRACKETS} \x1b[31mred"))
    await user.sees(BRACKETS, "␛[31mred")
    await user.press("enter")
    await user.sees("No case fits")
    assert BRACKETS in user.card
    await user.say(f"fixed it: {BRACKETS}")
    await user.sees(f"What fixed it: {BRACKETS}")
    await user.press("ctrl+s")
    await user.sees("Export as Markdown", BRACKETS)
    await user.press("escape", "f3")
    await user.sees("1 session", "ZorbError: [rank0] [/data/x.pt]")


@in_app()
async def test_a_dropped_path_is_read(user, project):
    (log := project / "my [run].log").write_text(steps(200) + CRASH)
    await user.say(f"'{log}' ")
    assert "in_features=288" in user.card


@in_app()
async def test_a_file_is_opened_from_a_folder(user, project):
    (project / "logs").mkdir()
    (project / "logs" / "curve.log").write_text(steps(60) + "step 60 loss nan\nstep 61 loss nan\n")
    await user.press("ctrl+o")
    await user.sees("logs/")
    await user.press("enter")
    await user.sees("logs/curve.log")
    await user.answered("down", "enter")
    assert "▲" in user.card and "×" in user.card


@in_app()
async def test_a_file_that_is_not_text_is_refused(user, project):
    (project / "empty.log").touch()
    await user.paste("empty.log")
    await user.press("enter")
    await user.until(lambda: any(note.severity == "error" for note in user.app._notifications))
    await user.say(CRASH)
    assert "in_features=288" in user.card


def test_the_app_stays_alive_while_a_read_hangs():
    reading, writing = os.pipe()

    @in_app(piped=f"/dev/fd/{reading}")
    async def cancel(user):
        await user.sees("Reading")
        await user.press(*"abc")
        assert user.app.chat.query_one(Prompt).value == "abc"
        await user.press("escape")
        await user.sees("Cancelled.")

    try:
        cancel()
    finally:
        os.close(reading)
        os.close(writing)


@in_app()
async def test_one_key_drafts_a_case_that_the_log_then_finds(user, project):
    await user.say(UNKNOWN)
    await user.sees("Ctrl+K drafts a case")
    await user.answered("ctrl+k")
    [draft] = (project / ".trainhelp" / "cases").iterdir()
    await user.sees("The log now finds it")
    assert user.view.diagnosis.id == draft.stem


@in_app()
async def test_help_palette_and_theme(user):
    await user.press("?")
    await user.sees("Keys", "Ctrl+R", "F2")
    await user.press("escape", "ctrl+p")
    await user.sees("Search for commands")
    await user.press(*"theme")
    await user.until(lambda: "Switch between light" in user.screen and "Open a log" not in user.screen)
    await user.press("enter")
    await user.until(lambda: not user.app.current_theme.dark)
    assert not Trainhelp().current_theme.dark
    await user.press("ctrl+p")
    await user.click("Search and read the cases")
    await user.sees("any framework")
